"""Scores a play."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scoring.checks import ALWAYS
from scoring.play import Play
from scoring.ranking import Ranking, rank
from scoring.seat import Problem, Seat, seats_of


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's result. `points` has the rows that are not blank, in pad order."""

    name: str
    points: dict[str, int]
    total: int | None
    place: int | None


@dataclass(frozen=True)
class Result:
    """`players` are in seating order. `seats` and `ranking` hold the working, and are not public."""

    players: tuple[Standing, ...]
    seats: tuple[Seat, ...]
    ranking: Ranking

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players if player.place == 1)

    @property
    def decided_by(self) -> str:
        return self.ranking.decided_by

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """All of them at once. They are looked for on first use, which statistics never make."""
        return (*self._checked(), *self.ranking.problems)

    def _checked(self) -> Iterator[Problem]:
        for check in (*ALWAYS, *self.seats[0].game.checks):
            yield from check.find(self.seats)

    def to_json(self) -> dict[str, Any]:
        return {
            "players": [
                {
                    "name": player.name,
                    "points": player.points,
                    "total": player.total,
                    "place": player.place,
                    "working": {
                        row: [{"text": str(term.text), "points": term.points} for term in seat.working(row)]
                        for row in player.points
                        if seat.working(row)
                    },
                }
                for player, seat in zip(self.players, self.seats, strict=True)
            ],
            "winners": list(self.winners),
            "decided_by": self.decided_by,
            "reason": str(self.ranking.reason),
            "problems": [
                {"player": problem.player, "row": problem.row, "message": problem.message}
                for problem in self.problems
            ],
        }


def score(play: Play) -> Result:
    """Points, places and problems. It never fails: what the rules do not allow is among the problems."""
    seats = tuple(seats_of(play)[: len(play.players)])
    points = [
        {row: value for row in seat.game.rows if (value := seat.points(row)) is not None} for seat in seats
    ]
    totals = [
        sum(rows.values()) if rows else player.total
        for rows, player in zip(points, play.players, strict=True)
    ]
    ranking = rank(play, seats, totals)
    standings = (
        Standing(player.name, points[index], totals[index], ranking.places.get(index))
        for index, player in enumerate(play.players)
    )
    return Result(tuple(standings), seats, ranking)
