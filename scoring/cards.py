"""Cards, tokens and faces of dice, and what they do."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.phrases import Phrase
from scoring.seat import Rule


class Colour(StrEnum):
    BROWN = "brown"
    GREY = "grey"
    BLUE = "blue"
    YELLOW = "yellow"
    RED = "red"
    GREEN = "green"
    PURPLE = "purple"
    BLACK = "black"
    STONE = "stone"
    COPPER = "copper"
    TEAL = "teal"
    ROSE = "rose"
    OLIVE = "olive"
    NAVY = "navy"


@dataclass(frozen=True)
class Picture:
    """An effect without words: the things that it counts, what each is worth, and in whose cities."""

    things: tuple[Colour | str, ...] = ()
    """A colour is a card of that colour. Anything else names an icon."""
    points: str = ""
    own: bool = True
    neighbours: bool = False


@dataclass(frozen=True)
class Effect:
    """What a card does: in words, and as a rule or as something that it gives to another row."""

    text: Phrase
    rule: Rule | None = None
    picture: Picture | None = None
    grants: str | None = None

    @property
    def scores(self) -> bool:
        """Whether it brings points by itself, in its own row or in another."""
        return bool(self.rule or self.grants)


@dataclass(frozen=True)
class Card:
    """A card, a token or the face of a die."""

    id: str
    label: Phrase
    effect: Effect
    copies: int = 1
    icon: str | None = None


@dataclass(frozen=True)
class Addend:
    """The cards or tiles that have one number of points printed on them."""

    points: int
    names: tuple[Phrase, ...]
