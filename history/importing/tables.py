"""Finds the tables in a grid: side by side, under headers, or laid out as the paper pad."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import median

from history.formats.parts import synonyms
from history.formats.parts.cells import figure, is_number, read_tick
from history.formats.parts.dates import is_date
from history.formats.parts.grid import MOST_COLUMNS, Line
from history.formats.parts.job import Job
from history.formats.parts.report import Remark, Where
from history.formats.parts.words import fold, folded
from history.importing import headers, nobody
from history.importing.paper import label_column, turn_round
from history.importing.reading import HIGHEST_USUAL_ROW, Table
from scoring.phrases import Refusal, say
from scoring.reading import shown

_OURS = {"playid", "playedat", "game", "seat", "player"}
_NO_TABLE = say(
    "No scores were found. A sheet needs a header such as Date, Player, Total, or rows as on the paper pad."
)


def _known(line: Line, job: Job) -> int:
    words = job.words
    return sum(
        bool(words.meaning(c) or job.options.column(c) or headers.owned(c, words)) for c in line.filled
    )


def _find_header(lines: Sequence[Line], job: Job) -> int | None:
    """The line of words, near the top, that has the most known ones."""
    best, most = None, (0, 1)
    for index, line in enumerate(lines[:30]):
        if not line.has_figures:
            if len(line.filled) > 1 and (weight := (_known(line, job), len(line.filled))) > most:
                best, most = index, weight
        elif best is not None and len(line.filled) > 2 and (most[0] > 1 or most[1] > 2):
            break
    return best


def _is_header(line: Line, header: Line, job: Job) -> bool:
    """Whether a line further down begins another table."""
    if not line.may_be_header:
        return False
    same = [cell for index, cell in enumerate(line.cells) if cell and fold(cell) == fold(header.at(index))]
    return any(map(job.words.meaning, same)) or _known(line, job) == len(line.filled) > 2


def _with_other_names(line: Line, header: Line, job: Job) -> Line | None:
    """The header with this line's names, if it has nothing else and they stand under the earlier names."""
    names, words = line.filled, job.words
    if not all(name.istitle() and len(name.split()) < 3 for name in names) or line.has_figures:
        return None
    if not 1 < len(set(names)) == len(names) or _known(line, job) or words.are_boards(names):
        return None
    pairs = list(zip_longest(header.cells, line.cells, fillvalue=""))
    is_remark = any(read_tick(name) is not None or fold(name) in folded(synonyms.ABSENT) for name in names)
    is_taken = any(words.meaning(old) == "player" or (new and words.meaning(old)) for old, new in pairs)
    if is_remark or is_taken or any(map(is_date, names)):
        return None
    return line._replace(cells=tuple(old if words.meaning(old) else new for old, new in pairs))


def next_header(line: Line, header: Line, job: Job, *, after_scores: bool) -> Line | None:
    """The header of the table that this line begins, if it begins one."""
    if _is_header(line, header, job):
        return line
    return _with_other_names(line, header, job) if after_scores else None


def _stacked(above: Line, header: Line, job: Job) -> Line | None:
    """One header from two lines, where names stand over their rows, or rows over the names."""
    repeats = Counter(map(fold, header.filled))
    if len(above.filled) < 2 or sum(count > 1 for count in repeats.values()) < 2:
        return None
    cells, over = [], ""
    for index in range(max(len(header.cells), len(above.cells))):
        over, cell = above.at(index) or over, header.at(index)
        cells.append(f"{over} {cell}" if repeats[fold(cell)] > 1 else cell or above.at(index))
    stacked = header._replace(cells=tuple(cells))
    return stacked if _known(stacked, job) * 2 > len(stacked.filled) else None


def _cut(lines: Sequence[Line], keep: set[int]) -> list[Line]:
    """The lines with only these columns filled."""
    found, gap = [], False
    for line in lines:
        cells = tuple(cell if index in keep else "" for index, cell in enumerate(line.cells))
        if any(cells):
            found.append(Line(line.where, cells, gap or line.after_gap))
        gap = not any(cells)
    return found


def _panes(lines: Sequence[Line], borders: set[int]) -> list[list[int]]:
    """The runs of columns between empty ones. A new one also begins at each of `borders`."""
    used = {index for line in lines[:200] for index, cell in enumerate(line.cells) if cell}
    panes: list[list[int]] = []
    for index in sorted(used):
        if not panes or index in borders or index - 1 not in used:
            panes.append([])
        panes[-1].append(index)
    return panes


def _without_formulas(lines: Sequence[Line], at: int, remarks: list[Remark], job: Job) -> Sequence[Line]:
    """The pad without columns such as Max, which each row works out from the players' to their left."""
    names = next((line for line in lines if line.may_be_header), lines[0])
    rows = [line for line in lines[:40] if job.words.meaning(line.at(at)) != "total" and line.has_figures]
    people: dict[int, list[float | None]] = {}
    dropped = set()
    for index in range(at + 1, min(len(names.cells), 40)):
        figures, name = [figure(line.at(index)) for line in rows], names.at(index)
        weight = nobody.worked_out(figures, list(people.values())) if len(people) > 1 and any(figures) else 0
        weight += bool(weight) and fold(name) in folded(synonyms.SUMMARIES)
        if weight >= nobody.SURE + (len(rows) > nobody.SURE):
            dropped.add(index)
            why = say("The column {name} is left out: {why}.", name=shown(name), why=nobody.FOLLOWS)
            remarks.append(Remark(names.where, why))
        elif any(figures) and job.words.meaning(name) != "ignore":
            people[index] = figures
    return _cut(lines, set(range(MOST_COLUMNS)) - dropped) if dropped else lines


