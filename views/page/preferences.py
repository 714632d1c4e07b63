"""What belongs to one phone rather than to the history. It is kept in the browser."""

import asyncio
from typing import Annotated, Literal

import flet as ft
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from table.signal import Signal
from views.page.browser import current_browser
from views.page.device import device
from views.page.state import of_this_page

LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch"}
_KEY = "wonderpad.preferences"


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str | None = None
    """None follows the phone."""
    theme: Literal["system", "light", "dark"] = "system"
    text_size: Annotated[int, Field(ge=100, le=200)] | None = None
    """In percent. None follows the phone."""
    hide_totals: bool = False
    seated: str | None = None
    """The play whose seating was last confirmed."""
    draft: JsonValue = None
    """The set-up in progress."""
    seats: dict[str, str] = {}
    """The secret of this phone's seat at each recent shared table."""


def _read(stored: object) -> Preferences:
    try:
        return Preferences.model_validate_json(stored) if isinstance(stored, str) else Preferences()
    except ValidationError:
        return Preferences()


class StoredPreferences(Signal):
    """A page's preferences, as `now`. It fires when one changes."""

    def __init__(self) -> None:
        super().__init__()
        self.now = Preferences()
        self._phone_languages: list[str] = []
        self._storage = ft.SharedPreferences()
        self._browser = current_browser()
        self._following = self._browser.listen(self.notify)

    @property
    def language(self) -> str:
        """The chosen language, or else the first of the phone's that the app has."""
        return next((code for code in (self.now.language, *self._phone_languages) if code in LANGUAGES), "en")

    @property
    def text_scale(self) -> float:
        return self.now.text_size / 100 if self.now.text_size else self._browser.state.text_scale

    async def load(self) -> None:
        stored, phone = await asyncio.gather(
            self._storage.get(_KEY), ft.context.page.get_device_info(), return_exceptions=True
        )
        self.now = _read(stored)
        self._phone_languages = [locale.language_code for locale in getattr(phone, "locales", None) or ()]
        self._apply_to_page()
        if self.now.text_size:
            self._browser.tell("page.setTextSize", percent=self.now.text_size)

    def change(self, **changes: object) -> None:
        self.now = Preferences.model_validate({**dict(self.now), **changes})
        if changes.keys() & {"theme", "language"}:
            self._apply_to_page()
        if "text_size" in changes:
            self._browser.tell("page.setTextSize", percent=self.now.text_size)
        if "language" in changes:
            self._browser.tell("page.setLanguage", language=self.now.language)
        self.notify()
        device().in_background(self._storage.set(_KEY, self.now.model_dump_json()))

    def _apply_to_page(self) -> None:
        page = ft.context.page
        page.theme_mode = ft.ThemeMode(self.now.theme)
        page.locale_configuration = ft.LocaleConfiguration(
            [ft.Locale(code) for code in LANGUAGES], ft.Locale(self.language)
        )
        page.session.schedule_update(page)


def preferences() -> StoredPreferences:
    return of_this_page(StoredPreferences)
