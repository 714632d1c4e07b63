from itertools import permutations

import pytest

from tests.scoring.tables import cards, seat, slips, symbols

ARCHITECTS = {"game": "architects", "expansions": ["medals"]}


@pytest.mark.parametrize(
    ("row", "north"),
    [
        *(("science", seat(science=total)) for total in (3, 6, 7, 11, 12, 14, 15, 19)),
        ("science", seat(science=symbols(5, 0, 0))),
        ("science", seat(science=symbols(0, 0, 0, wildcards=3))),
        ("science", seat(science=symbols(1, 0, 0, wildcards=0), guilds=cards("scientists"))),
        ("military", seat(military=19)),
        ("military", seat(military=-7)),
        ("military", seat(military={"victories": [5, 5, 5], "defeats": 0})),
        ("military", seat(military={"victories": [2], "defeats": 0})),
        ("military", seat(military={"victories": [1, 3], "defeats": 5})),
        ("blue", seat(blue=2)),
        ("blue", seat(blue=62)),
        ("blue", seat(blue=-3)),
        ("wonder", seat(board="rhodos", side="night", wonder=10)),
        ("wonder", seat(board="rhodos", side="night", wonder={"stages": 3})),
        ("wonder", seat(board="gizah", side="day", wonder=15, city={"stages": 1})),
        ("wonder", seat(board="gizah", side="day", wonder={"stages": 2, "die": 3})),
        ("yellow", seat(yellow=cards("haven", "haven"), city={"brown": 1})),
        ("yellow", seat(yellow=cards("lighthouse"), city={"yellow": 0})),
    ],
)
def test_one_players_figure_that_cannot_occur_is_marked(row, north):
    assert slips(north) == {("North", row)}


@pytest.mark.parametrize(
    ("row", "north"),
    [
        ("wonder", seat(board="giza", wonder=10)),
        ("wonder", seat(board="olympia", wonder={"built": [1, 2, 4]})),
        ("cat", seat(cat=1)),
        ("blue", seat(blue=1)),
        ("military", seat(military=7)),
        ("progress", seat(progress=5, military=6, blue=3)),
        ("medals", seat(medals=6)),
    ],
)
def test_architects_points_that_nothing_gives_are_marked(row, north):
    assert slips(north, **ARCHITECTS) == {("North", row)}


def test_military_scores_are_judged_together_in_any_order():
    for order in permutations((18, 18, -6, -6)):
        assert slips(*(seat(military=points) for points in order)) == set()
    for order in permutations((18, 18, 18, -6)):
        assert slips(*(seat(military=points) for points in order)) == {(None, "military")}


def test_a_blank_military_score_may_be_whatever_fits():
    assert slips(seat(military=18), seat(military=18), players=4) == set()


def test_a_board_used_twice_is_marked_but_a_board_of_ones_own_is_not():
    assert slips(seat(board="gizah", side="day"), seat(board="gizah", side="night")) == {(None, "wonder")}
    assert slips(seat(board="catan"), seat(board="catan")) == set()


def test_a_guild_used_twice_marks_both_holders():
    holder = seat(guilds=cards("scientists"))
    assert slips(holder, holder) == {("North", "guilds"), ("East", "guilds")}


def test_three_players_use_five_guilds():
    city = dict.fromkeys(("brown", "grey", "blue", "yellow", "red", "green"), 1)
    guilds = ("workers", "craftsmen", "magistrates", "traders", "spies", "philosophers")
    for number, expected in ((5, set()), (6, {(None, "guilds")})):
        assert (
            slips(seat(guilds=cards(*guilds[:number]), city=city), seat(city=city), seat(city=city))
            == expected
        )


@pytest.mark.parametrize(
    ("row", "each"),
    [
        ("cat", seat(cat=2)),
        ("progress", seat(progress={"tokens": ["culture", "culture"]})),
        ("wonder", seat(wonder={"stages": 5, "printed": 25})),
    ],
)
def test_what_exists_once_in_architects_marks_all_who_have_it(row, each):
    assert slips(each, each, **ARCHITECTS) == {("North", row), ("East", row)}


def test_the_table_has_one_medal_a_player():
    assert slips(seat(medals=8), seat(medals=8), players=3, **ARCHITECTS) == {(None, "medals")}
    assert slips(seat(medals=8), seat(medals=8), players=4, **ARCHITECTS) == set()


@pytest.mark.parametrize(
    ("game", "players"), [("7-wonders", 2), ("7-wonders", 8), ("architects", 1), ("duel", 3)]
)
def test_too_few_or_too_many_players_are_a_problem(game, players):
    assert slips(game=game, players=players) == {(None, None)}


def test_only_one_leads_in_duel():
    assert slips(seat(military=2), seat(military=5), game="duel") == {
        ("North", "military"),
        ("East", "military"),
    }


def test_debt_is_never_positive():
    assert slips(seat(debt=2), expansions=["cities"]) == {("North", "debt")}
