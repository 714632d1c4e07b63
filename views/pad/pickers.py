"""Panels for what is picked rather than typed: cards, faces, tokens, a pawn, yes or no."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from scoring.edits import value_at
from scoring.fields import Cards, Flag, OneOf, Pawn, Tokens
from scoring.game import Card
from scoring.parts.cards import worth
from scoring.seat import Address
from views.kit.buttons import button, tappable
from views.kit.text import icon, text
from views.kit.theme import ACCENT, CARD, CARD_COLOURS, KEY, MUTED, SOFT, card_colour
from views.language import _, figure, listed, tr
from views.pad import taps
from views.pad.cursor import Cursor
from views.pad.scorer import Scorer
from views.page.overlays import Handler

_FEW = 3
"""More copies than this are added one by one with no end, so the tile gets its own way to take one off."""


def tap(scorer: Scorer, action: Callable[..., Any], **arguments: object) -> Handler:
    return lambda: scorer.tap(partial(action, **arguments))


def choice(
    label: str, detail: str, on_tap: Handler, *, held: int = 0, picture: str | None = None
) -> ft.Control:
    """A tile that shows its effect. A held one has a tick, or the number of copies."""
    mark = (
        text(f"×{held}", 15, bold=True, colour=ACCENT)
        if held > 1
        else icon(ft.Icons.CHECK_CIRCLE, 18, ACCENT)
    )
    head = [
        *([icon(picture, 18, ACCENT)] if picture else []),
        text(label, 15, bold=True, expand=True),
        *([mark] if held else []),
    ]
    box = ft.Container(
        ft.Column(
            [ft.Row(head, spacing=6), *([text(detail, 12.5, colour=MUTED)] if detail else [])],
            spacing=0,
            alignment=ft.MainAxisAlignment.CENTER,
        ),
        padding=ft.Padding.symmetric(horizontal=8, vertical=5 if detail else 11),
        bgcolor=SOFT if held else CARD,
        border=ft.Border.all(2, ACCENT if held else CARD),
        border_radius=10,
        expand=1,
    )
    name = f"{label} ×{held}" if held > 1 else label
    return tappable(f"{name}, {detail}" if detail else name, on_tap, box, selected=bool(held))


def tiles(choices: Sequence[ft.Control], key: str = "") -> ft.Control:
    """Two abreast. A new `key` scrolls back to the top."""
    padded = [*choices, ft.Container(expand=1)]
    pairs: list[ft.Control] = [
        ft.Row(
            padded[start : start + 2],
            spacing=4,
            intrinsic_height=True,
            vertical_alignment=ft.CrossAxisAlignment.STRETCH,
        )
        for start in range(0, len(choices), 2)
    ]
    return ft.Column(pairs, spacing=4, scroll=ft.ScrollMode.ALWAYS, expand=True, key=key)


def with_next(scorer: Scorer, body: ft.Control, *, picked: bool, clear: Handler | None = None) -> ft.Control:
    keys = [
        button(
            _("Next") if picked else _("None"), tap(scorer, taps.done), kind="main", expand=True, height=KEY
        )
    ]
    if clear:
        keys.insert(0, button(_("Start again"), clear, height=KEY, disabled=not picked))
    return ft.Container(
        ft.Column(
            [body, ft.Row(keys, spacing=6)], spacing=4, horizontal_alignment=ft.CrossAxisAlignment.STRETCH
        ),
        padding=2,
    )


def _one_more(card: Card, held: tuple[str, ...]) -> tuple[str, ...]:
    """Each tap adds a copy, and the tap after the last takes them all away."""
    return (
        (*held, card.id)
        if held.count(card.id) < card.copies
        else tuple(other for other in held if other != card.id)
    )


def cards_panel(scorer: Scorer, cursor: Cursor, field: Cards) -> ft.Control:
    held = scorer.value or ()
    choices = [
        choice(
            tr(card.label),
            tr(card.effect.text),
            tap(scorer, taps.pick, kind=Cards, change=partial(_one_more, card)),
            held=held.count(card.id),
        )
        for card in field.options
    ]
    endless = any(card.copies > _FEW for card in field.options)
    clear = tap(scorer, taps.pick, kind=Cards, change=lambda held: ()) if endless else None
    return with_next(scorer, tiles(choices, str(cursor.at)), picked=bool(held), clear=clear)


def one_of_panel(scorer: Scorer, cursor: Cursor, field: OneOf) -> ft.Control:
    choices = [
        choice(
            tr(card.label),
            tr(card.effect.text),
            tap(scorer, taps.answer, value=card.id, kind=OneOf),
            held=scorer.value == card.id,
            picture=card.icon,
        )
        for card in field.options
    ]
    if field.or_points:
        choices.append(
            choice(
                _("Points"),
                tr(field.or_points),
                tap(scorer, taps.as_number),
                held=isinstance(scorer.value, int),
                picture="laurel",
            )
        )
    if scorer.value is not None:
        choices.append(choice(_("None"), "", tap(scorer, taps.answer, value=None, kind=OneOf)))
    return ft.Container(tiles(choices, str(cursor.at)), padding=2)


def flag_panel(scorer: Scorer, cursor: Cursor, field: Flag) -> ft.Control:
    answers = ((_("Yes"), True), (_("No"), False))
    choices = [
        choice(label, "", tap(scorer, taps.answer, value=value, kind=Flag), held=scorer.value is value)
        for label, value in answers
    ]
    return ft.Container(tiles(choices), padding=2)


def pawn_panel(scorer: Scorer, cursor: Cursor, field: Pawn) -> ft.Control:
    choices = [
        choice(
            tr(scorer.seat(seat).title),
            "",
            tap(scorer, taps.hand_over, holder=seat),
            held=bool(value_at(scorer.play, Address(seat, cursor.row, field.key))),
            picture=field.icon,
        )
        for seat in scorer.visible
    ]
    nobody = choice(
        _("Not me") if scorer.access.guest else _("Nobody"), "", tap(scorer, taps.hand_over, holder=None)
    )
    return ft.Container(tiles([*choices, nobody]), padding=2)


def tokens_panel(scorer: Scorer, cursor: Cursor, field: Tokens) -> ft.Control:
    won = scorer.value or ()
    lost = value_at(scorer.play, Address(cursor.at.seat, cursor.at.row, field.lost)) or 0
    colour = scorer.play.rules.rows[cursor.at.row or cursor.row].colour

    def token(value: int, held: int) -> ft.Control:
        face = ft.Container(
            text(
                figure(value),
                26,
                bold=True,
                colour=CARD_COLOURS[colour][1] if value > 0 else ft.Colors.ON_INVERSE_SURFACE,
            ),
            width=64,
            height=64,
            bgcolor=card_colour(colour) if value > 0 else ft.Colors.INVERSE_SURFACE,
            border_radius=32 if value > 0 else 12,
            alignment=ft.Alignment.CENTER,
        )
        pile = ft.Column(
            [face, text(f"×{held}", 17, bold=bool(held), colour=ACCENT if held else MUTED)],
            spacing=6,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
            alignment=ft.MainAxisAlignment.CENTER,
        )
        label = _("Token {value}, {number} held", value=value, number=held)
        return tappable(
            label, tap(scorer, taps.token, value=value), ft.Container(pile, expand=1, border_radius=10)
        )

    piles = [*(token(value, won.count(value)) for value in field.values), token(-1, lost)]
    row = ft.Row(piles, spacing=0, expand=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
    return with_next(scorer, row, picked=bool(won or lost), clear=tap(scorer, taps.token, value=None))


def addends_panel(scorer: Scorer, cursor: Cursor) -> ft.Control:
    held = scorer.value if isinstance(scorer.value, tuple) else ()
    choices = [
        choice(
            tr(worth(addend.points)),
            listed(addend.names),
            tap(scorer, taps.set_addends, change=partial(_with_term, addend.points)),
            held=held.count(addend.points),
        )
        for addend in scorer.play.rules.rows[cursor.row].addends
    ]
    clear = tap(scorer, taps.set_addends, change=lambda terms: ())
    return with_next(scorer, tiles(choices), picked=bool(scorer.value), clear=clear)


def _with_term(points: int, terms: tuple[int, ...]) -> tuple[int, ...]:
    return (*terms, points)
