import pytest

from scoring import score
from tests.scoring.tables import cards, points, seat, slips, symbols, table

FIRST = {"game": "7-wonders-1e"}
DUEL = {"game": "duel"}
CITY = {
    "brown": 2,
    "grey": 3,
    "blue": 4,
    "yellow": 5,
    "red": 6,
    "green": 7,
    "purple": 1,
    "black": 8,
    "stages": 3,
}


def test_the_first_edition_has_its_own_b_sides():
    babylon = seat(board="babylon", side="b", wonder={"stages": 2}, science=symbols(1, 0, 0))
    assert (points("wonder", babylon, **FIRST), points("science", babylon, **FIRST)) == (3, 1)
    assert (
        points(
            "science",
            seat(board="babylon", side="b", wonder={"stages": 3}, science=symbols(1, 0, 0)),
            **FIRST,
        )
        == 4
    )
    assert points("wonder", seat(board="olympia", side="b", wonder={"stages": 3}), **FIRST) == 5


def test_strategists_count_the_neighbours_defeats():
    seats = (
        seat(guilds=cards("strategists")),
        seat(military={"victories": [1], "defeats": 4}),
        seat(military=-6),
    )
    assert points("guilds", *seats, **FIRST) == 4 + 6


@pytest.mark.parametrize("own", [(), ("spies",)])
def test_olympia_scores_the_copied_guild_once_from_its_own_seat(own):
    olympia = seat(
        board="olympia", side="b", wonder={"stages": 3}, guilds=cards(*own, copied="spies"), city={"red": 9}
    )
    seats = olympia, seat(guilds=cards("spies"), city={"red": 1}), seat(city={"red": 2})
    assert points("guilds", *seats, **FIRST) == 3


def test_two_players_of_the_first_edition_have_the_dummy_city_for_a_neighbour():
    seats = seat(guilds=cards("spies")), seat(city={"red": 1})
    assert slips(*seats, players=2, **FIRST) == {("North", "guilds")}
    result = score(table(*seats, players=2, dummy={"city": {"red": 4}}, **FIRST))
    assert ([player.total for player in result.players], result.problems) == ([5, None], ())


@pytest.mark.parametrize(
    ("leader", "expected"),
    [
        *{"sappho": 2, "aspasia": 2, "zenobia": 3, "nefertiti": 4, "cleopatra": 5}.items(),
        *{"phidias": 2, "nebuchadnezzar": 4, "varro": 5, "hypatia": 7, "darius": 8}.items(),
        *{"praxiteles": 6, "pericles": 12, "hiram": 2, "amytis": 6, "alexander": 5, "midas": 4}.items(),
        *{"gorgo": 3 + 5, "justinian": 12, "plato": 7, "cynisca": 6, "agrippina": 7}.items(),
        *{"phryne": 0, "cornelia": 0, "eurypyle": 5, "theano": 5, "makeda": 5}.items(),
    ],
)
def test_a_leader_scores_as_it_reads(leader, expected):
    north = seat(
        leaders=cards(leader),
        city=CITY,
        coins={"held": 14},
        military={"victories": [3, 3, 3, 5, 5], "defeats": 0},
    )
    neighbour = seat(city=dict.fromkeys(CITY, 5), coins=3)
    assert points("leaders", north, neighbour, neighbour, expansions=["leaders"]) == expected


def test_agrippina_scores_nothing_beside_another_leader():
    assert points("leaders", seat(leaders=cards("agrippina", "other")), expansions=["leaders"]) == 0


@pytest.mark.parametrize(
    ("leader", "expected"),
    [
        ("euclid", 8),
        ("ptolemy", 13),
        ("pythagoras", 10),
        ("aganice", 10),
        ("enheduania", 10),
        ("aristotle", 5),
    ],
)
def test_a_science_leader_counts_in_the_science_row(leader, expected):
    north = seat(leaders=cards(leader), science=symbols(2, 1, 0))
    assert points("science", north, expansions=["leaders"]) == expected


def test_a_mask_copies_each_card_next_door_once():
    seats = (
        seat(science=symbols(2, 0, 0, masks=3)),
        seat(science=symbols(1, 0, 0)),
        seat(science=symbols(0, 1, 0)),
    )
    assert points("science", *seats, expansions=["cities"]) == 9 + 1


