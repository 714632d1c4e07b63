"""Which lines make one play, in a sheet with a line for each player."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from history.importing.cells import added, is_blank, is_number, read_points, tidy
from history.importing.columns import OF_THE_PLAY, Cell, Columns, SheetPlay, SheetPlayer
from history.importing.grids import Line
from history.importing.plan import Choice, Options, Question
from history.pacing import Pacer
from scoring.phrases import say, say_n
from scoring.play import MOST_PLAYERS, name_key

_KEYS = ("play_id", "played_at", "time", "game")
_CLOCK = re.compile(r"[T ]\d{1,2}:\d\d.*", re.IGNORECASE)


@dataclass(slots=True)
class _Entry:
    line: Line
    cells: list[Cell]
    name: str
    key: str
    seat: int | None
    marks: tuple[str, ...]
    """What it has under `_KEYS`."""


_Group = list[_Entry]


def _entry(line: Line, cells: list[Cell], exact: bool) -> _Entry:
    texts = {cell.column.meaning: cell.text for cell in cells}
    name = texts.get("player", "")
    name = "" if not exact and is_blank(name) and not name.strip().isalpha() else name
    seat = read_points(texts["seat"]) if is_number(texts.get("seat", "")) else None
    marks = [tidy(texts.get(key, "")) for key in _KEYS]
    if not exact:
        marks = ["" if is_blank(mark) else mark.casefold() for mark in marks]
    return _Entry(line, cells, name, name_key(name), None if seat is None else added(seat), tuple(marks))


def _filled_down(entries: Sequence[_Entry]) -> None:
    """A mark that stands only on a play's first line, as merged cells leave it, holds for those below."""
    for index in range(len(_KEYS)):
        last, before = "", ""
        for entry in entries:
            own = entry.marks[index]
            if own:
                last = "" if own == before else own
            elif last:
                entry.marks = (*entry.marks[:index], last, *entry.marks[index + 1 :])
            before = own


def _gathered(entries: Sequence[_Entry], key: Callable[[_Entry], object]) -> list[_Group]:
    groups: dict[object, _Group] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return list(groups.values())


def _cut(entries: _Group, begins: Callable[[_Entry, _Group], bool]) -> list[_Group]:
    parts: list[_Group] = []
    for entry in entries:
        if not parts or begins(entry, parts[-1]):
            parts.append([])
        parts[-1].append(entry)
    return parts


def _distinct(entries: _Group) -> bool:
    return len({entry.key for entry in entries}) == len(entries) <= MOST_PLAYERS


def _at_repeats(entries: _Group) -> list[_Group]:
    return _cut(
        entries, lambda entry, part: len(part) == MOST_PLAYERS or any(e.key == entry.key for e in part)
    )


def _by_marks(entries: _Group) -> list[_Group]:
    def day(entry: _Entry) -> str:
        return _CLOCK.sub("", entry.marks[1])

    groups = []
    for same in _gathered(entries, lambda entry: entry.marks[0]):
        if same[0].marks[0]:
            # Numbers may start again each evening.
            days = _gathered(same, day)
            groups += days if all(len(part) > 1 for part in days) else [same]
        else:
            # A form that each player fills in gives every line a time of its own.
            moments = _gathered(same, lambda entry: entry.marks)
            alone = all(len(part) == 1 for part in moments)
            groups += _gathered(same, lambda entry: (day(entry), entry.marks[3])) if alone else moments
    return groups


def _question(entries: _Group, options: Options) -> Question:
    asked = say("{place}: nothing tells where one game ends and the next begins.")
    sizes = [size for size in range(2, MOST_PLAYERS + 1) if len(entries) % size == 0]
    choices = [
        Choice(say("A new game begins when a name comes again"), replace(options, split="repeat")),
        *(
            Choice(
                say_n("Each game has {n} player", "Each game has {n} players", size),
                replace(options, split=size),
            )
            for size in sizes
            if all(_distinct(entries[start : start + size]) for start in range(0, len(entries), size))
        ),
    ]
    return Question("split", asked.fill(place=entries[0].line.where.phrase), tuple(choices))


def _split(entries: _Group, columns: Columns) -> list[_Group]:
    """The plays among lines that have the same marks."""
    split, numbered = columns.options.split, bool(entries[0].marks[0])
    if _distinct(entries) and numbered:
        return [entries]
    if isinstance(split, int):
        return _cut(entries, lambda _, part: len(part) == split)
    at_gaps = _cut(entries, lambda entry, _: entry.line.after_gap)
    at_seats = _cut(entries, lambda entry, part: entry.seat is not None and entry.seat == part[0].seat)
    # Where no name repeats, a gap may be a stray line, unless it leaves whole tables on both sides.
    least = 3 if _distinct(entries) and any(entries[0].marks) else 2
    for parts in (at_seats, at_gaps):
        if all(len(part) >= least and _distinct(part) for part in parts) and len(parts) > 1:
            return parts
    parts = _at_repeats(entries)
    if len(parts) == 1 or split == "repeat":
        return parts
    if any(entries[0].marks) and len({frozenset(e.key for e in part) for part in parts}) == 1 < len(parts[0]):
        again = say_n(
            "The same players come again, so this is {n} game.",
            "The same players come again, so these are {n} games.",
            len(parts),
        )
        columns.plan.remark(entries[0].line.where, again)
        return parts
    if numbered:
        return [entries]
    raise _question(entries, columns.options)


def _play(entries: _Group, exact: bool, marks: dict[tuple[int, str], Cell]) -> SheetPlay:
    play = SheetPlay(entries[0].line.where, [], exact=exact)
    play.cells = [marks[mark] for mark in enumerate(entries[0].marks) if mark in marks]
    if all(entry.seat is not None for entry in entries):
        entries = sorted(entries, key=lambda entry: entry.seat or 0)
    for entry in entries:
        own = [cell for cell in entry.cells if cell.column.meaning not in OF_THE_PLAY]
        play.players.append(SheetPlayer(entry.line.where, entry.name, own))
    own_cells = [cell for entry in entries for cell in entry.cells if cell.column.meaning in OF_THE_PLAY]
    play.cells = own_cells + play.cells
    return play


async def group(
    lines: Sequence[tuple[Line, list[Cell]]], exact: bool, columns: Columns, pacer: Pacer
) -> list[SheetPlay]:
    """Raises `Question` where names repeat and nothing else tells the plays apart."""
    everything = [_entry(line, cells, exact) async for line, cells in pacer.over(lines, 0.3)]
    marks: dict[tuple[int, str], Cell] = {}
    async for entry in pacer.over(everything, 0.3):
        for cell in entry.cells:
            if cell.column.meaning in _KEYS[1:] and entry.marks[index := _KEYS.index(cell.column.meaning)]:
                marks.setdefault((index, entry.marks[index]), cell)
    marked = [any(entry.marks) for entry in everything]
    if not exact:
        _filled_down(everything)
    entries = []
    for entry, has_mark in zip(everything, marked, strict=True):
        scores = [cell for cell in entry.cells if columns.is_points(cell.column.meaning)]
        # Points without a name spoil the play that they belong to, which must not be taken without them.
        if entry.name or (
            has_mark and any(is_number(cell.text) and read_points(cell.text) for cell in scores)
        ):
            entries.append(entry)
        else:
            columns.plan.leave_out(entry.line.where, say("It names no player."))
    plays = [
        _play(part, exact, marks)
        async for same in pacer.over(_by_marks(entries), 0.35)
        for part in _split(same, columns)
    ]
    return sorted(plays, key=lambda play: play.where.number)
