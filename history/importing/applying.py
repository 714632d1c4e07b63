"""Carries out a plan, all or nothing, and takes it back."""

from dataclasses import dataclass

from pydantic import JsonValue

from history.importing.plan import Plan
from history.pacing import Pacer, Progress
from history.store import Conflict, Record, Store, StoreError, stamped
from scoring.phrases import say


@dataclass(frozen=True, eq=False, repr=False)
class Receipt:
    """What an import did, and so what undoing it takes."""

    written: dict[str, str | None]
    """The `modified_at` of every play that was added or replaced, by id."""
    replaced: tuple[Record, ...]
    settings: dict[str, JsonValue]
    """What the changed settings were before."""

    @property
    def added(self) -> int:
        return len(self.written) - len(self.replaced)

    async def undo(self, store: Store) -> None:
        """All or nothing. Raises `StoreError` if one of the plays was edited since, which would be lost."""
        restored = {record.id for record in self.replaced}
        added = [play_id for play_id in self.written if play_id not in restored]
        try:
            await store.write(self.replaced, delete=added, settings=self.settings, expect=self.written)
        except Conflict:
            changed = say(
                "Some of these games were changed or deleted since, so the import cannot be undone."
            )
            raise StoreError(changed) from None


async def apply(store: Store, plan: Plan, progress: Progress | None = None) -> Receipt:
    """Raises `StoreError`, and changes nothing, if the store fails or the plays changed since the plan."""
    pacer = Pacer(progress)
    records = [
        record if record.play.modified_at else Record(stamped(record.play), record.finished)
        async for record in pacer.over([found.record for found in (*plan.new, *plan.replacing)], 0.3)
    ]
    expect: dict[str, str | None] = {found.record.id: None for found in plan.new}
    expect |= {play_id: record.play.modified_at for play_id, record in plan.replaced.items()}
    before = await store.settings() if plan.settings else {}
    if plan.changes_anything:
        try:
            await store.write(records, settings=plan.settings, expect=expect)
        except Conflict:
            raise StoreError(say("The history changed in the meantime. Choose the file again.")) from None
    await pacer.reach(1)
    written = {record.id: record.play.modified_at for record in records}
    return Receipt(written, tuple(plan.replaced.values()), {key: before.get(key) for key in plan.settings})
