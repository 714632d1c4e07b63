"""What an import is told, and what it asks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal

from scoring.phrases import Phrase, Refusal
from scoring.play import name_key

Topic = Literal[
    "dates",
    "column",
    "person",
    "names",
    "sums",
    "sheet",
    "split",
    "alone",
    "winner",
    "game",
    "near",
    "unreadable",
]


@dataclass(frozen=True)
class Options:
    """A person's changes to the reading of a file. The manual describes each under its flag."""

    game: str | None = None
    day_first: bool | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """What a column holds, by its name: one of `meanings()`."""
    split: int | Literal["repeat"] | None = None
    skip_unreadable: bool = False
    encoding: str | None = None
    sheets: Mapping[str, str] = field(default_factory=dict)
    """What a tab holds, by its name: a game's id, or `ignore`."""
    without_people: frozenset[str] = frozenset()
    without_games: frozenset[str] = frozenset()
    without_lines: frozenset[str] = frozenset()
    """Plays to leave out, each by the `Where.key` of its first line."""
    near: Literal["replace", "add", "skip"] | None = None
    as_read: bool = False
    """Take plays that the rules make unlikely."""
    forget: bool = False
    """Use no answer of an earlier import."""

    def column(self, name: str) -> str | None:
        return _told(self.columns, name)

    def sheet(self, name: str) -> str | None:
        return _told(self.sheets, name)

    def choice(self, label: Phrase, **changes: Any) -> "Choice":
        return Choice(label, replace(self, **changes))


def _told(answers: Mapping[str, str], name: str) -> str | None:
    """The last answer counts."""
    return next((what for key, what in reversed([*answers.items()]) if name_key(key) == name_key(name)), None)


@dataclass(frozen=True)
class Choice:
    label: Phrase
    options: Options
    day: date | None = None
    """What this choice makes of the date in question."""


class Question(Refusal):
    """The file can be read in several ways. Plan again with the options of one of the choices."""

    def __init__(
        self,
        topic: Topic,
        phrase: Phrase,
        choices: tuple[Choice, ...],
        about: Sequence[str] = (),
        likely: Sequence[str] = (),
    ) -> None:
        """`about` names the column in question and those to come, and `likely` has its likely meanings."""
        super().__init__(phrase)
        self.topic, self.choices, self.about, self.likely = topic, choices, about, likely
