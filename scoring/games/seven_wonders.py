"""7 Wonders, second edition."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from scoring.checks import each_seat, possible_points
from scoring.fields import Cards, Stages
from scoring.game import Addend, Board, Card, Check, Colour, Expansion, Game, Row, Side, Stage, Topic, merged
from scoring.parts.cards import NEIGHBOURS, OWN_AND_NEIGHBOURS, card_row, copies_exist, held, if_finished, per
from scoring.parts.coins import COINS, COINS_HELD, MOST_COINS_WIN, THREE_COINS
from scoring.parts.conflict import CONFLICT_CHECKS, DEFEATS, MILITARY
from scoring.parts.counts import COUNTS
from scoring.parts.dice import DICE_FIELDS, DICE_FIT, DICE_TOPICS, DICEOPOLIS, dice_grants, dice_points
from scoring.parts.science import A_WILDCARD, EXPANDED_SCIENCE, SCIENCE, SCIENCE_CHECKS, green_cards
from scoring.parts.wonder import PRINTED, STAGES_FIT, in_order, stage_grants, stage_points, wonder_counts
from scoring.phrases import Phrase, say
from scoring.seat import Problem, Seat

STAGES = COUNTS["stages"]
SPARE_GUILDS = 2


def board(
    board_id: str, label: Phrase, day: tuple[Stage, ...], night: tuple[Stage, ...], icon: str = ""
) -> Board:
    return Board(board_id, label, {"day": day, "night": night}, icon or board_id)


BOARDS = (
    board("alexandria", say("Alexandria"), in_order(3, 0, 7), in_order(0, 0, 7)),
    board(
        "babylon",
        say("Babylon"),
        in_order(3, 0, 7, grants={2: "wildcards"}),
        in_order(0, 0, grants={2: "wildcards"}),
    ),
    board("ephesos", say("Ephesos"), in_order(3, 0, 7), in_order(2, 3, 5)),
    board("gizah", say("Gizah"), in_order(3, 5, 7), in_order(3, 5, 5, 7)),
    board("halikarnassos", say("Halikarnassos"), in_order(3, 0, 7), in_order(2, 1, 0)),
    board("olympia", say("Olympia"), in_order(3, 0, 7), in_order(2, 3, 5)),
    board("rhodos", say("Rhodos"), in_order(3, 0, 7), in_order(3, 4)),
)

GUILD_CARDS = (
    Card("workers", say("Workers Guild"), per(Colour.BROWN, cities=NEIGHBOURS)),
    Card("craftsmen", say("Craftsmen Guild"), per(Colour.GREY, cities=NEIGHBOURS, points=2)),
    Card("magistrates", say("Magistrates Guild"), per(Colour.BLUE, cities=NEIGHBOURS)),
    Card("traders", say("Traders Guild"), per(Colour.YELLOW, cities=NEIGHBOURS)),
    Card("spies", say("Spies Guild"), per(Colour.RED, cities=NEIGHBOURS)),
    Card("philosophers", say("Philosophers Guild"), per(Colour.GREEN, cities=NEIGHBOURS)),
    Card("builders", say("Builders Guild"), per(STAGES, cities=OWN_AND_NEIGHBOURS)),
    Card(
        "shipowners",
        say("Shipowners Guild"),
        per(Colour.BROWN, Colour.GREY, Colour.PURPLE, each=say("for each brown, grey or purple card")),
    ),
    Card(
        "decorators",
        say("Decorators Guild"),
        if_finished(7, 0, say("7 points if every stage of your wonder is built")),
    ),
    Card("scientists", say("Scientists Guild"), A_WILDCARD),
)

YELLOW_CARDS = (
    Card("haven", say("Haven"), per(Colour.BROWN)),
    Card("chamber-of-commerce", say("Chamber of Commerce"), per(Colour.GREY, points=2)),
    Card("lighthouse", say("Lighthouse"), per(Colour.YELLOW)),
    Card("arena", say("Arena"), per(STAGES)),
    Card("ludus", say("Ludus"), per(Colour.RED)),
)

LATE_BLUE_CARDS = (
    Addend(5, (say("Aqueduct"), say("Gardens"))),
    Addend(6, (say("Senate"), say("Town Hall"))),
    Addend(7, (say("Pantheon"),)),
    Addend(8, (say("Palace"),)),
)

WONDER = Row(
    "wonder",
    say("Wonder"),
    Colour.STONE,
    "pyramid",
    say(
        "The points printed on the stages that you built, from left to right. Coins from a stage were paid "
        "during play."
    ),
    lambda seat: chain(stage_points(seat), dice_points(seat)),
    (
        Stages("stages", say("Stages"), say("Tap the last stage that {name} built."), "pyramid"),
        PRINTED,
        *DICE_FIELDS,
    ),
    counted_first=lambda seat: seat.own.board is not None,
    grants=lambda seat: chain(stage_grants(seat), dice_grants(seat)),
)
BLUE = Row(
    "blue",
    say("Blue"),
    Colour.BLUE,
    "column",
    say("The points printed on your blue cards. A city holds each name once."),
    addends=(
        Addend(3, (say("Altar"), say("Theater"), say("Well"), say("Baths"))),
        Addend(4, (say("Courthouse"), say("Temple"), say("Statue"))),
        *LATE_BLUE_CARDS,
    ),
    addends_count="blue",
)


def yellow_row(cards: tuple[Card, ...]) -> Row:
    row = Row(
        "yellow",
        say("Yellow"),
        Colour.YELLOW,
        "amphora",
        say("Some yellow cards of Age III count things in your own city, themselves included."),
    )
    return card_row(
        row,
        Cards(
            "cards", say("Cards"), say("Which of these yellow cards has {name}?"), "amphora", options=cards
        ),
    )


def guild_row(cards: tuple[Card, ...]) -> Row:
    row = Row(
        "guilds",
        say("Guilds"),
        Colour.PURPLE,
        "banner",
        say(
            "Each purple card scores by its own rule, and may count itself. A card tucked under a stage has "
            "no colour."
        ),
    )
    return card_row(
        row, Cards("cards", say("Guilds"), say("Which guilds has {name}?"), "banner", options=cards)
    )


def _purple_cards(seat: Seat) -> int | None:
    counted = seat.counted("guilds")
    return len(counted["cards"]) if "cards" in counted and not counted.get("extra") else None


@cache
def _sums(addends: tuple[Addend, ...]) -> set[int]:
    sums = {0}
    for addend in addends:
        sums = {before + addend.points * number for before in sums for number in range(len(addend.names) + 1)}
    return sums


def _guilds_in_use(seats: Sequence[Seat]) -> Iterator[Problem]:
    number, most = sum(len(held(seat, "guilds")) for seat in seats), len(seats[0].table) + SPARE_GUILDS
    if number > most:
        yield Problem(
            None,
            "guilds",
            say("{number} guilds are counted, and this game uses {most}.", number=number, most=most),
        )


def _counts_its_cards(row: str, colour: Colour) -> Check:
    def find(seat: Seat) -> Iterator[Phrase]:
        picked = len(held(seat, row))
        if seat.own.city.get(colour, picked) < picked:
            yield say("{cards}: fewer are counted than were picked here.", cards=COUNTS[colour].field.label)

    return each_seat(f"{row}-count", row, find)


TOPICS = (
    Topic(
        say("How a game goes"),
        say(
            "Everyone starts with 3 coins. Each of the three Ages deals 7 cards a player and lasts 6 turns. "
            "Each turn all choose one card and pass the rest: left in Age I, right in Age II, left in Age "
            "III. Use only the cards marked for your number of players or fewer. Finishing a wonder does not "
            "end the game."
        ),
    ),
    Topic(
        say("What to do with a card"),
        say(
            "Build it, tuck it under your board to build the next stage, or sell it for 3 coins. A city "
            "never has two buildings of one name."
        ),
    ),
    Topic(
        say("Resources, trade and chains"),
        say(
            "Production is never used up. A neighbour's resource costs 2 coins, which must be in hand when "
            "the turn starts. A chain symbol on a building that you own makes its successor free."
        ),
    ),
)

SEVEN_WONDERS = Game(
    "7-wonders",
    say("7 Wonders"),
    "pyramid",
    players=range(3, 8),
    own_rows=(WONDER, COINS, MILITARY, BLUE, yellow_row(YELLOW_CARDS), SCIENCE, guild_row(GUILD_CARDS)),
    tie_break=MOST_COINS_WIN,
    boards=(*BOARDS, DICEOPOLIS),
    sides=(Side("day", say("Day")), Side("night", say("Night"))),
    counts=merged(
        COUNTS.values(),
        (
            *wonder_counts(),
            DEFEATS,
            COINS_HELD,
            THREE_COINS,
            replace(COUNTS["green"], given_by="science", implied=green_cards),
            replace(COUNTS["purple"], implied=_purple_cards),
            replace(COUNTS["blue"], implied=lambda seat: 0 if seat.typed("blue") == 0 else None),
        ),
    ),
    checks=(
        STAGES_FIT,
        DICE_FIT,
        *CONFLICT_CHECKS,
        possible_points(
            "blue",
            lambda seat, points: points in _sums(seat.game.rows["blue"].addends),
            say("No blue cards add up to {points}."),
        ),
        *SCIENCE_CHECKS,
        copies_exist("yellow", in_each_city=True),
        _counts_its_cards("yellow", Colour.YELLOW),
        copies_exist("guilds"),
        _counts_its_cards("guilds", Colour.PURPLE),
        Check("guilds-in-use", _guilds_in_use),
    ),
    layout=(
        lambda players: say("3 coins for each player"),
        lambda players: say("{number} guilds, shuffled into Age III", number=max(players, 3) + SPARE_GUILDS),
    ),
    topics=TOPICS + DICE_TOPICS,
    bgg_ids=(316377, 68448),
    order=1,
)


def expansion(expansion_id: str, label: Phrase, *rows: Row) -> Expansion:
    """An expansion of either edition. They all add and remove military tokens and science symbols."""
    return Expansion(
        expansion_id,
        label,
        games=("7-wonders", "7-wonders-1e"),
        rows=(EXPANDED_SCIENCE, *rows),
        lifts=(
            "military-points",
            "military-tokens",
            "military-table",
            "science-points",
            "science-cards",
            "blue-points",
        ),
    )


DECLARES = (SEVEN_WONDERS,)
