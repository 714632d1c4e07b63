"""Babel, for either edition of 7 Wonders."""

from dataclasses import replace

from scoring.checks import possible_points
from scoring.fields import Number
from scoring.game import Colour, Row
from scoring.games.seven_wonders import expansion
from scoring.parts.scale import scale_row
from scoring.phrases import say

_TILES = (0, 2, 5, 10)
_TOWER = scale_row(
    Row(
        "tower",
        say("Tower"),
        Colour.OLIVE,
        "tower",
        say("1, 2 or 3 tower tiles are worth 2, 5 or 10 points."),
    ),
    Number("tiles", say("Tower tiles"), say("How many tower tiles has {name} built?"), "tower"),
    _TILES,
)
_PROJECTS = Row(
    "projects",
    say("Projects"),
    Colour.TEAL,
    "trowel",
    say("Rewards and penalties from the great projects. The sum may be negative."),
    negative=True,
)

DECLARES = (
    replace(
        expansion("babel", say("Babel"), _TOWER, _PROJECTS),
        checks=(
            possible_points(
                "tower", lambda seat, points: points in _TILES, say("No tower tiles give {points} points.")
            ),
        ),
        order=14,
    ),
)
