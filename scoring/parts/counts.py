"""The counts that a city can be asked for. A game replaces those that its own rows give."""

from scoring.fields import Flag, Number
from scoring.game import Colour, Count
from scoring.phrases import Phrase, say


def _number(count_id: str, label: Phrase, question: Phrase, each: Phrase, icon: str = "card") -> Count:
    return Count(count_id, Number(count_id, label, question, icon), each)


_ALL = (
    _number(
        Colour.BROWN.value,
        say("Brown cards"),
        say("How many brown cards has {name}?"),
        say("for each brown card"),
    ),
    _number(
        Colour.GREY.value,
        say("Grey cards"),
        say("How many grey cards has {name}?"),
        say("for each grey card"),
    ),
    _number(
        Colour.BLUE.value,
        say("Blue cards"),
        say("How many blue cards has {name}?"),
        say("for each blue card"),
    ),
    _number(
        Colour.YELLOW.value,
        say("Yellow cards"),
        say("How many yellow cards has {name}?"),
        say("for each yellow card"),
    ),
    _number(
        Colour.RED.value, say("Red cards"), say("How many red cards has {name}?"), say("for each red card")
    ),
    _number(
        Colour.GREEN.value,
        say("Green cards"),
        say("How many green cards has {name}?"),
        say("for each green card"),
    ),
    _number(
        Colour.PURPLE.value,
        say("Purple cards"),
        say("How many purple cards has {name}?"),
        say("for each purple card"),
    ),
    _number(
        Colour.BLACK.value,
        say("Black cards"),
        say("How many black cards has {name}?"),
        say("for each black card"),
    ),
    _number(
        "stages",
        say("Stages"),
        say("How many stages has {name} built?"),
        say("for each built stage"),
        "pyramid",
    ),
    Count(
        "wonder_complete",
        Flag("wonder_complete", say("Finished wonder"), say("Has {name} built every stage?"), "pyramid"),
        say("for a finished wonder"),
    ),
    _number(
        "defeats",
        say("Defeats"),
        say("How many defeat tokens has {name}?"),
        say("for each defeat token"),
        "shield",
    ),
    _number(
        "cat_icons", say("Cat icons"), say("How many cat icons has {name}?"), say("for each cat icon"), "cat"
    ),
    _number(
        "wonders",
        say("Wonders"),
        say("How many wonders has {name} built?"),
        say("for each built wonder"),
        "pyramid",
    ),
)
COUNTS = {count.id: count for count in _ALL}
