"""Pantheon, for 7 Wonders Duel."""

from dataclasses import replace

from scoring.checks import possible_points
from scoring.fields import Number
from scoring.game import Colour, Expansion, Row
from scoring.games.duel import GUILDS
from scoring.parts.scale import scale_row
from scoring.phrases import say

_TEMPLES = (0, 5, 12, 21)

DECLARES = (
    Expansion(
        "pantheon",
        say("Pantheon"),
        games=("duel",),
        rows=(
            replace(GUILDS, hidden=True),
            scale_row(
                Row(
                    "temples",
                    say("Temples"),
                    Colour.NAVY,
                    "temple",
                    say("1, 2 or 3 grand temples are worth 5, 12 or 21 points. They replace the guilds."),
                ),
                Number("held", say("Grand temples"), say("How many grand temples has {name}?"), "temple"),
                _TEMPLES,
            ),
            Row("gods", say("Gods"), Colour.ROSE, "bolt", say("The points of the gods that you called on.")),
        ),
        checks=(
            possible_points(
                "temples",
                lambda seat, points: points in _TEMPLES,
                say("No grand temples give {points} points."),
            ),
            possible_points(
                "guilds",
                lambda seat, points: points == 0,
                say("Grand temples replace the guilds, yet these score {points}."),
            ),
        ),
        order=30,
    ),
)
