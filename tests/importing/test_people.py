"""Who is a player, in a sheet with a column for each."""

import pytest

from history.importing import Question
from scoring import Refusal
from tests.importing.kit import said, totals, winners

DAYS = ["2025-10-02", "2025-10-16", "2025-11-06", "2025-11-20"]
GAMES = [
    {"Ada": 52, "Ben": 61, "Cleo": 47},
    {"Ada": 58, "Ben": 44, "Cleo": 50},
    {"Ada": 41, "Ben": 49, "Cleo": 63},
    {"Ada": 66, "Ben": 55, "Cleo": 39},
]


def sheet(name, values, first=False, lines=4):
    table = [["Fecha", *GAMES[0]], *([day, *game.values()] for day, game in zip(DAYS, GAMES, strict=True))]
    for line, value in zip(table, [name, *values], strict=True):
        line.insert(0 if first else 4, value)
    return "\n".join(";".join(map(str, line)) for line in table[: lines + 1])


NOBODY = {
    "Settimana": [40, 42, 45, 47],
    "Jaar": [2025] * 4,
    "Partida": [48, 49, 50, 51],
    "Mejor": [61, 58, 63, 66],
    "Max": [61, 58, 63, 66],
    "Peor": [47, 44, 41, 39],
    "Suma": [160, 152, 153, 160],
    "Total": [160, 152, 153, 160],
    "Media": ["53,3", "50,7", 51, "53,3"],
    "Promedio": [53, 51, 51, 53],
    "Margen": [9, 8, 14, 11],
    "Verschil": [-9, 14, -8, 11],
    "Ada wins": [0, 1, 1, 2],
    "Ada acumulado": [52, 110, 151, 217],
    "Ada total": [52, 110, 151, 217],
    "Jugadores": [3] * 4,
    "Rekord": [61, 61, 63, 66],
    "Week no.": [40, 52, 45, 47],
    "Ada %": ["50%", "40%", "60%", "50%"],
    "Girls": [99, 108, 104, 105],
    "Gemiddeld": [53, 50, 51, 53],
    "Ada best": [52, 58, 58, 66],
    "Cleo %": [29, 33, 41, 24],
    "Kesto (min)": [47, 52, 38, 56],
    "Ben wins": [41, 41, 41, 41],
    "Cleo wins": [37, 37, 38, 38],
    "Elo": [1500, 1512, 1498, 1520],
}


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("name", NOBODY)
def test_a_column_that_follows_from_others_or_counts_up_is_nobody(history, name, first):
    assert totals(history.read(sheet(name, NOBODY[name], first))) == GAMES


@pytest.mark.parametrize("name", sorted(NOBODY.keys() - {"Partida", "Rekord"}))
def test_with_two_lines_it_is_nobody_or_asked_about(history, name):
    text = sheet(name, NOBODY[name], lines=2)
    try:
        plays = history.read(text)
    except Question as question:
        plays = history.read(text, **vars(question.choices[0].options))
    assert totals(plays) == GAMES[:2]


@pytest.mark.parametrize("lines", [1, 2, 4])
@pytest.mark.parametrize("name", ["Max", "Min", "Victor", "Cat", "Violet", "Ada B", "Mr Blue", "N", "Day"])
def test_a_column_of_scores_is_somebody_whatever_its_name(history, name, lines):
    scores = [57, 38, 60, 45]
    expected = [game | {name: own} for game, own in zip(GAMES, scores, strict=True)][:lines]
    assert totals(history.read(sheet(name, scores, lines=lines))) == expected


def test_a_column_that_was_left_out_is_reported_and_can_be_made_a_player(history):
    text = sheet("Mejor", NOBODY["Mejor"])
    assert "'Mejor' is left out: it follows from the other columns" in said(history.plan(text).report.remarks)
    assert totals(history.read(text, columns={"mejor": "total"}))[0]["Mejor"] == 61


