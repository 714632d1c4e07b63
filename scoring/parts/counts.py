"""The counts that a city can be asked for. A game replaces those that its own rows give."""

from collections.abc import Callable
from dataclasses import replace

from scoring.cards import Colour
from scoring.fields import Flag, Number
from scoring.game import Count
from scoring.phrases import Phrase, say
from scoring.seat import Seat


def _cards(colour: Colour, label: Phrase, yours: Phrase, each: Phrase) -> Count:
    return Count(colour.value, Number(colour.value, label, yours, "card"), each)


_ALL = (
    _cards(Colour.BROWN, say("Brown cards"), say("Your brown cards"), say("for each brown card")),
    _cards(Colour.GREY, say("Grey cards"), say("Your grey cards"), say("for each grey card")),
    _cards(Colour.BLUE, say("Blue cards"), say("Your blue cards"), say("for each blue card")),
    _cards(Colour.YELLOW, say("Yellow cards"), say("Your yellow cards"), say("for each yellow card")),
    _cards(Colour.RED, say("Red cards"), say("Your red cards"), say("for each red card")),
    _cards(Colour.GREEN, say("Green cards"), say("Your green cards"), say("for each green card")),
    _cards(Colour.PURPLE, say("Purple cards"), say("Your purple cards"), say("for each purple card")),
    _cards(Colour.BLACK, say("Black cards"), say("Your black cards"), say("for each black card")),
    Count(
        "stages",
        Number(
            "stages", say("Stages"), say("Your built stages"), "pyramid", topic=say("Stages built"), usual=5
        ),
        say("for each built stage"),
    ),
    Count(
        "wonder_complete",
        Flag(
            "wonder_complete",
            say("Finished wonder"),
            say("Is your wonder finished?"),
            "pyramid",
            topic=say("Is the wonder finished?"),
        ),
    ),
    Count(
        "defeats",
        Number(
            "defeats",
            say("Defeats"),
            say("Your defeat tokens"),
            "shield",
            topic=say("Defeat tokens"),
            usual=6,
        ),
        say("for each defeat token"),
    ),
    Count(
        "cat_icons",
        Number("cat_icons", say("Cat icons"), say("Cat icons on your blue cards"), "cat"),
        say("for each cat icon"),
    ),
    Count(
        "wonders",
        Number(
            "wonders",
            say("Wonders"),
            say("Your built wonders"),
            "pyramid",
            topic=say("Wonders built"),
            usual=4,
        ),
        say("for each built wonder"),
    ),
)
COUNTS = {count.id: count for count in _ALL}


def scoring_in(
    row: str, count: Count, fits: Callable[[int, int], bool] = lambda cards, points: cards > 0 or points <= 0
) -> Count:
    """The count of the cards whose points go in `row`. By default, points need at least one card."""

    def misfit(seat: Seat) -> Phrase | None:
        points = seat.typed(row)
        if points is None or fits(seat.own.city[count.id], points):
            return count.misfit(seat)
        return say("{cards}: that many do not give {points} points.", cards=count.field.label, points=points)

    return replace(count, misfit=misfit, scores_in=row)
