"""A game being set up: which game, who sits where, and on which board. It may have no players yet."""

import random
from collections.abc import Iterable
from typing import Self
from uuid import uuid4

from pydantic import BaseModel, ConfigDict
from scoring.edits import with_board

from scoring import Play, Player, Refusal, read_play
from scoring.catalogue import expansions_of, game_for
from scoring.game import Game
from scoring.phrases import say
from scoring.play import LONGEST_NAME, MOST_PLAYERS, name_key


class Setup(BaseModel):
    """Every change gives a new value. Seats are named by their ids, and one that has gone is left alone."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    game: str
    expansions: tuple[str, ...] = ()
    players: tuple[Player, ...] = ()
    away: tuple[Player, ...] = ()
    """Those who were taken off the table. Seated again, they have their board and their scores back."""

    @classmethod
    def of(cls, play: Play) -> Self:
        players = (each if each.seat_id else _in_new_seat(each) for each in play.players)
        return cls(game=play.game, expansions=play.expansions, players=tuple(players))

    @property
    def rules(self) -> Game:
        return game_for(self.game, self.expansions)

    def play(self, **more: object) -> Play:
        """The play that starts from here. `more` has its other keys, such as `id`."""
        if not self.players:
            raise Refusal(say("Add the players first."))
        return read_play({"game": self.game, "expansions": self.expansions, "players": self.players, **more})

    def player(self, seat_id: str | None) -> Player | None:
        return next((player for player in self.players if player.seat_id == seat_id), None)

    def seat_of(self, name: str) -> str | None:
        player = _called(name, self.players)
        return player.seat_id if player else None

    def with_game(self, game: str, expansions: tuple[str, ...] = ()) -> Self:
        """The same people at another game, without their boards."""
        players = tuple(player.model_copy(update={"board": None, "side": None}) for player in self.players)
        return self._with(game=game, expansions=expansions, players=players, away=())

    def with_expansion_toggled(self, expansion: str) -> Self:
        """An expansion comes with those that it implies, and goes with those that imply it."""
        known, on = expansions_of(self.game), [each.id for each in self.rules.expansions]
        if expansion in on:
            chosen = [other for other in on if other != expansion and expansion not in known[other].implies]
        else:
            chosen = [each.id for each in game_for(self.game, [*on, expansion]).expansions]
        return self._with(expansions=tuple(chosen))

    def with_names(self, names: Iterable[str], known: Iterable[str] = ()) -> Self:
        """Seats them in this order. A name that is `known` in another letter case is that person."""
        spelling = {name_key(name): name for name in known}
        setup = self
        for name in names:
            setup = setup._with_name(spelling.get(name_key(name), name))
        return setup

    def _with_name(self, name: str) -> Self:
        if len(self.players) == MOST_PLAYERS:
            raise Refusal(say("A play has 1 to {most} players.", most=MOST_PLAYERS))
        player = _called(self._free(name), self.away) or _in_new_seat(Player(name=self._valid(name)))
        away = tuple(each for each in self.away if each is not player)
        return self._with(players=(*self.players, player), away=away)

    def without(self, seat_id: str | None) -> Self:
        leaving = self.player(seat_id)
        if leaving is None:
            return self
        players = tuple(player for player in self.players if player is not leaving)
        return self._with(players=players, away=(leaving, *self.away))

    def renamed(self, seat_id: str | None, name: str) -> Self:
        player = self.player(seat_id)
        if player is None or player.name == name:
            return self
        return self._with_player(player.model_copy(update={"name": self.without(seat_id)._free(name)}))

    def moved(self, seat_id: str | None, position: int) -> Self:
        """Counted from 0. Past either end it goes on round the table."""
        player = self.player(seat_id)
        others = [each for each in self.players if each is not player]
        if player:
            others.insert(position % len(self.players), player)
        return self._with(players=tuple(others))

    def on_board(self, seat_id: str | None, board: str | None, side: str | None) -> Self:
        player, sides = self.player(seat_id), [each.id for each in self.rules.sides]
        if player is None:
            return self
        side = (side or sides[0]) if board and sides else None
        return self._with_player(with_board(player, self.game, board and self._valid(board), side))

    def dealt(self, chance: random.Random) -> Self:
        """A different board for each player, on a side at random, as far as the boards go."""
        game = self.rules
        boards = [board.id for board in game.boards if board.dealt or len(self.players) >= len(game.boards)]
        chance.shuffle(boards)
        setup = self
        for player in self.players:
            side = chance.choice(game.sides).id if game.sides else None
            setup = setup.on_board(player.seat_id, boards.pop() if boards else None, side)
        return setup

    def _with(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def _with_player(self, changed: Player) -> Self:
        players = (changed if player.seat_id == changed.seat_id else player for player in self.players)
        return self._with(players=tuple(players))

    def _free(self, name: str) -> str:
        if _called(name, self.players):
            raise Refusal(say("Two players are called {name}.", name=self._valid(name)))
        return self._valid(name)

    def _valid(self, name: str) -> str:
        name = " ".join(name.split())
        if len(name) > LONGEST_NAME:
            raise Refusal(say("A name has at most {most} characters.", most=LONGEST_NAME))
        return read_play({"game": self.game, "players": [{"name": name}]}).players[0].name


def _called(name: str, players: Iterable[Player]) -> Player | None:
    return next((player for player in players if name_key(player.name) == name_key(name)), None)


def _in_new_seat(player: Player) -> Player:
    return player.model_copy(update={"seat_id": uuid4().hex[:8]})
