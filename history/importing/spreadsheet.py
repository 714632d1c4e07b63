"""From grids to a reading, and from the reading to drafts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from history.formats.parts.cells import mostly_numbers
from history.formats.parts.dates import Calendar
from history.formats.parts.draft import Draft
from history.formats.parts.grid import Grid
from history.formats.parts.options import Options, Question
from history.formats.parts.report import Remark, Report, Unreadable
from history.formats.parts.words import Words
from history.importing import doubts, tabs
from history.importing.columns import read_columns
from history.importing.filling import COINS, HELD, Filler, coin_points
from history.importing.grouping import Grouper
from history.importing.headers import Headers
from history.importing.reading import Sheet, Table
from history.importing.tables import find_tables
from history.pacing import Pacer
from scoring import Refusal
from scoring.catalogue import game_for
from scoring.phrases import say
from scoring.play import name_key
from scoring.reading import shown


async def _read_sheet(grid: Grid, headers: Headers, pacer: Pacer) -> Sheet:
    try:
        found, remarks = await find_tables(grid.lines, headers, pacer)
    except Refusal as refusal:
        return Sheet(grid.name, left_out=refusal.phrase)
    tables = [await read_columns(table, headers, pacer) for table in found if table.lines]
    return Sheet(grid.name, tuple(tables), passed_over=tuple(remarks))


async def read_sheets(grids: Sequence[Grid], options: Options, words: Words, pacer: Pacer) -> list[Sheet]:
    """The reading of each grid. Its doubts are in it, and nothing is asked yet."""
    headers = Headers(options, words)
    sheets = [await _read_sheet(grid, headers, pacer) for grid in grids]
    games = {found[0] for sheet in sheets if (found := words.game_in(sheet.name))}
    own_tabs = [sheet.name for sheet in sheets if tabs.is_players_tab(sheet, words)]
    read = []
    for sheet, grid in zip(sheets, grids, strict=True):
        told, why = tabs.told_of(sheet.name, options), sheet.left_out
        if told == "ignore":
            why = say("You left it out.")
        elif not told and not why:
            why = tabs.why_not_ours(sheet, sheets, words)
        kept, passed = list[Table](), list(sheet.passed_over)
        for table in sheet.tables:
            # A column of unknown words may yet be the names.
            has_names = table.having("player") or any(
                one.owner for one in table.having("total", *words.rows, None)
            )
            has_names = has_names or not all(mostly_numbers(one.values) for one in table.having(None))
            if (
                kept
                and table.layout == "player_lines"
                and not table.having("total", "played_at", *words.rows)
            ):
                passed.append(
                    Remark(
                        table.header.where,
                        say("The table under {name} has no scores.", name=shown(table.header.filled[0])),
                    )
                )
            elif has_names or (sheet.name in own_tabs and own_tabs[1:]):
                kept.append(table)
            else:
                passed.append(Remark(table.header.where, say("no column holds the players' names.")))
        if kept:
            sheet = replace(sheet, tables=tuple(kept), passed_over=tuple(passed))
        elif sheet.tables:
            why = why or passed[-1].phrase
        read.append(tabs.with_game(replace(sheet, left_out=why), grid, len(games) > 1, options, words))
    return read


def check_names(sheets: Sequence[Sheet], options: Options) -> None:
    """Refuses an option about a column or a tab that the file lacks."""
    for given, known, missing in (
        (
            options.columns,
            [one.name for sheet in sheets for one in sheet.columns],
            say("The file has no column {name}."),
        ),
        (options.sheets, [sheet.name for sheet in sheets], say("The file has no tab {name}.")),
    ):
        for name in given:
            if name_key(name) not in map(name_key, known) and any(sheet.tables for sheet in sheets):
                raise Refusal(missing.fill(name=shown(name)))


def _find_coins_held(drafts: Sequence[Draft], report: Report) -> None:
    """A coins column holds points, unless the totals show it to be coins held."""
    holders = [
        (player, coins, points)
        for draft in drafts
        for player in draft.players
        if isinstance(coins := player.rows.get(COINS), int)
        if (points := coin_points(draft.game, coins)) is not None
    ]
    lead = sum(
        (player.total == whole - coins + points) - (player.total == whole)
        for player, coins, points in holders
        if (whole := player.row_sum) is not None
    )
    if lead > 0:
        report.remark(None, say("The totals show that the coins are coins held, not their points."))
        for player, coins, _ in holders:
            player.rows[COINS] = {HELD: coins}


def _trust_totals(drafts: Sequence[Draft], kept: set[str]) -> None:
    """Where a sheet keeps only some of a game's rows, its totals are no slips."""
    partial = [draft for draft in drafts if any(row.id not in kept for row in game_for(draft.game).own_rows)]
    sums = ((player.total, player.row_sum) for draft in partial for player in draft.players)
    fits = Counter(total == whole for total, whole in sums if total is not None and whole is not None)
    for draft in partial:
        draft.totals_rule = fits[False] > fits[True]


