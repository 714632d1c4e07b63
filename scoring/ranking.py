"""Places, and what decided the first of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby

from scoring.game import TieBreak
from scoring.phrases import Phrase, say, say_n
from scoring.play import Play
from scoring.seat import Problem, Seat


@dataclass(slots=True, eq=False)
class Contender:
    """Who takes a place: a player, or a team."""

    seats: tuple[Seat, ...]
    total: int | None
    recorded: int | None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name or "" for seat in self.seats)

    @property
    def title(self) -> str:
        return " & ".join(self.names)


@dataclass(frozen=True, slots=True)
class Ranking:
    places: dict[Contender, int]
    """A contender of whom nothing is known has none."""
    decided_by: str
    headline: Phrase
    """Who won: "Tom wins"."""
    detail: Phrase
    """How: "57 points, 1 ahead of Ida."."""
    problems: tuple[Problem, ...] = ()

    @property
    def reason(self) -> Phrase:
        return say("{headline}. {detail}", headline=self.headline, detail=self.detail)


def contenders_of(play: Play, seats: Sequence[Seat], totals: Sequence[int | None]) -> list[Contender]:
    """The teams in order of their first seat, or without teams each player."""
    if play.players[0].team is None:
        each = zip(seats, totals, play.players, strict=True)
        return [Contender((seat,), total, player.place) for seat, total, player in each]
    members: dict[str | None, list[int]] = {}
    for index, player in enumerate(play.players):
        members.setdefault(player.team, []).append(index)
    found = []
    for indexes in members.values():
        known = [total for index in indexes if (total := totals[index]) is not None]
        recorded = [place for index in indexes if (place := play.players[index].place)]
        own = tuple(seats[index] for index in indexes)
        found.append(Contender(own, sum(known) if known else None, min(recorded, default=None)))
    places = sorted(team.recorded for team in found if team.recorded)
    if len(places) == len(found):
        # Other programs count a team's place in players: 1, 1, 3, 3.
        return [replace(team, recorded=places.index(team.recorded or 0) + 1) for team in found]
    return found


def rank(play: Play, contenders: Sequence[Contender]) -> Ranking:
    if play.ended_by:
        return _ended_early(play, play.ended_by.kind, contenders)
    by_points = _by_points(contenders, None if play.players[0].team else play.rules.tie_break)
    return _as_recorded(contenders, by_points) if any(one.recorded for one in contenders) else by_points


def _titles(some: Sequence[Contender]) -> tuple[str, ...]:
    return tuple(one.title for one in some)


def _headline(winners: Sequence[Contender]) -> Phrase:
    if not winners:
        return say("No winner")
    if len(winners) > 1:
        return say("{names} share the win", names=_titles(winners))
    names = winners[0].names
    return say("{names} win", names=names) if len(names) > 1 else say("{name} wins", name=names[0])


def _ended_early(play: Play, kind: str, contenders: Sequence[Contender]) -> Ranking:
    ending = next(ending for ending in play.rules.endings if ending.id == kind)
    unknown = Problem(None, None, say("This way to win needs an expansion that is not in play."))
    winners = [one for one in contenders if any(seat.index == play.early_winner for seat in one.seats)]
    places = {one: 1 if one in winners else 2 for one in contenders}
    return Ranking(places, kind, _headline(winners), ending.how, () if ending.in_play else (unknown,))


def _by_tie_break(level: list[Contender], tie_break: TieBreak | None) -> Iterator[list[Contender]]:
    """Splits contenders of one total into groups that share a place, best first.

    A group holds those whom nobody left is sure to beat.
    """
    if len(level) == 1 or tie_break is None:
        yield level
        return
    spans = {one: tie_break.span(one.seats[0]) for one in level}
    while level:
        bar = max(spans[one][0] for one in level)
        yield [one for one in level if spans[one][1] >= bar]
        level = [one for one in level if spans[one][1] < bar]


def _open_tie(group: list[Contender], tie_break: TieBreak | None) -> Problem | None:
    if tie_break is None or len(group) == 1:
        return None
    unknown = [seat for one in group for seat in one.seats if len(set(tie_break.span(seat))) > 1]
    # Filling a row would put that row in the place of a recorded total.
    asks = tuple(at for seat in unknown if (at := tie_break.ask(seat)).row is None or seat.own.rows)
    phrase = tie_break.needed.fill(names=_titles(group), total=group[0].total or 0)
    return Problem(None, tie_break.row, phrase, asks) if unknown else None


def _by_points(contenders: Sequence[Contender], tie_break: TieBreak | None) -> Ranking:
    in_order = sorted((one for one in contenders if one.total is not None), key=lambda one: -(one.total or 0))
    if not in_order:
        return Ranking({}, "unresolved", _headline(()), say("Nobody has a score yet."))
    levels = groupby(in_order, lambda one: one.total)
    groups = [group for _, level in levels for group in _by_tie_break(list(level), tie_break)]
    places: dict[Contender, int] = {}
    for group in groups:
        places |= dict.fromkeys(group, len(places) + 1)
    ties = [_open_tie(group, tie_break) for group in groups]
    problems = tuple(tie for tie in ties if tie)
    if ties[0]:
        return Ranking(places, "unresolved", say("A tie so far"), ties[0].phrase, problems)
    decided_by, detail = _first_place(groups, tie_break)
    return Ranking(places, decided_by, _headline(groups[0]), detail, problems)


def _first_place(groups: list[list[Contender]], tie_break: TieBreak | None) -> tuple[str, Phrase]:
    winner = groups[0][0]
    total = winner.total or 0
    points = say_n("{n} point", "{n} points", total)
    if len(groups[0]) > 1:
        shared = say("{points} each, and level on the tie-break too.") if tie_break else say("{points} each.")
        return "shared", shared.fill(points=points)
    if len(groups) == 1:
        return "points", say("{points}.", points=points)
    second = groups[1]
    if lead := total - (second[0].total or 0):
        return "points", say(
            "{points}, {lead} ahead of {second}.", points=points, lead=lead, second=_titles(second)
        )
    assert tie_break is not None
    other = max((tie_break.span(one.seats[0]) for one in second), key=lambda span: span[::-1])
    own = tie_break.span(winner.seats[0])
    return tie_break.id, tie_break.won.fill(total=total, own=_span_text(own), other=_span_text(other))


def _span_text(span: tuple[int, int]) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}–{span[1]}"


def _as_recorded(contenders: Sequence[Contender], by_points: Ranking) -> Ranking:
    """Recorded places stand, and the others fill the places left, by their points."""
    places = {one: one.recorded for one in contenders if one.recorded}
    values = list(places.values())
    taken = {place + step for place in values for step in range(values.count(place))}
    free = (place for place in count(1) if place not in taken)
    computed = by_points.places
    for _, level in groupby((one for one in computed if not one.recorded), computed.get):
        spots = {one: next(free) for one in level}
        places |= dict.fromkeys(spots, min(spots.values()))

    at_seat = {seat.index: one for one in contenders for seat in one.seats}
    problems = [
        tie
        for tie in by_points.problems
        if _left_open([at_seat[at.seat] for at in tie.asks if at_seat[at.seat].seats[0].own.rows], places)
    ]
    problems += [
        one.seats[0].problem(
            None, say("The place recorded for {name} does not fit the points.", name=one.title)
        )
        for one in contenders
        if one.recorded
        and one in computed
        and any((places[one] - places[other]) * (computed[one] - computed[other]) < 0 for other in computed)
    ]
    winners = [one for one in contenders if places.get(one) == 1]
    if (
        set(winners) == {one for one in computed if computed[one] == 1}
        and by_points.decided_by != "unresolved"
    ):
        return replace(by_points, places=places, problems=tuple(problems))
    detail = say("As recorded.") if winners else say("Nobody was recorded in first place.")
    return Ranking(places, "recorded", _headline(winners), detail, tuple(problems))


def _left_open(tied: Sequence[Contender], places: dict[Contender, int]) -> bool:
    """Whether some of these still share a place that was not recorded."""
    return not all(one.recorded for one in tied) and len({places[one] for one in tied}) < len(tied)