@pytest.mark.parametrize(
    "text",
    [
        "Data,Cívico,Ciência,Comercial,Guildas,Maravilha,Moedas\n2025-01-02,21,4,6,0,9,3\n2025-01-02,14,9,3,11,15,6",
        "Wojsko,Monety,Cuda,Nauka,Razem\n5,3,10,26,44\n-2,7,15,13,33",
        "Sotilas,Tiede,Siniset\n5,10,20\n9,1,14\n-1,13,8",
        "Data,Cívico,Ciência,Guildas,Maravilha\n2025-01-02,28,21,20,26\n2025-01-02,24,30,22,19",
        "Data,Cívico,Maravilha\n2025-01-02,21,9\n2025-01-03,14,15",
        "Data,Cívico,Guildas,Maravilha\n2025-01-02,21,4,9",
        "Date,Cívico,Ciência,Maravilha,Soma\n2025-01-02,28,21,20,69\n2025-01-03,24,30,22,76",
        "Päivä,Ana Siniset,Ana Tiede,Rui Siniset,Rui Tiede\n2025-01-02,28,21,20,26\n2025-01-03,24,30,22,19",
    ],
)
def test_rows_in_an_unknown_language_are_not_taken_for_players(history, text):
    with pytest.raises(Question, match="too little for players"):
        history.plan(text)


def test_unknown_rows_need_one_answer_where_their_sum_is_there(history):
    text = "Gracz,Wojsko,Monety,Cuda,Razem\nAda,5,3,10,18\nBen,-2,7,15,20\nCleo,9,1,3,13"
    with pytest.raises(Question, match="Gracz"):
        history.plan(text)
    assert totals(history.read(text, columns={"Gracz": "player"})) == [{"Ada": 18, "Ben": 20, "Cleo": 13}]


@pytest.mark.parametrize(
    "header",
    ["K-Blue,K-Red,R-Blue,R-Red,Kathleen,Rob", "Kat blue,Kat red,Bob blue,Bob red,Kathleen Total,Rob Total"],
)
def test_a_short_name_over_the_rows_is_the_person_with_that_total(history, header):
    assert totals(history.read(f"{header}\n30,9,21,4,39,25")) == [{"Kathleen": 39, "Rob": 25}]


@pytest.mark.parametrize(
    "text",
    [
        "Score (Ada),Score (Ben)\n39,25",
        "Score（Ada）,Score（Ben）\n39,25",
        "Final score [Ada],Final score [Ben],Wonder [Ada],Wonder [Ben]\n39,25,Giza,Rhodes",
        "Blue (Ada),Red (Ada),Blue (Ben),Red (Ben)\n30,9,21,4",
        "Player (1),Score (1),Player (2),Score (2)\nAda,39,Ben,25",
        "Winner,Loser,Winning score,Losing score\nAda,Ben,39,25",
    ],
)
def test_a_header_may_name_its_player_in_brackets_or_by_the_result(history, text):
    assert totals(history.read(text)) == [{"Ada": 39, "Ben": 25}]


@pytest.mark.parametrize(
    "text", ["Score (round 1),Score (round 2)\n39,25", "Player,Military (I),Military (II)\nAda,1,3\nBen,-1,3"]
)
def test_other_words_in_brackets_are_no_players(history, text):
    with pytest.raises(Refusal):
        history.plan(text)


@pytest.mark.parametrize("lines", [1, 3])
@pytest.mark.parametrize("order", ["ymd", "dmy", "mdy"])
def test_the_parts_of_a_date_in_an_unknown_language_are_nobody(history, order, lines):
    parts = {"y": ["Rok", 2025, 2025, 2025], "m": ["Miesiąc", 1, 1, 2], "d": ["Dzień", 28, 30, 19]}
    scores = [GAMES[0], *(game.values() for game in GAMES[:lines])]
    table = ([*(parts[part][at] for part in order), *line] for at, line in enumerate(scores))
    assert totals(history.read("\n".join(";".join(map(str, line)) for line in table))) == GAMES[:lines]


def test_the_sums_of_two_teams_do_not_take_the_place_of_their_members(history):
    games = [(50, 41, 58, 44), (37, 62, 47, 51), (55, 39, 44, 48), (45, 49, 54, 41)]
    lines = "".join(f"\n{a},{b},{c},{d},{a + d},{b + c}" for a, b, c, d in games)
    expected = [dict(zip(("Ada", "Ben", "Cleo", "Dov"), game, strict=True)) for game in games]
    assert totals(history.read(f"Ada,Ben,Cleo,Dov,North,South{lines}")) == expected


