"""Finds the game, row or board that a word means, from the declarations and the synonyms."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from history.formats.parts import synonyms
from scoring.boards import Board, Side
from scoring.catalogue import expansions_of, fullest, games
from scoring.game import Ending, Game
from scoring.phrases import Phrase, say
from scoring.rows import OTHER, Row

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
    "team": say("Team"),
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

Title = tuple[str, tuple[str, ...]]
"""A game's id, and those of its expansions."""


def listed(words: str) -> list[str]:
    return words.split(", ")


def words_of(text: str) -> list[str]:
    """The words and numbers of a short text, without case or accents."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text[:200]) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+|\d+|∑", plain.casefold())


def parts_of(text: str) -> list[str]:
    """The items of a short list such as "Leaders, Cities and Armada"."""
    return re.split(r"(?i)\s*(?:[,;+&/|]|\s(?:and|et|und)\s)\s*", text[:600].strip())[:20]


def runs_of(text: str) -> list[str]:
    """Every run of up to five neighbouring words, folded, the longest first."""
    words = words_of(text)
    return ["".join(words[at : at + size]) for size in range(5, 0, -1) for at in range(len(words) - size + 1)]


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
    names = {key for game_id in games() for key, _ in _other_names(fullest(game_id))}
    return found | {
        key: one.label for row in rows for one in row.fields if (key := f"{row.id}.{one.key}") in names
    }


def _other_names(game: Game) -> Iterator[tuple[str, list[str]]]:
    for part in (game.elsewhere, *(expansion.elsewhere for expansion in game.expansions)):
        yield from (
            (key, listed(names)) for key, names in (*part.names.items(), *part.bgstats_ids.items()) if key
        )


def _index(names: Iterable[tuple[str, Iterable[str]]]) -> dict[str, str]:
    """Ids by their folded names. The first to claim a name keeps it."""
    index: dict[str, str] = {}
    for thing, spellings in names:
        for spelling in spellings:
            index.setdefault(fold(spelling), thing)
    index.pop("", None)
    return index


def _find(header: str, index: dict[str, str]) -> str | None:
    """Tries the header as it is, then with less and less of what people add to a name."""
    tries = [fold(header)]
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200])
    for words in (words_of(spaced), words_of(re.sub(r"[(\[].*", "", spaced))):
        kept = "".join(word for word in words if word not in folded(synonyms.FILLERS))
        tries += ["".join(words), kept or ("total" if "total" in words else "")]
    return next((index[name] for name in tries if name in index), None)


class Words:
    """The vocabulary of one import, which remembers its answers."""

    def __init__(self) -> None:
        self.games = {game_id: fullest(game_id) for game_id in games()}
        self.rows = {row_id for game in self.games.values() for row_id in game.rows}
        self._pool = [*(pair for game in self.games.values() for pair in _other_names(game))]
        self._pool.append((OTHER.id, listed(synonyms.OTHER)))
        self.counted = [key for key in meanings() if "." in key]
        self._headers = _index(
            [
                *((name, [name]) for name in (*ROLES, *self.rows, "as_typed")),
                *((role, listed(names)) for role, names in synonyms.ROLES.items()),
                ("play_id", listed(synonyms.ROUNDS)),
                *(
                    (row, [name])
                    for game in self.games
                    for name, row in self._names(game, "", pooled=False).items()
                ),
                *((key, names) for key, names in self._pool if key in self.rows or key in self.counted),
                *((key, [key, key.partition(".")[2]]) for key in self.counted),
            ]
        )
        self._games = _index(
            (game.id, map(_short, (game.id, str(game.label), *listed(game.elsewhere.names.get("", game.id)))))
            for game in self.games.values()
        )
        self.meaning, self.game, self.board = cache(self._meaning), cache(self._game), cache(self._board)
        self.row, self.expansion, self.side = cache(self._row), cache(self._expansion), cache(self._side)
        self.ending, self._index = cache(self._ending), cache(self._names)

    def _names(self, game_id: str, kind: str, pooled: bool = True) -> dict[str, str]:
        """A game's rows, boards, sides or endings by name. Its own names come before other games'."""
        game = self.games[game_id]
        kinds: dict[str, Iterable[Row | Board | Side | Ending]]
        kinds = {"": game.rows.values(), "board.": game.boards, "side.": game.sides, "ending.": game.endings}
        labels = [(part.id, [part.id, str(part.label)]) for part in kinds[kind]]
        others = [
            (key.removeprefix(kind), names) for key, names in _other_names(game) if key.startswith(kind)
        ]
        index = _index(labels + [pair for pair in others if pair[0] in dict(labels)])
        # A wonder's id differs from game to game, so boards that share one name share them all.
        for key, names in self._pool if pooled else ():
            if key.startswith(kind) and (own := index.get(fold(key.removeprefix(kind)))):
                index = _index([(own, names)]) | index
        return index

    def is_points(self, meaning: str | None) -> bool:
        return meaning == "total" or meaning in self.rows

    def _meaning(self, header: str) -> str | None:
        """What a column with this header holds."""
        return "play_id" if header.strip() == "#" else _find(header, self._headers)

    def _row(self, game_id: str, name: str) -> str | None:
        """The row of this game, with any expansion, that has this name."""
        return _find(name, self._index(game_id, ""))

    def _game(self, name: str) -> Title | None:
        """The game and expansions in a name such as "7 Wonders Duel: Pantheon" or "Leaders + Cities"."""
        short = _short(name)
        if short in self._games:
            return self._games[short], ()
        starts = [(self._games[key], short[len(key) :]) for key in self._games if short.startswith(key)]
        starts += [(game_id, short) for game_id in self.games if short != fold(name)]
        for game, rest in starts:
            if one := self.expansion(game, rest):
                return game, (one,)
        if not (parts := parts_of(name))[1:]:
            return None
        game, used = self.game(parts[0]) or (next(iter(self.games)), ())
        found = [self.expansion(game, part) for part in parts[bool(self.game(parts[0])) :]]
        return (game, tuple(dict.fromkeys([*used, *map(str, found)]))) if all(found) else None

    def _expansion(self, game_id: str, name: str) -> str | None:
        """The expansion of this game with this name, which may have an edition after it."""
        offers = expansions_of(game_id).values()
        index = _index(
            (one.id, [one.id, str(one.label), *listed(one.elsewhere.names.get("", ""))]) for one in offers
        )
        short = _short(name)
        return next(
            (index[key] for key in (short, *map(short.removesuffix, self._games)) if key in index), None
        )

    def _board(self, game_id: str, name: str) -> tuple[str | None, str | None]:
        """The board and side in a name such as "The Colossus of Rhodes (night)"."""
        index, name = self._index(game_id, "board."), re.sub(r"</?\w+>", "", name[:200])
        named, words = {index[run] for run in runs_of(name) if run in index}, words_of(name)
        if len(named) != 1:
            return None, None
        return named.pop(), None if fold(name) in index else self.side(game_id, f"{words[-1]} {words[0]}")

    def are_boards(self, values: Iterable[str]) -> bool:
        return all(any(self.board(game, value)[0] for game in self.games) for value in values)

    def _side(self, game_id: str, name: str) -> str | None:
        return next(filter(None, map(self._index(game_id, "side.").get, runs_of(name))), None)

    def _ending(self, game_id: str, text: str) -> str | None:
        """The early end that this text mentions: by its name, its row's, or the start of its id."""
        index, ids = self._index(game_id, "ending."), [ending.id for ending in self.games[game_id].endings]
        for run in runs_of(text):
            alike = (
                one
                for one in ids
                if self.meaning(run) == one or ((len(run) > 2 and one[:5] in run) or one.startswith(run))
            )
            if found := index.get(run) or next(alike, None):
                return found
        return None


def _short(name: str) -> str:
    """A title without the family's name. The family's name alone has one spelling."""
    whole, family = fold(name), [fold(spelling) for spelling in listed(synonyms.FAMILY)]
    start = next((spelling for spelling in family if whole.startswith(spelling)), None)
    return whole if start is None else whole.removeprefix(start) or family[0]
