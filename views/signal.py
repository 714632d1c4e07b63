"""Something that changes, and the hook by which a component redraws only when its own part did."""

from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakSet

import flet as ft

_Part = TypeVar("_Part")


class Signal:
    """Unlike Flet's observables, it may be watched from several pages, and does not keep a page alive."""

    def __init__(self) -> None:
        self._listeners: WeakSet[Callable[[], None]] = WeakSet()

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Calls `listener`, in the present page's context, for as long as the returned value is kept."""
        context, page = copy_context(), ft.context.page

        def call() -> None:
            if _is_open(page):
                context.copy().run(listener)

        self._listeners.add(call)
        return call

    def notify(self) -> None:
        for listener in list(self._listeners):
            listener()


def _is_open(page: ft.Page) -> bool:
    """A page that has gone keeps its listeners until it is collected."""
    try:
        return page.session.connection is not None
    except RuntimeError:
        return False


def use_watch(signal: Signal, select: Callable[[], _Part]) -> _Part:
    """What `select` gives now. The component redraws when that differs after the signal fires."""
    redraw = ft.use_state(0)[1]
    kept: ft.MutableRef[object] = ft.use_ref(None)
    part = select()

    def compare() -> None:
        if select() != part:
            redraw(lambda count: count + 1)

    kept.current = signal.listen(compare)
    return part
