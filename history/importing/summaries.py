"""Finds the lines of a table that sum up others, by their label or by their figures."""

from collections.abc import Iterator, Sequence
from operator import add
from statistics import fmean

from history.formats.parts import synonyms
from history.formats.parts.cells import figure
from history.formats.parts.draft import Draft, DraftPlayer
from history.formats.parts.grid import Line
from history.formats.parts.report import Where
from history.formats.parts.words import fold, folded
from history.importing.reading import Table
from scoring.phrases import say
from scoring.play import name_key

SUMS_UP_LINES = say("It sums up other lines.")
_HIGHEST_USUAL_TOTAL = 100
_FOOT = 4
"""How many of the last lines may be means or counts of wins."""


def is_summary(table: Table, line: Line) -> bool:
    column, text = next(cell for cell in zip(table.columns, line.cells, strict=False) if cell[1])
    # Max is a name too.
    is_a_name = column.meaning == "player" and fold(text) in ("max", "min", "best")
    return fold(text) in folded(synonyms.SUMMARIES) and not is_a_name and column.meaning != "note"


def _is_footer(table: Table, last: Line, earlier: Sequence[Line], is_apart: bool) -> bool:
    """Whether a line has each column's sum or mean, or stands apart with figures that are no scores."""
    for at in (one.index for one in table.having("play_id")[:1]):
        # So is a line with a word among the plays' numbers.
        if earlier[1:] and last.at(at).isalpha() and all(one.at(at).isdecimal() for one in earlier):
            return True
    places = [one.index for one in table.having("total")]
    above = {at: [n for line in earlier if (n := figure(line.at(at)))] or [0] for at in places}
    own = {at: n for at in places if (n := figure(last.at(at)))}
    if own and earlier and is_apart and all(n < min(above[at]) / 4 for at, n in own.items()):
        return True
    misses = ([abs(own.get(at, 0) - work(above[at])) for at in places] for work in (sum, fmean))
    return any(len(set(some)) > 1 for some in above.values()) and min(map(max, misses)) <= 0.5


def _by_figures(table: Table, lines: Sequence[Line]) -> Iterator[Line]:
    """Undated lines with the sums of the plays since the last such line or of all below, and footers."""
    dates, places = ([one.index for one in table.having(meaning)] for meaning in ("played_at", "total"))
    if all(any(map(line.at, dates)) for line in lines):
        return
    below = (sum(figure(line.at(place)) or 0 for line in lines[1:]) for place in places)
    plays, sums, since = list[Line](), [0.0] * len(places), 0
    for at, line in enumerate(lines):
        row = [figure(line.at(place)) or 0 for place in places]
        expected = (sums if since > 1 else ()) if at else (below if lines[2:] else ())
        hits = sum(own == whole != 0 for own, whole in zip(row, expected, strict=False))
        is_apart = bool(dates) or (at > 0 and not since)
        if not any(map(line.at, dates)) and (
            hits > max(1, sum(map(bool, row)) / 2)
            or (at >= len(lines) - _FOOT and _is_footer(table, line, plays, is_apart))
        ):
            yield line
            sums, since = [0.0] * len(places), 0
        else:
            plays.append(line)
            sums, since = list(map(add, sums, row)), since + any(row)


def summary_lines(table: Table) -> set[Where]:
    if table.exact or table.layout == "paper":
        return set()
    found = {line.where for line in table.lines if is_summary(table, line)}
    others = [line for line in table.lines if line.where not in found] if table.layout == "play_lines" else []
    return found | {line.where for line in _by_figures(table, others)}


def summary_players(players: list[DraftPlayer]) -> list[DraftPlayer]:
    """A last line with the sum, or lines such as Average. Beside those, so is Max with the best total."""
    *others, last = [one.total or 0 for one in players]
    if others[1:] and last == sum(others) > _HIGHEST_USUAL_TOTAL:
        return players[-1:]
    named = [one for one in players if fold(one.name) in folded(synonyms.SUMMARIES)]
    if not named or not (real := [one.total or 0 for one in players if one not in named])[1:]:
        return []
    extremes = {"max": max(real), "best": max(real), "min": min(real)}
    found = [one for one in named if extremes.get(fold(one.name), one.total) == one.total]
    return found if any(fold(one.name) not in extremes for one in found) else []


def standings(drafts: Sequence[Draft]) -> list[int]:
    """The indexes of undated plays that give each of their players the sum of their several others."""
    totals: dict[str, list[int]] = {}
    for player in (player for draft in drafts for player in draft.players):
        totals.setdefault(name_key(player.name), []).append(player.total or player.row_sum or 0)
    sums = {name: sum(own) for name, own in totals.items()}
    return [
        at
        for at, draft in enumerate(drafts)
        if not (draft.played_at or draft.exact)
        and all(2 * (one.total or 0) == sums[name_key(one.name)] for one in draft.players)
        and sum(bool(one.total) and len(totals[name_key(one.name)]) > 2 for one in draft.players) > 1
    ]
