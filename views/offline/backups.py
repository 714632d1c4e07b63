"""When to remind someone whose only history is in a browser."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from scoring import Play

REMIND_AT_GAMES = 5
REMIND_AFTER = timedelta(days=30)


def moment(text: object) -> datetime | None:
    """The time that an ISO text names, if it is one. Without a zone it counts as UTC."""
    with suppress(TypeError, ValueError):
        time = datetime.fromisoformat(text)  # type: ignore[arg-type]
        return time.replace(tzinfo=time.tzinfo or UTC)
    return None


def backup_is_due(latest: Sequence[Play], last_backup: datetime | None, now: datetime) -> bool:
    """Whether enough of the latest plays are in no backup, or one has been in none for long."""
    changes = (moment(play.modified_at) or now for play in latest)
    unsaved = [time for time in changes if last_backup is None or time > last_backup]
    return len(unsaved) >= REMIND_AT_GAMES or any(now - time >= REMIND_AFTER for time in unsaved)
