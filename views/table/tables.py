"""The open tables and who sits where. Links and secrets lie apart from the history, so in no export."""

import hashlib
import logging
import os
import secrets
from pathlib import Path

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from history.store import StoreError
from scoring.phrases import Refusal, say
from views.signal import Signal


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    token: str
    play_id: str
    claims: dict[str, str] = {}
    """A digest of each taken seat's secret, by the player's name."""
    hide_totals: bool = False


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Tables(Signal):
    def __init__(self, file: Path | None) -> None:
        super().__init__()
        self._file = file
        self._tables = {table.token: table for table in self._read()}

    def get(self, token: str) -> Table | None:
        return self._tables.get(token)

    def is_open(self, token: str) -> bool:
        return token in self._tables

    def of_play(self, play_id: str) -> Table | None:
        return next((table for table in self._tables.values() if table.play_id == play_id), None)

    def open(self, play_id: str, *, hide_totals: bool) -> None:
        if self.of_play(play_id) is None:
            self._put(Table(token=secrets.token_urlsafe(16), play_id=play_id, hide_totals=hide_totals))

    def close(self, play_id: str) -> None:
        if table := self.of_play(play_id):
            self._write({token: other for token, other in self._tables.items() if other is not table})

    def hide_totals(self, play_id: str, hide: bool) -> None:
        if table := self.of_play(play_id):
            self._put(table.model_copy(update={"hide_totals": hide}))

    def claim(self, token: str, name: str) -> str:
        """The secret of a seat that was free."""
        table = self.get(token)
        if table is None:
            raise Refusal(say("This table is closed."))
        if name in table.claims:
            raise Refusal(say("The seat of {name} is taken. The host can free it.", name=name))
        secret = secrets.token_urlsafe(16)
        self._put(table.model_copy(update={"claims": {**table.claims, name: _digest(secret)}}))
        return secret

    def seat_of(self, token: str, secret: str) -> str | None:
        """The name on the seat that this secret holds, for as long as it does."""
        table, digest = self.get(token), _digest(secret)
        claims = table.claims.items() if table else ()
        return next((name for name, held in claims if secrets.compare_digest(held, digest)), None)

    def free(self, token: str, name: str) -> None:
        if table := self.get(token):
            claims = {other: digest for other, digest in table.claims.items() if other != name}
            self._put(table.model_copy(update={"claims": claims}))

    def _put(self, table: Table) -> None:
        self._write({**self._tables, table.token: table})

    def _read(self) -> list[Table]:
        if self._file is None or not self._file.exists():
            return []
        try:
            return TypeAdapter(list[Table]).validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            # The scores are in the store, so all that this costs is a new QR code.
            logging.getLogger(__name__).warning(
                "%s cannot be read: its shared tables are closed.", self._file
            )
            return []

    def _write(self, tables: dict[str, Table]) -> None:
        if self._file:
            draft = self._file.with_suffix(".new")
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as out:
                    out.write(TypeAdapter(list[Table]).dump_json(list(tables.values())))
                    out.flush()
                    os.fsync(out.fileno())
                draft.replace(self._file)
            except OSError as error:
                raise StoreError(
                    say("The table cannot be saved: {cause}", cause=error.strerror or "")
                ) from error
        self._tables = tables
        self.notify()
