"""Who gets what: the owner under the key, a guest under an open table's token, and nobody else."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import quote

from fastapi import FastAPI, HTTPException, Request, Response, WebSocket
from fastapi.responses import HTMLResponse, RedirectResponse
from flet import Page
from flet_web import fastapi as flet_fastapi

from wonderpad import client
from wonderpad.serving.sessions import Main, Room
from wonderpad.serving.static import StaticFiles

OWNER_PAGES = 32
GUEST_PAGES = 96
GUEST_PAGES_AT_A_TABLE = 24

PAGE_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


@dataclass(frozen=True, slots=True)
class Apps:
    """What runs in the owner's page and in a guest's, and which tables' tokens let a guest in."""

    owner: Main
    guest: Callable[[Page, str], Awaitable[None]]
    is_open: Callable[[str], bool]


def owner_path(key: str) -> str:
    return f"/k/{key}/"


def create_app(apps: Apps, key: str) -> FastAPI:
    app: FastAPI = flet_fastapi.FastAPI(openapi_url=None, redirect_slashes=False)
    static = StaticFiles()
    owners = Room(limit=OWNER_PAGES, per_path=OWNER_PAGES)
    guests = Room(limit=GUEST_PAGES, per_path=GUEST_PAGES_AT_A_TABLE)
    html = client.page(root=static.root, script="served.js", settings={})
    manifest = client.manifest(static.root)
    no_page = (client.WEB / "no-page.html").read_text("utf-8")

    def admits(door: str, secret: str) -> bool:
        if door == "k":
            return secrets.compare_digest(secret.encode(errors="replace"), key.encode())
        return door == "t" and apps.is_open(secret)

    def check(door: str, secret: str) -> None:
        if not admits(door, secret):
            raise HTTPException(404)

    @app.exception_handler(404)
    async def not_found(_request: Request, _error: Exception) -> Response:
        return HTMLResponse(no_page, 404, PAGE_HEADERS)

    @app.get(static.root + "{name:path}")
    async def file(request: Request, name: str) -> Response:
        return await static.respond(request, name)

    @app.get("/{door}/{secret}")
    async def without_slash(door: str, secret: str) -> Response:
        check(door, secret)
        return RedirectResponse(f"/{door}/{quote(secret)}/", headers=PAGE_HEADERS)

    @app.api_route("/{door}/{secret}/", methods=["GET", "HEAD"])
    async def page(door: str, secret: str) -> Response:
        check(door, secret)
        return HTMLResponse(html, headers=PAGE_HEADERS)

    @app.get("/{door}/{secret}/manifest.json")
    async def page_manifest(door: str, secret: str) -> Response:
        check(door, secret)
        return Response(manifest, headers=PAGE_HEADERS, media_type="application/manifest+json")

    @app.get("/{door}/{secret}/{name:path}")
    async def asset(door: str, secret: str, name: str) -> Response:
        """Flet looks for fonts and images beside the page. One address for all pages is cached once."""
        check(door, secret)
        return RedirectResponse(static.root + quote(name), headers=PAGE_HEADERS)

    @app.websocket("/{door}/{secret}/ws")
    async def socket(websocket: WebSocket, door: str, secret: str) -> None:
        if not (admits(door, secret) and _same_origin(websocket)):
            await websocket.close()
        elif door == "k":
            await owners.host(websocket, apps.owner, lambda: True)
        else:
            await guests.host(websocket, lambda page: apps.guest(page, secret), lambda: apps.is_open(secret))

    return app


def _same_origin(websocket: WebSocket) -> bool:
    """Browsers always name the origin, and a page can forge none of these headers."""
    origin = websocket.headers.get("origin")
    if origin is None:
        return True
    ours = (websocket.headers.get(name, "").lower() for name in ("host", "x-forwarded-host"))
    return any(host and origin.lower() in (f"http://{host}", f"https://{host}") for host in ours)
