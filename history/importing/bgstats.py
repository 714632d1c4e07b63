"""The export of the app BG Stats, with its score sheets."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from history.importing.cells import added, is_blank, read_points, read_tick, tidy
from history.importing.dates import Calendar
from history.importing.drafts import Draft, DraftPlayer, tell_apart
from history.importing.logged import Titles, in_seating_order, number, read_score
from history.importing.plan import Options, Plan, Unreadable, Where
from history.importing.words import Words, ending_of
from history.jsonfile import read_json
from history.pacing import Pacer
from scoring import Refusal
from scoring.fields import shown
from scoring.game import OTHER
from scoring.phrases import say
from scoring.play import MOST_PLAYERS

_Object = dict[str, Any]


def _objects(value: object) -> list[_Object]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _inner(value: object) -> _Object:
    """An object, which the app often writes as JSON inside a string."""
    if isinstance(value, str):
        with suppress(Refusal):
            value = read_json(value)
    return value if isinstance(value, dict) else {}


def _is_set(value: object) -> bool:
    return bool(read_tick(_text(value)))


def _sheet_rows(sheet: _Object) -> Iterator[_Object]:
    for group in _objects(sheet.get("groups")):
        yield from _objects(group.get("rows"))


class _Export:
    def __init__(self, data: _Object, options: Options, words: Words, plan: Plan) -> None:
        self.words, self.plan = words, plan
        self.titles = Titles(options.game, words, plan)
        self.calendar = Calendar(options)
        self.games = {
            number(game.get("id")): (number(game.get("bggId")), tidy(_text(game.get("name")))[:60])
            for game in _objects(data.get("games"))
        }
        self.names = {number(one.get("id")): _text(one.get("name")) for one in _objects(data.get("players"))}
        self.strange_rows: set[str] = set()

    def draft(self, where: Where, play: _Object) -> Draft | None:
        """None for a play that is left out, and reported. Raises `Refusal` for one that cannot be read."""
        if (reference := number(play.get("gameRefId"))) not in self.games:
            raise Refusal(say("The file does not say which game this is."))
        bgg_id, name = self.games[reference]
        # Our own export notes what BG Stats has no field for.
        ours = _inner(_inner(play.get("metaData")).get("wonderpad"))
        exact = _text(ours.get("game")) in self.words.games
        title = (ours["game"], ()) if exact else self.titles.game(bgg_id, name)
        scores = _objects(play.get("playerScores"))[: MOST_PLAYERS + 1]
        if not title:
            self.plan.other_games[name or "?"] += 1
        elif not scores:
            self.plan.leave_out(where, say("This play of {name} has no players.", name=name))
        elif _is_set(play.get("ignored")):
            self.plan.leave_out(
                where, say("This play of {name} is set to be ignored in statistics.", name=name)
            )
        else:
            draft = Draft(where, title[0], [], list(title[1]), totals_rule=True, exact=exact)
            self._describe(draft, play, ours if exact else {})
            self._seat(draft, play, scores)
            return draft
        return None

    def _describe(self, draft: Draft, play: _Object, ours: _Object) -> None:
        uuid = _text(play.get("uuid")).strip().lower()
        draft.id = _text(ours.get("id")) or (f"bgstats-{uuid}" if uuid else None)
        draft.played_at = _text(ours.get("played_at")) or self.calendar.read(_text(play.get("playDate")))
        draft.note = _text(play.get("comments")) if ours else _text(play.get("comments")).strip()
        draft.note = draft.note or None
        draft.ending = _text(_inner(ours.get("ended_by")).get("kind")) or None
        if isinstance(ours.get("expansions"), list):
            draft.expansions = list(map(_text, ours["expansions"]))
            return
        for used in _objects(play.get("expansionPlays")):
            bgg_id, name = self.games.get(number(used.get("gameRefId")), (0, "?"))
            if not (expansion := self.titles.expansion(draft.game, bgg_id, name)):
                unknown = say("{name} is not a known expansion. The game is taken without it.")
                self.plan.remark(draft.where, unknown.fill(name=shown(name)))
            elif expansion not in draft.expansions:
                draft.expansions.append(expansion)

    def _seat(self, draft: Draft, play: _Object, scores: list[_Object]) -> None:
        by_key = {}
        for given in scores:
            name = self.names.get(number(given.get("playerRefId")), "")
            name = (name.strip() if draft.exact else tidy(name)) or "Anonymous player"
            role = _text(given.get("role"))
            player = DraftPlayer(draft.where, name, *self.words.board(draft.game, role))
            player.won, player.place = _is_set(given.get("winner")), max(number(given.get("rank")), 0) or None
            read_score(player, _text(given.get("score")), self.plan)
            by_key[_text(_inner(given.get("metaData")).get("scoreUuid")).lower()] = player
            draft.players.append(player)
        if not draft.exact and not all(player.place for player in draft.players):
            for player in draft.players:
                player.place = None
        tell_apart(draft.players)
        draft.players = in_seating_order(draft.players, [number(given.get("seatOrder")) for given in scores])
        sheet = _inner(play.get("scoresheet"))
        if not sheet and not is_blank(_text(play.get("scoresheet")).strip("{} ")):
            self.plan.remark(draft.where, say("Its score sheet cannot be read, so only the totals count."))
        for row in _sheet_rows(sheet):
            self._read_row(draft, row, by_key)

    def _read_row(self, draft: Draft, row: _Object, players: dict[str, DraftPlayer]) -> None:
        scores = {key.lower(): _text(value) for key, value in _inner(row.get("scores")).items()}
        filled = [
            (players[key], text) for key, text in scores.items() if key in players and not is_blank(text)
        ]
        if not filled:
            return
        names, game = (_text(row.get("templateId")), _text(row.get("label"))), self.words.games[draft.game]
        if game.endings and (ending := ending_of(game, names[0]) or ending_of(game, names[1])):
            if any(read_tick(text) is not False for _, text in filled):
                draft.ending = ending
            return
        own = self.words.row(game.id, names[0]) or self.words.row(game.id, names[1])
        if not own and (name := names[1] or names[0]) not in self.strange_rows:
            self.strange_rows.add(name)
            strange = say("The row {name} is not on the pad, so its points count under Other.")
            self.plan.remark(draft.where, strange.fill(name=shown(name)))
        for player, text in filled:
            try:
                points = read_points(text) or 0
            except Refusal:
                loose = say("The score {value} of {name} is not a whole number, and is not read.")
                self.plan.remark(draft.where, loose.fill(value=shown(text), name=player.name))
                continue
            if own or points:
                player.add(own or OTHER.id, -abs(added(points)) if _is_set(row.get("negative")) else points)


async def read_bgstats(
    data: _Object, options: Options, words: Words, plan: Plan, pacer: Pacer
) -> list[Draft]:
    export = _Export(data, options, words, plan)
    if not isinstance(data["plays"], list):
        raise Refusal(
            say(
                "{place}: {cause}",
                place="plays",
                cause=say("{value} is not a list", value=shown(data["plays"])),
            )
        )
    plays = [(Where(index, is_line=False), _inner(play)) for index, play in enumerate(data["plays"], 1)]
    async for where, play in pacer.over(plays, 0.2):
        export.calendar.see(where, _text(play.get("playDate")))
    export.calendar.settle(plan)
    drafts = []
    async for where, play in pacer.over(plays, 0.6):
        try:
            drafts.append(export.draft(where, play))
        except Refusal as refusal:
            plan.give_up(Unreadable(where, refusal.phrase))
    return list(filter(None, drafts))
