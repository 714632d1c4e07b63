"""The history as a table with a line for each player, which the CSV and the workbook both hold."""

import json
from collections.abc import Sequence

from scoring import Play, Result, score
from scoring.catalogue import fullest, games
from scoring.reading import MOST_POINTS
from scoring.rows import OTHER

Cells = Sequence[object]
AS_TYPED = "as_typed"
_BEFORE_ROWS = ("play_id", "played_at", "game", "expansions", "seat", "player", "board", "side")
_AFTER_ROWS = ("total", "place", "winner", "coins_held", "stages_built", "ended_by", "note", "team")


def as_typed(play: Play, result: Result) -> str:
    """The play as JSON, if a counted row has more points than an import could take. Otherwise empty."""
    points = (abs(value) for standing in result.players for value in standing.points.values())
    return json.dumps(play.to_json()) if max(points, default=0) > MOST_POINTS else ""


class PlayTable:
    def __init__(self) -> None:
        # The rows of every known game, so that the header does not depend on what was played.
        self._rows = (*dict.fromkeys(row.id for game in games() for row in fullest(game).own_rows), OTHER.id)

    def lines(self, play: Play) -> list[Cells]:
        result = score(play)
        has_stages, typed = "stages" in play.rules.count_by_id, as_typed(play, result)
        return [
            (
                *(play.id, play.played_at, play.game, "+".join(play.expansions)),
                *(seat.index + 1, player.name, player.board, player.side),
                *map(standing.points.get, self._rows),
                *(standing.total, standing.place, int(standing.place == 1)),
                seat.count("coins").value if "coins" in play.rules.count_by_id else None,
                seat.count("stages").value if has_stages else None,
                *(play.ended_by.kind if play.ended_by else None, play.note, player.team),
                None if seat.index else typed,
            )
            for player, standing, seat in zip(play.players, result.players, result.seats, strict=True)
        ]

    def whole(self, plays: Sequence[list[Cells]]) -> list[Cells]:
        """With its header. The last column is there only if some play needs it."""
        table = [
            (*_BEFORE_ROWS, *self._rows, *_AFTER_ROWS, AS_TYPED),
            *(one for play in plays for one in play),
        ]
        return table if any(play[0][-1] for play in plays) else [line[:-1] for line in table]
