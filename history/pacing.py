"""Yields to the event loop during long work, and reports its progress."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from time import perf_counter
from typing import TypeAlias, TypeVar

Progress: TypeAlias = Callable[[float], None]
"""Is told the share of the work that is done: from 0 to 1, never falling."""

_Item = TypeVar("_Item")
_TURN_SECONDS = 0.02


class Pacer:
    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._done = 0.0
        self._since = perf_counter()

    async def yield_to_event_loop(self) -> None:
        """Await it often. It yields only after 20 ms of work."""
        if perf_counter() - self._since > _TURN_SECONDS:
            await self.reach(0)

    async def over(self, items: Iterable[_Item], until: float = 1, size: int = 0) -> AsyncIterator[_Item]:
        """The items, with pauses. Progress reaches `until` after all of them, or after `size`."""
        size = len(items) if isinstance(items, Collection) else size
        start = self._done
        for index, item in enumerate(items):
            if perf_counter() - self._since > _TURN_SECONDS:
                await self.reach(start + (until - start) * min(index / max(size, 1), 1))
            yield item

    async def reach(self, share: float) -> None:
        self._done = max(self._done, share)
        if self._progress:
            self._progress(self._done)
        # A bare sleep(0) is one turn of the loop, and answering a tap takes several.
        await asyncio.sleep(0.001)
        self._since = perf_counter()
