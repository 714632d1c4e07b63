"""Adding players: the names field, and the people whom the history knows."""

from functools import partial

import flet as ft

from table.habits import suggested
from views.kit.buttons import chip, chips, icon_button
from views.kit.hooks import use_text_field
from views.kit.layout import column, notice, own_box, text_field
from views.kit.sizes import grown
from views.language import _, _n, tr
from views.page.overlays import overlays
from views.setup.editor import SetupEditor
from views.signal import use_watch

_OFFERED_AT_FIRST, _MORE_AT_A_TAP = 14, 100
_LINE = 26


def _field(editor: SetupEditor, *, autofocus: bool) -> ft.TextField:
    async def typed(event: ft.Event[ft.TextField]) -> None:
        text = event.control.value
        await overlays().do(lambda: editor.type(text))

    field = text_field(_("Add players"), editor.typing, autofocus=autofocus)
    field.on_change, field.key = typed, f"names {editor.emptied}"
    field.hint_text, field.hint_max_lines = _("A name, then Enter"), 1
    # One line high, so that the lines which have become seats scroll out of sight.
    field.multiline = field.fit_parent_size = True
    field.text_style = ft.TextStyle(height=_LINE / 17)
    return field


@ft.component
def NamesField(editor: SetupEditor, autofocus: bool = False) -> ft.Control:
    emptied, refusal, typing = use_watch(
        editor, lambda: (editor.emptied, editor.refusal, bool(editor.typing.strip()))
    )
    field = use_text_field(lambda: _field(editor, autofocus=autofocus and not emptied), [emptied])
    add = icon_button(_("Add this name"), ft.Icons.ADD, editor.change, disabled=not typing)
    return column(
        ft.Row([ft.Container(own_box(field), height=grown(_LINE) + 24, expand=True), add], spacing=2),
        *([ft.Semantics(content=notice(tr(refusal), bad=True), live_region=True)] if refusal else []),
    )


@ft.component
def KnownNames(editor: SetupEditor) -> ft.Control:
    """A name stays in its place when tapped, so that the next tap finds the next name."""
    most, set_most = ft.use_state(_OFFERED_AT_FIRST)
    setup, typing, known = use_watch(
        editor, lambda: (editor.setup, editor.typing.strip(), editor.habits.names)
    )
    names = list(dict.fromkeys([*known, *(player.name for _at, player in setup.away)]))
    if typing:
        names = [name for name in suggested(names, typing) if not setup.seat_of(name)]
    offers = [
        chip(
            name,
            partial(editor.pick, name),
            selected=bool(setup.seat_of(name)),
            leading=None if setup.seat_of(name) else ft.Icons.ADD,
        )
        for name in names[:most]
    ]
    if len(names) > most:
        label = _n("{n} more person", "{n} more people", len(names) - most)
        offers.append(chip(label, lambda: set_most(most + _MORE_AT_A_TAP), leading=ft.Icons.EXPAND_MORE))
    return ft.Container(chips(*offers), visible=bool(offers))
