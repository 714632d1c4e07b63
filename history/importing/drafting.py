"""Reads the entries of one play of a spreadsheet into a draft: its game, date, players and winners."""

import re
from difflib import SequenceMatcher
from itertools import groupby

from history.formats.parts.cells import figure, is_blank, read_tick, tidy, unescape
from history.formats.parts.draft import Draft, DraftPlayer
from history.formats.parts.job import Job
from history.formats.parts.logs import UNKNOWN_EXPANSION
from history.formats.parts.options import Question
from history.formats.parts.report import Remark, Unreadable, Where
from history.formats.parts.words import fold, parts_of, runs_of
from history.importing.entries import Entry, Group
from history.importing.reading import Sheet
from history.importing.scores import PlayerReader
from history.importing.summaries import SUMS_UP_LINES, summary_players
from scoring import Refusal
from scoring.phrases import Phrase, say
from scoring.play import name_key
from scoring.reading import shown

_NO_EXPANSION = ("no", "none", "base", "basegame", "aucune", "keine", "0")
_ON_POINTS = ("total", "blue", "normal")


def _describe(draft: Draft, about: dict[str | None, dict[str, Where]], job: Job) -> None:
    notes = (unescape(text) if draft.exact else unescape(text).strip() for text in about.get("note", ()))
    draft.note, draft.as_typed = "\n".join(notes) or None, next(iter(about.get("as_typed", ())), "")
    for text, where in about.get("expansions", {}).items():
        for name in parts_of(text):
            if expansion := job.words.expansion(draft.game, name):
                draft.expansions += [] if expansion in draft.expansions else [expansion]
            elif name and fold(name) not in _NO_EXPANSION:
                job.report.remark(where, UNKNOWN_EXPANSION.fill(name=shown(name)))
    for text, where in about.get("ended_by", {}).items():
        draft.ending = draft.ending or job.words.ending(draft.game, text)
        if not draft.ending and (job.words.meaning(text) or fold(text)) not in _ON_POINTS:
            unknown = say("{name} is not a way to win this game early, and is not read.")
            job.report.remark(where, unknown.fill(name=shown(text)))


def _is_named(entry: Entry) -> bool:
    """Under a header such as "Player 1"."""
    return entry.table.layout == "play_lines" and not is_blank(entry.text("player"))


def _present(play: Group, draft: Draft, has_winner: bool, job: Job) -> list[DraftPlayer]:
    """Where everyone who ever plays has a column, those without points were not there."""
    table = play[0].table
    read = [(one, entry) for entry in play if (one := PlayerReader(entry, draft, job).read(True))]
    present = [
        (one, entry)
        for one, entry in read
        if one.has_points or one.place or one.won or (one.board and draft.ending) or _is_named(entry)
    ]
    if len(present) > 5 and table.layout == "play_lines":
        places = [entry.columns[0].index for _, entry in present]
        gaps = (one.index for one in table.columns if not one.title and not one.values)
        draft.parted = any(2 < sum(place < gap for place in places) < len(places) - 2 for gap in gaps)
    if len(present) < 2:
        # It takes two: a Duel may be lost with 0, or won with no score at all.
        zeros = [one for one, _ in read if one.total is not None or one.rows or one.won or one.place]
        is_won = has_winner or draft.ending or any(one.won for one, _ in read)
        if len(pair := zeros if len(zeros) == 2 or not is_won else [one for one, _ in read]) == 2:
            return pair
        if present and (len(read) < len(play) or zeros[2:]):
            raise Unreadable(draft.where, say("Only {name} has a score.", name=present[0][0].name))
    return [one for one, _ in present]


def _are_joint_winners(named: list[DraftPlayer], text: str) -> bool:
    """They are listed, partners or level. In "Bob beat Ann" they are none of these."""
    is_list = all(sum(fold(one.name) in runs_of(part) for one in named) < 2 for part in parts_of(text))
    return is_list or (
        len(level := {one.team or one.total or one.row_sum for one in named}) == 1 and any(level)
    )


def _ask_who_won(doubt: Phrase, where: Where, job: Job) -> None:
    if not job.options.as_read:
        decide = job.options.choice(say("Let the points decide"), as_read=True)
        raise Question("winner", Remark(where, doubt).phrase, (decide,))
    job.report.remark(where, doubt)


