"""Wonderpad away from its checkout. These tests install from the package index."""

import os
import shutil
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from harness.browsers import ROOT, Server, new_phone


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Installs a source into a new environment, in place of the one before, and returns its `wonderpad`."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")

    def install(source):
        pip = (programs / "python", "-m", "pip")
        run(*pip, "uninstall", "--yes", "wonderpad", cwd=folder)
        run(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", source, cwd=folder)
        return programs / "wonderpad"

    return install


def assert_serves_with_its_assets(browser, wonderpad, folder):
    with Server(folder / "data", command=(wonderpad,), cwd=folder) as server:
        page = new_phone(browser)
        statuses = {}
        page.on("response", lambda response: statuses.update({response.url.split("/")[-1]: response.status}))
        page.goto(server.url)
        expect(page.get_by_role("button", name="New game")).to_be_visible()
    assert {"text.ttf", "icons.ttf", "loading-animation.png"} <= statuses.keys()
    assert {name: status for name, status in statuses.items() if status >= 400} == {}


def test_installed_from_a_wheel_it_serves_and_builds_the_offline_app(browser, install, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    wonderpad = install(next(tmp_path.glob("*.whl")))
    assert_serves_with_its_assets(browser, wonderpad, tmp_path)

    assert "[4/4]" in run(wonderpad, "build-web", "site", "--base-url", "pad", cwd=tmp_path)
    assert 'src="/pad/offline.js"' in (tmp_path / "site" / "index.html").read_text("utf-8")
    assert (tmp_path / "site" / "fonts" / "text.ttf").read_bytes() == (
        ROOT / "assets/fonts/text.ttf"
    ).read_bytes()


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="not a git checkout")
def test_installed_from_a_git_url_it_serves(browser, install, tmp_path):
    assert_serves_with_its_assets(browser, install(f"git+{ROOT.as_uri()}"), tmp_path)
