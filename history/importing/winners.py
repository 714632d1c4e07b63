"""Finds the columns that tell the winner though their headers are unknown, where a line is a play."""

from itertools import pairwise

from history.formats.parts import synonyms
from history.formats.parts.cells import figure, is_blank, read_tick
from history.formats.parts.dates import days_of
from history.formats.parts.words import fold, folded, runs_of
from history.importing import nobody
from history.importing.reading import LOWEST_USUAL_TOTAL, SAMPLE, Column, Table
from history.importing.summaries import is_summary


def _grows_by_one_at_most(table: Table, column: Column) -> bool:
    """As a count of wins does, read from the top or from the bottom."""
    steps = {after - before for before, after in pairwise(filter(None, table.figures(column)))}
    return bool(steps) and (steps <= {0, 1} or steps <= {0, -1})


def _whose_wins(table: Table) -> dict[int, str]:
    """The people of columns such as "Ines wins", by the column's index."""
    people = {fold(one.owner): one.owner for one in table.having("total")}
    return {
        one.index: people[name]
        for one in table.columns
        if one.values and not one.told
        if one.typical < LOWEST_USUAL_TOTAL or _grows_by_one_at_most(table, one)
        for name in people.keys() & runs_of(one.title)[1:]
        if fold(one.title).replace(name, "", 1).startswith(tuple(folded(synonyms.WINS)))
    }


def with_win_marks(table: Table) -> Table:
    """A column of wins for each player marks the winner if one on a line is ticked. Otherwise it counts."""
    if not (owners := _whose_wins(table)):
        return table
    dates = table.having("played_at")[:1]
    lines = [
        [line.at(index) for index in owners]
        for line in table.lines[:SAMPLE]
        if all(days_of(line.at(one.index)) for one in dates) and not is_summary(table, line)
    ]
    if any((figure(text) or 0) > 1 for line in lines for text in line):
        return table.changed([table.columns[at] for at in owners], meaning="ignore", why=nobody.COUNTS)
    ticks = [list(map(read_tick, line)) for line in lines]
    if len(owners) > 1 and 5 * sum(None in line or line.count(True) > 1 for line in ticks) <= len(ticks):
        for index, owner in owners.items():
            table = table.changed([table.columns[index]], meaning="winner", owner=owner)
    return table


def _names_the_best(table: Table, column: Column) -> bool:
    """On every line. A name with more after it may be a winner's with the way of winning."""
    totals, fits = table.having("total"), []
    for line in table.lines[:SAMPLE] if totals else ():
        text, scores = line.at(column.index), {fold(c.owner): figure(line.at(c.index)) or 0 for c in totals}
        best = tuple(name for name, score in scores.items() if score == max(scores.values()))
        if fold(text).startswith(best) or scores.keys() & runs_of(text)[1:]:
            fits.append(True)
        elif not is_blank(text) and len(best) == 1:
            return False
    return bool(fits)


def with_named_winners(table: Table) -> Table:
    """Names under an unknown header are the winners if they have the best totals."""
    found = [one for one in table.having(None) if _names_the_best(table, one)]
    return table if table.having("winner") else table.changed(found[:1], meaning="winner", owner="")
