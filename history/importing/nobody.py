"""Tells a player's column of totals from one that only looks like it, by its figures."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import accumulate, combinations, pairwise
from statistics import mean, median

from scoring.phrases import Phrase, say

Figures = Sequence[float | None]
"""A column, line by line."""
SURE, DOUBTFUL = 3, 2
"""How much evidence settles that a column is nobody's, and how much is worth a question."""

FOLLOWS = say("it follows from the other columns")
OF_THE_DATE = say("it follows from the date")
COUNTS = say("it only counts")
_UNLIKE = say("its figures are unlike the others' scores")

_EXTREMES = {"max": max, "min": min}
_OF_A_LINE: tuple[Callable[[list[float]], float], ...] = (
    *(max, min, sum, mean, median, len),
    lambda line: sum(line) // len(line),
    lambda line: max(line) - min(line),
    lambda line: max(line) - sorted(line)[-2],
)
_OF_A_DAY: tuple[Callable[[date], int], ...] = (
    *(lambda day: day.year, lambda day: day.year % 100, lambda day: day.month, lambda day: day.day),
    *(lambda day: day.isocalendar().week, lambda day: int(day.strftime("%U")) + 1),
)


def _formulas(others: Sequence[Figures]) -> Iterator[Figures]:
    """What people work out from these columns."""
    lines = [[value for value in line if value] for line in zip(*others, strict=True)]
    for work_out in _OF_A_LINE:
        yield [work_out(line) if len(line) > 1 else None for line in lines]
    records = list(accumulate((max(line, default=0.0) for line in lines), max))
    yield records
    for one, other in combinations(others[:6], 2):
        gaps = [None if a is None or b is None else a - b for a, b in zip(one, other, strict=True)]
        yield [a and b and a + b for a, b in zip(one, other, strict=True)]
        yield from (gaps, [gap and -gap for gap in gaps], list(accumulate(gap or 0 for gap in gaps)))
    for column in others:
        sums = list(accumulate(value or 0 for value in column))
        counts = accumulate(bool(value) for value in column)
        means = [total / count if count else None for total, count in zip(sums, counts, strict=True)]
        yield from (sums, means, list(accumulate((value or 0 for value in column), max)))


def _lines_that_agree(column: Figures, formula: Figures) -> int:
    """None do, unless nearly all do. One value over and over is little evidence."""
    pairs = [(value, expected) for value, expected in zip(column, formula, strict=True) if value is not None]
    hits = [value for value, expected in pairs if expected is not None and abs(value - expected) <= 0.5]
    return 0 if len(hits) < 0.85 * len(pairs) else len(hits) if len(set(hits)) > 1 else 1


def worked_out(column: Figures, sources: Sequence[Figures]) -> int:
    """On how many lines the column is one formula of the sources."""
    return max(_lines_that_agree(column, formula) for formula in _formulas(sources))


def _counting(column: Figures) -> int:
    steps = [after - before for before, after in pairwise(value for value in column if value is not None)]
    # Weeks and games of a season count up, and then begin again.
    restarts = [step for step in steps if step != 1]
    if restarts and max(restarts) < 0 and len(steps) >= 3 * len(restarts):
        return len(steps) - len(restarts)
    if not steps or min(steps) < 0 < max(steps):
        return 0
    if set(map(abs, steps)) == {1}:
        return len(steps)
    slow = max(len(steps) - 3, 0) // (1 if max(map(abs, steps)) <= 3 else 2)
    steady = len(steps) > 3 and (min(steps) > 0 or not any(steps))
    return max(slow, DOUBTFUL * (steady or (len(steps) > 2 and set(steps) == {0, 1})))


def are_running_sums(columns: Sequence[Figures]) -> bool:
    """Whether every column grows on each line by about as much as it began with, some to over 100."""
    filled = [list(filter(None, column)) for column in columns]
    steps = [(after - before) / own[0] for own in filled for before, after in pairwise(own)]
    grows = len(steps) > len(columns) and all(0.4 < step < 2.5 for step in steps)
    return grows and any(own and own[-1] > 100 for own in filled)


