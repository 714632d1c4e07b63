"""Keeps a second tap from acting on a screen that the person has not seen yet.

A scene is what lies under the finger: a screen, a sheet, or a part that says so with `use_scene`.
The second tap of a double tap either still hits the old scene, and `Taps.run` drops it, or already hits the
new one, where assets/web/modules/shield.js covers that spot for a moment. Taps within one scene all count.
"""

from time import monotonic

import flet as ft

from views.page.browser import current_browser
from views.page.overlays import Handler, overlays
from views.page.state import of_this_page

_ON_ITS_WAY_SECONDS = 0.3
"""Shorter than the shield's time, so that a tap which the shield lets through is never dropped here."""


class Taps:
    def __init__(self) -> None:
        self._running: set[object] = set()
        self._last: object = None
        self._last_is_spent_until = 0.0

    async def run(self, control: object, handler: Handler, *, repeats: bool) -> None:
        """Runs the handler of a tapped control. Only one that `repeats` may run while it is still running."""
        spent = control == self._last and monotonic() < self._last_is_spent_until
        if spent or (control in self._running and not repeats):
            return
        self._last, self._last_is_spent_until = control, 0.0
        shown = overlays().scene
        self._running.add(control)
        try:
            await overlays().do(handler)
        finally:
            self._running.discard(control)
            if overlays().scene != shown and control == self._last:
                self._last_is_spent_until = monotonic() + _ON_ITS_WAY_SECONDS


def taps() -> Taps:
    return of_this_page(Taps)


def shield_last_tap() -> None:
    current_browser().tell("shield.coverLastTap")


def new_scene() -> None:
    """For a handler after which its own control means something else, such as Undo of the next change."""
    overlays().scene += 1
    shield_last_tap()


def use_scene(shown: object) -> None:
    """Covers the spot of the last tap when this component is first drawn, and when `shown` changes."""
    ft.use_effect(shield_last_tap, [shown])
