"""One page's socket and its Flet session: begun, resumed after a drop, and let go."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from weakref import WeakValueDictionary

import msgpack
from fastapi import WebSocket, WebSocketDisconnect
from flet import Page
from flet.components.component import Component
from flet.messaging.protocol import MessageAction, RegisterClientRequestBody, decode_ext_from_msgpack
from flet.messaging.session import Session
from flet_web.fastapi import FletApp, app_manager

Main = Callable[[Page], Awaitable[None]]

# Long enough to pick a file or glance at a message. After that the page starts afresh from the store.
RESUME_SECONDS = 90
FIRST_MESSAGE_SECONDS = 20
RELOAD = 4000  # assets/web/served.js reloads the page on this close code
GOING_AWAY = 1001
POLICY = 1008


class PageSocket(WebSocket):
    """A socket that registers exactly once, and only while `allowed()`. Flet trusts its peer on both."""

    def __init__(self, socket: WebSocket, allowed: Callable[[], bool]) -> None:
        # Flet files sessions under the socket's path and writes that into its log. A digest keeps the
        # owner's and each table's sessions apart without showing the secret.
        path = f"/{hashlib.sha256(socket.url.path.encode()).hexdigest()}/ws"
        super().__init__(
            {**socket.scope, "path": path, "raw_path": path.encode()}, socket.receive, socket.send
        )
        self.allowed = allowed
        self.resumes: str | None = None
        self.gone_for_good = False
        self._first: bytes | None = None
        self._inner = socket

    async def open(self) -> bool:
        """Accept, and wait for the page to register. False if it does not."""
        await self._inner.accept()
        try:
            self._first = await asyncio.wait_for(self._inner.receive_bytes(), FIRST_MESSAGE_SECONDS)
            _, body = msgpack.unpackb(self._first[1:], ext_hook=decode_ext_from_msgpack)
            self.resumes = RegisterClientRequestBody(**body).session_id or None
            if _registers(self._first) and isinstance(self.resumes, str | None):
                return True
        except (TimeoutError, WebSocketDisconnect, KeyError, TypeError, ValueError):
            pass
        await self.end(POLICY)
        return False

    async def end(self, code: int) -> None:
        self.gone_for_good = True
        with suppress(RuntimeError, WebSocketDisconnect):
            await self._inner.close(code)

    async def accept(self, *_: object, **__: object) -> None:
        """`open` has accepted already."""

    async def receive_bytes(self) -> bytes:
        if self._first is not None:
            data, self._first = self._first, None
            return data
        if self.gone_for_good:
            raise WebSocketDisconnect(POLICY)
        try:
            data = (await self._inner.receive_bytes()) or b""
        except WebSocketDisconnect as closed:
            self.gone_for_good |= closed.code == GOING_AWAY
            raise
        if self.gone_for_good or not self.allowed() or _registers(data):
            await self.end(RELOAD)
            raise WebSocketDisconnect(RELOAD)
        return data

    async def send_bytes(self, data: bytes) -> None:
        # If this raised, Flet would never mark the session as disconnected, and so keep it for ever.
        with suppress(RuntimeError, WebSocketDisconnect):
            await self._inner.send_bytes(data)


def _registers(packet: bytes) -> bool:
    head = msgpack.Unpacker()
    head.feed(packet[1:16])
    try:
        head.read_array_header()
        return packet[0] == 0 and bool(head.unpack() == MessageAction.REGISTER_CLIENT.value)
    except (ValueError, msgpack.OutOfData):
        return False


class Room:
    """Sockets of one kind, with a limit on those that are open and on the sessions they leave behind."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._sockets: set[PageSocket] = set()
        self._sessions: WeakValueDictionary[str, Session] = WeakValueDictionary()

    async def host(
        self, incoming: WebSocket, main: Main, allowed: Callable[[], bool], *, per_path: int
    ) -> None:
        """Run the page until its socket closes or `allowed()` ends. Without room, refuse before the upgrade."""
        socket = PageSocket(incoming, allowed)
        alike = sum(other.url.path == socket.url.path for other in self._sockets)
        if len(self._sockets) >= self._limit or alike >= per_path:
            await incoming.close()
            return
        self._sockets.add(socket)
        watch = asyncio.create_task(_watch(socket))
        try:
            if await socket.open():
                await self._run(socket, main)
        finally:
            watch.cancel()
            self._sockets.discard(socket)

    async def _run(self, socket: PageSocket, main: Main) -> None:
        def created(page: Page) -> None:
            nonlocal session
            session = self._sessions[page.session.id] = page.session

        _arrival.set((socket, main))
        session = self._sessions.get(socket.resumes or "")
        loop = asyncio.get_running_loop()
        connection = FletApp(loop, app_manager.executor, _start, created, RESUME_SECONDS)
        if session is not None:
            # Flet handles the registration, which is already here, without yielding to the loop.
            loop.call_soon(_catch_up, session)
        await connection.handle(socket)
        if session is not None and session.connection is None:
            await self._leave(session, for_good=socket.gone_for_good)

    async def _leave(self, session: Session, *, for_good: bool) -> None:
        if for_good:
            await session.disconnect(0)
        waiting = [other for other in self._sessions.values() if _may_resume(other)]
        for oldest in waiting[: -self._limit]:
            await oldest.disconnect(0)


# Flet keeps every distinct entry function for ever, so all pages share one, which finds its page's here.
_arrival: ContextVar[tuple[PageSocket, Main]] = ContextVar("arrival")


async def _start(page: Page) -> None:
    socket, main = _arrival.get()
    if socket.resumes:
        # The page shows controls of a session that is gone. Its taps must not reach new controls that
        # happen to have the same numbers.
        await socket.end(RELOAD)
    else:
        await main(page)


def _may_resume(session: Session) -> bool:
    return session.expires_at is not None and session.expires_at > datetime.now(UTC)


def _catch_up(session: Session) -> None:
    """Draw again whatever changed while the page was away: Flet drops those updates."""
    for control in list(session.index.values()):
        if isinstance(control, Component) and control._state.is_dirty:
            session.schedule_update(control)


async def _watch(socket: PageSocket) -> None:
    while socket.allowed():
        await asyncio.sleep(1)
    await socket.end(RELOAD)
