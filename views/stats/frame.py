"""What both statistics screens share: the filters, loading, and what to say when there is nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from weakref import WeakKeyDictionary

import flet as ft

from history.selection import Selection
from history.statistics import HeadToHead, Statistics, head_to_head, statistics_of, variants_played
from history.store import Store
from history.summary import Summary, Variant
from history.summary_cache import SummaryCache
from views.history.filters import filter_chips
from views.kit.buttons import button, chip, chips
from views.kit.hooks import use_load
from views.kit.layout import card, empty_state, notice, retry_notice, screen
from views.kit.text import small, text
from views.language import _, _n, game_name, tr
from views.lifecycle import new_game
from views.page.navigation import navigation
from views.page.state import of_this_page

_PROGRESS_SECONDS = 0.5


class _ChosenFilters:
    """The filters that a page's statistics screens share."""

    selection: Selection | None = None


_LAST_COMPUTED: WeakKeyDictionary[Store, Statistics] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class LoadedStatistics:
    """The statistics of a selection, and what else could be selected."""

    asked: Selection | None
    selection: Selection
    found: Statistics
    rivals: list[HeadToHead]
    variants: list[Variant]
    years: list[int]
    sizes: list[int]
    unreadable: int


async def _load(
    store: Store, asked: Selection | None, key: str | None, progress: Callable[[float], None]
) -> LoadedStatistics:
    summaries, total = SummaryCache(store), await store.count()
    plays, told = [], monotonic()
    async for play in summaries:
        plays.append(play)
        if monotonic() - told > _PROGRESS_SECONDS:
            told = monotonic()
            progress(len(plays) / max(total, len(plays)))
    own = [play for play in plays if key is None or any(line.key == key for line in play.players)]
    variants = [variant for variant, _count in variants_played(own)]
    selection = asked or _first_choice(plays, variants)
    chosen = [play for play in plays if selection.accepts(play)]
    found = _LAST_COMPUTED.get(store)
    if found is None or list(reversed(found.plays)) != chosen:
        found = _LAST_COMPUTED[store] = await statistics_of(chosen)
    years = sorted({when.year for play in own if (when := play.when)}, reverse=True)
    sizes = sorted({len(play.players) for play in own})
    rivals = await head_to_head(found, key) if key else []
    return LoadedStatistics(
        asked, selection, found, rivals, variants, years, sizes, len(summaries.unreadable)
    )


def _first_choice(plays: Sequence[Summary], own: Sequence[Variant]) -> Selection:
    """The group's most played variant, of those that this page has something to say about."""
    return next(
        (Selection(*variant) for variant, _count in variants_played(plays) if variant in own), Selection()
    )


@ft.component
def StatsFrame(
    store: Store, name: str, key_of_player: str | None, body: Callable[[LoadedStatistics], list[ft.Control]]
) -> ft.Control:
    """A screen of the whole group, or of one player. `body` is asked only where there are plays to show."""
    asked, set_asked = ft.use_state(of_this_page(_ChosenFilters).selection)
    done, set_done = ft.use_state(0.0)
    loaded = use_load(lambda: _load(store, asked, key_of_player, set_done), asked)

    def choose(selection: Selection) -> None:
        of_this_page(_ChosenFilters).selection = selection
        set_asked(selection)

    figures = loaded.value
    if loaded.error:
        return screen(name, [retry_notice(tr(loaded.error), navigation().refresh)])
    if figures is None:
        return screen(name, [ft.ProgressBar(done or None), small(_("Adding up the games…"), centre=True)])
    parts = []
    if figures.unreadable:
        words = _n(
            "{n} game cannot be read, and is not counted.",
            "{n} games cannot be read, and are not counted.",
            figures.unreadable,
        )
        parts.append(notice(words, bad=True))
    if key_of_player and not figures.variants:
        advice = _("No finished game has a player of this name.")
        group = button(_("Statistics"), lambda: navigation().leave("/stats"))
        return screen(name, [*parts, empty_state("laurel", _("Nothing to count yet"), advice, group)])
    if not figures.variants:
        return screen(name, [*parts, _nothing_yet()])
    parts.append(
        filter_chips(
            asked or figures.selection,
            choose,
            games=dict.fromkeys(variant.game for variant in figures.variants),
            variants=figures.variants,
            years=figures.years,
            sizes=figures.sizes,
        )
    )
    found = figures.found
    if figures.asked != asked:
        parts.append(ft.ProgressBar(semantics_label=_("Adding up the games…")))
    elif not found.plays or (key_of_player and key_of_player not in found.people):
        everything = button(_("Show all games"), lambda: choose(Selection()))
        parts.append(
            empty_state(ft.Icons.SEARCH_OFF, _("No game matches"), _("Try a wider filter."), everything)
        )
    else:
        parts += body(figures)
        if found.variant is None:
            parts.append(_variant_chooser(figures, choose))
    return screen(name, parts)


def _nothing_yet() -> ft.Control:
    return empty_state(
        "laurel",
        _("Nothing to count yet"),
        _("Finish a game, or bring in your old scores, to see who is really best."),
        button(_("New game"), new_game, kind="main", leading=ft.Icons.ADD),
        button(_("Import old scores"), lambda: navigation().go("/import")),
    )


def _variant_chooser(figures: LoadedStatistics, choose: Callable[[Selection], None]) -> ft.Control:
    def offer(variant: Variant) -> ft.Control:
        narrowed = replace(figures.selection, game=variant.game, expansions=variant.expansions)
        return chip(game_name(variant.rules), lambda: choose(narrowed))

    words = _(
        "Scores of different games or expansions cannot be compared. "
        "Pick one for averages, boards and records."
    )
    played = (
        variant for variant, _count in variants_played(figures.found.plays) if variant in figures.variants
    )
    return card(text(words, 15), chips(*map(offer, played)))
