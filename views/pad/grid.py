"""The number grid, and the keypad for any other number.

A key is known by its place, and its value is looked up when its turn comes. The keys stay on the page from
row to row, so a tap that is ahead of the screen is neither dropped nor read against the row before.
"""

from dataclasses import dataclass
from functools import partial

import flet as ft

from scoring.fields import MOST_POINTS, Number
from scoring.printed import figure_of
from views.kit.buttons import tappable
from views.kit.text import icon, text
from views.kit.theme import ACCENT, CARD, DANGER, DANGER_SOFT, EDGE, INK, NO_CLIP, ON_ACCENT, SOFT
from views.language import _, figure
from views.pad import taps
from views.pad.cursor import Cursor
from views.pad.scorer import Scorer
from views.page.overlays import Handler
from views.signal import use_watch

ACROSS, LINES = 8, 5
_UNSIGNED = tuple(range(36))
_SIGNED = (*range(24), *range(-1, -13, -1))


@dataclass(frozen=True)
class _Keys:
    values: tuple[int, ...] = _UNSIGNED
    highest: int = MOST_POINTS
    suggested: range = range(0)
    last: str = "rest"
    """What the wide key does."""


def _suggested(scorer: Scorer, cursor: Cursor) -> range:
    seat = scorer.seat(cursor.seat)
    if cursor.stages:
        stage, stages = cursor.stages[0], seat.stages or ()
        known = figure_of(seat, stage, scorer.memory)
        known = stages[stage - 1].likely if known is None and stage <= len(stages) else known
        return range(0) if known is None else range(known, known + 1)
    if cursor.for_tie and seat.game.tie_break:
        least, most = seat.game.tie_break.span(seat)
        return range(least, most + 1) if most - least < ACROSS else range(0)
    return range(0)


def _keys(scorer: Scorer) -> _Keys:
    cursor, field = scorer.cursor, scorer.field
    if cursor is None:
        return _Keys()
    signed = field is None and scorer.play.rules.rows[cursor.row].negative
    alone = cursor.for_tie or cursor.stages or cursor.at.row != cursor.row or len(scorer.visible) == 1
    return _Keys(
        _SIGNED if signed else _UNSIGNED,
        min(field.high if isinstance(field, Number) else MOST_POINTS, len(_UNSIGNED)),
        _suggested(scorer, cursor),
        "done" if cursor.terms is not None else "none" if alone else "rest",
    )


async def _press(scorer: Scorer, cursor: Cursor, place: int) -> None:
    await taps.number(scorer, cursor, _keys(scorer).values[place])


async def _wide(scorer: Scorer, cursor: Cursor) -> None:
    last = _keys(scorer).last
    if last == "done":
        await taps.done(scorer, cursor)
    elif last == "rest":
        await taps.zero_the_rest(scorer, cursor)


def key(
    label: str, face: ft.Control, on_tap: Handler, *, fill: str = CARD, span: int = 1, marked: bool = False
) -> ft.Control:
    """The gap around a key belongs to it, so that no tap falls between two."""
    drawn = ft.Container(
        face,
        margin=2,
        bgcolor=fill,
        border_radius=9,
        clip_behavior=NO_CLIP,
        alignment=ft.Alignment.CENTER,
        border=ft.Border.all(2, ACCENT) if marked else ft.Border.all(1, EDGE) if fill == SOFT else None,
    )
    return tappable(label, on_tap, ft.Container(drawn, expand=span, bgcolor=ft.Colors.TRANSPARENT), ink=False)


@ft.component
def _NumberKey(scorer: Scorer, place: int, value: int, usable: bool, suggested: bool) -> ft.Control:
    colour = EDGE if not usable else DANGER if value < 0 else INK
    fill = SOFT if suggested else DANGER_SOFT if value < 0 else CARD
    face = text(figure(value), 19, bold=True, colour=colour)
    return key(
        str(value), face, lambda: scorer.tap(partial(_press, place=place)), fill=fill, marked=suggested
    )


def lines(keys: list[list[ft.Control]]) -> ft.Control:
    stretch = ft.CrossAxisAlignment.STRETCH
    return ft.Column(
        [ft.Row(line, spacing=0, expand=True, vertical_alignment=stretch) for line in keys], spacing=0
    )


@ft.component
def NumberGrid(scorer: Scorer) -> ft.Control:
    shown = use_watch(scorer, lambda: _keys(scorer))
    keys = [
        ft.Container(
            ft.memo(_NumberKey)(scorer, place, value, value <= shown.highest, value in shown.suggested),
            expand=1,
        )
        for place, value in enumerate(shown.values)
    ]
    wide = {"done": _("Done"), "rest": _("0 for the rest"), "none": ""}[shown.last]
    done = shown.last == "done"
    last = key(
        _("0 for the rest of this row") if shown.last == "rest" else wide,
        text(wide, 16 if done else 13, bold=True, colour=ON_ACCENT if done else INK, centre=True, lines=2),
        lambda: scorer.tap(_wide),
        fill=ACCENT if done else SOFT,
        span=2,
    )
    tools = [
        key(_("Add up"), icon(ft.Icons.ADD, 24), lambda: scorer.tap(taps.plus), fill=SOFT, marked=done),
        key(
            _("Any other number"),
            icon(ft.Icons.DIALPAD, 20),
            lambda: scorer.tap(partial(taps.type_key, key="")),
            fill=SOFT,
        ),
        last if wide else ft.Container(expand=2),
    ]
    every: list[ft.Control] = [*keys, *tools]
    return lines([every[start : start + ACROSS] for start in range(0, ACROSS * LINES, ACROSS)])


@ft.component
def Keypad(scorer: Scorer) -> ft.Control:
    def typing(label: str, typed: str, face: ft.Control | None = None) -> ft.Control:
        shown = face or text(label, 22, bold=True)
        return key(
            label, shown, lambda: scorer.tap(partial(taps.type_key, key=typed)), fill=SOFT if face else CARD
        )

    def digits(some: str) -> list[ft.Control]:
        return [typing(digit, digit) for digit in some]

    return lines(
        [
            [*digits("123"), typing(_("Rub out"), "<", icon(ft.Icons.BACKSPACE_OUTLINED))],
            [*digits("456"), typing(_("Minus"), "-", icon(ft.Icons.REMOVE))],
            [*digits("789"), key(_("Add up"), icon(ft.Icons.ADD), lambda: scorer.tap(taps.plus), fill=SOFT)],
            [
                key(
                    _("Back to the grid"),
                    icon(ft.Icons.GRID_VIEW),
                    lambda: scorer.tap(taps.close_keypad),
                    fill=SOFT,
                ),
                *digits("0"),
                key(
                    _("OK"),
                    text(_("OK"), 18, bold=True, colour=ON_ACCENT),
                    lambda: scorer.tap(taps.done),
                    fill=ACCENT,
                    span=2,
                ),
            ],
        ]
    )
