"""What a rule sees, and what it gives back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from scoring.fields import Field
from scoring.game import Board, Entry, Game, Stage
from scoring.phrases import Phrase, say, verbatim
from scoring.play import City, Play

DUMMY = say("the dummy city")


@dataclass(frozen=True, slots=True)
class Address:
    """Where an answer goes: a key of a seat's counted row, of its city (no row), or points (no key)."""

    seat: int
    row: str | None
    key: str | None = None


@dataclass(frozen=True, slots=True)
class Fact:
    """A figure that a rule used. Its value is None while nobody has given it."""

    at: Address
    value: int | None
    fixed: bool = False
    """It follows from a counted row, and is corrected there."""

    def __int__(self) -> int:
        return int(self.value or 0)

    def __str__(self) -> str:
        return "?" if self.value is None else str(self.value)


@dataclass(frozen=True, slots=True)
class Term:
    """One line of a working: what it is, its points, and how they came about."""

    points: int
    label: Phrase | None = None
    how: Phrase | str | None = None
    """A plain string is arithmetic that comes to the points."""
    facts: tuple[Fact, ...] = ()

    @property
    def text(self) -> Phrase:
        if self.label and self.how:
            return say("{label}: {working}", label=self.label, working=self.how)
        words = self.label or self.how or ""
        return verbatim(words) if isinstance(words, str) else words


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that the rules do not allow, or that is still needed. The play is scored all the same."""

    player: str | None
    row: str | None
    phrase: Phrase
    asks: tuple[Address, ...] = ()
    """The answers that would settle it."""

    @property
    def message(self) -> str:
        return str(self.phrase)


@dataclass(slots=True, eq=False)
class Seat:
    """One city, with its neighbours and the table in sight."""

    game: Game
    index: int
    own: City
    name: str | None
    """None for a dummy city."""
    table: list[Seat]
    _workings: dict[str, tuple[Term, ...]] = field(default_factory=dict)

    @property
    def title(self) -> str | Phrase:
        return self.name or DUMMY

    @property
    def neighbours(self) -> tuple[Seat, ...]:
        """Left and right; the same city only once, and never the own one."""
        sides = (self.table[(self.index + step) % len(self.table)] for step in (1, -1))
        return tuple(seat for seat in dict.fromkeys(sides) if seat is not self)

    @property
    def board(self) -> Board | None:
        """The board, if the game knows it."""
        return self.game.board(self.own.board)

    @property
    def stages(self) -> tuple[Stage, ...] | None:
        """The stages of the side in play, if they are known."""
        board = self.board
        return board.sides.get(self.own.side) if board else None

    def entry(self, row: str) -> Entry | None:
        return self.own.rows.get(row)

    def counted(self, row: str) -> Mapping[str, Any]:
        """The keys of a counted row; none where it is blank or plain points."""
        entry = self.own.rows.get(row)
        return entry if isinstance(entry, dict) else {}

    def typed(self, row: str) -> int | None:
        """A row's points where they were typed, as a number or a sum."""
        entry = self.own.rows.get(row)
        if isinstance(entry, tuple):
            return sum(entry)
        return entry if isinstance(entry, int) else None

    def part(self, row: str, key: str) -> Fact:
        """A number of a counted row."""
        return Fact(Address(self.index, row, key), self.counted(row).get(key))

    def count(self, count_id: str) -> Fact:
        """One of the game's counts, from wherever it was said."""
        count = self.game.count_by_id[count_id]
        at = Address(self.index, count.row, count.field.key)
        if (counted := count.counted(self)) is not None:
            return Fact(at, counted, fixed=True)
        given = self.counted(count.row) if count.row else self.own.city
        if count.field.key in given:
            return Fact(at, int(given[count.field.key]))
        implied = count.implied(self)
        return Fact(at, implied, fixed=implied is not None and count.row is not None)

    def grants(self, kind: str) -> tuple[Phrase, ...]:
        """The sources that give this seat a wildcard, a symbol or the like."""
        rows = (row for row in self.game.own_rows if self.counted(row.id))
        return tuple(source for row in rows for granted, source in row.grants(self) if granted == kind)

    def working(self, row: str) -> tuple[Term, ...]:
        """How a counted row comes to its points. Empty for typed points."""
        if row not in self._workings:
            counted = isinstance(self.own.rows.get(row), dict)
            self._workings[row] = tuple(self.game.rows[row].rule(self)) if counted else ()
        return self._workings[row]

    def points(self, row: str) -> int | None:
        """None where the row is blank."""
        if isinstance(self.own.rows.get(row), dict):
            return sum(term.points for term in self.working(row))
        return self.typed(row)

    def facts(self, row: str) -> tuple[Fact, ...]:
        return tuple({fact.at: fact for term in self.working(row) for fact in term.facts}.values())

    def needs(self, row: str) -> tuple[Address, ...]:
        """What the row's rule asked for and nobody gave, in the order to ask it."""
        return tuple(fact.at for fact in self.facts(row) if fact.value is None)

    def field(self, at: Address) -> Field:
        assert at.key is not None
        return self.game.rows[at.row].field(at.key) if at.row else self.game.count_by_id[at.key].field

    def question(self, at: Address) -> Phrase:
        name = self.table[at.seat].title
        if at.key is None:
            assert at.row is not None
            return say("{row}: how many points has {name}?", row=self.game.rows[at.row].label, name=name)
        return self.field(at).question.fill(name=name)

    def problem(self, row: str | None, phrase: Phrase) -> Problem:
        return Problem(self.name, row, phrase)


def seats_of(play: Play) -> list[Seat]:
    """A seat for each player in order, and last the dummy city's where the game has one."""
    game = play.rules
    table: list[Seat] = []
    table += [Seat(game, index, player, player.name, table) for index, player in enumerate(play.players)]
    if game.dummy_with == len(table):
        table.append(Seat(game, len(table), play.dummy or City(), None, table))
    return table
