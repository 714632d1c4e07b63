"""One page of the app: where it is, what lies over it, and how it starts."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

import flet as ft

from history.store import StoreError
from scoring.phrases import Refusal
from views.host import Host
from views.kit import theme
from views.language import LANGUAGES, best_language, tr
from views.preferences import Preferences, read_preferences
from views.signal import Signal

Handler = Callable[[], object]
"""What a tap does. It may be asynchronous."""

_PREFERENCES = "wonderpad.preferences"
_TOAST_SECONDS = 10


@dataclass(frozen=True, eq=False)
class Toast:
    text: str
    undo: Handler | None


@dataclass(frozen=True, eq=False)
class Sheet:
    title: str
    content: Callable[[], ft.Control]


class App(Signal):
    """Every screen gets this. It fires when the route, the size, a preference or an overlay changes."""

    def __init__(self, page: ft.Page, host: Host) -> None:
        super().__init__()
        self.page = page
        self.host = host
        self.store = host.store
        self.route = page.route or "/"
        self.size = (page.width or 390, page.height or 844)
        self.revision = 0
        self.preferences = Preferences()
        self.open_sheet: Sheet | None = None
        self.sheet_refusal: str | None = None
        """Why the last tap in the open sheet did nothing. A toast would lie under the sheet."""
        self.open_toast: Toast | None = None
        self.on_key: Callable[[ft.KeyboardEvent], Awaitable[None]] | None = None
        self._trail: list[str] = []
        self._phone_languages: list[str] = []
        self._storage = ft.SharedPreferences()
        self._wakelock = ft.Wakelock()
        self._haptics = ft.HapticFeedback() if page.platform and page.platform.is_mobile() else None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def language(self) -> str:
        return best_language([self.preferences.language, *self._phone_languages])

    def go(self, screen: str, *arguments: str) -> None:
        """Opens a screen: `go("/stats", name)`. The arguments may be any text."""
        self._push("/".join([screen, *map(_escaped, arguments)]))

    def leave(self, screen: str, *arguments: str) -> None:
        """Like `go`, from a screen that is over: the Back arrow will not return to it."""
        over = self.route
        self.go(screen, *arguments)
        self._trail = [route for route in self._trail if route != over]

    def back(self) -> None:
        """To the screen from which this one was opened, or else home."""
        self._push(self._trail[-1] if self._trail else "/")

    @property
    def has_trail(self) -> bool:
        """Whether `back` knows a screen to return to, which after a reload it does not."""
        return bool(self._trail)

    def refresh(self) -> None:
        """Builds the present screen anew from the store."""
        self.revision += 1
        self.notify()

    def toast(self, text: str, undo: Handler | None = None) -> None:
        """Says something for a few seconds, also across a change of screen."""
        toast = self.open_toast = Toast(text, undo)
        self.notify()
        asyncio.get_running_loop().call_later(_TOAST_SECONDS, self.close_toast, toast)

    def close_toast(self, toast: Toast | None) -> None:
        if self.open_toast is toast:
            self.open_toast = None
            self.notify()

    def sheet(self, title: str, content: Callable[[], ft.Control]) -> None:
        """Slides up a sheet. `content` runs while rendering, so it may return a component with state."""
        self.open_sheet, self.sheet_refusal = Sheet(title, content), None
        self.notify()

    def close_sheet(self) -> None:
        self.open_sheet = self.sheet_refusal = None
        self.notify()

    def prefer(self, **changes: object) -> None:
        self.preferences = Preferences.model_validate({**dict(self.preferences), **changes})
        if changes.keys() & {"theme", "language"}:
            self._dress()
        self.notify()
        self.in_background(self._storage.set(_PREFERENCES, self.preferences.model_dump_json()))

    def tick(self) -> None:
        """A light haptic tick, where the phone has one."""
        if self._haptics:
            self.in_background(self._haptics.selection_click())

    def stay_awake(self, awake: bool) -> None:
        self.in_background(self._wakelock.enable() if awake else self._wakelock.disable())

    def in_background(self, call: Coroutine[Any, Any, object]) -> None:
        """For a call to the phone that nothing waits for, and that a browser may refuse."""

        async def run_it() -> None:
            with suppress(RuntimeError, TimeoutError):
                await asyncio.wait_for(call, 10)

        task = asyncio.create_task(run_it())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def do(self, handler: Handler) -> None:
        """Runs a handler, and shows a refusal or a store's error rather than crashing."""
        if self.sheet_refusal:
            self.sheet_refusal = None
            self.notify()
        try:
            outcome = handler()
            if inspect.isawaitable(outcome):
                await outcome
        except (Refusal, StoreError) as error:
            if self.open_sheet:
                self.sheet_refusal = tr(error.phrase)
                self.notify()
            else:
                self.toast(tr(error.phrase))

    async def start(self, root: Callable[..., object], *arguments: object) -> None:
        page = self.page
        page.data = self
        theme.apply(page)
        page.on_route_change = lambda event: self._arrive(event.route)
        page.on_resize = lambda event: self._resize(event.width, event.height)
        page.on_keyboard_event = self._key
        page.update()
        stored, device = await asyncio.gather(
            self._storage.get(_PREFERENCES), page.get_device_info(), return_exceptions=True
        )
        self.preferences = read_preferences(stored)
        self._phone_languages = [locale.language_code for locale in getattr(device, "locales", None) or ()]
        self.route, self.size = page.route or "/", (page.width or 390, page.height or 844)
        self._dress()
        page.render(root, self, *arguments)

    def _dress(self) -> None:
        self.page.theme_mode = ft.ThemeMode(self.preferences.theme)
        self.page.locale_configuration = ft.LocaleConfiguration(
            [ft.Locale(code) for code in LANGUAGES], ft.Locale(self.language)
        )
        self.page.session.schedule_update(self.page)

    def _push(self, route: str) -> None:
        self._arrive(route)
        self.in_background(self.page.push_route(route))

    def _arrive(self, route: str) -> None:
        if route != self.route:
            known = route in self._trail
            self._trail = self._trail[: self._trail.index(route)] if known else [*self._trail, self.route]
            self.route = route
        self.close_sheet()

    def _resize(self, width: float, height: float) -> None:
        self.size = (width, height)
        self.notify()

    async def _key(self, event: ft.KeyboardEvent) -> None:
        if (on_key := self.on_key) and not self.open_sheet:
            await self.do(lambda: on_key(event))


def _escaped(argument: str) -> str:
    """With "!" for "%", since the client undoes percent signs after a reload but not after a tap."""
    return quote(argument, safe="").replace(".", "%2E").replace("%", "!")


def unescaped(part: str) -> str:
    return unquote(part.replace("!", "%"))


def current() -> App:
    """The app of the page that is being drawn or tapped."""
    app: App = ft.context.page.data
    return app


async def run(page: ft.Page, host: Host) -> None:
    """Starts the owner's app on a page."""
    from views.routes import Screens

    await App(page, host).start(Screens)
