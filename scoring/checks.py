"""The checks that hold in every game, and the means to declare a game's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from scoring.game import Check, Game
from scoring.phrases import Phrase, say, say_n
from scoring.seat import Problem, Seat


def each_seat(check_id: str, row: str, find: Callable[[Seat], Iterable[Phrase]]) -> Check:
    """A check of one player's row, made for each player who has filled it."""
    return Check(
        check_id,
        lambda seats: (
            seat.problem(row, phrase) for seat in seats if row in seat.own.rows for phrase in find(seat)
        ),
    )


def possible_points(row: str, possible: Callable[[Seat, int], bool], why: Phrase) -> Check:
    """Marks typed points that cannot occur. `why` has a `{points}` slot."""

    def find(seat: Seat) -> Iterator[Phrase]:
        points = seat.typed(row)
        wrong_sign = points is not None and points < 0 and not seat.game.rows[row].negative
        if points is not None and not wrong_sign and not possible(seat, points):
            yield why.fill(points=points)

    return each_seat(f"{row}-points", row, find)


def only_one(check_id: str, row: str, has: Callable[[Seat], object], why: Phrase) -> Check:
    """Marks everyone who has something that at most one player can have. `why` has a `{names}` slot."""

    def find(seats: Sequence[Seat]) -> Iterator[Problem]:
        holders = [seat for seat in seats if has(seat)]
        if len(holders) > 1:
            names = tuple(seat.title for seat in holders)
            yield from (seat.problem(row, why.fill(names=names)) for seat in holders)

    return Check(check_id, find)


def players_allowed(game: Game) -> Phrase:
    if len(game.players) == 1:
        return say_n("This game is for {n} player.", "This game is for {n} players.", game.players[0])
    return say("This game is for {least} to {most} players.", least=game.players[0], most=game.players[-1])


def _player_count(seats: Sequence[Seat]) -> Iterator[Problem]:
    if len(seats) not in seats[0].game.players:
        yield Problem(None, None, players_allowed(seats[0].game))


def _boards_once(seats: Sequence[Seat]) -> Iterator[Problem]:
    used = [seat.own.board for seat in seats]
    for board in seats[0].game.boards:
        if used.count(board.id) > 1:
            names = tuple(seat.title for seat in seats if seat.own.board == board.id)
            phrase = say(
                "There is one {board} board, but {names} each have it.", board=board.label, names=names
            )
            yield Problem(None, "wonder" if "wonder" in seats[0].game.rows else None, phrase)


def _signs(seats: Sequence[Seat]) -> Iterator[Problem]:
    for seat in seats:
        for row in seat.game.own_rows:
            points = seat.typed(row.id) or 0
            if points < 0 and not row.negative:
                yield seat.problem(row.id, say("This row cannot be negative."))
            elif points > 0 and not row.positive:
                yield seat.problem(row.id, say("This row is zero or negative."))


def _still_needed(seats: Sequence[Seat]) -> Iterator[Problem]:
    for seat in seats:
        for row in seat.own.rows:
            for at in seat.needs(row):
                yield Problem(
                    seat.name, row, say("Still needed: {question}", question=seat.question(at)), (at,)
                )


ALWAYS = (
    Check("player-count", _player_count),
    Check("boards-once", _boards_once),
    Check("signs", _signs),
    Check("still-needed", _still_needed),
)
