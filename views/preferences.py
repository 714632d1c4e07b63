"""What belongs to one phone rather than to the history. It is kept in the browser."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str | None = None
    """None follows the phone."""
    theme: Literal["system", "light", "dark"] = "system"
    hide_totals: bool = False
    seated: str | None = None
    """The play whose seating was last confirmed."""
    draft: JsonValue = None
    """The set-up in progress."""
    seats: dict[str, str] = {}
    """The secret of this phone's seat at each recent shared table."""


def read_preferences(stored: object) -> Preferences:
    try:
        return Preferences.model_validate_json(stored) if isinstance(stored, str) else Preferences()
    except ValidationError:
        return Preferences()
