"""A finished play's date and note."""

from datetime import date, datetime

import flet as ft

from scoring import Play, Refusal
from scoring.phrases import say
from scoring.play import LONGEST_NOTE
from views.holder import Holder
from views.kit.buttons import button
from views.kit.hooks import use_text_field
from views.kit.layout import column, text_field
from views.language import _
from views.page.overlays import overlays


def _played_at(play: Play, typed: str) -> str | None:
    """Another day keeps the time of day, so that an evening's games stay in order."""
    if not typed.strip():
        return None
    try:
        year, month, day = (int(part) for part in typed.replace("/", "-").replace(".", "-").split("-"))
        chosen = date(year, month, day) if year >= 1000 else date.fromisoformat("")
    except (ValueError, OverflowError):
        raise Refusal(say("{value} is not a date such as 2026-03-14", value=typed.strip())) from None
    when = play.when
    if when and when.date() == chosen:
        return play.played_at
    timed = when and len(play.played_at or "") > len(chosen.isoformat())
    return datetime.combine(chosen, when.timetz()).isoformat() if when and timed else chosen.isoformat()


def _note_field(note: str) -> ft.TextField:
    field = text_field(_("Note"), note)
    field.multiline, field.min_lines, field.max_lines, field.max_length = True, 2, 6, LONGEST_NOTE
    return field


@ft.component
def Details(holder: Holder) -> ft.Control:
    play = holder.play
    when = use_text_field(
        lambda: text_field(_("Date (year-month-day)"), play.when.date().isoformat() if play.when else "")
    )
    note = use_text_field(lambda: _note_field(play.note or ""))

    async def save() -> None:
        await holder.change(
            lambda latest: latest.changed(
                played_at=_played_at(latest, when.value), note=note.value.strip() or None
            ),
            finished=True,
        )
        overlays().close_sheet()

    return column(
        ft.Container(when, padding=ft.Padding.only(top=8)),
        note,
        button(_("Save"), save, kind="main"),
    )
