"""What is a play, what a cell says, and what a tab holds."""

import pytest

from history.importing import Question
from scoring import Refusal, score
from tests.importing.kit import said, totals, winners, workbook

FIRST, SECOND = {"Ada": 52, "Ben": 61, "Cleo": 47}, {"Dov": 44, "Eve": 50, "Fay": 49}
EIGHT = FIRST | {"Gus": 58} | SECOND | {"Hal": 39}


def lines(game, *before):
    return "".join(",".join(map(str, (*before, *player))) + "\n" for player in game.items())


@pytest.mark.parametrize(
    "text",
    [
        "Date,Name,Score\n" + lines(EIGHT, "2025-03-14"),
        "Datum,Runde,Spieler,Punkte\n" + lines(EIGHT, "2025-03-14", 1),
        f"{','.join(EIGHT)}\n{','.join(map(str, EIGHT.values()))}",
    ],
)
def test_too_many_for_one_table_is_asked_about_and_each_answer_works(history, text):
    with pytest.raises(Question, match="more than one table") as asked:
        history.plan(text)
    sizes = [
        [len(play.players) for play in history.read(text, **vars(one.options))] for one in asked.value.choices
    ]
    assert sizes == [[4, 4], [8]]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Score,Won\nAda,52,\nBen,61,x\nCleo,47,\nDov,44,\nEve,50,x\nFay,49,",
        "Name,Score,Board\nAda,52,Giza\nBen,61,Rhodes\nCleo,47,Babylon\nDov,44,Rhodes\nEve,50,\nFay,49,",
        "Players,Name,Score\n" + lines(FIRST | SECOND, 3),
        "Location,Name,Score\n" + lines(FIRST, "Home") + lines(SECOND, "Club"),
        "Ada,Ben,Cleo,,Dov,Eve,Fay\n52,61,47,,44,50,49",
    ],
)
def test_six_with_two_winners_a_board_twice_or_a_gap_are_asked_about(history, text):
    with pytest.raises(Question, match="more than one table"):
        history.plan(text)
    assert totals(history.read(text, split=3)) == [FIRST, SECOND]


def test_a_pad_has_no_player_who_is_a_formula(history):
    assert totals(history.read(",Ada,Ben,Cleo,Max\nBlue,50,60,40,60\nRed,2,1,7,7\nTotal,52,61,47,61")) == [
        FIRST
    ]


def test_four_never_play_one_duel(history):
    text = "Match,Name,Score\n" + lines(FIRST | {"Gus": 58}, 1)
    with pytest.raises(Question):
        history.plan(text, game="duel")
    assert winners(history.read(text, game="duel", split=2)) == [("Ben",), ("Gus",)]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Round,Table,Name,Score\n"
        + lines(FIRST, "2025-03-14", 1, "A")
        + lines(SECOND, "2025-03-14", 1, "B"),
        "Date,Name,Score,Rank\n2025-03-14,Ada,52,2\n,Ben,61,1\n,Cleo,47,3\n,Dov,44,3\n,Eve,50,1\n,Fay,49,2",
        ",Ada,Ben,Cleo,,Dov,Eve,Fay\nBlue,50,60,40,,40,50,40\nRed,2,1,7,,4,0,9",
        "2 May 2025,Ada,Ben,Cleo,,,3 May 2025,Dov,Eve,Fay\n"
        "Bleu,50,60,40,,,Rouge,4,0,9\nRouge,2,1,7,,,Bleu,40,50,40",
        ",Ada,Ben,Cleo,,Dov,Eve,Fay\nBlue,50,60,40,Blue,40,50,40\nRed,2,1,7,Red,4,0,9",
        ",Table 1,,,Table 2\n,Ada,Ben,Cleo,Dov,Eve,Fay\nBlue,50,60,40,40,50,40\nRed,2,1,7,4,0,9",
        "Name,Score,,Name,Score\nAda,52,,Dov,44\nBen,61,,Eve,50\nCleo,47,,Fay,49",
    ],
)
def test_two_tables_are_two_plays_where_the_file_shows_it(history, text):
    assert totals(history.read(text)) == [FIRST, SECOND]


def test_the_same_people_twice_along_one_line_are_two_pads(history):
    assert len(history.read(",Ada,Ben,Ada,Ben\nBlue,50,60,40,45\nRed,2,1,7,0")) == 2


