"""A rating from places alone: openskill's full Bradley-Terry model, with its default settings.

It compares every pair at the table. The Plackett-Luce model can rate a loser above two who share the win.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from history.stats.summary import Finisher

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFullRating


class Ratings:
    """Takes plays oldest first. A rating starts at 0, and is the skill less three times its uncertainty."""

    def __init__(self) -> None:
        from openskill.models import BradleyTerryFull

        self._model = BradleyTerryFull()
        self._ratings: dict[str, BradleyTerryFullRating] = {}

    def rate(self, finishers: Sequence[Finisher]) -> dict[str, float]:
        """The new rating of each of one play's finishers, by person."""
        if not finishers:
            return {}
        teams = [
            [self._ratings.get(player.key) or self._model.rating() for player in finisher.players]
            for finisher in finishers
        ]
        rated = self._model.rate(teams, ranks=[float(finisher.place) for finisher in finishers])
        keys = [player.key for finisher in finishers for player in finisher.players]
        self._ratings.update(zip(keys, (rating for team in rated for rating in team), strict=True))
        return {key: self._ratings[key].ordinal() for key in keys}
