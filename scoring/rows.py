"""A row of the score sheet: how it looks, how its points are typed, and how they are counted."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from scoring.cards import Colour
from scoring.fields import Field
from scoring.phrases import Phrase, say
from scoring.seat import Entry, Grant, Rule, Seat


@dataclass(frozen=True)
class Typed:
    """A row's points, given as on the paper pad."""

    topic: Phrase | None = None
    """What follows the player's name in the question: "Military points". By default the row's label."""
    yours: Phrase | None = None
    """The question on the player's own phone."""
    offered: Sequence[int] = range(36)
    """The points that get a key of their own, ascending. They also say which signs the row can have."""
    note: Callable[[Seat], Phrase | None] = lambda seat: None
    """What to tell a player who types points."""

    @property
    def negative(self) -> bool:
        return self.offered[0] < 0

    @property
    def positive(self) -> bool:
        return self.offered[-1] > 0


@dataclass(frozen=True)
class Counted:
    """A row's points, worked out from what lies on the table."""

    fields: tuple[Field, ...]
    rule: Rule
    _: KW_ONLY
    first: Callable[[Seat], bool] = lambda seat: False
    """Whether the pad opens on these fields rather than on points."""
    nothing: Entry = 0
    """What "0 for the rest of this row" enters."""
    grants: Callable[[Seat], Iterable[Grant]] = lambda seat: ()
    """What the row gives to other rows."""


@dataclass(frozen=True)
class Row:
    id: str
    label: Phrase
    colour: Colour
    icon: str
    help: Phrase
    typed: Typed = Typed()
    counted: Counted | None = None
    hidden: bool = False
    """On the pad only once it is used."""

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.counted.fields if self.counted else ()

    @property
    def nothing(self) -> Entry:
        return self.counted.nothing if self.counted else 0

    def field(self, key: str) -> Field:
        return next(field for field in self.fields if field.key == key)


EITHER_SIGN = range(-10, 25)
OTHER = Row(
    "other",
    say("Other"),
    Colour.GREY,
    "plus",
    say("Points that have no row of their own, such as those of a house rule."),
    Typed(say("Other points"), say("Your other points"), EITHER_SIGN),
    hidden=True,
)
