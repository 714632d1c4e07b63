"""What the wheel installs, and that it serves without the clone."""

import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from harness.browsers import Server

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_has_five_packages_and_serves_its_own_assets(installed, tmp_path):
    top = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert top == {"wonderpad", "views", "table", "history", "scoring"}
    assert (installed / "wonderpad" / "entry.py").read_bytes() == (ROOT / "main.py").read_bytes()
    (installed / "cli").mkdir()
    (installed / "cli" / "main.py").write_text("raise SystemExit('another program')")
    with (installed / "wonderpad" / "assets" / "web" / "index.html").open("a") as page:
        page.write("<!-- installed -->")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with Server(tmp_path, command=(sys.executable, "-m", "wonderpad"), cwd=installed) as server:
        assert b"<!-- installed -->" in direct.open(server.url).read()
