"""The folder that a build goes into. Only files that an earlier build wrote are ever removed."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from scoring.phrases import Refusal, verbatim

RECORD = ".wonderpad-build.json"


@contextmanager
def _refusing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(verbatim(f"Cannot build into {folder}: {error.strerror}.")) from error


def check(folder: Path) -> set[str]:
    """The files of an earlier build in the folder. Refuses a folder that holds something else instead."""
    with _refusing(folder):
        if not folder.exists() or not any(folder.iterdir()):
            return set()
        try:
            names = json.loads((folder / RECORD).read_bytes())["files"]
            if all(folder.resolve() in (folder / name).resolve().parents for name in names):
                return set(names)
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            pass
    raise Refusal(verbatim(f"{folder} holds files that build-web did not make. Name a new or empty folder."))


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the earlier build, if any. What someone added beside it, such as a CNAME file, stays."""
    earlier = check(folder)

    def record(names: set[str]) -> None:
        (folder / RECORD).write_text(json.dumps({"files": sorted(names)}, indent=1), "utf-8")

    with _refusing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        # Recorded first, so that a build that is interrupted can be run again.
        record(earlier | set(files))
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for name in earlier - set(files):
            (folder / name).unlink(missing_ok=True)
        record(set(files))
