"""From the pad to the result: blank cells and slips are mentioned, and a tie asks for just what it needs."""

from functools import partial

import flet as ft

from scoring import Problem
from views.kit.buttons import button, tile
from views.kit.layout import column
from views.kit.text import badge, icon, small, title
from views.kit.theme import ACCENT
from views.language import _, _n, listed, tr
from views.lifecycle import is_copy
from views.pad import taps
from views.pad.scorer import Scorer
from views.page.overlays import overlays
from views.signal import use_watch


def _blanks(scorer: Scorer) -> dict[str, list[int]]:
    """The seats with a blank cell, by row. A game that ended early, or a recorded total, needs none."""
    players = [] if scorer.play.ended_by else scorer.play.players
    seats = [index for index, player in enumerate(players) if player.rows or player.total is None]
    rows = {
        row.id: [seat for seat in seats if row.id not in players[seat].rows]
        for row in scorer.rows
        if not row.hidden
    }
    return {row: blank for row, blank in rows.items() if blank}


def _slips(scorer: Scorer) -> list[Problem]:
    """Each sentence once, however many cells it marks."""
    problems = [problem for marks in scorer.marks.values() for problem in marks]
    return list(
        {
            (problem.row, problem.phrase, problem.player if _is_own(problem) else None): problem
            for problem in reversed(problems)
        }.values()
    )[::-1]


def _is_own(problem: Problem) -> bool:
    return "names" not in dict(problem.phrase.slots)


async def _go_on(scorer: Scorer) -> None:
    overlays().close_sheet()
    await scorer.in_turn(lambda: taps.settle_ties(scorer))


async def _go_to(scorer: Scorer, name: str | None, row: str | None) -> None:
    overlays().close_sheet()
    if row:
        names = [player.name for player in scorer.play.players]
        await scorer.select(names.index(name) if name in names else 0, row)


def _review(scorer: Scorer) -> ft.Control:
    rows, players = scorer.play.rules.rows, scorer.play.players
    lines = [
        tile(
            " · ".join(tr(part) for part in (problem.player, problem.row and rows[problem.row].label) if part)
            or _("The table"),
            partial(_go_to, scorer, problem.player, problem.row),
            detail=tr(problem.phrase),
            lines=None,
            leading=badge(rows[problem.row]) if problem.row else ft.Icons.GROUP_OUTLINED,
        )
        for problem in _slips(scorer)
    ]
    lines += [
        tile(
            tr(rows[row].label),
            partial(_go_to, scorer, players[seats[0]].name, row),
            detail=_("Blank for everyone")
            if len(seats) == len(players)
            else _("Blank for {names}", names=listed(players[seat].name for seat in seats)),
            leading=badge(rows[row]),
        )
        for row, seats in _blanks(scorer).items()
    ]
    return column(
        small(_("Tap one to change it. A blank cell adds nothing, and a house rule may stay as it is.")),
        button(_("Finish anyway"), lambda: _go_on(scorer), kind="main"),
        *lines,
        spacing=8,
    )


async def finish(scorer: Scorer) -> None:
    await scorer.in_turn(lambda: None)
    if _blanks(scorer) or scorer.marks:
        overlays().sheet(_("Before the result"), lambda: _review(scorer))
    else:
        await _go_on(scorer)


@ft.component
def AllAsked(scorer: Scorer) -> ft.Control:
    """In place of the keys, once this page has nothing left to ask."""
    blank, slips = use_watch(scorer, lambda: (sum(map(len, _blanks(scorer).values())), len(_slips(scorer))))
    if blank:
        words = _n("{n} cell is still blank.", "{n} cells are still blank.", blank)
    elif slips:
        words = _n("{n} thing may need a look.", "{n} things may need a look.", slips)
    else:
        words = _("Tap any cell to change it.")
    label = _("Save changes") if is_copy(scorer.play) else _("Show the result")
    return closing(
        _("Waiting for the others") if blank else _("All filled in"),
        words,
        button(label, lambda: finish(scorer), kind="main", height=56),
    )


def closing(headline: str, words: str, *buttons: ft.Control) -> ft.Control:
    middle = ft.Column(
        [icon("laurel", 52, ACCENT), title(headline, centre=True), small(words, centre=True)],
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        spacing=4,
    )
    return ft.Container(
        column(middle, *buttons, spacing=16), padding=ft.Padding.only(left=12, right=12, top=20, bottom=12)
    )
