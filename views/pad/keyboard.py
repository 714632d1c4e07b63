"""A hardware keyboard: digits and Enter, plus and minus, arrows, Delete and Ctrl+Z."""

import flet as ft

from table.keys import Arrow, Character, Command, Key
from table.session import PadSession
from views.pad.finishing import finish
from views.pad.press import press
from views.page.device import device

_KEYS: dict[str, Key] = {
    **{digit: Character(digit) for digit in "0123456789-"},
    **dict.fromkeys(("+", "=", "Add"), Command.PLUS),
    "Subtract": Character("-"),
    "Backspace": Character("<"),
    "Enter": Command.DONE,
    "Escape": Command.DECLINE,
    "Delete": Command.CLEAR,
    "Arrow Left": Arrow(-1, 0),
    "Arrow Right": Arrow(1, 0),
    "Arrow Up": Arrow(0, -1),
    "Arrow Down": Arrow(0, 1),
}


class Keyboard:
    """After Tab, Enter belongs to the button that has the focus, until a key of the pad takes it back."""

    def __init__(self, session: PadSession) -> None:
        self._session = session
        self._tabbed = False
        self.focus: ft.KeyboardListener | None = None

    async def on_key(self, event: ft.KeyboardEvent) -> None:
        name = event.key.removeprefix("Numpad ")
        if event.ctrl or event.meta:
            if name == "Z":
                await press(self._session, Command.UNDO)
            elif name == "Enter":
                await finish(self._session)
        elif name == "Tab":
            self._tabbed = True
        elif name in _KEYS and not (name == "Enter" and self._tabbed):
            if self._tabbed and self.focus:
                device().in_background(self.focus.focus())
            self._tabbed = False
            await press(self._session, _KEYS[name])
