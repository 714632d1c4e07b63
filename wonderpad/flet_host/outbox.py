"""Sends the packets that Flet made in one go as one message, so that the phone paints them in one frame.

Flet sends a packet for each component that changed. One at a time, a frame begins after the first, and the
rest of a tap's answer waits for a second frame. socket.js takes a bundle apart again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

_BUNDLE = b"\xff"


def bundled(packets: Sequence[bytes]) -> bytes:
    """A lone packet as it is. Otherwise a first byte that Flet does not use, and each after its length."""
    if len(packets) == 1:
        return packets[0]
    return _BUNDLE + b"".join(len(packet).to_bytes(4, "big") + packet for packet in packets)


class Outbox:
    def __init__(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        self._send = send
        self._waiting: list[bytes] = []
        self._sending: asyncio.Task[None] | None = None

    def put(self, packet: bytes) -> None:
        """Queues a packet. It is sent, in order, as soon as the caller lets other tasks run."""
        self._waiting.append(packet)
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_waiting())

    async def _send_waiting(self) -> None:
        while self._waiting:
            packets, self._waiting = self._waiting, []
            await self._send(bundled(packets))
