"""The Share button of a result."""

import flet as ft

from scoring import Play
from views.kit.buttons import icon_button
from views.language import _
from views.page.overlays import overlays


@ft.component
def ShareButton(play: Play) -> ft.Control:
    def open_sheet() -> None:
        # Late, since most results are never shared.
        from views.sharing.sheet import ShareSheet

        overlays().sheet(_("Share"), lambda: ShareSheet(play))

    return icon_button(_("Share"), ft.Icons.IOS_SHARE, open_sheet)
