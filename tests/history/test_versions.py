"""What an earlier version wrote. Never write these fixtures again: add a folder for each new version."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from benchmarks.plays import make_plays
from history import Record, SqliteStore, export_history
from history.importing import apply, plan_import
from scoring import score

run = asyncio.run
VERSION_1 = Path(__file__).resolve().parents[1] / "fixtures" / "version-1"


async def imported(folder, data):
    store = SqliteStore(folder)
    await apply(store, await plan_import(store, data))
    return store


@pytest.fixture(params=["database", "backup"])
def old(request, tmp_path):
    if request.param == "backup":
        return run(imported(tmp_path, (VERSION_1 / "backup.json").read_bytes()))
    shutil.copy(VERSION_1 / "history.sqlite3", tmp_path)
    return SqliteStore(tmp_path)


def outcomes(store):
    results = map(score, run(store.recent()).plays)
    return [[(one.name, one.points, one.total, one.place) for one in result.players] for result in results]


def test_version_1_gives_the_same_totals_and_winners(old):
    results = {play.id: score(play) for play in run(old.recent()).plays}
    assert [
        (key, [one.total for one in result.players], result.winners) for key, result in results.items()
    ] == [
        ("duel", [None, None], ("East",)),
        ("architects", [9 + 2 + 6, 8 + 4], ("Zoë",)),
        ("wonders", [13 + 5 + 4 + 18 + 21 + 7, 9 - 2 + 7 + 1, 0], ("Zoë",)),
        ("undated", [50, 50], ("East",)),
    ]


def test_version_1_keeps_all_that_was_typed_and_takes_more(old):
    backup, now = (
        json.loads((VERSION_1 / "backup.json").read_bytes()),
        json.loads(run(export_history(old, "json")).data),
    )
    assert all(now[key] == backup[key] for key in ("plays", "unfinished", "settings"))
    run(old.write([Record(play, True) for play in make_plays(1)]))
    assert (run(old.count()), run(old.count(finished=False))) == (5, 1)


@pytest.mark.parametrize("kind", ["csv", "json", "bgstats"])
def test_every_export_imports_to_the_same_points_and_places(kind, old, tmp_path):
    run(old.write([Record(play, True) for play in make_plays(20)]))
    assert outcomes(run(imported(tmp_path / "again", run(export_history(old, kind)).data))) == outcomes(old)
