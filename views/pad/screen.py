"""The scorekeeper's pad, with its menu."""

from functools import partial

import flet as ft

from scoring import Play
from scoring.game import OTHER, Ending
from views.holder import Holder
from views.host import Host
from views.kit.buttons import button, chip, icon_button, tappable, tile
from views.kit.layout import back_button, column, top_bar
from views.kit.text import text
from views.kit.theme import CARD, DANGER, EDGE, INK, KEY, RADIUS
from views.language import _, tr
from views.lifecycle import delete, end_edit, is_copy
from views.pad import taps
from views.pad.finishing import AllAsked, finish
from views.pad.frame import Pad, UndoButton
from views.pad.scorer import Access, Scorer
from views.page.navigation import navigation
from views.page.overlays import Handler, overlays
from views.page.preferences import preferences
from views.signal import use_watch
from views.table.hosting import TableStrip, score_together


def _access(host: Host) -> Access:
    def everyone(play: Play) -> range:
        """The last is a dummy city's, where there is one."""
        return range(len(play.players) + 1)

    def without_a_phone(play: Play) -> list[int]:
        table = host.tables.of_play(play.id or "")
        names = [*(player.name for player in play.players), None]
        return [seat for seat, name in enumerate(names) if not (table and name in table.claims)]

    return Access(everyone, without_a_phone, lambda: preferences().now.hide_totals)


def _hide_totals(scorer: Scorer, hide: bool) -> None:
    preferences().change(hide_totals=hide)
    scorer.notify()
    scorer.host.tables.hide_totals(scorer.holder.record.id, hide)


async def _other_row(scorer: Scorer) -> None:
    scorer.unhidden.add(OTHER.id)
    scorer.follow()
    await scorer.select(0, OTHER.id)


async def _end_early(scorer: Scorer, ending: Ending | None, winner: str = "") -> None:
    overlays().close_sheet()
    await scorer.holder.change(
        lambda play: play.changed(ended_by=ending and {"kind": ending.id, "winner": winner})
    )
    scorer.follow()
    if ending:
        await scorer.finish()


def _endings(scorer: Scorer) -> ft.Control:
    parts: list[ft.Control] = []
    for ending in scorer.play.rules.endings:
        if ending.in_play:
            winners = [
                tappable(
                    f"{tr(ending.label)}: {player.name}",
                    partial(_end_early, scorer, ending, player.name),
                    ft.Container(
                        text(player.name, bold=True, lines=1),
                        height=48,
                        expand=1,
                        alignment=ft.Alignment.CENTER,
                        bgcolor=CARD,
                        border=ft.Border.all(1, EDGE),
                        border_radius=RADIUS,
                    ),
                )
                for player in scorer.play.players
            ]
            parts += [text(tr(ending.label), bold=True), ft.Row(winners)]
    if scorer.play.ended_by:
        parts.append(button(_("Count the points instead"), partial(_end_early, scorer, None), kind="quiet"))
    return column(*parts)


def _menu(scorer: Scorer) -> ft.Control:
    host, play = scorer.host, scorer.play
    play_id, hidden = scorer.holder.record.id, preferences().now.hide_totals

    def item(label: str, picture: ft.IconData, handler: Handler, colour: str = INK) -> ft.Control:
        async def chosen() -> None:
            overlays().close_sheet()
            await overlays().do(handler)

        return tile(label, chosen, leading=picture, boxed=False, colour=colour)

    items = [
        item(_("Players and boards"), ft.Icons.GROUP_OUTLINED, lambda: navigation().go("/players", play_id)),
        item(
            _("Show the totals") if hidden else _("Hide the totals until the end"),
            ft.Icons.VISIBILITY_OUTLINED if hidden else ft.Icons.VISIBILITY_OFF_OUTLINED,
            lambda: _hide_totals(scorer, not hidden),
        ),
        item(
            _("Rules"),
            ft.Icons.MENU_BOOK_OUTLINED,
            lambda: navigation().go("/rules", "+".join((play.game, *play.expansions))),
        ),
    ]
    if OTHER not in scorer.rows:
        items.append(item(_("Add a row for other points"), ft.Icons.PLAYLIST_ADD, lambda: _other_row(scorer)))
    if scorer.cursor and scorer.seat(scorer.cursor.seat).entry(scorer.cursor.row) is not None:
        items.append(item(_("Clear this cell"), ft.Icons.BACKSPACE_OUTLINED, lambda: scorer.tap(taps.clear)))
    if not is_copy(play):
        items.insert(
            0,
            tile(
                _("Score together"), lambda: score_together(scorer), leading=ft.Icons.QR_CODE_2, boxed=False
            ),
        )
        items.append(
            item(
                _("Discard this game"),
                ft.Icons.DELETE_OUTLINE,
                lambda: delete(host, scorer.play, finished=False),
                DANGER,
            )
        )
    return column(*items, spacing=0)


@ft.component
def PadScreen(host: Host, holder: Holder, memory: dict[str, int]) -> ft.Control:
    editing = is_copy(holder.play)

    async def finished() -> None:
        await (end_edit(host, holder.play, keep=True) if editing else holder.finish())

    scorer = ft.use_memo(lambda: Scorer(host, holder, _access(host), memory, finished), [holder])
    shared = use_watch(host.tables, lambda: host.tables.of_play(holder.record.id) is not None)
    game = holder.play.rules
    actions = [
        UndoButton(scorer),
        icon_button(_("Save") if editing else _("Finish"), ft.Icons.CHECK, lambda: finish(scorer)),
        icon_button(
            _("More"), ft.Icons.MORE_VERT, lambda: overlays().sheet(tr(game.label), lambda: _menu(scorer))
        ),
    ]
    if editing:
        cancel = button(
            _("Cancel"), lambda: end_edit(host, holder.play, keep=False), kind="quiet", height=KEY
        )
        bar = top_bar(_("Editing"), cancel, actions)
    else:
        bar = top_bar(tr(game.label), back_button(lambda: navigation().go("/")), actions)
    strips = [TableStrip(scorer)] if shared else []
    if game.endings:
        early = chip(
            _("Won without counting?"),
            lambda: overlays().sheet(_("Who won, and how?"), lambda: _endings(scorer)),
            leading="bolt",
        )
        strips.append(ft.Row([early], alignment=ft.MainAxisAlignment.CENTER))
    return Pad(scorer, column(bar, *strips, spacing=0), AllAsked, KEY * len(strips))
