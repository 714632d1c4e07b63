"""Reads the plays XML of BoardGameGeek, which takes no file back."""

import re
from dataclasses import dataclass, field

from history.formats.parts import logs
from history.formats.parts.cells import added, read_tick, tidy
from history.formats.parts.draft import Draft, DraftPlayer
from history.formats.parts.grid import MOST_LINES, TOO_MANY_CELLS
from history.formats.parts.job import Job
from history.formats.parts.logs import number
from history.formats.parts.report import Report, Where
from history.formats.parts.words import listed
from history.formats.parts.xmlfile import CHUNK, scan
from scoring import Refusal
from scoring.phrases import say
from scoring.play import name_key
from scoring.reading import LONGEST_NOTE, MOST_PLAYERS

HOW_TO_GET_IT = say(
    "BoardGameGeek gives plays only to those with a token: see boardgamegeek.com/using_the_xml_api. "
    "Or let BG Stats fetch your plays, and import its export."
)
_READ = frozenset(
    listed("id, date, quantity, incomplete, nowinstats, name, objectid, total, page")
    + listed("username, userid, startposition, color, score, win")
)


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
        self.root: dict[str, str] = {}
        self._open: list[str] = []

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        kept = {key: value for key, value in attributes.items() if key in _READ}
        if not self._open and tag != "plays":
            raise Refusal(say("This XML is not a list of plays. {how}", how=HOW_TO_GET_IT))
        if not self._open:
            self.root = kept
        elif tag == "play":
            self.plays.append(_Logged(Where(line), kept))
            if len(self.plays) > MOST_LINES:
                raise Refusal(TOO_MANY_CELLS)
        elif "play" in self._open and tag == "item":
            self.plays[-1].item = kept
        elif "play" in self._open and tag == "player" and len(self.plays[-1].players) <= MOST_PLAYERS:
            self.plays[-1].players.append((Where(line), kept))
        self._open.append(tag)

    def end(self, tag: str) -> None:
        self._open.pop()

    def data(self, text: str) -> None:
        if self._open[-2:] == ["play", "comments"] and len(self.plays[-1].comments) <= LONGEST_NOTE:
            self.plays[-1].comments += text


def _players(logged: _Logged, game: str, job: Job) -> list[DraftPlayer]:
    players = []
    for where, given in logged.players:
        name = tidy(given.get("name", "")) or tidy(given.get("username", "")) or logs.ANONYMOUS
        player = DraftPlayer(where, name, *job.words.board(game, given.get("color", "")))
        player.won = bool(read_tick(given.get("win", "")))
        player.source_id = f"bgg:{user}" if (user := number(given.get("userid"))) else None
        points = logs.read_score(player, given.get("score", ""), job.report, subtracts=False)
        player.total = None if points is None else added(points)
        players.append(player)
    return logs.in_seating_order(players, [number(given.get("startposition")) for _, given in logged.players])


def _twin_key(draft: Draft) -> object:
    return draft.game, draft.played_at, frozenset((name_key(one.name), one.total) for one in draft.players)


def _join_twins(bases: list[Draft], extras: list[Draft], report: Report) -> list[Draft]:
    """The site logs an expansion as a play of its own, often beside the same play of the game."""
    twins: dict[object, list[Draft]] = {}
    for draft in bases:
        twins.setdefault(_twin_key(draft), []).append(draft)
    for extra in extras:
        same = twins.setdefault(_twin_key(extra), [])
        if twin := next((one for one in same[:20] if extra.expansions[0] not in one.expansions), None):
            twin.expansions.append(extra.expansions[0])
            joined = say(
                "This is the game of line {number}, logged again for an expansion. They count as one."
            )
            report.remark(extra.where, joined.fill(number=twin.where.number))
        else:
            same.append(extra)
            bases.append(extra)
    return sorted(bases, key=lambda draft: draft.where.number)


async def read_bgg(text: str, job: Job) -> list[Draft]:
    log, titles, calendar, report, pacer = _Log(), logs.Titles(job), job.calendar, job.report, job.pacer
    # The text is decoded already, and whatever stood before the declaration would make it invalid.
    text = re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", text)
    await scan(
        (text[at : at + CHUNK] for at in range(0, len(text), CHUNK)), log, pacer, 0.3, len(text) // CHUNK
    )
    if (total := number(log.root.get("total"))) > len(log.plays):
        page = say(
            "This is page {page} of a longer list, with {here} of {total} plays. Import each page. {how}"
        )
        page = page.fill(page=number(log.root.get("page")) or 1, here=len(log.plays), total=total)
        report.remark(None, page.fill(how=HOW_TO_GET_IT))
    for logged in log.plays:
        logged.play["date"] = logged.play.get("date", "").replace("0000-00-00", "")
        calendar.see(logged.where, logged.play["date"])
    calendar.settle(job.options, report)

    bases: list[Draft] = []
    extras: list[Draft] = []
    async for logged in pacer.over(log.plays, 0.6):
        where, play, name = logged.where, logged.play, tidy(logged.item.get("name", "?"))[:60]
        if not (title := titles.game(number(logged.item.get("objectid")), name)):
            report.other_games[name] += 1
        elif not logged.players:
            report.leave_out(where, logs.NO_PLAYERS.fill(name=name))
        elif read_tick(play.get("incomplete", "")):
            report.leave_out(where, say("This play of {name} is marked as incomplete.", name=name))
        elif read_tick(play.get("nowinstats", "")):
            report.leave_out(where, logs.NOT_FOR_STATISTICS.fill(name=name))
        else:
            draft = Draft(where, title[0], _players(logged, title[0], job), number=number(play.get("id")))
            draft.id, draft.note = (
                f"bgg-{draft.number}" if draft.number else None,
                logged.comments.strip() or None,
            )
            linked = re.findall(r"\[thing=(\d{1,9})\]([^[]*)", logged.comments)
            found = (titles.expansion(draft.game, int(bgg_id), label) for bgg_id, label in linked)
            draft.expansions = list(dict.fromkeys([*title[1], *filter(None, found)]))
            try:
                draft.played_at = calendar.read(play["date"])
            except Refusal as refusal:
                report.give_up(where, refusal.phrase)
                continue
            if (times := number(play.get("quantity"))) > 1:
                report.remark(
                    where, say("It is logged {times} times with one score, and counts once.", times=times)
                )
            (extras if title[1] else bases).append(draft)
    return _join_twins(bases, extras, report)
