"""Sheets with a header over their columns: a line for each player, or a line for each play."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from history.importing import synonyms
from history.importing.cells import is_blank, is_number, tidy
from history.importing.columns import (
    OF_THE_PLAY,
    Cell,
    Columns,
    SheetPlay,
    SheetPlayer,
    letter,
    mostly_numbers,
)
from history.importing.dates import is_date
from history.importing.grids import Line
from history.importing.grouping import group
from history.importing.plan import Column
from history.importing.words import fold, folded
from history.pacing import Pacer
from scoring.phrases import Refusal, say
from scoring.play import name_key

_OURS = {"playid", "playedat", "game", "seat", "player"}
_NO_NAMES = say("{place}: no column holds the players' names.")
_SAMPLE = 200
_SLOT = re.compile(r"(?:player|joueur|spieler|p|j|s)?(\d+)")


def _is_ours(header: Line) -> bool:
    return set(map(fold, header.cells)) >= _OURS


def _known(line: Line, columns: Columns) -> int:
    return sum(
        bool(columns.words.meaning(cell) or columns.told(cell) or columns.owned(cell)) for cell in line.filled
    )


def find_header(lines: Sequence[Line], columns: Columns) -> int | None:
    """The line of words, near the top, that has the most known ones."""
    best, most = None, (0, 1)
    for index, line in enumerate(lines[:30]):
        if not any(map(is_number, line.filled)):
            if len(line.filled) > 1 and (weight := (_known(line, columns), len(line.filled))) > most:
                best, most = index, weight
        elif best is not None and len(line.filled) > 2 and (most[0] > 1 or most[1] > 2):
            break
    return best


def _is_header(line: Line, header: Line, columns: Columns) -> bool:
    """Whether a line further down begins another table."""
    if any(map(is_number, line.cells)) or len(line.filled) < 2:
        return False
    same = [cell for index, cell in enumerate(line.cells) if cell and fold(cell) == fold(header.at(index))]
    return any(map(columns.words.meaning, same)) or _known(line, columns) == len(line.filled) > 2


def _stacked(above: Line, header: Line, columns: Columns) -> Line | None:
    """One header from two lines, where names stand over their rows, or rows over the names."""
    repeats = Counter(map(fold, header.filled))
    if len(above.filled) < 2 or sum(count > 1 for count in repeats.values()) < 2:
        return None
    cells, over = [], ""
    for index in range(max(len(header.cells), len(above.cells))):
        over, cell = above.at(index) or over, header.at(index)
        cells.append(f"{over} {cell}" if repeats[fold(cell)] > 1 else cell or above.at(index))
    stacked = replace(header, cells=tuple(cells))
    return stacked if _known(stacked, columns) * 2 > len(stacked.filled) else None


def _names(header: Line, width: int) -> list[str]:
    """A name for each column that no other has."""
    names: dict[str, str] = {}
    for index in range(width):
        name = tidy(header.at(index))[:100]
        if not name or name_key(name) in names:
            name = f"{name} ({letter(index)})".strip()
        names[name_key(name) if name_key(name) not in names else str(index)] = name
    return list(names.values())


def _slot(owner: str) -> str:
    """Equal for "Player 2", "P2" and "2"."""
    numbered = _SLOT.fullmatch(fold(owner))
    return numbered[1] if numbered else name_key(owner)


def _guesses(header: Line, samples: list[list[str]], columns: Columns) -> list[str | None]:
    if _is_ours(header):
        return [columns.words.meaning(header.at(index)) for index in range(len(samples))]
    guesses = [columns.guess(header.at(index), values) for index, values in enumerate(samples)]
    for index, values in enumerate(samples):
        if not header.at(index) and len(values) > 1 and all(map(is_number, values)):
            counts_lines = values in ([str(n + start) for n in range(len(values))] for start in (0, 1))
            guesses[index] = "ignore" if counts_lines else None
        elif not header.at(index) and values and "played_at" not in guesses and all(map(is_date, values)):
            guesses[index] = "played_at"
    return guesses


def _by_player(header: Line, names: list[str], samples: list[list[str]], columns: Columns) -> list[Column]:
    guesses = _guesses(header, samples, columns)
    people = next(
        samples[i] for i, name in enumerate(names) if (columns.told(name) or guesses[i]) == "player"
    )
    for index, values in enumerate(samples):
        numbers_lines = len(set(values)) == len(values) == len(people) > 1
        if (
            guesses[index] == "play_id"
            and numbers_lines
            and fold(header.at(index)) in ("", "id", "no", "nr", "n")
        ):
            guesses[index] = "ignore"
    return [columns.settle(header.where, *column) for column in zip(names, guesses, samples, strict=True)]


def _by_play(header: Line, names: list[str], samples: list[list[str]], columns: Columns) -> list[Column]:
    guesses = _guesses(header, samples, columns)
    splits = [None if guess else columns.owned(header.at(index)) for index, guess in enumerate(guesses)]
    owners = {name_key(split[0]): split[0] for split in splits if split}
    found = []
    for index, (name, guess, split, values) in enumerate(zip(names, guesses, splits, samples, strict=True)):
        title, owner = tidy(header.at(index)), ""
        if split:
            owner, guess = split[0], columns.guess(split[1], values)
        elif name_key(title) in owners or (title and not owners and not guess and mostly_numbers(values)):
            owner, guess = title, "total"
        elif not guess and _SLOT.fullmatch(fold(title)) and not mostly_numbers(values):
            owner, guess = title, "player"
        elif not guess:
            key = f" {' '.join(re.split(r'[-_:./ ]+', name_key(title)))} "
            owner = next((whose for one, whose in owners.items() if f" {one} " in key), "")
        meaning = columns.told(name) or guess
        if not owner and meaning not in (*OF_THE_PLAY, "winner", "ignore"):
            # Points that are nobody's: only the user can say that the header is a player's name.
            owner, guess = title, None
        found.append(columns.settle(header.where, name, guess, values, owner))
    return found


def _cells(line: Line, found: Sequence[Column]) -> list[Cell]:
    return [
        Cell(line.where, column, text)
        for column, text in zip(found, line.cells, strict=False)
        if text and column.meaning != "ignore"
    ]


def _play_of(line: Line, found: Sequence[Column]) -> SheetPlay:
    play = SheetPlay(line.where, [], has_absentees=True)
    players: dict[str, SheetPlayer] = {}
    for cell in _cells(line, found):
        owner = cell.column.owner
        if not owner or cell.column.meaning in OF_THE_PLAY:
            play.cells.append(cell)
        else:
            players.setdefault(_slot(owner), SheetPlayer(line.where, owner)).cells.append(cell)
    for player in players.values():
        for cell in player.cells:
            if cell.column.meaning == "player" and not is_blank(cell.text):
                player.name = cell.text
    play.players = list(players.values())
    return play


def _is_summary(line: Line, found: Sequence[Column]) -> bool:
    first = next(cell for cell in zip(found, line.cells, strict=False) if cell[1])
    # Max is a name too.
    is_a_name = first[0].meaning == "player" and fold(first[1]) in ("max", "min")
    return fold(first[1]) in folded(synonyms.SUMMARIES) and not is_a_name and first[0].meaning != "note"


async def _table(header: Line, lines: list[Line], columns: Columns, pacer: Pacer) -> list[SheetPlay]:
    plan = columns.plan
    width = max(len(line.cells) for line in (header, *lines))
    names = _names(header, width)
    samples: list[list[str]] = [[] for _ in names]
    async for line in pacer.over(lines, 0.22):
        for values, text in zip(samples, line.cells, strict=False):
            if text and len(values) < _SAMPLE and not is_blank(text):
                values.append(text)
    plain = [
        columns.told(name) or guess
        for name, guess in zip(names, _guesses(header, samples, columns), strict=True)
    ]
    exact = _is_ours(header)
    by_player = any(one == "player" and not _SLOT.fullmatch(fold(names[i])) for i, one in enumerate(plain))
    if not by_player and any(map(columns.is_points, plain)) and not any(map(columns.owned, header.filled)):
        # Rows without owners: some column must hold the names.
        for name, guess, values in zip(names, plain, samples, strict=True):
            if not guess and not mostly_numbers(values):
                columns.settle(header.where, name, guess, values)
        if sum(map(columns.is_points, plain)) > plain.count(None):
            raise Refusal(_NO_NAMES.fill(place=header.where.phrase))
    found = (_by_player if by_player else _by_play)(header, names, samples, columns)
    columns.check_distinct(header.where, found)
    if not by_player and not any(column.owner and column.meaning != "ignore" for column in found):
        raise Refusal(_NO_NAMES.fill(place=header.where.phrase))

    kept: list[tuple[Line, list[Cell]]] = []
    plays = []
    async for line in pacer.over(lines, 0.25):
        if not exact and _is_summary(line, found):
            plan.leave_out(line.where, say("It sums up other lines."))
        elif by_player:
            kept.append((line, _cells(line, found)))
        else:
            plays.append(_play_of(line, found))
    return await group(kept, exact, columns, pacer) if by_player else plays


async def read_headed(lines: list[Line], start: int, columns: Columns, pacer: Pacer) -> list[SheetPlay]:
    """The plays under the header at `start`, and under any further header."""
    header, above, rest = lines[start], lines[:start], lines[start + 1 :]
    if above and (stacked := _stacked(above[-1], header, columns)):
        header, above = stacked, above[:-1]
    elif rest and not any(map(is_number, rest[0].cells)) and (stacked := _stacked(header, rest[0], columns)):
        header, rest = stacked, rest[1:]
    if not rest and not _is_ours(header):
        raise Refusal(say("{place}: no scores stand under this header.", place=header.where.phrase))
    for line in above:
        columns.plan.remark(line.where, say("It stands above the header, and is not read."))
    tables: list[tuple[Line, list[Line]]] = [(header, [])]
    gap = False
    async for line in pacer.over(rest, 0.2):
        if line.cells == header.cells:
            gap = True
        elif _is_header(line, header, columns):
            header = line
            tables.append((header, []))
        else:
            tables[-1][1].append(replace(line, after_gap=True) if gap else line)
            gap = False
    return [play for top, body in tables if body for play in await _table(top, body, columns, pacer)]
