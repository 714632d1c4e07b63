"""What all the pages of one process share."""

from pathlib import Path

from history.store import Store
from views.holder import Holders
from views.table.tables import Tables


class Host:
    def __init__(self, store: Store, tables_file: Path | None = None, address: str | None = None) -> None:
        """`address` is where other phones reach this server. Without it there are no shared tables."""
        self.store = store
        self.address = address
        self.holders = Holders(store)
        self.tables = Tables(tables_file)
