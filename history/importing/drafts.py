"""A play as another program or a spreadsheet tells it, and the play of ours that it becomes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from history.importing.cells import Points, added
from history.importing.plan import Plan, Unreadable, Where
from scoring import Play, Refusal, Result, read_play, score
from scoring.catalogue import expansions_of, fullest, game_for
from scoring.fields import MOST_COUNT
from scoring.game import OTHER, Entry
from scoring.phrases import say
from scoring.play import LONGEST_NOTE, name_key


@dataclass(slots=True)
class DraftPlayer:
    where: Where
    name: str
    board: str | None = None
    side: str | None = None
    rows: dict[str, Entry] = field(default_factory=dict)
    city: dict[str, int] = field(default_factory=dict)
    total: int | None = None
    place: int | None = None
    won: bool = False

    def add(self, row: str, points: Points) -> None:
        """A second figure for a row makes it a sum."""
        before = self.rows.get(row)
        if isinstance(before, int | tuple):
            points = tuple(term for part in (before, points) for term in _terms(part))
        self.rows[row] = points if len(_terms(points)) <= MOST_COUNT else added(points)


@dataclass(slots=True)
class Draft:
    where: Where
    game: str
    players: list[DraftPlayer]
    expansions: list[str] = field(default_factory=list)
    id: str | None = None
    played_at: str | None = None
    note: str | None = None
    ending: str | None = None
    totals_rule: bool = False
    """What a total has beyond the rows goes to `other`. Otherwise the rows count, and the total is a slip."""
    exact: bool = False
    """It comes from our own export, so its names, zeros and places mean just what they say."""


def _terms(points: Points) -> tuple[int, ...]:
    return (points,) if isinstance(points, int) else points


def tell_apart(players: Sequence[DraftPlayer]) -> None:
    """Numbers the players who share a name, as anonymous ones do."""
    taken = {name_key(player.name) for player in players}
    numbers: dict[str, int] = {}
    for player in players:
        key = name_key(player.name)
        numbers[key] = numbers.get(key, 0) + 1
        if numbers[key] > 1:
            while f"{key} {numbers[key]}" in taken:
                numbers[key] += 1
            player.name = f"{player.name} {numbers[key]}"


def _fit_rows(draft: Draft, plan: Plan) -> None:
    """Points in an expansion's row bring that expansion; a zero there only says that it was not in play."""
    rows = game_for(draft.game, draft.expansions).rows
    strange = [(player, row) for player in draft.players for row in player.rows if row not in rows]
    for player, row in strange:
        if player.rows[row] != 0 and row not in rows and row in fullest(draft.game).rows:
            offers = expansions_of(draft.game).values()
            draft.expansions.append(next(one.id for one in offers if any(r.id == row for r in one.rows)))
            rows = game_for(draft.game, draft.expansions).rows
    for player, row in strange:
        if row not in rows and (points := player.rows.pop(row)) and not isinstance(points, dict):
            player.add(OTHER.id, points)
            moved = say("This game has no row {row}, so {name}'s points in it count under Other.")
            plan.remark(player.where, moved.fill(row=row, name=player.name))


def _play(draft: Draft, places: Sequence[int | None] = ()) -> Play:
    players: list[dict[str, Any]] = [
        {
            "name": player.name,
            "board": player.board,
            "side": player.side,
            "rows": player.rows,
            "city": player.city,
            "total": None if player.rows else player.total,
            "place": places[index] if places else None,
        }
        for index, player in enumerate(draft.players)
    ]
    data = {"id": draft.id, "game": draft.game, "expansions": draft.expansions, "players": players}
    winners = [player.name for player in draft.players if player.won or player.place == 1]
    if draft.ending and len(winners) != 1:
        raise Refusal(say("The game ended early, and the file does not say who won it."))
    ended_by = {"kind": draft.ending, "winner": winners[0]} if draft.ending else None
    return read_play({**data, "played_at": draft.played_at, "note": draft.note, "ended_by": ended_by})


def _check_totals(draft: Draft, result: Result, plan: Plan) -> bool:
    """Reports each total that is not the sum of its rows, and returns whether any row was changed."""
    changed = False
    for player, standing in zip(draft.players, result.players, strict=True):
        if player.total is None or standing.total is None or player.total == standing.total:
            continue
        if draft.totals_rule:
            player.add(OTHER.id, player.total - standing.total)
            changed = True
            text = say("The rows give {name} {sum} of {total} points. The rest counts under Other.")
        else:
            text = say("The file's total of {total} for {name} is not the sum of the rows. {sum} counts.")
        plan.remark(player.where, text.fill(name=player.name, total=player.total, sum=standing.total))
    return changed


def _recorded(draft: Draft) -> list[int | None] | None:
    """Every place, if the file gives places that agree with its winners."""
    places = [player.place for player in draft.players]
    winners = [player.won for player in draft.players]
    if not any(places) or (any(winners) and winners != [place == 1 for place in places]):
        return None
    if draft.exact or None in places:
        return places
    # Some count 1, 1, 2 where we count 1, 1, 3.
    return [1 + sum((other or 0) < (place or 0) for other in places) for place in places]


def _placed(draft: Draft, play: Play, result: Result, plan: Plan) -> Play:
    """The play with the fewest recorded places that make it come out as the file says."""
    places = _recorded(draft)
    winners = [place == 1 for place in places] if places else [player.won for player in draft.players]

    def agrees(outcome: Result) -> bool:
        if places:
            return all(place in (None, one.place) for place, one in zip(places, outcome.players, strict=True))
        return winners == [one.place == 1 for one in outcome.players]

    if draft.ending or not (places or any(winners)) or agrees(result):
        return play
    play = _play(draft, [1 if won else None for won in winners])
    if places and not agrees(score(play)):
        play = _play(draft, places)
    scored = [(one.place, one.total) for one in score(play).players if one.place and one.total is not None]
    if any(one[0] < other[0] and one[1] < other[1] for one, other in permutations(scored, 2)):
        plan.remark(draft.where, say("The recorded places do not fit the points. They are kept as recorded."))
    return play


def finish(draft: Draft, plan: Plan) -> Play:
    """Raises `Unreadable` if the draft is no play."""
    if draft.note and len(draft.note) > LONGEST_NOTE:
        draft.note = draft.note[:LONGEST_NOTE]
        plan.remark(draft.where, say("The note is cut to {most} characters.", most=LONGEST_NOTE))
    try:
        _fit_rows(draft, plan)
        play = _play(draft)
        result = score(play)
        if _check_totals(draft, result, plan):
            play = _play(draft)
            result = score(play)
        return _placed(draft, play, result, plan)
    except Refusal as refusal:
        raise Unreadable(draft.where, refusal.phrase) from None


def typed_sum(player: DraftPlayer) -> int | None:
    """The sum of the rows, if there are any and all are plain points."""
    points = [added(entry) for entry in player.rows.values() if not isinstance(entry, dict)]
    return sum(points) if points and len(points) == len(player.rows) else None
