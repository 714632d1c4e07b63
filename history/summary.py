"""What lists and statistics need of a scored play, in a fraction of its memory."""

from dataclasses import dataclass
from datetime import datetime
from sys import intern
from typing import NamedTuple

from scoring import Play, score
from scoring.catalogue import game_for
from scoring.game import Game
from scoring.phrases import Phrase, say
from scoring.play import name_key


class Variant(NamedTuple):
    """A game with its expansions. Scores are comparable within one variant, and nowhere else."""

    game: str
    expansions: tuple[str, ...]

    @property
    def rules(self) -> Game:
        return game_for(self.game, self.expansions)

    @property
    def label(self) -> Phrase:
        rules = self.rules
        implied = {other for expansion in rules.expansions for other in expansion.implies}
        added = tuple(expansion.label for expansion in rules.expansions if expansion.id not in implied)
        return say("{game} with {expansions}", game=rules.label, expansions=added) if added else rules.label


def variant_of(rules: Game) -> Variant:
    return Variant(rules.id, tuple(expansion.id for expansion in rules.expansions))


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    """One player of a play. `key` is the same for the same person, and `points` follows the game's rows."""

    name: str
    key: str
    board: str | None
    side: str | None
    points: tuple[int | None, ...]
    total: int | None
    place: int | None


@dataclass(frozen=True, slots=True)
class Summary:
    """A game that ended early was never counted, so its lines have places and no points."""

    id: str
    modified_at: str | None
    rules: Game
    played_at: str | None
    note: str | None
    ended_by: str | None
    players: tuple[PlayerSummary, ...]

    @property
    def variant(self) -> Variant:
        return variant_of(self.rules)

    @property
    def when(self) -> datetime | None:
        return datetime.fromisoformat(self.played_at) if self.played_at else None

    @property
    def contested(self) -> bool:
        """Whether it counts towards wins: somebody won, and there was somebody to beat."""
        return len(self.players) > 1 and any(line.place == 1 for line in self.players)


def summarise(play: Play) -> Summary:
    rules, counted = play.rules, play.ended_by is None
    lines = tuple(
        PlayerSummary(
            intern(player.name),
            intern(name_key(player.name)),
            player.board and intern(player.board),
            player.side and intern(player.side),
            tuple(standing.points.get(row) if counted else None for row in rules.rows),
            standing.total if counted else None,
            standing.place,
        )
        for player, standing in zip(play.players, score(play).players, strict=True)
    )
    ended_by = play.ended_by.kind if play.ended_by else None
    return Summary(play.id or "", play.modified_at, rules, play.played_at, play.note, ended_by, lines)
