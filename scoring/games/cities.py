"""Cities, for either edition of 7 Wonders."""

from dataclasses import replace

from scoring.game import Board, Colour, Row, merged
from scoring.games.first_edition import for_both_editions
from scoring.games.seven_wonders import board, expansion
from scoring.parts.wonder import in_order
from scoring.phrases import say

_SECOND, _FIRST = for_both_editions(
    replace(
        expansion(
            "cities",
            say("Cities"),
            Row(
                "black",
                say("Black"),
                Colour.BLACK,
                "hood",
                say("The points of your black cards. Masks count in the science row."),
            ),
            Row(
                "debt",
                say("Debt"),
                Colour.BROWN,
                "debt",
                say("Your debt tokens: zero or negative."),
                negative=True,
                positive=False,
            ),
        ),
        boards=(
            board("petra", say("Petra"), in_order(3, 7, 7), in_order(3, 14), "temple"),
            board("byzantium", say("Byzantium"), in_order(3, 4, 7), in_order(4, 6), "arch"),
        ),
        bgg_ids=(111661,),
        order=11,
    )
)

# Byzantium's figures are confirmed for the second edition only.
_UNCONFIRMED = Board("byzantium", say("Byzantium"), icon="arch")

DECLARES = (_SECOND, replace(_FIRST, boards=merged(_FIRST.boards, (_UNCONFIRMED,)), most_players=8))
