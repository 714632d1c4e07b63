from functools import partial

import pytest

from scoring import score
from tests.scoring import tables
from tests.scoring.tables import seat

MEDALS = {"game": "architects", "expansions": ["medals"]}
points, slips, table = (partial(helper, **MEDALS) for helper in (tables.points, tables.slips, tables.table))


def tokens(*ids):
    return {"tokens": ids}


def test_the_worked_example_makes_35():
    north = seat(
        board="ephesus",
        wonder={"built": [1, 2, 3]},
        cat={"held": True},
        blue={"plain": 1, "cat": 2},
        military={"tokens": 4},
        progress=tokens("strategy"),
    )
    assert score(table(north)).players[0].total == 35


@pytest.mark.parametrize(
    ("board", "printed"),
    [
        ("alexandria", [4, 3, 6, 5, 7]),
        ("babylon", [3, 0, 5, 5, 7]),
        ("ephesus", [3, 3, 4, 5, 7]),
        ("giza", [4, 5, 6, 7, 8]),
        ("halicarnassus", [3, 3, 6, 5, 7]),
        ("olympia", [3, 2, 5, 5, 7]),
        ("rhodes", [4, 4, 5, 6, 7]),
    ],
)
def test_each_stage_scores_its_printed_points(board, printed):
    assert [points("wonder", seat(board=board, wonder={"built": [n]})) for n in range(1, 6)] == printed


def test_a_number_of_stages_gives_the_points_only_where_the_levels_leave_no_choice():
    assert points("wonder", seat(board="ephesus", wonder={"stages": 4})) == 15
    assert slips(seat(board="ephesus", wonder={"stages": 2})) == {("North", "wonder")}


@pytest.mark.parametrize("board", ["rome", "ur"])
def test_rome_and_ur_need_their_printed_points(board):
    assert slips(seat(board=board, wonder={"built": [1, 2]})) == {("North", "wonder")}
    assert points("wonder", seat(board=board, wonder={"built": [1, 2], "printed": 9})) == 9


@pytest.mark.parametrize(
    ("held", "rows", "expected"),
    [
        (["decor"], {"wonder": {"stages": 5, "printed": 20}}, 6),
        (["decor"], {"wonder": {"stages": 4, "printed": 20}}, 4),
        (["decor"], {"board": "giza", "wonder": 30}, 6),
        (["politics"], {"blue": {"plain": 1, "cat": 3}}, 3),
        (["politics"], {"blue": 7}, 2),
        (["strategy"], {"military": 9}, 3),
        (["education", "tactics", "peek"], {}, 6),
        (["culture"], {}, 4),
        (["culture"] * 2, {}, 12),
        (["culture"] * 3 + ["education"], {}, 16 + 8),
        (["grey-cards"], {"city": {"grey": 3}}, 6),
        (["urbanism", "crafts", "jewellery", "science", "propaganda", "architecture"], {}, 0),
        (["economy", "engineering", "tactics", "peek", "keep-horns"], {}, 0),
    ],
)
def test_progress_tokens_score_as_they_read(held, rows, expected):
    north = seat(progress=tokens(*held), **rows)
    assert (points("progress", north), slips(north)) == (expected, set())


def test_politics_asks_where_the_blue_points_leave_the_cat_icons_open():
    assert slips(seat(progress=tokens("politics"), blue=6)) == {("North", "progress")}


def test_the_expert_variant_implies_medals_and_adds_two():
    north = seat(medals={"held": 4})
    assert points("medals", north, expansions=["medals-expert"]) == 16
    assert slips(north, expansions=["medals-expert"]) == set()
    assert ("North", "medals") in slips(north)
