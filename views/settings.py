"""This phone's language and theme."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from views.app import App
from views.kit.buttons import chip, chips
from views.kit.layout import column
from views.kit.text import small, text
from views.language import LANGUAGES, _


def open_settings(app: App) -> None:
    app.sheet(_("Settings"), lambda: _settings(app))


def _choose(app: App, key: str, value: str | None) -> None:
    app.prefer(**{key: value})
    open_settings(app)


def _choices(app: App, key: str, labels: Mapping[Any, str]) -> ft.Control:
    chosen = getattr(app.preferences, key)
    return chips(
        *(
            chip(label, partial(_choose, app, key, value), selected=value == chosen)
            for value, label in labels.items()
        )
    )


def _settings(app: App) -> ft.Control:
    return column(
        text(_("Language"), bold=True),
        _choices(app, "language", {None: _("Phone's language"), **LANGUAGES}),
        text(_("Look"), bold=True),
        _choices(app, "theme", {"system": _("As the phone"), "light": _("Light"), "dark": _("Dark")}),
        small(_("Wonderpad is an unofficial fan project, not connected with the games' publishers.")),
    )
