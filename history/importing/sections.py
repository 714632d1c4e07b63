"""Cuts a sheet at titles that may name a game, so that each part is read as a tab of that name."""

from collections.abc import Sequence

from history.formats.parts.cells import tidy
from history.formats.parts.dates import is_date
from history.formats.parts.grid import Grid, Line
from history.formats.parts.job import Job
from history.formats.parts.words import fold
from history.importing.paper import label_column
from history.importing.reading import Sheet
from history.importing.tables import next_header
from history.importing.tabs import may_be_another_game, named_game

_UNTITLED = "Scores"
_MOST_UNKNOWN = 3
"""More titles than this, with no game of ours among them, name occasions."""


def _titles(lines: Sequence[Line], job: Job) -> dict[int, str]:
    """By index, the lines of one text that stand above scores. A name or a remark among scores is none."""
    found = {}
    for at in (at for at, line in enumerate(lines[:-1]) if len(line.filled) == 1):
        text, below = tidy(lines[at].filled[0])[:60], lines[at + 1]
        if len(below.filled) < 2 or lines[at].has_figures or is_date(text) or job.words.meaning(text):
            continue
        stands_apart = not at or lines[at].after_gap or below.may_be_header
        if named_game(text, job.words) or (stands_apart and may_be_another_game(Sheet(text, ()), job.words)):
            found[at] = text
    in_tables = {cell for line in lines if found and len(line.filled) > 1 for cell in line.cells}
    return {at: text for at, text in found.items() if lines[at].filled[0] not in in_tables}


def _stays_whole(tab: Grid, start: int, job: Job) -> bool:
    """One of several tabs that is left out, or has neither dates nor a pad: standings have titles too."""
    is_dated = any(is_date(cell) for line in tab.lines[: start + 2] for cell in line.cells)
    has_plays = is_dated or label_column(tab.lines, job.words) is not None
    return tab.is_one_of_several and (not has_plays or job.options.sheet(tab.name) == "ignore")


def in_sections(grid: Grid, job: Job) -> list[Grid]:
    """The grid itself unless a title stands below its first scores. Parts with one title are one grid."""
    lines, titles = grid.lines, _titles(grid.lines, job)
    start = next((at for at, line in enumerate(lines) if line.has_figures), len(lines))
    later = {at: text for at, text in titles.items() if at > start}
    names = [*(text for at, text in reversed(titles.items()) if at < start), grid.name or _UNTITLED]
    first = next((name for name in names if named_game(name, job.words)), names[0])
    if not any(named_game(text, job.words) for text in (first, *later.values())):
        later = {at: text for at, text in later.items() if lines[at + 1].may_be_header}
        later = later if len(set(later.values())) <= _MOST_UNKNOWN else {}
    if not later or (grid.name != first and job.options.sheet(grid.name)) or _stays_whole(grid, start, job):
        return [grid]
    parts = {fold(first): (part := Grid(first))}
    header: Line | None = None
    for at, line in enumerate(lines):
        if at in later:
            part = parts.setdefault(fold(later[at]), Grid(later[at]))
            if header and not lines[at + 1].may_be_header:
                part.lines.append(header)
            continue
        if line.may_be_header and (at < start or at - 1 in later):
            header = line
        elif header:
            header = next_header(line, header, job, after_scores=True) or header
        part.lines.append(line._replace(after_gap=True) if at - 1 in later else line)
    return list(parts.values())
