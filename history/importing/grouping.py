"""Which cells make one player, and which players one play."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby
from statistics import fmean

from history.formats.parts import synonyms
from history.formats.parts.cells import figure, is_blank, tidy
from history.formats.parts.grid import Line
from history.formats.parts.job import Job
from history.formats.parts.options import Choice, Options, Question
from history.formats.parts.words import fold, folded
from history.importing.reading import OF_THE_PLAY, Column, Sheet, Table
from scoring.phrases import say, say_n
from scoring.play import name_key
from scoring.reading import MOST_PLAYERS


@dataclass(slots=True)
class Entry:
    """One player's part of a line, with the marks that tell its play from others. No cell is read yet."""

    name: str
    table: Table
    line: Line
    columns: Sequence[Column]
    number: str = ""
    date: str = ""
    time: str = ""
    game: str = ""

    def text(self, meaning: str) -> str:
        return next((self.line.at(one.index) for one in self.columns if one.meaning == meaning), "")


Group = list[Entry]
_MARKS = {"number": "play_id", "date": "played_at", "time": "time", "game": "game"}


def _read_lines(table: Table, lines: Sequence[Line], people: dict[str, list[Column]]) -> Iterator[Group]:
    """Each line's entries, for people with these columns. A column of names overrules the name given here."""
    marks = [[one.index for one in table.having(meaning)] for meaning in _MARKS.values()]
    seats = [
        (name, [one.index for one in own if one.meaning == "player"], [one for one in own if _is_own(one)])
        for name, own in people.items()
    ]
    for line in lines:
        texts = [
            " ".join(t for t in map(line.at, at) if table.exact or not is_blank(t)) if at else ""
            for at in marks
        ]
        entries = []
        for name, names, own in seats:
            written = next(filter(None, map(line.at, names)), "") if names else ""
            is_named = written and (table.exact or not is_blank(written) or written.strip().isalpha())
            entries.append(Entry(written if is_named else name, table, line, own, *texts))
        yield entries


def _is_own(column: Column) -> bool:
    return bool(column.values) and column.meaning not in (*OF_THE_PLAY, "ignore")


def _is_summary(table: Table, line: Line) -> bool:
    column, text = next(cell for cell in zip(table.columns, line.cells, strict=False) if cell[1])
    # Max is a name too.
    is_a_name = column.meaning == "player" and fold(text) in ("max", "min", "best")
    return fold(text) in folded(synonyms.SUMMARIES) and not is_a_name and column.meaning != "note"


def _sums_columns(table: Table, last: Line, lines: Sequence[Line]) -> bool:
    """Whether an undated line has the sum, or the mean, of each column of totals above it."""
    totals = table.having("total")
    if (
        table.layout != "play_lines"
        or len(lines) < 2
        or any(last.at(one.index) for one in table.having("played_at"))
    ):
        return False
    columns = [
        (figure(last.at(one.index)) or 0, [n for line in lines if (n := figure(line.at(one.index)))] or [0])
        for one in totals
    ]
    return any(len(set(above)) > 1 for _, above in columns) and any(
        all(abs(own - work(above)) <= 0.5 for own, above in columns) for work in (sum, fmean)
    )


def _fill_down(entries: Group) -> None:
    """A mark that stands only on a play's first line, as merged cells leave it, holds for those below."""
    for mark in _MARKS:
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


def _distinct(entries: Group) -> bool:
    return len(entries) <= MOST_PLAYERS and len({name_key(entry.name) for entry in entries}) == len(entries)


def _same_place(one: Entry, other: Entry) -> bool:
    """With different totals, which no single table has."""
    return one.text("place") == other.text("place") != "" and one.text("total") != other.text("total")


def split_choices(options: Options, sizes: Sequence[int]) -> tuple[Choice, ...]:
    label = say_n("Each game has {n} player", "Each game has {n} players")
    return tuple(Choice(label.fill(n=size), replace(options, split=size)) for size in sizes)


