"""What a header says that its column holds, where the values under it agree."""

import re
from collections.abc import Sequence
from statistics import median

from history.formats.parts.cells import figure, is_number, mostly_numbers, read_tick, tidy
from history.formats.parts.dates import is_date
from history.formats.parts.grid import Line
from history.formats.parts.options import Options
from history.formats.parts.words import Words, fold
from history.importing.reading import OF_THE_PLAY
from scoring.play import name_key
from scoring.reading import MOST_PLAYERS


def letter(index: int) -> str:
    """A column's name in a spreadsheet program: A, B, and so on."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def typical(values: Sequence[str]) -> float:
    """The median of the figures. Zeros, which often stand for nobody, do not count."""
    return median([number for value in values if (number := figure(value))] or [0])


class Headers:
    def __init__(self, options: Options, words: Words) -> None:
        self.options, self.words = options, words
        self._told = {name_key(name): meaning for name, meaning in options.columns.items()}

    def told(self, name: str) -> str | None:
        return self._told.get(name_key(name))

    def known(self, line: Line) -> int:
        return sum(
            bool(self.words.meaning(cell) or self.told(cell) or self.owned(cell)) for cell in line.filled
        )

    def meaning(self, header: str, values: Sequence[str]) -> str | None:
        """None for an unknown header, and for one over values that it cannot have."""
        meaning, numbers = self.words.meaning(header), mostly_numbers(values)
        if not values:
            return meaning
        if meaning in ("wonder", "board"):
            # "City" over figures is anybody's guess.
            return (
                "board"
                if not numbers
                else "wonder"
                if meaning == "wonder" or "wunder" in fold(header)
                else None
            )
        if meaning == "game" and not any(map(self.words.game_in, set(values))):
            return "play_id" if any(len(value) < 4 or re.search(r"\d", value) for value in values) else "game"
        if meaning == "player" and fold(header) not in ("player", "name") and all(map(is_number, values)):
            return "ignore" if fold(header)[-1] == "s" else meaning
        if meaning == "total" and all(read_tick(one) is not None and not is_number(one) for one in values):
            return "winner"
        impossible = {
            "place": lambda: not any(re.search(r"\d", value) for value in values),
            "winner": lambda: numbers and typical(values) > MOST_PLAYERS,
            "played_at": lambda: all(value.strip().isdecimal() and not is_date(value) for value in values),
        }
        return None if meaning in impossible and impossible[meaning]() else meaning

    def owned(self, header: str) -> tuple[str, str] | None:
        """The owner and the column's own name in a header such as "Zoë-Military" or "Score 2"."""
        header = tidy(header)[:200]
        cuts = [found.span() for found in re.finditer(r"(?:['’]s)?[\s_:./(-]+|(?<=[^\W\d_])(?=\d)", header)]
        pairs = [(header[:start], header[end:].removesuffix(")")) for start, end in cuts[:8]]
        for owner, what in (*pairs, *(pair[::-1] for pair in reversed(pairs))):
            meaning = self.words.meaning(what)
            counts = "total" in (meaning, self.words.meaning(owner)) and "players" in map(fold, (owner, what))
            if owner and meaning and meaning not in (*OF_THE_PLAY, "ignore") and not counts:
                return owner, what
        return None
