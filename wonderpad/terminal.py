"""Prints tables and JSON in which a user's text can neither steer the terminal nor stop the program."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Sequence

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def harmless(text: str) -> str:
    """With control characters spelled out."""
    return "".join(
        ascii(letter)[1:-1]
        if letter in _REORDERING or unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        else letter
        for letter in text
    )


def show(line: str = "") -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(harmless(line).encode(encoding, "replace").decode(encoding))


def show_json(value: object) -> None:
    """In ASCII, which reads the same in every terminal and pipe."""
    print(json.dumps(value, indent=2))


def warn_unreadable(ids: Sequence[str]) -> None:
    if ids:
        listed = ", ".join(ids[:5]) + (", ..." if len(ids) > 5 else "")
        print(
            f"wonderpad: records that cannot be read were left out ({len(ids)}): {harmless(listed)}",
            file=sys.stderr,
        )


def _width(text: str) -> int:
    return sum(
        0
        if unicodedata.category(letter) in ("Mn", "Cf")
        else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )


def show_table(lines: Iterable[Sequence[object]]) -> None:
    """The first column is set left and the others right. None is a dash."""
    cells = [["-" if cell is None else harmless(str(cell)) for cell in line] for line in lines]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
        show(
            "  ".join(
                [line[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], line[1:], strict=True))]
            )
        )
