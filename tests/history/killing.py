"""Kills a process that is scoring, finishing and importing, and checks the history that it leaves.

The writer saves as the server does. It says "begin" before each write and "saved" after it, as a screen
would show it.
"""

import argparse
import asyncio
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from history.importing import apply, plan_import
from history.sqlite import SqliteStore
from scoring import read_play
from views.holder import Holders

ROOT = Path(__file__).resolve().parents[2]
TAPS = 12
IMPORTED = 120
_KILLS_A_FOLDER = 10


def _players(taps):
    return [{"name": name, "rows": {"blue": list(range(1, taps + 1))}} for name in ("North", "East", "South")]


async def _write_for_ever(folder, prefix):
    store = SqliteStore(folder)
    holders = Holders(store)
    print("ready", flush=True)
    for number in count():
        name = f"{prefix}-{number}"
        print("begin entry", flush=True)
        holder = await holders.start(read_play({"id": name, "game": "7-wonders", "players": _players(1)}))
        for tap in range(2, TAPS + 1):
            print("begin entry", flush=True)
            await holder.change(lambda play, tap=tap: play.changed(players=_players(tap)))
            assert not holder.failure
            print("saved", name, tap, flush=True)
        print("begin finishing", flush=True)
        await holder.finish()
        assert holder.record.finished
        print("finished", name, flush=True)
        plays = [
            {"id": f"{name}/{n}", "game": "7-wonders", "players": _players(TAPS)} for n in range(IMPORTED)
        ]
        print("begin planning", flush=True)
        plan = await plan_import(store, json.dumps(plays).encode())
        print("begin import", flush=True)
        await apply(store, plan)
        print("imported", name, flush=True)


def _kill_once(folder, prefix, random):
    """What the writer had said by then. The wait begins at a random line, so every phase is met."""
    command = [sys.executable, "-m", __spec__.name, "--writer", str(folder), prefix]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as writer:
        lines = [writer.stdout.readline()]
        after = random.choice(("ready", "begin entry", "begin finishing", "begin import", "imported"))
        times = 1 if after == "ready" else random.randint(1, 3)
        while times := times - lines[-1].startswith(after):
            lines.append(writer.stdout.readline())
            assert lines[-1], "the writer ended by itself"
        time.sleep(random.uniform(0, random.choice((0.001, 0.02))))
        assert writer.poll() is None, "the writer ended by itself"
        writer.kill()
        lines += writer.stdout.readlines()
    return [line.split() for line in lines if line.endswith("\n")]


async def _check(folder, said):
    with closing(SqliteStore(folder)) as store:
        finished, unfinished = await store.recent(), await store.recent(finished=False)
    assert not finished.unreadable + unfinished.unreadable
    taps = {}
    for plays, done in ((finished.plays, True), (unfinished.plays, False)):
        for play in plays:
            taps[play.id] = len(play.players[0].rows["blue"])
            assert play.to_json()["players"] == _players(taps[play.id]), f"{play.id} is not whole"
            assert not done or taps[play.id] == TAPS, f"{play.id} is on the wrong list"
    imports = Counter(play_id.partition("/")[0] for play_id in taps if "/" in play_id)
    assert set(imports.values()) <= {IMPORTED}, "an import is there in part"
    for word, *about in said:
        assert word != "saved" or taps.get(about[0], 0) >= int(about[1]), f"a saved tap is lost: {about}"
        assert word != "finished" or about[0] in {play.id for play in finished.plays}, (
            f"not finished: {about}"
        )
        assert word != "imported" or about[0] in imports, f"an import is lost: {about}"
    if store.path.exists():
        with closing(sqlite3.connect(store.path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def kill_repeatedly(kills, seed):
    """Raises `AssertionError` at the first loss. Counts the phases that were hit, and the writes checked."""
    random, counts = Random(seed), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(kills):
            if number % _KILLS_A_FOLDER == 0:
                folder, said = Path(scratch, str(number)), []
            lines = _kill_once(folder, f"run{number}", random)
            said += lines
            asyncio.run(_check(folder, said))
            counts[
                f"killed during {lines[-1][1]}" if lines[-1][0] == "begin" else "killed between writes"
            ] += 1
            counts["confirmed writes found whole"] += sum(
                line[0] in ("saved", "finished", "imported") for line in lines
            )
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/kill_test", description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--writer", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.writer:
        asyncio.run(_write_for_ever(*args.writer))
    for what, times in sorted(kill_repeatedly(args.kills, args.seed).items()):
        print(f"{times:6} {what}")
    print(f"Nothing was lost in {args.kills} kills.")
