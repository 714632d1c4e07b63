"""The README's examples run, and the manual's links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)[1]


def test_the_python_example_prints_what_it_shows():
    failed, tried = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_the_commands_save_a_play_and_export_it(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "WONDERPAD_DATA": str(tmp_path / "data")}
    for line in block(README, "console").splitlines():
        subprocess.run(line.removeprefix("$ "), shell=True, check=True, cwd=tmp_path, env=environment)
    header, *lines = (
        line.split(",") for line in (tmp_path / "history.csv").read_text("utf-8-sig").splitlines()
    )
    assert [line[header.index("total")] for line in lines] == ["12", "5"]


@pytest.mark.parametrize("page", [README, *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name)
def test_links_and_pictures_exist_and_every_page_is_listed(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page == README or f"docs/{page.name}" in README.read_text("utf-8")
