"""The reading of a spreadsheet: for each sheet its game and tables, and for each column its meaning.

These are plain values. A person sees them in the preview, and changes them through `Options`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from history.formats.parts.grid import Line
from history.formats.parts.options import Question
from history.formats.parts.report import Remark
from history.formats.parts.words import Title, fold
from scoring.phrases import Phrase
from scoring.play import name_key

OF_THE_PLAY = ("play_id", "played_at", "time", "game", "expansions", "ended_by", "note", "as_typed")

Layout = Literal["player_lines", "play_lines", "paper", "own_tab"]
"""A line for each player; a line for each play; the paper pad; or a tab for each player."""


def slot(owner: str) -> str | None:
    """The number in "Player 2", "P2" or "2"."""
    return (
        found[1] if (found := re.fullmatch(r"(?:player|joueur|spieler|p|j|s)?(\d+)", fold(owner))) else None
    )


@dataclass(frozen=True, slots=True)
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

    @property
    def examples(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(" ".join(value.split())[:30] for value in self.values))[:3]


@dataclass(frozen=True, repr=False)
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


@dataclass(frozen=True, repr=False)
class Sheet:
    name: str
    tables: tuple[Table, ...] = ()
    title: Title = ("", ())
    """The game of the plays that name none."""
    assumed: bool = True
    """Neither the file nor a person has named that game."""
    passed_over: tuple[Remark, ...] = ()
    """The lines that are in no table."""
    left_out: Phrase | None = None

    @property
    def columns(self) -> list[Column]:
        return [column for table in self.tables for column in table.columns]

    @property
    def is_dated(self) -> bool:
        return any(table.having("played_at") for table in self.tables)

    @property
    def doubt(self) -> Question | None:
        return next((table.doubt for table in self.tables if table.doubt), None)