@pytest.mark.parametrize(("name", "values"), [("Jaar", [23, 23, 24, 25]), ("Ada +10", [62, 68, 51, 76])])
def test_a_short_year_or_a_score_with_a_handicap_is_asked_about(history, name, values):
    with pytest.raises(Question, match="a player\\? It seems not") as asked:
        history.plan(sheet(name, values))
    assert asked.value.about == [name]


def test_scores_that_are_added_up_from_game_to_game_are_asked_about(history):
    text = "Ada,Ben,Cleo\n52,61,47\n110,105,97\n151,154,160"
    with pytest.raises(Question, match="add to the one above"):
        history.plan(text)
    assert totals(history.read(text, as_read=True))[2] == {"Ada": 151, "Ben": 154, "Cleo": 160}


def test_the_reason_for_leaving_out_a_rating_is_its_size(history):
    remarks = said(history.plan(sheet("Ada Elo", NOBODY["Elo"])).report.remarks)
    assert "'Ada Elo' is left out: its figures are unlike the others' scores" in remarks


def test_an_initial_that_fits_two_people_is_asked_about(history):
    with pytest.raises(Question):
        history.plan("K-Blue,Kathleen,Kevin\n30,52,48")


def test_names_under_an_unknown_header_that_head_the_best_total_are_the_winners(history):
    plays = history.read("Ada,Ben,Vencedor\n50,50,Ben\n61,40,Ada\n44,52,Ben\n70,52,Ada")
    assert winners(plays) == [("Ben",), ("Ada",), ("Ben",), ("Ada",)]


@pytest.mark.parametrize("word", ["x", "DNP", "abs", "malade", "no jugó", "✗"])
def test_a_word_for_a_score_says_that_someone_did_not_play(history, word):
    assert totals(history.read(sheet("Dov", [word, word, 51, word])))[1:3] == [
        GAMES[1],
        GAMES[2] | {"Dov": 51},
    ]


def test_one_slip_in_a_short_column_costs_that_game_and_not_the_player(history):
    assert totals(history.read(sheet("Dov", [6111, 55, 0, 0], lines=2))) == [GAMES[1] | {"Dov": 55}]


def test_anyone_can_be_unticked(history):
    plan = history.plan(sheet("Dov", [57, 38, 60, 45]), without_people=frozenset(["dov"]))
    assert (totals(found.play for found in plan.new), plan.people["Dov"]) == (GAMES, 4)
    assert str(plan.headline) == "4 games of 7 Wonders, 2025, with Ada, Ben and Cleo"


def test_a_column_that_counts_up_and_begins_again_is_nobody(history):
    counts, scores = (49, 50, 51, 52, 1, 2), ("52,61,47", "48,44,50", "41,57,55") * 2
    text = "Viikko,Ada,Ben,Cleo\n" + "\n".join(map("{},{}".format, counts, scores))
    assert {player.name for play in history.read(text) for player in play.players} == {"Ada", "Ben", "Cleo"}


def test_low_totals_under_a_known_header_are_believed(history):
    assert totals(history.read("Date,Ada,Ben\n2025-01-02,21,9")) == [{"Ada": 21, "Ben": 9}]


@pytest.mark.parametrize("header", ["Ada wins,Ben wins", "Victoires Ada,Victoires Ben", "Ada won,Ben won"])
def test_a_column_of_wins_for_each_marks_the_winner_or_only_counts(history, header):
    def with_wins(*wins):
        scores = ("61,50", "44,29", "40,58", "66,51")
        return "\n".join([f"Ada,Ben,{header}", *map("{},{}".format, scores, wins)])

    marked = history.read(with_wins("1,0", "0,1", "0,1", "1,0"), game="duel")
    counted = history.read(with_wins("1,0", "2,0", "2,1", "3,1"), game="duel")
    assert winners(marked) == [("Ada",), ("Ben",), ("Ben",), ("Ada",)]
    assert winners(counted) == [("Ada",), ("Ada",), ("Ben",), ("Ada",)]


def test_a_maximum_with_one_stale_cell_is_still_nobody(history):
    assert totals(history.read(sheet("Max", [61, 58, 60, 66]))) == GAMES


def test_lines_of_other_games_make_nobody_doubtful(history):
    catan = "".join(f"Catan,{n},10,\n" for n in (7, 8, 6, 9, 5))
    plan = history.plan(f"Game,Ada,Ben,Cleo\n{catan}7 Wonders,52,61,47\n7 Wonders,58,44,50")
    assert (totals(one.play for one in plan.new), plan.report.other_games) == (GAMES[:2], {"Catan": 5})


