"""Agora, for 7 Wonders Duel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.game import Addend, Check, Colour, Expansion, Row
from scoring.games.duel import POLITICS
from scoring.phrases import say
from scoring.seat import Problem, Seat

_CHAMBERS = (
    Addend(1, (say("Chamber 1"), say("Chamber 6"))),
    Addend(2, (say("Chamber 2"), say("Chamber 5"))),
    Addend(3, (say("Chamber 3"), say("Chamber 4"))),
)


def _chambers_exist(seats: Sequence[Seat]) -> Iterator[Problem]:
    most = sum(chamber.points * len(chamber.names) for chamber in _CHAMBERS)
    if sum(seat.points("senate") or 0 for seat in seats) > most:
        yield Problem(None, "senate", say("The six chambers are worth {most} points in all.", most=most))


DECLARES = (
    Expansion(
        "agora",
        say("Agora"),
        games=("duel",),
        rows=(
            Row(
                "senate",
                say("Senate"),
                Colour.TEAL,
                "senate",
                say("The chambers that you hold, worth 1, 2, 3, 3, 2 and 1. Holding all six wins at once."),
                addends=_CHAMBERS,
            ),
        ),
        checks=(Check("chambers-exist", _chambers_exist),),
        endings=(replace(POLITICS, in_play=True),),
        order=31,
    ),
)
