"""Setting up a new play, and changing the players of one on the pad."""

from contextlib import suppress

import flet as ft

from history.store import Store, StoreError
from scoring import Play, Refusal, read_play
from scoring.catalogue import games
from scoring.edits import with_board, with_players
from scoring.phrases import say
from views.holder import Holder
from views.host import Host
from views.kit.hooks import use_load
from views.language import _
from views.lifecycle import now
from views.page.navigation import navigation
from views.page.overlays import overlays
from views.page.preferences import preferences
from views.play import PlayScreen
from views.setup.draft import Draft
from views.setup.form import Habits, SetupForm

_PLAYS_LOOKED_AT, _NAMES_OFFERED = 60, 14


async def _recent(store: Store) -> list[Play]:
    """Set-up works without a history too: the home screen and the pad say what is wrong with the store."""
    plays: list[Play] = []
    with suppress(StoreError):
        for finished in (True, False):
            plays += (await store.recent(finished=finished, limit=_PLAYS_LOOKED_AT)).plays
    return sorted(plays, key=lambda play: -(play.sort_time or 0))


def _habits(plays: list[Play]) -> Habits:
    names = dict.fromkeys(player.name for play in plays for player in play.players)
    return Habits(tuple(names)[:_NAMES_OFFERED], {play.game: play.expansions for play in reversed(plays)})


def _first_draft(play_id: str, recent: list[Play]) -> Draft:
    with suppress(Refusal):
        kept = read_play(preferences().now.draft)
        if kept.id == play_id:
            return Draft.of(kept)
    return Draft(recent[0].game, recent[0].expansions) if recent else Draft(next(iter(games())))


def _require_players(draft: Draft) -> None:
    if not draft.players:
        raise Refusal(say("Add the players first."))


@ft.component
def SetupScreen(host: Host, play_id: str) -> ft.Control:
    recent = use_load(lambda: _recent(host.store)).value
    if recent is None:
        return ft.Container()

    def remember(draft: Draft) -> None:
        preferences().change(draft=draft.play(id=play_id).to_json() if draft.players else None)

    async def start(draft: Draft) -> None:
        _require_players(draft)
        await host.holders.start(draft.play(id=play_id, played_at=now()))
        preferences().change(draft=None)
        navigation().refresh()

    return SetupForm(
        _first_draft(play_id, recent), _habits(recent), new=True, remember=remember, on_done=start
    )


def _reseated(play: Play, before: Play, draft: Draft) -> Play:
    """The draft's table, with whatever other phones entered while it was open."""
    was = {player.name: player for player in before.players}
    latest = {player.name: player for player in play.players}
    players = []
    for player in draft.players:
        old = was.get(player.name) or next(
            (each for each in before.players if each.rows and each.rows is player.rows), None
        )
        new = latest.get(old.name) if old else None
        if new and new != old:
            player = with_board(
                new.model_copy(update={"name": player.name}), play.game, player.board, player.side
            )
        players.append(player)
    try:
        return with_players(play, players, draft.expansions)
    except Refusal as refusal:
        raise Refusal(
            say(
                "Some scores need an expansion that is switched off. Clear them first. {cause}",
                cause=refusal.phrase,
            )
        ) from None


@ft.component
def ReseatScreen(host: Host, play_id: str) -> ft.Control:
    async def load() -> tuple[Holder, Play, list[Play]] | None:
        holder = await host.holders.open(play_id)
        return (
            (holder, holder.play, await _recent(host.store))
            if holder and not holder.record.finished
            else None
        )

    loaded = use_load(load)
    if loaded.value is None:
        return PlayScreen(host, play_id) if loaded.done else ft.Container()
    holder, before, recent = loaded.value

    async def done(draft: Draft) -> None:
        _require_players(draft)
        unchanged = holder.play
        await holder.change(lambda play: _reseated(play, before, draft))
        preferences().change(seated=None)
        if navigation().has_trail:
            navigation().back()
        else:
            navigation().leave("/play", play_id)
        if sum(bool(player.rows) for player in holder.play.players) < sum(
            bool(player.rows) for player in unchanged.players
        ):
            overlays().toast(
                _("A player's scores were removed."), lambda: holder.change(lambda play: unchanged)
            )

    return SetupForm(Draft.of(before), _habits(recent), new=False, remember=lambda draft: None, on_done=done)
