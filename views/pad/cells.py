"""How a score sheet is drawn, on the pad and under a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import east_asian_width

import flet as ft

from scoring.game import Row
from views.fonts import BOLD
from views.kit.buttons import tappable
from views.kit.text import badge, icon, text
from views.kit.theme import ACCENT, CARD, DANGER, EDGE, INK, NO_CLIP, ON_ACCENT, card_colour
from views.language import _, figure, tr
from views.page.overlays import Handler

NAMES, TOTALS = 30, 36
_WITH_WORDS, _ICON_ONLY, _ROOM_FOR_A_NAME = 108, 36, 54


@dataclass(frozen=True)
class Measures:
    label: float
    row: float
    figure: float

    @property
    def has_words(self) -> bool:
        return self.label > _ICON_ONLY


def measures(width: float, players: int, row_height: float) -> Measures:
    """The rows' names give way to the players' where both do not fit."""
    label = _WITH_WORDS if (width - _WITH_WORDS) / players >= _ROOM_FOR_A_NAME else _ICON_ONLY
    cell = (width - label) / players
    return Measures(
        label + (24 if cell > 100 else 0),
        row_height,
        max(14, min(28 if row_height > 64 else 22, row_height * 0.6, cell * 0.42)),
    )


def line(
    head: ft.Control, cells: Sequence[ft.Control], sizes: Measures, height: float, row: Row | None = None
) -> ft.Container:
    parts: list[ft.Control] = [
        ft.Container(head, width=sizes.label),
        *(ft.Container(cell, expand=1) for cell in cells),
    ]
    return ft.Container(
        ft.Row(parts, spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH),
        height=height - 2 if row else height,
        margin=ft.Margin.only(bottom=2) if row else None,
        bgcolor=card_colour(row.colour, 0.14) if row else None,
        border_radius=8,
        clip_behavior=NO_CLIP,
    )


def _marked(face: ft.Control) -> ft.Control:
    mark = ft.Container(icon(ft.Icons.ERROR, 13, DANGER), right=0, top=0)
    return ft.Stack([ft.Container(face, alignment=ft.Alignment.CENTER), mark], fit=ft.StackFit.EXPAND)


def row_head(row: Row, sizes: Measures, on_tap: Handler, *, marked: bool = False) -> ft.Control:
    parts = [
        badge(row, min(28, sizes.row - 6)),
        *([text(tr(row.label), 14, lines=1, expand=True)] if sizes.has_words else []),
    ]
    face = ft.Row(parts, spacing=6)
    box = ft.Container(_marked(face) if marked else face, padding=ft.Padding.only(left=3))
    label = _("{label}, to check", label=row.label) if marked else tr(row.label)
    return tappable(_("About the row {row}", row=label), on_tap, box, ink=False)


def name_head(name: str, sizes: Measures, *, current: bool = False) -> ft.Control:
    letters = sum(1 + (east_asian_width(letter) in "WF") for letter in name)
    face = ft.Text(
        name,
        size=min(16, sizes.figure - 3) if letters > 4 and not sizes.has_words else 15,
        # A taller line would fade at its foot when text is enlarged.
        style=ft.TextStyle(height=1.1),
        font_family=BOLD,
        color=ON_ACCENT if current else INK,
        no_wrap=True,
        overflow=ft.TextOverflow.FADE,
    )
    return ft.Container(
        face,
        alignment=ft.Alignment.CENTER,
        bgcolor=ACCENT if current else None,
        border_radius=8,
        clip_behavior=NO_CLIP,
        margin=ft.Margin.symmetric(vertical=3, horizontal=1),
        padding=ft.Padding.symmetric(horizontal=2),
    )


def cell(
    name: str,
    row: Row,
    points: int | None,
    sizes: Measures,
    on_tap: Handler,
    *,
    current: bool = False,
    marked: bool = False,
    waiting: bool = False,
) -> ft.Control:
    """A cell that is `waiting` for a count does not pass off its points so far as the whole."""
    blank = points is None
    face = text(
        "·" if blank else f"{figure(points) if points else ''}?" if waiting else figure(points),
        sizes.figure,
        bold=True,
        colour=EDGE if blank else DANGER if marked else INK,
    )
    box = ft.Container(
        _marked(face) if marked else face,
        alignment=ft.Alignment.CENTER,
        bgcolor=CARD if current else ft.Colors.TRANSPARENT,
        border=ft.Border.all(2, ACCENT) if current else None,
        border_radius=8,
        clip_behavior=NO_CLIP,
    )
    label = f"{name}, {tr(row.label)}: {_('blank') if blank else points}"
    return tappable(
        _("{label}, to check", label=label) if marked else label, on_tap, box, selected=current, ink=False
    )


def total_head(sizes: Measures) -> ft.Control:
    parts = [
        icon("laurel", 24, ACCENT),
        *([text(_("Total"), 15, bold=True, lines=1, expand=True)] if sizes.has_words else []),
    ]
    return ft.Container(ft.Row(parts, spacing=6), padding=ft.Padding.only(left=4))


def total(name: str, points: int | None, sizes: Measures, *, hidden: bool = False) -> ft.Control:
    face = (
        icon(ft.Icons.VISIBILITY_OFF_OUTLINED, 18, EDGE)
        if hidden
        else text(figure(points), sizes.figure + 2, bold=True, colour=ACCENT)
    )
    label = f"{name}, {_('Total')}: {_('hidden') if hidden else _('blank') if points is None else points}"
    return ft.Semantics(
        content=ft.Container(face, alignment=ft.Alignment.CENTER),
        label=label,
        container=True,
        exclude_semantics=True,
    )
