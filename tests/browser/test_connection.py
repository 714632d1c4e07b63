"""A served page through drops, restarts and large files, with a trial app so that no screen is in the way."""

import sys

import pytest
from playwright.sync_api import expect

from harness.browsers import Server, new_phone, open_phone, wait_for_app

# Lets a test cut the page's socket, and keep it cut, as a lost network would.
LINE = """
window.line = { down: false };
window.WebSocket = class extends WebSocket {
    constructor(url, ...rest) {
        super(line.down ? url + "-down" : url, ...rest);
        line.socket = this;
    }
};
const realFetch = fetch;
window.fetch = (...args) => line.down ? Promise.reject(new TypeError("down")) : realFetch(...args);
"""


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, command=(sys.executable, "-m", "tests.browser.trial_app")) as running:
        yield running
    assert "Traceback" not in running.output


def tap(page, name):
    page.get_by_role("button", name=name).click()


def test_an_open_page_is_usable_again_after_the_server_is_killed(server, phone):
    tap(phone, "0 taps")
    expect(phone.get_by_role("button", name="1 taps")).to_be_visible()
    server.kill()
    expect(phone.get_by_text("Looking for the computer")).to_be_visible()
    server.start()
    tap(phone, "0 taps")
    expect(phone.get_by_role("button", name="1 taps")).to_be_visible()


def test_a_page_that_was_cut_off_comes_back_at_its_route_with_what_changed_meanwhile(browser, server):
    page = new_phone(browser)
    page.add_init_script(LINE)
    page.goto(server.url + "#/somewhere")
    expect(page.get_by_text("note: none")).to_be_visible()

    page.evaluate("line.down = true; line.socket.close()")
    expect(page.get_by_text("Looking for the computer")).to_be_visible()
    (server.data / "note").write_text("changed")
    page.evaluate("line.down = false")

    expect(page.get_by_text("note: changed")).to_be_visible()
    expect(page.get_by_text("at /somewhere")).to_be_visible()
    tap(page, "0 taps")
    expect(page.get_by_role("button", name="1 taps")).to_be_visible()


def test_a_guests_page_says_so_when_its_table_closes(browser, server):
    (server.data / "one.table").touch()
    page = open_phone(browser, f"{server.address}/t/one/")
    expect(page.get_by_text("guest of one")).to_be_visible()
    (server.data / "one.table").unlink()
    expect(page.get_by_text("its table has closed")).to_be_visible()


def test_pages_that_have_gone_are_freed(server, phone):
    for _ in range(2):
        phone.reload()
        wait_for_app(phone)
    # Flet sweeps every ten seconds.
    for _ in range(60):
        tap(phone, "Count")
        if phone.get_by_text("1 sessions").is_visible():
            break
        phone.wait_for_timeout(1000)
    expect(phone.get_by_text("1 sessions")).to_be_visible()


def test_the_owner_can_send_a_file_of_50_mb(phone, tmp_path):
    file = tmp_path / "large.csv"
    file.write_bytes(bytes(50 * 1024 * 1024))
    with phone.expect_file_chooser() as chooser:
        tap(phone, "Pick")
    chooser.value.set_files(file)
    expect(phone.get_by_text("52428800 bytes")).to_be_visible()


def test_the_page_asks_no_other_host_and_names_no_referrer(browser, server):
    page = new_phone(browser)
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    page.goto(server.url)
    tap(page, "0 taps")
    expect(page.get_by_role("button", name="1 taps")).to_be_visible()
    assert [r.url for r in requests if not r.url.startswith((server.address, "blob:", "data:"))] == []
    assert [r.url for r in requests if "/k/" in r.headers.get("referer", "")] == []
    assert [r.url for r in requests if "KaTeX" in r.url or "Cupertino" in r.url] == []


@pytest.mark.parametrize(
    ("browser_like", "engine"),
    [
        ("delete window.ImageDecoder", "skwasm_heavy.wasm"),
        ("Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })", "canvaskit.wasm"),
    ],
    ids=["Chrome over plain HTTP", "Safari"],
)
def test_other_browsers_get_an_engine_that_works(browser, server, browser_like, engine):
    page = new_phone(browser)
    page.add_init_script(browser_like)
    with page.expect_response(f"**/{engine}"):
        page.goto(server.url)
    tap(page, "0 taps")
    expect(page.get_by_role("button", name="1 taps")).to_be_visible()