def date_parts(columns: Sequence[Figures]) -> set[int]:
    """Which columns stand in a row as year, month and day, or with the year last."""
    limits = ((1990, 2100), (1, 12), (1, 31))
    year, month, day = (
        [any(column) and all(low <= n <= high for n in column if n is not None) for column in columns]
        for low, high in limits
    )
    return {
        at + step
        for at in range(len(columns) - 2)
        for first, second, third in ((year, month, day), (day, month, year), (month, day, year))
        if first[at] and second[at + 1] and third[at + 2]
        for step in range(3)
    }


def _size(column: Figures) -> float:
    return median([abs(value) for value in column if value] or [0])


def evidence(
    at: int, columns: Sequence[Figures], days: Sequence[Sequence[date]], name: str, named: bool
) -> tuple[int, Phrase]:
    """How strongly the figures say that column `at` is nobody's, and why. `days` has each line's dates.

    `named` says that its header, `name` when folded, sounds like a formula. Max must then be the maximum.
    Formulas are tried on the columns to its left, or on all others for the first, since a real player's
    score is often the mean of those on both sides.
    """
    column, others = columns[at], [*columns[:at], *columns[at + 1 :]]
    values = [value for value in column if value is not None]
    if not any(values):
        return 0, _UNLIKE
    if (fractions := sum(value != int(value) for value in values)) >= len(values) / 2:
        return min(1 + fractions, SURE), say("it holds fractions")
    usual, size = median([size for size in map(_size, others) if size] or [0]), _size(column)
    of_days = (
        [
            next((value for day in line if part(day) == value), None)
            for value, line in zip(column, days, strict=True)
        ]
        for part in _OF_A_DAY
    )
    sources, few_count = columns[:at] or others, sum(_counting(other) < DOUBTFUL for other in others) > 1
    lines = worked_out(column, sources) if 2 * len(values) > len(column) else 0
    # Even three lines can agree with some formula by chance, and more easily in the first column.
    follows = lines if lines > SURE else min(lines - (not at), DOUBTFUL)
    if name in _EXTREMES:
        extremes = [_EXTREMES[name](filter(None, line), default=None) for line in zip(*sources, strict=True)]
        hits = sum(value == best for value, best in zip(column, extremes, strict=True) if value)
        named = 2 * hits > len(values)
        follows = max(follows, named * min(hits - 1, DOUBTFUL))
    elif named:
        # "Cy + 10" may be Cy's score with a handicap.
        gaps = ([a - b for a, b in zip(column, other, strict=True) if a and b] for other in others)
        follows = max(follows, any(len(set(own)) == 1 < len(own) for own in gaps))
    # Minutes come in fives, and a first column that climbs from far below any score counts something.
    in_fives = [len(own) > 3 and not any(n % 5 for n in own) for own in ([*filter(None, c)] for c in columns)]
    climbs = not at and values == sorted(values) and values[0] < usual / 3.5 < values[-1]
    weight, why = max(
        (max(_lines_that_agree(column, part) for part in of_days), OF_THE_DATE),
        (follows + (named and follows > 0), FOLLOWS),
        (few_count * max(_counting(column), DOUBTFUL * climbs), COUNTS),
        (DOUBTFUL * (in_fives[at] and sum(in_fives) == 1 and few_count), _UNLIKE),
        key=lambda item: item[0],
    )
    # One slip among two scores is no evidence by itself.
    likely = 2 * sum(usual / 3.5 < value < usual * 2.5 for value in values) + (weight < DOUBTFUL)
    if usual < 20 or likely > sum(map(bool, values)):
        return weight, why if weight else say("its header is no name")
    # A child may score a quarter of the others, so that alone is only worth a question.
    by_size = min(len(values), DOUBTFUL) + (not usual / 6 < size < usual * 6) + named
    return weight + by_size, why if weight >= DOUBTFUL else _UNLIKE
