"""The client's files: the same for everyone, compressed once, and kept by browsers for good."""

import asyncio
import gzip
import hashlib
import mimetypes
from pathlib import Path, PurePosixPath

from fastapi import HTTPException, Request, Response
from fastapi.responses import FileResponse

from wonderpad.client import client_files, content, served_script

# Windows takes types from its registry, which is often wrong about the ones that browsers insist on.
TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
}
PACKED_ALREADY = {".png", ".woff2"}


class StaticFiles:
    """Serves below `root`, which changes whenever a file does. Nothing here is secret."""

    def __init__(self) -> None:
        self._files = client_files() | {"served.js": served_script()}
        self._packed: dict[str, asyncio.Task[bytes]] = {}
        stamps = [
            (name, file if isinstance(file, bytes) else (file.stat().st_size, file.stat().st_mtime_ns))
            for name, file in self._files.items()
        ]
        self.root = f"/static/{hashlib.sha256(repr(stamps).encode()).hexdigest()[:12]}/"

    async def respond(self, request: Request, name: str) -> Response:
        file = self._files.get(name)
        if file is None:
            raise HTTPException(404)
        suffix = PurePosixPath(name).suffix
        kind = TYPES.get(suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if suffix not in PACKED_ALREADY and "gzip" in request.headers.get("accept-encoding", ""):
            if name not in self._packed:
                self._packed[name] = asyncio.create_task(asyncio.to_thread(_pack, file))
            body = await asyncio.shield(self._packed[name])
            return Response(body, headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)
        if isinstance(file, Path):
            return FileResponse(file, headers=headers, media_type=kind)
        return Response(file, headers=headers, media_type=kind)


def _pack(file: Path | bytes) -> bytes:
    # Browsers accept Brotli only over HTTPS, which a home network lacks.
    return gzip.compress(content(file), compresslevel=6, mtime=0)