def test_an_empty_column_between_all_players_parts_nothing(history):
    assert totals(history.read(",Ada,,Ben,,Cleo\nBlue,50,,60,,40\nRed,2,,1,,7")) == [FIRST]


def test_standings_beside_the_games_are_no_play(history):
    plan = history.take("Date,Ada,Ben,Cleo,,Player,Wins\n2025-03-14,52,61,47,,Ada,0\n,,,,,Ben,1\n,,,,,Cleo,0")
    assert totals(history.plays) == [FIRST] and "no scores" in said(
        plan.report.remarks + plan.report.left_out
    )


@pytest.mark.parametrize(
    ("line", "slip"), [(0, "2025-03-1x"), (1, "2052-03-14"), (1, ""), (2, "2025-0314"), (3, "2025-03-41")]
)
def test_a_slip_in_one_date_does_not_drop_the_player(history, line, slip):
    table = (lines(FIRST, "2025-03-14") + lines(FIRST | {"Ada": 30}, "2025-03-21")).splitlines()
    table[line] = slip + table[line][10:]
    assert totals(history.read("\n".join(["Date,Name,Score", *table]))) == [FIRST, FIRST | {"Ada": 30}]


@pytest.mark.parametrize(
    "slip", ["2025-03-14,11,7 Wonders", "2025-03-14,,7 Wonders", "2025-03-14,1,7 Wodners", "2025-03-14,1,"]
)
def test_a_slip_in_one_number_or_game_does_not_drop_the_player(history, slip):
    table = lines(FIRST, "2025-03-14,1,7 Wonders") + lines(FIRST | {"Ada": 30}, "2025-03-14,2,7 Wonders")
    table = table.splitlines()
    table[1] = f"{slip},Ben,61"
    assert totals(history.read("\n".join(["Date,No,Game,Name,Score", *table]))) == [
        FIRST,
        FIRST | {"Ada": 30},
    ]


def test_lines_that_lack_their_date_in_several_games_do_not_become_a_game(history):
    game = "{0},Ada,52\n{0},Ben,61\n,{1},47\n{0},Dov,44\n"
    text = "Date,Name,Score\n" + game.format("2025-03-14", "Cleo") + game.format("2025-03-21", "Eve")
    assert [sorted(play) for play in totals(history.read(text))] == [
        ["Ada", "Ben", "Cleo", "Dov"],
        ["Ada", "Ben", "Dov", "Eve"],
    ]


def test_one_line_of_another_game_among_a_games_lines_stays_out_of_it(history):
    text = "Game,Name,Score\n7 Wonders,Ada,52\nCatan,Gus,9\n7 Wonders,Ben,61\n7 Wonders,Cleo,47"
    assert totals(history.read(text)) == [FIRST]
    with pytest.raises(Question, match="Line 3: Gus stands alone"):
        history.plan(text.replace("Catan", "7WD"))


def test_a_line_that_lost_its_first_cell_costs_its_game_and_adds_nobody(history):
    table = lines(FIRST, "2025-03-14").replace("2025-03-14,Ben", "Ben") + lines(FIRST, "2025-03-21")
    plan = history.take(f"Date,Name,Score\n{table}")
    assert [play.played_at for play in history.plays] == ["2025-03-21"]
    assert "Line 3: There are points without a player's name." in said(plan.report.left_out)


def test_a_line_with_the_next_games_number_stays_in_its_own_game(history):
    table = lines(FIRST, "1").replace("1,Ben", "2,Ben") + lines(FIRST | {"Ada": 30}, "2")
    assert totals(history.read(f"No,Name,Score\n{table}")) == [FIRST, FIRST | {"Ada": 30}]


@pytest.mark.parametrize(
    "marks",
    [
        ["2025-03-14", "2025-03-15", "2025-03-16"],
        ["2025-03-14 20:00", "2025-03-14 20:00", "2025-03-14 20:30"],
    ],
)
def test_a_game_that_falls_apart_into_games_of_one_is_asked_about(history, marks):
    table = "".join(f"{mark},{name},{FIRST[name]}\n" for mark, name in zip(marks, FIRST, strict=True))
    with pytest.raises(Question, match="stands alone"):
        history.plan(f"Date,Name,Score\n{table}" + lines(FIRST, "2025-03-21"))


