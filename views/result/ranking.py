"""Who won and why, the ranking with its stacked bars, and the sheet as it was filled in."""

from functools import partial

import flet as ft

from scoring import Result, Standing
from scoring.game import Row
from scoring.seat import Seat
from views.kit.layout import card, column
from views.kit.text import badge, icon, small, text, title
from views.kit.theme import ACCENT, CARD_COLOURS, DANGER, MUTED, ON_ACCENT, TRAY, WIDEST, card_colour
from views.language import _, _n, board_name, figure, listed, tr
from views.pad import cells
from views.pad.working import show_working
from views.page.device import device
from views.page.overlays import overlays

_BAR = 24


def verdict(result: Result) -> ft.Control:
    winners = result.winners
    if not winners:
        headline = _("No winner")
    elif result.decided_by == "unresolved":
        headline = _("Still level")
    else:
        headline = _n("{names} wins", "{names} win", len(winners), names=listed(winners))
    parts = [
        icon("logo", 76, ACCENT),
        title(headline, 30 if len(headline) < 24 else 23, centre=True),
        text(tr(result.ranking.reason), colour=MUTED, centre=True),
    ]
    return ft.Container(
        ft.Column(parts, horizontal_alignment=ft.CrossAxisAlignment.CENTER, spacing=4),
        padding=ft.Padding.only(bottom=6),
    )


def _segment(row: Row, points: int, unit: float) -> ft.Control:
    """Points lost are drawn hollow. Each segment has its icon and figure, as far as they fit."""
    width = abs(points) * unit
    ink = CARD_COLOURS[row.colour][1] if points > 0 else DANGER
    parts = [icon(row.icon, 13, ink)] if width >= 15 else []
    if width >= 42 or (points < 0 and width >= 20):
        parts = [*(parts if width >= 42 else []), text(figure(points), 12.5, bold=True, colour=ink, lines=1)]
    return ft.Container(
        ft.Row(parts, spacing=2, alignment=ft.MainAxisAlignment.CENTER),
        width=max(width - 1, 1),
        height=_BAR,
        bgcolor=card_colour(row.colour) if points > 0 else None,
        border=None if points > 0 else ft.Border.all(1, card_colour(row.colour)),
        border_radius=4,
        clip_behavior=ft.ClipBehavior.HARD_EDGE,
    )


def _standing(player: Standing, seat: Seat, unit: float) -> ft.Control:
    first, rows = player.place == 1, seat.game.rows
    place = ft.Container(
        text(figure(player.place), 15, bold=True, colour=ON_ACCENT if first else MUTED),
        width=28,
        height=28,
        border_radius=14,
        bgcolor=ACCENT if first else TRAY,
        alignment=ft.Alignment.CENTER,
    )
    board = board_name(seat.game, seat.own.board, seat.own.side)
    name = ft.Column(
        [text(player.name, 17, bold=True, lines=1), *([small(board, lines=1)] if board else [])],
        spacing=0,
        tight=True,
        expand=True,
    )
    parts = sorted(
        ((row, points) for row, points in player.points.items() if points), key=lambda part: part[1] < 0
    )
    drawn = column(
        ft.Row([place, name, text(figure(player.total), 24, bold=True)], spacing=10),
        *([ft.Row([_segment(rows[row], points, unit) for row, points in parts], spacing=1)] if parts else []),
        spacing=4,
    )
    label = _(
        "Place {place}: {name}, {total}",
        place=figure(player.place),
        name=player.name,
        total=figure(player.total),
    )
    return ft.Semantics(content=drawn, label=label, container=True, exclude_semantics=True)


def _used_rows(result: Result) -> list[Row]:
    return [
        row
        for row in result.seats[0].game.rows.values()
        if any(row.id in player.points for player in result.players)
    ]


def standings(result: Result) -> ft.Control:
    longest = max(sum(map(abs, player.points.values())) for player in result.players) or 1
    unit = (min(device().size[0], WIDEST) - 66) / longest
    ranked = sorted(
        zip(result.players, result.seats, strict=True),
        key=lambda pair: pair[0].place or len(result.players) + 1,
    )
    legend: list[ft.Control] = [
        ft.Row([badge(row, 18), text(tr(row.label), 13, colour=MUTED)], spacing=4, tight=True)
        for row in _used_rows(result)
        if any(player.points.get(row.id) for player in result.players)
    ]
    key = (
        [ft.Semantics(content=ft.Row(legend, wrap=True, spacing=12, run_spacing=6), exclude_semantics=True)]
        if legend
        else []
    )
    return card(*(_standing(player, seat, unit) for player, seat in ranked), *key, spacing=14)


def filled_sheet(result: Result) -> list[ft.Control]:
    rows = _used_rows(result)
    if not rows:
        return []
    sizes = cells.measures(min(device().size[0], WIDEST) - 32, len(result.players), 44)

    def cell(player: Standing, seat: Seat, row: Row) -> ft.Control:
        problems = [
            problem for problem in result.problems if (problem.player, problem.row) == (player.name, row.id)
        ]
        return cells.cell(
            player.name,
            row,
            player.points.get(row.id),
            sizes,
            partial(show_working, seat, row.id, problems),
            marked=bool(problems),
        )

    lines = [
        cells.line(
            ft.Container(),
            [cells.name_head(player.name, sizes) for player in result.players],
            sizes,
            cells.NAMES,
        ),
        *(
            cells.line(
                cells.row_head(
                    row, sizes, partial(overlays().sheet, tr(row.label), partial(text, tr(row.help)))
                ),
                [cell(player, seat, row) for player, seat in zip(result.players, result.seats, strict=True)],
                sizes,
                sizes.row,
                row,
            )
            for row in rows
        ),
        cells.line(
            cells.total_head(sizes),
            [cells.total(player.name, player.total, sizes) for player in result.players],
            sizes,
            cells.TOTALS,
        ),
    ]
    return [column(*lines, spacing=0), small(_("Tap a figure to see its working."), centre=True)]
