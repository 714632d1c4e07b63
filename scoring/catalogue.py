"""Finds the games and expansions: every module of `scoring.games` lists its own in `DECLARES`."""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, reduce

from scoring.game import Expansion, Game, combine
from scoring.reading import read_id


@cache
def _declarations() -> list[Game | Expansion]:
    package = importlib.import_module("scoring.games")
    modules = (
        importlib.import_module(f"{package.__name__}.{module.name}")
        for module in pkgutil.iter_modules(package.__path__)
    )
    return sorted((item for module in modules for item in module.DECLARES), key=lambda item: item.order)


def games() -> dict[str, Game]:
    """Every game without its expansions, in the order of the set-up screen."""
    return {item.id: item for item in _declarations() if isinstance(item, Game)}


def expansions_of(game_id: str) -> dict[str, Expansion]:
    return {
        item.id: item for item in _declarations() if isinstance(item, Expansion) and game_id in item.games
    }


def game_for(game_id: str, expansions: Iterable[str] = ()) -> Game:
    """The game with these expansions and those that they imply. An unknown id is a `Refusal`."""
    return _combined(game_id, frozenset(expansions))


@cache
def _combined(game_id: str, chosen: frozenset[str]) -> Game:
    game = games()[read_id(game_id, games())]
    known = expansions_of(game_id)
    implied = {other for one in sorted(chosen) for other in known[read_id(one, known)].implies}
    return reduce(combine, (item for item in known.values() if item.id in chosen | implied), game)


def fullest(game_id: str) -> Game:
    """The game with every expansion, which has every row and board that a play of it can have."""
    return game_for(game_id, expansions_of(game_id))


@contextmanager
def declared(item: Game | Expansion) -> Iterator[None]:
    """Know one more game or expansion for a while, as if it had a file."""
    _declarations().append(item)
    _combined.cache_clear()
    try:
        yield
    finally:
        _declarations().remove(item)
        _combined.cache_clear()
