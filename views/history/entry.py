"""One game in the list."""

import flet as ft

from history.summary import Summary
from views.kit.buttons import tappable
from views.kit.text import icon, small, text
from views.kit.theme import ACCENT, CARD, LINE, RADIUS, SOFT
from views.language import _, _n, day, figure, game_name, tr
from views.page.overlays import Handler


def entry(play: Summary, on_tap: Handler) -> ft.Control:
    ranked = sorted(play.players, key=lambda line: line.place or len(play.players) + 1)
    winners = tuple(line.name for line in ranked if line.place == 1)
    headline = (
        _n("{names} won", "{names} shared the win", len(winners), names=winners)
        if winners
        else _("No winner")
    )
    ending = next((tr(ending.label) for ending in play.rules.endings if ending.id == play.ended_by), "")
    scores = "\u00a0· ".join(
        line.name if line.total is None else f"{line.name}\u00a0{figure(line.total)}" for line in ranked
    )
    about = " · ".join(filter(None, (game_name(play.rules), ending)))
    words: list[ft.Control] = [
        text(headline, 17, bold=True, lines=1),
        text(scores, 15, lines=2),
        small(f"{day(play.when)} · {about}", lines=2),
    ]
    if play.note:
        words.append(small(" ".join(play.note[:200].split()), lines=1))
    picture = ft.Container(
        icon(play.rules.icon, 24, ACCENT),
        width=40,
        height=40,
        bgcolor=SOFT,
        border_radius=20,
        alignment=ft.Alignment.CENTER,
    )
    box = ft.Container(
        ft.Row([picture, ft.Column(words, spacing=1, tight=True, expand=True)], spacing=12),
        padding=ft.Padding.symmetric(vertical=10, horizontal=12),
        bgcolor=CARD,
        border=ft.Border.all(1, LINE),
        border_radius=RADIUS,
    )
    return tappable(
        ", ".join(filter(None, (headline, scores, day(play.when), about, play.note))), on_tap, box
    )