@pytest.mark.parametrize(
    ("game", "board", "side", "stages", "expected"),
    [
        ("7-wonders", "roma", "day", 2, 10),
        ("7-wonders", "roma", "night", 3, 6),
        ("7-wonders-1e", "petra", "a", 3, 17),
        ("7-wonders-1e", "petra", "b", 2, 17),
        ("7-wonders", "byzantium", "day", 3, 14),
        ("7-wonders", "byzantium", "night", 2, 10),
    ],
)
def test_the_expansions_bring_their_boards(game, board, side, stages, expected):
    north = seat(board=board, side=side, wonder={"stages": stages})
    assert points("wonder", north, game=game, expansions=["leaders", "cities"]) == expected


def test_byzantium_of_the_first_edition_takes_its_points_from_the_player():
    north = seat(board="byzantium", side="a", wonder={"stages": 1})
    assert slips(north, expansions=["cities"], **FIRST) == {("North", "wonder")}


def test_cities_seats_eight_in_the_first_edition_only():
    assert slips(players=8, expansions=["cities"], **FIRST) == set()
    assert slips(players=8, expansions=["cities"]) == {(None, None)}


def test_expansions_stack_with_their_negative_rows():
    north = seat(
        leaders=5, black=4, debt=-3, naval=-2, islands=6, fleet=7, edifice=-5, tower={"tiles": 3}, projects=-1
    )
    result = score(table(north, expansions=["leaders", "cities", "armada", "edifice", "babel"]))
    assert (result.players[0].total, result.problems) == (21, ())


def test_an_expansion_lifts_the_limits_on_military_and_science():
    north = seat(military=28, science=11)
    assert slips(north) == {("North", "military"), ("North", "science")}
    assert slips(north, expansions=["armada"]) == set()


def test_the_military_track_of_duel():
    assert [points("military", seat(military={"lead": n}), **DUEL) for n in range(9)] == [
        0,
        2,
        2,
        5,
        5,
        5,
        10,
        10,
        10,
    ]


@pytest.mark.parametrize(
    ("guild", "expected"),
    {
        "merchants": 5,
        "magistrates": 4,
        "scientists": 7,
        "tacticians": 9,
        "shipowners": 6,
        "builders": 8,
        "moneylenders": 6,
    }.items(),
)
def test_a_guild_of_duel_counts_in_the_city_that_has_more(guild, expected):
    north = seat(guilds=cards(guild), city={**CITY, "wonders": 3}, coins={"held": 5})
    east = seat(city={**dict.fromkeys(CITY, 0), "brown": 6, "red": 9, "wonders": 4}, coins=6)
    assert points("guilds", north, east, **DUEL) == expected


def test_mathematics_counts_every_token_of_duel():
    progress = {"tokens": ["mathematics", "law", "other", "philosophy", "agriculture"], "extra": 2}
    assert points("progress", seat(progress=progress), **DUEL) == 15 + 7 + 4 + 2


def test_grand_temples_are_worth_5_12_or_21():
    assert [
        points("temples", seat(temples={"held": n}), expansions=["pantheon"], **DUEL) for n in (1, 2, 3)
    ] == [5, 12, 21]


@pytest.mark.parametrize(("expansions", "problems"), [(["agora"], 0), ([], 1)])
def test_a_political_win_stands_but_belongs_to_agora(expansions, problems):
    result = score(
        table(seat(blue=30), ended_by={"kind": "politics", "winner": "East"}, expansions=expansions, **DUEL)
    )
    assert (result.winners, result.decided_by, len(result.problems)) == (("East",), "politics", problems)


@pytest.mark.parametrize(
    ("expansion", "still_marked"),
    [
        ("leaders", {"blue"}),
        ("cities", {"blue", "cards"}),
        ("armada", set()),
        ("edifice", {"blue", "cards", "science"}),
        ("babel", {"blue"}),
    ],
)
def test_an_expansion_lifts_only_the_checks_that_it_makes_untrue(expansion, still_marked):
    slip = {
        "blue": seat(blue=2),
        "cards": seat(science=symbols(5, 0, 0)),
        "science": seat(science=99),
        "military": seat(military=23),
    }
    assert {name for name in slip if slips(slip[name])} == set(slip)
    assert {name for name in slip if slips(slip[name], expansions=[expansion])} == still_marked
