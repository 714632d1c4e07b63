"""Gives each column of a table its meaning, by its header and its values, and notes what stays in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, groupby, islice, zip_longest
from statistics import median

from history.formats.parts import synonyms
from history.formats.parts.cells import figure, is_blank, mostly_numbers, read_tick, tidy
from history.formats.parts.dates import days_of, is_date
from history.formats.parts.options import Choice, Options, Question
from history.formats.parts.table import AS_TYPED
from history.formats.parts.words import fold, folded, meanings, words_of
from history.importing import nobody
from history.importing.headers import Headers, letter, typical
from history.importing.reading import OF_THE_PLAY, Column, Table, slot
from history.pacing import Pacer
from scoring.phrases import Phrase, say
from scoring.play import name_key
from scoring.reading import shown
from scoring.rows import OTHER

_SAMPLE = 200
_LOWEST_USUAL_TOTAL = 16
_REPEATABLE = (None, "ignore", "note", "play_id", OTHER.id)


def column_choices(options: Options, name: str, labels: dict[str, Phrase]) -> tuple[Choice, ...]:
    others = {key: value for key, value in options.columns.items() if name_key(key) != name_key(name)}
    return tuple(
        Choice(label, replace(options, columns={**others, name: what})) for what, label in labels.items()
    )


def _figures(table: Table, column: Column) -> list[float | None]:
    return [figure(line.at(column.index)) for line in table.lines[:_SAMPLE]]


def _is_numeric(column: Column) -> bool:
    """A few words between the figures may say that somebody was away."""
    words = [fold(value) for value in column.values if figure(value) is None]
    return len(set(words) - folded(synonyms.ABSENT)) <= 2 * (len(column.values) - len(words))


def _changed(table: Table, *columns: Column) -> Table:
    new = {column.index: column for column in columns}
    return replace(table, columns=tuple(new.get(column.index, column) for column in table.columns))


def _adds_up(table: Table, parts: Sequence[Column], whole: Column) -> bool:
    lines = zip(_figures(table, whole), *(_figures(table, part) for part in parts), strict=True)
    fits = [total == sum(filter(None, rest)) for total, *rest in lines if total]
    return bool(parts) and sum(fits) >= 0.8 * len(fits) > 0


async def _by_headers(table: Table, headers: Headers, pacer: Pacer) -> Table:
    samples: list[list[str]] = [
        [] for _ in range(max(len(line.cells) for line in (table.header, *table.lines)))
    ]
    async for start in pacer.over(range(0, len(table.lines), 500), 0.25):
        cells = zip_longest(*(line.cells for line in table.lines[start : start + 500]), fillvalue="")
        for values, texts in zip(samples, cells, strict=False):
            filled = filter(None, texts)
            values += islice(filled if table.exact else filterfalse(is_blank, filled), _SAMPLE - len(values))
    columns: dict[str, Column] = {}
    for index, values in enumerate(samples):
        name = title = tidy(table.header.at(index))[:100]
        while not name or name_key(name) in columns:
            name = f"{name} ({letter(index)})".strip()
        if table.exact:
            meaning = AS_TYPED if title == AS_TYPED else headers.words.meaning(title)
        else:
            meaning = headers.meaning(title, values)
        told = headers.told(name)
        meaning = told or meaning or (None if values else "ignore")
        columns[name_key(name)] = Column(index, name, title, values, meaning, told=bool(told))
    return replace(table, columns=tuple(columns.values()))


def _by_own_values(table: Table, column: Column, headers: Headers) -> str | None:
    """What a column holds whose header says nothing."""
    values, words = column.values, headers.words
    if 5 * sum(map(is_date, values)) >= 4 * len(values):
        return "ignore" if table.having("played_at") else "played_at"
    if "players" in words_of(column.title) and mostly_numbers(values):
        return "ignore"
    if _is_numeric(column):
        counts_lines = any(values == [str(n + start) for n in range(len(values))] for start in (0, 1))
        return "ignore" if counts_lines and not column.title and len(values) > 1 else None
    if headers.owned(column.title):
        return None
    if any(map(words.game, set(values))) and not table.having("game"):
        return "game"
    if words.are_boards(set(values)) and not table.having("board") and table.having("player"):
        return "board"
    return "note" if median(len(value.split()) for value in values) > 2 else None


def _of_player_lines(table: Table, headers: Headers) -> Table:
    """Unknown figures are points where the total needs them, and are not where it does not."""
    people = next((len(column.values) for column in table.having("player")), len(table.lines))
    for column in table.having("play_id"):
        numbers_lines = len(set(column.values)) == len(column.values) == people > 1
        if numbers_lines and not column.told and fold(column.title) in ("", "id", "no", "nr", "n"):
            table = _changed(table, replace(column, meaning="ignore"))
    rows = table.having(*headers.words.rows)
    # One value for several lines in a row may be the number of the game or of a team.
    unknown = [one for one in table.having(None) if _is_numeric(one)]
    loose = [one for one in unknown if 2 * len(list(groupby(one.values))) > len(one.values)]
    for total in table.having("total")[:1] or unknown[-3:]:
        for parts in (loose, unknown):
            parts = [one for one in parts if one is not total]
            if total.meaning and _adds_up(table, rows, total):
                why = say("the total adds up without it")
                return _changed(table, *(replace(one, meaning="ignore", why=why) for one in parts))
            if len(rows + parts) > 1 and _adds_up(table, rows + parts, total):
                points = (replace(one, meaning=OTHER.id, why=say("the total needs it")) for one in parts)
                return _changed(table, replace(total, meaning="total"), *points)
    return table


def _with_owners(table: Table, headers: Headers) -> Table:
    """Says whose each column is, where a line holds a play. A bare name heads that player's totals."""
    usual = median([typical(one.values) for one in table.having(None) if _is_numeric(one)] or [0])
    found = []
    for column in table.columns:
        title, meaning, owner = column.title, headers.meaning(column.title, column.values), column.title
        is_word = meaning not in ("ignore", "total", "played_at") and (
            meaning != "play_id" or len(title) == 1
        )
        scores = _is_numeric(column) and is_word and usual > 20 and 0.6 < typical(column.values) / usual < 1.6
        if not meaning and (owned := headers.owned(title)):
            owner, meaning = owned[0], headers.meaning(owned[1], column.values)
        elif not meaning and slot(title) and not _is_numeric(column):
            meaning = "player"
        elif title and (scores or (column.meaning is None and _is_numeric(column))):
            meaning = "total"
        elif column.meaning in (*OF_THE_PLAY, "winner", "ignore"):
            owner, meaning = "", column.meaning
        else:
            # Points that are nobody's: only the user can say that the header is a player's name.
            meaning = "total" if meaning == "total" else None
        found.append(replace(column, meaning=column.meaning if column.told else meaning, owner=owner))
    owners = {f" {' '.join(words_of(one.owner))} ": one.owner for one in found if one.owner != one.title}
    for index, one in enumerate(found):
        if one.owner == one.title and (one.told or not one.meaning):
            title = f" {' '.join(words_of(one.title))} "
            found[index] = replace(
                one, owner=next((owners[k] for k in owners if k.strip() and k in title), one.owner)
            )
    return replace(table, columns=tuple(found))


