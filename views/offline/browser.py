"""What the page around the offline app knows and can do. assets/web/offline.js is the other end."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Literal

from views.signal import Signal


@dataclass(frozen=True, slots=True)
class State:
    ready: bool = False
    """The whole app is stored, and starts without a network."""
    unable: bool = False
    """It could not be stored."""
    newer: bool = False
    """A newer version is stored too, and waits."""
    blocked: bool = False
    """Taking it up was refused, because another window is open."""
    persistent: bool = False
    """The browser has promised not to clear the data by itself."""
    installed: bool = False
    can_install: bool = False
    """The browser will show its own offer to install, when asked."""
    apple: bool = False


class Browser(Signal):
    """Fires when `state` changes."""

    def __init__(self) -> None:
        import js
        from pyodide.ffi import create_proxy

        super().__init__()
        # Only the page that build-web makes has this. `flet publish` and `flet build web` make others.
        self._page = getattr(js, "wonderpad", None)
        if self._page:
            self._page.onchange = create_proxy(self.notify)

    @property
    def state(self) -> State:
        return State(**json.loads(self._page.state)) if self._page else State(unable=True)

    def ask(self, action: Literal["install", "update"]) -> None:
        if self._page:
            self._page.ask(action)


@cache
def browser() -> Browser:
    return Browser()
