"""Which entries make one play."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache

from history.formats.parts import synonyms
from history.formats.parts.cells import figure, tidy
from history.formats.parts.job import Job
from history.formats.parts.options import Choice, Options, Question
from history.formats.parts.words import fold, folded
from history.importing.entries import MARKS, Entry, Group, read_entries
from history.importing.reading import Sheet, Table
from history.importing.slips import check_lone_players, mend_slips
from scoring.phrases import say, say_n
from scoring.play import name_key
from scoring.reading import MOST_PLAYERS

_NO_END = say("{place}: nothing tells where one game ends and the next begins.")
_REPEAT = say("A new game begins when a name comes again")
_AGAIN = say("The same players come again, so these are {number} games.")


def _fill_down(entries: Group) -> None:
    """A mark that stands only on a play's first line, as merged cells leave it, holds for those below."""
    for mark in MARKS:
        last, before = "", ""
        for entry in entries:
            if own := getattr(entry, mark):
                last = "" if own == before else own
            elif last:
                setattr(entry, mark, last)
            before = own


def _gathered(entries: Group, key: Callable[[Entry], object]) -> list[Group]:
    groups: dict[object, Group] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return list(groups.values())


def _cut(entries: Group, begins: Callable[[Entry, Group], bool]) -> list[Group]:
    parts: list[Group] = []
    for entry in entries:
        if not parts or begins(entry, parts[-1]):
            parts.append([])
        parts[-1].append(entry)
    return parts


def _in_parts(entries: Group, size: int) -> list[Group]:
    return [entries[start : start + size] for start in range(0, len(entries), size)]


def _names(entries: Group) -> frozenset[str]:
    return frozenset(name_key(entry.name) for entry in entries)


def _distinct(entries: Group) -> bool:
    return MOST_PLAYERS >= len(entries) == len(_names(entries))


def _place_is_taken(entry: Entry, part: Group) -> bool:
    """By someone with another total, which happens only in teams."""
    place = "" if entry.text("team") else entry.text("place")
    return any(
        place and one.text("place") == place and one.text("total") != entry.text("total") for one in part[:12]
    )


def split_choices(options: Options, sizes: Sequence[int]) -> tuple[Choice, ...]:
    label = say_n("Each game has {n} player", "Each game has {n} players")
    return tuple(options.choice(label.fill(n=size), split=size) for size in sizes)


