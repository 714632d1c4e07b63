"""Reference files beside the checkout. They hold other people's figures, so the project has no copy."""

import os
from pathlib import Path

import pytest

_FOLDER = Path(__file__).resolve().parents[2] / "shared"


def shared_file(name):
    """The file's path. Without it the test is skipped, or under CI fails."""
    path = _FOLDER / name
    if not path.exists():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"../shared/{name} is not beside this checkout")
    return path
