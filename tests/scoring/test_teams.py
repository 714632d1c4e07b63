import pytest

from scoring import Refusal, score
from tests.scoring.tables import seat, slips, table


def pairs(*totals, places=(None,) * 6, **options):
    seats = (
        seat(total=total, team="ABC"[index // 2], place=places[index]) for index, total in enumerate(totals)
    )
    return score(table(*seats, **options))


def test_the_pair_with_more_points_wins_though_the_best_player_is_in_the_other():
    result = pairs(70, 31, 64, 64)
    assert result.to_json()["teams"] == [
        {"name": "A", "players": ["North", "East"], "total": 101, "place": 2},
        {"name": "B", "players": ["South", "West"], "total": 128, "place": 1},
    ]
    assert [(player.total, player.place) for player in result.players] == [(70, 2), (31, 2), (64, 1), (64, 1)]
    assert (result.winners, result.decided_by, result.problems) == (("South", "West"), "points", ())
    assert str(result.ranking.reason) == "South and West win. 128 points, 27 ahead of North & East."


def test_three_teams_take_places_one_to_three():
    assert [player.place for player in pairs(1, 1, 9, 9, 5, 5).players] == [3, 3, 1, 1, 2, 2]


def test_level_teams_share_the_place_whatever_their_coins():
    seats = (seat(coins={"held": coins}, team=team) for coins, team in zip((5, 5, 3, 3), "AABB", strict=True))
    result = score(table(*seats))
    assert (len(result.winners), result.decided_by, result.problems) == (4, "shared", ())


@pytest.mark.parametrize("places", [(None, None, 1, None), (2, 2, 1, 1), (3, 3, 1, 1)])
def test_recorded_places_settle_level_teams(places):
    result = pairs(50, 50, 60, 40, places=places)
    assert ([team.place for team in result.teams], result.decided_by, result.problems) == (
        [2, 1],
        "recorded",
        (),
    )


def test_a_play_without_teams_has_no_such_key():
    assert "teams" not in score(table(seat(total=3))).to_json()


def test_either_all_have_a_team_or_none():
    with pytest.raises(Refusal, match="East has no team"):
        table(seat(team="A"))


@pytest.mark.parametrize(
    ("teams", "expected"), [("ABBA", set()), ("ABAB", {(None, None)}), ("AAAB", {(None, None)})]
)
def test_partners_sit_side_by_side(teams, expected):
    assert slips(*(seat(team=team) for team in teams)) == expected


def test_teams_lift_only_the_tables_check_on_military():
    assert slips(*[seat(military=18)] * 4) == {(None, "military")}
    assert slips(*(seat(military=18, team=team) for team in "AABB")) == set()
    assert slips(*(seat(military=19, team=team) for team in "AABB")) >= {("North", "military")}
