"""One sheet that holds several games, each under its title."""

import pytest

from history.importing import Question
from tests.importing.kit import as_xlsx, said, totals, workbook

HEADER = "Date,Ada,Ben,Cleo\n"
OURS = HEADER + "2025-03-14,52,61,47\n2025-03-21,44,50,49\n"
TOTALS = [{"Ada": 52, "Ben": 61, "Cleo": 47}, {"Ada": 44, "Ben": 50, "Cleo": 49}]
OTHER = "2025-03-22,72,81,67\n"


@pytest.mark.parametrize("saved", [str.encode, lambda text: as_xlsx(text.encode())])
@pytest.mark.parametrize(
    "text",
    [
        f"7 Wonders\n{OURS}\nCarcassonne\n{HEADER}{OTHER}",
        f"7 Wonders\n{OURS}\nCarcassonne\n{OTHER}",
        f"{OURS}Carcassonne\n{HEADER}{OTHER}",
        f"Carcassonne\n{HEADER}{OTHER}\n7 Wonders\n{OURS}",
    ],
)
def test_an_unknown_title_is_asked_about_and_the_answer_is_remembered(history, text, saved):
    with pytest.raises(Question, match="Carcassonne may hold another game"):
        history.plan(saved(text))
    plan = history.take(saved(text), sheets={"Carcassonne": "ignore"})
    assert "Carcassonne: You left it out." in said(plan.report.left_out)
    assert totals(history.plays) == TOTALS
    assert history.read(saved(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        f"{OURS}\nDuel\n2025-03-22,60,55,\n",
        f"7 Wonders\n{OURS}7 Wonders Duel\nDate,Ada,Ben\n2025-03-22,60,55\n",
        f"7 Wonders\n{HEADER}2025-03-14,52,61,47\nDuel\n2025-03-22,60,55\n7 Wonders\n2025-03-21,44,50,49\n",
        "7 Wonders\n,Ada,Ben,Cleo\nBlue,50,60,40\nRed,2,1,7\n\n,Ada,Ben,Cleo\nBlue,40,50,40\nRed,4,0,9\n"
        "\nDuel\n,Ada,Ben\nBlue,50,55\nRed,10,0\n",
    ],
)
def test_the_plays_under_a_games_title_are_of_that_game(history, text):
    plays = history.read(text)
    assert [play.game for play in plays] == ["7-wonders", "7-wonders", "duel"]
    assert totals(plays) == [*TOTALS, {"Ada": 60, "Ben": 55}]


@pytest.mark.parametrize("line", ["Ben was ill\n", f"\nSeason 2\n{HEADER}", f"\nApril\n{HEADER}"])
def test_a_remark_or_a_period_changes_no_game(history, line):
    plays = history.read(f"7 Wonders\n{OURS}{line}{OTHER}")
    assert [play.game for play in plays] == ["7-wonders"] * 3


@pytest.mark.parametrize(
    ("text", "duel"),
    [
        ("Ada,Ben,Cleo\n52,61,47\n40,50,45\nill,away,DNP\n\nDuel\n60,55\n", {"Ada": 60, "Ben": 55}),
        ("Name,Score\nAda,52\nBen,61\nCleo,47\nDov,DNP\n\nDuel\nAda,60\nBen,55\n", {"Ada": 60, "Ben": 55}),
        (f"{OURS},Dov,Eve,Gus\n{OTHER}\nDuel\n2025-03-23,60,55\n", {"Dov": 60, "Eve": 55}),
    ],
)
def test_a_title_without_a_header_takes_the_last_header_and_no_other_line_of_words(history, text, duel):
    assert totals([play for play in history.read(text) if play.game == "duel"]) == [duel]


DUEL = "\nDuel\nDate,Ada,Ben\n2025-03-22,60,55\n"
DUEL_TOTALS = {"Ada": 60, "Ben": 55}


def tabs(**texts):
    return workbook(**{name: [line.split(",") for line in text.split("\n")] for name, text in texts.items()})


def test_a_title_changes_the_game_on_each_of_several_tabs(history):
    file = tabs(Sheet1=OURS + DUEL, Sheet2=(OURS + DUEL).replace("2025", "2026"))
    assert [play.game for play in history.read(file)] == ["7-wonders", "7-wonders", "duel"] * 2
    assert totals(history.read(file, sheets={"Duel": "ignore"})) == TOTALS * 2
    assert totals(history.read(file, sheets={"Sheet2": "ignore"})) == [*TOTALS, DUEL_TOTALS]


def test_an_unknown_title_on_one_of_several_tabs_is_asked_about(history):
    file = tabs(Sheet1=OURS, Sheet2=f"{OURS}\nCarcassonne\n{HEADER}{OTHER}".replace("2025", "2026"))
    with pytest.raises(Question, match="Carcassonne may hold another game"):
        history.plan(file)
    assert totals(history.read(file, sheets={"Carcassonne": "ignore"})) == TOTALS * 2


@pytest.mark.parametrize(
    "other",
    [
        {"Tabla": "7 Wonders\nName,Points\nAda,96\nBen,111\nCleo,96\n\nDuel\nName,Points\nAda,121\nBen,120"},
        {"Splendor": HEADER + OTHER + DUEL},
    ],
)
def test_titles_bring_in_no_standings_and_no_part_of_another_games_tab(history, other):
    assert totals(history.read(tabs(Wonders=OURS, **other))) == TOTALS


def test_a_tabs_game_holds_under_a_title_that_names_none(history):
    text = "Our evenings\nDate,Ada,Ben\n2025-03-22,60,55\n\nArchitects\n2025-03-23,40,35"
    assert [play.game for play in history.read(tabs(Duel=text))] == ["duel", "architects"]
