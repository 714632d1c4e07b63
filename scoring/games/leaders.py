"""Leaders, for either edition of 7 Wonders."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from scoring.fields import Cards
from scoring.game import Board, Card, Colour, Count, Effect, Row
from scoring.games.first_edition import for_both_editions
from scoring.games.seven_wonders import STAGES, board, expansion
from scoring.parts.cards import card_row, copies_exist, flat, held, per, per_set, worth
from scoring.parts.coins import COINS_HELD, THREE_COINS, coin_span
from scoring.parts.counts import COUNTS
from scoring.parts.science import A_COMPASS, A_GEAR, A_TABLET
from scoring.parts.wonder import in_order
from scoring.phrases import Phrase, say
from scoring.seat import Address, Fact, Seat, Term

_BASE_COLOURS = (
    Colour.BROWN,
    Colour.GREY,
    Colour.BLUE,
    Colour.YELLOW,
    Colour.RED,
    Colour.GREEN,
    Colour.PURPLE,
)


def _from_victories(text: Phrase, points: Callable[[tuple[int, ...]], int]) -> Effect:
    def rule(seat: Seat) -> Iterator[Term]:
        counted = seat.counted("military")
        tokens = counted.get("victories", ())
        fact = Fact(
            Address(seat.index, "military", "victories"),
            len(tokens) if counted else None,
            fixed=bool(counted),
        )
        yield Term(
            points(tokens),
            how=say("victory tokens {tokens}", tokens=tokens) if tokens else None,
            facts=(fact,),
        )

    return Effect(text, rule)


def _ahead(count: Count) -> Effect:
    def span(seat: Seat, fact: Fact) -> tuple[int, int] | None:
        if fact.value is not None:
            return fact.value, fact.value
        return coin_span(seat) if count is COINS_HELD and seat.typed("coins") is not None else None

    def rule(seat: Seat) -> Iterator[Term]:
        cities = (seat, *seat.neighbours)
        facts = tuple(city.count(count.id) for city in cities)
        own, *others = (span(city, fact) for city, fact in zip(cities, facts, strict=True))
        wins = own is not None and all(other is not None and own[0] > other[1] for other in others)
        loses = own is not None and any(other is not None and own[1] <= other[0] for other in others)
        how = say("{own} against {others}", own=str(facts[0]), others=tuple(map(str, facts[1:])))
        used = tuple(fact for fact in facts if fact.value is not None or not (wins or loses))
        yield Term(5 if wins else 0, how=how, facts=used)

    return Effect(
        say("{things}: 5 points if you have more than each neighbour", things=count.field.label), rule
    )


def _undefeated(seat: Seat) -> Iterator[Term]:
    defeats = seat.count("defeats")
    yield Term(6 if defeats.value == 0 else 0, facts=(defeats,))


def _alone(seat: Seat) -> Iterator[Term]:
    yield Term(7 if len(held(seat, "leaders")) == 1 and not seat.counted("leaders").get("extra") else 0)


def _leader(name: Phrase, effect: Effect) -> Card:
    return Card(name.text.lower(), name, effect)


_LEADERS = (
    _leader(say("Sappho"), flat(2)),
    _leader(say("Aspasia"), flat(2)),
    _leader(say("Zenobia"), flat(3)),
    _leader(say("Nefertiti"), flat(4)),
    _leader(say("Cleopatra"), flat(5)),
    _leader(say("Phidias"), per(Colour.BROWN)),
    _leader(say("Nebuchadnezzar"), per(Colour.BLUE)),
    _leader(say("Varro"), per(Colour.YELLOW)),
    _leader(say("Hypatia"), per(Colour.GREEN)),
    _leader(say("Darius"), per(Colour.BLACK)),
    _leader(say("Praxiteles"), per(Colour.GREY, points=2)),
    _leader(say("Pericles"), per(Colour.RED, points=2)),
    _leader(say("Hiram"), per(Colour.PURPLE, points=2)),
    _leader(say("Amytis"), per(STAGES, points=2)),
    _leader(say("Alexander"), _from_victories(say("{points} for each victory token", points=worth(1)), len)),
    _leader(say("Midas"), per(THREE_COINS)),
    _leader(
        say("Gorgo"),
        _from_victories(
            say("One token's value for each pair of like victory tokens"),
            lambda tokens: sum(value * (number // 2) for value, number in Counter(tokens).items()),
        ),
    ),
    _leader(
        say("Justinian"),
        per_set(
            (Colour.BLUE, Colour.RED, Colour.GREEN),
            3,
            say("{points} for each set of a blue, a red and a green card"),
        ),
    ),
    _leader(say("Plato"), per_set(_BASE_COLOURS, 7, say("{points} for each set of the seven base colours"))),
    _leader(say("Phryne"), _ahead(COUNTS["blue"])),
    _leader(say("Cornelia"), _ahead(COUNTS["yellow"])),
    _leader(say("Eurypyle"), _ahead(COUNTS["red"])),
    _leader(say("Theano"), _ahead(COUNTS["green"])),
    _leader(say("Makeda"), _ahead(COINS_HELD)),
    _leader(say("Cynisca"), Effect(say("6 points if you have no defeat token"), _undefeated)),
    _leader(say("Agrippina"), Effect(say("7 points as your only leader"), _alone)),
    _leader(say("Euclid"), A_COMPASS),
    _leader(say("Ptolemy"), A_TABLET),
    _leader(say("Pythagoras"), A_GEAR),
    _leader(say("Aganice"), Effect(say("A swap in the science row"), grants="swaps")),
    _leader(say("Enheduania"), Effect(say("One more of the science symbol held most"), grants="most_held")),
    _leader(say("Aristotle"), Effect(say("A set of science symbols is worth 10"), grants="aristotle")),
)
_OTHER = Card("other", say("Another leader"), Effect(say("No points at the end")), copies=99)

_ROW = card_row(
    Row(
        "leaders",
        say("Leaders"),
        Colour.ROSE,
        "crown",
        say("Each leader scores by its own rule. Those with a science effect count in the science row."),
    ),
    Cards(
        "cards",
        say("Leaders"),
        say("Which leaders has {name}?"),
        "crown",
        options=(*sorted(_LEADERS, key=lambda card: card.id), _OTHER),
    ),
)


DECLARES = for_both_editions(
    replace(
        expansion("leaders", say("Leaders"), _ROW),
        boards=(
            board("roma", say("Roma"), in_order(4, 6), in_order(0, 3, 3), "rome"),
            Board("abu-simbel", say("Abu Simbel")),
        ),
        checks=(copies_exist("leaders"),),
        bgg_ids=(92539,),
        order=10,
    )
)
