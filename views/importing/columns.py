"""Saying what a column holds."""

from functools import partial

import flet as ft

from history.importing.columns import reassignments
from history.importing.plan import Column, Options, Plan
from history.importing.words import ROLES, meanings
from scoring.catalogue import fullest, games
from scoring.game import OTHER
from views.importing.flow import Flow
from views.kit.buttons import chip, chips, tile
from views.kit.layout import column
from views.kit.text import small, text
from views.language import _, tr
from views.page.overlays import overlays


def meaning_picker(flow: Flow, name: str, options: Options, present: str | None = None) -> ft.Control:
    offered = {choice.options.columns[name]: choice for choice in reassignments(options, name)}

    rows = {row.id: row for game in reversed(games()) for row in fullest(game).own_rows}

    def one(meaning: str) -> ft.Control:
        choice, row = offered[meaning], rows.get(meaning)
        return chip(
            tr(row.label if row else choice.label),
            partial(flow.read, choice.options),
            selected=meaning == present,
            leading=row.icon if row else None,
            says=tr(choice.label),
        )

    usual = (OTHER.id, "ignore")
    rest = [meaning for meaning in offered if meaning not in usual]
    return column(
        chips(*map(one, usual)),
        text(_("A row of the pad"), bold=True),
        chips(*(one(meaning) for meaning in rest if meaning not in ROLES)),
        text(_("About the game or the player"), bold=True),
        chips(*(one(meaning) for meaning in rest if meaning in ROLES)),
        spacing=6,
    )


def _reassign(flow: Flow, one: Column) -> None:
    overlays().sheet(
        _("What does {name} hold?", name=one.name),
        lambda: column(
            small(", ".join(one.examples)), meaning_picker(flow, one.name, flow.options, one.meaning)
        ),
    )


def open_columns(flow: Flow, plan: Plan) -> None:
    def content() -> ft.Control:
        labels = meanings()
        tiles = (
            tile(
                one.name,
                partial(_reassign, flow, one),
                detail=f"{tr(labels[one.meaning])} · {', '.join(one.examples)}",
            )
            for one in plan.columns.values()
        )
        return column(small(_("Tap a column that was read wrongly.")), *tiles, spacing=6)

    overlays().sheet(_("Columns"), content)
