"""A start that fails says why."""

import pytest

from harness.browsers import new_phone
from harness.driver import Driver
from harness.sites import built
from wonderpad.offline import site


def visit(browser, url, stand_in="", **options):
    page = new_phone(browser, **options)
    page.add_init_script(stand_in)
    page.goto(url)
    return Driver(page)


@pytest.mark.parametrize(
    "lost", ["python/app.pack", "python/pyodide.asm.mjs", "main.dart.wasm", "offline.js"]
)
def test_a_part_that_does_not_arrive_blames_the_connection_and_can_be_tried_again(
    browser, offline_site, lost
):
    file = offline_site.files.pop(lost)
    app = visit(browser, offline_site.url)
    app.sees("Check the connection")
    if lost.endswith(".pack"):
        offline_site.files[lost] = file
        app.tap("Try again")
        app.sees("Ready to use without a network")


class CutShort(bytes):
    """The host promises a byte more than it sends."""

    def __len__(self):
        return super().__len__() + 1


def test_a_runtime_that_breaks_off_on_its_way_blames_the_connection(browser, offline_site):
    offline_site.files["python/pyodide.asm.wasm"] = CutShort(offline_site.files["python/pyodide.asm.wasm"])
    visit(browser, offline_site.url).sees("Check the connection")


@pytest.mark.parametrize("lacking", ["window.DecompressionStream", "window.WebAssembly", "WebAssembly.Tag"])
def test_an_old_browser_is_told_what_the_offline_app_needs(browser, offline_site, lacking):
    visit(browser, offline_site.url, f"delete {lacking}").sees("Safari 16.4, Chrome 112 or Firefox 114")
    assert "python/app.pack" not in offline_site.sent


def test_an_old_browser_is_told_in_its_language_what_the_served_app_needs(browser, server):
    visit(browser, server.url, "delete Array.prototype.at", locale="de-AT").sees(
        "mindestens iOS oder Safari 15.4"
    )


def test_any_other_failure_is_named_and_not_blamed_on_the_connection(browser, offline_site):
    broken = site.app_pack({"main.py": b"raise ValueError('no such table')"})
    offline_site.files = site.seal(built() | broken, "./")
    app = visit(browser, offline_site.url)
    app.sees("ValueError: no such table")
    app.misses("Check the connection")


@pytest.mark.parametrize(
    ("tags", "words"), [(["C", "en_US@posix"], "New game"), (["", "fr-CA"], "Nouvelle partie")]
)
def test_an_odd_language_tag_is_passed_over(browser, server, tags, words):
    stand_in = f"""for (const [name, value] of [["languages", {tags}], ["language", {tags}[0]]])
        Object.defineProperty(Navigator.prototype, name, {{ value }});"""
    visit(browser, server.url, stand_in).sees(words)
