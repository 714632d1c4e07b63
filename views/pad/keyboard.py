"""A hardware keyboard: digits and Enter, plus and minus, arrows, Delete and Ctrl+Z."""

from functools import partial

import flet as ft

from views.pad import taps
from views.pad.cursor import Cursor
from views.pad.scorer import Scorer

_ARROWS = {"Arrow Left": (-1, 0), "Arrow Right": (1, 0), "Arrow Up": (0, -1), "Arrow Down": (0, 1)}
_TYPED = {"-": "-", "Subtract": "-", "Backspace": "<", **{digit: digit for digit in "0123456789"}}


def _step(scorer: Scorer, cursor: Cursor, across: int, down: int) -> None:
    rows, seats = list(scorer.walk.rows), scorer.visible
    if cursor.seat in seats and cursor.row in rows:
        seat = seats[(seats.index(cursor.seat) + across) % len(seats)]
        scorer.move(scorer.walk.on(seat, rows[(rows.index(cursor.row) + down) % len(rows)]))


async def press(scorer: Scorer, event: ft.KeyboardEvent) -> None:
    key = event.key.removeprefix("Numpad ")
    if event.ctrl or event.meta:
        if key == "Z":
            await scorer.undo()
    elif key in _TYPED:
        await scorer.tap(partial(taps.type_key, key=_TYPED[key]))
    elif key in ("+", "=", "Add"):
        await scorer.tap(taps.plus)
    elif key == "Enter":
        await scorer.tap(taps.done)
    elif key == "Escape":
        await scorer.tap(taps.close_keypad)
    elif key == "Delete":
        await scorer.tap(taps.clear)
    elif key in _ARROWS and scorer.cursor:
        await scorer.tap(partial(_step, across=_ARROWS[key][0], down=_ARROWS[key][1]))
    elif key in _ARROWS:
        await scorer.select(scorer.visible[-1], scorer.rows[-1].id)
