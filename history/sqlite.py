"""The store of a computer: one SQLite file in the data folder."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import JsonValue

from history.database import FILE_NAME, Database
from history.store import Conflict, Listing, Record, StoreError
from scoring import Play, read_play
from scoring.phrases import say

_Answer = TypeVar("_Answer")
_NEWEST_FIRST = "ORDER BY sort_time DESC, added DESC"
_PAGE = f"""
    SELECT id, body FROM plays
    WHERE added IN (SELECT added FROM plays WHERE finished = ? {_NEWEST_FIRST} LIMIT ? OFFSET ?)
    {_NEWEST_FIRST}
"""
_PUT = """
    INSERT INTO plays (id, finished, sort_time, modified_at, body) VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET finished = excluded.finished, sort_time = excluded.sort_time,
        modified_at = excluded.modified_at, body = excluded.body
"""


class SqliteStore:
    """A `Store` in `folder`, which is first touched when it is needed and first made by a write.

    One thread does all the work, in the order asked, so a slow disk never holds up the event loop.
    """

    def __init__(self, folder: Path) -> None:
        self.path = Path(folder).absolute() / FILE_NAME
        self._database = Database(self.path)
        self._worker = ThreadPoolExecutor(1, "history")

    def close(self) -> None:
        """Folds the log into the file. Nothing is lost without this, and later use opens the file again."""
        self._worker.submit(self._database.close).result()

    async def get(self, play_id: str) -> Record | None:
        if not play_id.isprintable() and any("\ud800" <= letter <= "\udfff" for letter in play_id):
            return None
        rows = await self._run(self._select, "SELECT body, finished FROM plays WHERE id = ?", play_id)
        if not rows:
            return None
        if play := _play(play_id, rows[0][0]):
            return Record(play, bool(rows[0][1]))
        raise StoreError(
            say(
                "The game {id} cannot be read. It is left as it is in {path}.",
                id=play_id,
                path=str(self.path),
            )
        )

    async def recent(self, *, finished: bool = True, offset: int = 0, limit: int | None = None) -> Listing:
        return await self._run(self._recent, finished, -1 if limit is None else limit, offset)

    async def count(self, *, finished: bool = True) -> int:
        rows = await self._run(self._select, "SELECT count(*) FROM plays WHERE finished = ?", finished)
        return int(rows[0][0])

    async def stamps(self) -> list[tuple[str, str | None]]:
        """The id and `modified_at` of each finished play, in the order of `recent`, without reading any."""
        query = f"SELECT id, modified_at FROM plays WHERE finished = 1 {_NEWEST_FIRST}"
        return await self._run(self._select, query)

    async def write(
        self,
        put: Sequence[Record] = (),
        *,
        delete: Sequence[str] = (),
        settings: Mapping[str, JsonValue] | None = None,
        expect: Mapping[str, str | None] | None = None,
    ) -> None:
        texts = {key: None if value is None else json.dumps(value) for key, value in (settings or {}).items()}
        await self._run(self._write, tuple(put), tuple(delete), texts, dict(expect or {}))

    async def settings(self) -> dict[str, JsonValue]:
        found: dict[str, JsonValue] = {}
        for key, text in await self._run(self._select, "SELECT key, value FROM settings ORDER BY key"):
            with suppress(ValueError, TypeError):
                found[key] = json.loads(text)
        return found

    async def _run(self, work: Callable[..., _Answer], *arguments: object) -> _Answer:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work, *arguments)

    def _select(self, query: str, *values: object) -> list[Any]:
        with self._database.reading() as connection:
            return connection.execute(query, values).fetchall()

    def _recent(self, finished: bool, limit: int, offset: int) -> Listing:
        read = [(key, _play(key, body)) for key, body in self._select(_PAGE, finished, limit, offset)]
        return Listing(
            tuple(play for _, play in read if play), tuple(str(key) for key, play in read if not play)
        )

    def _write(
        self,
        put: Sequence[Record],
        delete: Sequence[str],
        settings: Mapping[str, str | None],
        expect: Mapping[str, str | None],
    ) -> None:
        with self._database.writing() as connection:
            for play_id, modified_at in expect.items():
                row = connection.execute("SELECT modified_at FROM plays WHERE id = ?", (play_id,)).fetchone()
                if row != (None if modified_at is None else (modified_at,)):
                    raise Conflict
            connection.executemany("DELETE FROM plays WHERE id = ?", ((play_id,) for play_id in delete))
            connection.executemany(_PUT, map(_row, put))
            for key, text in settings.items():
                if text is None:
                    connection.execute("DELETE FROM settings WHERE key = ?", (key,))
                else:
                    connection.execute("REPLACE INTO settings VALUES (?, ?)", (key, text))


def _row(record: Record) -> tuple[object, ...]:
    play = record.play
    body = json.dumps(play.to_json(), ensure_ascii=False, separators=(",", ":"))
    return record.id, record.finished, play.sort_time, play.modified_at, body


def _play(play_id: str, body: str) -> Play | None:
    try:
        play = read_play(json.loads(body))
    except (ValueError, TypeError, RecursionError):
        return None
    return play if play.id == play_id else None
