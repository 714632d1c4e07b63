"""What made a play special when it was played."""

from dataclasses import dataclass
from typing import Literal

from history.store import Store
from history.summary import summarise
from history.summary_cache import SummaryCache
from scoring import Play
from scoring.phrases import Phrase, say


@dataclass(frozen=True, slots=True)
class Highlight:
    kind: Literal["record", "best", "first-win"]
    name: str
    phrase: Phrase


async def highlights_of(store: Store, play: Play) -> list[Highlight]:
    """Group records, personal bests and first wins of a finished play, against the plays before it.

    A record or a best needs an earlier score in the same variant to beat. The search goes back only until
    every claim has fallen, which in a long history usually takes a few dozen plays.
    """
    record = await store.get(play.id) if play.id else None
    if record is None or not record.finished:
        return []
    this = summarise(play)
    variant = this.variant
    totals = {line.key: line.total for line in this.players if line.total is not None}
    top = max(totals.values(), default=0)
    unbeaten = dict(totals)
    first_wins = {line.key for line in this.players if line.place == 1 and this.contested}
    own_best: dict[str, int] = {}
    group_best: int | None = None
    async for earlier in SummaryCache(store, before=play.id):
        if earlier.contested:
            first_wins -= {line.key for line in earlier.players if line.place == 1}
        for line in earlier.players if earlier.variant == variant else ():
            if line.total is not None:
                group_best = line.total if group_best is None else max(group_best, line.total)
                own_best[line.key] = max(own_best.get(line.key, line.total), line.total)
                if line.key in unbeaten and line.total >= unbeaten[line.key]:
                    del unbeaten[line.key]
        if not unbeaten and not first_wins:
            return []

    found = []
    for line in sorted(this.players, key=lambda line: line.place or len(this.players)):
        total = unbeaten.get(line.key)
        if total == top and group_best is not None and top > group_best:
            phrase = say("A group record: {name} scores {total}. It stood at {before}.")
            found.append(
                Highlight("record", line.name, phrase.fill(name=line.name, total=top, before=group_best))
            )
        elif total is not None and line.key in own_best:
            phrase = say("A personal best for {name}: {total}, up from {before}.")
            phrase = phrase.fill(name=line.name, total=total, before=own_best[line.key])
            found.append(Highlight("best", line.name, phrase))
        if line.key in first_wins:
            found.append(Highlight("first-win", line.name, say("A first win for {name}.", name=line.name)))
    return found
