"""What a game declares. Everything else loops over these values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar

from scoring.fields import Field, Value
from scoring.phrases import Phrase, say

if TYPE_CHECKING:
    from scoring.seat import Address, Problem, Seat, Term

Entry: TypeAlias = int | tuple[int, ...] | dict[str, Value]
Rule: TypeAlias = Callable[["Seat"], Iterable["Term"]]
"""The one signature of scoring: a seat in, the terms of its working out. Their sum is the points."""


class Colour(StrEnum):
    BROWN = "brown"
    GREY = "grey"
    BLUE = "blue"
    YELLOW = "yellow"
    RED = "red"
    GREEN = "green"
    PURPLE = "purple"
    BLACK = "black"
    STONE = "stone"
    COPPER = "copper"
    TEAL = "teal"
    ROSE = "rose"
    OLIVE = "olive"
    NAVY = "navy"


@dataclass(frozen=True)
class Effect:
    """What a card does: in words, and as a rule or as something that it gives to another row."""

    text: Phrase
    rule: Rule = lambda seat: ()
    grants: str | None = None


@dataclass(frozen=True)
class Card:
    """A card, a token or the face of a die."""

    id: str
    label: Phrase
    effect: Effect
    copies: int = 1
    icon: str | None = None


@dataclass(frozen=True)
class Addend:
    """Cards or tiles that are worth their printed points."""

    points: int
    names: tuple[Phrase, ...]


@dataclass(frozen=True)
class Row:
    id: str
    label: Phrase
    colour: Colour
    icon: str
    help: Phrase
    rule: Rule = lambda seat: ()
    """Scores the counted form. Plain points and sums need no rule."""
    fields: tuple[Field, ...] = ()
    addends: tuple[Addend, ...] = ()
    addends_count: str | None = None
    """The count that tapping the addends gives as well, so that it is not asked again."""
    counted_first: Callable[[Seat], bool] = lambda seat: False
    """Whether the pad opens on the counted form rather than on points."""
    nothing: Entry = 0
    """What "0 for the rest of this row" enters."""
    negative: bool = False
    positive: bool = True
    hidden: bool = False
    """On the pad only once it is used."""
    grants: Callable[[Seat], Iterable[tuple[str, Phrase]]] = lambda seat: ()
    """What the counted form gives to other rows, each with the name of its source."""
    note: Callable[[Seat], Phrase | None] = lambda seat: None
    """What to tell a player who types plain points."""

    def field(self, key: str) -> Field:
        return next(field for field in self.fields if field.key == key)


@dataclass(frozen=True)
class Stage:
    points: int | None
    """None where the printed figure is not confirmed."""
    level: int
    likely: int | None = None
    """A figure to offer as "check your board"; it is never scored unasked."""
    grants: str | None = None


@dataclass(frozen=True)
class Board:
    id: str
    label: Phrase
    sides: Mapping[str | None, tuple[Stage, ...]] = field(default_factory=dict)
    """The stages by side (None in a game without sides); empty where nothing is known."""
    icon: str = "pyramid"
    power: Phrase | None = None
    dealt: bool = True
    """Whether a random deal includes it."""


@dataclass(frozen=True)
class Side:
    id: str
    label: Phrase


@dataclass(frozen=True)
class Count:
    """A figure about a city that rules ask for. It is said once: in a counted row, or else in `city`."""

    id: str
    field: Field
    each: Phrase
    """As a card puts it: "for each brown card"."""
    row: str | None = None
    """The row whose field holds it, for a count that `city` does not take."""
    given_by: str | None = None
    """The row that may give it once counted, so that the pad waits for that row rather than ask twice."""
    counted: Callable[[Seat], int | None] = lambda seat: None
    """The figure where a counted row gives it."""
    implied: Callable[[Seat], int | None] = lambda seat: None
    """The figure where nobody gave it, but only one fits the points."""


@dataclass(frozen=True)
class TieBreak:
    id: str
    row: str
    span: Callable[[Seat], tuple[int, int]]
    """The least and the most that a seat can have, from what was given."""
    ask: Callable[[Seat], Address]
    won: Phrase
    """With slots `name`, `total`, `own` and `other`."""
    needed: Phrase
    """With slots `names` and `total`."""
    text: Phrase


@dataclass(frozen=True)
class Check:
    id: str
    find: Callable[[Sequence[Seat]], Iterable[Problem]]


@dataclass(frozen=True)
class Ending:
    """A way to win without counting points. `won` has a `{name}` slot."""

    id: str
    label: Phrase
    won: Phrase
    in_play: bool = True


@dataclass(frozen=True)
class Topic:
    """An entry of the reference that no other declaration gives."""

    title: Phrase
    text: Phrase


OTHER = Row(
    "other",
    say("Other"),
    Colour.GREY,
    "plus",
    say("Points that have no row of their own, such as those of a house rule."),
    negative=True,
    hidden=True,
)


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    label: Phrase
    icon: str
    players: range
    own_rows: tuple[Row, ...]
    tie_break: TieBreak | None = None
    boards: tuple[Board, ...] = ()
    sides: tuple[Side, ...] = ()
    counts: tuple[Count, ...] = ()
    checks: tuple[Check, ...] = ()
    endings: tuple[Ending, ...] = ()
    layout: tuple[Callable[[int], Phrase], ...] = ()
    """What to lay out, for a number of players."""
    topics: tuple[Topic, ...] = ()
    dummy_with: int | None = None
    """The number of players at which a dummy city sits between the last and the first."""
    bgg_ids: tuple[int, ...] = ()
    order: int = 100
    expansions: tuple[Expansion, ...] = ()
    """Those that `combine` has added."""

    @cached_property
    def rows(self) -> dict[str, Row]:
        """Every row in pad order, `other` last."""
        return {row.id: row for row in (*self.own_rows, OTHER)}

    @cached_property
    def count_by_id(self) -> dict[str, Count]:
        return {count.id: count for count in self.counts}

    def board(self, board_id: str | None) -> Board | None:
        return next((board for board in self.boards if board.id == board_id), None)


@dataclass(frozen=True, eq=False)
class Expansion:
    """What an expansion adds to a game. A row, board, count, check or ending replaces the one with its id."""

    id: str
    label: Phrase
    games: tuple[str, ...]
    rows: tuple[Row, ...] = ()
    boards: tuple[Board, ...] = ()
    counts: tuple[Count, ...] = ()
    checks: tuple[Check, ...] = ()
    lifts: tuple[str, ...] = ()
    """Ids of the checks that it makes untrue."""
    endings: tuple[Ending, ...] = ()
    layout: tuple[Callable[[int], Phrase], ...] = ()
    topics: tuple[Topic, ...] = ()
    most_players: int = 0
    implies: tuple[str, ...] = ()
    bgg_ids: tuple[int, ...] = ()
    order: int = 100


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


_Part = TypeVar("_Part", bound=_HasId)


def merged(old: Iterable[_Part], new: Iterable[_Part]) -> tuple[_Part, ...]:
    """`old`, with each of `new` in the place of the part with its id, or else at the end."""
    return tuple({part.id: part for part in (*old, *new)}.values())


def combine(game: Game, expansion: Expansion) -> Game:
    return replace(
        game,
        players=range(game.players.start, max(game.players.stop, expansion.most_players + 1)),
        own_rows=merged(game.own_rows, expansion.rows),
        boards=merged(game.boards, expansion.boards),
        counts=merged(game.counts, expansion.counts),
        checks=merged((check for check in game.checks if check.id not in expansion.lifts), expansion.checks),
        endings=merged(game.endings, expansion.endings),
        layout=game.layout + expansion.layout,
        topics=game.topics + expansion.topics,
        expansions=(*game.expansions, expansion),
    )
