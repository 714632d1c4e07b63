"""Starting, editing and deleting a play, from whichever screen."""

from datetime import datetime
from uuid import uuid4

from history.store import Record, stamped
from scoring import Play, Player
from views.app import App
from views.language import _

# A finished play is edited on an unfinished copy, so that the edit too is saved tap by tap.
_COPY = "~edit"


def is_copy(play: Play) -> bool:
    return (play.id or "").endswith(_COPY)


def original_id(play_id: str) -> str:
    return play_id.removesuffix(_COPY)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def new_game(app: App) -> None:
    app.go("/new", uuid4().hex)


async def rematch(app: App, last: Play) -> None:
    """Straight to the pad, unless there were boards, which are dealt anew at set-up."""
    players = [Player(name=player.name, board=player.board, side=player.side) for player in last.players]
    play = Play(
        id=uuid4().hex, game=last.game, expansions=last.expansions, players=tuple(players), played_at=now()
    )
    if any(player.board for player in players):
        app.prefer(draft=play.to_json())
    else:
        await app.host.holders.start(play)
    app.go("/new", play.id or "")


async def edit(app: App, play: Play) -> None:
    copy_id = f"{play.id}{_COPY}"
    if await app.host.holders.open(copy_id) is None:
        await app.host.holders.start(play.changed(id=copy_id))
    app.go("/play", copy_id)


async def end_edit(app: App, copy: Play, *, keep: bool) -> None:
    """Save or Cancel. The date and the note are edited on the original, and stay as they are there."""
    copy_id = copy.id or ""
    play_id = original_id(copy_id)
    original = await app.store.get(play_id)
    details = {"played_at": original.play.played_at, "note": original.play.note} if original else {}
    saved = [Record(stamped(copy.changed(id=play_id, **details)), finished=True)] if keep else []
    await app.store.write(saved, delete=[copy_id])
    app.host.holders.drop(copy_id)
    app.host.holders.reload_all()
    app.leave("/play", play_id)


async def delete(app: App, play: Play, *, finished: bool) -> None:
    record = Record(play, finished)

    async def undo() -> None:
        await app.store.write([record], expect={record.id: None})
        app.refresh()

    app.host.tables.close(record.id)
    await app.store.write(delete=[record.id])
    app.host.holders.drop(record.id)
    if app.route == "/":
        app.refresh()
    else:
        app.back()
    app.toast(_("Game deleted."), undo)
