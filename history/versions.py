"""A record with its versions, and the one pure function that merges two copies of it.

Every change has a stamp, and a copy knows the stamps of all the changes that it has seen. Each part of the
record keeps the values that nobody has knowingly replaced. The latest is the present one, and the others
are its earlier versions.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from secrets import token_hex
from typing import Any, TypeAlias
from zlib import crc32

Document: TypeAlias = dict[str, Any]
"""A play, a person or a season as JSON. It may come from a later version, so nothing here validates it."""

PARTS = ("date", "note", "sheet")
STATE = "state"
"""The part that every change replaces: `modified_at`, and `deleted` after a deletion."""
SEATS = "\0people"
"""The key under which a score sheet holds its players' ids. No play has such a key."""

_PART_OF_KEY = {"played_at": "date", "note": "note", "modified_at": STATE}
_FIRST_KEYS = ("id", "game", "expansions", "played_at", "modified_at", "note")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_LAST_MOMENT = (datetime(9999, 1, 1, tzinfo=UTC) - _EPOCH) // _MICROSECOND
_UNVERSIONED = "v"


def microseconds(moment: object) -> int:
    """Since 1970, or 0 for what is not a date."""
    try:
        when = datetime.fromisoformat(str(moment))
    except ValueError:
        return 0
    return max(0, (when.replace(tzinfo=when.tzinfo or UTC) - _EPOCH) // _MICROSECOND)


def moment_at(time: int) -> str:
    return (_EPOCH + min(time, _LAST_MOMENT) * _MICROSECOND).isoformat(timespec="microseconds")


def time_of(stamp: str) -> int:
    return int(stamp[:15] or "0", 16)


def next_stamp(time: int, *after: str) -> str:
    """A unique stamp at `time`, or just after the stamps given if a wrong clock is behind them."""
    return f"{max([time, *(time_of(stamp) + 1 for stamp in after)]):015x}{token_hex(4)}"


def checksum(value: object) -> int:
    return crc32(json.dumps(value, sort_keys=True).encode())


def split(document: Document, people: Sequence[str] = ()) -> dict[str, Document]:
    """The document's keys by part. `people` are the ids of its players, in seating order."""
    parts: dict[str, Document] = {part: {} for part in (*PARTS, STATE)}
    for key, value in document.items():
        if key != "id":
            parts[_PART_OF_KEY.get(key, "sheet")][key] = value
    parts["sheet"][SEATS] = list(people)
    return parts


@dataclass(frozen=True, slots=True)
class Entry:
    """One record of the shared history. `parts` has each part's values by stamp."""

    kind: str
    id: str
    added: int
    """Orders plays of the same date, alike on every device."""
    seen: frozenset[str]
    parts: Mapping[str, Mapping[str, Document]]

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.id

    def latest(self, part: str) -> Document:
        return self.parts[part][max(self.parts[part])]

    def earlier(self) -> list[tuple[str, str]]:
        """The part and the stamp of each value that a merge set aside, the newest first."""
        found = [(stamp, part) for part in PARTS for stamp in sorted(self.parts[part])[:-1]]
        return [(part, stamp) for stamp, part in sorted(found, reverse=True)]

    @property
    def people(self) -> list[str]:
        return list(self.latest("sheet")[SEATS])

    @property
    def deletions(self) -> list[str]:
        return sorted(stamp for stamp, state in self.parts[STATE].items() if state.get("deleted"))

    @property
    def deleted(self) -> bool:
        """An edit that the deleter had not seen keeps the record. A copy without versions does if later."""
        deletions = self.deletions
        edits = self.parts[STATE].keys() - deletions
        return bool(deletions) and all(_UNVERSIONED in edit and edit < deletions[-1] for edit in edits)

    @property
    def modified_at(self) -> Any:
        """A merge of two changes gets a moment of its own, so that whoever holds either one notices."""
        states = self.parts[STATE]
        if len(states) == 1:
            return self.latest(STATE).get("modified_at")
        latest = max(microseconds(state.get("modified_at")) for state in states.values())
        return moment_at(latest + 1 + checksum(sorted(states)) % 9999)

    def document(self) -> Document:
        keys = {"id": self.id, **self.latest("date"), **self.latest("note"), **self.latest("sheet")}
        del keys[SEATS]
        if (modified_at := self.modified_at) is not None:
            keys["modified_at"] = modified_at
        return {key: keys[key] for key in _FIRST_KEYS if key in keys} | keys

    def changed(self, stamp: str, values: Mapping[str, Document], *, keep: Iterable[str] = ()) -> "Entry":
        """With new values for some parts. The parts in `keep` hold on to theirs as an earlier version."""
        parts = {**self.parts, STATE: {stamp: values.get(STATE, {"modified_at": self.modified_at})}}
        for part in values.keys() - {STATE}:
            gone = [values[part]] if part in keep else [values[part], self.latest(part)]
            others = {at: value for at, value in self.parts[part].items() if value not in gone}
            parts[part] = {**others, stamp: values[part]}
        return replace(self, seen=self.seen | {stamp}, parts=parts)

    def removed(self, stamp: str, why: str = "deleted") -> "Entry":
        return self.changed(stamp, {STATE: {"modified_at": self.modified_at, "deleted": why}})


def created(kind: str, document: Document, people: Sequence[str], added: int, stamp: str) -> Entry:
    parts = {part: {stamp: value} for part, value in split(document, people).items()}
    return Entry(kind, document["id"], added, frozenset([stamp]), parts)


def unversioned(kind: str, document: Document, people: Sequence[str], added: int) -> Entry:
    """A record from before there were versions. Its stamp is the same on every device that has it."""
    stamp = f"{microseconds(document.get('modified_at')):015x}{_UNVERSIONED}{checksum(document) >> 4:07x}"
    return created(kind, document, people, added, stamp)


def merge(ours: Entry, theirs: Entry) -> Entry:
    """Both copies' changes. Any order and any repetition of merges gives the same result.

    A value stays unless the other copy has seen it and holds it no longer, which means that it was replaced.
    """
    parts = {}
    for part, mine in ours.parts.items():
        other = theirs.parts[part]
        new = {at: value for at, value in other.items() if at not in ours.seen}
        standing = {at: value for at, value in mine.items() if at in other or at not in theirs.seen}
        # Only a forged copy can leave a part with no value.
        parts[part] = new | standing or {**other, **mine}
    return replace(ours, added=min(ours.added, theirs.added), seen=ours.seen | theirs.seen, parts=parts)
