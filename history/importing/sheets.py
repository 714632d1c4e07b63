"""From the grids of a spreadsheet to drafts: what can be told only from the file as a whole."""

from collections import Counter
from collections.abc import Sequence

from history.importing.cells import is_blank
from history.importing.columns import Columns, SheetPlay
from history.importing.dates import Calendar
from history.importing.drafts import Draft, typed_sum
from history.importing.filling import COINS, HELD, Filler, OtherGame, date_of
from history.importing.grids import Grid
from history.importing.headed import find_header, read_headed
from history.importing.paper import label_column, read_paper
from history.importing.plan import Options, Plan, Question, Unreadable
from history.importing.words import Words, fold
from history.pacing import Pacer
from scoring import Refusal
from scoring.catalogue import game_for
from scoring.fields import shown
from scoring.phrases import say

_NO_TABLE = say(
    "No scores were found. A sheet needs a header such as Date, Player, Total, or rows as on the paper pad."
)


async def _plays_of(grid: Grid, columns: Columns, pacer: Pacer) -> list[SheetPlay]:
    if (at := label_column(grid.lines, columns)) is not None:
        return await read_paper(grid.lines, at, columns, pacer)
    if (start := find_header(grid.lines, columns)) is None:
        raise Refusal(_NO_TABLE)
    return await read_headed(grid.lines, start, columns, pacer)


async def _plays(grids: Sequence[Grid], columns: Columns, pacer: Pacer) -> list[SheetPlay]:
    plays: list[SheetPlay] = []
    failures = []
    for grid in grids:
        try:
            plays += await _plays_of(grid, columns, pacer)
        except Question:
            raise
        except Refusal as refusal:
            failures.append(refusal)
            columns.plan.leave_out(None, say("{place}: {cause}", place=grid.sheet, cause=refusal.phrase))
    if len(failures) == len(grids):
        raise failures[0] if failures else Refusal(say("The file is empty."))
    return plays


def _likeliest_game(columns: Columns) -> str:
    """The first game that has the most of the rows in use, and then of the sides."""
    used = [column for column in columns.plan.columns.values() if not all(map(is_blank, column.examples))]
    rows = {column.meaning.partition(".")[0] for column in used}
    sides = {fold(example) for column in used if column.meaning == "side" for example in column.examples}
    games = columns.words.games.values()
    return max(games, key=lambda g: (len(rows & g.rows.keys()), len(sides & {s.id for s in g.sides}))).id


def _find_coins_held(drafts: Sequence[Draft], filler: Filler, columns: Columns) -> None:
    """A coins column holds points, unless the totals show it to be coins held."""
    if any(column.meaning == COINS and columns.told(name) for name, column in columns.plan.columns.items()):
        return
    holders = [
        (player, coins, points)
        for draft in drafts
        for player in draft.players
        if not draft.exact and isinstance(coins := player.rows.get(COINS), int)
        if (points := filler.coin_points(draft.game, coins)) is not None
    ]
    lead = sum(
        (player.total == whole - coins + points) - (player.total == whole)
        for player, coins, points in holders
        if (whole := typed_sum(player)) is not None
    )
    if lead > 0:
        columns.plan.remark(None, say("The totals show that the coins are coins held, not their points."))
        for player, coins, _ in holders:
            player.rows[COINS] = {HELD: coins}


def _trust_totals(drafts: Sequence[Draft], plan: Plan) -> None:
    """Where a sheet keeps only some of a game's rows, its totals are no slips."""
    kept = {column.meaning.partition(".")[0] for column in plan.columns.values()}
    partial = [
        draft
        for draft in drafts
        if not draft.exact and any(row.id not in kept for row in game_for(draft.game).own_rows)
    ]
    fits = Counter(
        player.total == whole
        for draft in partial
        for player in draft.players
        if player.total is not None and (whole := typed_sum(player)) is not None
    )
    if fits[False] > fits[True]:
        for draft in partial:
            draft.totals_rule = True


def _is_unused(draft: Draft) -> bool:
    """Formulas fill a line that nobody has used with zeros, and even name a winner."""
    if draft.exact or draft.ending:
        return False
    zeros = all(not player.total and not any(player.rows.values()) for player in draft.players)
    has_figures = any(player.total is not None or player.rows for player in draft.players)
    return zeros and (has_figures or not any(player.won or player.place for player in draft.players))


async def read_sheets(
    grids: Sequence[Grid], options: Options, words: Words, plan: Plan, pacer: Pacer
) -> list[Draft]:
    columns, calendar = Columns(options, words, plan), Calendar(options)
    plays = await _plays(grids, columns, pacer)
    if missing := columns.never_met():
        raise Refusal(say("The file has no column {name}.", name=shown(missing)))
    async for play in pacer.over(plays, 0.4):
        if date := date_of(play):
            calendar.see(date.where, date.text)
    calendar.settle(plan)

    game = options.game or _likeliest_game(columns)
    filler = Filler(game, words, calendar, plan)
    drafts = []
    async for play in pacer.over(plays, 0.6):
        try:
            draft = filler.draft(play)
        except Unreadable as unreadable:
            plan.give_up(unreadable)
        except OtherGame as other:
            plan.other_games[str(other)] += 1
        else:
            if _is_unused(draft):
                plan.leave_out(play.where, say("It has no scores."))
            else:
                drafts.append(draft)
    if filler.assumed:
        plan.assumed_games = tuple(dict.fromkeys([game, *words.games]))
    _find_coins_held(drafts, filler, columns)
    _trust_totals(drafts, plan)
    return drafts
