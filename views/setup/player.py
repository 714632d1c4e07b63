"""One player's sheet at set-up: their name, board and side."""

from collections.abc import Callable
from functools import partial

import flet as ft

from views.kit.buttons import button, chip, chips
from views.kit.hooks import use_text_field
from views.kit.layout import column, text_field
from views.kit.text import small, text
from views.language import _, tr
from views.page.overlays import overlays
from views.setup.draft import Draft


@ft.component
def PlayerSheet(start: Draft, seat: int, keep: Callable[[Draft], None]) -> ft.Control:
    player, game = start.players[seat], start.game
    side, set_side = ft.use_state(player.side or next((each.id for each in game.sides), None))
    own = player.board if player.board and not game.board(player.board) else ""
    name = use_text_field(lambda: text_field(_("Name"), player.name))
    own_board = use_text_field(lambda: text_field(_("A board of your own"), own))

    def close(board: str | None) -> None:
        keep(start.renamed(seat, name.value.strip() or player.name).on_board(seat, board, side))
        overlays().close_sheet()

    def done() -> None:
        close(own_board.value.strip() or (None if own else player.board))

    parts: list[ft.Control] = [ft.Container(name, padding=ft.Padding.only(top=8))]
    if game.sides:
        sides = (
            chip(tr(each.label), partial(set_side, each.id), selected=each.id == side) for each in game.sides
        )
        parts.append(ft.Row([text(_("Side"), bold=True), *sides], spacing=8))
    if game.boards:
        boards = [
            chip(
                tr(board.label),
                partial(close, board.id),
                selected=board.id == player.board,
                leading=board.icon,
            )
            for board in game.boards
        ]
        parts += [
            text(_("Board"), bold=True),
            chips(*boards, chip(_("No board"), partial(close, None))),
            own_board,
            small(
                _("The pad asks for the points printed on a board that it does not know, and remembers them.")
            ),
        ]
    return column(*parts, button(_("Done"), done, kind="main"))
