"""The tray under the sheet: whichever panel answers the present question."""

from collections.abc import Callable
from typing import Any

import flet as ft

from scoring.fields import Cards, Field, Flag, Levels, OneOf, Pawn, Stages, Tokens
from views.kit.buttons import button
from views.kit.text import text
from views.kit.theme import KEY, NO_CLIP, TRAY
from views.language import _, listed
from views.pad import pickers, stages, taps
from views.pad.cursor import Cursor, Mode
from views.pad.grid import Keypad, NumberGrid
from views.pad.prompt import Prompt, Tools
from views.pad.scorer import Scorer
from views.page.navigation import navigation
from views.signal import use_watch

_PANELS: dict[type[Field], Callable[[Scorer, Cursor, Any], ft.Control]] = {
    Cards: pickers.cards_panel,
    OneOf: pickers.one_of_panel,
    Tokens: pickers.tokens_panel,
    Pawn: pickers.pawn_panel,
    Flag: pickers.flag_panel,
    Stages: stages.stages_panel,
    Levels: stages.levels_panel,
}


def _kind(scorer: Scorer) -> str:
    cursor = scorer.cursor
    if cursor is None:
        return "done"
    if cursor.typed is not None:
        return "keypad"
    if taps.takes_numbers(scorer, cursor) and not (isinstance(scorer.field, Stages) and cursor.terms is None):
        return "grid"
    if cursor.mode is Mode.SEATING:
        return "seating"
    return "tall" if isinstance(scorer.field, Cards | OneOf) else "picker"


def _seating(scorer: Scorer, cursor: Cursor) -> ft.Control:
    def between(index: int) -> ft.Control:
        seat = scorer.seat(index)
        words = _(
            "{name} sits between {neighbours}.",
            name=seat.title,
            neighbours=listed(city.title for city in seat.neighbours),
        )
        return text(words, bold=index == cursor.seat)

    lines = ft.Column(
        [between(index) for index in scorer.visible], spacing=6, scroll=ft.ScrollMode.AUTO, expand=True
    )
    keys = [
        button(
            _("Change seats"),
            lambda: navigation().go("/players", scorer.holder.record.id),
            height=KEY,
            expand=True,
        ),
        button(_("Yes, that is right"), pickers.tap(scorer, taps.done), kind="main", height=KEY, expand=True),
    ]
    return ft.Container(
        ft.Column([lines, ft.Row(keys, spacing=6)]), padding=ft.Padding.only(left=8, right=8, bottom=2)
    )


@ft.component
def _Picker(scorer: Scorer) -> ft.Control:
    cursor, _play = use_watch(scorer, lambda: (scorer.cursor, scorer.play))
    field = scorer.field
    if cursor and cursor.mode is Mode.SEATING:
        return _seating(scorer, cursor)
    if cursor and cursor.mode is Mode.ADDENDS:
        return pickers.addends_panel(scorer, cursor)
    if cursor and field and type(field) in _PANELS:
        return _PANELS[type(field)](scorer, cursor, field)
    return ft.Container()


@ft.component
def Tray(scorer: Scorer, height: float, tall: float, ending: Callable[[Scorer], ft.Control]) -> ft.Control:
    """`height` is the grid's and `tall` that of a list of tiles. `ending` shows when all is answered."""
    kind = use_watch(scorer, lambda: _kind(scorer))
    other = {"keypad": Keypad, "picker": _Picker, "tall": _Picker, "seating": _Picker, "done": ending}.get(
        kind
    )
    parts: list[ft.Control] = [
        ft.memo(Prompt)(scorer),
        ft.Container(ft.memo(Tools)(scorer), visible=kind != "done"),
        # The grid is only hidden, never taken away, so that a tap already on its way still finds its key.
        ft.Container(ft.memo(NumberGrid)(scorer), height=height, visible=other is None),
        ft.Container(
            other(scorer) if other else None,
            height={"tall": tall, "seating": height + KEY, "done": None}.get(kind, height),
            visible=other is not None,
        ),
    ]
    return ft.Container(
        ft.Column(parts, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.STRETCH),
        bgcolor=TRAY,
        padding=ft.Padding.only(left=4, right=4, bottom=4),
        border_radius=ft.BorderRadius.vertical(top=18),
        clip_behavior=NO_CLIP,
    )
