"""What the offline app does by itself while no game is on: a new version, the snapshot, and fonts."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import flet as ft

from history.history import History
from history.people import people_of
from history.store import StoreError
from scoring import Play
from views.offline.backups import moment
from views.page.browser import current_browser
from views.signal import use_watch

GAME_OVER_AFTER = timedelta(hours=12)
_FONTS_AFTER_SECONDS = 3
# The text fonts have every letter up to the end of Latin Extended-A.
_LAST_BUNDLED = "\u017f"


def game_is_on(unfinished: Iterable[Play], now: datetime) -> bool:
    return any(now - (moment(play.modified_at) or now) < GAME_OVER_AFTER for play in unfinished)


def use_upkeep(store: History) -> None:
    """For the home screen. The upkeep ends when the screen is left."""
    browser = current_browser()
    online = use_watch(browser, lambda: browser.state.online)

    async def begin() -> None:
        with suppress(StoreError):
            if not game_is_on((await store.recent(finished=False)).plays, datetime.now(UTC)):
                browser.tell("offline.beginUpkeep")

    async def keep_fonts() -> None:
        await asyncio.sleep(_FONTS_AFTER_SECONDS)
        if online:
            with suppress(StoreError):
                letters = {letter for name in await people_of(store) for letter in name}
                browser.tell("fonts.keep", characters="".join(c for c in letters if c > _LAST_BUNDLED))

    ft.use_effect(begin, [], cleanup=lambda: browser.tell("offline.endUpkeep"))
    # With a cleanup, Flet cancels the effect when the screen is left.
    ft.use_effect(keep_fonts, [online], cleanup=lambda: None)
