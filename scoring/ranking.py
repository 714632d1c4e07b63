"""Places, and what decided the first of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from scoring.phrases import Phrase, say, say_n
from scoring.play import Play
from scoring.seat import Problem, Seat


@dataclass(frozen=True, slots=True)
class Ranking:
    places: dict[int, int]
    """By seat. A player of whom nothing is known has none."""
    decided_by: str
    reason: Phrase
    problems: tuple[Problem, ...] = ()


def rank(play: Play, seats: Sequence[Seat], totals: Sequence[int | None]) -> Ranking:
    scored = {seat: total for seat, total in zip(seats, totals, strict=True) if total is not None}
    if play.ended_by:
        return _ended_early(play, seats)
    by_points = _by_points(scored)
    recorded = {index: player.place for index, player in enumerate(play.players) if player.place}
    return _as_recorded(recorded, by_points, seats) if recorded else by_points


def _names(seats: Sequence[Seat]) -> tuple[str | Phrase, ...]:
    return tuple(seat.title for seat in seats)


def _ended_early(play: Play, seats: Sequence[Seat]) -> Ranking:
    assert play.ended_by is not None
    kind, winner = play.ended_by.kind, play.ended_by.winner
    ending = next(ending for ending in play.rules.endings if ending.id == kind)
    unknown = Problem(None, None, say("This way to win needs an expansion that is not in play."))
    places = {seat.index: 1 if seat.index == play.early_winner else 2 for seat in seats}
    return Ranking(places, kind, ending.won.fill(name=winner), () if ending.in_play else (unknown,))


def _span(seat: Seat) -> tuple[int, int]:
    return seat.game.tie_break.span(seat) if seat.game.tie_break else (0, 0)


def _layers(level: list[Seat]) -> Iterator[list[Seat]]:
    """Seats of one total, best first. A layer holds those whom nobody left is sure to beat."""
    if len(level) == 1:
        yield level
        return
    while level:
        bar = max(_span(seat)[0] for seat in level)
        yield [seat for seat in level if _span(seat)[1] >= bar]
        level = [seat for seat in level if _span(seat)[1] < bar]


def _open_tie(layer: list[Seat], total: int) -> Problem | None:
    tie_break = layer[0].game.tie_break
    if tie_break is None or len(layer) == 1:
        return None
    unknown = [seat for seat in layer if _span(seat)[0] < _span(seat)[1]]
    # Filling a row would put that row in the place of a recorded total.
    asks = tuple(at for seat in unknown if (at := tie_break.ask(seat)).row is None or seat.own.rows)
    phrase = tie_break.needed.fill(names=_names(layer), total=total)
    return Problem(None, tie_break.row, phrase, asks) if unknown else None


def _by_points(totals: dict[Seat, int]) -> Ranking:
    if not totals:
        return Ranking({}, "unresolved", say("Nobody has a score yet."))
    in_order = sorted(totals, key=lambda seat: -totals[seat])
    layers = [layer for _, level in groupby(in_order, totals.get) for layer in _layers(list(level))]
    places: dict[int, int] = {}
    for layer in layers:
        places |= dict.fromkeys((seat.index for seat in layer), len(places) + 1)
    ties = [_open_tie(layer, totals[layer[0]]) for layer in layers]
    decided_by, reason = ("unresolved", ties[0].phrase) if ties[0] else _first_place(layers, totals)
    return Ranking(places, decided_by, reason, tuple(tie for tie in ties if tie))


def _first_place(layers: list[list[Seat]], totals: dict[Seat, int]) -> tuple[str, Phrase]:
    winner = layers[0][0]
    total = totals[winner]
    if len(layers[0]) > 1:
        shared = say("{names} are level on {total} and on the tie-break, and share the win.")
        return "shared", shared.fill(names=_names(layers[0]), total=total)
    if len(layers) == 1:
        return "points", say_n(
            "{name} scores {n} point.", "{name} scores {n} points.", total, name=winner.title
        )
    second = layers[1]
    if lead := total - totals[second[0]]:
        return "points", say_n(
            "{name} wins with {total}: {n} point ahead of {second}.",
            "{name} wins with {total}: {n} points ahead of {second}.",
            lead,
            name=winner.title,
            total=total,
            second=_names(second),
        )
    tie_break = winner.game.tie_break
    assert tie_break is not None
    own, other = _spelled(_span(winner)), _spelled(max(map(_span, second), key=lambda span: span[::-1]))
    return tie_break.id, tie_break.won.fill(name=winner.title, total=total, own=own, other=other)


def _spelled(span: tuple[int, int]) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}–{span[1]}"


def _as_recorded(recorded: dict[int, int], by_points: Ranking, seats: Sequence[Seat]) -> Ranking:
    """Recorded places stand, and the other players fill the places left, by their points."""
    values = list(recorded.values())
    taken = {place + step for place in values for step in range(values.count(place))}
    free = (place for place in count(1) if place not in taken)
    computed = by_points.places
    places = dict(recorded)
    rest = sorted((index for index in computed if index not in recorded), key=computed.__getitem__)
    for _, level in groupby(rest, computed.get):
        spots = {index: next(free) for index in level}
        places |= dict.fromkeys(spots, min(spots.values()))

    problems = [tie for tie in by_points.problems if any(at.seat not in recorded for at in tie.asks)]
    problems = [tie for tie in problems if len({places[at.seat] for at in tie.asks}) < len(tie.asks)]
    problems += [
        seats[index].problem(
            None, say("The place recorded for {name} does not fit the points.", name=seats[index].title)
        )
        for index in recorded
        if index in computed and any(_at_odds(index, other, places, computed) for other in computed)
    ]
    winners = [seats[index] for index in sorted(places) if places[index] == 1]
    agreed = {seat.index for seat in winners} == {index for index in computed if computed[index] == 1}
    if agreed and by_points.decided_by != "unresolved":
        return Ranking(places, by_points.decided_by, by_points.reason, tuple(problems))
    reason = say_n("{names} won, as recorded.", "{names} shared the win, as recorded.", len(winners) or 1)
    reason = reason.fill(names=_names(winners)) if winners else say("No winner was recorded.")
    return Ranking(places, "recorded", reason, tuple(problems))


def _at_odds(one: int, other: int, places: dict[int, int], computed: dict[int, int]) -> bool:
    """Whether one of the two is placed ahead of the other, who is ahead on points."""
    return (places[one] - places[other]) * (computed[one] - computed[other]) < 0
