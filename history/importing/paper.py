"""Turns the paper pad's layout (players along the top, a line for each row) into a line for each player."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from history.formats.parts.cells import is_blank, is_number, tidy
from history.formats.parts.dates import is_date
from history.formats.parts.grid import Line
from history.formats.parts.job import Job
from history.formats.parts.report import Remark, Where
from history.formats.parts.words import Words, fold
from history.importing import headers
from history.importing.reading import OF_THE_PLAY, Table
from scoring.phrases import say
from scoring.reading import shown

_Cells = dict[str, tuple[Where, str]]
"""By the name of the column that they go to."""


def label_column(lines: Sequence[Line], words: Words) -> int | None:
    """Where the rows' names stand, if this is the paper layout."""
    scored = [line for line in lines[:60] if line.has_figures]
    labels: dict[int, list[str]] = {}
    for line in scored:
        texts = [(index, cell) for index, cell in enumerate(line.cells) if cell and not is_number(cell)]
        if texts and words.is_points(words.meaning(texts[0][1])):
            labels.setdefault(texts[0][0], []).append(texts[0][1])
    at = max(labels, key=lambda index: len(labels[index]), default=None)
    if at is None:
        return None
    top = lines[max(lines.index(scored[0]) - 1, 0)]
    if words.meaning(top.at(at)) in ("winner", "ended_by", "note"):
        return None
    # An empty corner beside names makes a pad even of unknown rows. One line of totals makes none.
    is_pad = (
        not top.at(at)
        and not any(map(words.meaning, top.cells))
        and not any(is_date(one.at(at)) or not one.at(at) for one in scored)
    )
    is_footer = len(scored) > 1 and [words.meaning(label) for label in labels[at]] == ["total"]
    if not is_pad and (is_footer or (2 * len(labels[at]) < len(scored) and len(set(labels[at])) < 3)):
        return None
    for line in lines[: lines.index(scored[0])]:
        # Players called Red and Blue, under the header of a line for each player.
        known = [words.meaning(cell) for cell in line.filled]
        if "player" in known and any(map(words.is_points, known)) and 2 * known.count(None) < len(known):
            return None
    return at


@dataclass
class _Pad:
    names: Line
    where: Where
    about: _Cells
    players: dict[int, _Cells] = field(default_factory=dict)
    scored: bool = False


