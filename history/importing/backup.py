"""Our own JSON: a backup, a list of plays, or one play."""

from dataclasses import replace
from typing import Any

from pydantic import JsonValue

from history.export import BACKUP_VERSION, LAST_BACKUP
from history.importing.plan import Choice, Found, Options, Plan, Question, Unreadable, Where
from history.pacing import Pacer
from history.store import Record
from scoring import Refusal, read_play
from scoring.fields import shown
from scoring.phrases import Phrase, say


def _wrong(key: str, cause: Phrase) -> Refusal:
    return Refusal(say("{place}: {cause}", place=key, cause=cause))


def check_version(data: dict[str, Any]) -> None:
    version = data.get("version")
    if isinstance(version, bool) or not isinstance(version, int | float) or version < 1:
        raise _wrong("version", say("{value} is not a whole number", value=shown(version)))
    if version > BACKUP_VERSION:
        newer = say(
            "This backup is of version {version}, and this Wonderpad reads version {known}. Update the app."
        )
        raise Refusal(newer.fill(version=shown(version), known=BACKUP_VERSION))


async def read_plays(data: dict[str, Any], options: Options, plan: Plan, pacer: Pacer) -> list[Found]:
    """The `plays` and `unfinished` of a backup, just as they are."""
    entries = []
    for key in ("plays", "unfinished"):
        plays = data.get(key, [] if key == "unfinished" else None)
        if not isinstance(plays, list):
            raise _wrong(key, say("{value} is not a list", value=shown(plays)))
        entries += [(play, key == "plays") for play in plays]
    found = []
    async for index, (play, finished) in pacer.over(enumerate(entries, 1), 0.8, len(entries)):
        where = Where(index, is_line=False)
        try:
            found.append(Found(where, Record(read_play(play), finished)))
        except Refusal as refusal:
            unreadable = Unreadable(where, refusal.phrase)
            if not options.skip_unreadable:
                rest = Choice(
                    say("Import the games that can be read"), replace(options, skip_unreadable=True)
                )
                raise Question("unreadable", unreadable.phrase, (rest,)) from None
            plan.give_up(unreadable)
    return found


def _joined(stored: JsonValue, given: JsonValue) -> JsonValue:
    if isinstance(stored, dict) and isinstance(given, dict):
        return stored | {key: _joined(stored.get(key), value) for key, value in given.items()}
    return given if stored is None else stored


def new_settings(data: dict[str, Any], stored: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """The settings that a backup adds to. What this device has set stays."""
    given = data.get("settings") or {}
    if not isinstance(given, dict):
        raise _wrong("settings", say("{value} is not an object", value=shown(given)))
    joined = {key: _joined(stored.get(key), value) for key, value in given.items() if key != LAST_BACKUP}
    return {key: value for key, value in joined.items() if value != stored.get(key)}
