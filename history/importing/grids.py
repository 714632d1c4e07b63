"""The cells of a spreadsheet, and how they are cut from separated text."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice

from history.importing.cells import is_number
from history.importing.plan import Where
from history.importing.words import Words
from history.pacing import Pacer
from scoring.phrases import Refusal, say

MOST_LINES = 300_000
MOST_CELLS = 3_000_000
MOST_SEPARATORS = 10_000_000
"""Empty cells count here too."""
MOST_COLUMNS = 1000
TOO_MANY_CELLS = say(
    "The file has more than {lines} lines or {cells} cells. Import it in parts.",
    lines=MOST_LINES,
    cells=MOST_CELLS,
)
_LONGEST_LINE = 100_000
_SEPARATORS = ",;\t|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_END = "\ufffe"


@dataclass(frozen=True, slots=True)
class Line:
    where: Where
    cells: tuple[str, ...]
    after_gap: bool

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Grid:
    """The lines of one sheet that hold anything. A cell of spaces is empty."""

    sheet: str = ""
    lines: list[Line] = field(default_factory=list)
    _gap: bool = False
    _filled: int = 0
    _texts: dict[str, str] = field(default_factory=dict)

    def add(self, number: int, cells: Iterable[str]) -> None:
        # Equal cells share one string, which cuts the memory of a long history to a fraction.
        kept = [self._texts.setdefault(cell, cell) if cell and not cell.isspace() else "" for cell in cells]
        while kept and not kept[-1]:
            kept.pop()
        where = Where(number, self.sheet)
        if len(kept) > MOST_COLUMNS:
            raise Refusal(say("{place} has more than {most} columns.", place=where.phrase, most=MOST_COLUMNS))
        self._filled += len(kept) - kept.count("")
        if len(self.lines) >= MOST_LINES or self._filled > MOST_CELLS:
            raise Refusal(TOO_MANY_CELLS)
        if kept:
            self.lines.append(Line(where, tuple(kept), self._gap))
        self._gap = not kept


def _lines(text: str) -> Iterator[str]:
    for number, found in enumerate(_LINE.finditer(text), 1):
        if found.end() - found.start() > _LONGEST_LINE:
            long = say("{place} is longer than {most} characters.")
            raise Refusal(long.fill(place=Where(number).phrase, most=_LONGEST_LINE))
        yield found[0]


def _sense(sample: list[str], separator: str, words: Words) -> int:
    """How much of the sample means something when it is cut at this separator."""
    sense = 0
    with suppress(csv.Error):
        for line in csv.reader(sample, delimiter=separator, skipinitialspace=True):
            cells = list(filter(None, line[:60])) if len(line) > 1 else []
            sense += bool(cells) + sum(
                -1 if re.search("[;\t|]", cell) else 1 if is_number(cell) else 3 * bool(words.meaning(cell))
                for cell in cells
            )
    return sense


async def read_separated(text: str, words: Words, pacer: Pacer) -> Grid:
    size = max(text.count("\n"), text.count("\r"))
    if size > 4 * MOST_LINES or max(map(text.count, _SEPARATORS)) > MOST_SEPARATORS:
        raise Refusal(TOO_MANY_CELLS)
    hint = re.match(r'"?sep=([,;\t|])"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE)
    text = text[hint.end() :] if hint else text
    sample = list(islice((line for line in _lines(text) if line.strip(_SEPARATORS + " \r\n")), 30))
    separator = hint[1] if hint else max(_SEPARATORS, key=lambda one: _sense(sample, one, words))
    # An open quote would swallow the rest of the file unnoticed, so a last line of our own must arrive.
    reader = csv.reader(chain(_lines(text), [_END]), delimiter=separator, skipinitialspace=True)
    grid, number = Grid(), 1
    with suppress(csv.Error):
        async for cells in pacer.over(reader, 0.15, size):
            if cells == [_END]:
                return grid
            if cells and cells[-1].endswith(_END):
                break
            grid.add(number, cells)
            number = reader.line_num + 1
    raise Refusal(say("{place}: a quotation mark is opened and never closed.", place=Where(number).phrase))
