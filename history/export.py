"""Writes the history as CSV, as a backup, or for BG Stats."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from history import csvfile
from history.bgstats import BgStatsFile
from history.paging import PagedPlays
from history.store import Store
from scoring import Play

Format: TypeAlias = Literal["csv", "json", "bgstats"]

BACKUP_FORMAT = "wonderpad"
BACKUP_VERSION = 1
LAST_BACKUP = "last_backup"
"""The setting that says when this device last made a backup. No backup holds it."""


@dataclass(frozen=True, slots=True)
class Export:
    """A file's bytes, how many finished plays it holds, and the ids of records that could not be read."""

    data: bytes
    plays: int
    unreadable: tuple[str, ...]


async def export_history(
    store: Store, kind: Format = "csv", *, delimiter: str = ",", only: Callable[[Play], bool] | None = None
) -> Export:
    """The finished plays, oldest first; with `only`, those that it accepts. `json` is the backup."""
    unreadable: list[str] = []

    async def each(write: Callable[[Play], bytes], *, finished: bool = True) -> list[bytes]:
        walk = PagedPlays(store, finished=finished)
        written = [write(play) async for play in walk if only is None or only(play)]
        unreadable.extend(walk.unreadable)
        return written[::-1]

    if kind == "csv":
        rows = csvfile.row_columns()
        plays = await each(lambda play: csvfile.lines(play, rows, delimiter))
        data = b"".join((csvfile.header(rows, delimiter), *plays))
    elif kind == "bgstats":
        file = BgStatsFile()
        plays = await each(file.entry)
        data = file.whole(plays)
    elif kind == "json":
        # Unfinished ones last: the long walk over the others would let them grow stale.
        plays = await each(_backup_line)
        unfinished = await each(_backup_line, finished=False)
        settings = {key: value for key, value in (await store.settings()).items() if key != LAST_BACKUP}
        data = _BACKUP % (
            BACKUP_FORMAT.encode(),
            BACKUP_VERSION,
            b",".join(plays),
            b",".join(unfinished),
            json.dumps(settings, sort_keys=True).encode(),
        )
    else:
        raise ValueError(f"{kind!r} is none of csv, json and bgstats")
    return Export(data, len(plays), tuple(unreadable))


_BACKUP = b'{"format": "%s", "version": %d,\n"plays": [%s\n],\n"unfinished": [%s\n],\n"settings": %s}\n'


def _backup_line(play: Play) -> bytes:
    return b"\n" + json.dumps(play.to_json(), ensure_ascii=False).encode()
