"""Short ways to write a play, so that a test reads like its rule."""

import re
from pathlib import Path

from scoring import read_play, score

NAMES = ("North", "East", "South", "West", "Fifth", "Sixth", "Seventh", "Eighth")
_NOT_ROWS = ("board", "side", "city", "total", "place", "team", "seat_id")


def _example_game():
    page = Path(__file__).resolve().parents[2] / "docs" / "adding-a-game.md"
    names = {}
    exec(re.search(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)[1], names)
    return names["DECLARES"][0]


ORCHARD = _example_game()


def seat(**entries):
    """Keywords are rows, apart from `board`, `side`, `city` and the other keys of a player."""
    own = {key: entries.pop(key) for key in _NOT_ROWS if key in entries}
    return {**own, "rows": entries}


def table(*seats, game="7-wonders", expansions=(), players=None, **more):
    """Blank seats are added up to `players`, by default the least that the game takes."""
    players = players or (3 if game.startswith("7-wonders") else 2)
    seats = (*seats, *[{}] * (players - len(seats)))
    named = [{"name": name, **entries} for name, entries in zip(NAMES, seats, strict=False)]
    return read_play({"game": game, "expansions": expansions, "players": named, **more})


def points(row, *seats, **options):
    """The first seat's points in a row."""
    return score(table(*seats, **options)).players[0].points[row]


def slips(*seats, **options):
    """Where the problems are, leaving out ties."""
    result = score(table(*seats, **options))
    return {
        (problem.player, problem.row) for problem in result.problems if problem not in result.ranking.problems
    }


def symbols(gears, compasses, tablets, **effects):
    return {"gears": gears, "compasses": compasses, "tablets": tablets, **effects}


def cards(*ids, **more):
    return {"cards": ids, **more}
