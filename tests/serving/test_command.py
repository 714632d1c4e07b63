"""`wonderpad` as a person starts it."""

import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from harness.browsers import ROOT, TIMEOUT_SECONDS, Server
from wonderpad.main import main
from wonderpad.serving.network import likeliest_first

LOOPBACK = ["--host", "127.0.0.1", "--no-browser"]


def status(url):
    return httpx.get(url, trust_env=False, timeout=TIMEOUT_SECONDS).status_code


def refusal(capsys, *arguments):
    try:
        code = main([str(argument) for argument in arguments])
    except SystemExit as stop:
        code = stop.code
    out, error = capsys.readouterr()
    assert (code, out, error.count("\n")) == (2, "", 1)
    return error


def test_the_key_lasts_across_restarts_until_a_new_one_is_asked_for(tmp_path):
    with Server(tmp_path) as server:
        first = server.url
        assert status(first) == 200, "it answers only once it has printed everything"
        assert first in server.output
        assert "█" in server.output, "the QR code"
        server.kill()
        assert server.start().url == first
        server.kill()
        server.start("--new-key")
        assert (status(first), status(server.url)) == (404, 200)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and file modes")
def test_ctrl_c_ends_it_quietly_and_the_key_is_private(tmp_path):
    with Server(tmp_path) as server:
        assert status(server.url) == 200
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(TIMEOUT_SECONDS) == 0
        assert server.output.endswith("Press Ctrl+C to stop.\n")
    assert (tmp_path / "key").stat().st_mode & 0o077 == 0


def test_a_public_url_is_what_is_printed(tmp_path):
    with Server(tmp_path).start("--public-url", "https://pad.test/") as server:
        assert "https://pad.test/k/" in server.output


def test_a_port_in_use_is_named_and_the_key_stays(tmp_path, capsys):
    (tmp_path / "key").write_text("k" * 22)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        error = refusal(capsys, *LOOPBACK, "--port", port, "--data", tmp_path, "--new-key")
    assert f"Port {port} is in use" in error
    assert (tmp_path / "key").read_text() == "k" * 22


@pytest.mark.parametrize("key", [b"", b"short", b"\xff" * 30, b"a/b" * 10])
def test_a_damaged_key_is_never_served(tmp_path, capsys, key):
    (tmp_path / "key").write_bytes(key)
    assert "--new-key" in refusal(capsys, *LOOPBACK, "--port", 0, "--data", tmp_path)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file") in refusal(capsys, *LOOPBACK, "--port", 0, "--data", tmp_path / "file")


@pytest.mark.parametrize(
    "arguments",
    [
        ("--port", "65536"),
        ("--port", "x"),
        ("--public-url", "pad.test"),
        ("--public-url", "https://pad.test/a"),
        ("x",),
    ],
)
def test_a_bad_argument_is_named_in_one_line(capsys, arguments):
    assert arguments[-1] in refusal(capsys, *arguments)


@pytest.mark.parametrize("before", [True, False])
def test_data_may_stand_before_or_after_the_command(tmp_path, capsys, before):
    play = tmp_path / "play.json"
    play.write_text(
        '{"game": "7-wonders", "players": [{"name": "North"}, {"name": "East"}, {"name": "South"}]}'
    )
    data, command = ["--data", str(tmp_path / "data")], ["score", str(play), "--save"]
    assert main([*data, *command] if before else [*command, *data]) == 0
    assert any((tmp_path / "data").iterdir())


def test_commands_without_a_screen_do_not_import_flet(tmp_path):
    script = "import sys, wonderpad.main as m; m.main(sys.argv[1:]); sys.exit('flet' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "export", "--data", tmp_path], cwd=ROOT, check=False)
    assert done.returncode == 0


def test_a_home_networks_address_comes_before_virtual_ones_and_loopback_never():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "10.0.0.5"), ("wlan0", "192.168.1.20")]
    assert likeliest_first([*found, ("eth1", "169.254.3.3")]) == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


def test_the_development_entry_never_opens_the_real_history(tmp_path, monkeypatch):
    from main import open_store

    monkeypatch.setenv("WONDERPAD_DATA", str(tmp_path / "real"))
    monkeypatch.delenv("FLET_APP_STORAGE_DATA", raising=False)
    assert open_store().path.is_relative_to(ROOT / "storage")
    monkeypatch.setenv("FLET_APP_STORAGE_DATA", str(tmp_path / "phone"))
    assert open_store().path.is_relative_to(tmp_path / "phone")
