"""The offline app's download, and its repeat start beside the same app built plainly from sources."""

import io
import json
import shutil
import statistics
import tempfile
import zipfile
from pathlib import Path

from flet import RouteUrlStrategy
from flet_web import patch_font_manifest_json, patch_index_html

from benchmarks.stopwatch import repeat_start_seconds
from harness.browsers import chromium, new_phone
from harness.sites import StaticHost, built, restore
from wonderpad.client import ASSETS
from wonderpad.flet_host.build import ENGINES, FLET_CLIENT
from wonderpad.offline import site, sources

ROUNDS = 5


def plain_site() -> dict[str, bytes]:
    """Flet's own page and worker, with the app and its libraries as a zip of sources."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(FLET_CLIENT, folder, dirs_exist_ok=True)
        shutil.copytree(ASSETS, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("web"))
        patch_index_html(
            str(folder / "index.html"),
            base_href="/",
            pyodide=True,
            pyodide_script_path="main.py",
            app_package_url="app.zip",
            route_url_strategy=RouteUrlStrategy.HASH,
            no_cdn=True,
        )
        patch_font_manifest_json(str(folder / "assets" / "FontManifest.json"))
        files = {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()}
    packages = {f"__pypackages__/{name}": data for name, data in sources.libraries().items()}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as out:
        for name, data in (sources.own() | packages).items():
            out.writestr(name, data)
    return files | {"app.zip": archive.getvalue()}


def measure() -> dict[str, float]:
    with (
        StaticHost(site.seal(built(), "./")) as ours,
        StaticHost(plain_site(), cache_control="max-age=3600") as plain,
        chromium() as browser,
    ):
        visits = [(new_phone(browser), host.url) for host in (ours, plain)]
        restore(*visits[0]).goto("about:blank")
        megabytes = ours.megabytes_sent()
        # An iPhone gets another engine, which is the largest.
        ours.sent = [name for name in ours.sent if name not in ENGINES["skwasm"]] + list(ENGINES["canvaskit"])
        on_an_iphone = ours.megabytes_sent()
        repeat_start_seconds(*visits[1])
        # Taken in turns, so that whatever else the machine does slows both alike.
        rounds = [[repeat_start_seconds(*visit) for visit in visits] for _ in range(ROUNDS)]
    return {
        "offline_mb": megabytes,
        "offline_iphone_mb": on_an_iphone,
        "offline_start_vs_plain": statistics.median(mine / theirs for mine, theirs in rounds),
    }


if __name__ == "__main__":
    print(json.dumps(measure()))
