"""Coins: a point for each whole three."""

from collections.abc import Iterator

from scoring.fields import MOST_COINS, Number
from scoring.game import Colour, Count, Row, TieBreak
from scoring.phrases import say
from scoring.seat import Address, Seat, Term

_HELD = Number("held", say("Coins held"), say("How many coins has {name}?"), "coin", high=MOST_COINS)


def _rule(seat: Seat) -> Iterator[Term]:
    coins = seat.part("coins", "held")
    yield Term(int(coins) // 3, _HELD.label, f"{coins} ÷ 3", (coins,))


def coin_span(seat: Seat) -> tuple[int, int]:
    """Coin points leave three amounts open."""
    if (coins := seat.part("coins", "held").value) is not None:
        return coins, coins
    points = seat.typed("coins")
    return (0, MOST_COINS) if points is None or points < 0 else (3 * points, 3 * points + 2)


def _threes(seat: Seat) -> int | None:
    least, most = coin_span(seat)
    return least // 3 if least // 3 == most // 3 else None


COINS = Row(
    "coins",
    say("Coins"),
    Colour.COPPER,
    "coin",
    say("1 point for each whole 3 coins."),
    _rule,
    (_HELD,),
    counted_first=lambda seat: True,
    nothing={"held": 0},
)
COINS_HELD = Count("coins", _HELD, say("for each coin"), row="coins")
THREE_COINS = Count("three-coins", _HELD, say("for each 3 coins"), row="coins", counted=_threes)
MOST_COINS_WIN = TieBreak(
    "coins",
    "coins",
    coin_span,
    lambda seat: Address(seat.index, "coins", "held"),
    won=say("Level on {total}, {name} wins with {own} coins to {other}."),
    needed=say("{names} are level on {total}: the coins they hold decide."),
    text=say(
        "Of players with the same total, the one who holds more coins is ahead: coins, not coin points."
    ),
)
