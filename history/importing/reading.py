"""The reading of a spreadsheet: for each sheet its game and tables, and for each column its meaning.

These are plain values. A person sees them in the preview, and changes them through `Options`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median
from typing import Any, Literal

from history.formats.parts import synonyms
from history.formats.parts.cells import figure
from history.formats.parts.grid import Line
from history.formats.parts.options import Question
from history.formats.parts.report import Remark
from history.formats.parts.words import Title, fold, folded
from scoring.phrases import Phrase
from scoring.play import name_key

SAMPLE = 200
"""How many lines or values a column is judged by."""
LOWEST_USUAL_TOTAL = 16
HIGHEST_USUAL_ROW = 33
OF_THE_PLAY = ("play_id", "played_at", "time", "game", "expansions", "ended_by", "note", "as_typed")

Layout = Literal["player_lines", "play_lines", "paper", "own_tab"]
"""A line for each player; a line for each play; the paper pad; or a tab for each player."""


def slot(owner: str) -> str | None:
    """The number in "Player 2", "P2" or "2"."""
    return (
        found[1] if (found := re.fullmatch(r"(?:player|joueur|spieler|p|j|s)?(\d+)", fold(owner))) else None
    )


@dataclass(frozen=True)
class Column:
    """A column, or a line of the paper layout."""

    index: int
    name: str
    """Unique in its table, and what `Options.columns` calls it."""
    title: str
    values: Sequence[str] = field(repr=False)
    """The first that are not blank."""
    meaning: str | None = None
    """None until somebody says."""
    owner: str = ""
    """Whose it is, where a line holds a whole play."""
    told: bool = False
    why: Phrase | None = None
    """What its values show that its name does not."""

    @property
    def person(self) -> str:
        return slot(self.owner) or name_key(self.owner)

    @cached_property
    def is_numeric(self) -> bool:
        """A few words between the figures may say that somebody was away."""
        words = [fold(value) for value in self.values if figure(value) is None]
        return len(set(words) - folded(synonyms.ABSENT)) <= 2 * (len(self.values) - len(words))

    @cached_property
    def typical(self) -> float:
        """The median of the figures. Zeros, which often stand for nobody, do not count."""
        return median([number for value in self.values if (number := figure(value))] or [0])

    @property
    def examples(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(" ".join(value.split())[:30] for value in self.values))[:3]


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """A header and its lines. The paper layout is turned round, so that it has a line for each player."""

    layout: Layout
    header: Line
    lines: Sequence[Line]
    columns: tuple[Column, ...] = ()
    exact: bool = False
    """It is our own export."""
    doubt: Question | None = None

    def having(self, *meanings: str | None) -> list[Column]:
        return [column for column in self.columns if column.meaning in meanings and column.values]

    @cached_property
    def has_rounds(self) -> bool:
        """Whether its only number is one that several plays may share."""
        return [fold(one.title) in folded(synonyms.ROUNDS) for one in self.having("play_id")] == [True]

    @cached_property
    def about_play(self) -> list[Column]:
        return self.having("expansions", "ended_by", "note", "winner", "as_typed")

    def changed(self, columns: Sequence[Column], **changes: Any) -> "Table":
        chosen = {column.index for column in columns}
        return replace(
            self, columns=tuple(replace(c, **changes) if c.index in chosen else c for c in self.columns)
        )

    def figures(self, column: Column) -> list[float | None]:
        return [figure(line.at(column.index)) for line in self.lines[:SAMPLE]]

    def adds_up(self, parts: Sequence[Column], whole: Column) -> bool:
        lines = zip(*map(self.figures, (whole, *parts)), strict=True)
        fits = [total == sum(filter(None, rest)) for total, *rest in lines if total]
        return bool(parts) and sum(fits) >= 0.8 * len(fits) > 0


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    name: str
    lines: Sequence[Line]
    tables: tuple[Table, ...] = ()
    passed_over: tuple[Remark, ...] = ()
    """The lines that are in no table."""
    title: Title = ("", ())
    """The game of the plays that name none."""
    assumed: bool = True
    """Neither the file nor a person has named that game."""
    left_out: Phrase | None = None

    @property
    def columns(self) -> list[Column]:
        return [column for table in self.tables for column in table.columns]

    @property
    def heading(self) -> str:
        """What stands above its first table."""
        above = {remark.where for remark in self.passed_over}
        return " ".join(cell for line in self.lines[:3] if line.where in above for cell in line.filled)

    @property
    def game(self) -> str | None:
        """None where a column names each play's."""
        return None if any(table.having("game") for table in self.tables) else self.title[0]

    @cached_property
    def is_dated(self) -> bool:
        return any(table.having("played_at") for table in self.tables)

    @property
    def doubt(self) -> Question | None:
        return next((table.doubt for table in self.tables if table.doubt), None)
