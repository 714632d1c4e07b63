"""A guest's page. It has no routes: all that it can show or change is one seat of one table."""

from functools import partial

import flet as ft

from scoring import Play, Refusal
from scoring.phrases import say
from views.holder import Holder
from views.host import Host
from views.kit.buttons import icon_button, tile
from views.kit.hooks import use_load
from views.kit.layout import column, empty_state, narrow, scrolling, top_bar
from views.kit.shell import Shell
from views.kit.text import icon, small
from views.kit.theme import MUTED
from views.language import _, game_name
from views.pad.finishing import closing
from views.pad.frame import Pad, UndoButton
from views.pad.scorer import Access, Scorer, remembered
from views.page.preferences import preferences
from views.page.start import start_page
from views.result.ranking import standings, verdict
from views.settings import open_settings
from views.signal import use_watch

_TABLES_REMEMBERED = 8


async def run(page: ft.Page, host: Host, token: str) -> None:
    await start_page(page, _Guest, host, token)


def seat_name(host: Host, token: str) -> str | None:
    """The seat that this phone's secret holds now. The secret stays in its browser."""
    return host.tables.seat_of(token, preferences().now.seats.get(token, ""))


def guest_access(host: Host, token: str) -> Access:
    def own(play: Play) -> list[int]:
        name = seat_name(host, token)
        return [seat for seat, player in enumerate(play.players) if player.name == name]

    def hides_totals() -> bool:
        table = host.tables.get(token)
        return table is None or table.hide_totals

    return Access(own, own, hides_totals, guest=True)


def _claim(host: Host, token: str, name: str) -> None:
    """A phone holds one seat: one that was renamed or removed under it is given up."""
    tables, held = host.tables, seat_name(host, token)
    if held != name:
        recent = list(preferences().now.seats.items())[-_TABLES_REMEMBERED:]
        preferences().change(seats={**dict(recent), token: tables.claim(token, name)})
        if held:
            tables.free(token, held)
        tables.notify()


def _settings() -> ft.Control:
    return icon_button(_("Settings"), ft.Icons.TRANSLATE, open_settings)


def _page(name: str, body: list[ft.Control]) -> ft.Control:
    return narrow(column(top_bar(name, None, [_settings()]), scrolling(body), spacing=0))


@ft.component
def _Seats(host: Host, token: str, play: Play) -> ft.Control:
    table = use_watch(host.tables, lambda: host.tables.get(token))
    taken = table.claims if table else {}
    names = [
        tile(
            player.name,
            partial(_claim, host, token, player.name),
            detail=_("Taken") if player.name in taken else None,
            trailing=icon(ft.Icons.LOCK_OUTLINE, 20, MUTED) if player.name in taken else None,
        )
        for player in play.players
    ]
    return _page(_("Tap your name"), [small(game_name(play.rules)), *names])


def _waiting(scorer: Scorer) -> ft.Control:
    return closing(
        _("You are done"), _("The result appears here when the host finishes. Tap any cell to change it.")
    )


@ft.component
def _Column(host: Host, token: str, holder: Holder, name: str, memory: dict[str, int]) -> ft.Control:
    async def not_for_a_guest() -> None:
        raise Refusal(say("Only the host can finish the game."))

    scorer = ft.use_memo(lambda: Scorer(host, holder, guest_access(host, token), memory, not_for_a_guest), [])
    return Pad(scorer, top_bar(name, None, [UndoButton(scorer), _settings()]), _waiting)


@ft.component
def _AtTheTable(host: Host, token: str, holder: Holder, memory: dict[str, int]) -> ft.Control:
    finished, names = use_watch(
        holder, lambda: (holder.record.finished, [player.name for player in holder.play.players])
    )
    name = use_watch(host.tables, lambda: seat_name(host, token))
    if name is None or name not in names:
        return _over() if finished else _Seats(host, token, holder.play)
    if finished:
        return _page(game_name(holder.play.rules), [verdict(holder.result), standings(holder.result)])
    return ft.Container(_Column(host, token, holder, name, memory), key=name)


def _over() -> ft.Control:
    return _page(
        "Wonderpad",
        [empty_state("laurel", _("This table is closed."), _("Ask the host for a new QR code."))],
    )


@ft.component
def _Guest(host: Host, token: str) -> ft.Control:
    async def load() -> tuple[Holder | None, dict[str, int]]:
        table = host.tables.get(token)
        return await host.holders.open(table.play_id) if table else None, await remembered(host.store)

    loaded = use_load(load)
    is_open = use_watch(host.tables, lambda: host.tables.is_open(token))
    language = use_watch(preferences(), lambda: preferences().language)
    holder, memory = loaded.value or (None, {})
    shown = (
        _AtTheTable(host, token, holder, memory) if holder and is_open else _over() if loaded.done else None
    )
    return Shell(ft.Container(shown, key=language, expand=True))
