"""Armada, for either edition of 7 Wonders."""

from scoring.boards import Board
from scoring.cards import Colour
from scoring.game import Elsewhere, Expansion, Topic
from scoring.games.expanded import EDITIONS, MILITARY_LIMITS, expanded
from scoring.phrases import say
from scoring.rows import EITHER_SIGN, Row, Typed

_ROWS = (
    Row(
        "naval",
        say("Naval"),
        Colour.NAVY,
        "ship",
        say("Your naval victory and defeat tokens. The sum may be negative."),
        Typed(say("Naval points"), say("Your naval points"), EITHER_SIGN),
    ),
    Row(
        "islands",
        say("Islands"),
        Colour.OLIVE,
        "island",
        say("The points of your island cards."),
        Typed(say("Points from islands"), say("Your points from islands")),
    ),
    Row(
        "fleet",
        say("Fleet"),
        Colour.TEAL,
        "anchor",
        say("The points that your fleet reached."),
        Typed(say("Fleet points"), say("Your fleet points")),
    ),
)
_SIRACUSA = Board(
    "siracusa",
    say("Siracusa"),
    icon="ship",
    power=say("Its stages may be built in any order (not confirmed), so add up those that you built."),
    remembered=False,
)
_GUILD_CAP = Topic(
    say("Guilds with Armada"),
    say(
        "The 2018 box is said to cap each guild at 10 points. That is not confirmed, so no cap is applied: "
        "if your rules have it, type the points."
    ),
)

DECLARES = (
    expanded(
        Expansion(
            "armada",
            say("Armada"),
            EDITIONS,
            rows=_ROWS,
            boards=(_SIRACUSA,),
            # It adds red, green and blue cards to the decks.
            lifts=(*MILITARY_LIMITS, "science-points", "science-cards", "blue-points"),
            topics=(_GUILD_CAP,),
            elsewhere=Elsewhere(
                "7 Wonders: Armada",
                (247315,),
                {
                    "naval": "naval conflicts, naval conflict, navy, conflits navals, conflits maritimes, "
                    "seekonflikte, seeschlachten",
                    "islands": "island, island cards, île, îles, insel, inseln",
                    "fleet": "fleets, ships, shipyard, flotte, flottes, werft",
                    "board.siracusa": "syracuse, syrakus",
                },
                {"naval": "navalconflicts", "islands": "islandcards"},
            ),
            order=12,
        )
    ),
)
