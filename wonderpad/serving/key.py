"""The secret in the owner's address."""

import os
import re
import secrets
import tempfile
from pathlib import Path

from scoring.phrases import Refusal, verbatim
from wonderpad.own_files import KEY


def load_key(folder: Path, *, renew: bool = False) -> str:
    """The key kept in the folder. It is made at first use, and made anew with `renew`."""
    file = folder / KEY
    try:
        if renew or not file.exists():
            _write(file, secrets.token_urlsafe(16))
        key = file.read_text("ascii", errors="replace").strip()
    except OSError as error:
        raise Refusal(verbatim(f"Cannot keep the key in {file}: {error.strerror}.")) from error
    if not re.fullmatch(r"[\w-]{22,}", key, re.ASCII):
        raise Refusal(verbatim(f"The key in {file} is damaged. Make another with --new-key."))
    return key


def _write(file: Path, key: str) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # mkstemp makes a file that only its owner can read.
    handle, name = tempfile.mkstemp(dir=file.parent, prefix="key.")
    try:
        with os.fdopen(handle, "w") as out:
            out.write(key + "\n")
            out.flush()
            os.fsync(handle)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
