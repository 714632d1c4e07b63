"""Tells listeners that something changed."""

from collections.abc import Callable
from contextvars import copy_context
from weakref import WeakSet


class Signal:
    """May be watched from several pages, and keeps none of them alive."""

    def __init__(self) -> None:
        self._listeners: WeakSet[Callable[[], None]] = WeakSet()

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Calls `listener`, in the present context, for as long as the returned value is kept."""
        context = copy_context()

        def call() -> None:
            context.copy().run(listener)

        self._listeners.add(call)
        return call

    def notify(self) -> None:
        for listener in list(self._listeners):
            listener()
