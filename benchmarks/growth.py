"""How the time and memory of import, export and statistics grow from 1,000 plays to 10,000."""

import asyncio
import gc
import json
import tempfile
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from uuid import uuid4

from benchmarks.plays import make_plays
from history.export import export_history
from history.importing import apply, plan_import
from history.sqlite import SqliteStore
from history.statistics import statistics_of
from history.store import Record
from history.summary_cache import SummaryCache

SMALL, LARGE = 1_000, 10_000
_Job = Callable[[], Awaitable[None]]


async def _jobs(plays: int, scratch: Path) -> dict[str, _Job]:
    """Each opens its store anew, so that none profits from what an earlier run has scored."""
    folder = scratch / str(plays)
    with closing(SqliteStore(folder)) as full:
        await full.write([Record(play, True) for play in make_plays(plays)])
        csv = (await export_history(full)).data

    async def importing() -> None:
        with closing(SqliteStore(scratch / uuid4().hex)) as store:
            await apply(store, await plan_import(store, csv))
            assert await store.count() == plays

    async def exporting() -> None:
        with closing(SqliteStore(folder)) as store:
            assert (await export_history(store)).plays == plays

    async def statistics() -> None:
        with closing(SqliteStore(folder)) as store:
            summaries = await SummaryCache(store).all()
        await statistics_of([play for play in summaries if play.variant == ("7-wonders", ())])
        assert len((await statistics_of(summaries)).plays) == plays

    return {"import": importing, "export": exporting, "statistics": statistics}


async def _seconds(job: _Job) -> float:
    """Of the processor, which other programs disturb less than they do the clock."""
    gc.collect()
    start = time.process_time()
    await job()
    return time.process_time() - start


async def _peak_bytes(job: _Job) -> int:
    gc.collect()
    tracemalloc.start()
    try:
        await job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


async def _details(scratch: Path) -> dict[str, float]:
    small, large = await _jobs(SMALL, scratch), await _jobs(LARGE, scratch)
    found: dict[str, float] = {}
    for name in small:
        await small[name]()
        # Small runs on both sides of the large one, as the machine's speed drifts.
        around = [await _seconds(small[name]) for _ in range(2)]
        seconds = await _seconds(large[name])
        around += [await _seconds(small[name]) for _ in range(2)]
        peak = await _peak_bytes(large[name])
        found[f"{name}_time_10x"] = seconds / median(around)
        found[f"{name}_memory_10x"] = peak / await _peak_bytes(small[name])
        found[f"{name}_seconds"], found[f"{name}_mb"] = seconds, peak / 1e6
    found["growth_10x"] = max(value for name, value in found.items() if name.endswith("_10x"))
    return {name: round(value, 2) for name, value in found.items()}


def details() -> dict[str, float]:
    """Every ratio, the cost of 10,000 plays, and `growth_10x`, which is the worst ratio."""
    with tempfile.TemporaryDirectory() as scratch:
        return asyncio.run(_details(Path(scratch)))


def measure() -> dict[str, float]:
    return {"growth_10x": details()["growth_10x"]}


if __name__ == "__main__":
    print(json.dumps(details(), indent=2))