def _without_nobodies(table: Table, headers: Headers) -> Table:
    """Leaves out the totals that are no person's, the clearest first, and doubts those that may not be."""
    totals = [one for one in table.having("total") if not slot(one.owner)][:40]
    bare = _without_rows(table, headers)
    dates, people = table.having("played_at"), {fold(one.owner) for one in table.columns if one.owner}
    days = [days_of(line.at(dates[0].index)) if dates else [] for line in table.lines[:_SAMPLE]]
    while len(totals) > 1:
        figures, verdicts = [_figures(table, one)[:40] for one in totals], []
        for at, one in enumerate(totals):
            weight, why = nobody.evidence(at, figures, days[:40])
            words = words_of(one.owner)
            named = fold(one.owner) in folded(synonyms.SUMMARIES) or (words[1:] and people & set(words))
            weight += bool(weight and (named or (dates and one.index < dates[0].index)))
            is_sum = headers.words.meaning(one.owner) == "total"
            verdicts.append(
                (0 if one.told or one not in bare else max(weight, is_sum * nobody.DOUBTFUL), at, why)
            )
        weight, at, why = max(verdicts)
        if weight < nobody.DOUBTFUL:
            break
        meaning = "ignore" if weight >= nobody.SURE else None
        table = _changed(table, replace(totals.pop(at), meaning=meaning, why=why))
    return table


def _without_rows(table: Table, headers: Headers) -> list[Column]:
    """The totals of those who have no other points."""
    with_rows = {one.person for one in table.having(*headers.words.rows)}
    return [one for one in table.having("total") if one.person not in with_rows]


def _with_full_names(table: Table, headers: Headers) -> Table:
    """Gives "K-Blue" to Kathleen: rows without a total go to the total that they add up to, or begin like."""
    rows = table.having(*headers.words.rows)
    for person in sorted({one.person for one in rows} - {one.person for one in table.having("total")}):
        own, bare = [one for one in table.columns if one.person == person], _without_rows(table, headers)
        alike = [one for one in bare if fold(one.owner).startswith(fold(person))]
        summed = [one for one in bare if _adds_up(table, [part for part in own if part in rows], one)]
        if len(found := alike if len(alike) == 1 else summed) == 1:
            table = _changed(table, *(replace(one, owner=found[0].owner) for one in own))
    return table


