"""What the tests of the offline app share."""

from harness.sites import built, run_python
from wonderpad.offline import site


def keep_plays(page, count, *, finished, names=("Ann", "Bob", "Cat")):
    code = f"""
from history.indexeddb import IndexedDbStore
from history.store import Record, stamped
from scoring import read_play
play = read_play({{"game": "7-wonders", "players": [{{"name": name}} for name in {names!r}]}})
await IndexedDbStore().write([Record(stamped(play), {finished}) for _ in range({count})])
"""
    run_python(page, code)


def next_build():
    return site.seal({**built(), "offline.js": built()["offline.js"] + b"\nwindow.build = 2;"}, "./")


def look_for_update(page):
    """As when the app comes back to the front."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
