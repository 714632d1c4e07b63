"""A wonder, drawn to be tapped: its stages in a line, or its levels from the ground up."""

from functools import partial
from itertools import groupby

import flet as ft

from scoring.fields import Levels, Stages
from scoring.game import Colour, Stage
from scoring.parts.wonder import toggled
from scoring.printed import figure_of
from scoring.seat import Seat
from views.kit.buttons import button, tappable
from views.kit.text import icon, text
from views.kit.theme import ACCENT, CARD, CARD_COLOURS, EDGE, INK, KEY, MUTED, card_colour
from views.language import _, board_name, figure
from views.pad import taps
from views.pad.cursor import Cursor
from views.pad.pickers import tap
from views.pad.scorer import Scorer
from views.page.overlays import Handler

_STAGES_OF_AN_UNKNOWN_BOARD = 5


def _block(
    scorer: Scorer, seat: Seat, number: int, on_tap: Handler, *, built: bool, upright: bool
) -> ft.Control:
    points = figure_of(seat, number, scorer.memory)
    ink = CARD_COLOURS[Colour.STONE][1] if built else INK
    stages = seat.stages or ()
    gives = number <= len(stages) and stages[number - 1].grants
    parts: list[ft.Control] = [
        text(_("Stage {number}", number=number), 12.5, colour=ink if built else MUTED, lines=1),
        ft.Row(
            [
                text("?" if points is None else figure(points), 22, bold=True, colour=ink),
                *([icon("wildcard", 18, ink)] if gives else []),
                *([icon(ft.Icons.CHECK, 18, ink)] if built else []),
            ],
            spacing=2,
            tight=True,
        ),
    ]
    middle = ft.MainAxisAlignment.CENTER
    face = (
        ft.Column(parts, spacing=0, alignment=middle, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        if upright
        else ft.Row(parts, spacing=8, alignment=middle)
    )
    box = ft.Container(
        face,
        expand=1,
        bgcolor=card_colour(Colour.STONE) if built else CARD,
        border=ft.Border.all(2 if built else 1, ACCENT if built else EDGE),
        border_radius=ft.BorderRadius.vertical(top=10, bottom=3),
    )
    return tappable(_("Stage {number}", number=number), on_tap, box, selected=built)


def _emblem(seat: Seat, size: float) -> list[ft.Control]:
    name = board_name(seat.game, seat.own.board, seat.own.side)
    return [
        icon(seat.board.icon if seat.board else "pyramid", size, ACCENT),
        text(name, 14, colour=MUTED, centre=True, lines=2),
    ]


def stages_panel(scorer: Scorer, cursor: Cursor, field: Stages) -> ft.Control:
    seat = scorer.seat(cursor.seat)
    number = len(seat.stages) if seat.stages else _STAGES_OF_AN_UNKNOWN_BOARD
    blocks = [
        _block(
            scorer,
            seat,
            stage,
            tap(scorer, taps.answer, value=stage, kind=Stages),
            built=stage <= (scorer.value or 0),
            upright=True,
        )
        for stage in range(1, number + 1)
    ]
    return ft.Container(
        ft.Column(
            [
                ft.Row(_emblem(seat, 40), alignment=ft.MainAxisAlignment.CENTER),
                ft.Row(blocks, spacing=4, expand=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH),
                button(_("No stage built"), tap(scorer, taps.answer, value=0, kind=Stages), height=KEY),
            ],
            spacing=8,
            horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        ),
        padding=2,
    )


def levels_panel(scorer: Scorer, cursor: Cursor, field: Levels) -> ft.Control:
    seat = scorer.seat(cursor.seat)
    stages = seat.stages or (Stage(None, 1),) * field.stages
    built = scorer.value or ()
    levels = [
        list(level)
        for _level, level in groupby(range(1, len(stages) + 1), lambda number: stages[number - 1].level)
    ]
    if len(levels) == 1:
        levels = [[number] for number in levels[0]]
    drawing: list[ft.Control] = [
        ft.Container(
            ft.Row(
                [
                    _block(
                        scorer,
                        seat,
                        number,
                        tap(scorer, taps.pick, kind=Levels, change=partial(toggled, stages, number=number)),
                        built=number in built,
                        upright=len(level) > 1,
                    )
                    for number in level
                ],
                spacing=2,
                vertical_alignment=ft.CrossAxisAlignment.STRETCH,
            ),
            padding=ft.Padding.symmetric(horizontal=12 * height),
            expand=True,
        )
        for height, level in enumerate(levels)
    ]
    side = ft.Column(
        [
            ft.Column(
                _emblem(seat, 64),
                horizontal_alignment=ft.CrossAxisAlignment.CENTER,
                alignment=ft.MainAxisAlignment.CENTER,
                spacing=4,
                expand=True,
            ),
            button(_("Next") if built else _("None"), tap(scorer, taps.done), kind="main", height=56),
        ],
        width=96,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    return ft.Row(
        [ft.Column(drawing[::-1], spacing=0, expand=True), side],
        spacing=8,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
    )
