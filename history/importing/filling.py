"""Reads the cells of one play of a spreadsheet into a draft."""

import re
from collections.abc import Sequence
from functools import cache

from history.formats.parts import cells, synonyms
from history.formats.parts.cells import added, is_blank, is_number, read_tick, read_whole, tidy, unescape
from history.formats.parts.dates import Calendar
from history.formats.parts.draft import Draft, DraftPlayer
from history.formats.parts.logs import UNKNOWN_EXPANSION
from history.formats.parts.report import Report, Unreadable, Where
from history.formats.parts.words import Words, fold, folded, runs_of
from history.importing.grouping import Entry, Group, is_round
from history.importing.reading import Column, Sheet, Table
from scoring import Refusal, read_play, score
from scoring.fields import Pawn
from scoring.game import Game
from scoring.phrases import say
from scoring.play import name_key
from scoring.reading import shown
from scoring.seat import Value

COINS, HELD, STAGES = "coins", "held", "stages"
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


class Filler:
    def __init__(self, words: Words, calendar: Calendar, report: Report) -> None:
        self._words, self._calendar, self._report = words, calendar, report
        self._shared: dict[int, tuple[list[Column], bool]] = {}

    def _about(self, table: Table) -> tuple[list[Column], bool]:
        """The columns that speak of the whole play, and whether a play's number stands for one table."""
        if id(table) not in self._shared:
            columns = table.having("expansions", "ended_by", "note", "winner", "as_typed")
            self._shared[id(table)] = columns, not is_round(table) and table.layout == "player_lines"
        return self._shared[id(table)]

    def draft(self, play: Group, sheet: Sheet) -> Draft | None:
        """None for a play that is left out, and reported. Raises `Unreadable`."""
        first, where = play[0], min(entry.line.where for entry in play)
        exact, title = first.table.exact, sheet.title
        if first.game and not (title := self._words.game(first.game) or ("", ()))[0]:
            self._report.other_games[tidy(first.game)[:60]] += 1
            return None
        draft = Draft(where, title[0], [], list(title[1]), exact=exact)
        draft.one_table = bool(first.number) and self._about(first.table)[1]
        draft.id = unescape(first.number.strip()) or None if exact else None
        draft.number = (
            int(first.number) if first.number.isdecimal() and len(first.number) < 10 and not exact else 0
        )
        try:
            draft.played_at = self._calendar.read(first.date, first.time)
        except Refusal as refusal:
            raise Unreadable(where, refusal.phrase) from None
        about: dict[str | None, dict[str, Where]] = {}
        for entry in play[:1] if first.table.layout == "play_lines" else play:
            for column in self._about(entry.table)[0]:
                if (text := entry.line.at(column.index)) and (exact or not is_blank(text)):
                    about.setdefault(column.meaning, {}).setdefault(text, entry.line.where)
        self._describe(draft, about)
        winners = {text: at for text, at in about.get("winner", {}).items() if read_tick(text) is None}
        self._seat(draft, play, winners)
        for text, at in winners.items():
            self._read_winners(draft, text, at)
        if exact or draft.ending or any(player.has_points for player in draft.players):
            return draft
        # Formulas fill a line that nobody has used with zeros, and even name a winner.
        zeros = any(player.total is not None or player.rows for player in draft.players)
        is_duel = len(draft.players) == 2 and (draft.played_at or not sheet.is_dated)
        if any(player.won or player.place for player in draft.players) and (is_duel or not zeros):
            return draft
        self._report.leave_out(where, say("It has no scores."))
        return None

    def _describe(self, draft: Draft, about: dict[str | None, dict[str, Where]]) -> None:
        notes = (unescape(text) if draft.exact else unescape(text).strip() for text in about.get("note", ()))
        draft.note, draft.as_typed = "\n".join(notes) or None, next(iter(about.get("as_typed", ())), "")
        for text, where in about.get("expansions", {}).items():
            for name in _BETWEEN.split(text.strip())[:20]:
                if expansion := self._words.expansion(draft.game, name):
                    draft.expansions += [] if expansion in draft.expansions else [expansion]
                elif name and fold(name) not in _NO_EXPANSION:
                    self._report.remark(where, UNKNOWN_EXPANSION.fill(name=shown(name)))
        for text, where in about.get("ended_by", {}).items():
            draft.ending = draft.ending or self._words.ending(draft.game, text)
            if not draft.ending and (self._words.meaning(text) or fold(text)) not in (
                "total",
                "blue",
                "normal",
            ):
                unknown = say("{name} is not a way to win this game early, and is not read.")
                self._report.remark(where, unknown.fill(name=shown(text)))

    def _seat(self, draft: Draft, play: Group, winners: dict[str, Where]) -> None:
        """Where everyone who ever plays has a column, those without points were not there."""
        game, has_absentees = self._words.games[draft.game], play[0].table.layout in ("play_lines", "paper")
        players = [
            (player, entry) for entry in play if (player := self._player(entry, draft, game, has_absentees))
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
        zeros = [
            player for player, _ in players if player in present or player.total is not None or player.rows
        ]
        everyone = (
            [player for player, _ in players]
            if winners or draft.ending or any(p.won for p in present)
            else []
        )
        pairs = (some for some in (zeros, everyone) if len(some) == 2 and len(present) < 2)
        draft.players = next(pairs, present)
        if len(players) < len(play) and len(draft.players) == 1:
            raise Unreadable(draft.where, say("Only {name} has a score.", name=draft.players[0].name))
        for player in draft.players:
            if not player.name:
                raise Unreadable(player.where, say("There are points without a player's name."))

    def _read_winners(self, draft: Draft, text: str, where: Where) -> None:
        """The cell has names, perhaps cut short, and perhaps the way of winning: "Tobi-military"."""
        players, runs = draft.players, runs_of(text)
        named = [one for one in players if name_key(one.name) == name_key(tidy(text))]
        within = [one for one in players if fold(one.name) in runs]
        named = named or [a for a in within if not any(fold(a.name) in runs_of(b.name)[1:] for b in within)]
        begun = [
            one
            for one in players
            if runs and fold(one.name).startswith(fold(re.split(r"\W", text.strip())[0]))
        ]
        for player in named or (begun if len(begun) == 1 else []):
            player.won = True
            how = re.sub(re.escape(player.name), " ", tidy(text), flags=re.IGNORECASE)
            draft.ending = draft.ending or (self._words.ending(draft.game, how) if named else None)
        if not any(player.won for player in players) and any(player.has_points for player in players):
            stranger = say("The winner {name} is none of the players, so the points decide.")
            self._report.remark(where, stranger.fill(name=shown(text)))

    def _player(self, entry: Entry, draft: Draft, game: Game, may_be_absent: bool) -> DraftPlayer | None:
        line, name = entry.line, _as_exported(entry.name)
        player = DraftPlayer(line.where, name if draft.exact else tidy(name))
        filled = [(column, text) for column in entry.columns if (text := line.at(column.index))]
        if may_be_absent:
            said = [text for one, text in filled if self._words.is_points(one.meaning) and not is_blank(text)]
            if said and not any(re.search(r"[\d#=]", text) for text in said):
                return self._without_figures(player, draft, said[0])
        counted: dict[str, dict[str, Value]] = {}
        for column, text in filled:
            where = line.origins[column.index] if line.origins else line.where
            try:
                if column.meaning in self._words.rows:
                    self._read_row(player, game, str(column.meaning), text, entry)
                elif draft.exact or not is_blank(text):
                    self._read_other(player, counted, game, str(column.meaning), text, draft.exact)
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
                    self._report.remark(player.where, odd.fill(name=player.name))
        return player

    def _without_figures(self, player: DraftPlayer, draft: Draft, word: str) -> DraftPlayer | None:
        """A word in the place of a score says that the player won, lost or was not there."""
        ending, away = self._words.ending(draft.game, word), fold(word) in folded(synonyms.ABSENT)
        if not away and (ending or read_tick(word) is not None):
            draft.ending, player.won, player.total = (
                draft.ending or ending,
                bool(ending or read_tick(word)),
                0,
            )
            return player
        if not away:
            said = say("{name} has {value} for a score, and is taken not to have played.", value=shown(word))
            self._report.remark(player.where, said.fill(name=player.name))
        return None

    def _read_row(self, player: DraftPlayer, game: Game, row_id: str, text: str, entry: Entry) -> None:
        row, exact = game.rows.get(row_id), entry.table.exact
        if not text.isdecimal() and row:
            symbols, figures = (
                [key.partition(".")[2] for key in self._words.counted if key.startswith(f"{row_id}.")][:3],
                cells.listed_figures(text),
            )
            pawn = next((field for field in row.fields if isinstance(field, Pawn)), None)
            if pawn and not is_number(text) and not is_blank(text) and read_tick(text) is not None:
                player.rows[row_id] = {pawn.key: bool(read_tick(text))}
                return
            if len(figures) == len(symbols) > 1 and {field.key for field in row.fields} >= set(symbols):
                player.rows[row_id] = dict(zip(symbols, figures, strict=True))
                self._report.remark(
                    player.where, say("{value} is read as counts of symbols.", value=shown(text))
                )
                return
            if figures and is_number(text) and self._total_confirms(entry):
                text = f"={text}"
        if (points := cells.read_points(text)) is None:
            return
        if row and not row.typed.positive and not exact and added(points) > 0:
            points = -added(points)
            costs = say("{row} costs points, so {name}'s counts as {points}.", row=row.label, points=points)
            self._report.remark(player.where, costs.fill(name=player.name))
        player.add(row_id, points)

    def _total_confirms(self, entry: Entry) -> bool:
        """Whether the total shows "9-2" to be a subtraction."""
        rows: Sequence[Column] = [one for one in entry.columns if one.meaning in self._words.rows]
        return cells.figure(entry.text("total")) == sum(
            cells.figure(entry.line.at(one.index)) or 0 for one in rows
        )

    def _read_other(
        self,
        player: DraftPlayer,
        counted: dict[str, dict[str, Value]],
        game: Game,
        meaning: str,
        text: str,
        exact: bool,
    ) -> None:
        if meaning == "total" and (is_number(text) or not text.strip().startswith(("=", "#"))):
            player.total = read_whole(text)
        elif meaning == "total":
            # A formula without its result, or an error in its place, says nothing that the rows do not.
            broken = say("The total {value} of {name} is not a number, and is not read.")
            self._report.remark(player.where, broken.fill(value=shown(text), name=player.name))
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
            board, side = self._words.board(game.id, tidy(text))
            player.board, player.side = board or tidy(text), player.side or side
        elif meaning == "side":
            player.side = self._words.side(game.id, text)
            if not player.side:
                self._report.remark(
                    player.where, say("{name} is not a side, and is not read.", name=shown(text))
                )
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
