"""Edifice, for either edition of 7 Wonders."""

from dataclasses import replace

from scoring.game import Board, Colour, Row
from scoring.games.seven_wonders import expansion
from scoring.phrases import say

_ROW = Row(
    "edifice",
    say("Edifice"),
    Colour.BROWN,
    "arch",
    say("Rewards and penalties from the edifices. The sum may be negative."),
    negative=True,
)

DECLARES = (
    replace(
        expansion("edifice", say("Edifice"), _ROW),
        boards=(Board("carthage", say("Carthage"), icon="anchor"), Board("ur", say("Ur"), icon="ur")),
        bgg_ids=(378839,),
        order=13,
    ),
)
