"""How the offline app is stored, what it says about that, and how it takes up a new version."""

import re

import pytest
from playwright.sync_api import expect

from harness.browsers import new_phone, open_phone, wait_for_app
from harness.sites import StaticHost, built, run_python
from wonderpad.offline import site

READY = "Ready to use without a network"
NEWER = "A new version is ready"


@pytest.fixture
def host():
    with StaticHost(site.seal(built(), "./"), "/pad/") as running:
        yield running


def keep_plays(page, count, *, finished):
    code = f"""
from history.indexeddb import IndexedDbStore
from history.store import Record, stamped
from scoring import read_play
play = read_play({{"game": "7-wonders", "players": [{{"name": name}} for name in ("Ann", "Bob", "Cat")]}})
await IndexedDbStore().write([Record(stamped(play), {finished}) for _ in range({count})])
"""
    run_python(page, code)


def next_build():
    return site.seal({**built(), "offline.js": built()["offline.js"] + b"\nwindow.build = 2;"}, "./")


def build_of(page):
    return page.evaluate("window.build ?? 1")


def look_for_update(page):
    """As when the app comes back to the front."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def reopen(page):
    url = page.url
    page.goto("about:blank")
    page.goto(url)
    wait_for_app(page)


def test_a_first_visit_fetches_each_file_once_and_nothing_from_elsewhere(browser, host):
    page = new_phone(browser)
    urls = []
    page.context.on("request", lambda request: urls.append(request.url))
    page.goto(host.url)
    expect(page.get_by_text(READY)).to_be_visible()
    expect(page.get_by_text("before your first game")).to_be_visible()
    assert [url for url in urls if not url.startswith((host.url, "blob:", "data:"))] == []
    assert host.missed == []
    large = [name for name in host.sent if len(host.files[name]) > 200_000]
    assert len(large) == len(set(large))
    assert not [name for name in host.sent if "/noto" in name]

    font = next(name for name in host.files if "/noto" in name and name.endswith(".woff2"))
    size = "name => fetch(name).then(response => response.blob()).then(blob => blob.size)"
    page.evaluate(size, font)
    host.stop()
    assert page.evaluate(size, font) == len(host.files[font]), "a font that was used once is kept"


def test_a_new_version_waits_through_a_game_and_then_keeps_the_history(browser, host):
    page = open_phone(browser, host.url)
    keep_plays(page, 1, finished=True)
    keep_plays(page, 1, finished=False)
    host.files = next_build()
    host.sent.clear()
    look_for_update(page)
    expect(page.get_by_text(NEWER)).to_be_visible()
    assert set(host.sent) == {"service-worker.js", "offline.js", "index.html"}

    host.stop()
    reopen(page)
    expect(page.get_by_text(NEWER)).to_be_visible()
    assert build_of(page) == 1

    other = page.context.new_page()
    other.goto(host.url + "favicon.png")
    page.bring_to_front()
    page.get_by_role("button", name="Update now").click()
    expect(page.get_by_text("other tabs and windows")).to_be_visible()
    other.close()

    with page.expect_navigation():
        page.get_by_role("button", name="Update now").click()
    for name in ("Rematch", "Resume"):
        expect(page.get_by_role("button", name=re.compile(f"{name}.*Ann, Bob and Cat"))).to_be_visible()
    assert build_of(page) == 2
    expect(page.get_by_text(NEWER)).to_be_hidden()


def test_half_a_version_is_never_used_and_a_whole_one_is_at_the_next_start(browser, host):
    page = open_phone(browser, host.url)
    host.files = next_build() | {"offline.js": built()["offline.js"]}
    outcome = page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
        return new Promise((resolve) => { installing.onstatechange = () => resolve(installing.state); });
    }""")
    assert outcome == "redundant"

    host.files = next_build()
    look_for_update(page)
    expect(page.get_by_text(NEWER)).to_be_visible()
    page.reload(wait_until="commit")
    page.wait_for_function("window.build === 2")
    expect(page.get_by_text(READY)).to_be_visible()


def test_five_games_bring_a_reminder_that_a_backup_ends(browser, host):
    page = open_phone(browser, host.url)
    keep_plays(page, 5, finished=True)
    reopen(page)
    expect(page.get_by_text("No backup yet")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    assert download.value.path().read_text("utf-8").count('"Ann"') == 5
    expect(page.get_by_text("Last backup:")).to_be_visible()
    expect(page.get_by_role("button", name="Download a backup")).to_be_hidden()


def test_where_the_app_cannot_be_stored_it_runs_and_says_so(browser, host):
    del host.files["service-worker.js"]
    page = open_phone(browser, host.url)
    expect(page.get_by_text("needs a network to start")).to_be_visible()


def test_a_start_that_fails_says_so_and_can_be_tried_again(browser, host):
    pack = host.files.pop("python/app.pack")
    page = new_phone(browser)
    page.goto(host.url)
    expect(page.get_by_text("could not start")).to_be_visible()
    host.files["python/app.pack"] = pack
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text(READY)).to_be_visible()
