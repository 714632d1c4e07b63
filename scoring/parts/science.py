"""The science row of 7 Wonders: what it asks, what other rows give to it, and its working."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product

from scoring.checks import each_seat, possible_points
from scoring.fields import Flag, Number
from scoring.game import Colour, Effect, Row
from scoring.parts import solver
from scoring.phrases import Phrase, say, say_n
from scoring.seat import Fact, Seat, Term

CARDS_OF_A_SYMBOL = 4
MOST_WILDCARDS = 2
"""Babylon's and the Scientists Guild's."""
_LIMIT = 12

SYMBOLS = (
    Number("gears", say("Gears"), say("How many gears has {name}?"), "gear"),
    Number("compasses", say("Compasses"), say("How many compasses has {name}?"), "compass"),
    Number("tablets", say("Tablets"), say("How many tablets has {name}?"), "tablet"),
)
_WILDCARDS = Number(
    "wildcards",
    say("Wildcards"),
    say("How many wildcards has {name} in all?"),
    "wildcard",
    optional=True,
    high=_LIMIT,
)
_EFFECTS = (
    Number("masks", say("Masks"), say("How many masks has {name}?"), "mask", optional=True, high=_LIMIT),
    Number(
        "swaps", say("Swaps"), say("How many swaps has {name} in all?"), "swap", optional=True, high=_LIMIT
    ),
    Number(
        "most_held",
        say("Most held"),
        say("How many “most held” symbols has {name} in all?"),
        "stack",
        optional=True,
        high=_LIMIT,
    ),
    Flag("aristotle", say("Aristotle"), say("Has {name} recruited Aristotle?"), "crown", optional=True),
)

# An effect grants the key of the science row that it adds to.
A_GEAR = Effect(say("A gear in the science row"), grants="gears")
A_COMPASS = Effect(say("A compass in the science row"), grants="compasses")
A_TABLET = Effect(say("A tablet in the science row"), grants="tablets")
A_WILDCARD = Effect(say("A wildcard in the science row"), grants="wildcards")


def _effect(seat: Seat, key: str) -> int:
    """The number given is the whole; without one, it is what other rows grant. So none counts twice."""
    return int(seat.counted("science").get(key, len(seat.grants(key))))


def _three(values: list[int]) -> solver.Symbols:
    return values[0], values[1], values[2]


def _rule(seat: Seat) -> Iterator[Term]:
    own = [seat.part("science", symbol.key) for symbol in SYMBOLS]
    effects = {field.key: _effect(seat, field.key) for field in (_WILDCARDS, *_EFFECTS)}
    copied: list[list[Fact]] = [
        [city.part("science", symbol.key) for symbol in SYMBOLS]
        for city in seat.neighbours
        if effects["masks"] and city.typed("science") != 0
    ]
    hand = solver.Hand(
        _three([int(fact) + len(seat.grants(symbol.key)) for fact, symbol in zip(own, SYMBOLS, strict=True)]),
        effects["wildcards"],
        effects["masks"],
        _three([sum(int(city[which]) for city in copied) for which in range(3)]),
        effects["swaps"],
        effects["most_held"],
        10 if effects["aristotle"] else 7,
    )
    holding = solver.best(hand)
    for symbol, fact, number in zip(SYMBOLS, own, holding, strict=True):
        added = number - int(fact)
        how = f"({fact} {'+' if added > 0 else '−'} {abs(added)})²" if added else f"{fact}²"
        yield Term(number * number, symbol.label, how, (fact,))
    sets = min(holding)
    yield Term(
        sets * hand.set_worth,
        say("Sets"),
        f"{sets} × {hand.set_worth}",
        tuple(fact for city in copied for fact in city),
    )
    for field in (*SYMBOLS, _WILDCARDS, *_EFFECTS):
        sources = seat.grants(field.key)
        number = effects.get(field.key, len(sources))
        if number and len(sources) == number:
            yield Term(0, field.label, say("{number} from {sources}", number=number, sources=sources))
        elif number:
            yield Term(0, field.label, say("{number}, used for the most points", number=number))


def _note(seat: Seat) -> Phrase | None:
    sources = tuple(
        source for field in (*SYMBOLS, _WILDCARDS, *_EFFECTS) for source in seat.grants(field.key)
    )
    if sources:
        return say("Typed points are taken to include what {sources} gave.", sources=sources)
    return say("Typed points are taken to include any wildcard or die.")


SCIENCE = Row(
    "science",
    say("Science"),
    Colour.GREEN,
    "flask",
    say(
        "Each symbol scores its number squared, and each set of gear, compass and tablet 7 more. "
        "Wildcards go wherever the total is highest."
    ),
    _rule,
    (*SYMBOLS, _WILDCARDS),
    counted_first=lambda seat: True,
    nothing={symbol.key: 0 for symbol in SYMBOLS},
    note=_note,
)
EXPANDED_SCIENCE = replace(
    SCIENCE,
    fields=SCIENCE.fields + _EFFECTS,
    help=say(
        "Each symbol scores its number squared, and each set 7 more, or 10 with Aristotle. A mask copies a "
        "neighbour's green card, taken here as each card once (not confirmed). A swap may turn one symbol "
        "into another. “Most held” adds one of the symbol held most. They are played in the order that "
        "scores best."
    ),
)


def green_cards(seat: Seat) -> int | None:
    """In the base game each green card shows one symbol. The players say whether a green die is a card."""
    facts = [seat.part("science", symbol.key) for symbol in SYMBOLS]
    if seat.game.expansions or any(seat.grants(symbol.key) for symbol in SYMBOLS):
        return None
    if seat.typed("science") == 0:
        return 0
    return None if any(fact.value is None for fact in facts) else sum(map(int, facts))


@cache
def _totals() -> frozenset[int]:
    """Every total of the base game: cards, then both wildcards, or one and a die's symbol."""
    totals = set()
    for a, b, c in product(range(CARDS_OF_A_SYMBOL + 1), repeat=3):
        hands = [solver.Hand((a, b, c), wildcards) for wildcards in range(MOST_WILDCARDS + 1)]
        hands += [solver.Hand((a + 1, b, c), wildcards) for wildcards in range(MOST_WILDCARDS)]
        totals |= {solver.points(solver.best(hand)) for hand in hands}
    return frozenset(totals)


def _too_many(seat: Seat) -> Iterator[Phrase]:
    counted = seat.counted("science")
    if any(counted.get(symbol.key, 0) > CARDS_OF_A_SYMBOL for symbol in SYMBOLS):
        yield say("A city holds at most {most} green cards of one symbol.", most=CARDS_OF_A_SYMBOL)
    if counted.get("wildcards", 0) > MOST_WILDCARDS:
        yield say("A city holds at most {most} wildcards.", most=MOST_WILDCARDS)


def _too_few(seat: Seat) -> Iterator[Phrase]:
    for field in (_WILDCARDS, *_EFFECTS):
        sources = seat.grants(field.key)
        if seat.counted("science").get(field.key, len(sources)) < len(sources):
            yield say_n(
                "{label}: fewer are counted than the {n} from {sources}.",
                "{label}: fewer are counted than the {n} from {sources} together.",
                len(sources),
                label=field.label,
                sources=sources,
            )


SCIENCE_CHECKS = (
    possible_points(
        "science", lambda seat, points: points in _totals(), say("No symbols give {points} points.")
    ),
    each_seat("science-cards", "science", _too_many),
    each_seat("science-granted", "science", _too_few),
)
