"""One file on its way in: read, asked about, previewed, imported, perhaps undone."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from history.importing import Options, Plan, Question, Receipt, apply, plan_import
from history.jsonfile import MOST_BYTES, check_size
from history.store import StoreError
from scoring.phrases import Phrase, Refusal, say
from views.host import Host
from views.language import _
from views.page.overlays import overlays
from views.page.state import of_this_page
from views.signal import Signal

# assets/web/boot.js puts an empty file with this ending in the place of one past the limit.
_TOO_LARGE = "|too large"


class _LastImport:
    """Outlives this screen, so that a look at the history does not cost the chance to undo."""

    receipt: Receipt | None = None


class Flow(Signal):
    """At most one of `question` and `plan` is set. `receipt` is set once the plan is carried out."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.name = ""
        self.options = Options()
        self.question: Question | None = None
        self.plan: Plan | None = None
        self.receipt: Receipt | None = None
        self.error: Phrase | None = None
        self.work: Phrase | None = None
        self.percent = 0
        self.expecting = False
        self._data = b""
        self._reading: asyncio.Future[Plan] | None = None

    @property
    def last(self) -> Receipt | None:
        """The import that `undo` takes back."""
        return of_this_page(_LastImport).receipt

    @property
    def can_stop(self) -> bool:
        return self._reading is not None

    @contextmanager
    def _working(self, work: Phrase) -> Iterator[None]:
        self.work, self.percent, self.error, self.expecting = work, 0, None, False
        self.notify()
        try:
            yield
        except (Refusal, StoreError) as error:
            self.error = error.phrase
        finally:
            self.work = self._reading = None
            self.notify()

    def _progress(self, share: float) -> None:
        self.percent = int(100 * share)
        self.notify()

    def expect(self, expecting: bool) -> None:
        """The phone says nothing between the tap and the arrival of the whole file."""
        self.expecting = expecting
        self.notify()

    async def open(self, name: str, data: bytes) -> None:
        if name.endswith(_TOO_LARGE):
            with self._working(say("Reading {name}", name=name)):
                check_size(MOST_BYTES + 1)
        elif not self.work:
            self.name, self._data = name, data
            self.question = self.plan = self.receipt = None
            await self.read(Options())

    async def read(self, options: Options) -> None:
        """Options that lead to a refusal leave the preview or the question as it was, with the reason."""
        if self.work:
            return
        overlays().close_sheet()
        with self._working(say("Reading {name}", name=self.name)):
            reading = asyncio.ensure_future(plan_import(self.host.store, self._data, options, self._progress))
            self._reading = reading
            await asyncio.wait([reading])
            if not reading.cancelled():
                try:
                    self.plan, self.question = reading.result(), None
                except Question as question:
                    self.plan, self.question = None, question
                self.options = options

    def stop(self) -> None:
        if self._reading:
            self._reading.cancel()

    def close(self) -> None:
        self.question = self.plan = self.receipt = self.error = None
        self._data = b""
        self.notify()

    async def take(self) -> None:
        if self.plan and not self.work and not self.receipt:
            with self._working(say("Saving the games")):
                self.receipt = of_this_page(_LastImport).receipt = await apply(
                    self.host.store, self.plan, self._progress
                )

    async def undo(self) -> None:
        """Right after the import this returns to the preview, whose plan holds again."""
        if (last := self.last) and not self.work:
            with self._working(say("Undoing the import")):
                await last.undo(self.host.store)
                of_this_page(_LastImport).receipt = None
                overlays().toast(_("The import is undone."))
                self.receipt = None
