"""Lets long work share the event loop with the phones that are being tapped."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar

_Item = TypeVar("_Item")
_TURN_SECONDS = 0.012


class Pace:
    """Await `breathe` often. It gives way once the work has had its turn, and is otherwise free."""

    def __init__(self) -> None:
        self._since = perf_counter()

    async def breathe(self) -> None:
        if perf_counter() - self._since > _TURN_SECONDS:
            # A bare sleep(0) is one turn of the loop, and answering a tap takes several.
            await asyncio.sleep(0.001)
            self._since = perf_counter()


async def paced(items: Iterable[_Item]) -> AsyncIterator[_Item]:
    pace = Pace()
    for item in items:
        yield item
        await pace.breathe()
