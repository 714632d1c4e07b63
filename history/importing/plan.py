"""What an import is told, what it asks, and what it would do."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from pydantic import JsonValue

from history.store import Record
from scoring.phrases import Phrase, Refusal, say, say_n


@dataclass(frozen=True)
class Options:
    """Answers to what a file may leave open."""

    game: str | None = None
    """The game of plays that name none, and the edition where a file does not tell."""
    day_first: bool | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """What a column holds, by its name: one of `meanings()`."""
    split: int | Literal["repeat"] | None = None
    """Where nothing tells plays apart: a number of players, or a new play whenever a name comes again."""
    skip_unreadable: bool = False
    """Take the rest of a backup that holds a damaged play."""
    encoding: str | None = None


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
        topic: Literal["dates", "column", "split", "unreadable"],
        phrase: Phrase,
        choices: tuple[Choice, ...],
        column: str = "",
    ) -> None:
        super().__init__(phrase)
        self.topic = topic
        self.choices = choices
        self.column = column


@dataclass(frozen=True, slots=True)
class Where:
    """A place in a file: a line, or in JSON the number of a play."""

    number: int
    sheet: str = ""
    is_line: bool = True

    @property
    def phrase(self) -> Phrase:
        if not self.is_line:
            return say("Entry {number}", number=self.number)
        if self.sheet:
            return say("{sheet}, line {number}", sheet=self.sheet, number=self.number)
        return say("Line {number}", number=self.number)


@dataclass(frozen=True, slots=True)
class Remark:
    where: Where | None
    text: Phrase

    @property
    def phrase(self) -> Phrase:
        return say("{place}: {cause}", place=self.where.phrase, cause=self.text) if self.where else self.text


class Unreadable(Refusal):
    """One play cannot be read. It is left out, and the others are taken."""

    def __init__(self, where: Where, cause: Phrase) -> None:
        self.remark = Remark(where, cause)
        super().__init__(self.remark.phrase)


@dataclass(frozen=True, slots=True)
class Column:
    """A column of a spreadsheet, or a line of the paper layout, and how it was read."""

    name: str
    meaning: str
    examples: tuple[str, ...]
    owner: str = ""
    """Whose it is, where a line holds a whole play."""


@dataclass(frozen=True, slots=True)
class Found:
    """A play of the file. It always has an id."""

    where: Where
    record: Record


@dataclass(eq=False, repr=False)
class Plan:
    """What importing a file would do. Nothing is changed before `apply`."""

    source: Phrase
    """The kind of file."""
    new: list[Found] = field(default_factory=list)
    replacing: list[Found] = field(default_factory=list)
    """Later versions of stored plays."""
    known: list[Found] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    other_games: Counter[str] = field(default_factory=Counter)
    """How many plays of each game that the pad does not know are left out."""
    first_failure: Phrase | None = None
    """Why the first play that could not be read is left out."""
    remarks: list[Remark] = field(default_factory=list)
    """What was assumed, or does not add up, in the plays that are taken."""
    columns: dict[str, Column] = field(default_factory=dict)
    assumed_games: tuple[str, ...] = ()
    """Where the file leaves the game open: the one taken, then the others that `Options.game` may name."""
    settings: dict[str, JsonValue] = field(default_factory=dict)
    replaced: dict[str, Record] = field(default_factory=dict)
    """The stored versions of `replacing`."""

    @property
    def changes_anything(self) -> bool:
        return bool(self.new or self.replacing or self.settings)

    @property
    def omissions(self) -> list[Remark]:
        """All that is left out: `left_out`, and a count of each other game."""
        counted = say_n("{n} play of another game: {name}", "{n} plays of another game: {name}")
        others = (counted.fill(n=number, name=name) for name, number in self.other_games.most_common())
        return [*self.left_out, *(Remark(None, text) for text in others)]

    def remark(self, where: Where | None, text: Phrase) -> None:
        self.remarks.append(Remark(where, text))

    def leave_out(self, where: Where | None, why: Phrase) -> None:
        self.left_out.append(Remark(where, why))

    def give_up(self, play: Unreadable) -> None:
        self.first_failure = self.first_failure or play.phrase
        self.leave_out(play.remark.where, say("{cause} (the whole game is left out)", cause=play.remark.text))
