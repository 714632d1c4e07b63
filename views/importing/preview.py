"""What a file would add, what is there already, and what is left out and why."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from history.importing import Options, Plan
from history.importing.plan import Found, Remark
from scoring import score
from scoring.catalogue import games
from views.importing.columns import open_columns
from views.importing.flow import Flow
from views.kit.buttons import button, chip, chips, tile
from views.kit.layout import card, column
from views.kit.text import heading, icon, small, text, title
from views.kit.theme import ACCENT, DANGER, INK, LINE, MUTED
from views.language import _, _n, day, figure, game_name, tr
from views.page.overlays import overlays

_FIRST, _MORE = 3, 25


def _figure(number: int, label: str, colour: str) -> ft.Control:
    parts = [text(str(number), 28, bold=True, colour=colour if number else MUTED), small(label, centre=True)]
    return ft.Semantics(
        content=ft.Column(
            list(parts), spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        ),
        label=f"{label}: {number}",
        container=True,
        exclude_semantics=True,
        expand=True,
    )


def _summary(flow: Flow, plan: Plan) -> ft.Control:
    name = column(title(flow.name, 19, lines=2), small(tr(plan.source)), spacing=0)
    figures = [
        _figure(len(plan.new), _("New"), ACCENT),
        *([_figure(len(plan.replacing), _("Updated"), ACCENT)] if plan.replacing else []),
        _figure(len(plan.known), _("Already there"), INK),
        _figure(len(plan.left_out) + plan.other_games.total(), _("Left out"), DANGER),
    ]
    return card(
        ft.Row([icon("scroll", 30, ACCENT), ft.Container(name, expand=True)], spacing=12),
        ft.Divider(height=1, color=LINE),
        ft.Row(figures, vertical_alignment=ft.CrossAxisAlignment.START),
        *([small(_("It also brings remembered settings."), centre=True)] if plan.settings else []),
    )


def _play(found: Found) -> ft.Control:
    play = found.record.play
    result = score(play)
    ranked = sorted(result.players, key=lambda one: one.place or len(play.players) + 1)
    if not found.record.finished:
        headline = _("Unfinished game")
    elif result.winners:
        headline = _n("{names} won", "{names} shared the win", len(result.winners), names=result.winners)
    else:
        headline = _("No winner")
    scores = (one.name if one.total is None else f"{one.name}\u00a0{figure(one.total)}" for one in ranked)
    return column(
        text(headline, bold=True, lines=1),
        text(" · ".join(scores), 15, lines=2),
        small(" · ".join((tr(found.where.phrase), day(play.when), game_name(play.rules)))),
        spacing=1,
    )


def _remark(remark: Remark) -> ft.Control:
    where = [small(tr(remark.where.phrase))] if remark.where else []
    return column(*where, text(tr(remark.text), 15), spacing=1)


@ft.component
def _Section(name: str, items: Sequence[Any], draw: Callable[[Any], ft.Control]) -> ft.Control:
    """The first few, and more on request: a file may hold thousands."""
    count, set_count = ft.use_state(_FIRST)
    parts: list[ft.Control] = []
    for item in items[:count]:
        parts += [ft.Divider(height=1, color=LINE), ft.Semantics(content=draw(item), container=True)]
    if (rest := len(items) - count) > 0:
        label = _n("Show {n} more", "Show {n} more", min(rest, _MORE))
        parts.append(button(label, lambda: set_count(count + _MORE), kind="quiet", height=44))
    return column(heading(name), card(*parts[1:], padding=12, spacing=8))


def _choose_game(flow: Flow, plan: Plan) -> None:
    def content() -> ft.Control:
        choices = (
            chip(
                tr(game.label),
                partial(flow.read, replace(flow.options, game=game.id)),
                selected=game.id == plan.assumed_games[0],
            )
            for game in games().values()
            if game.id in plan.assumed_games
        )
        return column(
            small(_("This holds for the games of which the file does not say it.")), chips(*choices)
        )

    overlays().sheet(_("Which game is this?"), content)


def _readings(flow: Flow, plan: Plan) -> list[ft.Control]:
    """How the file was read, each with the way to change it."""
    tiles = []
    if plan.assumed_games:
        game = games()[plan.assumed_games[0]]
        label = _("Read as {game}", game=game.label)
        tiles.append(tile(label, lambda: _choose_game(flow, plan), leading=game.icon))
    if plan.columns:
        label = _n("Check {n} column", "Check {n} columns", len(plan.columns))
        tiles.append(tile(label, lambda: open_columns(flow, plan), leading=ft.Icons.VIEW_COLUMN_OUTLINED))
    if flow.options != Options():
        tiles.append(tile(_("Change my answers"), lambda: flow.read(Options()), leading=ft.Icons.REPLAY))
    return tiles


def preview(flow: Flow, plan: Plan) -> list[ft.Control]:
    sections: tuple[tuple[str, Sequence[Any], Callable[[Any], ft.Control]], ...] = (
        (_("Left out"), plan.omissions, _remark),
        (_("Worth a look"), plan.remarks, _remark),
        (_("New"), plan.new, _play),
        (_("Updated"), plan.replacing, _play),
        (_("Already there"), plan.known, _play),
    )
    return [
        _summary(flow, plan),
        *_readings(flow, plan),
        *(ft.Container(_Section(name, items, draw), key=name) for name, items, draw in sections if items),
    ]