def _read_winners(draft: Draft, text: str, where: Where, job: Job) -> None:
    """The cell has names, perhaps cut short or misspelt, and perhaps the way of winning: "Tobi-military"."""
    players, runs = draft.players, runs_of(text) + runs_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    within = [one for one in players if fold(one.name) in runs]
    named = [one for one in players if name_key(one.name) == name_key(tidy(text))]
    named = named or [a for a in within if not any(fold(a.name) in runs_of(b.name)[1:] for b in within)]
    if named[1:] and not _are_joint_winners(named, text):
        return _ask_who_won(say("{value} does not show who of them won.", value=shown(text)), where, job)
    stranger = say("The winner {name} is none of the players.", name=shown(text))
    word, totals = re.split(r"\W", text.strip())[0], sorted(one.total or one.row_sum or 0 for one in players)
    if not named and word[2:] and any(totals) and totals[-2:] == totals[-1:] * 2:
        # The best are level, and the word may say so.
        return job.report.remark(where, stranger)
    keys = [(one, fold(one.name), fold(word)) for one in players if fold(one.name) and word]
    alike = [one for one, name, key in keys if name.startswith(key) or key.startswith(name)]
    alike = alike or [one for one, name, key in keys if SequenceMatcher(None, key, name).ratio() > 0.7]
    for player in named or (alike if len(alike) == 1 else []):
        player.won, how = True, re.sub(f"(?i){re.escape(player.name if named else word)}", " ", tidy(text))
        draft.ending = draft.ending or job.words.ending(draft.game, how)
    is_settled = any(one.won for one in players) or not any(totals)
    return None if is_settled else _ask_who_won(stranger, where, job)


def _is_unused(draft: Draft, sheet: Sheet) -> bool:
    """Formulas fill a line that nobody has used with zeros, and even name a winner."""
    if draft.exact or draft.ending or any(one.has_points for one in draft.players):
        return False
    zeros = any(one.total is not None or one.rows for one in draft.players)
    is_duel = len(draft.players) == 2 and (draft.played_at or not sheet.is_dated)
    return not any(one.won or one.place for one in draft.players) or (zeros and not is_duel)


def _is_parted(play: Group) -> bool:
    """Whether a column that is not read, such as the place or the number of players, shows two tables."""
    for column in play[0].table.having("ignore") if play[5:] else ():
        runs = [len(list(run)) for _, run in groupby(entry.line.at(column.index) for entry in play)]
        size = figure(play[0].line.at(column.index)) if "players" in fold(column.title) else 0
        if (runs[1:] and min(runs) > 2) or (size and size * 2 <= len(play)):
            return True
    return False


def draft_play(play: Group, sheet: Sheet, job: Job) -> Draft | None:
    """None for a play that is left out, and reported. Raises `Unreadable`."""
    first, table, where = play[0], play[0].table, min(entry.line.where for entry in play)
    if not (title := job.words.game(first.game) if first.game else sheet.title):
        job.report.other_games[tidy(first.game)[:60]] += 1
        return None
    draft = Draft(where, title[0], [], list(title[1]), exact=table.exact)
    draft.one_table = bool(first.number) and not table.has_rounds and table.layout == "player_lines"
    if table.exact:
        draft.id = unescape(first.number.strip()) or None
    elif re.fullmatch(r"\d{1,9}", first.number):
        draft.number = int(first.number)
    try:
        draft.played_at = job.calendar.read(first.date, first.time)
    except Refusal as refusal:
        raise Unreadable(where, refusal.phrase) from None
    about: dict[str | None, dict[str, Where]] = {}
    for entry in play[:1] if table.layout == "play_lines" else play:
        for column in entry.table.about_play:
            if (text := entry.line.at(column.index)) and (table.exact or not is_blank(text)):
                about.setdefault(column.meaning, {}).setdefault(text, entry.line.where)
    _describe(draft, about, job)
    winners = {text: at for text, at in about.get("winner", {}).items() if read_tick(text) is None}
    if table.layout in ("play_lines", "paper"):
        draft.players = _present(play, draft, bool(winners), job)
    else:
        draft.players = [one for entry in play if (one := PlayerReader(entry, draft, job).read(False))]
        draft.parted = table.layout == "player_lines" and _is_parted(play)
        for one in () if table.exact else summary_players(draft.players):
            draft.players.remove(one)
            job.report.leave_out(one.where, SUMS_UP_LINES)
    # A line that has lost a cell has its score under the names.
    figures = [one for one in draft.players if one.name.isdecimal() and not (one.has_points or table.exact)]
    shifted = figures if len(figures) == 1 and any(one.has_points for one in draft.players) else []
    if nameless := next((one for one in draft.players if not one.name or one in shifted), None):
        raise Unreadable(nameless.where, say("There are points without a player's name."))
    for text, at in winners.items():
        _read_winners(draft, text, at, job)
    if _is_unused(draft, sheet):
        job.report.leave_out(where, say("It has no scores."))
        return None
    return draft
