"""Gives each sheet its game, and tells which tabs of a workbook hold no plays of ours."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from history.formats.parts import synonyms
from history.formats.parts.cells import figure
from history.formats.parts.dates import month_of
from history.formats.parts.draft import Draft
from history.formats.parts.job import Job
from history.formats.parts.words import Title, Words, fold, folded, runs_of, words_of
from history.importing.reading import Sheet
from scoring.phrases import Phrase, say
from scoring.play import name_key

SUMS_UP = say("It sums up other tabs.")
_MOST_FIGURES = 20
"""For each person, on a tab of standings."""


def _is_general(word: str) -> bool:
    return word.isdecimal() or word in folded(synonyms.GENERAL_TABS)


def is_named_summary(sheet: Sheet) -> bool:
    return bool(set(words_of(sheet.name)) & folded(synonyms.SUMMARY_TABS))


def _stem(sheet: Sheet) -> list[str]:
    """The words of its name, without a year or a number."""
    return [word for word in words_of(sheet.name) if not word.isdecimal()]


def _says_no_name(sheet: Sheet) -> bool:
    stem = _stem(sheet)
    return not stem or any(map(_is_general, stem)) or is_named_summary(sheet)


def _game_after_family(text: str, words: Words) -> Title | None:
    family = tuple(folded(synonyms.FAMILY))
    return next(filter(None, (words.game(run) for run in runs_of(text) if run.startswith(family))), None)


def named_game(name: str, words: Words) -> Title | None:
    """The game of a tab called "Duel 2024" or "Our 7 Wonders". "Splendor Duel" is none of ours."""
    rest = "".join(word for word in words_of(name) if not _is_general(word))
    spellings = (fold(name).rstrip("0123456789"), rest.removesuffix("s"), rest)
    return (
        words.game(name)
        or _game_after_family(name, words)
        or next(filter(None, map(words.game, spellings)), None)
    )


def _likeliest_game(sheet: Sheet, words: Words) -> str:
    """The first game that has the most of the rows in use, and then of the sides."""
    rows = [(str(one.meaning).partition(".")[0], one.title) for one in sheet.columns if one.values]
    sides = {fold(side) for column in sheet.columns if column.meaning == "side" for side in column.examples}

    def fit(game_id: str) -> tuple[int, int]:
        game = words.games[game_id]
        has = {
            row for row, name in rows if row in game.rows or (row in words.rows and words.row(game_id, name))
        }
        return len(has), len(sides & {side.id for side in game.sides})

    return max(words.games, key=fit)


def with_game(sheet: Sheet, sheets: Sequence[Sheet], job: Job) -> Sheet:
    """The family's name alone, which people give to any of its games, yields to a flag and to the rows."""
    words, flag, told = job.words, job.options.game, job.options.sheet(sheet.name)
    named = named_game(sheet.name, words) if sheets[1:] or not flag else None
    named = named or (None if flag else _game_after_family(sheet.heading, words))
    several = len({found[0] for other in sheets if (found := named_game(other.name, words))}) > 1
    is_family = bool(named and named[0] == next(iter(words.games)))
    if told in words.games:
        sheet = replace(sheet, title=(told, ()), assumed=False)
    elif named and (not is_family or (several and words.games[flag or named[0]].edition_of != named[0])):
        sheet = replace(sheet, title=named, assumed=False)
    else:
        game = flag or _likeliest_game(sheet, words)
        sheet = replace(sheet, title=named if named and named[0] == game else (game, ()))
    # A word for a row in two games means this game's: Agora is blue in one, and the senate in another.
    tables = list(sheet.tables)
    for at, table in enumerate(tables):
        for one in (one for one in table.having(*words.rows) if not (one.told or table.exact)):
            tables[at] = tables[at].changed(
                [one], meaning=words.row(sheet.title[0], one.title) or one.meaning
            )
    return replace(sheet, tables=tuple(tables))


def is_players_tab(sheet: Sheet, words: Words) -> bool:
    nameless = {table.layout for table in sheet.tables} == {"own_tab"}
    return (
        nameless
        and not _says_no_name(sheet)
        and not re.search(r"\d{4}", sheet.name)
        and not named_game(sheet.name, words)
    )


def why_not_ours(sheet: Sheet, sheets: Sequence[Sheet], words: Words) -> Phrase | None:
    """Why a tab's name, among those of the others, says that it holds no plays of ours."""
    others = [other for other in sheets if other is not sheet and other.tables]
    if others and is_named_summary(sheet) and not sheet.is_dated:
        return SUMS_UP
    if may_be_another_game(sheet, words) and any(named_game(other.name, words) for other in others):
        return say("Tabs are named for their games here, and this is no game of the pad.")
    return None


def is_said_to_be_ours(sheet: Sheet, words: Words) -> bool:
    return bool(named_game(sheet.name, words) or _game_after_family(sheet.heading, words))


def may_be_another_game(sheet: Sheet, words: Words, *, by_any_word: bool = False) -> bool:
    """Its name is no game of ours, no period and no word for scores, and its columns do not tell either.

    `by_any_word` also counts one unknown word in its name or heading, as in "Wingspan scores".
    """
    held, name = {one.meaning for one in sheet.columns if one.values}, sheet.name
    # The game's title begins with "7 " in most languages.
    if is_said_to_be_ours(sheet, words) or is_players_tab(sheet, words) or name.startswith("7 "):
        return False
    if "game" in held or len(held & words.rows) > 1 or any(words.expansion(g, name) for g in words.games):
        return False
    if by_any_word:
        return not all(_is_general(word) or month_of(word) for word in words_of(f"{name} {sheet.heading}"))
    return not (_says_no_name(sheet) or month_of("".join(_stem(sheet))))


def sums_up(sheet: Sheet, drafts: Sequence[Draft], *, by_sums: bool = False) -> bool:
    """Whether some line or column has each player's number of games or wins, or their sum, mean or best.

    `by_sums` counts only the sums, for a tab that may as well hold somebody's best game.
    """
    totals: dict[str, list[int]] = {}
    wins: dict[str, int] = {}
    for draft in drafts:
        scores = {name_key(one.name): one.total or one.row_sum or 0 for one in draft.players}
        for name, total in scores.items():
            totals.setdefault(name, []).append(total)
            wins[name] = wins.get(name, 0) + (total == max(scores.values()))
    every = {name: (len(own), wins[name], sum(own), mean(own), max(own)) for name, own in totals.items()}
    figures = {name: own[2:3] if by_sums else own for name, own in every.items()}
    if len(sheet.lines) > (size := len(totals) + _MOST_FIGURES):
        return False
    cells = [[line.at(index) for index in range(size)] for line in sheet.lines]
    for lines in (cells, list(zip(*cells, strict=True))):
        people = [(figures[key], line) for line in lines for key in map(name_key, line[:3]) if key in figures]
        for column in zip(*(line for _, line in people), strict=True) if people[1:] else ():
            found = [figure(cell) or 0 for cell in column]
            for expected in zip(*(own for own, _ in people), strict=True):
                if any(found) and all(abs(a - b) <= 0.5 for a, b in zip(found, expected, strict=True)):
                    return True
    return False
