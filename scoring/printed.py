"""Printed points that the players read off their own board, stage by stage, and need type only once."""

from collections.abc import Mapping

from scoring.edits import with_value
from scoring.fields import Value
from scoring.parts.wonder import PRINTED, built_stages, printed_on
from scoring.play import Play, name_key
from scoring.seat import Address, Seat, seats_of

Memory = Mapping[str, int]


def memory_key(seat: Seat, stage: int) -> str:
    return f"{seat.game.id}/{name_key(seat.own.board or '')}/{seat.own.side or ''}/{stage}"


def figure_of(seat: Seat, stage: int, memory: Memory) -> int | None:
    """What the players typed for this stage of this board, or else its confirmed figure."""
    stages = seat.stages or ()
    known = stages[stage - 1].points if stage <= len(stages) else None
    return memory.get(memory_key(seat, stage), known) if seat.own.board else None


def with_printed(play: Play, index: int, memory: Memory) -> Play:
    """Gives the seat's built stages their remembered points, where these say more than the game knows."""
    seat = seats_of(play)[index]
    built = built_stages(seat)
    figures = [figure_of(seat, stage, memory) for stage in built]
    points = None if None in figures or not built else sum(figure or 0 for figure in figures)
    known = printed_on(seat.stages, built) if seat.stages else None
    return with_value(play, Address(index, "wonder", PRINTED.key), None if points == known else points)


def with_stages(play: Play, at: Address, built: Value, memory: Memory) -> Play:
    """Other stages are built, so whatever was said of the earlier ones goes."""
    play = with_value(with_value(play, Address(at.seat, at.row, "stages"), None), at, built)
    return with_printed(play, at.seat, memory)
