"""Rows whose points come from one number."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.fields import Number
from scoring.game import Row
from scoring.parts.cards import times
from scoring.phrases import verbatim
from scoring.seat import Seat, Term


def scale_row(row: Row, field: Number, worth: Sequence[int]) -> Row:
    """`worth` has the points for none, one, two and so on; more than it lists cannot be given."""

    def rule(seat: Seat) -> Iterator[Term]:
        number = seat.part(row.id, field.key)
        yield Term(worth[int(number)], field.label, verbatim(str(number)), (number,))

    return replace(row, rule=rule, fields=(replace(field, high=len(worth) - 1),))


def each_row(row: Row, *worth: tuple[Number, int]) -> Row:
    """So many points for each piece of each kind. The pad asks for the pieces."""
    return replace(
        row,
        rule=lambda seat: (
            times(seat.part(row.id, field.key), points, field.label) for field, points in worth
        ),
        fields=tuple(field for field, _ in worth),
        counted_first=lambda seat: True,
        nothing={field.key: 0 for field, _ in worth},
    )
