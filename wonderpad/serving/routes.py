"""The server's routes: the owner's page under the key, and a guest's under an open table's token."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response, WebSocket
from fastapi.responses import HTMLResponse, RedirectResponse
from flet import Page
from flet_web import fastapi as flet_fastapi

from wonderpad import client
from wonderpad.flet_host.sessions import Main, PageGroup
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
    routers: Sequence[APIRouter] = ()
    """Further routes, which check by themselves who may use them."""


def owner_path(key: str) -> str:
    return f"/k/{key}/"


def create_app(apps: Apps, key: str) -> FastAPI:
    app: FastAPI = flet_fastapi.FastAPI(openapi_url=None, redirect_slashes=False)
    static = StaticFiles()
    owners = PageGroup(limit=OWNER_PAGES, per_path=OWNER_PAGES, trusted=True)
    guests = PageGroup(limit=GUEST_PAGES, per_path=GUEST_PAGES_AT_A_TABLE, trusted=False)
    html = client.page(root=static.root, script="served.js", settings={})
    manifest = client.manifest(static.root)
    no_page = (client.WEB / "no-page.html").read_text("utf-8")

    for router in apps.routers:
        app.include_router(router)

    def admits(kind: str, secret: str) -> bool:
        if kind == "k":
            return secrets.compare_digest(secret.encode(errors="replace"), key.encode())
        return kind == "t" and apps.is_open(secret)

    def check(kind: str, secret: str) -> None:
        if not admits(kind, secret):
            raise HTTPException(404)

    @app.exception_handler(404)
    async def not_found(_request: Request, _error: Exception) -> Response:
        return HTMLResponse(no_page, 404, PAGE_HEADERS)

    @app.get(static.root + "{name:path}")
    async def file(request: Request, name: str) -> Response:
        return await static.respond(request, name)

    @app.get("/{kind}/{secret}")
    async def without_slash(kind: str, secret: str) -> Response:
        check(kind, secret)
        return RedirectResponse(f"/{kind}/{quote(secret)}/", headers=PAGE_HEADERS)

    @app.api_route("/{kind}/{secret}/", methods=["GET", "HEAD"])
    async def page(kind: str, secret: str) -> Response:
        check(kind, secret)
        return HTMLResponse(html, headers=PAGE_HEADERS)

    @app.get("/{kind}/{secret}/manifest.json")
    async def page_manifest(kind: str, secret: str) -> Response:
        check(kind, secret)
        return Response(manifest, headers=PAGE_HEADERS, media_type="application/manifest+json")

    @app.get("/{kind}/{secret}/{name:path}")
    async def asset(kind: str, secret: str, name: str) -> Response:
        """Flet looks for fonts and images beside the page. One address for all pages is cached once."""
        check(kind, secret)
        return RedirectResponse(static.root + quote(name), headers=PAGE_HEADERS)

    @app.websocket("/{kind}/{secret}/ws")
    async def socket(websocket: WebSocket, kind: str, secret: str) -> None:
        if not (admits(kind, secret) and _same_origin(websocket)):
            await websocket.close()
        elif kind == "k":
            await owners.run(websocket, apps.owner, lambda: True)
        else:
            await guests.run(websocket, lambda page: apps.guest(page, secret), lambda: apps.is_open(secret))

    return app


def _same_origin(websocket: WebSocket) -> bool:
    """Browsers always name the origin, and a page can forge none of these headers."""
    origin = websocket.headers.get("origin")
    if origin is None:
        return True
    ours = (websocket.headers.get(name, "").lower() for name in ("host", "x-forwarded-host"))
    return any(host and origin.lower() in (f"http://{host}", f"https://{host}") for host in ours)
