"""One address for a play from set-up to result, so that Back leads out and not to the step before."""

import flet as ft

from views.app import App
from views.holder import Holder
from views.kit.buttons import button
from views.kit.hooks import use_load
from views.kit.layout import empty_state, notice, screen
from views.language import _, tr
from views.lifecycle import original_id
from views.pad.scorer import remembered
from views.signal import use_watch


@ft.component
def _Stage(app: App, holder: Holder, memory: dict[str, int]) -> ft.Control:
    if use_watch(holder, lambda: holder.record.finished):
        from views.result.screen import ResultScreen

        return ResultScreen(app, holder)
    from views.pad.screen import PadScreen

    return PadScreen(app, holder, memory)


@ft.component
def PlayScreen(app: App, play_id: str, new: bool = False) -> ft.Control:
    async def load() -> tuple[Holder | None, dict[str, int]]:
        holders = app.host.holders
        # Back may lead to the address of an edit that has ended.
        return await holders.open(play_id) or await holders.open(original_id(play_id)), await remembered(app)

    loaded = use_load(load)
    holder, memory = loaded.value or (None, {})
    if holder:
        return _Stage(app, holder, memory)
    if not loaded.done:
        return ft.Container()
    if new:
        from views.setup.screen import SetupScreen

        return SetupScreen(app, play_id)
    if loaded.error:
        return screen(app, _("Game"), [notice(tr(loaded.error), bad=True)])
    home = button(_("Home"), lambda: app.go("/"), kind="main")
    return screen(
        app,
        _("Game"),
        [empty_state("scroll", _("This game is gone"), _("It was deleted, or never saved here."), home)],
    )


def NewPlayScreen(app: App, play_id: str) -> ft.Control:
    return PlayScreen(app, play_id, new=True)