def _without_strays(table: Table, headers: Headers) -> Table:
    """Doubts a lone total, where the other players have rows or numbered columns."""
    bare = _without_rows(table, headers)
    if not table.having(*headers.words.rows) and not any(slot(one.owner) for one in table.columns):
        return table
    strays = (one for one in bare if not one.told and not slot(one.owner))
    return _changed(
        table, *(replace(one, meaning=None, why=say("no other column has this name")) for one in strays)
    )


def _with_winner(table: Table) -> Table:
    """Names that mostly head the line's highest total are its winners."""
    totals = table.having("total")
    for column in table.having(None) if totals and not table.having("winner") else ():
        lines = [line for line in table.lines[:_SAMPLE] if not is_blank(line.at(column.index))]
        best = (max(totals, key=lambda one: figure(line.at(one.index)) or 0).owner for line in lines)
        hits = sum(
            fold(line.at(column.index)).startswith(fold(name)) for line, name in zip(lines, best, strict=True)
        )
        if hits > 0.7 * len(lines):
            return _changed(table, replace(column, meaning="winner", owner=""))
    return table


def _low_totals(table: Table, options: Options) -> Question | None:
    """Headers in an unknown language may be the pad's rows, which the size of the figures gives away."""
    bare = [one for one in table.columns if one.values and one.owner == one.title and _is_numeric(one)]
    sizes = [typical(one.values) for one in bare] or [0]
    if options.as_read or any(one.told and one.meaning == "total" for one in bare) or table.having("player"):
        return None
    if len(bare) + min(len(table.lines), 3) < 6 or len(bare) < 3 or sum(size >= 25 for size in sizes) > 1:
        return None
    if median(sizes) >= _LOWEST_USUAL_TOTAL or len(bare) < len(table.having(*meanings())) / 2:
        return None
    asked = say("{place}: {names} score too little for players. Are they rows of the pad, with nobody named?")
    asked = asked.fill(place=table.header.where.phrase, names=tuple(one.name for one in bare[:4]))
    return Question("names", asked, (Choice(say("They are players"), replace(options, as_read=True)),))


def _doubt(table: Table, headers: Headers) -> Question | None:
    """The most telling question about the columns: words, which may be the names, come before figures."""
    unknown = sorted(table.having(None), key=_is_numeric)
    asked = say("{place}: what does {name} hold? It has values such as {value}.")
    seen: dict[tuple[str, str | None], Column] = {}
    for column in table.columns if not unknown else ():
        first = seen.setdefault((column.person, column.meaning), column) if column.values else column
        adds_up = column.meaning in headers.words.rows and (column.told or first.told)
        if first is column or adds_up or column.meaning in _REPEATABLE:
            continue
        if table.layout != "paper" or any(
            line.at(first.index) and line.at(column.index) for line in table.lines
        ):
            first, *unknown = (column, first) if column.told else (first, column)
            asked = say(
                "{place}: {name} seems to hold the same as {other}. What does it hold?",
                other=shown(first.name),
            )
            break
    if not unknown:
        return None
    column, options = unknown[0], headers.options
    labels: dict[str, Phrase] = meanings()
    if column.why:
        asked = say("{place}: is {name} a player? It seems not: {why}.", why=column.why)
        labels = {"ignore": say("No, leave it out"), "total": say("Yes, a player")}
    asked = asked.fill(
        place=table.header.where.phrase, name=shown(column.name), value=shown(column.examples[0])
    )
    choices = column_choices(options, column.name, labels)
    return Question("person" if column.why else "column", asked, choices, tuple(one.name for one in unknown))


async def read_columns(table: Table, headers: Headers, pacer: Pacer) -> Table:
    """The table with its layout, its columns and its doubt."""
    table, words = await _by_headers(table, headers, pacer), headers.words
    for column in table.having(None):
        table = _changed(table, replace(column, meaning=_by_own_values(table, column, headers)))
    owned = any(headers.owned(one.title) for one in table.columns if not words.meaning(one.title))
    names = [one for one in table.columns if one.meaning == "player" and not slot(one.title)]
    points = len(table.having("total", *words.rows))
    people = sum(_is_numeric(one) and typical(one.values) > 20 for one in table.having(None))
    if names or table.layout == "paper":
        table = _of_player_lines(table, headers)
    elif (
        not owned
        and points > people
        and not any(
            one.told and not words.meaning(one.title) and one.meaning == "total" for one in table.columns
        )
    ):
        table = _of_player_lines(replace(table, layout="own_tab"), headers)
    else:
        table = _with_owners(replace(table, layout="play_lines"), headers)
        words_first = any(
            not _is_numeric(one) and read_tick(one.values[0]) is None for one in table.having(None)
        )
        if low := _low_totals(table, headers.options):
            return replace(table, doubt=_doubt(table, headers) if words_first else low)
        table = _without_nobodies(_with_full_names(table, headers), headers)
        table = _with_winner(_without_strays(table, headers))
    return replace(table, doubt=_doubt(table, headers))
