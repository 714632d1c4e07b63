"""The command as a process: its version, and what it says when its output or its start is cut."""

import errno
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DUEL = '{"game": "duel", "players": [{"name": "Ann", "total": 61}, {"name": "Bo", "total": 58}]}'
# Sends Ctrl+C when the named module is about to load, also from inside the making of a class.
INTERRUPTED = """
import runpy, signal, sys

class Interrupting:
    def __set_name__(self, owner, name):
        signal.raise_signal(signal.SIGINT)

def watch(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        type("Loading", (), {{"part": Interrupting()}}) if {in_class} else signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(watch)
runpy.run_module("wonderpad", run_name="__main__")
"""
posix = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX file descriptors.")


def run(*arguments, start=("-m", "wonderpad"), **options):
    command = [sys.executable, *start, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, input=DUEL, text=True, stderr=subprocess.PIPE, **options)


def test_the_version_is_the_installed_one():
    done = run("--version", stdout=subprocess.PIPE)
    assert (done.returncode, done.stdout) == (0, f"wonderpad {metadata.version('wonderpad')}\n")


@posix
def test_a_closed_output_is_refused_before_anything_is_saved(tmp_path):
    done = run("score", "-", "--save", "--data", tmp_path, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (2, "wonderpad: standard output is closed\n")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs /dev/full.")
@pytest.mark.parametrize(
    ("arguments", "status"), [(["--help"], 2), (["export"], 2), (["score", "-", "--save"], 1)], ids=str
)
def test_a_full_output_gives_one_line_and_status_2_only_if_nothing_changed(tmp_path, arguments, status):
    with Path("/dev/full").open("w") as full:
        done = run("--data", tmp_path, *arguments, stdout=full)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.endswith(os.strerror(errno.ENOSPC))) == (status, True)


@posix
def test_a_reader_that_leaves_early_is_no_fault():
    reading, writing = os.pipe()
    os.close(reading)
    done = run("score", "-", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("module", "in_class"), [("pydantic", False), ("pydantic", True), ("flet", False)])
def test_ctrl_c_during_the_start_gives_one_line(tmp_path, module, in_class):
    script = INTERRUPTED.format(module=module, in_class=in_class)
    serve = ("--host", "127.0.0.1", "--port", 0, "--no-browser", "--data", tmp_path)
    done = run(*serve, start=("-c", script), timeout=60)
    assert (done.returncode, done.stderr) == (130, "wonderpad: interrupted\n")
