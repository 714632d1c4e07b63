"""Says whose each column is, in a table with a line for each play."""

import re
from collections import Counter
from dataclasses import replace
from statistics import median

from history.formats.parts import synonyms
from history.formats.parts.dates import days_of
from history.formats.parts.job import Job
from history.formats.parts.options import Options, Question
from history.formats.parts.words import Words, fold, folded, runs_of, words_of
from history.importing import headers, nobody
from history.importing.reading import HIGHEST_USUAL_ROW, LOWEST_USUAL_TOTAL, OF_THE_PLAY, Column, Table, slot
from history.importing.winners import with_named_winners, with_win_marks
from scoring.phrases import say

_MOST_COMPARED = 40


def _owned(column: Column, usual: float, words: Words) -> Column:
    """A bare name heads that player's totals. So does a word such as Victor, over figures like theirs."""
    title, meaning = column.title, headers.meaning(column.title, column.values, words)
    # Short words such as KW are also people's initials.
    may_be_name = column.meaning not in ("total", "played_at", "time") and not (
        (meaning == "play_id" and title[1:]) or (column.meaning == "ignore" and (title[3:] or not meaning))
    )
    scores = may_be_name and usual > 20 and 0.6 < column.typical / usual < 1.6
    if not meaning and (owned := headers.owned(title, words)):
        return replace(column, owner=owned[0], meaning=headers.meaning(owned[1], column.values, words))
    if not meaning and slot(title) and not column.is_numeric:
        return replace(column, owner=title, meaning="player")
    if title and column.is_numeric and (scores or column.meaning in (None, "total")):
        return replace(column, owner=title, meaning="total")
    # Points that are nobody's stay unknown: only the user can say that the header is a player's name.
    shared = column.meaning in (*OF_THE_PLAY, "winner", "ignore")
    return column if shared else replace(column, owner=title, meaning=None)


def _with_seats(columns: list[Column], owners: dict[str, str]) -> list[Column]:
    """Each of "Winner score" and "Losing score" may have a column of names, Winner and Loser."""
    worded = {fold(one.title): one for one in columns if one.values and not one.is_numeric}
    seats = {
        owner: seat
        for key, owner in owners.items()
        if (seat := worded.get(key) or worded.get(re.sub(r"ing$", "er", key)))
    }
    if len(seats) < 2 or len(seats) != len({one.person for one in columns if one.meaning == "total"}):
        return columns
    return [
        replace(one, owner=one.title, meaning="player")
        if one in seats.values()
        else replace(one, owner=seats[one.owner].title if one.owner in seats else one.owner)
        for one in columns
    ]


def with_owners(table: Table, words: Words) -> Table:
    usual = median([one.typical for one in table.having(None) if one.is_numeric] or [0])
    found = [_owned(column, usual, words) for column in table.columns]
    shared = {what for what, number in Counter(one.meaning for one in found).items() if number > 1}
    for at, one in enumerate(found):
        alone = one.owner != one.title and sum(other.person == one.person for other in found) == 1
        # Ann Green is a name, unless Ann has other columns or others have a Green.
        full_name = " " in one.title and one.typical > 25 and one.meaning in words.rows - shared
        if alone and one.meaning == "player" and not slot(one.owner):
            found[at] = replace(one, owner="", meaning="ignore")
        elif alone and (full_name or (one.meaning == "player" and one.typical)):
            found[at] = replace(one, owner=one.title, meaning="total")
    names = {fold(one.owner): one.owner for one in found if one.owner and one.owner != one.title}
    found = _with_seats(found, names)
    for given, one in zip(table.columns, found, strict=True):
        owner, meaning = one.owner, given.meaning if one.told else one.meaning
        if owner == one.title and (one.told or not meaning):
            owner = next(filter(None, map(names.get, runs_of(one.title))), owner)
        table = table.changed([one], owner=owner, meaning=meaning)
    return table


