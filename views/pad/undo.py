"""Undo by cells rather than by whole plays, so that it takes back one's own taps and nobody else's."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from scoring import Play
from scoring.edits import city_at, value_at, with_value
from scoring.seat import Address
from views.pad.cursor import Cursor

Difference = tuple[Address, Any, Any]
"""A cell or a count of a city, with what it held before and after."""


@dataclass(frozen=True)
class Step:
    cursor: Cursor | None
    differences: tuple[Difference, ...]


def differences(before: Play, after: Play) -> Iterator[Difference]:
    for seat in range(len(before.players) + 1):
        old, new = city_at(before, seat), city_at(after, seat)
        for row in {**old.rows, **new.rows}:
            if old.rows.get(row) != new.rows.get(row):
                yield Address(seat, row), old.rows.get(row), new.rows.get(row)
        for key in {**old.city, **new.city}:
            if old.city.get(key) != new.city.get(key):
                yield Address(seat, None, key), old.city.get(key), new.city.get(key)


def undone(play: Play, step: Step) -> Play:
    """What somebody else has changed since stays as they left it."""
    for at, before, after in step.differences:
        if value_at(play, at) == after:
            play = with_value(play, at, before)
    return play
