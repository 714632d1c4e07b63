"""A result for people who were not there: as a card to picture, and as plain text."""

import flet as ft

from scoring import Play, Result, Standing
from scoring.game import Game
from views.kit.layout import column
from views.kit.text import badge, icon, small, text, title
from views.kit.theme import ACCENT, CARD, LINE, MUTED, card_colour
from views.language import _, board_name, day, figure, game_name, tr
from views.stats.parts import share_bar


def _ranked(play: Play, result: Result) -> list[tuple[Standing, str]]:
    """Each with the name of their board."""
    boards = (board_name(play.rules, player.board, player.side) for player in play.players)
    return sorted(
        zip(result.players, boards, strict=True), key=lambda pair: pair[0].place or len(play.players) + 1
    )


def result_text(play: Play, result: Result) -> str:
    lines = [" · ".join([game_name(play.rules), *([day(play.when)] if play.when else [])])]
    for standing, board in _ranked(play, result):
        who = f"{standing.name} ({board})" if board else standing.name
        place = f"{standing.place}. " if standing.place else ""
        lines.append(f"{place}{who}" + ("" if standing.total is None else f": {figure(standing.total)}"))
    return "\n".join([*lines, tr(result.ranking.reason)])


def result_card(play: Play, result: Result) -> ft.Control:
    game = play.rules
    longest = max(sum(max(points, 0) for points in standing.points.values()) for standing in result.players)
    head = ft.Column(
        [title(game_name(game), 22), *([small(day(play.when))] if play.when else [])], spacing=0, expand=True
    )
    key: list[ft.Control] = [
        ft.Row([badge(row, 16), text(tr(row.label), 12, colour=MUTED)], spacing=4, tight=True)
        for row in game.rows.values()
        if any(standing.points.get(row.id, 0) > 0 for standing in result.players)
    ]
    parts = [
        ft.Row([head, icon("logo", 44, ACCENT)]),
        *(_line(game, standing, board, longest) for standing, board in _ranked(play, result)),
        *([ft.Row(key, wrap=True, spacing=10, run_spacing=4)] if key else []),
        ft.Divider(height=1, color=LINE),
        text(tr(result.ranking.reason), 15),
        text(_("Scored with Wonderpad"), 12, colour=MUTED),
    ]
    return ft.Container(column(*parts), padding=18, bgcolor=CARD, border=ft.Border.all(2, ACCENT))


def _line(game: Game, standing: Standing, board: str, longest: int) -> ft.Control:
    place = (
        icon("crown", 22, ACCENT) if standing.place == 1 else text(figure(standing.place), 17, colour=MUTED)
    )
    words = [
        text(standing.name, 17, bold=True, lines=1),
        *([text(board, 12, colour=MUTED, lines=1)] if board else []),
    ]
    middle: list[ft.Control] = list(words)
    if longest:
        gains = [
            (points, card_colour(game.rows[row].colour))
            for row, points in standing.points.items()
            if points > 0
        ]
        gained = sum(points for points, _colour in gains)
        lengths = ((share_bar(gains, 10), gained), (None, longest - gained))
        middle.append(ft.Row([ft.Container(bar, expand=n) for bar, n in lengths if n], spacing=0, height=10))
    total = text("" if standing.total is None else figure(standing.total), 24, bold=True, lines=1)
    return ft.Row(
        [
            ft.Container(place, width=24, alignment=ft.Alignment.CENTER),
            ft.Column(middle, spacing=2, expand=True),
            ft.Container(total, width=52, alignment=ft.Alignment.CENTER_RIGHT),
        ],
        spacing=8,
    )
