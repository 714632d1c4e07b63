"""Cuts the lines of a table into entries: one player's cells, with the marks that tell the play."""

from collections.abc import Sequence
from dataclasses import dataclass

from history.formats.parts.cells import is_blank
from history.formats.parts.grid import Line
from history.formats.parts.job import Job
from history.importing.reading import OF_THE_PLAY, Column, Table
from history.importing.summaries import SUMS_UP_LINES, summary_lines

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
    seats, exact, summaries, found = _seats(table, tab), table.exact, summary_lines(table), list[Group]()
    async for line in job.pacer.over(table.lines if seats else (), 0.33):
        if line.where in summaries:
            job.report.leave_out(line.where, SUMS_UP_LINES)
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
