"""Standings, boards and records of some plays.

Wins and ratings add up over any mix of games. Points are gathered only when all plays are of one variant.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field

from history.pacing import Pacer
from history.stats.rating import Ratings
from history.stats.summary import PlayerSummary, Summary, Variant, variant_of


@dataclass(slots=True)
class Mean:
    """The mean of the figures that were given. A blank is not a 0."""

    count: int = 0
    sum: int = 0

    def add(self, figure: int) -> None:
        self.count += 1
        self.sum += figure

    @property
    def value(self) -> float | None:
        return self.sum / self.count if self.count else None


@dataclass(slots=True)
class Tally:
    """The plays, wins and totals of a player or a board. A shared win is a whole win."""

    plays: int = 0
    contests: int = 0
    """The plays that had a winner and more than one player."""
    wins: int = 0
    chances: float = 0
    totals: Mean = field(default_factory=Mean)
    best: int | None = None

    def add(self, player: PlayerSummary, table_size: int, comparable: bool) -> None:
        """`table_size` counts a team as one, and is 0 for a play that was no contest."""
        self.plays += 1
        if table_size:
            self.contests += 1
            self.wins += player.place == 1
            self.chances += 1 / table_size
        if comparable and player.total is not None:
            self.totals.add(player.total)
            self.best = player.total if self.best is None else max(self.best, player.total)

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.contests if self.contests else None

    @property
    def expected_rate(self) -> float | None:
        """The win rate of someone who wins by pure chance at tables of these sizes."""
        return self.chances / self.contests if self.contests else None

    @property
    def average(self) -> float | None:
        return self.totals.value


@dataclass(slots=True)
class Series:
    """Values over time. `at` indexes `Statistics.plays`."""

    at: "array[int]" = field(default_factory=lambda: array("i"))
    values: "array[float]" = field(default_factory=lambda: array("d"))

    def add(self, at: int, value: float) -> None:
        self.at.append(at)
        self.values.append(value)

    def sampled(self, most: int) -> list[tuple[int, float]]:
        """At most `most` points, evenly spread, the first and the last among them."""
        last = len(self.at) - 1
        picks = range(last + 1) if last < most else (round(step * last / (most - 1)) for step in range(most))
        return [(self.at[pick], self.values[pick]) for pick in picks]


@dataclass(slots=True)
class PersonStatistics:
    """One player's figures, under the latest spelling of the name."""

    key: str
    name: str
    tally: Tally = field(default_factory=Tally)
    points: float = 0
    """For opponents beaten."""
    ratings: Series = field(default_factory=Series)
    scores: Series = field(default_factory=Series)
    rows: defaultdict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))
    boards: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))

    @property
    def rating(self) -> float | None:
        return self.ratings.values[-1] if self.ratings.values else None


