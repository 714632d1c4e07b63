from functools import cache

from hypothesis import example, given
from hypothesis import strategies as st

from tests.scoring.tables import points, seat, symbols


def plus(held, which, number=1):
    return tuple(count + number * (index == which) for index, count in enumerate(held))


@cache
def naive(held, wildcards, masks, next_door, swaps, most_held, set_worth):
    """Tries every effect on every symbol, in every order."""
    totals = [sum(count**2 for count in held) + set_worth * min(held)]
    for which in range(3):
        more = plus(held, which)
        if wildcards:
            totals.append(naive(more, wildcards - 1, masks, next_door, swaps, most_held, set_worth))
        if masks and next_door[which]:
            totals.append(
                naive(more, wildcards, masks - 1, plus(next_door, which, -1), swaps, most_held, set_worth)
            )
        if most_held and held[which] == max(held):
            totals.append(naive(more, wildcards, masks, next_door, swaps, most_held - 1, set_worth))
        if swaps:
            sources = (other for other in range(3) if other != which and held[other])
            totals += [
                naive(plus(more, other, -1), wildcards, masks, next_door, swaps - 1, most_held, set_worth)
                for other in sources
            ]
    return max(totals)


def upto(most):
    return st.integers(0, most)


@given(st.tuples(upto(12), upto(12), upto(12)), upto(12))
def test_wildcards_go_where_a_naive_search_puts_them(held, wildcards):
    north = seat(science=symbols(*held, wildcards=wildcards))
    assert points("science", north) == naive(held, wildcards, 0, (0, 0, 0), 0, 0, 7)


@given(
    st.tuples(upto(4), upto(4), upto(4)),
    upto(2),
    upto(3),
    st.tuples(upto(2), upto(2), upto(2)),
    upto(2),
    upto(3),
    st.booleans(),
)
@example((1, 1, 1), 0, 3, (2, 0, 1), 0, 2, False)  # The two "most held" belong on different symbols.
def test_all_effects_together_match_a_naive_search(
    held, wildcards, masks, next_door, swaps, most_held, aristotle
):
    north = seat(
        science=symbols(
            *held, wildcards=wildcards, masks=masks, swaps=swaps, most_held=most_held, aristotle=aristotle
        )
    )
    found = points(
        "science", north, seat(science=symbols(*next_door)), seat(science=0), expansions=["cities"]
    )
    assert found == naive(held, wildcards, masks, next_door, swaps, most_held, 10 if aristotle else 7)


def test_at_the_limits_everything_goes_on_one_symbol():
    north = seat(science=symbols(99, 99, 99, wildcards=12, masks=12, swaps=12, most_held=12))
    neighbour = seat(science=symbols(99, 99, 99))
    assert (
        points("science", north, neighbour, neighbour, expansions=["cities"])
        == 147**2 + 99**2 + 87**2 + 7 * 87
    )
