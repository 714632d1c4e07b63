"""The first screen: start scoring."""

import sys
from dataclasses import dataclass

import flet as ft

from history.store import Store
from scoring import Play
from views.host import Host
from views.kit.buttons import button, icon_button, tappable, tile
from views.kit.hooks import use_load
from views.kit.layout import column, narrow, notice, scrolling
from views.kit.text import icon, small, text, title
from views.kit.theme import ACCENT, LINE
from views.language import _, _n, game_name, listed, tr
from views.lifecycle import delete, is_copy, new_game, rematch
from views.page.device import device
from views.page.navigation import navigation
from views.settings import open_settings
from views.signal import use_watch


@dataclass(frozen=True)
class _Lately:
    last: Play | None
    unfinished: tuple[Play, ...]
    unreadable: int


async def _lately(store: Store) -> _Lately:
    finished, unfinished = await store.recent(limit=1), await store.recent(finished=False)
    return _Lately(next(iter(finished.plays), None), unfinished.plays, len(unfinished.unreadable))


def _who(play: Play) -> str:
    return f"{game_name(play.rules)} · {listed(player.name for player in play.players)}"


def _resume(host: Host, play: Play) -> ft.Control:
    label = _("Resume editing") if is_copy(play) else _("Resume")
    return ft.Row(
        [
            ft.Container(
                tile(
                    label,
                    lambda: navigation().go("/play", play.id or ""),
                    detail=_who(play),
                    leading=ft.Icons.PLAY_ARROW_ROUNDED,
                ),
                expand=True,
            ),
            icon_button(
                _("Discard this unfinished game"),
                ft.Icons.DELETE_OUTLINE,
                lambda: delete(host, play, finished=False),
            ),
        ],
        spacing=2,
    )


def _masthead(height: float, crowded: bool) -> ft.Control:
    """It gives way to games that wait, and to notices."""
    roomy = height > 720
    if crowded and not roomy:
        line = ft.Row(
            [icon("logo", 48, ACCENT), title("Wonderpad", 30)], alignment=ft.MainAxisAlignment.CENTER
        )
        return ft.Container(line, padding=ft.Padding.symmetric(vertical=12))
    parts = [
        icon("logo", 132 if roomy else 84, ACCENT),
        title("Wonderpad", 42 if roomy else 36),
        small(_("The score pad for 7 Wonders, Architects and Duel"), centre=True),
    ]
    stacked = ft.Column(parts, horizontal_alignment=ft.CrossAxisAlignment.CENTER, spacing=4)
    return ft.Container(stacked, padding=ft.Padding.only(top=height * (0.05 if crowded else 0.15), bottom=16))


@ft.component
def HomeScreen(host: Host) -> ft.Control:
    loaded = use_load(lambda: _lately(host.store))
    lately = loaded.value or _Lately(None, (), 0)
    height = use_watch(device(), lambda: device().size[1])
    unfinished = {
        play.id: play for play in (*lately.unfinished, *(holder.play for holder in host.holders.unsaved))
    }
    crowded = bool(unfinished) or sys.platform == "emscripten"
    body = [_masthead(height, crowded)]
    if loaded.error:
        body.append(notice(tr(loaded.error), bad=True))
    # New game is lowest, so that it stays under the thumb when the rest has loaded.
    starts = [button(_("New game"), new_game, kind="main", leading=ft.Icons.ADD, height=58)]
    if last := lately.last:
        starts.insert(
            0, tile(_("Rematch"), lambda: rematch(host, last), detail=_who(last), leading=ft.Icons.REPLAY)
        )
    body += [_resume(host, play) for play in unfinished.values()]
    if lately.unreadable:
        body.append(
            notice(
                _n(
                    "{n} unfinished game cannot be read. It is left as it is.",
                    "{n} unfinished games cannot be read. They are left as they are.",
                    lately.unreadable,
                ),
                bad=True,
            )
        )
    if sys.platform == "emscripten":
        from views.offline.notices import OfflineNotices

        body.append(OfflineNotices(host))
    foot = ft.Container(column(*starts), padding=ft.Padding.only(left=16, right=16, top=6, bottom=16))
    return narrow(ft.Column([scrolling(body), foot, _doors()], spacing=0))


def _doors() -> ft.Control:
    doors = (
        (_("History"), "scroll", lambda: navigation().go("/history")),
        (_("Statistics"), "laurel", lambda: navigation().go("/stats")),
        (_("Rules"), "tablet", lambda: navigation().go("/rules")),
        (_("Settings"), "gear", open_settings),
    )
    faces = [
        tappable(
            label,
            on_tap,
            ft.Container(
                ft.Column(
                    [icon(picture, 26, ACCENT), text(label, 13, bold=True, lines=1)],
                    horizontal_alignment=ft.CrossAxisAlignment.CENTER,
                    spacing=4,
                    tight=True,
                ),
                padding=ft.Padding.symmetric(vertical=10),
                expand=True,
            ),
        )
        for label, picture, on_tap in doors
    ]
    return ft.Container(ft.Row(faces, spacing=0), border=ft.Border.only(top=ft.BorderSide(1, LINE)))
