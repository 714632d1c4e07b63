"""Reads one player's cells."""

import re
from functools import cache, lru_cache

from history.formats.parts import cells, synonyms
from history.formats.parts.cells import added, figure, is_blank, is_number, read_tick, read_whole, tidy
from history.formats.parts.draft import Draft, DraftPlayer
from history.formats.parts.job import Job
from history.formats.parts.report import Unreadable
from history.formats.parts.words import fold, folded, words_of
from history.importing.entries import Entry
from scoring import Refusal, read_play, score
from scoring.fields import Pawn
from scoring.phrases import Phrase, say
from scoring.reading import shown
from scoring.rows import Row
from scoring.seat import Value

COINS, HELD, STAGES = "coins", "held", "stages"
_MOST_DEFEATS = 6


@cache
def coin_points(game: str, held: int) -> int | None:
    """None where the game has no coins, or these are no number of coins."""
    try:
        play = read_play({"game": game, "players": [{"name": "-", "rows": {COINS: {HELD: held}}}]})
    except Refusal:
        return None
    return score(play).players[0].total


@lru_cache(maxsize=1024)
def _name(text: str, exact: bool) -> str:
    """From our own export, letter for letter, unless it has picked up characters that no name may hold."""
    name = cells.unescape(text.strip())
    return name if exact and not re.search(r"[\0-\x1f]", name) else tidy(name)