def test_a_log_of_one_person_may_hold_a_whole_game_too(history):
    text = "Date,Name,Score\n2025-03-01,Ada,40\n2025-03-08,Ada,45\n" + lines(FIRST, "2025-03-21")
    assert totals(history.read(text)) == [{"Ada": 40}, {"Ada": 45}, FIRST]


@pytest.mark.parametrize("slip", ["2025-03-22", "2025-03-2x"])
def test_a_slip_in_the_date_on_one_players_tab_is_asked_about(history, slip):
    tabs = {
        name: [
            ["Date", "Score"],
            ["2025-03-14", total],
            [slip if name == "Ben" else "2025-03-21", 99 - total],
        ]
        for name, total in FIRST.items()
    }
    with pytest.raises(Question, match="Ben, line 3: Ben stands alone"):
        history.plan(workbook(**tabs))


@pytest.mark.parametrize(
    "table",
    [
        "{0}\n{1}\n,96,111,96\n{2}\n{0}\n{1}\n{2}\n{0}",
        "{0}\n{1}\n,96,111,96\n{2}\n{0}\n{1}\n{2}\n{0}\n,230,252,271\n,326,363,367",
        "{0}\n{1}\n,96,111,#REF!\n{2}\n{0}\n{1}\n{2}\n{0}",
        ",326,363,367\n{0}\n{1}\n{2}\n{0}\n{1}\n{2}\n{0}",
        "{0}\n{1}\n{2}\n{0}\n{1}\n{2}\n{0}\n,326,363,367\n,47,52,52\n,0,5,2",
    ],
)
@pytest.mark.parametrize("day", ["2025-03-14", ""])
def test_lines_of_sums_without_a_label_are_no_plays_wherever_they_stand(history, table, day):
    games = [(52, 61, 47), (44, 50, 49), (41, 40, 64)]
    text = table.format(*(f"{day},{a},{b},{c}" for a, b, c in games))
    expected = [dict(zip(FIRST, games[number % 3], strict=True)) for number in range(7)]
    assert totals(history.read(f"Date,Ada,Ben,Cleo\n{text}")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Date,Name,Score\n{games}\n,Ada,82\n,Ben,122\n,Cleo,94",
        "Date,Name,Score\n{games}Total,Ada,82\n,Ben,122\n,Cleo,94",
        "Date,Name,Score\n{games}\n,Name,Total\n,Ben,122\n,Cleo,94\n,Ada,82",
        "Date,Ada,Ben,Cleo,,Name,Total\n2025-03-14,52,61,47,,Ben,122\n2025-03-21,30,61,47,,Cleo,94\n,,,,,Ada,82",
        "Name,Peli 1,Peli 2,Total\nAda,52,30,82\nBen,61,61,122\nCleo,47,47,94",
    ],
)
def test_each_players_sum_under_or_beside_the_games_is_no_play(history, text):
    games = lines(FIRST, "2025-03-14") + lines(FIRST | {"Ada": 30}, "2025-03-21")
    assert totals(history.read(text.format(games=games))) == [FIRST, FIRST | {"Ada": 30}]


def test_unknown_columns_as_large_as_scores_are_not_added_up_to_one_game(history):
    with pytest.raises(Question, match="what does 'Jan' hold"):
        history.plan("Name,Jan,Feb,Total\nAda,52,44,96\nBen,61,50,111\nCleo,47,49,96")
    parts = "Name,Age 1,Age 2,Total\nAda,22,30,52\nBen,21,40,61\nCleo,17,30,47"
    assert totals(history.read(parts)) == [FIRST]


def test_a_line_of_other_names_heads_the_scores_under_it(history):
    text = "Date,Ada,Ben,Cleo\n2025-03-14,52,61,47\n{}\n2025-03-21,44,50,49"
    assert totals(history.read(text.format(",Dov,Eve,Fay"))) == [FIRST, SECOND]
    for other in (",Giza,Rhodes,Babylon", ",Lost,Won,Absent", ",so close,what a game"):
        assert totals(history.read(text.format(other)))[1] == {"Ada": 44, "Ben": 50, "Cleo": 49}


