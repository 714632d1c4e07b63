"""On the result screen: what is special about this game."""

import flet as ft

from history.highlights import highlights_of
from history.store import Store
from scoring import Play
from views.kit.hooks import use_load
from views.kit.layout import column
from views.kit.text import icon, text
from views.kit.theme import ACCENT, RADIUS, SOFT
from views.language import tr

_ICONS = {"record": "laurel", "best": "medal", "first-win": "crown"}


@ft.component
def Highlights(store: Store, play: Play) -> ft.Control:
    """Takes no room until it has something to say."""
    found = use_load(lambda: highlights_of(store, play), play.id, play.modified_at).value
    if not found:
        return ft.Container(visible=False)
    lines = (
        ft.Semantics(
            content=ft.Row(
                [icon(_ICONS[one.kind], 22, ACCENT), text(tr(one.phrase), 15, expand=True)], spacing=10
            ),
            container=True,
        )
        for one in found
    )
    return ft.Container(column(*lines, spacing=8), padding=12, bgcolor=SOFT, border_radius=RADIUS)
