"""What the pad is asking, and what it asks next."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from scoring.fields import Field, Printed
from scoring.parts.wonder import built_stages
from scoring.printed import Memory, figure_of
from scoring.seat import Address, Seat


class Mode(Enum):
    PLAIN = auto()
    """Whatever the address asks for."""
    ADDENDS = auto()
    NUMBER = auto()
    """Points in place of one of the field's options."""
    SEATING = auto()
    """The seating is confirmed first."""


@dataclass(frozen=True, slots=True)
class Cursor:
    """The cell being scored, and the answer that it waits for, which may be another city's."""

    seat: int
    row: str
    at: Address
    mode: Mode = Mode.PLAIN
    stages: tuple[int, ...] = ()
    """The stages whose printed points are still to be typed."""
    terms: tuple[int, ...] | None = None
    """The sum so far, while adding up."""
    typed: str | None = None
    """The digits so far, while the keypad is open."""
    for_tie: bool = False

    @property
    def cell(self) -> Address:
        return Address(self.seat, self.row)

    @property
    def counting(self) -> bool:
        return self.at.key is not None or self.mode is Mode.ADDENDS


@dataclass(frozen=True)
class Walk:
    """The order of the questions, for one state of the play."""

    seats: Sequence[Seat]
    rows: Sequence[str]
    mine: Collection[int]
    """The seats that this page answers for."""
    counted: dict[str, bool]
    """The rows in which the player chose counting, or points."""
    memory: Memory

    def field(self, at: Address) -> Field | None:
        return self.seats[0].field(at) if at.key else None

    def asking(self, seat: int, row: str, at: Address, *, again: bool = False) -> Cursor:
        """`again` asks for printed points even where they are known."""
        own = self.seats[seat]
        if not isinstance(self.field(at), Printed) or own.own.board is None:
            return Cursor(seat, row, at)
        built = built_stages(own)
        unknown = tuple(stage for stage in built if figure_of(own, stage, self.memory) is None)
        return Cursor(seat, row, at, stages=built if again else unknown or built)

    def on(self, seat: int, row: str, *, counting: bool | None = None) -> Cursor:
        """A cell, in the form that it has, or if blank in the one last chosen for its row."""
        own = self.seats[seat]
        declared, entry = own.game.rows[row], own.entry(row)
        if counting is None:
            if need := self._need(own, row) or self._need(own, row, patient=False):
                return self.asking(seat, row, need)
            chosen = self._counts(own, row)
            added = isinstance(entry, tuple) and bool(declared.addends)
            counting = isinstance(entry, dict) or added or (entry is None and chosen)
        if counting and declared.fields:
            return Cursor(seat, row, Address(seat, row, declared.fields[0].key))
        return Cursor(
            seat, row, Address(seat, row), Mode.ADDENDS if counting and declared.addends else Mode.PLAIN
        )

    def after(self, cursor: Cursor) -> Cursor | None:
        """The rest of this cell, and then the next open one."""
        if len(cursor.stages) > 1:
            return Cursor(cursor.seat, cursor.row, cursor.at, stages=cursor.stages[1:])
        own = self.seats[cursor.seat]
        keys = [field.key for field in own.game.rows[cursor.row].fields if not field.optional]
        if (cursor.at.seat, cursor.at.row) == (cursor.seat, cursor.row) and cursor.at.key in keys[:-1]:
            return Cursor(
                cursor.seat, cursor.row, replace(cursor.at, key=keys[keys.index(cursor.at.key) + 1])
            )
        if need := self._need(own, cursor.row):
            return self.asking(cursor.seat, cursor.row, need)
        return self.next_open(cursor)

    def next_open(self, cursor: Cursor | None = None) -> Cursor | None:
        cells = [(seat.index, row) for row in self.rows for seat in self.seats if seat.name]
        here = (cursor.seat, cursor.row) if cursor else None
        start = cells.index(here) + 1 if here in cells else 0
        return next(self._open(cells[start:] + cells[:start]), None)

    def _open(self, cells: list[tuple[int, str]]) -> Iterator[Cursor]:
        for index, row in cells:
            seat = self.seats[index]
            blank = seat.entry(row) is None and index in self.mine and not seat.game.rows[row].hidden
            if blank or self._need(seat, row):
                yield self.on(index, row)

    def _counts(self, seat: Seat, row: str) -> bool:
        return self.counted.get(row, seat.game.rows[row].counted_first(seat))

    def _need(self, seat: Seat, row: str, *, patient: bool = True) -> Address | None:
        needs = (at for at in seat.needs(row) if at.seat in self.mine)
        return next((at for at in needs if not (patient and self._comes_later(at))), None)

    def _comes_later(self, at: Address) -> bool:
        """Whether a cell that is still to be counted will give this anyway."""
        city = self.seats[at.seat]
        row = at.row or city.game.count_by_id[at.key or ""].given_by
        return bool(row and city.name and city.entry(row) is None and self._counts(city, row))
