"""Draw the tables: tick who came, then start each table's game here or on another phone."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from random import Random
from typing import cast

import flet as ft

from history.history import History
from history.people import people_of
from history.selection import searchable
from scoring import Play
from scoring.catalogue import expansions_of, games
from scoring.play import name_key
from table.club_night import (
    ClubNight,
    DrawnTable,
    load_night,
    save_night,
    tonights_plays,
    typed_names,
)
from table.habits import habits_of
from table.plays import Plays
from views.kit.buttons import button, chip, chips, side_by_side, tappable
from views.kit.hooks import use_load, use_text_field
from views.kit.layout import card, column, notice, retry_notice, screen, text_field
from views.kit.sizes import large_text
from views.kit.text import heading, icon, small, text, title
from views.kit.theme import ACCENT, EDGE
from views.language import _, _n, game_name, listed, tr
from views.page.navigation import navigation
from views.page.overlays import overlays
from views.page.taps import new_scene, use_scene
from views.signal import Signal, use_watch


def _now() -> datetime:
    return datetime.now().astimezone()


class _Night(Signal):
    """The stored night as `now`. Each change starts from what is stored, so two pages lose none."""

    def __init__(self, store: History, night: ClubNight) -> None:
        super().__init__()
        self.store, self.now = store, night
        self._lock = asyncio.Lock()

    async def change(self, edit: Callable[[ClubNight], ClubNight]) -> None:
        async with self._lock:
            night = edit(await load_night(self.store, _now()))
            await save_night(self.store, night, _now())
            self.now = night
        self.notify()

    async def redraw(
        self, draw: Callable[[ClubNight, list[Play], Random], ClubNight], said: str | None
    ) -> None:
        """With `said`, the tables that it replaces can be had back."""
        before, tonight = self.now, await tonights_plays(self.store, _now())
        await self.change(lambda night: draw(night, tonight, Random()))
        new_scene()
        if said:
            overlays().toast(said, lambda: self.change(lambda _night: before))


@dataclass(frozen=True)
class _Loaded:
    night: _Night
    everyone: list[str]
    lately: set[str]
    """The keys of those who have played lately."""


async def _load(store: History) -> _Loaded:
    lately = set(map(name_key, (await habits_of(store)).names))
    return _Loaded(_Night(store, await load_night(store, _now())), list(await people_of(store)), lately)


@ft.component
def DrawScreen(store: History, plays: Plays) -> ft.Control:
    loaded = use_load(lambda: _load(store))
    if loaded.value:
        return _Draw(loaded.value, plays)
    return screen(
        _("Draw the tables"), [retry_notice(tr(loaded.error), navigation().refresh)] if loaded.error else []
    )


@ft.component
def _Draw(loaded: _Loaded, plays: Plays) -> ft.Control:
    night = use_watch(loaded.night, lambda: loaded.night.now)
    ticking, set_ticking = ft.use_state(False)
    showing_tables = bool(night.tables) and not ticking
    use_scene(showing_tables)
    if showing_tables:
        return ft.Container(
            _tables(loaded.night, plays, lambda: set_ticking(True)), key="tables", expand=True
        )
    return ft.Container(_WhoCame(loaded, night, lambda: set_ticking(False)), key="people", expand=True)


@ft.component
def _WhoCame(loaded: _Loaded, night: ClubNight, on_done: Callable[[], None]) -> ft.Control:
    change = loaded.night.change
    show_all, set_show_all = ft.use_state(False)
    added, set_added = ft.use_state(0)
    seen = ft.use_ref(cast(dict[str, str], {}))

    def names_field() -> ft.TextField:
        field = text_field(_("More names"))
        field.multiline, field.capitalization, field.key = True, ft.TextCapitalization.WORDS, f"names {added}"
        return field

    field = use_text_field(names_field, [added])

    async def add_typed() -> None:
        if names := typed_names(field.value, loaded.everyone):
            await change(lambda now: now.with_names(names, loaded.everyone))
            set_added(added + 1)

    async def draw() -> None:
        await add_typed()
        await loaded.night.redraw(ClubNight.drawn, _("New tables drawn.") if night.tables else None)
        on_done()

    offered = {
        name_key(name): name for name in loaded.everyone if show_all or name_key(name) in loaded.lately
    }
    # A newcomer who is unticked stays on offer.
    seen.current = {**(seen.current or {}), **{name_key(name): name for name in night.people}}
    names = sorted((offered | seen.current).values(), key=searchable)
    people = [_checklist(names, night, change)] if names else []
    if len(offered) < len(loaded.everyone):
        people.append(button(_("Show everyone"), lambda: set_show_all(True), kind="quiet"))
    add = button(_("Add"), add_typed)
    body = [
        heading(_("Who came?")),
        *people,
        column(field, add) if large_text() else ft.Row([ft.Container(field, expand=True), add]),
        heading(_("Game")),
        *_game_choices(night, change),
        *_size_choices(night, change),
    ]
    count = len(night.people)
    label = (
        _n("Draw tables for {n} person", "Draw tables for {n} people", count) if count else _("Draw tables")
    )
    footer = button(label, draw, kind="main", leading=ft.Icons.SHUFFLE)
    return screen(_("Draw the tables"), body, footer=footer, on_back=on_done if night.tables else None)


_Change = Callable[[Callable[[ClubNight], ClubNight]], object]


def _checklist(names: list[str], night: ClubNight, change: _Change) -> ft.Control:
    """In fixed columns, so that a tick moves no other name from under the thumb."""

    def entry(name: str) -> ft.Control:
        here = night.has(name)
        mark = (
            icon(ft.Icons.CHECK_BOX, 24, ACCENT) if here else icon(ft.Icons.CHECK_BOX_OUTLINE_BLANK, 24, EDGE)
        )
        box = ft.Container(
            ft.Row([mark, text(name, expand=True)], spacing=8),
            padding=ft.Padding.symmetric(vertical=10),
            expand=True,
        )
        return tappable(name, lambda: change(lambda now: now.toggled(name)), box, selected=here)

    across = 1 if large_text() else 2
    cells = [*map(entry, names), *[ft.Container(expand=True)] * (len(names) % across)]
    rows = (ft.Row(cells[at : at + across], spacing=6) for at in range(0, len(cells), across))
    return card(
        ft.Container(column(*rows, spacing=0), padding=ft.Padding.symmetric(horizontal=10)), padding=2
    )


def _game_choices(night: ClubNight, change: _Change) -> list[ft.Control]:
    rules = night.setup.rules

    def game(game_id: str) -> object:
        return (
            None
            if game_id == rules.id
            else change(lambda now: now.changed(setup=now.setup.with_game(game_id)))
        )

    def expansion(expansion_id: str) -> object:
        return change(lambda now: now.changed(setup=now.setup.with_expansion_toggled(expansion_id)))

    on = {each.id for each in rules.expansions}
    extras = [
        chip(tr(each.label), partial(expansion, each.id), selected=each.id in on)
        for each in expansions_of(rules.id).values()
    ]
    if rules.teams:
        extras.append(
            chip(
                _("Teams"), lambda: change(lambda now: now.changed(teams=not now.teams)), selected=night.teams
            )
        )
    choices = chips(
        *(
            chip(tr(each.label), partial(game, each.id), selected=each.id == rules.id)
            for each in games().values()
        )
    )
    return [choices, *([small(_("Played with")), chips(*extras)] if extras else [])]


def _size_choices(night: ClubNight, change: _Change) -> list[ft.Control]:
    def choice(sizes: tuple[int, ...]) -> ft.Control:
        seats = (
            " + ".join(map(str, sizes))
            if len(sizes) <= 4
            else " + ".join(f"{sizes.count(size)} × {size}" for size in dict.fromkeys(sizes))
        )
        label = _n("{n} table: {seats}", "{n} tables: {seats}", len(sizes), seats=seats)
        return chip(
            label,
            lambda: change(lambda now: now.changed(table_count=len(sizes))),
            selected=sizes == night.sizes,
        )

    if not night.sizes:
        return []
    parts = [heading(_("Tables")), chips(*map(choice, night.size_choices))]
    if spare := len(night.people) - sum(night.sizes):
        parts.append(small(_n("{n} person sits out each round.", "{n} people sit out each round.", spare)))
    return parts


def _tables(held: _Night, plays: Plays, tick_again: Callable[[], None]) -> ft.Control:
    night = held.now
    body = [
        small(
            " · ".join(
                [
                    _("Round {number}", number=night.round),
                    game_name(night.tables[0].setup.rules),
                    _("in seating order"),
                ]
            )
        ),
        *(_table(held, plays, number, table) for number, table in enumerate(night.tables, 1)),
    ]
    if night.sitting_out:
        body.append(notice(_("Sitting out this round: {names}", names=listed(night.sitting_out))))
    if night.repeats:
        words = _n(
            "{n} pair meets again tonight.",
            "{n} pairs meet again tonight.",
            night.repeats,
        )
        body.append(small(words))
    body.append(button(_("Change who came"), tick_again, kind="quiet"))
    footer = side_by_side(
        button(_("Draw again"), lambda: held.redraw(ClubNight.drawn, _("New tables drawn."))),
        button(_("Next round"), lambda: held.redraw(ClubNight.next_round, _("The next round is drawn."))),
    )
    return screen(_("Draw the tables"), body, footer=footer)


def _table(held: _Night, plays: Plays, number: int, table: DrawnTable) -> ft.Control:
    async def give_out() -> Play:
        await held.change(lambda now: now.given_out(table))
        return table.play(_now())

    async def start_here() -> None:
        play = await give_out()
        if await plays.open(table.id) is None:
            await plays.start(play)
        navigation().go("/play", table.id)

    async def show_code() -> None:
        from views.sync.send import open_setup_code

        open_setup_code(await give_out())

    step = 2 if table.teams else 1
    seats = [
        ft.Row(
            [
                text(str(at // step + 1), bold=True, colour=ACCENT),
                text(" & ".join(table.names[at : at + step]), 17, expand=True),
            ],
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        for at in range(0, len(table.names), step)
    ]
    actions = side_by_side(
        button(_("QR code for table {number}", number=number), show_code),
        button(_("Score table {number} here", number=number), start_here, kind="main"),
    )
    return card(title(_("Table {number}", number=number), 19), column(*seats, spacing=2), actions)
