"""The plays XML of BoardGameGeek."""

import re
from dataclasses import dataclass, field

from history.importing.cells import read_tick, tidy
from history.importing.dates import Calendar
from history.importing.drafts import Draft, DraftPlayer, tell_apart
from history.importing.grids import MOST_LINES, TOO_MANY_CELLS
from history.importing.logged import Titles, in_seating_order, number, read_score
from history.importing.plan import Options, Plan, Unreadable, Where
from history.importing.words import Words
from history.importing.xmlfile import CHUNK, scan
from history.pacing import Pacer
from scoring import Refusal
from scoring.phrases import say
from scoring.play import LONGEST_NOTE, MOST_PLAYERS, name_key

_READ = {
    "id",
    "date",
    "quantity",
    "incomplete",
    "name",
    "objectid",
    "username",
    "startposition",
    "color",
    "score",
    "win",
}


@dataclass(slots=True)
class _Logged:
    where: Where
    play: dict[str, str]
    item: dict[str, str] = field(default_factory=dict)
    players: list[tuple[Where, dict[str, str]]] = field(default_factory=list)
    comments: str = ""


class _Log:
    def __init__(self) -> None:
        self.plays: list[_Logged] = []
        self._open: list[str] = []

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        if not self._open and tag != "plays":
            raise Refusal(say("This XML is not a list of plays from BoardGameGeek."))
        self._open.append(tag)
        kept = {key: value for key, value in attributes.items() if key in _READ}
        if tag == "play":
            self.plays.append(_Logged(Where(line), kept))
            if len(self.plays) > MOST_LINES:
                raise Refusal(TOO_MANY_CELLS)
        elif "play" in self._open and tag == "item":
            self.plays[-1].item = kept
        elif "play" in self._open and tag == "player" and len(self.plays[-1].players) <= MOST_PLAYERS:
            self.plays[-1].players.append((Where(line), kept))

    def end(self, tag: str) -> None:
        self._open.pop()

    def data(self, text: str) -> None:
        if self._open[-2:] == ["play", "comments"] and len(self.plays[-1].comments) <= LONGEST_NOTE:
            self.plays[-1].comments += text


def _players(logged: _Logged, game: str, words: Words, plan: Plan) -> list[DraftPlayer]:
    players = []
    for where, given in logged.players:
        name = tidy(given.get("name", "")) or tidy(given.get("username", "")) or "Anonymous player"
        player = DraftPlayer(where, name, *words.board(game, given.get("color", "")))
        player.won = bool(read_tick(given.get("win", "")))
        read_score(player, given.get("score", ""), plan)
        players.append(player)
    tell_apart(players)
    return in_seating_order(players, [number(given.get("startposition")) for _, given in logged.players])


def _twin_key(draft: Draft) -> object:
    return draft.game, draft.played_at, frozenset((name_key(one.name), one.total) for one in draft.players)


def _join_twins(bases: list[Draft], extras: list[Draft], plan: Plan) -> list[Draft]:
    """The site logs an expansion as a play of its own, often beside the same play of the game."""
    twins: dict[object, list[Draft]] = {}
    for draft in bases:
        twins.setdefault(_twin_key(draft), []).append(draft)
    for extra in extras:
        same = twins.setdefault(_twin_key(extra), [])
        twin = next((one for one in same[:20] if extra.expansions[0] not in one.expansions), None)
        if twin:
            twin.expansions.append(extra.expansions[0])
            joined = say(
                "This is the game of line {number}, logged again for an expansion. They count as one."
            )
            plan.remark(extra.where, joined.fill(number=twin.where.number))
        else:
            same.append(extra)
            bases.append(extra)
    return sorted(bases, key=lambda draft: draft.where.number)


async def read_bgg(text: str, options: Options, words: Words, plan: Plan, pacer: Pacer) -> list[Draft]:
    log, titles, calendar = _Log(), Titles(options.game, words, plan), Calendar(options)
    # The text is decoded already, and whatever stood before the declaration would make it invalid.
    text = re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", text)
    chunks = (text[start : start + CHUNK] for start in range(0, len(text), CHUNK))
    await scan(chunks, log, pacer, 0.3, len(text) // CHUNK)
    for logged in log.plays:
        logged.play["date"] = logged.play.get("date", "").replace("0000-00-00", "")
        calendar.see(logged.where, logged.play["date"])
    calendar.settle(plan)

    bases: list[Draft] = []
    extras: list[Draft] = []
    async for logged in pacer.over(log.plays, 0.6):
        where, name = logged.where, tidy(logged.item.get("name", "?"))[:60]
        if not (title := titles.game(number(logged.item.get("objectid")), name)):
            plan.other_games[name] += 1
        elif not logged.players:
            plan.leave_out(where, say("This play of {name} has no players.", name=name))
        elif number(logged.play.get("incomplete")):
            plan.leave_out(where, say("This play of {name} is marked as incomplete.", name=name))
        else:
            draft = Draft(where, title[0], _players(logged, title[0], words, plan), list(title[1]))
            draft.id = f"bgg-{play_id}" if (play_id := number(logged.play.get("id"))) else None
            draft.note = logged.comments.strip() or None
            linked = re.findall(r"\[thing=(\d{1,9})\]([^[]*)", logged.comments)
            found = (titles.expansion(draft.game, int(bgg_id), label) for bgg_id, label in linked)
            draft.expansions = list(dict.fromkeys([*draft.expansions, *filter(None, found)]))
            try:
                draft.played_at = calendar.read(logged.play["date"])
            except Refusal as refusal:
                plan.give_up(Unreadable(where, refusal.phrase))
                continue
            if (times := number(logged.play.get("quantity"))) > 1:
                plan.remark(
                    where, say("It is logged {times} times with one score, and counts once.", times=times)
                )
            (extras if title[1] else bases).append(draft)
    return _join_twins(bases, extras, plan)
