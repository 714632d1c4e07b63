"""Which screen each address shows. A screen's module is imported when it is first opened."""

from collections.abc import Callable
from importlib import import_module

import flet as ft

from views.app import App, unescaped
from views.kit.shell import Shell
from views.signal import use_watch

# By the first part of the path and the number of further parts, which the screen gets as arguments.
_SCREENS = {
    ("", 0): "views.home:HomeScreen",
    ("new", 1): "views.play:NewPlayScreen",
    ("play", 1): "views.play:PlayScreen",
    ("players", 1): "views.setup.screen:ReseatScreen",
    ("rules", 0): "views.reference:ReferenceScreen",
    ("rules", 1): "views.reference:ReferenceScreen",
    ("history", 0): "views.history.screen:HistoryScreen",
    ("import", 0): "views.importing.screen:ImportScreen",
    ("players", 0): "views.players:PlayersScreen",
    ("stats", 0): "views.stats.screen:StatsScreen",
    ("stats", 1): "views.stats.player:PlayerScreen",
}


def _screen(app: App, route: str) -> ft.Control:
    name, *arguments = route.partition("?")[0].strip("/").split("/")
    if (name, len(arguments)) not in _SCREENS:
        name, arguments = "", []
    module, _, component = _SCREENS[name, len(arguments)].partition(":")
    screen: Callable[..., ft.Control] = getattr(import_module(module), component)
    return screen(app, *map(unescaped, arguments))


@ft.component
def Screens(app: App) -> ft.Control:
    route, revision, language = use_watch(app, lambda: (app.route, app.revision, app.language))
    return Shell(app, ft.Container(_screen(app, route), key=f"{route} {revision} {language}", expand=True))