class Grouper:
    def __init__(self, job: Job) -> None:
        self.options, self.words, self.report, self.pacer = job.options, job.words, job.report, job.pacer
        self._moment, self._plain = cache(job.calendar.moment), cache(lambda text: tidy(text).casefold())

    async def plays(self, sheets: Sequence[Sheet]) -> list[Group]:
        """Raises `Question` where nothing tells plays apart."""
        plays: list[Group] = []
        tabs: Group = []
        for name, table in ((sheet.name, table) for sheet in sheets for table in sheet.tables):
            lines: list[Line] = []
            async for line in self.pacer.over(table.lines, 0.27):
                is_sum = line in table.lines[-2:] and _sums_columns(table, line, lines)
                if not table.exact and table.layout != "paper" and (is_sum or _is_summary(table, line)):
                    self.report.leave_out(line.where, say("It sums up other lines."))
                else:
                    lines.append(line)
            people = {name if table.layout == "own_tab" else "": list(table.columns)}
            if table.layout == "play_lines":
                owned = [
                    one for one in table.columns if one.owner and one.meaning not in (*OF_THE_PLAY, "ignore")
                ]
                names = {one.person: one.owner for one in owned[::-1]}
                people = {names[one.person]: [c for c in owned if c.person == one.person] for one in owned}
            read = [
                each async for each in self.pacer.over(_read_lines(table, lines, people), 0.33, len(lines))
            ]
            if table.layout == "play_lines":
                plays += read
                continue
            entries = [entry for (entry,) in read]
            if table.layout == "paper":
                plays += _cut(entries, lambda entry, _: entry.line.after_gap)
            elif table.layout == "own_tab":
                # A player's second line of a day belongs with the others' second lines.
                for same in _gathered(entries, lambda entry: (entry.number, self._day(entry))):
                    for order, entry in enumerate(same):
                        entry.number = f"{entry.number}/{order}"
                tabs += entries
            else:
                plays += await self._of_lines(entries, table)
        return plays + _gathered(tabs, lambda entry: (entry.number, self._day(entry), fold(entry.game)))

    def _day(self, entry: Entry) -> str:
        return (self._moment(entry.date) or "")[:10] or self._plain(entry.date)

    async def _of_lines(self, everything: Group, table: Table) -> list[Group]:
        marked = [bool(entry.number or entry.date or entry.time or entry.game) for entry in everything]
        if not table.exact:
            _fill_down(everything)
        entries, scores = [], table.having("total", *self.words.rows)
        for entry, has_mark in zip(everything, marked, strict=True):
            texts = () if table.exact else {fold(entry.line.at(one.index)) for one in scores[-2:]} - {""}
            if (
                texts
                and texts <= folded(synonyms.ABSENT)
                and not any(figure(entry.line.at(one.index)) for one in scores)
            ):
                self.report.leave_out(entry.line.where, say("{name} did not play.", name=entry.name))
            # Points without a name spoil the play that they belong to, which must not be taken without them.
            elif entry.name or (has_mark and any(figure(entry.line.at(one.index)) for one in scores)):
                entries.append(entry)
            else:
                self.report.leave_out(entry.line.where, say("It names no player."))
        if table.exact:
            plays = _gathered(entries, lambda entry: entry.number or (entry.date, entry.game))
        else:
            self._mend_dates(entries)
            plays = list(self._by_marks(entries))
        plays = [part async for same in self.pacer.over(plays, 0.35) for part in self._split(same)]
        for seat in table.having("seat")[:1]:
            for play in plays:
                if None not in (seats := [figure(entry.line.at(seat.index)) for entry in play]):
                    play[:] = [entry for *_, entry in sorted(zip(seats, range(len(play)), play, strict=True))]
        return sorted(plays, key=lambda play: min(entry.line.where for entry in play))

    def _mend_dates(self, entries: Group) -> None:
        """A slip in one line's date must not leave the others a game without that player."""
        runs = [list(run) for _, run in groupby(entries, self._day)]
        sizes = {self._day(same[0]): len(same) for same in _gathered(entries, self._day)}
        # Where most lines are alone on their day, the file is one person's log.
        slips_show = 2 * sum(size == 1 for size in sizes.values()) <= len(sizes)
        for index, run in enumerate(runs):
            first, unreadable = run[0], bool(run[0].date) and not self._moment(run[0].date)
            if not unreadable and (sizes[self._day(first)] > 1 or not slips_show):
                continue
            around = [runs[at] for at in (index - 1, index + 1) if 0 <= at < len(runs)]
            fitting = [
                other[0]
                for other in around
                if self._moment(other[0].date)
                if (same := [one for one in other if (one.number, one.game) == (first.number, first.game)])
                if sum(name_key(one.name) == name_key(first.name) for one in same)
                < max(len(part) for part in _gathered(same, lambda one: name_key(one.name)))
            ]
            between = len(fitting) == 2 and self._day(fitting[0]) == self._day(fitting[1])
            is_sure = between or first.number or (unreadable and len(run) == 1)
            alike = {
                one.date: SequenceMatcher(None, one.date[:40], first.date[:40]).ratio() for one in fitting
            }
            if is_sure and alike and len(set(alike.values())) == len(alike):
                date = max(alike, key=alike.__getitem__)
                mended = say(
                    "The date {value} is taken for a slip, and read as {date} like the rest of the game."
                )
                self.report.remark(first.line.where, mended.fill(value=first.date[:40], date=date))
                for entry in run:
                    entry.date = date
            elif fitting and not self.options.as_read:
                asked = say(
                    "{place}: {name} has another date than the game beside it. If that is a slip, mend it."
                )
                keep = Choice(say("It is another game"), replace(self.options, as_read=True))
                raise Question("alone", asked.fill(place=first.line.where.phrase, name=first.name), (keep,))

    def _by_marks(self, entries: Group) -> Iterator[Group]:
        for same in _gathered(
            entries, lambda e: (self._plain(e.number), self.words.game(e.game) or fold(e.game))
        ):
            days = _gathered(same, self._day)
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
        marked = bool(first.number or first.date or first.time or first.game)
        if distinct and first.number and (first.table.exact or not first.table.has_rounds):
            return [entries]
        if isinstance(split, int) and not (distinct and (first.number or first.game or len(entries) % split)):
            return _cut(entries, lambda _, part: len(part) == split)
        cuts: tuple[Callable[[Entry, Group], bool], ...] = (
            lambda entry, part: entry.text("seat") == part[0].text("seat") != "",
            lambda entry, _: entry.line.after_gap,
            lambda entry, part: not entry.text("team") and any(_same_place(entry, one) for one in part[:12]),
        )
        # Where no name repeats, a gap may be a stray line, unless it leaves whole tables on both sides.
        least = 3 if distinct and marked else 2
        for parts in (_cut(entries, begins) for begins in cuts):
            if len(parts) > 1 and all(len(part) >= least and _distinct(part) for part in parts):
                return parts
        parts = _cut(entries, lambda entry, part: not _distinct([*part, entry]))
        if len(parts) == 1 or split == "repeat":
            return parts
        if marked and len({frozenset(name_key(one.name) for one in part) for part in parts}) == 1 < len(
            parts[0]
        ):
            again = say("The same players come again, so these are {number} games.", number=len(parts))
            self.report.remark(first.line.where, again)
            return parts
        if first.number and not first.table.has_rounds:
            return [entries]
        sizes = [
            size
            for size in range(2, MOST_PLAYERS + 1)
            if len(entries) % size == 0
            if all(_distinct(entries[start : start + size]) for start in range(0, len(entries), size))
        ]
        repeat = Choice(
            say("A new game begins when a name comes again"), replace(self.options, split="repeat")
        )
        asked = say(
            "{place}: nothing tells where one game ends and the next begins.", place=first.line.where.phrase
        )
        raise Question("split", asked, (repeat, *split_choices(self.options, sizes)))
