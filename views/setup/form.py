"""The set-up form, for a new play and for one whose players change."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import flet as ft

from scoring import Refusal
from scoring.catalogue import expansions_of, games
from scoring.checks import players_allowed
from scoring.game import Game
from views.kit.buttons import button, chip, chips, icon_button, tappable
from views.kit.hooks import use_text_field
from views.kit.layout import card, column, notice, screen, text_field
from views.kit.text import heading, icon, small, text
from views.kit.theme import ACCENT, CARD, EDGE, KEY, LINE, MUTED, RADIUS, SOFT
from views.language import _, board_name, tr
from views.page.overlays import overlays
from views.setup.draft import Draft
from views.setup.player import PlayerSheet
from views.signal import Signal, use_watch


@dataclass(frozen=True)
class Habits:
    """What recent plays tell: the names, and the expansions last used with each game."""

    names: tuple[str, ...] = ()
    expansions: dict[str, tuple[str, ...]] = field(default_factory=dict)


class _Form(Signal):
    """Typed names stay in their field, a line each, until something else is tapped.

    Emptying the field at each Enter would race with the next name's first letters.
    """

    def __init__(self, draft: Draft, habits: Habits, remember: Callable[[Draft], None]) -> None:
        super().__init__()
        self.settled, self.habits, self.remember = draft, habits, remember
        self.typed = ""
        self.emptied = 0

    def whole(self) -> Draft:
        return self.settled.seated(
            [line for line in self.typed.splitlines() if line.strip()], self.habits.names
        )

    def shown(self) -> tuple[Draft, str]:
        try:
            return self.whole(), ""
        except Refusal as refusal:
            return self.settled, tr(refusal.phrase)

    def type(self, typed: str) -> None:
        self.typed = typed
        self.remember(self.shown()[0])
        self.notify()

    def keep(self, draft: Draft) -> None:
        self.settled = draft
        self.emptied += bool(self.typed)
        self.type("")

    def change(self, change: Callable[[Draft], Draft]) -> Callable[[], None]:
        return lambda: self.keep(change(self.whole()))


def _game_tile(form: _Form, game: Game, chosen: bool) -> ft.Control:
    def choose(draft: Draft) -> Draft:
        return draft if chosen else draft.with_game(game.id, form.habits.expansions.get(game.id, ()))

    box = ft.Container(
        ft.Row(
            [
                icon(game.icon, 26, ACCENT),
                text(tr(game.label), 15, bold=True, lines=2, expand=True),
            ],
            spacing=8,
        ),
        height=54,
        expand=1,
        padding=ft.Padding.symmetric(horizontal=10),
        bgcolor=SOFT if chosen else CARD,
        border=ft.Border.all(3 if chosen else 1, ACCENT if chosen else EDGE),
        border_radius=RADIUS,
    )
    return tappable(tr(game.label), form.change(choose), box, selected=chosen)


def _games(form: _Form, draft: Draft) -> ft.Control:
    tiles = [_game_tile(form, game, game.id == draft.game_id) for game in games().values()]
    return column(
        *(ft.Row(tiles[start : start + 2], spacing=8) for start in range(0, len(tiles), 2)), spacing=8
    )


@ft.component
def _Expansions(form: _Form, draft: Draft) -> ft.Control:
    """The list stays folded away for a group that uses none of it."""
    unfolded, unfold = ft.use_state(False)
    known, on = expansions_of(draft.game_id), draft.game.expansions
    if known and not (on or unfolded):
        return chips(chip(_("Expansions"), lambda: unfold(True), leading=ft.Icons.ADD))
    return chips(
        *(
            chip(tr(each.label), form.change(partial(Draft.toggled, expansion=each.id)), selected=each in on)
            for each in known.values()
        )
    )


def _seat(form: _Form, draft: Draft, seat: int) -> ft.Control:
    player, game = draft.players[seat], draft.game
    board = board_name(game, player.board, player.side)
    detail = board or (_("Choose a board") if game.boards else "")
    known = game.board(player.board)

    def open_sheet() -> None:
        form.keep(form.whole())
        overlays().sheet(player.name, lambda: PlayerSheet(form.settled, seat, form.keep))

    words = ft.Column(
        [text(player.name, 17, bold=True, lines=1), *([small(detail, lines=1)] if detail else [])],
        spacing=0,
        tight=True,
        expand=True,
    )
    picture = icon(known.icon, 26, ACCENT) if known else text(str(seat + 1), 17, bold=True, colour=MUTED)
    face = ft.Container(
        ft.Row(
            [ft.Container(picture, width=30, height=KEY, alignment=ft.Alignment.CENTER), words], spacing=8
        ),
        expand=True,
        padding=ft.Padding.only(left=10, top=3, bottom=3),
    )
    return ft.Container(
        ft.Row(
            [
                tappable(f"{player.name}, {detail}" if detail else player.name, open_sheet, face),
                icon_button(
                    _("Move {name} up", name=player.name),
                    ft.Icons.ARROW_UPWARD,
                    form.change(partial(Draft.moved_up, seat=seat)),
                    disabled=seat == 0,
                ),
                icon_button(
                    _("Remove {name}", name=player.name),
                    ft.Icons.CLOSE,
                    form.change(partial(Draft.without, seat=seat)),
                ),
            ],
            spacing=0,
        ),
        bgcolor=CARD,
        border=ft.Border.all(1, LINE),
        border_radius=RADIUS,
    )


def _known_name(form: _Form, draft: Draft, name: str) -> ft.Control:
    """It stays in its place when tapped, so that the next tap finds the next name."""

    def toggle(now: Draft) -> Draft:
        seat = now.seat_of(name)
        return now.seated([name]) if seat is None else now.without(seat)

    seated = draft.seat_of(name) is not None
    return chip(
        name, form.change(toggle), selected=seated, leading=ft.Icons.CHECK if seated else ft.Icons.ADD
    )


def _names_field(form: _Form, *, autofocus: bool) -> ft.TextField:
    names = text_field(_("Names, with Enter between them"), on_change=form.type, autofocus=autofocus)
    names.multiline, names.capitalization, names.key = (
        True,
        ft.TextCapitalization.WORDS,
        f"names {form.emptied}",
    )
    return names


def _table_notes(form: _Form, draft: Draft) -> list[ft.Control]:
    game, number = draft.game, len(draft.players)
    notes: list[ft.Control] = []
    if number and game.boards:
        notes.append(
            button(
                _("Deal the boards at random"),
                form.change(lambda now: now.dealt(random.Random())),
                leading="die",
            )
        )
    if number in game.players and game.layout:
        lines = [text(tr(line(number)), 15) for line in game.layout]
        notes.append(card(text(_("To lay out"), bold=True), *lines, spacing=4))
    return notes


@ft.component
def SetupForm(
    start: Draft,
    habits: Habits,
    *,
    new: bool,
    remember: Callable[[Draft], None],
    on_done: Callable[[Draft], object],
) -> ft.Control:
    form = ft.use_memo(lambda: _Form(start, habits, remember), [])
    (draft, refusal), emptied = use_watch(form, lambda: (form.shown(), form.emptied))
    names = use_text_field(
        lambda: _names_field(form, autofocus=new and not (habits.names or draft.players)), [emptied]
    )
    allowed = draft.game.players
    advice = _("In seating order, round the table.")
    if len(draft.players) not in allowed:
        advice = tr(players_allowed(draft.game))
    body = [
        *([_games(form, draft)] if new else []),
        _Expansions(form, draft),
        heading(_("Players")),
        ft.Container(
            chips(*(_known_name(form, draft, name) for name in habits.names)), visible=bool(habits.names)
        ),
        names,
        notice(refusal, bad=True) if refusal else small(advice),
        column(*(_seat(form, draft, seat) for seat in range(len(draft.players))), spacing=6),
        *_table_notes(form, draft),
    ]
    footer = button(
        _("Start scoring") if new else _("Done"), lambda: on_done(form.whole()), kind="main", height=52
    )
    return screen(_("New game") if new else _("Players and boards"), body, footer=footer)
