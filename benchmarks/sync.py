"""What syncing one new game costs as the history grows, and the taps that pass a game to another phone."""

import asyncio
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.plays import make_plays
from harness.browsers import Server, open_phone
from harness.camera import chromium_with_camera, pass_a_game
from harness.driver import Driver
from harness.pad_steps import REFERENCE_NAMES, score_reference_game
from harness.setup_steps import first_game
from harness.sites import StaticHost, built
from history import Record, SqliteStore, stamped
from wonderpad.offline import site

SMALL, LARGE = 100, 10_000
_ROUNDS = 9


def _add(folder: Path, plays) -> None:
    with closing(SqliteStore(folder)) as store:
        asyncio.run(store.write([Record(stamped(play), True) for play in plays]))


def _sync_seconds(folder: Path, server: Server, expected: str) -> float:
    began = perf_counter()
    said = subprocess.check_output([sys.executable, "-m", "wonderpad", "sync", server.url, "--data", folder])
    assert expected in said.decode(), said
    return perf_counter() - began


def one_game() -> dict[str, float]:
    """One device sends a new game to the server and another fetches it, each by `wonderpad sync`."""
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        clubs, times = {}, {SMALL: [], LARGE: []}
        for size in times:
            sender, taker = Path(scratch, f"sender{size}"), Path(scratch, f"taker{size}")
            server = running.enter_context(Server(Path(scratch, f"server{size}")))
            _add(sender, make_plays(size))
            _sync_seconds(sender, server, f"There: {size} games")
            _sync_seconds(taker, server, f"Here: {size} new games")
            clubs[size] = sender, server, taker
        # In turns, as the machine's speed drifts.
        for number in range(_ROUNDS):
            for size, (sender, server, taker) in clubs.items():
                _add(sender, make_plays(1, seed=100 + number))
                up = _sync_seconds(sender, server, "There: 1 game")
                times[size].append(up + _sync_seconds(taker, server, "Here: 1 new game"))
    large = median(times[LARGE])
    return {"sync_one_10k_vs_100": large / median(times[SMALL]), "sync_one_seconds": large / 2}


def taps() -> dict[str, float]:
    """Between two offline apps. The receiver has allowed the camera before, which saves one tap."""
    with chromium_with_camera() as (browser, camera), StaticHost(site.seal(built(), "./")) as host:
        sender, receiver = (Driver(open_phone(browser, host.url, permissions=["camera"])) for _ in range(2))
        first_game(sender, REFERENCE_NAMES)
        score_reference_game(sender)
        sender.actions = 0
        pass_a_game(sender, receiver, camera)
        return {"actions_pass_a_game": sender.actions + receiver.actions}


def measure() -> dict[str, float]:
    return one_game() | taps()
