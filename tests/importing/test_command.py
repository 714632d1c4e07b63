import pytest

from tests.importing.kit import totals
from wonderpad.main import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        if text is not None:
            (tmp_path / "scores.csv").write_text(text, "utf-8")
            flags = (str(tmp_path / "scores.csv"), *flags)
        status = main(["import", *flags, "--data", str(tmp_path / "data")])
        printed = capsys.readouterr()
        return status, printed.err if status else printed.out

    return run


SCORES = "Name,Score\nAna,5\nBo,3\n"


@pytest.mark.parametrize(
    ("text", "named", "cure"),
    [
        ("Date,Name,Score\n03/04/2025,Ana,5", "--day-first or --month-first", ["--month-first"]),
        ("Name,Score,My luck\nAna,5,1", "--column 'My luck=ignore'", ["--column", "My luck=ignore"]),
        (SCORES + "Ana,1\nBo,2", "--split repeat", ["--split", "2"]),
        ('[{"game": "duel", "players": [{"name": "A"}]}, {}]', "--skip-unreadable", ["--skip-unreadable"]),
    ],
)
def test_an_ambiguity_is_refused_with_its_cure(run, history, text, named, cure):
    status, message = run(text)
    assert (status, named in message, history.plays) == (2, True, [])
    assert run(text, *cure)[0] == 0 and history.plays


def test_a_dry_run_says_what_it_would_take_and_leave(run, history):
    status, report = run(SCORES + "Total,8", "--dry-run")
    assert (status, history.plays) == (0, [])
    assert "Would add 1 play" in report and "Line 4: It sums up other lines." in report


def test_a_file_without_one_readable_play_is_refused(run):
    status, message = run("Name,Score\nAna,5\nBo,3\nCy,lots")
    assert (status, "Line 4: Score: 'lots'" in message) == (2, True)


def test_the_last_import_can_be_undone_once(run, history):
    run(SCORES)
    run("Name,Score\nAna,9\nBo,8")
    assert run(None, "--undo") == (0, "Removed 1 play.\n")
    assert totals(history.plays) == [{"Ana": 5, "Bo": 3}]
    assert run(None, "--undo")[0] == 2


def test_an_unknown_game_is_refused_with_the_known_ones(run):
    status, message = run(SCORES, "--game", "chess")
    assert (status, "architects" in message) == (2, True)
