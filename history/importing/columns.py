"""Gives each column of a table its meaning, by its header and its values, and notes what stays in doubt."""

import re
from dataclasses import replace
from itertools import filterfalse, groupby, islice, zip_longest
from statistics import median

from history.formats.parts.cells import is_blank, tidy
from history.formats.parts.dates import is_date
from history.formats.parts.job import Job
from history.formats.parts.options import Choice, Options, Question
from history.formats.parts.words import Words, fold, meanings, words_of
from history.importing import headers, owners
from history.importing.reading import HIGHEST_USUAL_ROW, SAMPLE, Column, Table, slot
from scoring.phrases import Phrase, say
from scoring.play import name_key
from scoring.reading import shown
from scoring.rows import OTHER

_REPEATABLE = (None, "ignore", "note", "play_id", OTHER.id)
_UNIT = re.compile(r"%|[(\[]min\.?[)\]]")
_WHAT = say("{place}: what does {name} hold? It has values such as {value}.")
_SAME = say("{place}: {name} seems to hold the same as {other}. What does it hold?")


def column_choices(options: Options, name: str, labels: dict[str, Phrase]) -> tuple[Choice, ...]:
    others = {key: value for key, value in options.columns.items() if name_key(key) != name_key(name)}
    return tuple(options.choice(label, columns={**others, name: what}) for what, label in labels.items())


async def _by_headers(table: Table, job: Job) -> Table:
    width = max(len(line.cells) for line in (table.header, *table.lines))
    samples: list[list[str]] = [[] for _ in range(width)]
    async for start in job.pacer.over(range(0, len(table.lines), 500), 0.25):
        cells = zip_longest(*(line.cells for line in table.lines[start : start + 500]), fillvalue="")
        for values, texts in zip(samples, cells, strict=False):
            filled = filter(None, texts)
            values += islice(filled if table.exact else filterfalse(is_blank, filled), SAMPLE - len(values))
    columns: dict[str, Column] = {}
    names = [tidy(table.header.at(index))[:100] for index in range(width)]
    titles = headers.with_owners_first(names, job.words)
    for index, (name, title, values) in enumerate(zip(names, titles, samples, strict=True)):
        while not name or name_key(name) in columns:
            name = f"{name} ({headers.letter(index)})".strip()
        told = job.options.column(name)
        meaning = told or headers.meaning(title, () if table.exact else values, job.words)
        columns[name_key(name)] = Column(index, name, title, values, meaning, told=bool(told))
    return replace(table, columns=tuple(columns.values()))


def _by_own_values(table: Table, column: Column, words: Words) -> str | None:
    """What a column holds whose header says nothing."""
    values = column.values
    if 5 * sum(map(is_date, values)) >= 4 * len(values):
        return "ignore" if table.having("played_at") else "played_at"
    if column.is_numeric:
        counts = any(values == [str(n + start) for n in range(len(values))] for start in (0, 1))
        counts_lines = counts and not column.title and len(values) > 1
        aside = any(word == "players" or words.meaning(word) == "ignore" for word in words_of(column.title))
        has_unit = _UNIT.search(column.title) or all("%" in value for value in values)
        return "ignore" if counts_lines or aside or has_unit else None
    if headers.owned(column.title, words):
        return None
    if any(map(words.game, set(values))) and not table.having("game"):
        return "game"
    if words.are_boards(set(values)) and not table.having("board") and table.having("player"):
        return "board"
    return "note" if median(len(value.split()) for value in values) > 3 else None


def _comes_in_runs(column: Column) -> bool:
    """One value for several lines in a row may be the number of the game or of a team."""
    return 2 * len(list(groupby(column.values))) <= len(column.values)


def _of_player_lines(table: Table, words: Words) -> Table:
    """Unknown figures are points where the total needs them, and are not where it does not."""
    people = next((len(column.values) for column in table.having("player")), len(table.lines))
    for column in table.having("play_id"):
        numbers_lines = len(set(column.values)) == len(column.values) == people > 1
        if numbers_lines and not column.told and fold(column.title) in ("", "id", "no", "nr", "n"):
            table = table.changed([column], meaning="ignore")
    rows, unknown = table.having(*words.rows), [one for one in table.having(None) if one.is_numeric]
    loose = [one for one in unknown if not _comes_in_runs(one)]
    for total in table.having("total")[:1] or unknown[-3:]:
        if total.meaning and table.adds_up(rows, total):
            return table.changed(loose, meaning="ignore", why=say("the total adds up without it"))
        for parts in ([one for one in some if one is not total] for some in (loose, unknown)):
            are_games = not rows and all(one.typical > HIGHEST_USUAL_ROW for one in parts)
            if len(rows + parts) > 1 and not are_games and table.adds_up(rows + parts, total):
                return table.changed(parts, meaning=OTHER.id).changed([total], meaning="total")
    return table