def test_a_real_date_on_one_line_beside_a_game_is_asked_about(history):
    text = "Date,Name,Score\n" + lines(FIRST, "2025-03-14") + "2025-03-15,Gus,58"
    with pytest.raises(Question, match="Line 5: Gus"):
        history.plan(text)
    assert totals(history.read(text, as_read=True)) == [FIRST, {"Gus": 58}]


def test_games_that_share_a_round_stay_apart(history):
    plan = history.take("Round,Game,Name,Score\n1,Duel,Ada,71\n1,Azul,Ben,40\n1,Duel,Eve,55\n1,Azul,Fay,44")
    assert (totals(history.plays), plan.report.other_games) == ([{"Ada": 71, "Eve": 55}], {"Azul": 1})


def test_plays_that_only_another_game_allows_are_asked_about(history):
    text = "Game,Name,Military,Science\n" + "".join(f"{n},Ada,10,3\n{n},Ben,0,{n}\n" for n in (1, 2, 3))
    with pytest.raises(Question, match="impossible in 7 Wonders") as asked:
        history.plan(text)
    assert [choice.options.game for choice in asked.value.choices] == ["duel", "7-wonders"]


def test_a_line_that_says_someone_did_not_play_leaves_the_others(history):
    plan = history.take("Name,Score\n" + lines(FIRST | {"Gus": "DNP"}))
    assert (totals(history.plays), said(plan.report.left_out)) == ([FIRST], "Line 5: Gus did not play.")


def test_figures_side_by_side_are_no_sum(history):
    plan = history.take("Date,Ada,Ben\n2025-03-14,61-54,40\n2025-03-21,=61-4,40")
    assert totals(history.plays) == [{"Ada": 57, "Ben": 40}]
    assert "Line 2: Ada: '61-54' is several figures" in said(plan.report.left_out)


def test_three_figures_under_science_are_symbols_and_a_total_can_show_a_subtraction(history):
    assert totals(history.read("Name,Wissenschaft\nAda,3/2/1\nBen,0-0-2")) == [{"Ada": 21, "Ben": 4}]
    assert totals(history.read("Name,Coins,Blue,Total\nAda,9-2,10,17")) == [{"Ada": 17}]
    assert totals(history.read("Name,Military\nAda,9-2")) == [{"Ada": 7}]


def test_debt_costs_points_with_or_without_its_sign(history):
    assert totals(history.read("Joueur,Bleu,Dettes\nAda,20,3\nBen,19,-1")) == [{"Ada": 17, "Ben": 18}]


@pytest.mark.parametrize(
    ("cell", "how"),
    [
        ("Ben-military", "military"),
        ("ben (Wissenschaft)", "science"),
        ("Victoire militaire de Ben", "military"),
        ("Ben - sci", "science"),
        ("Ben (ciencia)", "recorded"),
        ("B", "recorded"),
        ("Benn: military", "military"),
    ],
)
def test_a_winner_may_come_with_the_way_of_winning(history, cell, how):
    (play,) = history.read(f"Ada,Ben,Winner\n44,29,{cell}", game="duel")
    assert (score(play).winners, score(play).decided_by) == (("Ben",), how)


def test_a_winner_who_is_nobody_is_asked_about_unless_the_best_are_level(history):
    with pytest.raises(Question, match="'Zed' is none of the players"):
        history.plan("Ada,Ben,Winner\n44,29,Zed")
    assert winners(history.read("Ada,Ben,Winner\n44,44,Draw")) == [("Ada", "Ben")]


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Ben,Cleo\n52,61,47\n60,41,55\n112,102,102\n56,51,51",
        "Date,Ada,Ben,Cleo\n2025-03-01,52,61,47\n2025-03-02,60,41,55\n2025-03-03,#REF!,41,55",
        "Game,Ada,Ben,Cleo\n1,52,61,47\n2,60,41,55\nBeste,60,61,55",
        "Game,Name,Score\n1,Ada,52\n1,Ben,61\n1,Cleo,47\n1,Summa,160\n2,Ada,60\n2,Ben,41\n2,Cleo,55",
        "Player,Game 1,Game 2,Total\nAda,52,60,112\nBen,61,41,102\nCleo,47,55,102",
        ",14.03.2025,21.03.2025\nAda,52,60\nBen,61,41\nCleo,47,55",
    ],
)
def test_sums_errors_and_a_column_for_each_game(history, text):
    assert totals(history.read(text)) == [FIRST, {"Ada": 60, "Ben": 41, "Cleo": 55}]


