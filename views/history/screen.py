"""The history: every finished game, newest first."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

import flet as ft

from history.selection import Selection
from history.store import Store
from history.summary import Summary
from scoring.catalogue import fullest, games
from views.downloads import download_backup, download_history
from views.history.entry import entry
from views.history.feed import Feed
from views.history.filters import Choose, filter_chips
from views.kit.buttons import button, guarded, icon_button, tile
from views.kit.hooks import use_text_field
from views.kit.layout import column, empty_state, notice, retry_notice, screen, text_field
from views.kit.text import small
from views.language import _, _n, tr
from views.lifecycle import new_game
from views.page.device import device
from views.page.navigation import navigation
from views.page.overlays import Handler, overlays
from views.page.state import of_this_page
from views.signal import use_watch

_TYPING_SECONDS = 0.2
_AHEAD_PIXELS = 900


@dataclass
class _Place:
    """Where the reader was, so that the list is as they left it after a look at one game."""

    selection: Selection = field(default_factory=Selection)
    batches: int = 1
    pixels: float = 0


class _LeftAt:
    """Where the list was when a game was opened from it."""

    place: _Place | None = None

    def take(self) -> _Place:
        place, self.place = self.place, None
        return place or _Place()


@ft.component
def HistoryScreen(store: Store) -> ft.Control:
    place = ft.use_memo(lambda: of_this_page(_LeftAt).take(), [])
    selection, set_selection = ft.use_state(place.selection)
    feed = ft.use_memo(lambda: Feed(store, selection), [selection])
    batches, ended = use_watch(feed, lambda: (feed.batches, feed.ended))
    clearings, set_clearings = ft.use_state(0)
    view: ft.Ref[ft.ListView] = ft.use_memo(ft.Ref, [])

    def choose(chosen: Selection) -> None:
        if chosen != place.selection:
            place.selection, place.batches, place.pixels = chosen, 1, 0
            set_selection(chosen)

    def clear() -> None:
        choose(Selection())
        set_clearings(clearings + 1)

    async def load() -> None:
        if selection.text:
            await asyncio.sleep(_TYPING_SECONDS)
        await feed.more(place.batches)
        if place.pixels and view.current:
            # The list must be laid out before it can be scrolled.
            await asyncio.sleep(0.15)
            device().in_background(view.current.scroll_to(place.pixels))

    async def scrolled(event: ft.OnScrollEvent) -> None:
        place.pixels = event.pixels
        if event.extent_after < _AHEAD_PIXELS:
            await feed.more()

    def open_play(play_id: str) -> None:
        of_this_page(_LeftAt).place = place
        navigation().go("/play", play_id)

    ft.use_effect(load, [feed])
    ft.use_effect(lambda: feed.drop, [feed])
    opener = ft.use_memo(lambda: open_play, [])
    search = use_text_field(
        lambda: text_field(
            _("Search names, boards and notes"),
            selection.text,
            lambda words: choose(replace(place.selection, text=words.strip())),
            leading=ft.Icons.SEARCH,
        ),
        [clearings],
    )
    if batches:
        place.batches = len(batches)
    everything = selection == Selection()
    actions = [
        icon_button(_("Statistics"), "laurel", lambda: navigation().go("/stats")),
        icon_button(_("Players"), ft.Icons.PEOPLE_OUTLINE, lambda: navigation().go("/players")),
        icon_button(_("Import"), ft.Icons.FILE_OPEN_OUTLINED, lambda: navigation().go("/import")),
    ]
    if ended and not batches and everything:
        return screen(_("History"), _faults(feed) or [_nothing_yet()], actions=actions)

    head = column(search, _filters(selection, choose), *_faults(feed), spacing=6)
    parts = [
        ft.Container(head, padding=ft.Padding.only(top=6), key="head"),
        *(_Batch(batch, opener, key=batch[0].id) for batch in batches),
        # A scroll event only estimates what is left, and after a leap may say far too much. So the tail,
        # which is laid out only when it comes near, asks for more too.
        ft.Container(
            _tail(feed, None if everything else clear),
            key=f"tail {len(batches)}",
            on_size_change=guarded(feed.more) if batches else None,
        ),
    ]
    body = ft.ListView(
        parts,
        spacing=8,
        padding=ft.Padding.only(left=16, right=16, bottom=16),
        on_scroll=scrolled,
        # With an interval, Flet would drop the event that says where a quick scroll ended.
        scroll_interval=0,
        ref=view,
    )
    footer = _Exports(store, selection, possible=bool(batches))
    return screen(_("History"), body, actions=actions, footer=footer)


def _filters(selection: Selection, choose: Choose) -> ft.Control:
    """Offers what can be, since finding out what there is would mean reading the whole history."""
    sizes = sorted({size for game in games() for size in fullest(game).players})
    year = date.today().year
    return filter_chips(selection, choose, games=games(), years=range(year, year - 6, -1), sizes=sizes)


@ft.memo  # type: ignore[untyped-decorator]
@ft.component
def _Batch(plays: tuple[Summary, ...], open_play: Callable[[str], None]) -> ft.Control:
    return column(*(entry(play, partial(open_play, play.id)) for play in plays), spacing=8)


def _faults(feed: Feed) -> list[ft.Control]:
    faults = []
    if feed.error:
        faults.append(retry_notice(tr(feed.error), navigation().refresh))
    if feed.unreadable:
        words = _n(
            "{n} game cannot be read. It is left as it is, and is not in the list.",
            "{n} games cannot be read. They are left as they are, and are not in the list.",
            feed.unreadable,
        )
        faults.append(notice(words, bad=True))
    return faults


def _nothing_yet() -> ft.Control:
    return empty_state(
        "scroll",
        _("No games yet"),
        _("Finished games are kept here. Score one, or bring in your old scores."),
        button(_("New game"), new_game, kind="main", leading=ft.Icons.ADD),
        button(_("Import old scores"), lambda: navigation().go("/import")),
    )


def _tail(feed: Feed, clear: Handler | None) -> ft.Control:
    count = sum(map(len, feed.batches))
    if not feed.ended:
        more = button(_("Show older games"), feed.more, kind="quiet")
        return more if count else ft.ProgressBar(semantics_label=_("Loading"))
    if count or feed.error or clear is None:
        return small(_n("{n} game", "{n} games", count) if count else "", centre=True)
    return empty_state(
        ft.Icons.SEARCH_OFF,
        _("No game matches"),
        _("Try fewer words, or a wider filter."),
        button(_("Show all games"), clear),
    )


@ft.component
def _Exports(store: Store, selection: Selection, possible: bool) -> ft.Control:
    busy, set_busy = ft.use_state(False)
    everything = selection == Selection()

    async def run(export: Callable[[], Awaitable[object]]) -> None:
        overlays().close_sheet()
        set_busy(True)
        try:
            await export()
        finally:
            set_busy(False)

    def offer(
        label: str, detail: str, picture: ft.IconData, export: Callable[[], Awaitable[object]]
    ) -> ft.Control:
        return tile(label, lambda: run(export), detail=detail, leading=picture, boxed=False)

    def others() -> ft.Control:
        return column(
            *(
                []
                if everything
                else [notice(_("The CSV and the BG Stats file hold only the games that match."))]
            ),
            offer(
                _("CSV with semicolons"),
                _("For spreadsheets with decimal commas"),
                ft.Icons.TABLE_CHART_OUTLINED,
                lambda: download_history(store, "csv", selection, ";"),
            ),
            offer(
                _("BG Stats file"),
                _("Plays with their score sheets"),
                ft.Icons.INSIGHTS,
                lambda: download_history(store, "bgstats", selection),
            ),
            offer(
                _("Backup"),
                _("Everything, exactly as it was typed"),
                ft.Icons.SAVE_ALT,
                lambda: download_backup(store),
            ),
            spacing=0,
        )

    csv = button(
        _("Preparing the file…") if busy else _("Export CSV"),
        lambda: run(lambda: download_history(store, "csv", selection)),
        kind="main",
        leading=ft.Icons.DOWNLOAD,
        expand=True,
        disabled=busy or not possible,
    )
    more = button(
        _("Other formats"), lambda: overlays().sheet(_("Export"), others), disabled=busy, expand=True
    )
    return ft.Row([more, csv], spacing=8)
