"""Keeps long work from freezing the screen, and the other phones on a server."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from typing import TypeAlias, TypeVar

Progress: TypeAlias = Callable[[float], None]
"""Is told the share of the work that is done: from 0 to 1, never falling."""

_BREATH_SECONDS = 0.04
_Item = TypeVar("_Item")


class Pace:
    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._done = 0.0
        self._breathed = time.monotonic()

    async def over(self, items: Iterable[_Item], until: float, size: int = 0) -> AsyncIterator[_Item]:
        """The items, with pauses. Progress reaches `until` after all of them, or after `size`."""
        size = len(items) if isinstance(items, Collection) else size
        start = self._done
        for index, item in enumerate(items):
            if time.monotonic() - self._breathed > _BREATH_SECONDS:
                await self.reach(start + (until - start) * min(index / max(size, 1), 1))
            yield item

    async def reach(self, share: float) -> None:
        self._done = max(self._done, share)
        if self._progress:
            self._progress(self._done)
        # One turn of the loop is too few for another page's message to be read, handled and answered.
        await asyncio.sleep(0.001)
        self._breathed = time.monotonic()
