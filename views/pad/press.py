"""Sends a key from the screen to the pad's session."""

from functools import partial

from table.keys import Key
from table.session import PadSession
from views.page.device import device
from views.page.overlays import Handler
from views.page.preferences import preferences


async def press(session: PadSession, key: Key) -> None:
    if await session.press(key):
        device().tick()
    if (seating := session.state.confirmed_seating) not in (None, preferences().now.seated):
        preferences().change(seated=seating)


def pressing(session: PadSession, key: Key) -> Handler:
    return partial(press, session, key)
