"""Sheets laid out as the paper pad: the players along the top, a line for each row, one block a play."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from history.importing.cells import is_blank, is_number, tidy
from history.importing.columns import OF_THE_PLAY, Cell, Columns, SheetPlay, SheetPlayer, letter
from history.importing.dates import is_date
from history.importing.grids import Line
from history.importing.plan import Column, Where
from history.importing.words import fold
from history.pacing import Pacer
from scoring.fields import shown
from scoring.phrases import say

_DATE = Column("", "played_at", ())
_GAME = Column("", "game", ())
_NOTE = Column("", "note", ())


def label_column(lines: Sequence[Line], columns: Columns) -> int | None:
    """Where the rows' names stand, if this is the paper layout."""
    scored = [line for line in lines[:60] if any(map(is_number, line.cells))]
    labels: dict[int, list[str]] = {}
    for line in scored:
        texts = [(index, cell) for index, cell in enumerate(line.cells) if cell and not is_number(cell)]
        if texts and columns.is_points(columns.words.meaning(texts[0][1])):
            labels.setdefault(texts[0][0], []).append(texts[0][1])
    at = max(labels, key=lambda index: len(labels[index]), default=None)
    if at is None or (2 * len(labels[at]) < len(scored) and len(set(labels[at])) < 3):
        return None
    for line in lines[: lines.index(scored[0])]:
        # Players called Red and Blue, under the header of a line for each player.
        known = [columns.words.meaning(cell) for cell in line.filled]
        if "player" in known and any(map(columns.is_points, known)) and 2 * known.count(None) < len(known):
            return None
    return at


@dataclass
class _Block:
    names: Line
    play: SheetPlay
    players: dict[int, SheetPlayer] = field(default_factory=dict)
    used: dict[str, Column] = field(default_factory=dict)
    scored: bool = False


class _Reader:
    def __init__(self, at: int, columns: Columns) -> None:
        self.at, self.columns = at, columns
        self.blocks: list[_Block] = []
        self.waiting: list[Cell] = []
        """What stood above the names of the next play."""
        self.asides: set[int] = set()
        """Columns beside the players', such as one of averages or remarks."""
        self.once_aside: set[int] = set()
        self.leads: dict[str, bool] = {}
        """Whether the file puts a date, a note or the like above a play's points or below them."""

    def read(self, line: Line) -> None:
        label = tidy(line.at(self.at))[:100]
        values = list(self._values(line).values())
        name = label or f"({letter(self.at)})"
        meaning = self.columns.told(name) or self.columns.guess(label, values)
        if self._has_names(line, label, meaning, values):
            self._read_names(line)
            self.blocks[-1].play.cells += self._corner(line, label, meaning)
        elif len(line.filled) == 1 and is_date(line.filled[0]) and not is_number(line.filled[0]):
            self._of_the_play(Cell(line.where, _DATE, line.filled[0]))
        elif not values:
            if not meaning and label:
                self.columns.plan.remark(line.where, say("It has no points, and is not read."))
        elif meaning in OF_THE_PLAY:
            column = self.columns.settle(line.where, name, meaning, values)
            self._of_the_play(Cell(line.where, column, " ".join(dict.fromkeys(values))))
        elif not self.blocks:
            self.columns.plan.leave_out(line.where, say("No names stand above it."))
        else:
            meaning = meaning or ("board" if self._are_boards(values) else None)
            self._of_the_players(line, self.columns.settle(line.where, name, meaning, values))

    def _values(self, line: Line) -> dict[int, str]:
        return {
            index: cell
            for index, cell in enumerate(line.cells)
            if index != self.at and index not in self.asides and not is_blank(cell)
        }

    def _are_boards(self, values: Sequence[str]) -> bool:
        words = self.columns.words
        return all(any(words.board(game, value)[0] for game in words.games) for value in values)

    def _has_names(self, line: Line, label: str, meaning: str | None, values: Sequence[str]) -> bool:
        if not values or any(map(is_number, values)) or meaning == "player":
            return bool(values) and meaning == "player"
        if meaning:
            names = len(set(values)) > 1 and not any(map(is_date, values))
            return names and meaning in ("played_at", "play_id", "game") and not self.columns.told(label)
        if not self.blocks:
            return len(values) > 1
        block = self.blocks[-1]
        if not block.scored:
            return not self._are_boards(values) and len(values) >= len(self._values(block.names))
        familiar = {fold(cell) for cell in block.names.filled} & {fold(cell) for cell in line.filled}
        return bool(familiar or not label or line.after_gap or re.search(r"\d", label))

    def _corner(self, line: Line, label: str, meaning: str | None) -> list[Cell]:
        if meaning or not label:
            return []
        if is_date(label) or re.search(r"\d+[./-]\d+[./-]\d", label):
            return [Cell(line.where, _DATE, label)]
        if self.columns.words.game(label):
            return [Cell(line.where, _GAME, label)]
        return [Cell(line.where, _NOTE, label)] if re.search(r"\d", label) else []

    def _begin(self, names: Line, where: Where) -> None:
        self.blocks.append(_Block(names, SheetPlay(where, [], self.waiting, has_absentees=True)))
        self.waiting = []

    def _read_names(self, line: Line) -> None:
        words, plan = self.columns.words, self.columns.plan
        # A later table may seat a player in such a column.
        self.asides = {at for at in self.asides if not line.at(at) or words.meaning(line.at(at))}
        self._begin(line, line.where)
        for index, name in self._values(line).items():
            if words.meaning(name) in ("note", "ignore", "total"):
                self.asides.add(index)
                self.once_aside.add(index)
                plan.remark(
                    line.where, say("The column {name} is not a player's, and is not read.", name=shown(name))
                )
            elif is_date(name):
                self.blocks[-1].play.cells.append(Cell(line.where, _DATE, name))

    def _of_the_play(self, cell: Cell) -> None:
        scored = bool(self.blocks) and self.blocks[-1].scored
        leads = self.leads.setdefault(cell.column.meaning, not scored and cell.column.meaning != "note")
        (self.waiting if not self.blocks or (leads and scored) else self.blocks[-1].play.cells).append(cell)

    def _of_the_players(self, line: Line, column: Column) -> None:
        if column.meaning == "ignore":
            return
        key = f"{fold(column.name)} {column.meaning}"
        if key in self.blocks[-1].used:
            self._begin(self.blocks[-1].names, line.where)
        block = self.blocks[-1]
        block.used[key] = column
        block.scored |= self.columns.is_points(column.meaning)
        for index, text in self._values(line).items():
            if index in self.once_aside and index not in block.players and not is_number(text):
                continue
            player = block.players.setdefault(index, SheetPlayer(line.where, block.names.at(index)))
            player.cells.append(Cell(line.where, column, text))


async def read_paper(lines: Sequence[Line], at: int, columns: Columns, pacer: Pacer) -> list[SheetPlay]:
    reader = _Reader(at, columns)
    async for line in pacer.over(lines, 0.3):
        reader.read(line)
    for cell in reader.waiting:
        columns.plan.leave_out(cell.where, say("No game follows it."))
    async for block in pacer.over(reader.blocks, 0.35):
        columns.check_distinct(block.names.where, list(block.used.values()))
        block.play.players = [block.players[index] for index in sorted(block.players)]
    return [block.play for block in reader.blocks]
