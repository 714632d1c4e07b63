"""Plays as the app BG Stats keeps them: its export file, and its link for one play."""

import json
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote
from uuid import UUID, uuid5

from scoring import Play, Player, Result, score
from scoring.game import Expansion, Game
from scoring.play import name_key

SHEET_ROWS = {
    "coins": "treasure",
    "science": "green",
    "guilds": "purple",
    "naval": "navalconflicts",
    "islands": "islandcards",
}
"""The ids that BG Stats gives to rows, where they differ from ours."""
_NAMESPACE = UUID("6f0c3a52-7d1e-4b8a-9c55-2f7be1a4d903")
_LINK = "https://app.bgstatsapp.com/createPlay.html?data="


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _uuid(kind: str, key: object) -> str:
    """The same at every export, so that a second one adds nothing."""
    return str(uuid5(_NAMESPACE, f"{kind}:{key}"))


def _play_uuid(play: Play) -> str:
    try:
        return str(UUID(play.id or ""))
    except ValueError:
        return _uuid("play", play.id)


def _bgg_id(item: Game | Expansion) -> int:
    return item.bgg_ids[0] if item.bgg_ids else 0


def _role(player: Player, game: Game) -> str:
    board = game.board(player.board)
    name = str(board.label) if board else player.board or ""
    side = next((side for side in game.sides if side.id == player.side), None)
    return f"{name} ({side.label})" if name and side else name


def _clock(when: datetime) -> str:
    return when.replace(tzinfo=None).isoformat(" ", "seconds")


class BgStatsFile:
    """Numbers the players and games as `entry` meets them; `whole` then puts the file together."""

    def __init__(self) -> None:
        self._players: dict[str, dict[str, Any]] = {}
        self._games: dict[str, dict[str, Any]] = {}

    def entry(self, play: Play) -> bytes:
        result, game = score(play), play.rules
        keys = [_uuid("seat", seat) for seat in range(len(play.players))]
        # What BG Stats has no field for, so that our own import gets it back.
        ours = play.model_dump(
            include={"id", "game", "expansions", "played_at", "ended_by"}, exclude_none=True
        )
        entry: dict[str, Any] = {
            "uuid": _play_uuid(play),
            **({"playDate": _clock(play.when)} if play.when else {}),
            "durationMin": 0,
            "ignored": False,
            "manualWinner": result.decided_by != "points",
            "usesTeams": False,
            "bggId": 0,
            "gameRefId": self._game(game),
            "expansionPlays": [{"gameRefId": self._game(item), "bggId": 0} for item in game.expansions],
            **({"comments": play.note} if play.note else {}),
            "metaData": _compact({"wonderpad": ours}),
            "playerScores": [
                {
                    "playerRefId": self._player(player.name),
                    "score": "" if standing.total is None else str(standing.total),
                    "winner": standing.place == 1,
                    "rank": standing.place or 0,
                    "seatOrder": seat + 1,
                    "newPlayer": False,
                    "startPlayer": False,
                    "role": _role(player, game),
                    "metaData": _compact({"scoreUuid": keys[seat]}),
                }
                for seat, (player, standing) in enumerate(zip(play.players, result.players, strict=True))
            ],
        }
        if any(standing.points for standing in result.players):
            entry["scoresheet"] = _compact(_sheet(game, result, keys))
        return _compact(entry).encode()

    def whole(self, entries: list[bytes]) -> bytes:
        lists = {"players": [*self._players.values()], "locations": [], "games": [*self._games.values()]}
        return b"".join((_compact(lists)[:-1].encode(), b',"plays":[\n', b",\n".join(entries), b"\n]}\n"))

    def _player(self, name: str) -> int:
        key = name_key(name)
        if key not in self._players:
            number = len(self._players) + 1
            self._players[key] = {
                "uuid": _uuid("player", key),
                "id": number,
                "name": name,
                "isAnonymous": False,
            }
        return int(self._players[key]["id"])

    def _game(self, item: Game | Expansion) -> int:
        if item.id not in self._games:
            self._games[item.id] = {
                "uuid": _uuid("game", item.id),
                "id": len(self._games) + 1,
                "name": str(item.label),
                "bggId": _bgg_id(item),
                "isBaseGame": isinstance(item, Game),
                "isExpansion": isinstance(item, Expansion),
                "highestWins": True,
                "noPoints": False,
            }
        return int(self._games[item.id]["id"])


def _sheet(game: Game, result: Result, keys: list[str]) -> dict[str, Any]:
    rows = [
        {
            "templateId": SHEET_ROWS.get(row.id, row.id),
            "label": str(row.label),
            "repetition": 1,
            "repeatable": False,
            "negative": False,
            "isExtra": False,
            "scores": {
                key: str(standing.points[row.id])
                for key, standing in zip(keys, result.players, strict=True)
                if row.id in standing.points
            },
        }
        for row in game.rows.values()
        if any(row.id in standing.points for standing in result.players)
    ]
    group = {"templateId": "1", "maxRepeat": -1, "repetition": 1, "rows": rows}
    return {
        "bggId": _bgg_id(game),
        "version": 1,
        "langCode": "en",
        "scoreType": "bestTotalWins",
        "groups": [group],
    }


def play_link(play: Play) -> str:
    """The address that opens BG Stats with this play filled in. An undated play is sent undated."""
    result, game, when = score(play), play.rules, play.when
    if when and when.tzinfo and 1 < when.year < 9999:
        when = when.astimezone(UTC)
    elif when and not when.hour and not when.minute:
        # A date alone: noon in UTC is the same day nearly everywhere.
        when = when.replace(hour=12)
    data = {
        "sourceName": "Wonderpad",
        "sourcePlayId": play.id,
        **({"playDate": _clock(when)} if when else {}),
        "game": {
            **({"bggId": _bgg_id(game)} if game.bgg_ids else {}),
            "name": str(game.label),
            "sourceGameId": game.id,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": name_key(player.name),
                **({} if standing.total is None else {"score": standing.total}),
                **({"rank": standing.place} if standing.place else {}),
                **({"role": role} if (role := _role(player, game)) else {}),
                "winner": standing.place == 1,
                "startPlayer": False,
            }
            for player, standing in zip(play.players, result.players, strict=True)
        ],
    }
    return _LINK + quote(_compact(data), safe="")
