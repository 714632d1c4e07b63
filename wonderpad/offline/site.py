"""The files of the offline site, by their addresses."""

import gzip
import hashlib
import json
from collections.abc import Callable, Mapping

from wonderpad import client
from wonderpad.offline import bytecode, sources

# Addresses that begin so, such as other scripts' fonts, are fetched at first use and kept from then on.
ON_DEMAND = ("assets/fonts/noto", "assets/NOTICES")


def collect(report: Callable[[str], None]) -> dict[str, bytes]:
    """Everything but the page and the service worker, which `seal` adds. `report` hears of each step."""
    report("[1/4] Fetching the libraries for the browser")
    parts = {
        "stdlib": sources.trimmed(sources.standard_library()),
        "libraries": sources.trimmed(sources.libraries()),
        "app": sources.own(),
    }
    version = sources.python_version()
    report(f"[2/4] Compiling for Python {version}")
    python = {f"{part}/{name}": data for part, files in parts.items() for name, data in files.items()}
    if (compiled := bytecode.compiled(python)) is None:
        report(
            f"      Found neither Python {version} nor a Node.js that runs Pyodide. The app will work,"
            " but its start will be slower. Install either and build again to mend that."
        )
    report("[3/4] Packing")
    files = {name: client.content(file) for name, file in client.client_files().items()}
    for part in parts:
        prefix = f"{part}/"
        inside = {
            n.removeprefix(prefix): data for n, data in (compiled or python).items() if n.startswith(prefix)
        }
        # Compressed here and as a whole, because web servers leave unknown types alone and zip does worse.
        archive = bytecode.zipped(inside) if part == "stdlib" else _pack(inside)
        files[f"python/{part}.pack"] = gzip.compress(archive, mtime=0)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        files[f"python/{name}"] = (sources.PYODIDE / name).read_bytes()
    files["python/pyodide-lock.json"] = json.dumps({"info": sources.runtime(), "packages": {}}).encode()
    for name in ("offline.js", "python-worker.js"):
        files[name] = (client.WEB / name).read_bytes()
    return files


def _pack(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each name and size, then the contents: the worker unpacks it without Python."""
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def seal(collected: Mapping[str, bytes], base_url: str) -> dict[str, bytes]:
    """The whole site. Its version follows from its contents, and its service worker knows every file."""
    files = {**collected, "manifest.json": client.manifest(base_url).encode()}
    worker = (client.WEB / "service-worker.js").read_text("utf-8")
    listing = {name: [_digest(data), len(data)] for name, data in files.items()}

    def page(version: str) -> str:
        return client.page(root=base_url, script="offline.js", settings={"version": version})

    version = _digest(json.dumps([listing, worker, page("")]).encode())[:16]
    build = {
        "version": version,
        "files": listing,
        "engines": client.ENGINES,
        "onDemand": ON_DEMAND,
    }
    files["index.html"] = page(version).encode()
    # Without this, GitHub Pages would pass a branch through Jekyll.
    files[".nojekyll"] = b""
    # Last, so that a phone that looks for a new version during a build finds all of it.
    files["service-worker.js"] = f"const BUILD = {json.dumps(build)};\n{worker}".encode()
    return files


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
