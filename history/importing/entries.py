"""Cuts the lines of a table into entries: one player's cells, with the marks that tell the play."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from history.formats.parts import synonyms
from history.formats.parts.cells import figure, is_blank
from history.formats.parts.grid import Line
from history.formats.parts.job import Job
from history.formats.parts.words import fold, folded
from history.importing.reading import OF_THE_PLAY, Column, Table
from scoring.phrases import say

MARKS = {"number": "play_id", "date": "played_at", "time": "time", "game": "game"}


@dataclass(slots=True)
class Entry:
    name: str
    table: Table
    line: Line
    columns: Sequence[Column]
    number: str
    date: str
    time: str
    game: str

    @property
    def is_marked(self) -> bool:
        return bool(self.number or self.date or self.time or self.game)

    def text(self, meaning: str) -> str:
        return next((self.line.at(one.index) for one in self.columns if one.meaning == meaning), "")


Group = list[Entry]


def is_summary(table: Table, line: Line) -> bool:
    column, text = next(cell for cell in zip(table.columns, line.cells, strict=False) if cell[1])
    # Max is a name too.
    is_a_name = column.meaning == "player" and fold(text) in ("max", "min", "best")
    return fold(text) in folded(synonyms.SUMMARIES) and not is_a_name and column.meaning != "note"


def _sums_columns(table: Table, last: Line, earlier: Sequence[Group]) -> bool:
    """Whether an undated line has the sum or the mean of each column of totals, or figures like none."""
    if table.layout != "play_lines" or any(last.at(one.index) for one in table.having("played_at")):
        return False
    for at in (one.index for one in table.having("play_id")[:1]):
        # So is a line with a word among the plays' numbers.
        if earlier[1:] and last.at(at).isalpha() and all(one[0].number.isdecimal() for one in earlier):
            return True
    places = [one.index for one in table.having("total")]
    above = {at: [n for play in earlier if (n := figure(play[0].line.at(at)))] or [0] for at in places}
    own = {at: n for at in places if (n := figure(last.at(at)))}
    if own and earlier and table.having("played_at") and all(n < min(above[at]) / 4 for at, n in own.items()):
        return True
    misses = ([abs((figure(last.at(at)) or 0) - work(above[at])) for at in places] for work in (sum, fmean))
    return any(len(set(some)) > 1 for some in above.values()) and min(map(max, misses)) <= 0.5


def _seats(table: Table, tab: str) -> list[tuple[str, list[int], list[Column]]]:
    """For each player on a line: the name in the header, any columns of names, and their own columns."""
    people: dict[str, list[Column]] = {}
    for one in table.columns:
        if one.meaning not in (*OF_THE_PLAY, "ignore") and (one.owner or table.layout != "play_lines"):
            people.setdefault(one.person, []).append(one)
    name = tab if table.layout == "own_tab" else ""
    return [
        (own[0].owner or name, [c.index for c in own if c.meaning == "player"], [c for c in own if c.values])
        for own in people.values()
    ]


async def read_entries(table: Table, tab: str, job: Job) -> list[Group]:
    """The entries of each line that does not sum up others."""
    marks = [[one.index for one in table.having(meaning)] for meaning in MARKS.values()]
    seats, exact, last, found = _seats(table, tab), table.exact, table.lines[-4:], list[Group]()
    async for line in job.pacer.over(table.lines if seats else (), 0.33):
        may_sum = not exact and table.layout != "paper"
        if may_sum and (is_summary(table, line) or (line in last and _sums_columns(table, line, found))):
            job.report.leave_out(line.where, say("It sums up other lines."))
            continue
        texts = [" ".join([t for t in map(line.at, at) if exact or not is_blank(t)]) for at in marks]
        found.append([])
        # Empty columns are needed only for a game of two that has a winner and no scores.
        used = [seat for seat in seats if any(line.at(one.index) for one in seat[2])] if seats[2:] else seats
        for name, names, own in used if used[1:] else seats:
            written = next(filter(None, map(line.at, names)), "") if names else ""
            is_named = written and (exact or not is_blank(written) or written.strip().isalpha())
            found[-1].append(Entry(written if is_named else name, table, line, own, *texts))
    return found
