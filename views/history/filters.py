"""The chips that narrow the history and the statistics: game, period and number of players."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import flet as ft

from history.selection import Selection
from history.summary import Variant
from scoring.catalogue import game_for
from views.kit.buttons import chip, chips
from views.language import _, _n, day, game_name
from views.page.overlays import overlays

Choose = Callable[[Selection], None]
_Choices = list[tuple[str, Selection]]


def _games(now: Selection, games: Iterable[str], variants: Sequence[Variant]) -> _Choices:
    choices = [(_("All games"), replace(now, game=None, expansions=None))]
    for game in games:
        played = [variant for variant in variants if variant.game == game]
        choices += [
            (game_name(one.rules), replace(now, game=game, expansions=one.expansions)) for one in played
        ]
        if len(played) != 1:
            label = game_for(game).label
            name = _("{game}, any expansions", game=label) if played else game_name(game_for(game))
            choices.append((name, replace(now, game=game, expansions=None)))
    return choices


def _periods(now: Selection, years: Iterable[int]) -> _Choices:
    today = date.today()
    return [
        (_("All time"), replace(now, since=None, until=None)),
        (_("Last 30 days"), replace(now, since=today - timedelta(days=29), until=None)),
        (_("Last 12 months"), replace(now, since=today - timedelta(days=364), until=None)),
        *((str(year), replace(now, since=date(year, 1, 1), until=date(year, 12, 31))) for year in years),
    ]


def _sizes(now: Selection, sizes: Iterable[int]) -> _Choices:
    return [
        (_("Any table"), replace(now, players=None)),
        *((_n("{n} player", "{n} players", size), replace(now, players=size)) for size in sizes),
    ]


def filter_chips(
    now: Selection,
    choose: Choose,
    *,
    games: Iterable[str],
    variants: Sequence[Variant] = (),
    years: Iterable[int],
    sizes: Iterable[int],
) -> ft.Control:
    """A game is offered once for each of its `variants`, and as a whole unless it has just one."""
    # A choice can outlive its plays, and "the last 30 days" can outlive the day on which it was made.
    other_game = game_name(game_for(now.game, now.expansions or ())) if now.game else ""
    other_period = _("Since {day}", day=day(now.since))
    other_size = _n("{n} player", "{n} players", now.players or 0)
    return chips(
        _chip(_("Game"), _games(now, games, variants), other_game, now, choose),
        _chip(_("Period"), _periods(now, years), other_period, now, choose),
        _chip(_("Number of players"), _sizes(now, sizes), other_size, now, choose),
    )


def _chip(topic: str, choices: _Choices, other: str, now: Selection, choose: Choose) -> ft.Control:
    def pick(selection: Selection) -> None:
        overlays().close_sheet()
        choose(selection)

    def offer() -> ft.Control:
        return chips(
            *(chip(label, partial(pick, choice), selected=choice == now) for label, choice in choices)
        )

    shown = next((label for label, choice in choices if choice == now), other)
    return chip(
        shown,
        lambda: overlays().sheet(topic, offer),
        selected=choices[0][1] != now,
        leading=ft.Icons.EXPAND_MORE,
        says=_("{label}: {working}", label=topic, working=shown),
    )
