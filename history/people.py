"""The people of a history: listing them, and renaming or merging them in every play."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from history.pacing import Pacer
from history.paging import PagedPlays
from history.store import Record, Store, stamped
from history.summary_cache import SummaryCache
from scoring import Play, Refusal, read_play
from scoring.catalogue import games
from scoring.phrases import say, say_n
from scoring.play import name_key


@dataclass(frozen=True, slots=True)
class Renaming:
    """What `rename` did, and all that `undo` needs: the earlier spelling in each play that it changed."""

    name: str
    before: Mapping[str, str]


async def people_of(store: Store) -> dict[str, int]:
    """Everyone's latest spelling and number of finished plays, in alphabetical order."""
    names: dict[str, str] = {}
    plays: Counter[str] = Counter()
    async for summary in SummaryCache(store):
        for line in summary.players:
            names.setdefault(line.key, line.name)
            plays[line.key] += 1
    async for play in PagedPlays(store, finished=False):
        for player in play.players:
            names.setdefault(name_key(player.name), player.name)
    return {names[key]: plays[key] for key in sorted(names)}


async def rename(store: Store, old: str, new: str) -> Renaming:
    """Renames a player in every play, finished or not, or in none. A name that exists merges the two.

    Raises `Refusal` for a name that a play cannot have, and for two who sat in the same play.
    """
    new = _valid(new)
    changed: list[Record] = []
    before: dict[str, str] = {}
    stamps: dict[str, str | None] = {}
    together = 0
    for finished in (True, False):
        async for play in PagedPlays(store, finished=finished):
            spelling = _spelling(play, old)
            if spelling is None or spelling == new:
                continue
            if _spelling(play, new) not in (None, spelling):
                together += 1
                continue
            changed.append(Record(_renamed(play, spelling, new), finished))
            before[changed[-1].id], stamps[changed[-1].id] = spelling, play.modified_at
    if together:
        raise Refusal(
            say_n(
                "{one} and {other} sat at the same table in {n} game, so they cannot be one person.",
                "{one} and {other} sat at the same table in {n} games, so they cannot be one person.",
                together,
                one=old,
                other=new,
            )
        )
    await store.write(changed, expect=stamps)
    return Renaming(new, before)


async def undo(store: Store, renaming: Renaming) -> None:
    """Gives the name back in just those plays, and keeps whatever else has happened to them since."""
    changed: list[Record] = []
    stamps: dict[str, str | None] = {}
    async for play_id, old in Pacer().over(renaming.before.items()):
        record = await store.get(play_id)
        spelling = _spelling(record.play, renaming.name) if record else None
        if record and spelling and _spelling(record.play, old) in (None, spelling):
            changed.append(Record(_renamed(record.play, spelling, old), record.finished))
            stamps[play_id] = record.play.modified_at
    await store.write(changed, expect=stamps)


def _valid(name: str) -> str:
    try:
        return read_play({"game": next(iter(games())), "players": [{"name": name}]}).players[0].name
    except Refusal as refusal:
        cause = dict(refusal.phrase.slots).get("cause", refusal.phrase)
        raise Refusal(say("This name cannot be used: {cause}.", cause=cause)) from None


def _spelling(play: Play, name: str) -> str | None:
    key = name_key(name)
    return next((player.name for player in play.players if name_key(player.name) == key), None)


def _renamed(play: Play, old: str, new: str) -> Play:
    players = [
        player.model_copy(update={"name": new}) if player.name == old else player for player in play.players
    ]
    ended_by = play.ended_by
    if ended_by and ended_by.winner == old:
        ended_by = ended_by.model_copy(update={"winner": new})
    return stamped(play.changed(players=players, ended_by=ended_by))
