"""Splits the people of a games night into tables, with as few repeated pairings as it can find."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product
from random import Random

MOST_PEOPLE = 60
_ATTEMPTS = 12


@dataclass(frozen=True, slots=True)
class Draw:
    """`tables` are in seating order. `repeats` counts the pairs at them who have shared a table before."""

    tables: tuple[tuple[str, ...], ...]
    sitting_out: tuple[str, ...]
    repeats: int


def table_sizes(people: int, legal: Collection[int]) -> list[tuple[int, ...]]:
    """For each possible number of tables, fewest first, the most even legal sizes that seat everyone.

    Where no sizes do, as with five for Duel, they seat as many as they can.
    """
    sizes = sorted(legal, reverse=True)
    # Two neighbouring sizes are enough: any wider spread can be evened out.
    neighbours = list(zip(sizes, [*sizes[1:], sizes[-1]], strict=True))
    for seated in range(people, 0, -1):
        found = {
            tables
            for count, pair in product(range(1, seated // sizes[-1] + 1), neighbours)
            for tables in combinations_with_replacement(pair, count)
            if sum(tables) == seated
        }
        if found:
            return sorted(found, key=len)
    return []


def draw_tables(
    people: Sequence[str], sizes: Sequence[int], earlier: Iterable[Collection[str]], chance: Random
) -> Draw:
    """Seats `people` at tables of these sizes. `earlier` has the people of each of tonight's tables so far.

    If somebody must sit out, it is one of those who have played most.
    """
    met: Counter[tuple[str, str]] = Counter()
    played: Counter[str] = Counter()
    for table in earlier:
        played.update(table)
        met.update((one, other) for one, other in product(table, table) if one != other)
    queue = sorted(chance.sample(people, len(people)), key=played.__getitem__)
    playing, sitting_out = queue[: sum(sizes)], queue[sum(sizes) :]

    def meetings(tables: list[list[str]]) -> list[int]:
        return [met[pair] for table in tables for pair in combinations(table, 2) if met[pair]]

    attempts = (_improved(_shuffled(playing, sizes, chance), met) for _ in range(_ATTEMPTS))
    best = min(attempts, key=lambda tables: sum(meetings(tables)))
    seated = tuple(tuple(chance.sample(table, len(table))) for table in best)
    return Draw(seated, tuple(sitting_out), len(meetings(best)))


def _shuffled(people: Sequence[str], sizes: Sequence[int], chance: Random) -> list[list[str]]:
    queue = chance.sample(people, len(people))
    return [[queue.pop() for _ in range(size)] for size in sizes]


def _improved(tables: list[list[str]], met: Counter[tuple[str, str]]) -> list[list[str]]:
    """Swaps two people between tables for as long as that makes fewer meet again."""

    def known(person: str, table: list[str], but: str) -> int:
        return sum(met.get((person, other), 0) for other in table if other != but)

    swapped = bool(met)
    while swapped:
        swapped = False
        for here, there in combinations(tables, 2):
            for seat, other_seat in product(range(len(here)), range(len(there))):
                one, other = here[seat], there[other_seat]
                now = known(one, here, one) + known(other, there, other)
                if now and known(one, there, other) + known(other, here, one) < now:
                    here[seat], there[other_seat], swapped = other, one, True
    return tables
