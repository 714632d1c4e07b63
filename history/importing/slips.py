"""Finds the line whose date, number or game was mistyped, which would leave its game without that player."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from history.formats.parts.job import Job
from history.formats.parts.options import Question
from history.importing.entries import Entry, Group
from scoring.phrases import say
from scoring.play import name_key

_SLIP = say("{value} is taken for a slip, and read as {meant} like the rest of the game.")
_ALONE = say("{place}: {name} stands alone beside another game. If the line has a slip, mend it.")

Keys = Mapping[str, Callable[[Entry], object]]
"""For `date`, `number` and `game`, what is equal on the lines of one play."""


def _lacks(others: Group, entry: Entry, rest: Callable[[Entry], object]) -> bool:
    """Whether some game among these, with the entry's other marks, has room for its player."""
    games = Counter(name_key(one.name) for one in others if rest(one) == rest(entry))
    return games[name_key(entry.name)] < max(games.values(), default=0)


def _ask(entry: Entry, job: Job) -> None:
    if not job.options.as_read:
        keep = job.options.choice(say("It is another game"), as_read=True)
        raise Question("alone", _ALONE.fill(place=entry.line.where.phrase, name=entry.name), (keep,))


def _mend(entries: Group, mark: str, keys: Keys, job: Job) -> None:
    def rest(entry: Entry) -> object:
        return tuple(key(entry) for other, key in keys.items() if other != mark)

    def seat(entry: Entry) -> object:
        return rest(entry), keys[mark](entry), name_key(entry.name)

    def is_readable(text: str) -> bool:
        return bool(job.calendar.moment(text) if mark == "date" else mark == "number" or job.words.game(text))

    runs, sizes = [list(run) for _, run in groupby(entries, keys[mark])], Counter(map(keys[mark], entries))
    # Where most lines are alone, the file is one person's log.
    slips_show = 2 * sum(size == 1 for size in sizes.values()) <= len(sizes)
    singles = sum(len(run) == 1 for run in runs)
    seated = Counter(map(seat, entries) if mark == "number" and 0 < singles <= len(entries) / 2 else ())
    for index, (first, *more) in enumerate(runs):
        text = getattr(first, mark)[:40]
        unreadable = text and not is_readable(text)
        alone = (
            not more and slips_show and (not text or sizes[keys[mark](first)] == 1 or seated[seat(first)] > 1)
        )
        if not alone and not (unreadable and (mark == "date" or not more)):
            continue
        around = (runs[at] for at in (index - 1, index + 1) if 0 <= at < len(runs))
        meant = [getattr(other[0], mark) for other in around if _lacks(other, first, rest)]
        meant = [one for one in meant if one and is_readable(one)]
        alike = {one: SequenceMatcher(None, one[:40], text).ratio() for one in meant}
        is_sure = len(alike) < len(meant) or (mark == "date" and (first.number or (unreadable and not more)))
        if mark == "game" and text:
            # A game of another name is another game, wherever it stands.
            alike = {one: ratio for one, ratio in alike.items() if ratio > 0.8 or not unreadable}
            is_sure = unreadable
        if is_sure and len(set(alike.values())) == len(alike) > 0:
            best = max(alike, key=alike.__getitem__)
            job.report.remark(first.line.where, _SLIP.fill(value=repr(text), meant=best))
            for entry in (first, *more):
                setattr(entry, mark, best)
        elif alike:
            _ask(first, job)


def mend_slips(entries: Group, keys: Keys, job: Job) -> None:
    """Gives such a line the marks of its game, or raises `Question` where that is in doubt."""
    for mark in keys:
        if any(getattr(entry, mark) for entry in entries):
            _mend(entries, mark, keys, job)


def check_lone_players(plays: Sequence[Group], job: Job) -> None:
    """Asks about a play of one beside a play of the same game that lacks that player, if others have more."""
    for pair in pairwise(plays) if any(play[1:] for play in plays) else ():
        for (entry, *more), other in (pair, pair[::-1]):
            game = job.words.game(entry.game)
            is_ours = not more and entry.name and (game or not entry.game)
            if is_ours and _lacks(other, entry, lambda one: job.words.game(one.game)):
                _ask(entry, job)
