"""Sends a result: as a picture, as text, or to BG Stats."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import cast
from urllib.parse import urlsplit

import flet as ft
from flet.controls.client_action import action_field, shared_service

from history.bgstats import play_link
from scoring import Play, score
from views.downloads import download
from views.kit.buttons import button
from views.kit.layout import column, notice
from views.language import _
from views.sharing.card import result_card, result_text

_SLIDE_SECONDS = 0.4
# A float: the WebAssembly client refuses an integer here.
_SHARPNESS = 3.0


@dataclass
class _SharePicture(ft.ClientAction):
    """Flet has such an action for text only."""

    name: str = action_field()
    png: bytes = action_field()

    def __post_init__(self) -> None:
        file = {"data": self.png, "mime_type": "image/png", "name": self.name}
        self._bind(
            shared_service(ft.Share), "share_files", {"files": [file], "download_fallback_enabled": True}
        )


def _needs_the_tap() -> bool:
    """Safari has a share sheet on a secure page, and opens it only from inside the tap."""
    address = urlsplit(ft.context.page.url or "")
    secure = address.scheme in ("https", "wss") or address.hostname in ("localhost", "127.0.0.1")
    apple = ft.context.page.platform in (ft.PagePlatform.IOS, ft.PagePlatform.MACOS)
    return apple and (secure or sys.platform == "emscripten")


async def _share_picture(name: str, png: bytes) -> None:
    """The client's own fallback to a download fails in its WebAssembly build."""
    file = ft.ShareFile.from_bytes(png, mime_type="image/png", name=name)
    try:
        await ft.Share().share_files([file], download_fallback_enabled=False)
    except RuntimeError:
        await download(name, png)


async def _share_text(name: str, words: str) -> None:
    try:
        await ft.Share().share_text(words, mail_to_fallback_enabled=False)
    except RuntimeError:
        await download(name, f"{words}\n".encode())


@ft.component
def ShareSheet(play: Play) -> ft.Control:
    result = ft.use_memo(lambda: score(play), [play])
    card = ft.use_memo(lambda: ft.Screenshot(result_card(play, result)), [play])
    png, set_png = ft.use_state(cast(bytes | None, None))
    name = "-".join(["wonderpad", play.game, *([play.when.date().isoformat()] if play.when else [])])
    words = result_text(play, result)

    async def take_picture() -> None:
        """Ahead of the tap, since an action inside the tap cannot wait for it."""
        await asyncio.sleep(_SLIDE_SECONDS)
        taken = None
        with suppress(RuntimeError, TimeoutError):
            taken = await asyncio.wait_for(card.capture(pixel_ratio=_SHARPNESS), 30)
        set_png(taken or b"")

    ft.use_effect(take_picture, [card])
    in_tap = _needs_the_tap()
    picture = button(
        _("Share picture"),
        None if in_tap else lambda: _share_picture(f"{name}.png", png or b""),
        kind="main",
        leading=ft.Icons.IMAGE_OUTLINED,
        action=_SharePicture(f"{name}.png", png) if png and in_tap else None,
        disabled=not png,
    )
    text = button(
        _("Share as text"),
        None if in_tap else lambda: _share_text(f"{name}.txt", words),
        action=ft.ShareText(words) if in_tap else None,
        expand=True,
    )
    send = button(_("Send to BG Stats"), action=ft.OpenUrl(play_link(play), ft.UrlTarget.BLANK), expand=True)
    first = notice(_("This browser could not make the picture."), bad=True) if png == b"" else picture
    return column(first, ft.Row([text, send], spacing=8), card)
