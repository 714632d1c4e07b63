"""Starting, editing and deleting a play, from whichever screen."""

from datetime import datetime
from uuid import uuid4

from history.store import Record, stamped
from scoring import Play, Player
from views.host import Host
from views.language import _
from views.page.navigation import navigation
from views.page.overlays import overlays
from views.page.preferences import preferences

# A finished play is edited on an unfinished copy, so that the edit too is saved tap by tap.
_COPY = "~edit"


def is_copy(play: Play) -> bool:
    return (play.id or "").endswith(_COPY)


def original_id(play_id: str) -> str:
    return play_id.removesuffix(_COPY)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def new_game() -> None:
    navigation().go("/new", uuid4().hex)


async def rematch(host: Host, last: Play) -> None:
    """Straight to the pad, unless there were boards, which are dealt anew at set-up."""
    players = [Player(name=player.name, board=player.board, side=player.side) for player in last.players]
    play = Play(
        id=uuid4().hex, game=last.game, expansions=last.expansions, players=tuple(players), played_at=now()
    )
    if any(player.board for player in players):
        preferences().change(draft=play.to_json())
    else:
        await host.holders.start(play)
    navigation().go("/new", play.id or "")


async def edit(host: Host, play: Play) -> None:
    copy_id = f"{play.id}{_COPY}"
    if await host.holders.open(copy_id) is None:
        await host.holders.start(play.changed(id=copy_id))
    navigation().go("/play", copy_id)


async def end_edit(host: Host, copy: Play, *, keep: bool) -> None:
    """Save or Cancel. The date and the note are edited on the original, and stay as they are there."""
    copy_id = copy.id or ""
    play_id = original_id(copy_id)
    original = await host.store.get(play_id)
    details = {"played_at": original.play.played_at, "note": original.play.note} if original else {}
    saved = [Record(stamped(copy.changed(id=play_id, **details)), finished=True)] if keep else []
    await host.store.write(saved, delete=[copy_id])
    host.holders.drop(copy_id)
    host.holders.reload_all()
    navigation().leave("/play", play_id)


async def delete(host: Host, play: Play, *, finished: bool) -> None:
    record = Record(play, finished)

    async def undo() -> None:
        await host.store.write([record], expect={record.id: None})
        navigation().refresh()

    host.tables.close(record.id)
    await host.store.write(delete=[record.id])
    host.holders.drop(record.id)
    if navigation().route == "/":
        navigation().refresh()
    else:
        navigation().back()
    overlays().toast(_("Game deleted."), undo)
