"""A set-up in progress. Unlike a play, it may have no players yet."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring import Play, Player, Refusal, read_play
from scoring.catalogue import expansions_of, game_for
from scoring.edits import with_board
from scoring.game import Game
from scoring.phrases import say
from scoring.play import LONGEST_NAME, MOST_PLAYERS, name_key


@dataclass(frozen=True)
class Draft:
    game_id: str
    expansions: tuple[str, ...] = ()
    players: tuple[Player, ...] = ()

    @classmethod
    def of(cls, play: Play) -> "Draft":
        return cls(play.game, play.expansions, play.players)

    @property
    def game(self) -> Game:
        return game_for(self.game_id, self.expansions)

    def play(self, **more: object) -> Play:
        return read_play(
            {"game": self.game_id, "expansions": self.expansions, "players": self.players, **more}
        )

    def seat_of(self, name: str) -> int | None:
        keys = [name_key(player.name) for player in self.players]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def with_game(self, game_id: str, expansions: tuple[str, ...]) -> "Draft":
        return Draft(game_id, expansions, tuple(Player(name=player.name) for player in self.players))

    def toggled(self, expansion: str) -> "Draft":
        """An expansion comes with those that it implies, and goes with those that imply it."""
        known, on = expansions_of(self.game_id), [each.id for each in self.game.expansions]
        if expansion in on:
            chosen = [other for other in on if other != expansion and expansion not in known[other].implies]
        else:
            chosen = [each.id for each in game_for(self.game_id, [*on, expansion]).expansions]
        return replace(self, expansions=tuple(chosen))

    def _checked(self, name: str, *, but: int | None = None) -> str:
        name = " ".join(name.split())
        if len(name) > LONGEST_NAME:
            raise Refusal(say("A name has at most {most} characters.", most=LONGEST_NAME))
        if self.seat_of(name) not in (None, but):
            raise Refusal(say("Two players are called {name}.", name=name))
        return read_play({"game": self.game_id, "players": [{"name": name}]}).players[0].name

    def seated(self, names: Sequence[str], known: Sequence[str] = ()) -> "Draft":
        """A name that is known in another letter case is that person."""
        spelling = {name_key(name): name for name in known}
        draft = self
        for name in names:
            if len(draft.players) == MOST_PLAYERS:
                raise Refusal(say("A play has 1 to {most} players.", most=MOST_PLAYERS))
            player = Player(name=draft._checked(spelling.get(name_key(name), name)))
            draft = replace(draft, players=(*draft.players, player))
        return draft

    def _with(self, seat: int, *players: Player) -> "Draft":
        return replace(self, players=(*self.players[:seat], *players, *self.players[seat + 1 :]))

    def without(self, seat: int) -> "Draft":
        return self._with(seat)

    def renamed(self, seat: int, name: str) -> "Draft":
        return self._with(seat, self.players[seat].model_copy(update={"name": self._checked(name, but=seat)}))

    def moved_up(self, seat: int) -> "Draft":
        return self._with(seat, self.players[seat - 1])._with(seat - 1, self.players[seat]) if seat else self

    def on_board(self, seat: int, board: str | None, side: str | None) -> "Draft":
        sides = [each.id for each in self.game.sides]
        side = (side or sides[0]) if board and sides else None
        draft = self._with(seat, with_board(self.players[seat], self.game_id, board, side))
        read_play({"game": self.game_id, "players": [{"name": self.players[seat].name, "board": board}]})
        return draft

    def dealt(self, chance: random.Random) -> "Draft":
        """A different board for each player, on a side at random, as far as the boards go."""
        game = self.game
        boards = [board.id for board in game.boards if board.dealt or len(self.players) >= len(game.boards)]
        chance.shuffle(boards)
        draft = self
        for seat in range(len(self.players)):
            side = chance.choice(game.sides).id if game.sides else None
            draft = draft.on_board(seat, boards[seat] if seat < len(boards) else None, side)
        return draft
