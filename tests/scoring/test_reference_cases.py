import json

import pytest

from scoring import read_play, score
from tests.shared import shared_file


def cases(name):
    lines = shared_file(f"cases/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for number, line in enumerate(lines, 1):
        case = json.loads(line)
        yield f"{name} line {number}", score(read_play(case["play"])), case["expect"]


@pytest.mark.parametrize("name", ["pad", "real-games", "counted", "family"])
def test_plays_give_their_known_results(name):
    for where, result, expect in cases(name):
        for player, points in zip(result.players, expect.get("points", ()), strict=False):
            assert {row: player.points.get(row) for row in points or {}} == (points or {}), where
        for key, attribute in (("totals", "total"), ("places", "place")):
            for player, value in zip(result.players, expect.get(key, ()), strict=False):
                assert value in (None, getattr(player, attribute)), where
        assert list(result.winners) == expect.get("winners", list(result.winners)), where
        assert result.decided_by == expect.get("decided_by", result.decided_by), where


def test_slips_are_found_in_their_row():
    for where, result, expect in cases("problems"):
        assert expect["problem_in"] in [problem.row for problem in result.problems], where


def test_real_games_raise_no_alarm_beyond_a_tie_that_needs_coins():
    for where, result, _ in cases("real-games"):
        assert [
            problem.message for problem in result.problems if not (problem.row == "coins" and problem.asks)
        ] == [], where
