"""The invitation to a group: a server's address with a token that opens sync and nothing else."""

import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from scoring.phrases import Refusal, say

TOKEN_FILE = "group-token"
PAGE, SYNC = "/group", "/group/sync"

_ORIGIN = r"(https?://(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(?::\d{1,5})?)"
_SECRET = r"([A-Za-z0-9_-]{22,64})"
_INVITATION = re.compile(f"{_ORIGIN}{PAGE}#{_SECRET}")
_OWNER = re.compile(f"{_ORIGIN}/k/{_SECRET}")


@dataclass(frozen=True, slots=True)
class Invitation:
    address: str
    token: str = field(repr=False)

    @property
    def link(self) -> str:
        """The token is in the fragment, which no browser sends, so it reaches no proxy's log."""
        return f"{self.address}{PAGE}#{self.token}"


def invitation_in(text: str) -> Invitation | None:
    found = _INVITATION.search(text)
    return Invitation(found[1], found[2]) if found else None


def owner_address_in(text: str) -> Invitation | None:
    """The owner's key opens sync too."""
    found = _OWNER.match(text)
    return Invitation(found[1], found[2]) if found else None


def stored_token(folder: Path) -> str | None:
    """None until somebody has asked for an invitation. It is beside the history, so no backup has it."""
    try:
        token = (folder / TOKEN_FILE).read_text("ascii", errors="replace").strip()
    except OSError:
        return None
    return token if re.fullmatch(_SECRET, token) else None


def new_token(folder: Path) -> str:
    """Ends the earlier invitation."""
    token, file = secrets.token_urlsafe(16), folder / TOKEN_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(0o600)
        file.write_text(token + "\n", "ascii")
    except OSError as error:
        raise Refusal(
            say("{path} cannot be used: {cause}", path=str(file), cause=error.strerror or "?")
        ) from None
    return token
