"""A play as another program or a spreadsheet tells it, before it is checked."""

from dataclasses import dataclass, field

from history.formats.parts.cells import Points, added, terms_of
from history.formats.parts.report import Where
from scoring.reading import MOST_COUNT
from scoring.seat import Value


@dataclass(slots=True)
class DraftPlayer:
    where: Where
    name: str
    board: str | None = None
    side: str | None = None
    rows: dict[str, Points | dict[str, Value]] = field(default_factory=dict)
    city: dict[str, int] = field(default_factory=dict)
    total: int | None = None
    place: int | None = None
    won: bool = False
    team: str | None = None
    source_id: str | None = None
    """The other program's id of this person, which keeps namesakes apart."""

    def add(self, row: str, points: Points) -> None:
        """A second figure for a row makes it a sum."""
        before = self.rows.get(row)
        if isinstance(before, int | tuple):
            points = terms_of(before) + terms_of(points)
        self.rows[row] = points if isinstance(points, int) or len(points) <= MOST_COUNT else added(points)

    @property
    def row_sum(self) -> int | None:
        """The sum of the rows, if there are any and all are plain points."""
        points = [added(entry) for entry in self.rows.values() if not isinstance(entry, dict)]
        return sum(points) if points and len(points) == len(self.rows) else None

    @property
    def has_points(self) -> bool:
        return bool(self.total) or any(self.rows.values())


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
    number: int = 0
    """The file's own number of the play, which orders the plays of a day."""
    totals_rule: bool = False
    """What a total has beyond the rows goes to `other`. Otherwise the rows count, and the total is a slip."""
    one_table: bool = True
    """The file says that these players sat together. A common date or round does not."""
    parted: bool = False
    """Something parts its players, such as an empty column, with enough for a table on each side."""
    exact: bool = False
    """It comes from our own export, so its names, zeros and places mean just what they say."""
    as_typed: str = ""
    """The play as JSON, which our export adds where a row counts up to more than can be typed."""
