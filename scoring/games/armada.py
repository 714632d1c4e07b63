"""Armada, for either edition of 7 Wonders."""

from dataclasses import replace

from scoring.game import Board, Colour, Row, Topic
from scoring.games.seven_wonders import expansion
from scoring.phrases import say

DECLARES = (
    replace(
        expansion(
            "armada",
            say("Armada"),
            Row(
                "naval",
                say("Naval"),
                Colour.NAVY,
                "ship",
                say("Your naval victory and defeat tokens. The sum may be negative."),
                negative=True,
            ),
            Row("islands", say("Islands"), Colour.OLIVE, "island", say("The points of your island cards.")),
            Row("fleet", say("Fleet"), Colour.TEAL, "anchor", say("The points that your fleet reached.")),
        ),
        boards=(Board("siracusa", say("Siracusa"), icon="ship"),),
        topics=(
            Topic(
                say("Guilds with Armada"),
                say(
                    "The 2018 box is said to cap each guild at 10 points. That is not confirmed, so no cap "
                    "is applied: if your rules have it, type the points."
                ),
            ),
        ),
        bgg_ids=(247315,),
        order=12,
    ),
)
