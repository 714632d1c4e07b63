import json

import pytest

from scoring import score
from tests.importing.kit import said, totals, winners

GAMES = [
    {"id": 1, "name": "7 Wonders", "bggId": 68448},
    {"id": 2, "name": "7 Wonders Duel", "bggId": 173346},
    {"id": 3, "name": "Flotte", "bggId": 247315},
    {"id": 4, "name": "7 Wonders Duel: Pantheon", "bggId": 1},
    {"id": 5, "name": "Duel", "bggId": 2},
]


def logged(game=1, scores=("10", "7"), rows=None, winner=0, **more):
    sheet = [
        {"templateId": row, "scores": dict(zip("ab", points, strict=False))}
        for row, points in (rows or {}).items()
    ]
    players = [
        {
            "playerRefId": seat + 1,
            "score": total,
            "winner": seat == winner,
            "metaData": json.dumps({"scoreUuid": key}),
        }
        for seat, (key, total) in enumerate(zip("ab", scores, strict=True))
    ]
    scoresheet = json.dumps({"groups": [{"rows": sheet}]})
    return {
        "gameRefId": game,
        "playDate": "2025-07-04 20:30:00",
        "playerScores": players,
        "scoresheet": scoresheet,
        **more,
    }


def export(*plays):
    return json.dumps(
        {"players": [{"id": 1, "name": "Ana"}, {"id": 2, "name": "Bo"}], "games": GAMES, "plays": plays}
    )


def bgg(*plays):
    return f"<plays>{''.join(plays)}</plays>"


def bgg_play(number, item, name="", comments=""):
    return (
        f'<play id="{number}" date="2025-07-04"><item name="{name}" objectid="{item}"/>'
        f"<comments>{comments}</comments>"
        '<players><player name="Ana" score="10" win="1" startposition="2"/>'
        '<player name="Bo" score="7" win="0" startposition="1"/></players></play>\n'
    )


def test_expansion_rows_of_a_score_sheet_bring_their_expansions(history):
    rows = {"navalconflicts": ("-1", "3"), "islandcards": ("4", "4"), "black": ("7", "0")}
    (play,) = history.read(export(logged(rows=rows, expansionPlays=[{"gameRefId": 3}])))
    assert play.expansions == ("armada", "cities")
    assert play.players[0].rows == {"naval": -1, "islands": 4, "black": 7}


def test_an_unknown_row_goes_to_other_and_no_total_changes(history):
    plan = history.take(export(logged(rows={"blue": ("6", "5"), "luck": ("4", "1")})))
    assert totals(history.plays) == [{"Ana": 10, "Bo": 7}]
    assert score(history.plays[0]).players[0].points == {"blue": 6, "other": 4}
    assert "'luck'" in said(plan.remarks) and "Bo 6 of 7" in said(plan.remarks)


def test_duel_takes_its_rows_and_an_expansion_known_by_name(history):
    rows = {"green": ("6", "5"), "progress": ("4", "2")}
    (play,) = history.read(export(logged(2, rows=rows, expansionPlays=[{"gameRefId": 4}])))
    assert (play.game, play.expansions) == ("duel", ("pantheon",))
    assert play.players[1].rows == {"science": 5, "progress": 2}


def test_a_ticked_supremacy_ends_a_duel_early(history):
    (play,) = history.read(export(logged(2, ("", ""), {"militarySupremacy": ("", "1")}, winner=1)))
    assert (score(play).winners, score(play).decided_by) == (("Bo",), "military")


def test_a_stranger_with_the_name_of_one_of_our_games_is_left_out(history):
    assert history.plan(export(logged(5))).other_games == {"Duel": 1}


def test_the_edition_can_be_chosen_where_the_id_fits_both(history):
    plays = history.read(export(logged(1), logged(2)), game="7-wonders-1e")
    assert [play.game for play in plays] == ["7-wonders-1e", "duel"]


@pytest.mark.parametrize(
    "odd", [logged(ignored=True), logged(9), logged(playDate="soon"), "play", logged(playerScores=3)]
)
def test_a_play_that_is_not_taken_is_reported_by_its_number(history, odd):
    plan = history.plan(export(logged(), odd))
    assert (len(plan.new), said(plan.omissions)[:8]) == (1, "Entry 2:")


def test_two_equal_plays_with_two_ids_count_twice_even_from_two_files(history):
    history.take(export(logged(uuid="a")))
    history.take(export(logged(uuid="b")))
    assert len(history.plays) == 2


def test_a_play_synced_to_boardgamegeek_is_known_again(history):
    history.take(export(logged(uuid="a", rows={"blue": ("10", "7")})))
    plan = history.plan(bgg(bgg_play(1, 68448)))
    assert (len(plan.new), len(plan.known)) == (0, 1)


def test_boardgamegeek_takes_duel_in_seating_order(history):
    (play,) = history.read(bgg(bgg_play(1, 173346)))
    assert (play.game, [player.name for player in play.players], winners([play])) == (
        "duel",
        ["Bo", "Ana"],
        [("Ana",)],
    )


def test_an_expansion_logged_beside_its_game_is_one_play(history):
    comments = "With [thing=111661]Cities[/thing]"
    (play,) = history.read(
        bgg(bgg_play(1, 92539), bgg_play(2, 68448, comments=comments), bgg_play(3, 5, "7 Wonders: Babel"))
    )
    assert set(play.expansions) == {"leaders", "cities", "babel"}
