"""The Share button of a result."""

import flet as ft

from scoring import Play
from views.app import App
from views.kit.buttons import icon_button
from views.language import _


@ft.component
def ShareButton(app: App, play: Play) -> ft.Control:
    def open_sheet() -> None:
        # Late, since most results are never shared.
        from views.sharing.sheet import ShareSheet

        app.sheet(_("Share"), lambda: ShareSheet(app, play))

    return icon_button(_("Share"), ft.Icons.IOS_SHARE, open_sheet)