def _clash(table: Table, words: Words) -> tuple[Column, Column] | None:
    """Two columns of one meaning would count twice, unless the user said so. The doubtful one is last."""
    seen: dict[tuple[str, str | None], Column] = {}
    for column in (one for one in table.columns if one.values and one.meaning not in _REPEATABLE):
        first = seen.setdefault((column.person, column.meaning), column)
        if first is not column and not (column.meaning in words.rows and (column.told or first.told)):
            both = (line.at(first.index) and line.at(column.index) for line in table.lines)
            if table.layout != "paper" or any(both):
                return (column, first) if column.told else (first, column)
    return None


def _doubt(table: Table, job: Job) -> Question | None:
    """The most telling question about the columns: words, which may be the names, come before figures."""
    unknown, asked, labels = sorted(table.having(None), key=lambda one: one.is_numeric), _WHAT, meanings()
    if not unknown and (clash := _clash(table, job.words)):
        unknown, asked = [clash[1]], _SAME.fill(other=shown(clash[0].name))
    if not unknown:
        return None
    costs = {row.id for game in job.words.games.values() for row in game.own_rows if not row.typed.positive}
    column, likely = unknown[0], [OTHER.id, "ignore", *sorted(costs)]
    if column.why:
        asked = say("{place}: is {name} a player? It seems not: {why}.", why=column.why)
        labels = {"ignore": say("No, leave it out"), "total": say("Yes, a player")}
    elif table.layout == "player_lines" and _comes_in_runs(column) and column.examples[1:]:
        likely = ["play_id", "ignore"]
    elif not column.is_numeric:
        has_names = table.having("player") or sum(one.typical > 20 for one in table.having("total")) > 1
        likely = (
            ["ignore", "ended_by" if table.having("winner") else "winner", "note"]
            if has_names
            else ["player", "ignore"]
        )
    elif not table.having("total", *job.words.rows):
        likely = ["total", *likely]
    asked = asked.fill(
        place=table.header.where.phrase, name=shown(column.name), value=shown(column.examples[0])
    )
    choices, about = column_choices(job.options, column.name, labels), [one.name for one in unknown]
    return Question("person" if column.why else "column", asked, choices, about, likely)


def _has_lines_for_plays(table: Table, words: Words) -> bool:
    """Without a column of names, the names are in the header, unless that is mostly the pad's own words."""
    if table.layout == "paper" or any(
        one.meaning == "player" and not slot(one.title) for one in table.columns
    ):
        return False
    unknown = [one for one in table.columns if not words.meaning(one.title)]
    if any(headers.owned(one.title, words) or one.meaning == "total" for one in unknown):
        return not table.header.where.sheet or len(table.having("total", None)) > 1
    lone = sum(one.is_numeric for one in table.having(None)) == 1
    people = sum(one.meaning is None and one.typical > 20 for one in table.columns)
    # One column of scores, on one of several tabs, is headed by a word for "score".
    return people >= len(table.having("total", *words.rows)) and not (lone and table.header.where.sheet)


async def read_columns(found: Table, job: Job) -> Table:
    """The table with its layout, its columns and its doubt. Lines of other games are no evidence."""
    table = await _by_headers(found, job)
    for column in table.having(None):
        table = table.changed([column], meaning=_by_own_values(table, column, job.words))
    for at in (column.index for column in table.having("game")[:1]):
        ours = [line for line in table.lines if is_blank(line.at(at)) or job.words.game(line.at(at))]
        if len(ours) < len(table.lines) and any(job.words.game(line.at(at)) for line in ours):
            return replace(await read_columns(replace(found, lines=ours), job), lines=table.lines)
    if not _has_lines_for_plays(table, job.words):
        named = table.layout == "paper" or any(one.meaning == "player" for one in table.columns)
        table = _of_player_lines(table if named else replace(table, layout="own_tab"), job.words)
        return replace(table, doubt=_doubt(table, job))
    table = owners.with_owners(replace(table, layout="play_lines"), job.words)
    if low := owners.low_totals(table, job):
        return replace(
            table, doubt=low if all(one.is_numeric for one in table.having(None)) else _doubt(table, job)
        )
    table = owners.with_real_players(table, job.words, job.options)
    return replace(table, doubt=_doubt(table, job) or owners.running_sums(table, job.options))