@dataclass(frozen=True, slots=True)
class HighScore:
    """A record, held by whoever reached it first."""

    points: int
    name: str
    play: Summary


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How often a player finished ahead of another, level, and behind."""

    name: str
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True, slots=True)
class Partnership:
    """How often a player was in one team with another, and how often they won."""

    name: str
    plays: int
    wins: int


@dataclass(repr=False)
class Statistics:
    """`variant` is None for a mix of games or expansions, and everything about scores is then empty.

    It has no repr, since `asyncio.run` makes one of its result, and that would spell out every play's rules.
    """

    plays: Sequence[Summary]
    """Oldest first."""
    variant: Variant | None
    people: dict[str, PersonStatistics] = field(default_factory=dict)
    rows: defaultdict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))
    boards: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    sides: defaultdict[tuple[str, str | None], Tally] = field(default_factory=lambda: defaultdict(Tally))
    """By board and side."""
    highest: HighScore | None = None
    records: dict[str, HighScore] = field(default_factory=dict)
    """By row."""
    endings: Counter[str] = field(default_factory=Counter)

    @property
    def standings(self) -> list[PersonStatistics]:
        """Best rating first; those without one last."""
        return sorted(
            self.people.values(),
            key=lambda one: (one.rating is None, -(one.rating or 0), one.key),
        )


async def statistics_of(newest_first: Sequence[Summary]) -> Statistics:
    plays = newest_first[::-1]
    variants = variants_played(plays)
    found = Statistics(plays, variants[0][0] if len(variants) == 1 else None)
    ratings = Ratings() if plays else None
    async for at, play in Pacer().over(enumerate(plays)):
        _add(found, at, play)
        finishers = play.finishers()
        for finisher in finishers:
            for player in finisher.players:
                found.people[player.key].points += finisher.points
        for key, rating in ratings.rate(finishers).items() if ratings else ():
            found.people[key].ratings.add(at, rating)
    return found


def _add(found: Statistics, at: int, play: Summary) -> None:
    table_size = len(play.teams) if play.contested else 0
    comparable = found.variant is not None
    if play.ended_by:
        found.endings[play.ended_by] += 1
    for player in play.players:
        person = found.people.get(player.key) or found.people.setdefault(
            player.key, PersonStatistics(player.key, player.name)
        )
        person.name = player.name
        person.tally.add(player, table_size, comparable)
        if not comparable:
            continue
        if player.board:
            for tally in (
                found.boards[player.board],
                found.sides[player.board, player.side],
                person.boards[player.board],
            ):
                tally.add(player, table_size, comparable)
        if player.total is not None:
            person.scores.add(at, player.total)
            if found.highest is None or player.total > found.highest.points:
                found.highest = HighScore(player.total, player.name, play)
        for row, points in zip(play.rules.rows, player.points, strict=True):
            if points is not None:
                found.rows[row].add(points)
                person.rows[row].add(points)
                if points > (found.records[row].points if row in found.records else 0):
                    found.records[row] = HighScore(points, player.name, play)


async def _met(found: Statistics, key: str) -> AsyncIterator[tuple[PlayerSummary, PlayerSummary, bool]]:
    """The person, each other player of each of their plays, and whether the two were partners."""
    async for play in Pacer().over(found.plays):
        if own := next((player for player in play.players if player.key == key), None):
            for other in play.players:
                if other is not own:
                    yield own, other, own.team is not None and own.team == other.team


async def head_to_head(found: Statistics, key: str) -> list[HeadToHead]:
    """Against each opponent, the most met first. A play counts only where it tells the two apart or level."""
    outcomes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    async for own, other, partners in _met(found, key):
        if not partners and (outcome := _outcome(own.place, other.place)) is not None:
            outcomes[other.key][outcome] += 1
    met = sorted(outcomes.items(), key=lambda item: (-item[1].total(), item[0]))
    return [HeadToHead(found.people[other].name, times[1], times[0], times[-1]) for other, times in met]


async def partnerships(found: Statistics, key: str) -> list[Partnership]:
    """The best partner first: the most wins together, and then in the fewest plays."""
    plays: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    async for own, other, partners in _met(found, key):
        if partners:
            plays[other.key] += 1
            wins[other.key] += own.place == 1
    pairs = (Partnership(found.people[other].name, plays[other], wins[other]) for other in plays)
    return sorted(pairs, key=lambda pair: (-pair.wins, pair.plays, pair.name.casefold()))


def _outcome(own: int | None, other: int | None) -> int | None:
    """1 for ahead, -1 for behind. Of someone without a place, all that is known is that they did not win."""
    if own and other:
        return (own < other) - (own > other)
    return 1 if own == 1 else -1 if other == 1 else None


def best_first(tally: Tally) -> tuple[float, float, int]:
    """A sort key for boards and sides."""
    return -(tally.win_rate or 0), -(tally.average or 0), -tally.plays


def variants_played(plays: Sequence[Summary]) -> list[tuple[Variant, int]]:
    """Each with its number of plays, the most played first."""
    played: Counter[Variant] = Counter()
    for rules, count in Counter(play.rules for play in plays).items():
        played[variant_of(rules)] += count
    return played.most_common()