class PlayerReader:
    def __init__(self, entry: Entry, draft: Draft, job: Job) -> None:
        self.entry, self.draft, self.job, self.game = entry, draft, job, job.words.games[draft.game]
        self.player = DraftPlayer(entry.line.where, _name(entry.name, draft.exact))
        self.counted: dict[str, dict[str, Value]] = {}

    def read(self, may_be_absent: bool) -> DraftPlayer | None:
        """None where a word says that the player was not there. Raises `Unreadable`."""
        line, words = self.entry.line, self.job.words
        filled = [(column, text) for column in self.entry.columns if (text := line.at(column.index))]
        if may_be_absent and not all(text.isdecimal() for _, text in filled):
            said = [text for one, text in filled if words.is_points(one.meaning) and not is_blank(text)]
            said = [text for text in said if text.strip() != "0"]
            if said and not any(re.search(r"[\d#=]", text) for text in said):
                return self._without_figures(said[0])
        for column, text in filled:
            try:
                if column.meaning in words.rows:
                    self._read_row(column.meaning, text)
                elif self.draft.exact or not is_blank(text):
                    self._read_other(str(column.meaning), text)
            except Refusal as refusal:
                cause = say("{place}: {cause}", place=column.name, cause=refusal.phrase)
                raise Unreadable(line.origins[column.index] if line.origins else line.where, cause) from None
            self.player.won |= column.meaning == "player" and words.meaning(column.owner) == "winner"
        for row, values in self.counted.items():
            typed, held = self.player.rows.setdefault(row, values), values.get(HELD)
            if isinstance(typed, dict) or not isinstance(held, int):
                continue
            if coin_points(self.game.id, held) == added(typed):
                self.player.rows[row] = values
            else:
                self._remark(say("The coins that {name} holds do not fit the coin points. The points count."))
        return self.player

    def _remark(self, text: Phrase) -> None:
        self.job.report.remark(self.player.where, text.fill(name=self.player.name))

    def _without_figures(self, word: str) -> DraftPlayer | None:
        """A word in the place of a score says that the player won, lost or was not there."""
        ending, won = self.job.words.ending(self.game.id, word), read_tick(word)
        if fold(word) in folded(synonyms.ABSENT):
            return None
        if ending or (self.game.endings and won is not None):
            self.draft.ending = self.draft.ending or ending
            self.player.won, self.player.total = bool(ending or won), 0
            return self.player
        if (won and word.strip()[1:]) or any(ten in fold(word) for ten in folded(synonyms.TENS)):
            raise Unreadable(self.player.where, say("{value} is not a whole number", value=shown(word)))
        self._remark(
            say("{name} has {value} for a score, and is taken not to have played.", value=shown(word))
        )
        return None

    def _read_row(self, row_id: str, text: str) -> None:
        row = self.game.rows.get(row_id)
        if row and not text.isdecimal() and (counted := self._as_counted(row, text)):
            self.player.rows[row_id] = counted
            return
        if row and (figures := cells.listed_figures(text)) and is_number(text):
            # "9-2" is a subtraction in a row with defeats, or where the total shows it.
            columns = (one for one in self.entry.columns if one.meaning in self.job.words.rows)
            whole = sum(figure(self.entry.line.at(one.index)) or 0 for one in columns)
            less_defeats = row.typed.negative and len(figures) == 2 and figures[1] <= _MOST_DEFEATS
            text = f"={text}" if less_defeats or figure(self.entry.text("total")) == whole else text
        if (points := cells.read_points(text)) is None:
            return
        if row and not row.typed.positive and not self.draft.exact and added(points) > 0:
            points = -added(points)
            self._remark(
                say("{row} costs points, so {name}'s counts as {points}.", row=row.label, points=points)
            )
        self.player.add(row_id, points)

    def _as_counted(self, row: Row, text: str) -> dict[str, Value]:
        """A tick for a pawn, or a figure for each kind of symbol."""
        pawn = next((field for field in row.fields if isinstance(field, Pawn)), None)
        if pawn and not is_number(text) and not is_blank(text) and read_tick(text) is not None:
            return {pawn.key: bool(read_tick(text))}
        symbols = [field.key for field in row.fields if f"{row.id}.{field.key}" in self.job.words.counted]
        if not symbols or len(figures := cells.listed_figures(text)) not in (3, len(symbols)):
            return {}
        self._remark(say("{value} is read as counts of symbols.", value=shown(text)))
        return dict(zip(symbols, figures, strict=False))

    def _read_total(self, text: str) -> None:
        """A formula without its result, or an error in its place, says nothing that the rows do not."""
        meanings = (str(one.meaning).partition(".")[0] for one in self.entry.columns)
        if (
            is_number(text)
            or not text.strip().startswith(("=", "#"))
            or self.job.words.rows.isdisjoint(meanings)
        ):
            self.player.total = read_whole(text)
        else:
            self._remark(
                say("The total {value} of {name} is not a number, and is not read.", value=shown(text))
            )

    def _read_other(self, meaning: str, text: str) -> None:
        player, game, exact = self.player, self.game, self.draft.exact
        match meaning:
            case "total":
                self._read_total(text)
            case "winner":
                # A player's own cell may say how they won.
                ending = self.job.words.ending(game.id, text)
                player.won = bool(read_tick(text) or (ending and not words_of(text)[1:]))
                self.draft.ending = self.draft.ending or (ending if player.won else None)
            case "place":
                player.place = cells.read_place(text)
            case "team":
                player.team = _name(text, exact)
            case "board" if exact:
                name = _name(text, exact)
                player.board = name.casefold() if game.board(name.casefold()) else name
            case "board":
                board, side = self.job.words.board(game.id, tidy(text))
                player.board, player.side = board or tidy(text), player.side or side
            case "side" if side := self.job.words.side(game.id, text):
                player.side = side
            case "side":
                self.job.report.remark(
                    player.where, say("{name} is not a side, and is not read.", name=shown(text))
                )
            case "stages_built" if STAGES in game.count_by_id:
                player.city[STAGES] = read_whole(text) or 0
            case "coins_held" if COINS not in game.rows and COINS in game.count_by_id:
                player.city[COINS] = read_whole(text) or 0
            case _ if meaning == "coins_held" or "." in meaning:
                row, _, key = meaning.replace("coins_held", f"{COINS}.{HELD}").partition(".")
                if row not in game.rows or all(field.key != key for field in game.rows[row].fields):
                    raise Refusal(say("{game} does not count this", game=game.label))
                self.counted.setdefault(row, {})[key] = read_whole(text) or 0