def _pads(lines: Sequence[Line], at: int, job: Job) -> Iterator[tuple[Sequence[Line], int]]:
    """Pads that lie side by side, each with the column of its rows' names, which they may share."""
    labels = {
        index
        for line in lines[:60]
        for index, cell in enumerate(line.cells)
        if job.words.is_points(job.words.meaning(cell)) and is_number(line.at(index + 1))
    }
    names = next((line for line in lines if len(line.filled) > 2 and not line.has_figures), lines[0])
    first = next((fold(cell) for cell in names.cells[at + 1 :] if cell), "")
    again = [i for i, cell in enumerate(names.cells) if i > at and cell and fold(cell) == first][1:]
    above = lines[: lines.index(names)][-1:]
    again += [index for line in above for index, cell in enumerate(line.cells) if cell and index > at][1:]
    panes = _panes(lines, labels | {index for index in again if index - 1 not in labels})
    panes = [pane for pane in panes if pane != [at]]
    if sum(len(set(pane) - labels - {at}) > 1 for pane in panes) < max(2, len(panes) - 1):
        yield lines, at
        return
    for pane in panes:
        at = pane[0] if pane[0] in labels else at
        yield _cut(lines, {at, *pane}), at


def _side_by_side(header: Line, lines: Sequence[Line], job: Job) -> list[set[int]]:
    """The columns of each table. One beyond an empty column is another if it has its own names or dates."""
    tables: list[set[int]] = []
    for pane in _panes([header, *lines[:200]], set()):
        own = {job.words.meaning(header.at(index)) for index in pane} & {"player", "played_at"}
        before = [job.words.meaning(header.at(index)) for index in (tables[-1] if tables else ())]
        if not tables or own & set(before) or ("player" in own and before.count(None) > 1):
            tables.append(set())
        tables[-1].update(pane)
    return tables


def _league(lines: Sequence[Line], job: Job) -> Sequence[Line]:
    """Turns round a sheet with a line for each player and a column for each game or day."""
    top = lines[0]
    numbered = (re.fullmatch(r"(\D+) ?\d+", cell.strip()) for cell in top.cells[1:])
    stems = Counter(found[1] for found in numbered if found)
    # Under an unknown word and a number, small figures are parts of a score, as under "Age 1".
    size = median([n for line in lines[1:9] for n in map(figure, line.cells[1:3]) if n] or [0])
    wanted = ("game", "play_id", None) if size > HIGHEST_USUAL_ROW and top.at(0) else ("game", "play_id")
    games = max((count for stem, count in stems.items() if job.words.meaning(stem) in wanted), default=0)
    days = sum(map(is_date, top.cells[1:]))
    if job.words.meaning(top.at(0) or "player") != "player" or max(games, days) < max(2, len(top.cells) - 4):
        return lines
    if any(job.words.is_points(job.words.meaning(line.at(0))) for line in lines[1:3]) or lines[MOST_COLUMNS:]:
        return lines
    cells = zip_longest(
        ("played_at" if days else "play_id", *top.cells[1:]), *(one.cells for one in lines[1:]), fillvalue=""
    )
    return [
        Line(Where(number, top.where.sheet, False), line) for number, line in enumerate(cells) if any(line)
    ]


async def find_tables(lines: Sequence[Line], job: Job) -> tuple[list[Table], list[Remark]]:
    """The tables, whose columns have no meaning yet, and a remark on each line that is in none."""
    lines, remarks = _league(lines, job) if lines else lines, list[Remark]()
    if (at := label_column(lines, job.words)) is not None:
        pads = _pads(_without_formulas(lines, at, remarks, job), at, job)
        return [await turn_round(*pad, remarks, job) for pad in pads], remarks
    if (start := _find_header(lines, job)) is None:
        raise Refusal(_NO_TABLE)
    header, above, rest = lines[start], lines[:start], lines[start + 1 :]
    if above and (stacked := _stacked(above[-1], header, job)):
        header, above = stacked, above[:-1]
    elif rest and not rest[0].has_figures and (stacked := _stacked(header, rest[0], job)):
        header, rest = stacked, rest[1:]
    if not rest and not set(map(fold, header.cells)) >= _OURS:
        raise Refusal(say("{place}: no scores stand under this header.", place=header.where.phrase))
    remarks += [Remark(line.where, say("It stands above the header, and is not read.")) for line in above]
    found: list[tuple[Line, list[Line]]] = [(header, [])]
    gap = False
    async for line in job.pacer.over(rest, 0.2):
        if line.cells == header.cells:
            gap = True
        elif begun := next_header(line, header, job, after_scores=bool(found[-1][1])):
            found.append((header := begun, []))
        else:
            found[-1][1].append(line._replace(after_gap=True) if gap else line)
            gap = False
    tables = []
    for header, body in found:
        panes = _side_by_side(header, body, job)
        for top, *under in (
            [_cut([header, *body], pane) for pane in panes] if len(panes) > 1 else [[header, *body]]
        ):
            tables.append(Table("player_lines", top, under, exact=set(map(fold, top.cells)) >= _OURS))
    return tables, remarks
