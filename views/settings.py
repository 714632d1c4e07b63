"""This phone's language and theme."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from views.kit.buttons import chip, chips
from views.kit.layout import column
from views.kit.text import small, text
from views.language import _
from views.page.overlays import overlays
from views.page.preferences import LANGUAGES, preferences


def open_settings() -> None:
    overlays().sheet(_("Settings"), _settings)


def _choose(key: str, value: str | None) -> None:
    preferences().change(**{key: value})
    open_settings()


def _choices(key: str, labels: Mapping[Any, str]) -> ft.Control:
    chosen = getattr(preferences().now, key)
    return chips(
        *(
            chip(label, partial(_choose, key, value), selected=value == chosen)
            for value, label in labels.items()
        )
    )


def _settings() -> ft.Control:
    return column(
        text(_("Language"), bold=True),
        _choices("language", {None: _("Phone's language"), **LANGUAGES}),
        text(_("Look"), bold=True),
        _choices("theme", {"system": _("As the phone"), "light": _("Light"), "dark": _("Dark")}),
        small(_("Wonderpad is an unofficial fan project, not connected with the games' publishers.")),
    )
