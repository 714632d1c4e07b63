"""The table of standings: one row a person, ranked by points, then wins, and otherwise shared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from history.stats.selection import searchable
from history.stats.statistics import Statistics, statistics_of
from history.stats.summary import Summary

Column = Literal["name", "plays", "wins", "points", "rating"]
Cell = str | int | float | None

FEW_PLAYS = 3


@dataclass(frozen=True, slots=True)
class StandingsRow:
    """`place` is None for someone who is listed apart. A season has no `rating`, `average` or `best`."""

    key: str
    name: str
    plays: int
    wins: int
    points: Fraction
    rating: float | None = None
    average: float | None = None
    best: int | None = None
    place: int | None = None


_MEASURES: dict[Column, Callable[[StandingsRow], tuple[float | Fraction, ...]]] = {
    "plays": lambda row: (row.plays,),
    "wins": lambda row: (row.wins,),
    "points": lambda row: (row.points, row.wins),
    # To one decimal, as it is shown, so that equal figures have equal places.
    "rating": lambda row: (row.rating is not None, round(row.rating or 0, 1)),
}


def ranked(rows: Iterable[StandingsRow], by: Column = "points") -> list[StandingsRow]:
    """Best first, with places as in 1, 2, 2, 4. By name, the places are those by points."""
    if by == "name":
        return sorted(ranked(rows), key=lambda row: searchable(row.name))
    measure = _MEASURES[by]
    in_order = sorted(rows, key=lambda row: (-row.points, -row.wins, searchable(row.name)))
    in_order.sort(key=measure, reverse=True)
    places: dict[object, int] = {}
    return [replace(row, place=places.setdefault(measure(row), at)) for at, row in enumerate(in_order, 1)]


def with_few_plays_apart(rows: Sequence[StandingsRow], by: Column = "points") -> list[StandingsRow]:
    """Ranked, but that people with very few plays come last, and have no place.

    Very few is under `FEW_PLAYS`, and under half of the most that anybody has.
    """
    enough = min(FEW_PLAYS, max((row.plays for row in rows), default=0) / 2)
    regulars = ranked((row for row in rows if row.plays >= enough), by)
    apart = ranked((row for row in rows if row.plays < enough), by)
    return regulars + [replace(row, place=None) for row in apart]


def standings_of(found: Statistics, by: Column = "points") -> list[StandingsRow]:
    """With points for opponents beaten."""
    rows = [
        StandingsRow(
            person.key,
            person.name,
            person.tally.plays,
            person.tally.wins,
            Fraction(person.points),
            person.rating,
            person.tally.average,
            person.tally.best,
        )
        for person in found.people.values()
    ]
    return with_few_plays_apart(rows, by)


def plain_number(points: Fraction | float) -> int | float:
    """For JSON and spreadsheets: 7 rather than 7.0."""
    return int(points) if points == int(points) else float(points)


def as_cells(rows: Sequence[StandingsRow]) -> list[list[Cell]]:
    """A header and the rows, for a spreadsheet. A figure that nobody has gets no column."""
    extras = [
        key for key in ("rating", "average", "best") if any(getattr(row, key) is not None for row in rows)
    ]
    cells: list[list[Cell]] = [["place", "name", "games", "wins", "points", *extras]]
    for row in rows:
        figures = [row.points, *(getattr(row, key) for key in extras)]
        rounded = [None if figure is None else plain_number(round(figure, 2)) for figure in figures]
        cells.append([row.place, row.name, row.plays, row.wins, *rounded])
    return cells


async def standings_cells(newest_first: Sequence[Summary]) -> list[list[Cell]]:
    """The standings of these plays, for a spreadsheet."""
    return as_cells(standings_of(await statistics_of(newest_first)))
