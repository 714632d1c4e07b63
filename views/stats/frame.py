"""What both statistics screens share: the filters, loading, and what to say when there is nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from weakref import WeakKeyDictionary

import flet as ft

from history.selection import Selection
from history.statistics import Rivalry, Statistics, head_to_head, statistics_of, variants_played
from history.summary import Summary, Variant
from history.summary_cache import SummaryCache
from views.app import App
from views.history.filters import filter_chips
from views.host import Host
from views.kit.buttons import button, chip, chips
from views.kit.hooks import use_load
from views.kit.layout import card, empty_state, notice, retry_notice, screen
from views.kit.text import small, text
from views.language import _, _n, game_name, tr
from views.lifecycle import new_game

_PROGRESS_SECONDS = 0.5
_CHOSEN: WeakKeyDictionary[App, Selection] = WeakKeyDictionary()
_LATEST: WeakKeyDictionary[Host, Statistics] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Figures:
    """The statistics of a selection, and what else could be selected."""

    asked: Selection | None
    selection: Selection
    found: Statistics
    rivals: list[Rivalry]
    variants: list[Variant]
    years: list[int]
    sizes: list[int]
    unreadable: int


async def _figures(
    app: App, asked: Selection | None, key: str | None, progress: Callable[[float], None]
) -> Figures:
    summaries, total = SummaryCache(app.store), await app.store.count()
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
    found = _LATEST.get(app.host)
    if found is None or list(reversed(found.plays)) != chosen:
        found = _LATEST[app.host] = await statistics_of(chosen)
    years = sorted({when.year for play in own if (when := play.when)}, reverse=True)
    sizes = sorted({len(play.players) for play in own})
    rivals = await head_to_head(found, key) if key else []
    return Figures(asked, selection, found, rivals, variants, years, sizes, len(summaries.unreadable))


def _first_choice(plays: Sequence[Summary], own: Sequence[Variant]) -> Selection:
    """The group's most played variant, of those that this page has something to say about."""
    return next(
        (Selection(*variant) for variant, _count in variants_played(plays) if variant in own), Selection()
    )


@ft.component
def StatsFrame(
    app: App, name: str, key_of_player: str | None, body: Callable[[Figures], list[ft.Control]]
) -> ft.Control:
    """A screen of the whole group, or of one player. `body` is asked only where there are plays to show."""
    asked, set_asked = ft.use_state(_CHOSEN.get(app))
    done, set_done = ft.use_state(0.0)
    loaded = use_load(lambda: _figures(app, asked, key_of_player, set_done), asked)

    def choose(selection: Selection) -> None:
        _CHOSEN[app] = selection
        set_asked(selection)

    figures = loaded.value
    if loaded.error:
        return screen(app, name, [retry_notice(tr(loaded.error), app.refresh)])
    if figures is None:
        return screen(
            app, name, [ft.ProgressBar(done or None), small(_("Adding up the games…"), centre=True)]
        )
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
        group = button(_("Statistics"), lambda: app.leave("/stats"))
        return screen(app, name, [*parts, empty_state("laurel", _("Nothing to count yet"), advice, group)])
    if not figures.variants:
        return screen(app, name, [*parts, _nothing_yet(app)])
    parts.append(
        filter_chips(
            app,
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
            parts.append(_pick_one(figures, choose))
    return screen(app, name, parts)


def _nothing_yet(app: App) -> ft.Control:
    return empty_state(
        "laurel",
        _("Nothing to count yet"),
        _("Finish a game, or bring in your old scores, to see who is really best."),
        button(_("New game"), lambda: new_game(app), kind="main", leading=ft.Icons.ADD),
        button(_("Import old scores"), lambda: app.go("/import")),
    )


def _pick_one(figures: Figures, choose: Callable[[Selection], None]) -> ft.Control:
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
