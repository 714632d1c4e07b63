"""Keeps a second tap from acting on a screen that the person has not seen yet.

A scene is what lies under the finger: a screen, a sheet, or a part that says so with `use_scene`.
A second tap that ends on the old scene is dropped by `Taps.run`, however late it arrives. For one that is
still down or yet to come, assets/web/modules/shield.js covers the spot. Taps within one scene all count.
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
        self._unseen_scene: int | None = None
        """The scene that the last tap brought up, until the page says that it has arrived."""
        self._listening = current_browser().on("scene", self._arrived)

    def _arrived(self, scene: object) -> None:
        if scene == self._unseen_scene:
            self._unseen_scene = None

    async def run(self, control: object, handler: Handler, *, repeats: bool) -> None:
        """Runs the handler of a tapped control. Only one that `repeats` may run while it is still running."""
        on_its_way = self._unseen_scene is not None or monotonic() < self._last_is_spent_until
        if (control == self._last and on_its_way) or (control in self._running and not repeats):
            return
        self._last, self._last_is_spent_until, self._unseen_scene = control, 0.0, None
        shown = overlays().scene
        self._running.add(control)
        try:
            await overlays().do(handler)
        finally:
            self._running.discard(control)
            if overlays().scene != shown and control == self._last:
                self._last_is_spent_until = monotonic() + _ON_ITS_WAY_SECONDS
                self._unseen_scene = overlays().scene if current_browser().present else None
                shield_last_tap()


def taps() -> Taps:
    return of_this_page(Taps)


def shield_last_tap() -> None:
    current_browser().tell("shield.coverLastTap", scene=overlays().scene)


def new_scene() -> None:
    """For a handler after which its own control means something else, such as Undo of the next change."""
    overlays().scene += 1
    shield_last_tap()


def use_scene(shown: object) -> None:
    """Covers the spot of the last tap when this component is first drawn, and when `shown` changes."""
    ft.use_effect(shield_last_tap, [shown])
