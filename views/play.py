"""One address for a play from set-up to result, so that Back leads out and not to the step before."""

import flet as ft

from views.holder import Holder
from views.host import Host
from views.kit.buttons import button
from views.kit.hooks import use_load
from views.kit.layout import empty_state, notice, screen
from views.language import _, tr
from views.lifecycle import original_id
from views.pad.scorer import remembered
from views.page.navigation import navigation
from views.signal import use_watch


@ft.component
def _Stage(host: Host, holder: Holder, memory: dict[str, int]) -> ft.Control:
    if use_watch(holder, lambda: holder.record.finished):
        from views.result.screen import ResultScreen

        return ResultScreen(host, holder)
    from views.pad.screen import PadScreen

    return PadScreen(host, holder, memory)


@ft.component
def PlayScreen(host: Host, play_id: str, new: bool = False) -> ft.Control:
    async def load() -> tuple[Holder | None, dict[str, int]]:
        holders = host.holders
        # Back may lead to the address of an edit that has ended.
        return await holders.open(play_id) or await holders.open(original_id(play_id)), await remembered(
            host.store
        )

    loaded = use_load(load)
    holder, memory = loaded.value or (None, {})
    if holder:
        return _Stage(host, holder, memory)
    if not loaded.done:
        return ft.Container()
    if new:
        from views.setup.screen import SetupScreen

        return SetupScreen(host, play_id)
    if loaded.error:
        return screen(_("Game"), [notice(tr(loaded.error), bad=True)])
    home = button(_("Home"), lambda: navigation().go("/"), kind="main")
    return screen(
        _("Game"),
        [empty_state("scroll", _("This game is gone"), _("It was deleted, or never saved here."), home)],
    )


def NewPlayScreen(host: Host, play_id: str) -> ft.Control:
    return PlayScreen(host, play_id, new=True)
