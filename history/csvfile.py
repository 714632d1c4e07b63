"""The CSV export: one line for each player of each play."""

import csv
import io
import re
from collections.abc import Sequence

from scoring import Play, score
from scoring.catalogue import fullest, games
from scoring.game import OTHER

BEFORE_ROWS = ("play_id", "played_at", "game", "expansions", "seat", "player", "board", "side")
AFTER_ROWS = ("total", "place", "winner", "coins_held", "stages_built", "ended_by", "note")
# Leading apostrophes count too, so that text which already looks escaped comes back as it was.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def escape(text: str) -> str:
    """Text that no spreadsheet runs as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unescape(text: str) -> str:
    """Undoes `escape`, and leaves any other text alone."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def row_columns() -> tuple[str, ...]:
    """The rows of every known game, so that the header does not depend on what was played."""
    rows = dict.fromkeys(row.id for game in games() for row in fullest(game).own_rows)
    return (*rows, OTHER.id)


def header(rows: Sequence[str], delimiter: str) -> bytes:
    return _written([(*BEFORE_ROWS, *rows, *AFTER_ROWS)], delimiter).encode("utf-8-sig")


def lines(play: Play, rows: Sequence[str], delimiter: str) -> bytes:
    result = score(play)
    has_stages = "stages" in play.rules.count_by_id
    table = [
        (
            play.id,
            play.played_at,
            play.game,
            "+".join(play.expansions),
            seat.index + 1,
            player.name,
            player.board,
            player.side,
            *map(standing.points.get, rows),
            standing.total,
            standing.place,
            int(standing.place == 1),
            seat.part("coins", "held").value,
            seat.count("stages").value if has_stages else None,
            play.ended_by.kind if play.ended_by else None,
            play.note,
        )
        for player, standing, seat in zip(play.players, result.players, result.seats, strict=True)
    ]
    return _written(table, delimiter).encode()


def _written(table: Sequence[Sequence[object]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [escape(cell) if isinstance(cell, str) else cell for cell in line] for line in table
    )
    return text.getvalue()
