"""The store of the offline app: the browser's IndexedDB, one record a play. It runs only in Pyodide."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import Any

from pydantic import JsonValue
from pyodide.code import run_js

from history.store import Conflict, Listing, Record, StoreError
from scoring import Play, read_play
from scoring.phrases import Phrase, say

# An index leaves out records whose key is null, so undated plays get a time before all others.
_UNDATED = -1e300


class IndexedDbStore:
    """A `Store` that every tab of one site shares. The database is first opened when it is needed."""

    def __init__(self, name: str = "wonderpad") -> None:
        self._run = run_js((files("history") / "indexeddb.js").read_text("utf-8"))(name)

    async def get(self, play_id: str) -> Record | None:
        row = await self._ask("get", id=play_id)
        if row is None:
            return None
        if play := _play(row):
            return Record(play, bool(row["finished"]))
        raise StoreError(
            say("The game {id} cannot be read. It is left as it is in this browser.", id=play_id)
        )

    async def recent(self, *, finished: bool = True, offset: int = 0, limit: int | None = None) -> Listing:
        rows = await self._ask("recent", finished=int(finished), offset=offset, limit=limit)
        read = [(row["id"], _play(row)) for row in rows]
        return Listing(tuple(play for _, play in read if play), tuple(key for key, play in read if not play))

    async def stamps(self) -> list[tuple[str, str | None]]:
        return [(play_id, modified_at) for play_id, modified_at in await self._ask("stamps")]

    async def count(self, *, finished: bool = True) -> int:
        return int(await self._ask("count", finished=int(finished)))

    async def write(
        self,
        put: Sequence[Record] = (),
        *,
        delete: Sequence[str] = (),
        settings: Mapping[str, JsonValue] | None = None,
        expect: Mapping[str, str | None] | None = None,
    ) -> None:
        await self._ask(
            "write",
            put=[_row(record) for record in put],
            delete=list(delete),
            settings=[
                (key, None if value is None else json.dumps(value)) for key, value in (settings or {}).items()
            ],
            expect=list((expect or {}).items()),
        )

    async def settings(self) -> dict[str, JsonValue]:
        found: dict[str, JsonValue] = {}
        for row in await self._ask("settings"):
            with suppress(ValueError, TypeError, KeyError):
                found[row["key"]] = json.loads(row["value"])
        return found

    async def _ask(self, request: str, **details: object) -> Any:
        answer = json.loads(await self._run(request, json.dumps(details)))
        if "error" not in answer:
            return answer["value"]
        raise Conflict if answer["error"] == "Conflict" else StoreError(_explained(answer["error"]))


def _explained(error: str) -> Phrase:
    if error == "QuotaExceededError":
        return say("This browser has no room left, so nothing was saved. Free some space and try again.")
    if error == "VersionError":
        return say("A newer Wonderpad keeps this history. Update the app to open it. Nothing was changed.")
    return say(
        "This browser refuses to store games ({cause}). Let this site keep data, or leave private mode.",
        cause=error,
    )


def _row(record: Record) -> dict[str, object]:
    play = record.play
    time = play.sort_time
    return {
        "id": record.id,
        "finished": int(record.finished),
        "sort_time": _UNDATED if time is None else time,
        "modified_at": play.modified_at,
        "play": json.dumps(play.to_json(), separators=(",", ":")),
    }


def _play(row: Mapping[str, Any]) -> Play | None:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        play = read_play(json.loads(row["play"]))
        if play.id == row["id"]:
            return play
    return None
