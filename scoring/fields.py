"""The kinds of thing that a player can be asked. Each reads its own value, and has a panel on the pad."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from scoring.phrases import Phrase, Refusal, say

if TYPE_CHECKING:
    from scoring.game import Card
    from scoring.seat import Seat

Value: TypeAlias = bool | int | str | tuple[int, ...] | tuple[str, ...]

MOST_POINTS = 999
MOST_COINS = 999
MOST_COUNT = 99


def shown(value: object) -> str:
    """A refused value, short enough for one line of a message."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:39]}…"


def read_number(value: object, low: int, high: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise Refusal(say("{value} is not a whole number", value=shown(value)))
    if not low <= value <= high:
        raise Refusal(say("{value} is outside {low} to {high}", value=shown(value), low=low, high=high))
    return value


def read_list(value: object) -> tuple[object, ...]:
    if not isinstance(value, list | tuple):
        raise Refusal(say("{value} is not a list", value=shown(value)))
    if len(value) > MOST_COUNT:
        raise Refusal(say("a list holds at most {most} items", most=MOST_COUNT))
    return tuple(value)


def read_id(value: object, known: Iterable[str]) -> str:
    ids = list(known)
    if not isinstance(value, str) or value not in ids:
        if not ids:
            raise Refusal(say("{value} is unknown; this game has none", value=shown(value)))
        raise Refusal(say("{value} is unknown; known are {known}", value=shown(value), known=", ".join(ids)))
    return value


@dataclass(frozen=True)
class Field:
    """One key of a counted row, or of a city. `question` has a `{name}` slot for the player."""

    key: str
    label: Phrase
    question: Phrase
    icon: str | None = None
    optional: bool = False
    """Asked only on request, or when a rule needs it."""
    offered: Callable[[Seat], bool] = lambda seat: True
    per_board: bool = False
    """Holds for one board only, and is forgotten when the player's board changes."""

    def read(self, value: object) -> Value:
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Field):
    low: int = 0
    high: int = MOST_COUNT

    def read(self, value: object) -> Value:
        return read_number(value, self.low, self.high)


@dataclass(frozen=True)
class Stages(Number):
    """How many stages are built, of a wonder that is built in order."""


@dataclass(frozen=True)
class Printed(Number):
    """The points printed on the built stages, which the pad asks stage by stage and remembers."""


@dataclass(frozen=True)
class Flag(Field):
    def read(self, value: object) -> Value:
        if not isinstance(value, bool):
            raise Refusal(say("{value} is neither true nor false", value=shown(value)))
        return value


@dataclass(frozen=True)
class Pawn(Flag):
    """A piece that at most one player holds, so the pad asks the table once."""


@dataclass(frozen=True)
class Cards(Field):
    """Any number of cards or tokens, an id for each one held."""

    options: tuple[Card, ...] = ()

    def read(self, value: object) -> Value:
        return tuple(read_id(item, (card.id for card in self.options)) for item in read_list(value))


@dataclass(frozen=True)
class OneOf(Field):
    """One card or face, or else a number of points where `or_points` labels that choice."""

    options: tuple[Card, ...] = ()
    or_points: Phrase | None = None

    def read(self, value: object) -> Value:
        if self.or_points and not isinstance(value, str):
            return read_number(value, 0, MOST_POINTS)
        return read_id(value, (card.id for card in self.options))


@dataclass(frozen=True)
class Tokens(Field):
    """The values of tokens won. The same panel counts the tokens lost, into the key `lost`."""

    values: tuple[int, ...] = ()
    lost: str = ""

    def read(self, value: object) -> Value:
        return tuple(read_number(item, 0, MOST_POINTS) for item in read_list(value))


@dataclass(frozen=True)
class Levels(Field):
    """Which stages are built, of a wonder whose levels leave a choice."""

    stages: int = 0

    def read(self, value: object) -> Value:
        built = tuple(read_number(item, 1, self.stages) for item in read_list(value))
        if len(set(built)) < len(built):
            raise Refusal(say("{value} names a stage twice", value=shown(list(built))))
        return built
