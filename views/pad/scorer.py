"""One page's hand on a play: its cursor, its undo list, and the one way by which its taps change the play."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from history.store import Store, StoreError
from scoring import Play, Problem
from scoring.edits import value_at
from scoring.fields import Field
from scoring.phrases import Refusal, say
from scoring.seat import Address, Seat
from views.holder import Holder
from views.host import Host
from views.pad.cursor import Cursor, Mode, Walk
from views.pad.undo import Step, differences, undone
from views.page.device import device
from views.page.preferences import preferences
from views.signal import Signal

_ALL_ARE_NEIGHBOURS = 3


@dataclass(frozen=True)
class Access:
    """Asked anew at every tap, since seats are claimed and freed while the page is open."""

    may: Callable[[Play], Collection[int]]
    """The seats that this page sees and may change."""
    leads: Callable[[Play], Collection[int]]
    """Those of them that the cursor visits by itself."""
    hides_totals: Callable[[], bool]
    guest: bool = False


class Scorer(Signal):
    def __init__(
        self,
        host: Host,
        holder: Holder,
        access: Access,
        memory: dict[str, int],
        finish: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__()
        self.finish = finish
        self.host, self.holder, self.access, self.memory = host, holder, access, memory
        self.cursor: Cursor | None = None
        self.last: Address | None = None
        """The cell that was changed last."""
        self.steps: list[Step] = []
        self.counted: dict[str, bool] = {}
        self.unhidden: set[str] = set()
        self.play = holder.play
        self._turn = asyncio.Lock()
        self._look()
        self.move(self.walk.next_open())
        self._listening = [signal.listen(self.follow) for signal in (holder, host.tables)]

    @property
    def field(self) -> Field | None:
        """What is being asked, unless it is points."""
        return self.walk.field(self.cursor.at) if self.cursor else None

    @property
    def value(self) -> Any:
        """The present answer to what is being asked."""
        return value_at(self.play, self.cursor.at) if self.cursor else None

    def seat(self, index: int) -> Seat:
        return self.walk.seats[index]

    async def in_turn(self, action: Callable[[], Awaitable[None] | None]) -> None:
        """Taps take turns, and each finds the cursor as the last left it, so none is lost or misplaced."""
        async with self._turn:
            try:
                if outcome := action():
                    await outcome
            finally:
                self.notify()

    async def tap(self, action: Callable[["Scorer", Cursor], Awaitable[None] | None]) -> None:
        await self.in_turn(lambda: action(self, self.cursor) if self.cursor else None)

    async def select(self, seat: int, row: str) -> None:
        await self.in_turn(
            lambda: (
                self.move(self.walk.on(seat, row)) if seat in self.visible and row in self.walk.rows else None
            )
        )

    def move(self, cursor: Cursor | None) -> None:
        if cursor and self._seating_matters(cursor):
            cursor = replace(cursor, mode=Mode.SEATING)
        self.cursor = cursor

    def advance(self, cursor: Cursor) -> None:
        """A cell that looked next door, and had nothing to ask there, still stops for the seating."""
        self.move(self.walk.after(cursor))
        if self._seating_matters(replace(cursor, at=cursor.cell)) and (
            self.cursor is None or self.cursor.cell != cursor.cell
        ):
            self.cursor = Cursor(cursor.seat, cursor.row, cursor.cell, Mode.SEATING)

    async def write(self, change: Callable[[Play], Play]) -> None:
        step = Step(self.cursor, await self._change(change))
        if step.differences:
            self.steps.append(step)
        self.last = self.cursor.cell if self.cursor else None

    async def undo(self) -> None:
        async with self._turn:
            if self.steps:
                step = self.steps.pop()
                await self._change(lambda play: undone(play, step))
                self.cursor = step.cursor and replace(step.cursor, typed=None, for_tie=False)
                self.last = None
                self.notify()

    def follow(self) -> None:
        """Takes in what other pages did. The cursor never moves from under the thumb."""
        self._look()
        if self.cursor is None and not self._turn.locked():
            self.move(self.walk.next_open())
        self.notify()

    async def _change(self, change: Callable[[Play], Play]) -> tuple[Any, ...]:
        found: tuple[Any, ...] = ()
        table = _table_of(self.play)

        def checked(before: Play) -> Play:
            nonlocal found
            if _table_of(before) != table:
                raise Refusal(say("The players have changed. Look at the pad and tap again."))
            after = change(before)
            found = tuple(differences(before, after))
            if any(at.seat not in self.access.may(before) for at, _, _ in found):
                raise Refusal(say("You can change only your own column."))
            return after

        await self.holder.change(checked)
        self._look()
        device().tick()
        return found

    def _look(self) -> None:
        """Everything that the pad shows comes from this one reading of the holder."""
        before, self.play, self.result = self.play, self.holder.play, self.holder.result
        seats = self.result.seats[0].table
        self.visible = [seat.index for seat in self.result.seats if seat.index in self.access.may(self.play)]
        self.rows = [
            row
            for row in self.play.rules.rows.values()
            if not row.hidden
            or row.id in self.unhidden
            or any(seats[index].entry(row.id) is not None for index in self.visible)
        ]
        self.walk = Walk(
            seats, [row.id for row in self.rows], self.access.leads(self.play), self.counted, self.memory
        )
        self.marks: dict[tuple[str | None, str | None], list[Problem]] = {}
        for problem in self.result.problems:
            if problem not in self.result.ranking.problems and not (
                self.access.guest and problem.player is None
            ):
                self.marks.setdefault((problem.player, problem.row), []).append(problem)
        if _table_of(before) != _table_of(self.play):
            self.steps.clear()
            self.last = None
            self.move(self.walk.next_open())

    def _seating_matters(self, cursor: Cursor) -> bool:
        if self.access.guest or preferences().now.seated == self.play.id or cursor.for_tie:
            return False
        next_door = any(fact.at.seat != cursor.seat for fact in self.seat(cursor.seat).facts(cursor.row))
        return next_door and len(self.walk.seats) > _ALL_ARE_NEIGHBOURS


def _table_of(play: Play) -> object:
    """What gives seat numbers and row ids their meaning."""
    return play.expansions, [player.name for player in play.players]


async def remembered(store: Store) -> dict[str, int]:
    """The printed points typed so far. The pad opens without them if the store is failing."""
    try:
        stored = (await store.settings()).get("printed")
    except StoreError:
        return {}
    return (
        {key: value for key, value in stored.items() if isinstance(value, int)}
        if isinstance(stored, dict)
        else {}
    )
