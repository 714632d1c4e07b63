"""One holder for each open play, however many pages watch it. A change is saved before it is shown."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from history.store import Conflict, Record, Store, StoreError, stamped
from scoring import Play, Result, score
from scoring.phrases import Phrase, Refusal, say
from views.signal import Signal

Change = Callable[[Record], Record]

# The page that tapped is answered first. The others follow after this many seconds, several taps at once.
_OTHERS_WAIT = 0.08
_TRIES = 5


def _made(change: Change, record: Record) -> Record:
    changed = change(record)
    return Record(stamped(changed.play), changed.finished)


class Holder(Signal):
    def __init__(self, store: Store, record: Record, stored_at: str | None, unsaved: set["Holder"]) -> None:
        super().__init__()
        self.record = record
        self.failure: Phrase | None = None
        """Why what is on screen is not in the store."""
        self._store = store
        self._stored_at = stored_at
        self._unsaved = unsaved
        self._pending: list[Change] = []
        self._lock = asyncio.Lock()
        self._scored: tuple[Play, Result] | None = None
        self._telling = False

    @property
    def play(self) -> Play:
        return self.record.play

    @property
    def result(self) -> Result:
        if self._scored is None or self._scored[0] is not self.play:
            self._scored = (self.play, score(self.play))
        return self._scored[1]

    async def change(self, change: Callable[[Play], Play], *, finished: bool = False) -> None:
        """Applies `change` to the latest play, which must be `finished` or not, as said."""

        def on_record(record: Record) -> Record:
            if record.finished != finished:
                raise Refusal(say("This game is finished. Use Edit to change it."))
            return Record(change(record.play), finished)

        await self._apply(on_record)

    async def finish(self) -> None:
        """If it cannot be saved, the pad stays with `failure` set: a result on screen is in the store."""
        await self._apply(lambda record: Record(record.play, finished=True), show_unsaved=False)
        self.notify()

    async def save(self) -> None:
        await self._apply(lambda record: record)
        self.notify()

    async def reload(self) -> None:
        async with self._lock:
            if not self.failure and (stored := await self._store.get(self.record.id)):
                changed = stored.play.modified_at != self._stored_at or stored != self.record
                self.record, self._stored_at = stored, stored.play.modified_at
                if changed:
                    self.notify()

    async def _apply(self, change: Change, *, show_unsaved: bool = True) -> None:
        async with self._lock:
            record = _made(change, self.record)
            try:
                for tries_left in reversed(range(_TRIES)):
                    try:
                        await self._store.write([record], expect={record.id: self._stored_at})
                        break
                    except Conflict:
                        if not tries_left:
                            raise
                        await self._catch_up()
                        record = _made(change, self.record)
            except StoreError as error:
                self.failure = error.phrase
                self._unsaved.add(self)
                if show_unsaved:
                    self.record = record
                    self._pending.append(change)
            else:
                self.record, self._stored_at, self.failure = record, record.play.modified_at, None
                self._pending.clear()
                self._unsaved.discard(self)
            self._tell_the_others()

    async def _catch_up(self) -> None:
        """Another tab or program wrote first: take its play, and make the unsaved changes again on that."""
        stored = await self._store.get(self.record.id)
        self._stored_at = stored.play.modified_at if stored else None
        if stored:
            self.record = stored
            self._tell_the_others()
            pending, self._pending = self._pending, []
            for change in pending:
                self.record = change(self.record)
                self._pending.append(change)

    def _tell_the_others(self) -> None:
        def tell() -> None:
            self._telling = False
            self.notify()

        if not self._telling:
            self._telling = True
            asyncio.get_running_loop().call_later(_OTHERS_WAIT, tell)


class Holders:
    """A holder lives while a page watches it, or while it has something that the store has not."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: WeakValueDictionary[str, Holder] = WeakValueDictionary()
        self.unsaved: set[Holder] = set()
        self._reloading: set[asyncio.Task[None]] = set()

    async def open(self, play_id: str) -> Holder | None:
        holder = self._open.get(play_id)
        if holder and holder.failure:
            return holder
        record = await self._store.get(play_id)
        if record is None:
            return None
        holder = self._open.setdefault(
            play_id, Holder(self._store, record, record.play.modified_at, self.unsaved)
        )
        await holder.reload()
        return holder

    async def start(self, play: Play) -> Holder:
        """A new, unfinished play. It opens even where the store refuses it."""
        record = Record(stamped(play), finished=False)
        holder = self._open[record.id] = Holder(self._store, record, None, self.unsaved)
        await holder.save()
        return holder

    def drop(self, play_id: str) -> None:
        """Lets go of a play that was deleted."""
        if holder := self._open.pop(play_id, None):
            self.unsaved.discard(holder)

    def reload_all(self) -> None:
        """Makes every open play follow the store, after it was changed behind their backs."""
        for holder in list(self._open.values()):
            task = asyncio.create_task(holder.reload())
            self._reloading.add(task)
            task.add_done_callback(self._reloading.discard)
