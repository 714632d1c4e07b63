"""Gives each sheet its game, and tells which tabs of a workbook hold no plays of ours."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from history.formats.parts import synonyms
from history.formats.parts.cells import figure
from history.formats.parts.draft import Draft
from history.formats.parts.grid import Grid
from history.formats.parts.options import Options
from history.formats.parts.words import Title, Words, fold, folded, words_of
from history.importing.reading import Sheet
from scoring.catalogue import games
from scoring.phrases import Phrase, say
from scoring.play import name_key

SUMS_UP = say("It sums up other tabs.")


def told_of(sheet: str, options: Options) -> str | None:
    return next((what for name, what in options.sheets.items() if name_key(name) == name_key(sheet)), None)


def _likeliest_game(sheet: Sheet, words: Words) -> str:
    """The first game that has the most of the rows in use, and then of the sides."""
    used = [column for column in sheet.columns if column.values and column.meaning]
    rows = [(str(one.meaning).partition(".")[0], one.title) for one in used if not one.told or not one.owner]
    sides = {fold(example) for column in used if column.meaning == "side" for example in column.examples}

    def fit(game: str) -> tuple[int, int]:
        own = words.games[game]
        has = {
            row for row, title in rows if row in own.rows or (row in words.rows and words.row(game, title))
        }
        return len(has), len(sides & {side.id for side in own.sides})

    return max(words.games, key=fit)


def with_game(sheet: Sheet, grid: Grid, beside_other_games: bool, options: Options, words: Words) -> Sheet:
    """The family's name alone, which people give to any of its games, yields to a flag and to the rows."""
    above = [remark.where for remark in sheet.passed_over]
    heading = " ".join(cell for line in grid.lines[:3] if line.where in above for cell in line.filled)
    named: Title | None = words.game_in(sheet.name) or (None if options.game else words.game_in(heading))
    if (told := told_of(sheet.name, options)) in games():
        title: Title = (str(told), ())
    elif (named and named[0] != next(iter(games())) and (grid.is_one_of_several or not options.game)) or (
        named and beside_other_games and games()[options.game or named[0]].edition_of != named[0]
    ):
        title = named
    else:
        game = options.game or _likeliest_game(sheet, words)
        return _as(sheet, named if named and named[0] == game else (game, ()), words)
    return replace(_as(sheet, title, words), assumed=False)


def _as(sheet: Sheet, title: Title, words: Words) -> Sheet:
    """A word for a row in two games means this game's: Agora is blue in one, and the senate in another."""
    tables = (
        replace(
            table,
            columns=tuple(
                replace(one, meaning=words.row(title[0], one.title) or one.meaning)
                if one.meaning in words.rows and not (one.told or table.exact)
                else one
                for one in table.columns
            ),
        )
        for table in sheet.tables
    )
    return replace(sheet, title=title, tables=tuple(tables))


def is_players_tab(sheet: Sheet, words: Words) -> bool:
    nameless = bool(sheet.tables) and all(table.layout == "own_tab" for table in sheet.tables)
    return nameless and not _is_general(sheet.name) and not words.game_in(sheet.name)


def _is_general(name: str) -> bool:
    general = folded(synonyms.GENERAL_TABS) | folded(synonyms.SUMMARY_TABS)
    return (
        any(word in general or (word.isdecimal() and len(word) == 4) for word in words_of(name))
        or fold(name).isdecimal()
    )


def why_not_ours(sheet: Sheet, sheets: Sequence[Sheet], words: Words) -> Phrase | None:
    """Why a tab's name, among those of the others, says that it holds no plays of ours."""
    others = [other for other in sheets if other is not sheet and other.tables]
    if not others or words.game_in(sheet.name) or is_players_tab(sheet, words):
        return None
    if not sheet.is_dated and set(words_of(sheet.name)) & folded(synonyms.SUMMARY_TABS):
        return SUMS_UP
    own = any(words.expansion(game, sheet.name) for game in words.games) or _is_general(sheet.name)
    rows = {one.meaning for one in sheet.columns if one.values} & {"game", *words.rows}
    if (
        not own
        and "game" not in rows
        and len(rows) < 3
        and any(words.game_in(other.name) for other in others)
    ):
        return say("Tabs are named for their games here, and this is no game of the pad.")
    return None


def sums_up(grid: Grid, drafts: Sequence[Draft]) -> bool:
    """Whether some line or column has each player's number of games or wins, or their sum, mean or best."""
    totals: dict[str, list[tuple[int, bool]]] = {}
    for draft in drafts:
        scores = {name_key(one.name): one.total or one.row_sum or 0 for one in draft.players}
        for name, total in scores.items():
            totals.setdefault(name, []).append((total, total == max(scores.values())))
    figures = {
        name: (
            len(own),
            sum(won for _, won in own),
            *(work(total for total, _ in own) for work in (sum, mean, max)),
        )
        for name, own in totals.items()
    }
    if len(grid.lines) > len(totals) + 20:
        return False
    width = max(len(line.cells) for line in grid.lines)
    cells = [[line.at(index) for index in range(min(width, len(totals) + 20))] for line in grid.lines]
    for lines in (cells, list(zip(*cells, strict=True))):
        people = [(figures[key], line) for line in lines for key in map(name_key, line[:3]) if key in figures]
        for column in zip(*(line for _, line in people), strict=True) if len(people) > 1 else ():
            found = [figure(cell) or 0 for cell in column]
            for expected in zip(*(own for own, _ in people), strict=True):
                if any(found) and all(
                    abs(one - other) <= 0.5 for one, other in zip(found, expected, strict=True)
                ):
                    return True
    return False
