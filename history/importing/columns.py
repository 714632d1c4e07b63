"""Decides what each column of a spreadsheet holds, and asks where it cannot tell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from history.importing.cells import is_blank, is_number, read_tick, tidy
from history.importing.plan import Choice, Column, Options, Plan, Question, Where
from history.importing.words import Words, fold, meanings
from scoring.fields import shown
from scoring.game import OTHER
from scoring.phrases import Phrase, say
from scoring.play import name_key

OF_THE_PLAY = ("play_id", "played_at", "time", "game", "expansions", "ended_by", "note")
_REPEATABLE = ("ignore", "note", OTHER.id)


@dataclass(frozen=True, slots=True)
class Cell:
    where: Where
    column: Column
    text: str


@dataclass(slots=True)
class SheetPlayer:
    where: Where
    name: str
    cells: list[Cell] = field(default_factory=list)


@dataclass(slots=True)
class SheetPlay:
    """The cells that belong to one play, whatever the layout. None of them is read yet."""

    where: Where
    players: list[SheetPlayer]
    cells: list[Cell] = field(default_factory=list)
    exact: bool = False
    has_absentees: bool = False
    """It has a column for everyone who ever plays."""


def letter(index: int) -> str:
    """A column's name in a spreadsheet program: A, B, and so on."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def mostly_numbers(values: Sequence[str]) -> bool:
    filled = [value for value in values if not is_blank(value)]
    return 2 * sum(map(is_number, filled)) >= len(filled)


class Columns:
    """Gives meanings to the columns of one file, and lists them in its plan."""

    def __init__(self, options: Options, words: Words, plan: Plan) -> None:
        self.options, self.words, self.plan = options, words, plan
        self._told = {name_key(name): meaning for name, meaning in options.columns.items()}
        self._unmet = {name_key(name): name for name in options.columns}

    def never_met(self) -> str | None:
        """A name that the user gave a meaning to, and that no column has."""
        return next(iter(self._unmet.values()), None)

    def told(self, name: str) -> str | None:
        return self._told.get(name_key(name))

    def is_points(self, meaning: str | None) -> bool:
        return meaning == "total" or meaning in self.words.rows

    def guess(self, header: str, values: Sequence[str]) -> str | None:
        """By the header, and where that has two meanings, by what stands under it."""
        meaning = self.words.meaning(header)
        filled = [value for value in values if not is_blank(value)]
        if meaning in ("wonder", "board") and filled:
            # "City" over figures is anybody's guess.
            numbers = "wonder" if meaning == "wonder" or "wunder" in fold(header) else None
            return numbers if mostly_numbers(filled) else "board"
        if meaning == "game" and not any(map(self.words.game, filled)):
            titles = not any(len(value) < 4 or re.search(r"\d", value) for value in filled)
            return "game" if titles else "play_id"
        if fold(header) in ("players", "joueurs") and filled and all(map(is_number, filled)):
            return "ignore"
        if (
            meaning == "total"
            and filled
            and all(read_tick(one) is not None and not is_number(one) for one in filled)
        ):
            return "winner"
        if meaning == "place" and filled and not any(re.search(r"\d", value) for value in filled):
            return None
        return meaning

    def owned(self, header: str) -> tuple[str, str] | None:
        """The owner and the column's own name in a header such as "Zoë-Military" or "Score 2"."""
        header = tidy(header)[:200]
        cuts = [found.span() for found in re.finditer(r"(?:['’]s)?[\s_:./(-]+|(?<=[^\W\d_])(?=\d)", header)]
        pairs = [(header[:start], header[end:].removesuffix(")")) for start, end in cuts[:8]]
        for owner, what in (*pairs, *(pair[::-1] for pair in reversed(pairs))):
            meaning = self.words.meaning(what)
            if owner and meaning and meaning not in OF_THE_PLAY and meaning != "ignore":
                return owner, what
        return None

    def settle(
        self, where: Where, name: str, meaning: str | None, values: Sequence[str], owner: str = ""
    ) -> Column:
        """The column, with the meaning that the user gave it if any. Raises `Question` if it has none."""
        examples = tuple(dict.fromkeys(tidy(value)[:30] for value in values if not is_blank(value)))[:3]
        self._unmet.pop(name_key(name), None)
        meaning = self.told(name) or meaning or (None if examples else "ignore")
        if meaning is None:
            asked = say("{place}: what does {name} hold? It has values such as {value}.")
            raise self._question(
                name, asked.fill(place=where.phrase, name=shown(name), value=shown(examples[0]))
            )
        column = Column(name, meaning, examples, owner)
        if examples:
            self.plan.columns.setdefault(name, column)
        return column

    def check_distinct(self, where: Where, columns: Sequence[Column]) -> None:
        """Two columns of one meaning would count twice, so the user must have said so."""
        seen: dict[tuple[str, str], Column] = {}
        for column in columns:
            if column.meaning in _REPEATABLE or not column.examples:
                continue
            first = seen.setdefault((name_key(column.owner), column.meaning), column)
            adds_up = column.meaning in self.words.rows and (self.told(column.name) or self.told(first.name))
            if first is not column and not adds_up:
                first, second = (column, first) if self.told(column.name) else (first, column)
                asked = say("{place}: {name} seems to hold the same as {other}. What does it hold?")
                asked = asked.fill(place=where.phrase, name=shown(second.name), other=shown(first.name))
                raise self._question(second.name, asked)

    def _question(self, name: str, asked: Phrase) -> Question:
        return Question("column", asked, reassignments(self.options, name), name)


def reassignments(options: Options, name: str) -> tuple[Choice, ...]:
    """All that the column with this name can be said to hold, in the order of `meanings()`."""
    others = {key: value for key, value in options.columns.items() if name_key(key) != name_key(name)}
    return tuple(
        Choice(label, replace(options, columns={**others, name: meaning}))
        for meaning, label in meanings().items()
    )
