"""The host's side of a shared table: the QR code, who is done, and freeing a seat."""

from functools import partial
from io import BytesIO

import flet as ft

from views.kit.buttons import button, tappable
from views.kit.layout import column
from views.kit.text import icon, small, text
from views.kit.theme import ACCENT, KEY, MUTED, RADIUS, SOFT
from views.language import _, _n
from views.pad.scorer import Scorer
from views.page.overlays import overlays
from views.page.preferences import preferences
from views.signal import use_watch


def score_together(scorer: Scorer) -> None:
    host = scorer.host
    if host.address is None:
        words = _("Scoring together needs a computer that runs Wonderpad on the same network as the phones.")
        overlays().sheet(_("Score together"), lambda: text(words))
        return
    host.tables.open(scorer.holder.record.id, hide_totals=preferences().now.hide_totals)
    overlays().sheet(_("Score together"), lambda: _Invitation(scorer))


def _states(scorer: Scorer) -> list[tuple[str, bool, bool]]:
    """Each player's name, whether they have a phone at the table, and whether they are done."""
    table = scorer.host.tables.of_play(scorer.holder.record.id)
    asked = {at.seat for problems in scorer.marks.values() for problem in problems for at in problem.asks}
    return [
        (
            player.name,
            table is not None and player.name in table.claims,
            seat not in asked and all(row.hidden or row.id in player.rows for row in scorer.rows),
        )
        for seat, player in enumerate(scorer.play.players)
    ]


def _qr_code(link: str) -> bytes:
    import segno

    picture = BytesIO()
    segno.make(link, error="m").save(picture, kind="png", scale=8, border=3)
    return picture.getvalue()


@ft.component
def _Invitation(scorer: Scorer) -> ft.Control:
    host, play_id = scorer.host, scorer.holder.record.id
    tables = host.tables
    table, states = use_watch(scorer, lambda: (tables.of_play(play_id), _states(scorer)))
    link = f"{host.address}/t/{table.token}/" if table else ""
    code = ft.use_memo(lambda: _qr_code(link), [link])
    if table is None:
        return text(_("This table is closed."))

    def seat(name: str, joined: bool, done: bool) -> ft.Control:
        state = _("Done") if done else _("Still scoring") if joined else _("No phone yet")
        picture = ft.Icons.CHECK_CIRCLE if done else ft.Icons.SMARTPHONE if joined else ft.Icons.MORE_HORIZ
        words = ft.Row(
            [
                icon(picture, 20, ACCENT if joined or done else MUTED),
                text(name, bold=True, lines=1, expand=True),
                small(state),
            ]
        )
        parts: list[ft.Control] = [
            ft.Semantics(
                content=words, label=f"{name}: {state}", container=True, exclude_semantics=True, expand=True
            )
        ]
        if joined:
            face = ft.Container(
                text(_("Free"), bold=True, colour=ACCENT),
                height=KEY,
                padding=ft.Padding.symmetric(horizontal=10),
                alignment=ft.Alignment.CENTER,
            )
            parts.append(
                tappable(
                    _("Free the seat of {name}", name=name), partial(tables.free, table.token, name), face
                )
            )
        return ft.Row(parts, height=KEY)

    def close() -> None:
        tables.close(play_id)
        overlays().close_sheet()

    picture = ft.Image(
        code, width=200, height=200, border_radius=RADIUS, semantics_label=_("QR code of the table's link")
    )
    return column(
        ft.Row([picture], alignment=ft.MainAxisAlignment.CENTER),
        text(_("Everyone scans this and taps their name."), centre=True),
        ft.Semantics(
            content=ft.Text(link, size=12, color=MUTED, text_align=ft.TextAlign.CENTER, selectable=True),
            label=link,
            container=True,
            exclude_semantics=True,
        ),
        small(_("Neighbours' cards count, so check that this is the order in which you sit.")),
        column(*(seat(*state) for state in states), spacing=0),
        button(_("Close the table"), close, kind="danger", leading=ft.Icons.LINK_OFF),
        spacing=6,
    )


@ft.component
def TableStrip(scorer: Scorer) -> ft.Control:
    states = use_watch(scorer, lambda: _states(scorer))
    joined, done = sum(state[1] for state in states), [name for name, _joined, done in states if done]
    words = _n("{n} phone joined", "{n} phones joined", joined)
    if done:
        words += " · " + _("Done: {names}", names=", ".join(done))
    face = ft.Container(
        ft.Row([icon(ft.Icons.QR_CODE_2, 22, ACCENT), text(words, 14, bold=True, lines=1, expand=True)]),
        height=KEY - 6,
        margin=ft.Margin.symmetric(horizontal=4, vertical=3),
        padding=ft.Padding.symmetric(horizontal=10),
        bgcolor=SOFT,
        border_radius=10,
    )
    return tappable(words, lambda: score_together(scorer), ft.Container(face))