class Grouper:
    def __init__(self, job: Job) -> None:
        self.job, self.options, self.report = job, job.options, job.report
        self._moment, self._plain = cache(job.calendar.moment), cache(lambda text: tidy(text).casefold())

    async def plays(self, sheets: Sequence[Sheet]) -> list[Group]:
        """Raises `Question` where nothing tells plays apart."""
        plays, tabs = list[Group](), Group()
        for tab, table in ((sheet.name, table) for sheet in sheets for table in sheet.tables):
            lines = await read_entries(table, tab, self.job)
            entries = [line[0] for line in lines]
            if table.layout == "play_lines":
                plays += lines
            elif table.layout == "paper":
                plays += _cut(entries, lambda entry, _: entry.line.after_gap)
            elif table.layout == "player_lines":
                plays += await self._of_player_lines(entries, table)
            else:
                # A player's second line of a day belongs with the others' second lines.
                for same in _gathered(entries, lambda entry: (entry.number, self._day(entry))):
                    tabs += [replace(entry, number=f"{entry.number}/{at}") for at, entry in enumerate(same)]
        of_tabs = _gathered(tabs, lambda entry: (entry.number, self._day(entry), fold(entry.game)))
        check_lone_players(sorted(of_tabs, key=lambda play: self._day(play[0])), self.job)
        return plays + of_tabs

    def _day(self, entry: Entry) -> str:
        return (self._moment(entry.date) or "")[:10] or self._plain(entry.date)

    def _evening(self, entry: Entry) -> str:
        """Its day, or in the small hours the day before."""
        moment = self._moment(entry.date)
        if moment and entry.time:
            moment = self.job.calendar.read(entry.date, entry.time)
        # The calendar's first year is left alone, as it begins with a day that has none before it.
        if moment and "00" <= moment[11:13] < "04" and moment > "0002":
            return str(datetime.fromisoformat(moment).date() - timedelta(1))
        return self._day(entry)

    def _number(self, entry: Entry) -> str:
        return self._plain(entry.number)

    def _game(self, entry: Entry) -> object:
        return self.job.words.game(entry.game) or fold(entry.game)

    async def _of_player_lines(self, everything: Group, table: Table) -> list[Group]:
        marked, entries = [entry.is_marked for entry in everything], []
        scores = [one.index for one in table.having("total", *self.job.words.rows)]
        if not table.exact:
            _fill_down(everything)
        for entry, is_marked in zip(everything, marked, strict=True):
            scored = any(map(figure, map(entry.line.at, scores)))
            said = set() if scored or table.exact else set(map(fold, map(entry.line.at, scores))) - {""}
            if said and said <= folded(synonyms.ABSENT):
                self.report.leave_out(entry.line.where, say("{name} did not play.", name=entry.name))
            # Points without a name spoil the play that they belong to, which must not be taken without them.
            elif entry.name or (is_marked and scored):
                entries.append(entry)
            else:
                self.report.leave_out(entry.line.where, say("It names no player."))
        if table.exact:
            plays = _gathered(entries, lambda entry: entry.number or (entry.date, entry.game))
        else:
            mend_slips(entries, {"date": self._day, "number": self._number, "game": self._game}, self.job)
            plays = list(self._by_marks(entries))
        plays = [part async for same in self.job.pacer.over(plays, 0.35) for part in self._split(same)]
        plays.sort(key=lambda play: play[0].line.where)
        check_lone_players(() if table.exact else plays, self.job)
        for seat in table.having("seat")[:1]:
            for play in (play for play in plays if all(one.line.at(seat.index) for one in play)):
                play.sort(key=lambda entry: figure(entry.line.at(seat.index)) or 0)
        return plays

    def _by_marks(self, entries: Group) -> Iterator[Group]:
        for same in _gathered(entries, lambda entry: (self._number(entry), self._game(entry))):
            days = _gathered(same, self._evening)
            if same[0].number:
                # Numbers may start again each evening.
                yield from days if all(len(part) > 1 for part in days) else [same]
            else:
                # A form that each player fills in gives every line a time of its own.
                moments = _gathered(same, lambda entry: (self._moment(entry.date) or entry.date, entry.time))
                yield from days if all(len(part) == 1 for part in moments) else moments

    def _split(self, entries: Group) -> list[Group]:
        """The plays among lines that have the same marks."""
        first, split, distinct = entries[0], self.options.split, _distinct(entries)
        numbered = first.number and not first.table.has_rounds
        if (distinct and numbered) or not any(entry.name for entry in entries):
            return [entries]
        if isinstance(split, int) and not (distinct and (first.number or first.game or len(entries) % split)):
            return _in_parts(entries, split)
        at_seats = _cut(entries, lambda entry, part: entry.text("seat") == part[0].text("seat") != "")
        at_gaps = _cut(entries, lambda entry, _: entry.line.after_gap)
        # Where no name repeats, a gap may be a stray line, unless it leaves whole tables on both sides.
        least = 3 if distinct and first.is_marked else 2
        for parts in (at_seats, at_gaps, _cut(entries, _place_is_taken)):
            if len(parts) > 1 and all(len(part) >= least and _distinct(part) for part in parts):
                return parts
        parts = [entries] if distinct else _cut(entries, lambda entry, part: not _distinct([*part, entry]))
        if len(parts) == 1 or split == "repeat":
            return parts
        if first.is_marked and len(set(map(_names, parts))) == 1 < len(parts[0]):
            self.report.remark(first.line.where, _AGAIN.fill(number=len(parts)))
            return parts
        if numbered:
            return [entries]
        sizes = [size for size in range(2, MOST_PLAYERS + 1) if len(entries) % size == 0]
        choices = split_choices(
            self.options, [n for n in sizes if all(map(_distinct, _in_parts(entries, n)))]
        )
        repeat = self.options.choice(_REPEAT, split="repeat")
        raise Question("split", _NO_END.fill(place=first.line.where.phrase), (repeat, *choices))
