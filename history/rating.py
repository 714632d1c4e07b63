"""A rating from places alone: openskill's Plackett-Luce model, with its default settings."""

from typing import TYPE_CHECKING

from history.summary import Summary

if TYPE_CHECKING:
    from openskill.models import PlackettLuceRating


class Ratings:
    """Takes plays oldest first. A rating starts at 0, and is the skill less three times its uncertainty."""

    def __init__(self) -> None:
        from openskill.models import PlackettLuce

        self._model = PlackettLuce()
        self._ratings: dict[str, PlackettLuceRating] = {}

    def rate(self, play: Summary) -> dict[str, float]:
        """The new rating of each player about whom this play says something."""
        places = _places(play)
        if len(places) < 2:
            return {}
        teams = [[self._ratings.get(key) or self._model.rating()] for key in places]
        rated = self._model.rate(teams, ranks=[float(place) for place in places.values()])
        self._ratings |= {key: team[0] for key, team in zip(places, rated, strict=True)}
        return {key: self._ratings[key].ordinal() for key in places}


def _places(play: Summary) -> dict[str, int]:
    """Where only the winners are known, the rest share second place. Otherwise the unplaced are left out."""
    placed = {player.key: player.place for player in play.players if player.place}
    if set(placed.values()) == {1}:
        return {player.key: player.place or 2 for player in play.players}
    return placed