class _Reader:
    def __init__(self, at: int, remarks: list[Remark], job: Job) -> None:
        self.at, self.told, self.words, self.remarks = at, job.options.column, job.words, remarks
        self.pads: list[_Pad] = []
        self.labels: dict[str, str] = {}
        """One spelling of each line's name."""
        self.waiting: _Cells = {}
        """What stood above the names of the next play."""
        self.asides: set[int] = set()
        """Columns beside the players', such as one of averages or remarks."""
        self.leads: dict[str, bool] = {}
        """Whether the file puts a date, a note or the like above a play's points or below them."""

    def read(self, line: Line) -> None:
        label, values = tidy(line.at(self.at))[:100], list(self._values(line).values())
        name = self.labels.setdefault(fold(label) or label, label or f"({headers.letter(self.at)})")
        meaning = self.told(name) or headers.meaning(label, values, self.words)
        if self._has_names(line, label, meaning, values):
            self._read_names(line, "" if meaning else label)
        elif (
            len(line.filled) == 1
            and is_date(line.filled[0])
            and not is_number(line.filled[0].replace("-", "/"))
        ):
            self._of_the_play("played_at", "played_at", line.where, line.filled[0])
        elif not values:
            if not meaning:
                self.remarks.append(Remark(line.where, say("It has no points, and is not read.")))
        elif meaning and meaning in OF_THE_PLAY:
            self._of_the_play(name, meaning, line.where, " ".join(dict.fromkeys(values)))
        elif not self.pads:
            self.remarks.append(Remark(line.where, say("No names stand above it.")))
        else:
            # "Wonder" may head both the boards and their points.
            is_board = meaning == "board" and self.words.meaning(label) != "board" and not self.told(name)
            self._of_the_players(line, "board" if is_board else name, meaning)

    def _values(self, line: Line) -> dict[int, str]:
        return {
            index: cell
            for index, cell in enumerate(line.cells)
            if index != self.at and index not in self.asides and not is_blank(cell)
        }

    def _has_names(self, line: Line, label: str, meaning: str | None, values: Sequence[str]) -> bool:
        if not values or any(map(is_number, values)) or meaning == "player":
            return bool(values) and meaning == "player"
        if meaning:
            names = len(set(values)) > 1 and not any(map(is_date, values))
            return names and meaning in ("played_at", "play_id", "game") and not self.told(label)
        if not self.pads:
            return len(values) > 1
        pad = self.pads[-1]
        if not pad.scored:
            return not self.words.are_boards(values) and len(values) >= len(self._values(pad.names))
        familiar = set(map(fold, pad.names.filled)) & set(map(fold, line.filled))
        return bool(familiar or not label or line.after_gap or re.search(r"\d", label))

    def _begin(self, names: Line, where: Where) -> _Cells:
        self.pads.append(_Pad(names, where, self.waiting))
        self.waiting = {}
        return self.pads[-1].about

    def _read_names(self, line: Line, corner: str) -> None:
        # A later table may seat a player in such a column.
        self.asides = {at for at in self.asides if not line.at(at) or self.words.meaning(line.at(at))}
        about = self._begin(line, line.where)
        for index, name in self._values(line).items():
            if self.words.meaning(name) in ("note", "ignore", "total"):
                self.asides.add(index)
                aside = say("The column {name} is not a player's, and is not read.", name=shown(name))
                self.remarks.append(Remark(line.where, aside))
            elif is_date(name):
                about["played_at"] = line.where, name
        if is_date(corner) or re.search(r"\d+[./-]\d+[./-]\d", corner):
            about["played_at"] = line.where, corner
        elif self.words.game(corner) or re.search(r"\d", corner):
            about["game" if self.words.game(corner) else "note"] = line.where, corner

    def _of_the_play(self, name: str, meaning: str, where: Where, text: str) -> None:
        scored = bool(self.pads) and self.pads[-1].scored
        leads = self.leads.setdefault(meaning, not scored and meaning != "note")
        cells = self.waiting if not self.pads or (leads and scored) else self.pads[-1].about
        cells[name] = (
            (where, f"{cells[name][1]}\n{text}") if meaning == "note" and name in cells else (where, text)
        )

    def _of_the_players(self, line: Line, name: str, meaning: str | None) -> None:
        if meaning != "ignore" and any(name in cells for cells in self.pads[-1].players.values()):
            self._begin(self.pads[-1].names, line.where)
        pad = self.pads[-1]
        pad.scored |= self.words.is_points(meaning)
        for index, text in self._values(line).items():
            if index in pad.players or is_number(text) or not self._is_remark(index):
                pad.players.setdefault(index, {})[name] = line.where, text

    def _is_remark(self, index: int) -> bool:
        """Words in a column that the first pad keeps for remarks."""
        return self.words.meaning(self.pads[0].names.at(index)) == "note"


async def turn_round(lines: Sequence[Line], at: int, remarks: list[Remark], job: Job) -> Table:
    """The first line of each play is marked `after_gap`."""
    reader = _Reader(at, remarks, job)
    async for line in job.pacer.over(lines, 0.2):
        reader.read(line)
    remarks += [Remark(where, say("No game follows it.")) for where, _ in reader.waiting.values()]
    remarks += [Remark(pad.where, say("It has no scores.")) for pad in reader.pads if not pad.players]
    players = [
        (
            pad.where,
            not order,
            {"player": (pad.where, pad.names.at(index)), **pad.about, **pad.players[index]},
        )
        for pad in reader.pads
        for order, index in enumerate(sorted(pad.players))
    ]
    names, turned = tuple(dict.fromkeys(name for *_, cells in players for name in cells)), []
    async for where, is_first, cells in job.pacer.over(players, 0.22):
        origins, texts = zip(*(cells.get(name, (where, "")) for name in names), strict=True)
        turned.append(Line(where, texts, is_first, origins))
    return Table("paper", Line(lines[0].where, names), turned)
