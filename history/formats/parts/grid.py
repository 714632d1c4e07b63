"""The cells of one sheet of a spreadsheet, within the limits."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from history.formats.parts.cells import is_number
from history.formats.parts.report import Where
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


class Line(NamedTuple):
    where: Where
    cells: tuple[str, ...]
    after_gap: bool = False
    origins: tuple[Where, ...] = ()
    """Where each cell stood, for a line that was a column of the paper layout."""

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_figures(self) -> bool:
        return any(map(is_number, self.cells))

    @property
    def may_be_header(self) -> bool:
        return len(self.filled) > 1 and not self.has_figures


@dataclass(repr=False)
class Grid:
    """The lines that hold anything. A cell of spaces is empty."""

    name: str = ""
    is_one_of_several: bool = False
    lines: list[Line] = field(default_factory=list)
    _gap: bool = False
    _filled: int = 0
    _texts: dict[str, str] = field(default_factory=dict)

    def add(self, number: int, cells: Iterable[str]) -> None:
        # Equal cells share one string, which cuts the memory of a long history to a fraction.
        kept = [self._texts.setdefault(cell, cell) if cell and not cell.isspace() else "" for cell in cells]
        while kept and not kept[-1]:
            kept.pop()
        where = Where(number, self.name if self.is_one_of_several else "")
        if len(kept) > MOST_COLUMNS:
            raise Refusal(say("{place} has more than {most} columns.", place=where.phrase, most=MOST_COLUMNS))
        self._filled += len(kept) - kept.count("")
        if len(self.lines) >= MOST_LINES or self._filled > MOST_CELLS:
            raise Refusal(TOO_MANY_CELLS)
        if kept:
            self.lines.append(Line(where, tuple(kept), self._gap))
        self._gap = not kept
