"""Changes to a play. Each returns a new, validated one."""

from collections.abc import Mapping, Sequence
from typing import Any

from scoring.catalogue import games
from scoring.fields import Value
from scoring.game import Entry
from scoring.play import City, Play, Player
from scoring.seat import Address


def city_at(play: Play, seat: int) -> City:
    return play.players[seat] if seat < len(play.players) else play.dummy or City()


def _with_city(play: Play, seat: int, changes: Mapping[str, object]) -> Play:
    """Recorded places go, since they spoke of other scores."""
    players: list[Any] = [
        {**dict(player), "place": None} if player.place else player for player in play.players
    ]
    if seat == len(players):
        return play.changed(players=players, dummy={**dict(city_at(play, seat)), **changes})
    players[seat] = {**dict(players[seat]), **changes}
    return play.changed(players=players)


def value_at(play: Play, at: Address) -> Any:
    """What was typed there, or None."""
    city = city_at(play, at.seat)
    entry = city.rows.get(at.row) if at.row else city.city
    if at.key is None:
        return entry
    return entry.get(at.key) if isinstance(entry, dict) else None


def with_value(play: Play, at: Address, value: Entry | Value | None) -> Play:
    """Sets a cell, one key of it or a count of the city. None clears it."""
    city = city_at(play, at.seat)
    if at.row is None:
        return _with_city(play, at.seat, {"city": _set(city.city, at.key, value)})
    if at.key is not None:
        entry = city.rows.get(at.row)
        value = _set(entry if isinstance(entry, dict) else {}, at.key, value) or None
    return _with_city(play, at.seat, {"rows": _set(city.rows, at.row, value)})


def _set(values: Mapping[str, Any], key: str | None, value: object) -> dict[str, Any]:
    assert key is not None
    return {name: held for name, held in {**values, key: value}.items() if held is not None}


def with_board(player: Player, game_id: str, board: str | None, side: str | None) -> Player:
    """The player on another board, without the figures that belonged to the old one."""
    if (board, side) == (player.board, player.side):
        return player
    stale = {
        (row.id, field.key) for row in games()[game_id].own_rows for field in row.fields if field.per_board
    }
    rows = {
        row: {key: value for key, value in entry.items() if (row, key) not in stale}
        if isinstance(entry, dict)
        else entry
        for row, entry in player.rows.items()
    }
    return player.model_copy(update={"board": board, "side": side, "rows": rows})


def with_players(play: Play, players: Sequence[Player], expansions: Sequence[str]) -> Play:
    """Another table. Everyone keeps their scores; recorded places last only while the same number play."""
    if len(players) != len(play.players):
        players = [player.model_copy(update={"place": None}) for player in players]
    names = [player.name for player in players]
    ended_by = play.ended_by
    if ended_by and ended_by.winner not in names:
        before = [player.name for player in play.players]
        newcomers = [name for name in names if name not in before]
        renamed = len(names) == len(before) and len(newcomers) == 1
        ended_by = ended_by.model_copy(update={"winner": newcomers[0]}) if renamed else None
    return play.changed(players=players, expansions=expansions, ended_by=ended_by)
