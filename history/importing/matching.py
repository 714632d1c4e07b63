"""Sorts the plays of a file into new ones, later versions, and those that the history has already."""

import hashlib
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice

from history.importing.plan import Found, Plan
from history.pacing import Pacer
from history.paging import PagedPlays
from history.store import Record, Store
from scoring import Play, score
from scoring.phrases import say
from scoring.play import name_key

_SOURCES = ("bgstats-", "bgg-")
_MOST_TRIES = 50


@dataclass(frozen=True, slots=True)
class _Likeness:
    """What two records of one evening's game have in common, whichever program wrote them."""

    key: str
    """The game, the day, the names, the totals and the winners."""
    points: str
    """Empty where there are only totals."""
    clock: str
    source: str

    def fits(self, other: "_Likeness") -> bool:
        """Among plays of one key. A program that gave them two ids knows them to be two."""
        return (
            (self.points == other.points or not (self.points and other.points))
            and (self.clock == other.clock or not (self.clock and other.clock))
            and not (self.source and self.source == other.source)
        )


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:24]


def _table(play: Play) -> tuple[object, ...]:
    """The part of the key that needs no scoring."""
    day = play.when.date().isoformat() if play.when else None
    return play.game, day, *sorted(name_key(player.name) for player in play.players)


def _likeness(play: Play) -> _Likeness:
    players = sorted(score(play).players, key=lambda one: name_key(one.name))
    points = [sorted((row, value) for row, value in one.points.items() if value) for one in players]
    clock = play.when.strftime("%H:%M") if play.when else "00:00"
    return _Likeness(
        _digest((_table(play), [(one.total, one.place == 1) for one in players])),
        _digest(points) if any(points) else "",
        "" if clock == "00:00" else clock,
        next((source for source in _SOURCES if (play.id or "").startswith(source)), ""),
    )


def _modified(play: Play) -> float:
    if play.modified_at is None:
        return float("-inf")
    moment = datetime.fromisoformat(play.modified_at)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


async def _identified(plays: Sequence[Found], plan: Plan, pacer: Pacer) -> dict[str, Found]:
    """A play without an id gets one from its content, and so is known again even after it was edited."""
    by_id: dict[str, Found] = {}
    seen: Counter[str] = Counter()
    async for found in pacer.over(plays, 0.9):
        play = found.record.play
        if play.id is None:
            like = _likeness(play)
            seen[content := _digest((like.key, like.points, like.clock))] += 1
            play = play.model_copy(update={"id": f"import-{content}-{seen[content]}"})
            found = replace(found, record=replace(found.record, play=play))
        first = by_id.setdefault(found.record.id, found)
        if first is not found:
            kept, dropped = (
                (found, first) if _modified(play) > _modified(first.record.play) else (first, found)
            )
            by_id[found.record.id] = kept
            plan.leave_out(
                dropped.where, say("It has the same id as another game: {place}.", place=kept.where.phrase)
            )
    return by_id


def _meet(found: Found, stored: Record, lossless: bool, plan: Plan) -> None:
    """A play of the file whose id is stored."""
    play = found.record.play
    if lossless:
        unstamped = play.model_copy(update={"modified_at": stored.play.modified_at})
        same = Record(unstamped, found.record.finished) == stored
    else:
        ours, theirs = _likeness(stored.play), _likeness(play)
        same = ours.key == theirs.key and theirs.points in (ours.points, "")
    if not same and lossless and _modified(play) > _modified(stored.play):
        plan.replacing.append(found)
        plan.replaced[stored.id] = stored
        plan.remark(found.where, say("This game was changed later than the stored one, and replaces it."))
        return
    plan.known.append(found)
    if not same and lossless:
        plan.remark(
            found.where, say("The stored version of this game differs and is not older, so it stays.")
        )
    elif not same:
        plan.remark(found.where, say("The stored version of this game differs, and stays as it is."))


async def sort_out(plays: Sequence[Found], lossless: bool, store: Store, plan: Plan, pacer: Pacer) -> None:
    """Only a `lossless` file, our own JSON, may replace a stored play, and its ids alone tell plays apart.

    Each stored play stands for one of the file at most, so two plays with equal scores both count.
    """
    waiting = await _identified(plays, plan, pacer)
    with_ids = {found.record.play.id for found in plays} if lossless else set()
    tables = {_table(found.record.play) for key, found in waiting.items() if key not in with_ids}
    spare: dict[str, deque[_Likeness]] = {}
    for finished in (True, False):
        walk, done, size = PagedPlays(store, finished=finished), 0, await store.count(finished=finished)
        async for play in walk:
            record = Record(play, finished)
            if record.id in waiting:
                _meet(waiting.pop(record.id), record, lossless, plan)
            elif finished and _table(play) in tables:
                like = _likeness(play)
                spare.setdefault(like.key, deque()).append(like)
            if (done := done + 1) % 500 == 0:
                await pacer.reach(0.9 + 0.07 * min(done / max(size, 1), 1))
        for play_id in filter(waiting.__contains__, walk.unreadable):
            damaged = say("The history has a game with this id that cannot be read. It is left as it is.")
            plan.leave_out(waiting.pop(play_id).where, damaged)
    async for play_id, found in pacer.over(waiting.items(), 1):
        twin = None
        if spare and play_id not in with_ids:
            like = _likeness(found.record.play)
            twins = spare.get(like.key, deque())
            if twin := next(filter(like.fits, islice(twins, _MOST_TRIES)), None):
                twins.remove(twin)
        (plan.known if twin else plan.new).append(found)