def test_a_pad_with_unknown_rows_is_read_by_its_sum(history):
    text = ",Ada,Ben,Cleo\nWonder,10,7,3\nMunten,2,3,4\nBlauw,40,51,40\nTotaal,52,61,47"
    assert totals(history.read(text)) == [FIRST]


def test_zeros_and_blanks_in_a_duel(history):
    text = "Date,Ada,Ben,Winner\n2025-03-01,0,55,\n2025-03-02,0,0,Ada\n2025-03-03,,,Ben\n2025-03-04,0,0,"
    plays, unscored = history.read(text, game="duel"), {"Ada": None, "Ben": None}
    assert totals(plays) == [{"Ada": 0, "Ben": 55}, unscored, unscored]
    assert winners(plays) == [("Ben",), ("Ada",), ("Ben",)]


def test_a_team_column_makes_teams(history):
    (play,) = history.read("Name,Team,Score,Rank\nAda,A,70,2\nBen,A,31,2\nCleo,B,64,1\nDov,B,64,1")
    assert [(team.total, team.place) for team in score(play).teams] == [(101, 2), (128, 1)]
    assert not any(player.place for player in play.players)


def test_dice_is_known_by_its_rows(history):
    (play,) = history.read("Name,Barracks West,Agora,Market,Leaders\nAda,4,9,3,2\nBen,1,6,0,5")
    assert (play.game, play.players[0].rows) == (
        "7-wonders-dice",
        {"barracks-west": 4, "blue": 9, "yellow": 3, "gallery": 2},
    )


def tab(*games, day=1):
    return [["Date", *games[0]], *([f"2025-03-{day + n:02}", *game.values()] for n, game in enumerate(games))]


GAMES = tab(FIRST, {"Ada": 60, "Ben": 41, "Cleo": 55})


def test_each_tab_has_the_game_of_its_name_or_is_left_out_and_can_be_told_otherwise(history):
    duel = tab({"Ada": 61, "Ben": 50}, day=5)
    data = workbook(
        **{
            "Azul": tab(SECOND, day=7),
            "Splendor Duel 2025": tab(SECOND, day=8),
            "7W Duell 2025": duel,
            "Architectes": tab(FIRST),
            "2024": tab(SECOND, day=9),
        }
    )
    assert [play.game for play in history.read(data)] == ["duel", "architects", "7-wonders"]
    assert said(history.plan(data).report.omissions).startswith("Azul: Tabs are named for their games")
    told = {"azul": "7-wonders-dice", "Architectes": "ignore"}
    assert [play.game for play in history.read(data, sheets=told)] == ["7-wonders-dice", "duel", "7-wonders"]
    with pytest.raises(Refusal, match="no tab 'Catan'"):
        history.plan(data, sheets={"Catan": "ignore"})


@pytest.mark.parametrize("first", ["7 Cudów Świata", "Siedem Cudów"])
def test_a_tab_for_two_among_tabs_named_in_an_unknown_language_is_asked_about(history, first):
    with pytest.raises(Question, match="tab Pojedynek"):
        history.plan(workbook(**{first: GAMES, "Pojedynek": tab({"Ada": 61, "Ben": 50}, day=5)}))


def test_a_tab_with_another_name_or_quite_other_scores_is_asked_about(history):
    with pytest.raises(Question, match="tab Wingspan"):
        history.plan(workbook(Wingspan=tab(SECOND, day=9), Sheet1=GAMES))
    with pytest.raises(Question, match="Catan"):
        history.plan(workbook(Spiele=GAMES, Catan=tab({"Ada": 10, "Ben": 7, "Cleo": 8}, day=9)))


