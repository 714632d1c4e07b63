"""What the logs of BG Stats and BoardGameGeek share: games by their BoardGameGeek ids, and loose scores."""

from functools import cache

from history.importing.cells import read_whole
from history.importing.drafts import DraftPlayer
from history.importing.plan import Plan
from history.importing.words import Words
from scoring import Refusal
from scoring.catalogue import expansions_of
from scoring.fields import shown
from scoring.phrases import say


class Titles:
    """Finds our games and expansions. Those that declare no BoardGameGeek id are found by name."""

    def __init__(self, preferred: str | None, words: Words, plan: Plan) -> None:
        self._preferred, self._words, self._plan = preferred, words, plan
        self.game = cache(self._game)
        self.expansion = cache(self._expansion)

    def _game(self, bgg_id: int, name: str) -> tuple[str, tuple[str, ...]] | None:
        """The game, and the expansion if a play is logged under that."""
        games = self._words.games
        found: dict[str, tuple[str, ...]] = {one.id: () for one in games.values() if bgg_id in one.bgg_ids}
        found = found or {
            game: (one.id,) for game in games for one in expansions_of(game).values() if bgg_id in one.bgg_ids
        }
        if not found:
            named = self._words.game(name)
            return named if named and (named[1] or not bgg_id or not games[named[0]].bgg_ids) else None
        game = self._preferred if self._preferred in found else next(iter(found))
        if len(found) > 1:
            self._plan.assumed_games = tuple(dict.fromkeys([game, *found]))
        return game, found[game]

    def _expansion(self, game: str, bgg_id: int, name: str) -> str | None:
        by_id = next((one.id for one in expansions_of(game).values() if bgg_id in one.bgg_ids), None)
        named = self._words.game(name)
        own = named[1][0] if named and named[1] and named[1][0] in expansions_of(game) else None
        return by_id or own or self._words.expansion(game, name)


def read_score(player: DraftPlayer, text: str, plan: Plan) -> None:
    try:
        player.total = read_whole(text)
    except Refusal:
        loose = say("The score {value} of {name} is not a whole number, and is not read.")
        plan.remark(player.where, loose.fill(value=shown(text), name=player.name))


def number(value: object) -> int:
    """An id or an order, however it is written; 0 for none."""
    try:
        return read_whole(str(value)) or 0
    except Refusal:
        return 0


def in_seating_order(players: list[DraftPlayer], seats: list[int]) -> list[DraftPlayer]:
    """As listed, unless everyone has a seat of their own."""
    if len(set(seats)) < len(seats) or not all(seats):
        return players
    return [players[index] for index in sorted(range(len(seats)), key=seats.__getitem__)]
