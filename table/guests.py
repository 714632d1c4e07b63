"""Lets a guest take a seat or give it up, with the answers that they typed."""

import secrets
from collections.abc import Iterator, Sequence

from pydantic_core import to_jsonable_python

from scoring import Play, Player
from scoring.phrases import Phrase, Refusal, say
from table.edits import Edit, SetAnswer, cities, held, seated
from table.open_play import OpenPlay
from table.seating import fitting, with_board
from table.tables import Column, Phone, Table, Tables, digest_of


def _column(play: Play, seat: str) -> Column:
    city = cities(play)[seat]
    column: Column = to_jsonable_python({"rows": city.rows, "city": city.city})
    return column


def _player(play: Play, seat: str | None) -> Player:
    return next(player for player in seated(play) if player.seat_id == seat)


def _entering(play: Play, seat: str, answers: Column) -> Iterator[SetAnswer]:
    """The edits that put the answers in the seat's column. None clears one."""
    player = _player(play, seat)
    possible = fitting(
        player.model_copy(update={"rows": {}, "city": {}, **answers}), play.game, play.expansions
    )
    for part in ("rows", "city"):
        for key in answers.get(part, {}):
            if held(player, part, key) != held(possible, part, key):
                yield SetAnswer(seat, part, key, held(player, part, key), held(possible, part, key))


def _open_table(tables: Tables, token: str, play: OpenPlay) -> Table:
    table = tables.get(token)
    if table is None or table.play_id != play.record.id:
        raise Refusal(say("This table is closed."))
    return table


async def take_seat(tables: Tables, token: str, secret: str, play: OpenPlay, seat: str) -> Phrase | None:
    """Seats the phone with this secret and enters the answers that it carries. Says what they replace."""
    table = _open_table(tables, token, play)
    if table.seat_of(secret) or seat not in table.names:
        return None
    if seat in table.taken:
        raise Refusal(say("The seat of {name} is taken. The host can free it.", name=table.names[seat]))
    carried = table.phones.get(digest_of(secret), Phone()).carried
    edits = list(_entering(play.play, seat, carried))
    found = _column(play.play, seat)
    tables.set_phone(token, digest_of(secret), Phone(seat=seat, name=table.names[seat], found=found))
    if edits:
        await play.apply(edits)
    replaced = tuple(
        play.play.rules.rows[edit.key].label
        for edit in edits
        if edit.part == "rows" and found["rows"].get(edit.key) not in (None, carried["rows"][edit.key])
    )
    return say("Your answers replace what stood in {rows}.", rows=replaced) if replaced else None


async def leave_seat(tables: Tables, token: str, secret: str, play: OpenPlay) -> None:
    """Frees the phone's seat and leaves its column as others had filled it. The phone carries the rest."""
    table = _open_table(tables, token, play)
    if (seat := table.seat_of(secret)) is None:
        return
    found, now = table.phones[digest_of(secret)].found, _column(play.play, seat)
    restored = {
        part: {
            key: found.get(part, {}).get(key)
            for key in answers
            if answers[key] != found.get(part, {}).get(key)
        }
        for part, answers in now.items()
    }
    # Figures that were read off this seat's board say nothing of another.
    own = with_board(_player(play.play, seat), play.play.game, None, None)
    carried = {
        part: {key: value for key, value in getattr(own, part).items() if key in keys}
        for part, keys in restored.items()
    }
    tables.set_phone(token, digest_of(secret), Phone(carried=to_jsonable_python(carried)))
    await play.apply(list(_entering(play.play, seat, restored)))


def note_hosts_edits(tables: Tables, table: Table, edits: Sequence[Edit]) -> None:
    """What the host enters in a guest's column stays with the seat if the guest moves."""
    for digest, phone in table.phones.items():
        found = {part: dict(phone.found.get(part, {})) for part in ("rows", "city")}
        own = [
            edit
            for edit in edits
            if isinstance(edit, SetAnswer) and edit.seat == phone.seat and edit.part in found
        ]
        for edit in own:
            found[edit.part][edit.key] = to_jsonable_python(edit.new)
        if own:
            tables.set_phone(table.token, digest, phone.model_copy(update={"found": found}))


def new_secret() -> str:
    return secrets.token_urlsafe(16)
