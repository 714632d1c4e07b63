"""From grids to a reading, and from the reading to drafts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from history.formats.parts.draft import Draft
from history.formats.parts.grid import Grid
from history.formats.parts.job import Job
from history.formats.parts.options import Question
from history.formats.parts.report import Remark, Unreadable
from history.importing import doubts, tabs
from history.importing.columns import read_columns
from history.importing.drafting import draft_play
from history.importing.grouping import Grouper
from history.importing.reading import Sheet, Table
from history.importing.scores import COINS, HELD, coin_points
from history.importing.sections import in_sections
from history.importing.summaries import SUMS_UP_LINES, standings
from history.importing.tables import find_tables
from scoring import Refusal
from scoring.catalogue import game_for
from scoring.phrases import Phrase, say
from scoring.play import name_key
from scoring.reading import shown


async def _read_sheet(grid: Grid, job: Job) -> Sheet:
    try:
        found, remarks = await find_tables(grid.lines, job)
    except Refusal as refusal:
        return Sheet(grid.name, grid.lines, left_out=refusal.phrase)
    tables = [await read_columns(table, job) for table in found if table.lines]
    return Sheet(grid.name, grid.lines, tuple(tables), tuple(remarks))


def _with_usable_tables(sheet: Sheet, is_players_tab: bool, job: Job) -> Sheet:
    kept, passed = list[Table](), list(sheet.passed_over)
    for table in sheet.tables:
        # A column of unknown words may yet be the names.
        named = any(one.owner or one.meaning == "player" for one in table.columns if one.meaning != "ignore")
        if (
            kept
            and table.layout == "player_lines"
            and not table.having("total", "played_at", *job.words.rows)
        ):
            passed.append(Remark(table.header.where, say("A second table has no scores, and is not read.")))
        elif named or is_players_tab or not all(one.is_numeric for one in table.having(None)):
            kept.append(table)
        else:
            passed.append(Remark(table.header.where, say("No column holds the players' names.")))
    if sheet.tables and not kept:
        return replace(sheet, left_out=passed[-1].phrase)
    return replace(sheet, tables=tuple(kept), passed_over=tuple(passed))


async def read_sheets(grids: Sequence[Grid], job: Job) -> list[Sheet]:
    """The reading of each grid. Its doubts are in it, and nothing is asked yet."""
    parts = [[await _read_sheet(part, job) for part in in_sections(grid, job)] for grid in grids]
    whole = [replace(own[0], name=grid.name) for grid, own in zip(grids, parts, strict=True)]
    sheets, read = list[Sheet](), []
    for tab, own in zip(whole, parts, strict=True):
        # Only a tab is left out by its name. A title may as well name an occasion, and is asked about later.
        why = (
            None if tab.left_out or job.options.sheet(tab.name) else tabs.why_not_ours(tab, whole, job.words)
        )
        sheets += [replace(tab, left_out=why)] if why else own
    own_tabs = [sheet.name for sheet in sheets if tabs.is_players_tab(sheet, job.words)]
    for sheet in sheets:
        why = say("You left it out.") if job.options.sheet(sheet.name) == "ignore" else sheet.left_out
        sheet = _with_usable_tables(sheet, sheet.name in own_tabs and len(own_tabs) > 1, job)
        read.append(tabs.with_game(replace(sheet, left_out=why or sheet.left_out), sheets, job))
    return read


def _find_coins_held(drafts: Sequence[Draft], job: Job) -> None:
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
        job.report.remark(None, say("The totals show that the coins are coins held, not their points."))
        for player, coins, _ in holders:
            player.rows[COINS] = {HELD: coins}


def _trust_totals(drafts: Sequence[Draft], kept: set[str]) -> None:
    """Where a sheet keeps only some of a game's rows, its totals are no slips."""
    partial = [draft for draft in drafts if any(row.id not in kept for row in game_for(draft.game).own_rows)]
    sums = ((player.total, player.row_sum) for draft in partial for player in draft.players if player.rows)
    fits = Counter(total == whole for total, whole in sums if total is not None and whole is not None)
    for draft in partial:
        draft.totals_rule = fits[False] > fits[True]


