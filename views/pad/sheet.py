"""The live sheet. Each cell, name and total watches its own value, so a tap redraws only what changed."""

import flet as ft

from scoring.game import Row
from views.kit.layout import column, notice
from views.kit.text import text
from views.kit.theme import WIDEST
from views.language import tr
from views.pad import cells
from views.pad.cells import Measures
from views.pad.scorer import Scorer
from views.pad.working import show_working
from views.page.device import device
from views.page.overlays import overlays
from views.signal import use_watch


def _cell_state(scorer: Scorer, index: int, name: str, row: str) -> tuple[int | None, bool, bool, bool]:
    cursor, players = scorer.cursor, scorer.result.players
    current = cursor is not None and cursor.seat == index and cursor.row == row
    marks = scorer.marks.get((name, row), ())
    waiting = any(problem.asks for problem in marks)
    marked = any(not (current and problem.asks) for problem in marks)
    return players[index].points.get(row) if index < len(players) else None, current, marked, waiting


@ft.component
def _Cell(scorer: Scorer, index: int, name: str, row: Row, sizes: Measures) -> ft.Control:
    points, current, marked, waiting = use_watch(scorer, lambda: _cell_state(scorer, index, name, row.id))

    async def tapped() -> None:
        cursor = scorer.cursor
        if cursor and (cursor.seat, cursor.row) == (index, row.id) and points is not None:
            show_working(scorer.seat(index), row.id, scorer.marks.get((name, row.id), ()))
        else:
            await scorer.select(index, row.id)

    return cells.cell(name, row, points, sizes, tapped, current=current, marked=marked, waiting=waiting)


@ft.component
def _RowHead(scorer: Scorer, row: Row, sizes: Measures) -> ft.Control:
    problems = use_watch(scorer, lambda: scorer.marks.get((None, row.id), []))

    def about() -> ft.Control:
        return column(*(notice(tr(problem.phrase), bad=True) for problem in problems), text(tr(row.help)))

    return cells.row_head(row, sizes, lambda: overlays().sheet(tr(row.label), about), marked=bool(problems))


@ft.component
def _Name(scorer: Scorer, index: int, name: str, sizes: Measures) -> ft.Control:
    current = use_watch(scorer, lambda: scorer.cursor is not None and scorer.cursor.at.seat == index)
    return cells.name_head(name, sizes, current=current)


@ft.component
def _Total(scorer: Scorer, index: int, name: str, sizes: Measures) -> ft.Control:
    def state() -> tuple[int | None, bool]:
        players, hidden = scorer.result.players, scorer.access.hides_totals()
        return None if hidden or index >= len(players) else players[index].total, hidden

    points, hidden = use_watch(scorer, state)
    return cells.total(name, points, sizes, hidden=hidden)


@ft.component
def Sheet(scorer: Scorer, width: float, height: float) -> ft.Control:
    """Rows shrink to fit `height`; past that they scroll between the fixed names and totals."""
    rows, players = use_watch(
        scorer, lambda: (scorer.rows, [(index, scorer.play.players[index].name) for index in scorer.visible])
    )
    fitting = (height - cells.NAMES - cells.TOTALS) / len(rows)
    sizes = cells.measures(
        width - 8, max(len(players), 1), max(28, min(88 if width > WIDEST else 64, int(fitting)))
    )
    lines: list[ft.Control] = [
        cells.line(
            _RowHead(scorer, row, sizes),
            [_Cell(scorer, *player, row, sizes) for player in players],
            sizes,
            sizes.row,
            row,
        )
        for row in rows
    ]
    middle = ft.Column(lines, spacing=0, scroll=ft.ScrollMode.AUTO)
    window = _use_scrolling(scorer, middle, sizes.row)
    names = cells.line(
        ft.Container(), [_Name(scorer, *player, sizes) for player in players], sizes, cells.NAMES
    )
    totals = cells.line(
        cells.total_head(sizes), [_Total(scorer, *player, sizes) for player in players], sizes, cells.TOTALS
    )
    whole = ft.Container(
        ft.Column([names, window, totals], spacing=0),
        height=cells.NAMES + len(rows) * sizes.row + cells.TOTALS,
        padding=ft.Padding.symmetric(horizontal=4),
    )
    return ft.Container(whole, alignment=ft.Alignment.TOP_CENTER)


def _use_scrolling(scorer: Scorer, middle: ft.Column, row_height: float) -> ft.Control:
    """`middle`, keeping the current row in sight whenever that row or the room for it changes."""
    seen: ft.MutableRef[tuple[str | None, float]] = ft.use_ref((None, 0.0))
    listening: ft.MutableRef[object] = ft.use_ref(None)

    def follow(room: float | None = None) -> None:
        before = seen.current or (None, 0.0)
        row, room = seen.current = (scorer.cursor.row if scorer.cursor else None, room or before[1])
        rows = scorer.walk.rows
        spare = len(rows) * row_height - room
        if (row, room) != before and room and spare > 0 and row in rows:
            offset = min(spare, max(0, (rows.index(row) + 0.5) * row_height - room / 2))
            device().in_background(middle.scroll_to(offset=offset, duration=120))

    listening.current = scorer.listen(follow)
    return ft.Container(middle, expand=True, on_size_change=lambda event: follow(event.height))
