"""The files that a browser needs, served or offline: Flet's client, trimmed, with our page around it."""

import json
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template

from flet_web import get_package_web_dir

from views.fonts import FONTS

ASSETS = Path(__file__).resolve().parent.parent / "assets"
WEB = ASSETS / "web"
NOT_FOR_BROWSERS = ("web", "drawings", "icon.png")
FLET_CLIENT = Path(get_package_web_dir())

# Flutter picks one of these for the browser. assets/web/boot.js makes the same choice.
ENGINES = {
    "skwasm": ("main.dart.mjs", "main.dart.wasm", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "skwasm_heavy": (
        "main.dart.mjs",
        "main.dart.wasm",
        "canvaskit/skwasm_heavy.js",
        "canvaskit/skwasm_heavy.wasm",
    ),
    "canvaskit": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}
FLET_FONTS = {"Roboto": "fonts/roboto.woff2"}
CUT_FONTS = {"MaterialIcons": "fonts/controls.otf"}
SHARED = (
    "flutter.js",
    "assets/AssetManifest.bin.json",
    "assets/NOTICES",
    "assets/packages/wakelock_plus/assets/no_sleep.js",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    *(f"assets/{font}" for font in FLET_FONTS.values()),
)


def client_files() -> dict[str, Path | bytes]:
    """Each file by its address below the client's root, apart from the page itself."""
    names = [*SHARED, *(name for engine in ENGINES.values() for name in engine)]
    files: dict[str, Path | bytes] = {name: FLET_CLIENT / name for name in names}
    # Flutter loads every font of this list before it draws: so ours are in it, and Flet's unused ones not.
    used = FLET_FONTS | {family: f"../{path}" for family, path in (FONTS | CUT_FONTS).items()}
    fonts = [{"family": family, "fonts": [{"asset": asset}]} for family, asset in used.items()]
    files["assets/FontManifest.json"] = json.dumps(fonts).encode()
    for file in sorted(ASSETS.rglob("*")):
        if file.is_file() and file.relative_to(ASSETS).parts[0] not in NOT_FOR_BROWSERS:
            files[file.relative_to(ASSETS).as_posix()] = file
    files["boot.js"] = WEB / "boot.js"
    return files


def content(file: Path | bytes) -> bytes:
    return file if isinstance(file, bytes) else file.read_bytes()


def page(*, root: str, script: str, settings: Mapping[str, object]) -> str:
    """The HTML page. `root` is where the client's files are, and `script` connects the page to Python."""
    bootstrap = (FLET_CLIENT / "flutter_bootstrap.js").read_text("utf-8")
    build = re.findall(r"_flutter\.buildConfig = (\{.*\});", bootstrap)[0]
    config = {"root": root, "build": json.loads(build), **settings}
    return Template((WEB / "index.html").read_text("utf-8")).substitute(
        root=escape(root), script=script, config=json.dumps(config).replace("<", "\\u003c")
    )


def manifest(root: str) -> str:
    """The web app manifest, which lies beside the page, with its icons below `root`."""
    return Template((WEB / "manifest.json").read_text("utf-8")).substitute(root=root)