@pytest.mark.parametrize(
    "summary",
    [
        [["Player", "Total"], ["Ada", 112], ["Ben", 102], ["Cleo", 102]],
        [
            ["Jugador", "Partidas", "Victorias", "Media"],
            ["Ada", 2, 1, 56],
            ["Ben", 2, 1, 51],
            ["Cleo", 2, 0, 51],
        ],
        [["Ada", "Ben", "Cleo"], [60, 61, 55]],
        [["Board", "Uses", *(f"Figure {n}" for n in range(30))], ["Gizah", *range(31)]],
    ],
)
def test_a_tab_that_sums_up_is_left_out_without_a_question(history, summary):
    plan = history.plan(workbook(Resumen=summary, Partidas=GAMES))
    assert (len(plan.new), said(plan.report.omissions)[:8]) == (2, "Resumen:")


def test_tabs_for_each_player_are_put_together(history):
    header = ["Datum", "Punkte", "Total Players"]
    tabs = {
        name: [header, ["14.03.2025", total, 3], ["14.03.2025", total - 9, 3]]
        for name, total in FIRST.items()
    }
    assert totals(history.read(workbook(**tabs))) == [
        FIRST,
        {name: total - 9 for name, total in FIRST.items()},
    ]


def test_a_game_on_two_tabs_counts_once(history):
    plan = history.plan(workbook(Games=GAMES, March=GAMES[:2]))
    assert len(plan.new) == 2 and "March, line 2: The same game is on another tab" in said(
        plan.report.left_out
    )


def test_a_game_or_a_single_play_can_be_unticked(history):
    data = workbook(Games=GAMES, Duel=tab({"Ada": 61, "Ben": 50}, day=5))
    plan = history.plan(data, without_games=frozenset(["duel"]), without_lines=frozenset(["Games:3"]))
    assert (totals(found.play for found in plan.new), len(plan.unticked)) == ([FIRST], 2)


def test_a_count_of_wins_under_the_games_is_no_play(history):
    plan = history.plan("Date,Ada,Ben,Cleo\n2025-03-01,52,61,47\n2025-03-02,60,41,55\n,1,1,0")
    assert (len(plan.new), said(plan.report.left_out)) == (2, "Line 4: It sums up other lines.")


@pytest.mark.parametrize(
    "tabs",
    [
        {"7 Wonders scores": GAMES, "Wingspan scores": tab(SECOND, day=9)},
        {"Sheet1": [["7 Wonders"], *GAMES], "Sheet2": [["Carcassonne"], *tab(SECOND, day=9)]},
    ],
)
def test_beside_a_tab_of_ours_an_unknown_word_in_a_name_or_heading_is_asked_about(history, tabs):
    with pytest.raises(Question, match="may hold another game") as asked:
        history.plan(workbook(**tabs))
    assert len(history.read(workbook(**tabs), **vars(asked.value.choices[-1].options))) == 2


@pytest.mark.parametrize("order", [1, -1])
def test_standings_among_tabs_without_dates_are_left_out(history, order):
    second = {"Ada": 60, "Ben": 41, "Cleo": 55}
    tabs = {"Overall": {"Ada": 112, "Ben": 102, "Cleo": 102}, "Night 1": FIRST, "Night 2": second}
    data = workbook(**{name: [["Player", "Score"], *tabs[name].items()] for name in list(tabs)[::order]})
    assert totals(history.read(data)) == [FIRST, second][::order]


def test_two_rows_that_happen_to_be_the_mean_drop_no_player_from_a_pad(history):
    assert totals(history.read(",Ada,Ben,Cleo\nRed,2,6,4\nBlue,20,10,15")) == [
        {"Ada": 22, "Ben": 16, "Cleo": 19}
    ]


@pytest.mark.parametrize(("header", "between"), [("Timestamp", " "), ("Date,Time", ",")])
def test_a_form_that_is_filled_in_across_midnight_is_one_game(history, header, between):
    moments = ["14_23:58:01,Ada,52", "14_23:59:30,Ben,61", "15_00:01:10,Cleo,47", "15_00:02:10,Dov,40"]
    moments += ["15_20:10:00,Ada,52", "15_20:11:00,Ben,61", "15_20:12:00,Cleo,47"]
    text = f"{header},Name,Score\n" + "".join(f"2025-03-{one}\n" for one in moments).replace("_", between)
    plays = history.read(text)
    assert totals(plays) == [FIRST | {"Dov": 40}, FIRST]
    assert [play.played_at[:10] for play in plays] == ["2025-03-14", "2025-03-15"]