async def _drafts(
    sheets: Sequence[Sheet], grouper: Grouper, filler: Filler, report: Report, pacer: Pacer
) -> list[Draft]:
    """Of one sheet, or of all the tabs that each hold one player."""
    for sheet in sheets:
        report.remarks += sheet.passed_over
    columns, drafts = [one for sheet in sheets for one in sheet.columns if one.values], []
    for name, why in {one.name: one.why for one in columns if one.why and one.meaning == "ignore"}.items():
        report.remark(None, say("The column {name} is left out: {why}.", name=shown(name), why=why))
    plays = await grouper.plays([(sheet.name, table) for sheet in sheets for table in sheet.tables])
    async for play in pacer.over(plays, 0.6):
        try:
            drafts.append(filler.draft(play, sheets[0]))
        except Unreadable as unreadable:
            report.give_up(unreadable.where, unreadable.cause)
    if sheets[0].assumed and not all(play[0].game for play in plays):
        report.assumed_games = report.assumed_games or tuple(
            dict.fromkeys([sheets[0].title[0], *grouper.words.games])
        )
    foreign = [draft for draft in drafts if draft and not draft.exact]
    if not any(one.meaning == COINS and one.told for one in columns):
        _find_coins_held(foreign, report)
    _trust_totals(foreign, {str(one.meaning).partition(".")[0] for one in columns})
    return list(filter(None, drafts))


async def draft_plays(
    sheets: list[Sheet],
    grids: Sequence[Grid],
    calendar: Calendar,
    options: Options,
    words: Words,
    report: Report,
    pacer: Pacer,
) -> list[Draft]:
    """The plays of a reading, or its first `Question`. Marks in `sheets` those that turn out to hold none.

    A tab without dates is read after the others, since it may only sum them up.
    """
    usable = [index for index, sheet in enumerate(sheets) if not sheet.left_out]
    if not usable and not options.sheets:
        raise Refusal(next((sheet.left_out for sheet in sheets if sheet.left_out), say("The file is empty.")))
    own_tabs = [at for at in usable if tabs.is_players_tab(sheets[at], words)]
    main = [
        at for at in usable if at in own_tabs or sheets[at].is_dated or tabs.told_of(sheets[at].name, options)
    ]
    main = main or sorted(usable, key=lambda at: (bool(sheets[at].doubt), -len(grids[at].lines)))[:1]
    for sheet in (sheets[at] for at in main):
        if sheet.doubt:
            raise doubts.or_leave_out(sheet.doubt, sheet.name, options) if len(usable) > 1 else sheet.doubt
    for table in (table for at in main for table in sheets[at].tables):
        for column in table.having("played_at"):
            async for line in pacer.over(table.lines, 0.26):
                calendar.see(line.where, line.at(column.index))
    calendar.settle(report)

    grouper, filler = Grouper(options, words, calendar, report, pacer), Filler(words, calendar, report)
    found = {
        at: await _drafts([sheets[at]], grouper, filler, report, pacer) for at in main if at not in own_tabs
    }
    if own_tabs:
        found[own_tabs[0]] = await _drafts([sheets[at] for at in own_tabs], grouper, filler, report, pacer)
        report.remark(
            None,
            say(
                "Each of these tabs is one player's: {names}.",
                names=tuple(sheets[at].name for at in own_tabs),
            ),
        )
    known = [draft for drafts in found.values() for draft in drafts]
    for at in (at for at in usable if at not in main):
        sheet, is_pad = sheets[at], len({one.meaning for one in sheets[at].columns} & words.rows) > 2
        try:
            if not is_pad and tabs.sums_up(grids[at], known):
                sheets[at] = replace(sheet, left_out=tabs.SUMS_UP)
            elif sheet.doubt:
                raise sheet.doubt
            else:
                found[at] = await _drafts([sheet], grouper, filler, report, pacer)
        except Question as question:
            if is_pad or not sheets[main[0]].is_dated:
                raise doubts.or_leave_out(question, sheet.name, options) from None
            sheets[at] = replace(
                sheet, left_out=say("It has no dates, and is not understood. {cause}", cause=question.phrase)
            )
    for sheet in sheets:
        if sheet.left_out:
            report.leave_out(None, say("{place}: {cause}", place=sheet.name, cause=sheet.left_out))
    doubts.check_tabs([(sheets[at], drafts) for at, drafts in found.items()], options)
    return [draft for at in sorted(found) for draft in found[at]]
