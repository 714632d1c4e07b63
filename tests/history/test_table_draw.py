from itertools import combinations
from random import Random

import pytest

from history.stats.table_draw import draw_tables, table_sizes


@pytest.mark.parametrize(
    ("people", "legal", "sizes"),
    [
        (14, range(3, 8), [(7, 7), (5, 5, 4), (4, 4, 3, 3)]),
        (8, range(3, 8), [(4, 4)]),
        (7, range(3, 8), [(7,), (4, 3)]),
        (2, range(3, 8), []),
        (5, range(2, 3), [(2, 2)]),
        (10, (4, 6), [(6, 4)]),
        (13, (4, 6), [(6, 6), (4, 4, 4)]),
    ],
)
def test_the_sizes_on_offer(people, legal, sizes):
    assert table_sizes(people, legal) == sizes


@pytest.mark.parametrize("people", range(3, 61))
def test_everyone_gets_one_seat_at_a_table_of_legal_and_even_size(people):
    names = [str(number) for number in range(people)]
    for sizes in table_sizes(people, range(3, 8)):
        tables = draw_tables(names, sizes, (), Random(people)).tables
        assert sorted(name for table in tables for name in table) == sorted(names)
        assert 3 <= min(map(len, tables)) <= max(map(len, tables)) <= min(7, min(map(len, tables)) + 1)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("sizes", "rounds"), [((3, 3, 3), 4), ((4, 4, 4, 4), 3), ((2, 2, 2, 2), 4)])
def test_nobody_meets_again_where_that_is_possible(sizes, rounds, seed):
    names, earlier, chance = [str(number) for number in range(sum(sizes))], [], Random(seed)
    for _ in range(rounds):
        earlier += draw_tables(names, sizes, earlier, chance).tables
    pairs = [frozenset(pair) for table in earlier for pair in combinations(table, 2)]
    assert len(pairs) == len(set(pairs))


def test_where_pairs_must_meet_again_they_are_the_fewest_and_are_counted():
    draw = draw_tables("abcdefgh", (4, 4), ["abcd", "efgh"], Random(1))
    assert [len(set(table) & set("abcd")) for table in draw.tables] == [2, 2]
    assert draw.repeats == 4


def test_sitting_out_goes_round():
    earlier, out, chance = [], [], Random(2)
    for _ in range(5):
        draw = draw_tables("abcde", (2, 2), earlier, chance)
        earlier += draw.tables
        out += draw.sitting_out
    assert sorted(out) == list("abcde")


def test_seats_are_shuffled():
    assert len({draw_tables("abc", (3,), (), Random(seed)).tables for seed in range(60)}) == 6
