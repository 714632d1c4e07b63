"""The phone that shows a page: its size, its keyboard, its wake lock and its haptics."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

import flet as ft

from table.signal import Signal
from views.page.browser import current_browser
from views.page.state import of_this_page


class Device(Signal):
    """Fires when the size changes."""

    def __init__(self) -> None:
        super().__init__()
        page = ft.context.page
        self.size = (page.width or 390, page.height or 844)
        self.on_key: Callable[[ft.KeyboardEvent], Awaitable[None]] | None = None
        self._browser = current_browser()
        self._wakelock = ft.Wakelock()
        self._haptics = ft.HapticFeedback() if page.platform and page.platform.is_mobile() else None
        self._tasks: set[asyncio.Task[None]] = set()

    def resize(self, width: float, height: float) -> None:
        self.size = (width, height)
        self.notify()

    def tick(self) -> None:
        """A light haptic tick, where the phone has one."""
        if self._haptics:
            self.in_background(self._haptics.selection_click())

    def stay_awake(self, awake: bool) -> None:
        # Flet's wake lock is not taken again after an app switch. Ours needs HTTPS.
        if self._browser.state.wake_lock:
            self._browser.tell("page.keepAwake", awake=awake)
        else:
            self.in_background(self._wakelock.enable() if awake else self._wakelock.disable())

    def in_background(self, call: Coroutine[Any, Any, object]) -> None:
        """Starts a call to the phone that nothing waits for, and that a browser may refuse."""

        async def run_it() -> None:
            with suppress(RuntimeError, TimeoutError):
                await asyncio.wait_for(call, 10)

        task = asyncio.create_task(run_it())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def device() -> Device:
    return of_this_page(Device)
