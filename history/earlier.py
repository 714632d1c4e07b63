"""The versions of a play that a merge replaced."""

from dataclasses import dataclass, replace

from history.history import History
from history.rows import PLAY, readable
from history.versions import moment_at, time_of
from scoring import Play


@dataclass(frozen=True, slots=True)
class EarlierVersion:
    part: str
    stamp: str
    play: Play
    """As it would be with this version of the part restored."""

    @property
    def made_at(self) -> str:
        return moment_at(time_of(self.stamp))


async def earlier_versions(store: History, play_id: str) -> list[EarlierVersion]:
    """The newest first. One that equals the present play, or cannot be read, is left out."""
    entry = (await store.entries([(PLAY, play_id)])).get((PLAY, play_id))
    if entry is None or not entry.earlier():
        return []
    people, found = await store.people(), []
    plays = [readable(people.shown(entry.document(), entry.people))]
    for part, stamp in entry.earlier():
        then = replace(entry, parts={**entry.parts, part: {stamp: entry.parts[part][stamp]}})
        if (play := readable(people.shown(then.document(), then.people))) and play not in plays:
            plays.append(play)
            found.append(EarlierVersion(part, stamp, play))
    return found
