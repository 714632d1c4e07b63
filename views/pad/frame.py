"""The pad's layout, which the host's pad and a guest's share."""

from collections.abc import Callable
from functools import partial

import flet as ft

from views.kit.buttons import icon_button
from views.kit.layout import BAR, retry_notice
from views.kit.theme import KEY
from views.language import _, tr
from views.pad.grid import LINES
from views.pad.keyboard import press
from views.pad.panel import Tray
from views.pad.prompt import PROMPT
from views.pad.scorer import Scorer
from views.pad.sheet import Sheet
from views.page.device import device
from views.signal import use_watch

_TRAY_BESIDE = 368
_WIDEST_TRAY = 640


@ft.component
def UndoButton(scorer: Scorer) -> ft.Control:
    possible = use_watch(scorer, lambda: bool(scorer.steps))
    return icon_button(_("Undo"), ft.Icons.UNDO, scorer.undo, disabled=not possible)


@ft.component
def _Failure(scorer: Scorer) -> ft.Control:
    failure = use_watch(scorer, lambda: scorer.holder.failure)
    if failure is None:
        return ft.Container(height=0)
    words = _("Not saved yet.") if scorer.access.guest else _("Not saved yet. {cause}", cause=tr(failure))
    return ft.Container(retry_notice(words, scorer.holder.save, height=KEY), padding=4)


def _use_the_phone(scorer: Scorer) -> None:
    """While the pad shows, the screen stays awake and a keyboard writes on it."""

    def begin() -> Callable[[], None]:
        on_key = device().on_key = partial(press, scorer)
        device().stay_awake(True)

        def end() -> None:
            if device().on_key is on_key:
                device().on_key = None
                device().stay_awake(False)

        return end

    kept: ft.MutableRef[Callable[[], None]] = ft.use_ref(None)
    ft.use_effect(
        lambda: setattr(kept, "current", begin()), [], cleanup=lambda: kept.current and kept.current()
    )


@ft.component
def Pad(
    scorer: Scorer, bar: ft.Control, ending: Callable[[Scorer], ft.Control], extra: float = 0
) -> ft.Control:
    """`extra` is the height that `bar` has beyond a plain top bar."""
    width, height = use_watch(device(), lambda: device().size)
    _use_the_phone(scorer)
    stretch = ft.CrossAxisAlignment.STRETCH
    words = PROMPT + KEY + 4
    if width > height and width >= 2 * _TRAY_BESIDE - 100:
        grid = max(LINES * 40, min(LINES * 64, height - words))
        tray = ft.Container(
            Tray(scorer, grid, max(grid, height - words - 24), ending),
            width=max(_TRAY_BESIDE, width * 0.38),
            alignment=ft.Alignment.BOTTOM_CENTER,
        )
        sheet = Sheet(scorer, width - (tray.width or 0), height - BAR - extra)
        left = ft.Column(
            [bar, _Failure(scorer), ft.Container(sheet, expand=True)],
            spacing=0,
            expand=True,
            horizontal_alignment=stretch,
        )
        return ft.Row([left, tray], spacing=0, vertical_alignment=stretch)
    grid = LINES * max(KEY, min(64, height // 17))
    sheet = Sheet(scorer, width, height - BAR - extra - words - grid)
    tray = ft.Container(
        Tray(scorer, grid, max(grid, height * 0.46), ending),
        padding=ft.Padding.symmetric(horizontal=max(0, width - _WIDEST_TRAY) / 2),
    )
    return ft.Column(
        [bar, _Failure(scorer), ft.Container(sheet, expand=True), tray],
        spacing=0,
        horizontal_alignment=stretch,
    )
