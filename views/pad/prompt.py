"""Over the panel: the question, one line of working or warning, and the parts of a counted cell."""

from dataclasses import dataclass

import flet as ft

from scoring.edits import value_at
from scoring.fields import Number
from scoring.phrases import Phrase
from scoring.seat import Address
from views.kit.buttons import chip
from views.kit.text import badge, text
from views.kit.theme import ACCENT, DANGER, KEY, MUTED
from views.language import _, board_name, figure, tr
from views.pad import taps
from views.pad.cursor import Cursor, Mode
from views.pad.pickers import tap
from views.pad.scorer import Scorer
from views.pad.working import sum_of, working_line
from views.signal import use_watch

PROMPT = 54


def _question(scorer: Scorer, cursor: Cursor) -> str:
    seat = scorer.seat(cursor.seat)
    if cursor.mode is Mode.SEATING:
        return _("Is this how you sit?")
    if cursor.mode is Mode.ADDENDS:
        return _(
            "{row}: tap each one that {name} has.", row=seat.game.rows[cursor.row].label, name=seat.title
        )
    if cursor.mode is Mode.NUMBER:
        return _("How many points does it show?")
    if cursor.stages:
        board = board_name(seat.game, seat.own.board, seat.own.side)
        return _("{board}: what points are printed on stage {number}?", board=board, number=cursor.stages[0])
    return tr(seat.question(cursor.at))


def _about(scorer: Scorer, cell: Address) -> tuple[str, bool]:
    """What there is to say of a cell, and whether it is a warning."""
    seat, row = scorer.seat(cell.seat), cell.row or ""
    marks = [*scorer.marks.get((seat.name, row), ()), *scorer.marks.get((None, row), ())]
    slips = [problem for problem in marks if not problem.asks]
    if slips and seat.entry(row) is not None:
        return tr(slips[0].phrase), True
    return "" if seat.needs(row) else working_line(seat, row), False


def _hint(scorer: Scorer, cursor: Cursor) -> tuple[str, bool]:
    seat = scorer.seat(cursor.seat)
    row = seat.game.rows[cursor.row]
    if cursor.for_tie:
        return next(
            (tr(tie.phrase) for tie in scorer.result.ranking.problems if cursor.at in tie.asks), ""
        ), False
    if cursor.terms is not None:
        return (f"{sum_of(cursor.terms)} + …" if cursor.terms else _("Tap each number, then Done.")), False
    if cursor.stages:
        return _("Check your board. The figure is remembered."), False
    if cursor.seat not in scorer.visible or cursor.at.seat != cursor.seat:
        return _("Needed for {name}: {row}", name=seat.title, row=row.label), False
    if (own := _about(scorer, cursor.cell))[0]:
        return own
    last = scorer.last
    words, warning = _about(scorer, last) if last and last.seat in scorer.visible else ("", False)
    if cursor.counting:
        arriving = [
            term.text
            for term in row.rule(seat)
            if seat.entry(row.id) is None and isinstance(term.how, Phrase) and not term.facts
        ]
    else:
        arriving = [note] if (note := row.note(seat)) else []
    if arriving and not warning:
        return " · ".join(map(tr, arriving)), False
    return (f"{tr(scorer.seat(last.seat).title)} · {words}" if last and words else ""), warning


def _words(scorer: Scorer) -> tuple[str, str, str, bool, str | None] | None:
    cursor = scorer.cursor
    return (cursor.row, _question(scorer, cursor), *_hint(scorer, cursor), cursor.typed) if cursor else None


@ft.component
def Prompt(scorer: Scorer) -> ft.Control:
    words = use_watch(scorer, lambda: _words(scorer))
    if words is None:
        return ft.Container(height=0)
    row, question, hint, warning, typed = words
    said = ft.Column(
        [
            text(question, 16.5, bold=True, lines=3),
            text(hint, 13.5, colour=DANGER if warning else MUTED, lines=2),
        ],
        spacing=0,
        tight=True,
    )
    said.controls[1].visible = bool(hint)
    parts = [
        badge(scorer.play.rules.rows[row], 34),
        ft.Semantics(content=said, live_region=True, container=True, expand=True),
    ]
    if typed is not None:
        parts.append(text(f"{typed.replace('-', '−')}_", 28, bold=True, colour=ACCENT))
    strut = ft.Container(height=PROMPT - 8)
    return ft.Container(ft.Row([strut, *parts], spacing=8), padding=ft.Padding.only(top=6, bottom=2, right=6))


@dataclass(frozen=True)
class _Part:
    at: Address
    label: str
    says: str
    picture: str | None
    asked: bool


def _parts(scorer: Scorer, cursor: Cursor) -> tuple[_Part, ...]:
    """The cell's own fields, and the counts that its rule used, each of which can be corrected."""
    seat = scorer.seat(cursor.seat)
    own = {
        Address(cursor.seat, cursor.row, field.key): None
        for field in seat.game.rows[cursor.row].fields
        if field.offered(seat)
    }
    used = {
        fact.at: fact.value for fact in seat.facts(cursor.row) if not fact.fixed and fact.at.row != cursor.row
    }
    may = scorer.access.may(scorer.play)
    crowded = sum(not seat.field(at).optional for at in own) > 2
    parts = []
    for at, value in {**own, **used}.items():
        field, given = seat.field(at), value_at(scorer.play, at)
        if given is not None:
            value = given
        elif at in own and field.optional and crowded:
            value = len(seat.grants(field.key))
        number = figure(value) if isinstance(field, Number) and value is not None else ""
        name = (
            tr(field.label)
            if at.seat == cursor.seat
            else f"{tr(scorer.seat(at.seat).title)} · {tr(field.label)}"
        )
        brief = crowded and at in own and isinstance(field, Number)
        if at.seat in may and (at in own or at == cursor.at or value is not None):
            parts.append(
                _Part(
                    at,
                    number or "?" if brief else f"{name} {number}".strip(),
                    f"{name} {number}".strip(),
                    field.icon,
                    at == cursor.at,
                )
            )
    return tuple(parts) if len(parts) > 1 else ()


def _tools(scorer: Scorer) -> tuple[tuple[_Part, ...], str] | None:
    cursor = scorer.cursor
    if cursor is None or cursor.mode is Mode.SEATING or cursor.seat not in scorer.visible:
        return None
    row = scorer.play.rules.rows[cursor.row]
    if cursor.for_tie:
        return (), "tie"
    if cursor.counting:
        return _parts(scorer, cursor), "points"
    return (), "count" if row.fields or row.addends else ""


@ft.component
def Tools(scorer: Scorer) -> ft.Control:
    parts, switch = use_watch(scorer, lambda: _tools(scorer)) or ((), "")
    chips = [
        chip(
            part.label,
            tap(scorer, taps.ask, at=part.at),
            selected=part.asked,
            leading=part.picture,
            says=part.says,
            cramped=False,
        )
        for part in parts
    ]
    line: list[ft.Control] = [ft.Row(chips, spacing=4, scroll=ft.ScrollMode.HIDDEN, expand=True)]
    if switch == "tie":
        line.append(chip(_("Leave the tie open"), scorer.finish))
    elif switch == "points":
        line.append(
            chip(
                _("Points"),
                tap(scorer, taps.switch_form),
                leading=ft.Icons.EDIT_OUTLINED,
                says=_("Type the points"),
            )
        )
    elif switch:
        line.append(chip(_("Count it"), tap(scorer, taps.switch_form), leading=ft.Icons.CALCULATE_OUTLINED))
    return ft.Container(
        ft.Row(line, spacing=6), height=KEY if switch else 4, padding=ft.Padding.symmetric(horizontal=2)
    )
