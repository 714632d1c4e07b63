"""Medals, for 7 Wonders Architects, and its expert variant."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.boards import Board, Stage
from scoring.cards import Card, Colour, Picture
from scoring.checks import possible_points
from scoring.fields import Number
from scoring.game import Check, Elsewhere, Expansion, Game, Topic, merged
from scoring.games.architects import (
    CULTURE,
    POINTLESS_TOKENS,
    SCORING_TOKENS,
    STAGES,
    pointless,
    progress_row,
)
from scoring.parts.cards import per
from scoring.parts.scale import each_row
from scoring.phrases import say
from scoring.rows import Row, Typed
from scoring.seat import Problem, Seat

_MEDAL = 4
_NEXT_TO_A_PLAYER = 2
_FOR_ANYBODY = 2

# Neither the points nor the levels of these boards are confirmed, so any stages may stand.
_UNCONFIRMED = (Stage(None, 1),) * STAGES

_TOKENS = (
    *merged(
        SCORING_TOKENS,
        (
            replace(
                CULTURE,
                copies=3,
                effect=replace(
                    CULTURE.effect,
                    text=say("4 points for one, 12 for two, 16 for three"),
                    picture=Picture(("temple",), "4/12/16"),
                ),
            ),
        ),
    ),
    Card("grey-cards", say("Grey cards"), per(Colour.GREY, points=2)),
    *POINTLESS_TOKENS,
    pointless("peek", say("Peek"), say("Look at the central deck each turn")),
    pointless("keep-horns", say("Keep horns"), say("Red cards with horns survive battles")),
)


def _medals_exist(spare: int) -> Check:
    def find(game: Game, seats: Sequence[Seat]) -> Iterator[Problem]:
        medals = [max(seat.points("medals") or 0, 0) // _MEDAL for seat in seats]
        most = _NEXT_TO_A_PLAYER + spare
        for seat, number in zip(seats, medals, strict=True):
            if number > most:
                yield seat.problem("medals", say("A player can win at most {most} medals.", most=most))
        beyond_reach = sum(max(number - _NEXT_TO_A_PLAYER, 0) for number in medals)
        if sum(medals) > len(seats) + spare or (beyond_reach > spare and max(medals) <= most):
            yield Problem(None, "medals", say("More medals are counted than these players could take."))

    return Check("medals-exist", find)


_MEDALS = Expansion(
    "medals",
    say("Medals"),
    games=("architects",),
    rows=(
        progress_row(_TOKENS),
        each_row(
            Row(
                "medals",
                say("Medals"),
                Colour.PURPLE,
                "medal",
                say("4 points for each medal. One lies between each two neighbours."),
                Typed(
                    say("Points from medals"),
                    say("Your points from medals"),
                    range(0, (_NEXT_TO_A_PLAYER + _FOR_ANYBODY) * _MEDAL + 1, _MEDAL),
                ),
            ),
            (
                Number(
                    "held", say("Medals"), say("Your medals"), "medal", usual=_NEXT_TO_A_PLAYER + _FOR_ANYBODY
                ),
                _MEDAL,
            ),
        ),
    ),
    boards=(
        Board(
            "rome",
            say("Rome"),
            {None: _UNCONFIRMED},
            "rome",
            say("Take a card from an opponent, who gets the top card of the central deck."),
        ),
        Board(
            "ur",
            say("Ur"),
            {None: _UNCONFIRMED},
            "ur",
            say("Take the cat, then one of the three cards on offer."),
        ),
    ),
    checks=(
        possible_points(
            "medals", lambda seat, points: points % _MEDAL == 0, say("No medals give {points} points.")
        ),
        _medals_exist(0),
    ),
    layout=(lambda players: say("{number} medals, one between each two neighbours", number=players),),
    topics=(
        Topic(
            say("The twelve medals"),
            say(
                "Each asks for at least this:\n3 blue cards\n3 green cards\n3 grey cards\n3 red cards\na "
                "green, a yellow, a blue and a red card\na yellow card, a blue one with a cat and a red one "
                "with a horn\n7 cards\n3 stages\n2 stages and the cat\n2 progress tokens\na progress token, "
                "a military token and the cat\n2 military tokens from one battle"
            ),
        ),
        Topic(
            say("The new progress tokens"),
            say(
                "Their printed names are not confirmed, so Grey cards, Peek and Keep horns are named here by "
                "their effect."
            ),
        ),
    ),
    elsewhere=Elsewhere(
        "7 Wonders: Architects – Medals",
        (),
        {
            "": "médailles, medaillen",
            "board.rome": "roma",
            "medals": "medal, médaille, médailles, medaille, medaillen",
        },
    ),
    order=20,
)
_EXPERT = Expansion(
    "medals-expert",
    say("Expert medals"),
    games=("architects",),
    implies=("medals",),
    checks=(_medals_exist(_FOR_ANYBODY),),
    layout=(lambda players: say("{number} more medals that anybody may take", number=_FOR_ANYBODY),),
    order=21,
)

DECLARES = (_MEDALS, _EXPERT)
