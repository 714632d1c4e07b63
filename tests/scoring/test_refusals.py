import pytest

from scoring import Refusal, read_play
from tests.scoring.tables import cards, seat, symbols, table


@pytest.mark.parametrize(
    ("north", "named"),
    [
        (seat(purple=3), "North: rows: 'purple' is unknown"),
        (seat(leaders=3), "'leaders' is unknown"),
        (seat(blue="3"), "North: blue: '3' is not a whole number"),
        (seat(blue=3.0), "3.0 is not a whole number"),
        (seat(blue=True), "True is not a whole number"),
        (seat(blue=[3, "x"]), "'x' is not a whole number"),
        (seat(blue=1000), "1000 is outside -999 to 999"),
        (seat(blue=[999, 1]), "1000 is outside -999 to 999"),
        (seat(other={"cards": []}), "takes points or a list"),
        (seat(coins={"held": -1}), "North: coins: held: -1 is outside 0 to 999"),
        (seat(coins={"have": 1}), "'have' is unknown; known are held"),
        (seat(science=symbols(100, 0, 0)), "gears: 100 is outside 0 to 99"),
        (seat(science=symbols(0, 0, 0, wildcards=13)), "wildcards: 13 is outside 0 to 12"),
        (seat(guilds=cards("thieves")), "guilds: cards: 'thieves' is unknown"),
        (seat(guilds={"cards": "spies"}), "'spies' is not a list"),
        (seat(city={"pink": 1}), "North: city: 'pink' is unknown"),
        (seat(city={"wonder_complete": 1}), "neither true nor false"),
        (seat(side="dusk"), "side: 'dusk' is unknown; known are day, night"),
        (seat(total=1.5), "player 1 total: 1.5 is not a whole number"),
        ({"name": "  "}, "player 1 name: it is blank"),
        ({"name": "x" * 61}, "longer than 60 characters"),
        ({"name": "a\x1b[2J"}, "cannot be shown"),
        ({"name": " EAST "}, "Two players are called East"),
        ({"colour": "red"}, "player 1 colour: this key is unknown"),
    ],
)
def test_a_seat_that_cannot_be_read_is_refused_by_place_and_cause(north, named):
    with pytest.raises(Refusal) as refusal:
        table(north)
    assert named in str(refusal.value)


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"game": "catan"}, "game: 'catan' is unknown"),
        ({"expansions": ["medals"]}, "expansions: 'medals' is unknown"),
        ({"players": []}, "1 to 12 players"),
        ({"players": [{"name": str(number)} for number in range(13)]}, "1 to 12 players"),
        ({"played_at": "yesterday"}, "played_at: 'yesterday' is not a date"),
        ({"note": "x" * 2001}, "note: the text is longer than 2000"),
        ({"ended_by": {"kind": "military", "winner": "North"}}, "ended_by: 'military' is unknown"),
        ({"game": "duel", "ended_by": {"kind": "military", "winner": "Nobody"}}, "'Nobody' is unknown"),
    ],
)
def test_a_play_that_cannot_be_read_is_refused_by_place_and_cause(changes, named):
    with pytest.raises(Refusal) as refusal:
        read_play({"game": "7-wonders", "players": [{"name": "North"}], **changes})
    assert named in str(refusal.value)


def test_reading_leaves_the_callers_data_as_it_was():
    data = {"game": "7-wonders", "players": [{"name": "North", "rows": {"blue": [3, 4], "coins": None}}]}
    read_play(data)
    assert data["players"][0]["rows"] == {"blue": [3, 4], "coins": None}


def test_braces_in_a_name_stay_text():
    with pytest.raises(Refusal, match=r"Two players are called \{name\}"):
        read_play({"game": "duel", "players": [{"name": "{name}"}, {"name": "{name}"}]})