async def _drafts(sheets: Sequence[Sheet], job: Job) -> list[Draft]:
    """Of one sheet, or of all the tabs that each hold one player."""
    report, first, drafts = job.report, sheets[0], list[Draft]()
    if doubt := next(filter(None, (table.doubt for sheet in sheets for table in sheet.tables)), None):
        raise doubt
    plays = await Grouper(job).plays(sheets)
    async for play in job.pacer.over(plays, 0.6):
        try:
            drafts += filter(None, [draft_play(play, first, job)])
        except Unreadable as unreadable:
            report.give_up(unreadable.where, unreadable.cause)
    for at in reversed(standings(drafts)):
        report.leave_out(drafts.pop(at).where, SUMS_UP_LINES)
    report.remarks += [remark for sheet in sheets for remark in sheet.passed_over]
    columns = [one for sheet in sheets for one in sheet.columns if one.values]
    for name, why in {one.name: one.why for one in columns if one.why}.items():
        report.remark(None, say("The column {name} is left out: {why}.", name=shown(name), why=why))
    if first.assumed and not report.assumed_games and not all(play[0].game for play in plays):
        report.assumed_games = tuple(dict.fromkeys([first.title[0], *job.words.games]))
    foreign = [draft for draft in drafts if not draft.exact]
    if not any(one.meaning == COINS and one.told for one in columns):
        _find_coins_held(foreign, job)
    _trust_totals(foreign, {str(one.meaning).partition(".")[0] for one in columns})
    return drafts


async def _settle_dates(sheets: Sequence[Sheet], job: Job, usual_day_first: bool | None) -> None:
    for table in (table for sheet in sheets for table in sheet.tables):
        for column in table.having("played_at"):
            async for line in job.pacer.over(table.lines, 0.26):
                job.calendar.see(line.where, line.at(column.index))
    job.calendar.settle(job.options, job.report, usual_day_first)


async def _further_tab(sheet: Sheet, known: list[Draft], may_ask: bool, job: Job) -> list[Draft] | Phrase:
    """The plays of a tab that may only sum up the known ones, or why it has none."""
    is_pad = len({one.meaning for one in sheet.columns} & job.words.rows) > 2
    try:
        return tabs.SUMS_UP if not is_pad and tabs.sums_up(sheet, known) else await _drafts([sheet], job)
    except Question as question:
        if is_pad or may_ask:
            raise doubts.or_leave_out(question, sheet.name, job.options) from None
        return say("It is not understood. {cause}", cause=question.phrase)


async def draft_plays(sheets: list[Sheet], job: Job, usual_day_first: bool | None) -> list[Draft]:
    """The plays of a reading, or its first `Question`. Marks in `sheets` those that turn out to hold none."""
    options, usable = job.options, [sheet for sheet in sheets if not sheet.left_out]
    if not usable and not options.sheets:
        raise Refusal(next((sheet.left_out for sheet in sheets if sheet.left_out), say("The file is empty.")))
    own_tabs = [sheet for sheet in usable if tabs.is_players_tab(sheet, job.words)]
    own_tabs = own_tabs if own_tabs[1:] else []
    main = [x for x in usable if options.sheet(x.name) or (x.is_dated and not tabs.is_named_summary(x))]
    main = own_tabs + main or sorted(usable, key=lambda sheet: (bool(sheet.doubt), -len(sheet.lines)))[:1]
    for sheet in main:
        if sheet.doubt:
            raise doubts.or_leave_out(sheet.doubt, sheet.name, options) if usable[1:] else sheet.doubt
    await _settle_dates(usable, job, usual_day_first)

    found = {sheet: await _drafts([sheet], job) for sheet in main if sheet not in own_tabs}
    seated = {name_key(one.name) for drafts in found.values() for draft in drafts for one in draft.players}
    why_not: dict[Sheet, Phrase] = {}
    if all(name_key(sheet.name) in seated for sheet in own_tabs):
        why_not = dict.fromkeys(own_tabs, tabs.SUMS_UP)
    else:
        found[own_tabs[0]] = await _drafts(own_tabs, job)
        doubts.check_players_tabs(found[own_tabs[0]], tuple(sheet.name for sheet in own_tabs), job)
    known = [draft for drafts in found.values() for draft in drafts]
    for sheet in (sheet for sheet in usable if sheet not in main):
        if isinstance(read := await _further_tab(sheet, known, not main[0].is_dated, job), list):
            found[sheet] = read
        else:
            why_not[sheet] = read
    for sheet in [sheet for sheet in found if not (sheet.is_dated or options.sheet(sheet.name))]:
        # Among tabs without dates, the standings may have been read before those that they sum up.
        rest = [draft for other in found if other is not sheet for draft in found[other]]
        if len(found[sheet]) == 1 < len(rest) and tabs.sums_up(sheet, rest, by_sums=True):
            why_not[sheet], found[sheet] = tabs.SUMS_UP, []
    sheets[:] = [replace(one, left_out=why_not[one]) if one in why_not else one for one in sheets]
    for sheet in sheets:
        if sheet.left_out:
            job.report.leave_out(None, say("{place}: {cause}", place=sheet.name, cause=sheet.left_out))
    doubts.check_tabs(found, job)
    return [draft for sheet in sheets for draft in found.get(sheet, ())]
