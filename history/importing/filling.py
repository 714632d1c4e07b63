"""Reads the cells of one play of a spreadsheet into a draft."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from history.csvfile import unescape
from history.importing.cells import (
    added,
    is_blank,
    is_number,
    read_place,
    read_points,
    read_tick,
    read_whole,
    tidy,
)
from history.importing.columns import Cell, SheetPlay, SheetPlayer
from history.importing.dates import Calendar
from history.importing.drafts import Draft, DraftPlayer
from history.importing.plan import Plan, Unreadable
from history.importing.words import Words, ending_of, fold, side_of
from scoring import Refusal, read_play, score
from scoring.fields import Pawn, Value, shown
from scoring.game import Game
from scoring.phrases import say
from scoring.play import name_key

COINS, HELD, STAGES = "coins", "held", "stages"
_BETWEEN = re.compile(r"\s*(?:[,;+&/|]|\s(?:and|et|und)\s)\s*", re.IGNORECASE)
_NO_EXPANSION = ("no", "none", "base", "basegame", "aucune", "keine", "0")


class OtherGame(Exception):
    """The play is of a game that the pad does not know. The argument is its name."""


@contextmanager
def _at(cell: Cell) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        named = say("{place}: {cause}", place=cell.column.name, cause=refusal.phrase)
        raise Unreadable(cell.where, named if cell.column.name else refusal.phrase) from None


def _has_key(game: Game, row: str, key: str) -> bool:
    return row in game.rows and any(field.key == key for field in game.rows[row].fields)


def _as_exported(text: str) -> str:
    """A name letter for letter, unless it has picked up characters that no name may hold."""
    name = unescape(text.strip())
    return tidy(name) if re.search(r"[\0-\x1f]", name) else name


def date_of(play: SheetPlay) -> Cell | None:
    return next((c for c in play.cells if c.column.meaning == "played_at" and not is_blank(c.text)), None)


class Filler:
    def __init__(self, game: str, words: Words, calendar: Calendar, plan: Plan) -> None:
        """`game` is for the plays that name none."""
        self._game, self._words, self._calendar, self._plan = game, words, calendar, plan
        self.assumed = False
        self.coin_points = cache(self._coin_points)
        self._expansion = cache(words.expansion)

    def _coin_points(self, game: str, held: int) -> int | None:
        """None where the game has no coins, or these are no number of coins."""
        try:
            play = read_play({"game": game, "players": [{"name": "-", "rows": {COINS: {HELD: held}}}]})
        except Refusal:
            return None
        return score(play).players[0].total

    def draft(self, play: SheetPlay) -> Draft:
        """Raises `Unreadable` or `OtherGame`."""
        cells = {c.column.meaning: c for c in reversed(play.cells) if play.exact or not is_blank(c.text)}
        draft = Draft(play.where, self._game, [], exact=play.exact)
        self._read_game(draft, cells)
        if date := date_of(play):
            with _at(date):
                draft.played_at = self._calendar.read(
                    date.text, cells["time"].text if "time" in cells else ""
                )
        if play.exact and "play_id" in cells:
            draft.id = unescape(cells["play_id"].text.strip())
        notes = (unescape(cell.text) for cell in play.cells if cell.column.meaning == "note")
        notes = (note if play.exact else note.strip() for note in notes if play.exact or not is_blank(note))
        draft.note = "\n".join(dict.fromkeys(notes)) or None

        winners = [cell for cell in play.cells if cell.column.meaning == "winner"]
        for player in play.players:
            filled = self._player(player, draft, winners)
            named = any(cell.column.meaning == "player" and not is_blank(cell.text) for cell in player.cells)
            scored = any(filled.rows.values()) or filled.total or filled.place or filled.won
            if scored or named or not play.has_absentees or (filled.board and draft.ending):
                draft.players.append(filled)
                if not filled.name:
                    raise Unreadable(player.where, say("There are points without a player's name."))
        for cell in {cell.text: cell for cell in winners if not is_blank(cell.text)}.values():
            self._read_winners(draft, cell)
        return draft

    def _read_game(self, draft: Draft, cells: dict[str, Cell]) -> None:
        if "game" in cells:
            if not (named := self._words.game(cells["game"].text)):
                raise OtherGame(tidy(cells["game"].text)[:60])
            draft.game, draft.expansions = named[0], list(named[1])
        else:
            self.assumed = True
        if cell := cells.get("expansions"):
            for name in _BETWEEN.split(cell.text.strip())[:20]:
                if expansion := self._expansion(draft.game, name):
                    draft.expansions += [] if expansion in draft.expansions else [expansion]
                elif name and fold(name) not in _NO_EXPANSION:
                    unknown = say("{name} is not a known expansion. The game is taken without it.")
                    self._plan.remark(cell.where, unknown.fill(name=shown(name)))
        if cell := cells.get("ended_by"):
            game = self._words.games[draft.game]
            short = {fold(cell.text), self._words.meaning(cell.text)}
            draft.ending = ending_of(game, cell.text) or next(
                (e.id for e in game.endings if e.id in short), None
            )
            if not draft.ending and not short & {"total", "blue", "normal"}:
                unknown = say("{name} is not a way to win this game early, and is not read.")
                self._plan.remark(cell.where, unknown.fill(name=shown(cell.text)))

    def _read_winners(self, draft: Draft, cell: Cell) -> None:
        players = {name_key(player.name): player for player in draft.players}
        whole = name_key(tidy(cell.text))
        names = [whole] if whole in players else list(filter(None, _BETWEEN.split(whole)))
        if all(name in players for name in names):
            for name in names:
                players[name].won = True
        elif any(player.rows or player.total for player in draft.players):
            stranger = say("The winner {name} is none of the players, so the points decide.")
            self._plan.remark(cell.where, stranger.fill(name=shown(cell.text)))

    def _player(self, player: SheetPlayer, draft: Draft, winners: list[Cell]) -> DraftPlayer:
        name = _as_exported(player.name) if draft.exact else tidy(_as_exported(player.name))
        filled, game = DraftPlayer(player.where, name), self._words.games[draft.game]
        counted: dict[str, dict[str, Value]] = {}
        for cell in player.cells:
            meaning = cell.column.meaning
            try:
                if meaning == "winner" and (won := read_tick(cell.text)) is not None:
                    filled.won = won
                elif meaning == "winner":
                    winners.append(cell)
                elif meaning in self._words.rows:
                    self._read_row(filled, game, cell)
                else:
                    self._read_other(filled, counted, game, cell, draft.exact)
            except Refusal:
                with _at(cell):
                    raise
        for row, values in counted.items():
            typed = filled.rows.get(row)
            if typed is None:
                filled.rows[row] = values
            elif row == COINS and isinstance(held := values[HELD], int) and not isinstance(typed, dict):
                if self.coin_points(draft.game, held) == added(typed):
                    filled.rows[row] = values
                else:
                    odd = say("The coins that {name} holds do not fit the coin points. The points count.")
                    self._plan.remark(player.where, odd.fill(name=name))
        return filled

    def _read_row(self, player: DraftPlayer, game: Game, cell: Cell) -> None:
        row = cell.column.meaning
        pawn = row in game.rows and next((f for f in game.rows[row].fields if isinstance(f, Pawn)), None)
        if pawn and not is_number(cell.text) and not is_blank(cell.text) and read_tick(cell.text) is not None:
            player.rows[row] = {pawn.key: bool(read_tick(cell.text))}
        elif (points := read_points(cell.text)) is not None:
            player.add(row, points)

    def _read_other(
        self, player: DraftPlayer, counted: dict[str, dict[str, Value]], game: Game, cell: Cell, exact: bool
    ) -> None:
        meaning, text = cell.column.meaning, cell.text
        if meaning == "board" and exact:
            name = _as_exported(text)
            player.board = name.casefold() if game.board(name.casefold()) else name
        elif is_blank(text):
            return
        elif meaning == "board":
            board, side = self._words.board(game.id, tidy(text))
            player.board, player.side = board or tidy(text), player.side or side
        elif meaning == "side":
            player.side = side_of(game, text)
            if not player.side:
                self._plan.remark(cell.where, say("{name} is not a side, and is not read.", name=shown(text)))
        elif meaning == "total":
            self._read_total(player, text, cell)
        elif meaning == "place":
            player.place = read_place(text)
        elif meaning == "stages_built":
            if STAGES in game.count_by_id and (stages := read_whole(text)) is not None:
                player.city[STAGES] = stages
        elif meaning == "coins_held" or "." in meaning:
            row, _, key = (f"{COINS}.{HELD}" if meaning == "coins_held" else meaning).partition(".")
            if not _has_key(game, row, key):
                raise Refusal(say("{game} does not count this", game=game.label))
            counted.setdefault(row, {})[key] = read_whole(text) or 0

    def _read_total(self, player: DraftPlayer, text: str, cell: Cell) -> None:
        """A formula without its result, or an error in its place, says nothing that the rows do not."""
        if is_number(text) or not text.strip().startswith(("=", "#")):
            player.total = read_whole(text)
        else:
            broken = say("The total {value} of {name} is not a number, and is not read.")
            self._plan.remark(cell.where, broken.fill(value=shown(text), name=player.name))