def test_initials_that_are_also_a_word_are_judged_by_their_figures(history):
    assert totals(history.read(sheet("KW", [40, 42, 45, 47]))) == GAMES
    with pytest.raises(Question, match="is 'KW' a player"):
        history.plan(sheet("KW", [57, 38, 60, 45]))


@pytest.mark.parametrize("word", ["fifty", "Sixty-two", "cinquante", "einundvierzig"])
def test_a_score_in_words_is_no_absence(history, word):
    plan = history.plan(sheet("Dov", [57, word, 60, 45]))
    assert len(plan.new) == 3 and "is not a whole number" in said(plan.report.left_out)


def test_numbered_players_over_scores_are_people(history):
    assert totals(history.read("Player 1,Player 2\n52,61\n60,41"))[1] == {"Player 1": 60, "Player 2": 41}


def test_a_winner_and_a_loser_may_each_have_a_name_and_a_score(history):
    plays = history.read("Winner,Winner score,Loser,Loser score\nAda,61,Ben,54\nBen,20,Cleo,31", game="duel")
    assert totals(plays) == [{"Ada": 61, "Ben": 54}, {"Ben": 20, "Cleo": 31}]
    assert winners(plays) == [("Ada",), ("Ben",)]


def test_a_surname_that_begins_like_a_word_for_winning_is_a_name(history):
    (play,) = history.read("Ada,Ada Winter,Ben,Ben Winslow\n52,61,47,44")
    assert len(play.players) == 4


def test_names_that_only_mostly_head_the_best_total_are_asked_about(history):
    with pytest.raises(Question, match="Starter"):
        history.plan("Ada,Ben,Starter\n52,61,Ben\n50,30,Ada\n55,34,Ada\n58,31,Ben")


@pytest.mark.parametrize(
    ("more", "players"),
    [({"Average": 53}, {}), ({"Max": 61, "Moyenne": 53}, {}), ({"Max": 58, "Mean": 55}, {"Max": 58})],
)
def test_lines_that_sum_up_a_play_are_nobody(history, more, players):
    text = "".join(f"2025-10-02,{name},{total}\n" for name, total in (GAMES[0] | more).items())
    assert totals(history.read(f"Date,Player,Score\n{text}")) == [GAMES[0] | players]


@pytest.mark.parametrize("label", ["Total", ""])
def test_a_sum_under_the_marks_of_the_winner_does_not_make_them_a_count(history, label):
    games = "2025-10-02,61,50,1,0\n2025-10-03,44,29,0,1\n2025-10-04,40,58,0,1"
    plays = history.read(f"Date,Ada,Ben,Ada wins,Ben wins\n{games}\n{label},145,137,1,2", game="duel")
    assert winners(plays) == [("Ada",), ("Ben",), ("Ben",)]


@pytest.mark.parametrize("cell", ["Ben beat Ada", "Ben (Ada resigned)", "Ada lost to Ben"])
@pytest.mark.parametrize("scores", ["50,40", "0,0"])
def test_two_names_in_a_sentence_are_not_two_winners(history, cell, scores):
    with pytest.raises(Question, match=r"Line 2: .* does not show who of them won"):
        history.plan(f"Date,Ada,Ben,Winner\n2025-01-02,{scores},{cell}", game="duel")


@pytest.mark.parametrize(
    ("scores", "cell"), [("50,50", "Ada Ben"), ("50,50", "tie Ada-Ben"), ("50,49", "Ada & Ben")]
)
def test_names_that_are_level_or_listed_win_together(history, scores, cell):
    plays = history.read(f"Date,Ada,Ben,Cleo,Winner\n2025-01-02,{scores},41,{cell}")
    assert winners(plays) == [("Ada", "Ben")]


def test_a_duel_whose_loser_is_one_of_several_zeros_is_left_out_with_the_reason(history):
    plan = history.plan("Date,Ada,Ben,Cleo\n2025-01-02,50,0,0\n2025-01-03,50,40,0", game="duel")
    assert totals([found.play for found in plan.new]) == [{"Ada": 50, "Ben": 40}]
    assert "Line 2: Only Ada has a score." in said(plan.report.left_out)