def low_totals(table: Table, job: Job) -> Question | None:
    """Headers in an unknown language may be the pad's rows, which the size of the figures gives away.

    Low totals are believed more readily under headers that are known, and where none is the others' sum.
    """
    owned = [one for one in table.columns if one.values and one.owner]
    bare = [one for one in owned if one.owner == one.title and one.is_numeric]
    if job.options.as_read or not bare[1:] or 2 * len(bare) <= len(owned):
        return None
    if any(one.told and one.meaning == "total" for one in bare):
        return None
    *_, second, _ = sizes = sorted(one.typical for one in bare)
    known = {bool(job.words.meaning(one.title)) for one in table.columns if one.values and one not in bare}
    if known == {False} or (bare[2:] and table.adds_up(bare[:-1], bare[-1])):
        low = second < HIGHEST_USUAL_ROW
    else:
        low = len(bare) + min(len(table.lines), 2) > 4 and second < 25 and median(sizes) < LOWEST_USUAL_TOTAL
    asked = say("{place}: {names} score too little for players. Are they rows of the pad, with nobody named?")
    asked = asked.fill(place=table.header.where.phrase, names=tuple(one.name for one in bare[:4]))
    keep = job.options.choice(say("They are players"), as_read=True)
    return Question("names", asked, (keep,)) if low else None


def running_sums(table: Table, options: Options) -> Question | None:
    if options.as_read or not nobody.are_running_sums([table.figures(one) for one in table.having("total")]):
        return None
    asked = say("{place}: each line seems to add to the one above. Give each game its own scores.")
    keep = options.choice(say("They are the scores of single games"), as_read=True)
    return Question("sums", asked.fill(place=table.header.where.phrase), (keep,))


def _lone_totals(table: Table, words: Words) -> list[Column]:
    """The totals of named people who have no other points."""
    with_rows = {one.person for one in table.having(*words.rows)}
    return [one for one in table.having("total") if one.person not in with_rows and not slot(one.owner)]


def _with_full_names(table: Table, words: Words) -> Table:
    """Gives "K-Blue" to Kathleen: rows without a total go to the total that they add up to, or begin like."""
    rows = table.having(*words.rows)
    for person in sorted({one.person for one in rows} - {one.person for one in table.having("total")}):
        own, lone = [one for one in table.columns if one.person == person], _lone_totals(table, words)
        alike = [one for one in lone if fold(one.owner).startswith(fold(person))]
        summed = [one for one in lone if table.adds_up([part for part in own if part in rows], one)]
        if len(found := alike if len(alike) == 1 else summed) == 1:
            table = table.changed(own, owner=found[0].owner)
    return table


def _without_nobodies(table: Table, words: Words, options: Options) -> Table:
    """Leaves out the totals that are no person's, the clearest first, and doubts those that may not be."""
    in_date = nobody.date_parts([table.figures(one) for one in table.columns[:_MOST_COMPARED]])
    of_date = [one for one in _lone_totals(table, words) if one.index in in_date and not one.told]
    table = table.changed(of_date, meaning="ignore", why=nobody.OF_THE_DATE)
    totals, lone = table.having("total")[:_MOST_COMPARED], _lone_totals(table, words)
    dates, people = table.having("played_at"), {fold(one.owner) for one in table.columns if one.owner}
    days = [days_of(line.at(dates[0].index)) if dates else [] for line in table.lines[:_MOST_COMPARED]]
    while len(totals) > 1:
        figures, verdicts = [table.figures(one)[:_MOST_COMPARED] for one in totals], []
        for at, one in enumerate(totals):
            name, parts = fold(one.owner), words_of(one.owner)
            named = name in folded(synonyms.SUMMARIES) or bool(parts[1:] and people & set(parts))
            named |= one.owner != one.title and sum(other.owner != other.title for other in totals) == 1
            weight, why = nobody.evidence(at, figures, days, name, named)
            weight += bool(weight and dates and one.index < dates[0].index)
            weight = max(weight, nobody.DOUBTFUL * (words.meaning(one.owner) == "total"))
            weight += nobody.DOUBTFUL * (words.meaning(one.owner) == "ignore")
            verdicts.append((weight if one in lone and not one.told else 0, at, why))
        weight, at, why = max(verdicts)
        if weight < (nobody.SURE if options.as_read or not totals[2:] else nobody.DOUBTFUL):
            break
        table = table.changed([totals.pop(at)], meaning="ignore" if weight >= nobody.SURE else None, why=why)
    return table


def with_real_players(table: Table, words: Words, options: Options) -> Table:
    """Each person has one name, nobody else has a total, and names under an unknown header may be winners."""
    table = _without_nobodies(with_win_marks(_with_full_names(table, words)), words, options)
    if table.having(*words.rows) or any(slot(one.owner) for one in table.columns):
        strays = [one for one in _lone_totals(table, words) if not one.told]
        table = table.changed(strays, meaning=None, why=say("no other column has this name"))
    return with_named_winners(table)
