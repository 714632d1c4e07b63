"""Sends a key from the screen to the pad's session."""

from functools import partial

from table.keys import Key
from table.session import PadSession
from views.page.device import device
from views.page.navigation import navigation
from views.page.overlays import Handler, overlays
from views.page.preferences import preferences


async def press(session: PadSession, key: Key) -> None:
    if await session.press(key):
        device().tick()
    if (seating := session.state.confirmed_seating) not in (None, preferences().now.seated):
        preferences().change(seated=seating)
    if session.state.finishing and session.play.editing and session.play.gone:
        navigation().leave("/play", session.play.record.id)


async def press_in_sheet(session: PadSession, key: Key) -> None:
    overlays().close_sheet()
    await press(session, key)


def pressing(session: PadSession, key: Key) -> Handler:
    return partial(press, session, key)
