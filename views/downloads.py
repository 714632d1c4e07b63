"""Hands files to the phone: any bytes, and the history in each of its formats."""

from contextlib import suppress
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING

import flet as ft

from history.selection import Selection
from history.store import Store, StoreError
from views.language import _, _n, tr
from views.page.overlays import overlays

if TYPE_CHECKING:
    from history.export import Format

_FILE_NAMES = {
    "csv": "wonderpad-{day}.csv",
    "json": "wonderpad-backup-{day}.json",
    "bgstats": "wonderpad-bgstats-{day}.json",
}


async def download(name: str, data: bytes) -> bool:
    """A download in a browser, and a file dialogue elsewhere. False where it was cancelled or refused."""
    try:
        path = await ft.FilePicker().save_file(file_name=name, src_bytes=data)
    except (RuntimeError, TimeoutError):
        overlays().toast(_("The file could not be saved on this device."))
        return False
    # A browser never tells where it put the file.
    return ft.context.page.web or path is not None


async def download_history(
    store: Store, kind: "Format", selection: Selection | None = None, delimiter: str = ","
) -> bool:
    """Also says how many games the file holds, and how many could not be read."""
    from history.export import export_history

    only = (lambda play: selection.accepts(play, tr)) if selection else None
    export = await export_history(store, kind, delimiter=delimiter, only=only)
    if not await download(_FILE_NAMES[kind].format(day=date.today()), export.data):
        return False
    said = [_n("The file holds {n} game.", "The file holds {n} games.", export.plays)]
    if export.unreadable:
        said.append(
            _n(
                "{n} more cannot be read and is not in it.",
                "{n} more cannot be read and are not in it.",
                len(export.unreadable),
            )
        )
    overlays().toast(" ".join(said))
    return True


async def download_backup(store: Store) -> None:
    """The whole history, and a note on this device of when that was."""
    from history.export import LAST_BACKUP

    began = datetime.now(UTC).isoformat()
    if await download_history(store, "json"):
        # A full store is the very time to make a backup, and the backup itself has worked.
        with suppress(StoreError):
            await store.write(settings={LAST_BACKUP: began})
