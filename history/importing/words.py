"""Finds the game, row or board that a word means, from the declarations and the synonyms."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from history.importing import synonyms
from scoring.catalogue import expansions_of, fullest, games
from scoring.game import Game
from scoring.phrases import Phrase, say

ROLES = {
    "ignore": say("Leave it out"),
    "player": say("Player"),
    "total": say("Total"),
    "played_at": say("Date"),
    "time": say("Time of day"),
    "play_id": say("Number of the game"),
    "game": say("Name of the game"),
    "expansions": say("Expansions"),
    "seat": say("Seat"),
    "board": say("Wonder board"),
    "side": say("Side of the board"),
    "place": say("Place"),
    "winner": say("Winner"),
    "coins_held": say("Coins held"),
    "stages_built": say("Stages built"),
    "ended_by": say("Way of winning"),
    "note": say("Note"),
}
"""What a column can hold, other than a row. Where our own CSV has the column, this is its header."""


def listed(words: str) -> list[str]:
    return words.split(", ")


def words_of(text: str) -> list[str]:
    """The words and numbers of a short text, without case or accents."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text[:200]) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+|\d+|∑", plain.casefold())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    return "".join(words_of(text))


@cache
def folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, listed(words)))


def meanings() -> dict[str, Phrase]:
    """Everything that a column can be said to hold, with its label."""
    rows = [row for game_id in games() for row in fullest(game_id).rows.values()]
    found = dict(ROLES)
    for row in rows:
        found.setdefault(row.id, say("Points: {row}", row=row.label))
    for row in rows:
        found |= {
            key: field.label for field in row.fields if (key := f"{row.id}.{field.key}") in synonyms.COUNTED
        }
    return found


def _index(names: Iterable[tuple[str, Iterable[str]]]) -> dict[str, str]:
    """Ids by their folded names. The first to claim a name keeps it."""
    index: dict[str, str] = {}
    for thing, spellings in names:
        for spelling in spellings:
            index.setdefault(fold(spelling), thing)
    index.pop("", None)
    return index


class Words:
    """The vocabulary of one import. `preferred` is the game whose rows have the first claim on a word."""

    def __init__(self, preferred: str | None = None) -> None:
        self.games = {game_id: fullest(game_id) for game_id in games()}
        in_order = sorted(self.games.values(), key=lambda game: game.id != preferred)
        self.rows = {row_id for game in in_order for row_id in game.rows}
        self._headers = _index(
            [
                *((role, [role]) for role in ROLES if role != "time"),
                *((row.id, [row.id]) for game in in_order for row in game.rows.values()),
                *((row.id, [str(row.label)]) for game in in_order for row in game.rows.values()),
                *((role, [role, *listed(names)]) for role, names in synonyms.ROLES.items()),
                *((row, listed(names)) for row, names in synonyms.ROWS.items() if row in self.rows),
                *((key, [key, key.split(".")[1], *listed(names)]) for key, names in synonyms.COUNTED.items()),
            ]
        )
        self._games = _index(
            (game.id, map(_short, [game.id, str(game.label), *listed(synonyms.GAMES.get(game.id, game.id))]))
            for game in self.games.values()
        )
        self.meaning = cache(self._meaning)
        self.game = cache(self._game)
        self.board = cache(self._board)
        self.row = cache(self._row)

    def _meaning(self, header: str) -> str | None:
        """What a column with this header holds."""
        if header.strip() == "#":
            return "play_id"
        return next((self._headers[name] for name in _readings(header) if name in self._headers), None)

    def _row(self, game_id: str, name: str) -> str | None:
        """The row of this game, with any expansion, that has this name."""
        rows = self.games[game_id].rows.values()
        index = _index(
            [
                *((row.id, [row.id, str(row.label)]) for row in rows),
                *((row.id, listed(synonyms.ROWS.get(row.id, row.id))) for row in rows),
            ]
        )
        return next((index[reading] for reading in _readings(name) if reading in index), None)

    def _game(self, name: str) -> tuple[str, tuple[str, ...]] | None:
        """The game and expansions in a name such as "7 Wonders Duel: Pantheon"."""
        short = _short(name)
        if short in self._games:
            return self._games[short], ()
        starts = [(self._games[key], short[len(key) :]) for key in self._games if short.startswith(key)]
        if short != fold(name):
            starts += [(game_id, short) for game_id in self.games]
        for game_id, rest in starts:
            if expansion := self.expansion(game_id, rest):
                return game_id, (expansion,)
        return None

    def expansion(self, game_id: str, name: str) -> str | None:
        """The expansion of this game with this name, which may have an edition after it."""
        index = _index(
            (item.id, [item.id, str(item.label), *listed(synonyms.EXPANSIONS.get(item.id, item.id))])
            for item in expansions_of(game_id).values()
        )
        short = _short(name)
        editions = (short.removesuffix(edition) for edition in self._games)
        return next((index[key] for key in (short, *editions) if key in index), None)

    def _board(self, game_id: str, name: str) -> tuple[str | None, str | None]:
        """The board and side in a name such as "The Colossus of Rhodes (night)"."""
        game, words = self.games[game_id], words_of(re.sub(r"</?\w+>", "", name[:200]))
        runs = {"".join(words[start : start + size]) for start in range(len(words)) for size in (1, 2, 3)}
        named = []
        for board in game.boards:
            own = {fold(board.id), fold(str(board.label))}
            if fold(name) in own:
                return board.id, None
            if runs & own.union(*(names for names in map(folded, synonyms.BOARDS) if names & own)):
                named.append(board.id)
        if len(named) != 1:
            return None, None
        ends = (word for word in (words[-1], words[0]) if len(words) > 1)
        return named[0], next(filter(None, (side_of(game, word) for word in ends)), None)


def side_of(game: Game, name: str) -> str | None:
    """Day stands for A and night for B, where the game has the other pair."""
    words = {fold(name), *words_of(name)}
    for side in game.sides:
        own = {fold(side.id), fold(str(side.label))}
        if words & own.union(*(names for names in map(folded, synonyms.SIDES) if names & own)):
            return side.id
    return None


def ending_of(game: Game, name: str) -> str | None:
    """The early end with this full name. "Military" alone is not one, since it also names a row."""
    index = _index(
        (ending.id, [str(ending.label), *listed(synonyms.ENDINGS.get(ending.id, str(ending.label)))])
        for ending in game.endings
    )
    return index.get(fold(name))


def _short(name: str) -> str:
    """A title without the family's name. The family's name alone has one spelling."""
    whole = fold(name)
    family = [fold(spelling) for spelling in listed(synonyms.FAMILY)]
    start = next((spelling for spelling in family if whole.startswith(spelling)), None)
    return whole if start is None else whole.removeprefix(start) or family[0]


def _readings(header: str) -> Iterator[str]:
    """The header as it is, then with less and less of what people add to a name."""
    yield fold(header)
    fillers = folded(synonyms.FILLERS)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200])
    for text in (spaced, re.sub(r"[(\[].*", "", spaced)):
        words = words_of(text)
        yield "".join(words)
        if kept := [word for word in words if word not in fillers]:
            yield "".join(kept)
        elif "total" in words:
            yield "total"
