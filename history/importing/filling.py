"""Reads the cells of one play of a spreadsheet into a draft."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache, lru_cache

from history.formats.parts import cells, synonyms
from history.formats.parts.cells import added, is_blank, is_number, read_tick, read_whole, tidy, unescape
from history.formats.parts.draft import Draft, DraftPlayer
from history.formats.parts.job import Job
from history.formats.parts.logs import UNKNOWN_EXPANSION
from history.formats.parts.options import Choice, Question
from history.formats.parts.report import Remark, Unreadable, Where
from history.formats.parts.words import fold, folded, runs_of
from history.importing.grouping import Entry, Group
from history.importing.reading import Column, Sheet
from scoring import Refusal, read_play, score
from scoring.fields import Pawn
from scoring.game import Game
from scoring.phrases import say
from scoring.play import name_key
from scoring.reading import shown
from scoring.seat import Value

COINS, HELD, STAGES = "coins", "held", "stages"
_MOST_DEFEATS = 6
_BETWEEN = re.compile(r"\s*(?:[,;+&/|]|\s(?:and|et|und)\s)\s*", re.IGNORECASE)
_NO_EXPANSION = ("no", "none", "base", "basegame", "aucune", "keine", "0")


@cache
def coin_points(game: str, held: int) -> int | None:
    """None where the game has no coins, or these are no number of coins."""
    try:
        play = read_play({"game": game, "players": [{"name": "-", "rows": {COINS: {HELD: held}}}]})
    except Refusal:
        return None
    return score(play).players[0].total


def _as_exported(text: str) -> str:
    """A name letter for letter, unless it has picked up characters that no name may hold."""
    name = unescape(text.strip())
    return name if name.isprintable() or not re.search(r"[\0-\x1f]", name) else tidy(name)


@lru_cache(maxsize=1024)
def _tidy_name(text: str) -> str:
    return tidy(_as_exported(text))


def draft_play(play: Group, sheet: Sheet, job: Job) -> Draft | None:
    """None for a play that is left out, and reported. Raises `Unreadable`."""
    first, where = play[0], min(entry.line.where for entry in play)
    exact, title = first.table.exact, sheet.title
    if first.game and not (title := job.words.game(first.game) or ("", ()))[0]:
        job.report.other_games[tidy(first.game)[:60]] += 1
        return None
    draft = Draft(where, title[0], [], list(title[1]), exact=exact)
    draft.one_table = (
        bool(first.number) and not first.table.has_rounds and first.table.layout == "player_lines"
    )
    draft.id = unescape(first.number.strip()) or None if exact else None
    draft.number = (
        int(first.number) if first.number.isdecimal() and len(first.number) < 10 and not exact else 0
    )
    try:
        draft.played_at = job.calendar.read(first.date, first.time)
    except Refusal as refusal:
        raise Unreadable(where, refusal.phrase) from None
    about: dict[str | None, dict[str, Where]] = {}
    for entry in play[:1] if first.table.layout == "play_lines" else play:
        for column in entry.table.about_play:
            if (text := entry.line.at(column.index)) and (exact or not is_blank(text)):
                about.setdefault(column.meaning, {}).setdefault(text, entry.line.where)
    _describe(job, draft, about)
    winners = {text: at for text, at in about.get("winner", {}).items() if read_tick(text) is None}
    _seat(job, draft, play, winners)
    for text, at in winners.items():
        _read_winners(job, draft, text, at)
    if exact or draft.ending or any(player.has_points for player in draft.players):
        return draft
    # Formulas fill a line that nobody has used with zeros, and even name a winner.
    zeros = any(player.total is not None or player.rows for player in draft.players)
    is_duel = len(draft.players) == 2 and (draft.played_at or not sheet.is_dated)
    if any(player.won or player.place for player in draft.players) and (is_duel or not zeros):
        return draft
    job.report.leave_out(where, say("It has no scores."))
    return None


def _describe(job: Job, draft: Draft, about: dict[str | None, dict[str, Where]]) -> None:
    notes = (unescape(text) if draft.exact else unescape(text).strip() for text in about.get("note", ()))
    draft.note, draft.as_typed = "\n".join(notes) or None, next(iter(about.get("as_typed", ())), "")
    for text, where in about.get("expansions", {}).items():
        for name in _BETWEEN.split(text.strip())[:20]:
            if expansion := job.words.expansion(draft.game, name):
                draft.expansions += [] if expansion in draft.expansions else [expansion]
            elif name and fold(name) not in _NO_EXPANSION:
                job.report.remark(where, UNKNOWN_EXPANSION.fill(name=shown(name)))
    for text, where in about.get("ended_by", {}).items():
        draft.ending = draft.ending or job.words.ending(draft.game, text)
        if not draft.ending and (job.words.meaning(text) or fold(text)) not in (
            "total",
            "blue",
            "normal",
        ):
            unknown = say("{name} is not a way to win this game early, and is not read.")
            job.report.remark(where, unknown.fill(name=shown(text)))


def _seat(job: Job, draft: Draft, play: Group, winners: dict[str, Where]) -> None:
    """Where everyone who ever plays has a column, those without points were not there."""
    game, has_absentees = job.words.games[draft.game], play[0].table.layout in ("play_lines", "paper")
    players = [
        (player, entry) for entry in play if (player := _player(job, entry, draft, game, has_absentees))
    ]
    present = [
        player
        for player, entry in players
        if not has_absentees
        or player.has_points
        or player.place
        or player.won
        or (player.board and draft.ending)
        or (entry.table.layout == "play_lines" and not is_blank(entry.text("player")))
    ]
    # It takes two: a Duel may be lost with 0, or won with no score at all.
    zeros = [one for one, _ in players if one.total is not None or one.rows or one.won or one.place]
    everyone = (
        [player for player, _ in players] if winners or draft.ending or any(p.won for p in present) else []
    )
    pairs = (some for some in (zeros, everyone) if len(some) == 2 and len(present) < 2)
    draft.players = next(pairs, present)
    if len(present) > 5 and play[0].table.layout == "play_lines":
        places = [entry.columns[0].index for player, entry in players if player in present and entry.columns]
        empty = (one.index for one in play[0].table.columns if not one.title and not one.values)
        draft.parted = any(2 < sum(place < gap for place in places) < len(places) - 2 for gap in empty)
    if len(players) < len(play) and len(draft.players) == 1:
        raise Unreadable(draft.where, say("Only {name} has a score.", name=draft.players[0].name))
    for player in draft.players:
        if not player.name:
            raise Unreadable(player.where, say("There are points without a player's name."))


def _read_winners(job: Job, draft: Draft, text: str, where: Where) -> None:
    """The cell has names, perhaps cut short, and perhaps the way of winning: "Tobi-military"."""
    players, runs = draft.players, runs_of(text) + runs_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    named = [one for one in players if name_key(one.name) == name_key(tidy(text))]
    within = [one for one in players if fold(one.name) in runs]
    named = named or [a for a in within if not any(fold(a.name) in runs_of(b.name)[1:] for b in within)]
    first = fold(re.split(r"\W", text.strip())[0]) or "?"
    alike = [one for one in players if fold(one.name).startswith(first) or first.startswith(fold(one.name))]
    alike = alike or [one for one in players if SequenceMatcher(None, first, fold(one.name)).ratio() > 0.7]
    for player in named or (alike if len(alike) == 1 else []):
        player.won, how = True, re.sub(f"(?i){re.escape(player.name if named else first)}", " ", tidy(text))
        draft.ending = draft.ending or job.words.ending(draft.game, how)
    totals = sorted(one.total or one.row_sum or 0 for one in players)
    # Where the best are level, the word may say so.
    if not any(player.won for player in players) and totals and totals[-2:] != totals[-1:] * 2 and totals[-1]:
        stranger = say("The winner {name} is none of the players.", name=shown(text))
        if not job.options.as_read:
            decide = Choice(say("Let the points decide"), replace(job.options, as_read=True))
            raise Question("winner", Remark(where, stranger).phrase, (decide,))
        job.report.remark(where, stranger)


def _player(job: Job, entry: Entry, draft: Draft, game: Game, may_be_absent: bool) -> DraftPlayer | None:
    line = entry.line
    player = DraftPlayer(line.where, _as_exported(entry.name) if draft.exact else _tidy_name(entry.name))
    filled = [(column, text) for column in entry.columns if (text := line.at(column.index))]
    if may_be_absent and not all(text.isdecimal() for _, text in filled):
        said = [text for one, text in filled if job.words.is_points(one.meaning) and not is_blank(text)]
        if said and not any(re.search(r"[\d#=]", text) for text in said):
            return _without_figures(job, player, draft, said[0])
    counted: dict[str, dict[str, Value]] = {}
    for column, text in filled:
        where = line.origins[column.index] if line.origins else line.where
        try:
            if column.meaning in job.words.rows:
                _read_row(job, player, game, str(column.meaning), text, entry)
            elif (
                column.meaning == "total"
                and text.strip().startswith(("=", "#"))
                and _says_nothing(text, entry, job)
            ):
                broken = say("The total {value} of {name} is not a number, and is not read.")
                job.report.remark(player.where, broken.fill(value=shown(text), name=player.name))
            elif draft.exact or not is_blank(text):
                _read_other(job, player, counted, game, str(column.meaning), text, draft.exact)
        except Refusal as refusal:
            raise Unreadable(
                where, say("{place}: {cause}", place=column.name, cause=refusal.phrase)
            ) from None
    for row, values in counted.items():
        typed = player.rows.get(row)
        if typed is None:
            player.rows[row] = values
        elif row == COINS and isinstance(held := values[HELD], int) and not isinstance(typed, dict):
            if coin_points(draft.game, held) == added(typed):
                player.rows[row] = values
            else:
                odd = say("The coins that {name} holds do not fit the coin points. The points count.")
                job.report.remark(player.where, odd.fill(name=player.name))
    return player


def _without_figures(job: Job, player: DraftPlayer, draft: Draft, word: str) -> DraftPlayer | None:
    """A word in the place of a score says that the player won, lost or was not there."""
    ending, away = job.words.ending(draft.game, word), fold(word) in folded(synonyms.ABSENT)
    if not away and (ending or (job.words.games[draft.game].endings and read_tick(word) is not None)):
        draft.ending, player.won, player.total = (
            draft.ending or ending,
            bool(ending or read_tick(word)),
            0,
        )
        return player
    if not away:
        said = say("{name} has {value} for a score, and is taken not to have played.", value=shown(word))
        job.report.remark(player.where, said.fill(name=player.name))
    return None


def _read_row(job: Job, player: DraftPlayer, game: Game, row_id: str, text: str, entry: Entry) -> None:
    row, exact = game.rows.get(row_id), entry.table.exact
    if not text.isdecimal() and row:
        symbols, figures = (
            [key.partition(".")[2] for key in job.words.counted if key.startswith(f"{row_id}.")][:3],
            cells.listed_figures(text),
        )
        pawn = next((field for field in row.fields if isinstance(field, Pawn)), None)
        if pawn and not is_number(text) and not is_blank(text) and read_tick(text) is not None:
            player.rows[row_id] = {pawn.key: bool(read_tick(text))}
            return
        if len(figures) == len(symbols) > 1 and {field.key for field in row.fields} >= set(symbols):
            player.rows[row_id] = dict(zip(symbols, figures, strict=True))
            job.report.remark(player.where, say("{value} is read as counts of symbols.", value=shown(text)))
            return
        less_defeats = row.typed.negative and len(figures) == 2 and figures[1] <= _MOST_DEFEATS
        if figures and is_number(text) and (less_defeats or _total_confirms(job, entry)):
            text = f"={text}"
    if (points := cells.read_points(text)) is None:
        return
    if row and not row.typed.positive and not exact and added(points) > 0:
        points = -added(points)
        costs = say("{row} costs points, so {name}'s counts as {points}.", row=row.label, points=points)
        job.report.remark(player.where, costs.fill(name=player.name))
    player.add(row_id, points)


def _says_nothing(total: str, entry: Entry, job: Job) -> bool:
    """A formula without its result, or an error in its place, says nothing that the rows do not."""
    has_rows = any(one.meaning in job.words.rows or "." in str(one.meaning) for one in entry.columns)
    return has_rows and not is_number(total) and not is_blank(total)


def _total_confirms(job: Job, entry: Entry) -> bool:
    """Whether the total shows "9-2" to be a subtraction."""
    rows: Sequence[Column] = [one for one in entry.columns if one.meaning in job.words.rows]
    return cells.figure(entry.text("total")) == sum(
        cells.figure(entry.line.at(one.index)) or 0 for one in rows
    )


def _read_other(
    job: Job,
    player: DraftPlayer,
    counted: dict[str, dict[str, Value]],
    game: Game,
    meaning: str,
    text: str,
    exact: bool,
) -> None:
    if meaning == "total":
        player.total = read_whole(text)
    elif meaning == "winner":
        player.won = bool(read_tick(text))
    elif meaning == "place":
        player.place = cells.read_place(text)
    elif meaning == "team":
        player.team = _as_exported(text) if exact else tidy(text)
    elif meaning == "board" and exact:
        name = _as_exported(text)
        player.board = name.casefold() if game.board(name.casefold()) else name
    elif meaning == "board":
        board, side = job.words.board(game.id, tidy(text))
        player.board, player.side = board or tidy(text), player.side or side
    elif meaning == "side":
        player.side = job.words.side(game.id, text)
        if not player.side:
            job.report.remark(player.where, say("{name} is not a side, and is not read.", name=shown(text)))
    elif meaning == "stages_built":
        if STAGES in game.count_by_id and (stages := read_whole(text)) is not None:
            player.city[STAGES] = stages
    elif meaning == "coins_held" and COINS not in game.rows and COINS in game.count_by_id:
        player.city[COINS] = read_whole(text) or 0
    elif meaning == "coins_held" or "." in meaning:
        row, _, key = (f"{COINS}.{HELD}" if meaning == "coins_held" else meaning).partition(".")
        if row not in game.rows or all(field.key != key for field in game.rows[row].fields):
            raise Refusal(say("{game} does not count this", game=game.label))
        counted.setdefault(row, {})[key] = read_whole(text) or 0
