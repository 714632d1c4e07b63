"""A season: which plays it takes, what each of them gives, and the table that they add up to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from history.pacing import Pacer
from history.stats.selection import Selection
from history.stats.standings import StandingsRow, plain_number, ranked
from history.stats.summary import PlayerSummary, Summary
from scoring.phrases import Refusal, say
from scoring.play import name_key
from scoring.reading import MOST_PLAYERS, shown

ByPlace = tuple[Annotated[int | float, Field(ge=0, lt=1000)], ...]


class Season(BaseModel):
    """No `games` means all. Keys from a later version are kept."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    name: str
    since: date | None = None
    until: date | None = None
    games: tuple[str, ...] = ()
    points: Literal["beaten"] | Annotated[ByPlace, Field(min_length=1)] = "beaten"
    best: Annotated[int, Field(ge=1)] | None = None

    @property
    def id(self) -> str:
        """From the name, so that a season which two phones both make is one."""
        return name_key(self.name)

    @property
    def is_tournament(self) -> bool:
        return self.since is not None and self.since == self.until

    def takes(self, play: Summary) -> bool:
        in_period = Selection(since=self.since, until=self.until).accepts(play)
        return in_period and (not self.games or play.rules.id in self.games)


def read_points(text: str) -> Literal["beaten"] | ByPlace:
    """'beaten', or points by place such as '10,7,5' or '3, 1.5, 0'."""
    if text.strip().casefold() == "beaten":
        return "beaten"
    figures = re.split(r"\s*,\s*|\s+", text.strip(" ,"))
    if len(figures) > MOST_PLAYERS or not all(
        re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", one) for one in figures
    ):
        words = say("{value} is no list of points. Give up to {most} figures under 1000, such as 10, 7.5, 5.")
        raise Refusal(words.fill(value=shown(text), most=MOST_PLAYERS))
    return tuple(plain_number(float(one)) for one in figures)


def read_best(text: str) -> int:
    """How many of a person's plays count."""
    if not re.fullmatch(r"[0-9]{1,4}", text.strip()) or not int(text):
        raise Refusal(say("{value} is not a number of games from 1 to 9999.", value=shown(text)))
    return int(text)


@dataclass(frozen=True, slots=True)
class Earned:
    """What one play gave one person. `place` is None where the play does not rank them."""

    play: Summary
    place: int | None = None
    beaten: int = 0
    level: int = 0
    points: Fraction = Fraction(0)
    counts: bool = True
    """False for a play that is not among the person's best."""


def _earned_in(play: Summary, by_place: Sequence[Fraction]) -> Iterator[tuple[PlayerSummary, Earned]]:
    """Those who share a place share the points of the places that they cover. A team covers one."""
    finishers = play.finishers()
    earned = {}
    for finisher in finishers:
        sharing = sum(other.place == finisher.place for other in finishers)
        covered = by_place[finisher.place - 1 :][:sharing]
        points = Fraction(sum(covered), sharing) if by_place else Fraction(finisher.points)
        for player in finisher.players:
            earned[player.key] = Earned(play, finisher.place, finisher.beaten, finisher.level, points)
    return ((player, earned.get(player.key) or Earned(play)) for player in play.players)


@dataclass(frozen=True, repr=False)
class SeasonTable:
    season: Season
    plays: int
    names: dict[str, str]
    earnings: dict[str, list[Earned]]
    """By person, newest first."""

    @cached_property
    def rows(self) -> list[StandingsRow]:
        return ranked(
            StandingsRow(
                key,
                self.names[key],
                plays=len(own),
                wins=sum(earned.place == 1 for earned in own),
                points=sum((earned.points for earned in own if earned.counts), Fraction(0)),
            )
            for key, own in self.earnings.items()
        )


async def season_table(season: Season, newest_first: Sequence[Summary]) -> SeasonTable:
    """The table of those of these plays that the season takes."""
    by_place = () if season.points == "beaten" else [Fraction(str(points)) for points in season.points]
    plays = [play for play in newest_first if season.takes(play)]
    names: dict[str, str] = {}
    earnings: defaultdict[str, list[Earned]] = defaultdict(list)
    async for play in Pacer().over(plays):
        for player, earned in _earned_in(play, by_place):
            names.setdefault(player.key, player.name)
            earnings[player.key].append(earned)
    for own in earnings.values() if season.best else ():
        # Of equal plays the older counts, so that a new one replaces only a worse one.
        best_first = sorted((-earned.points, -at) for at, earned in enumerate(own))
        for _, at in best_first[season.best :]:
            own[-at] = replace(own[-at], counts=False)
    return SeasonTable(season, len(plays), names, dict(earnings))
