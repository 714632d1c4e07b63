"""What the server holds a guest to, whatever their screen shows."""

import gc
import weakref

import pytest

from scoring import Refusal
from scoring.edits import with_value
from scoring.seat import Address
from tests.scoring.tables import seat, table
from tests.views.pads import PLAY, pad, stored_rows, visitor
from views.guest import guest_access
from views.pad.scorer import Scorer
from views.page.device import Device
from views.table.tables import Tables


async def seated(host, name, play=None):
    hosting = await pad(host, play or table())
    await hosting.tap("More", "Score together", "Close")
    token = host.tables.of_play(PLAY).token
    phone = await visitor(host, token)
    await phone.tap(name)
    await phone.until(lambda: f"{name}, Wonder: blank" in phone.buttons())
    return hosting, phone, token


async def test_nothing_of_another_column_is_sent_to_a_guest(host):
    _, phone, _ = await seated(host, "East", table(seat(other=777), seat(), seat(blue=888)))
    await phone.tap(3, 6, 4)
    assert not any(words in message for message in phone.sent for words in (b"\xa3777", b"\xa3888", b"Other"))


async def test_a_write_to_another_column_is_refused_whatever_asks_for_it(host):
    _, phone, token = await seated(host, "East")
    phone.session.attach_connection(phone)
    scorer = Scorer(host, await host.holders.open(PLAY), guest_access(host, token), {}, None)
    for at in (Address(0, "blue"), Address(2, None, "red")):
        with pytest.raises(Refusal, match="only your own column"):
            await scorer.write(lambda play, at=at: with_value(play, at, 3))
    assert await stored_rows(host) == [{}, {}, {}]


async def test_a_tap_already_on_its_way_when_the_seat_is_freed_changes_nothing(host):
    _, phone, token = await seated(host, "East")
    tap = phone.send(phone.handle(7))
    host.tables.free(token, "East")
    await tap
    await phone.until(lambda: "Tap your name" in phone.words())
    assert await stored_rows(host) == [{}, {}, {}]


async def test_a_seat_opens_to_its_secret_and_to_no_other(host):
    _, phone, token = await seated(host, "East")
    assert "East, Wonder: blank" in (await visitor(host, token, phone.stored)).buttons()
    guessed = await visitor(host, token, f'{{"seats": {{"{token}": "guess"}}}}')
    await guessed.tap("East")
    assert "The seat of East is taken" in guessed.words()
    assert "East, Wonder: blank" not in guessed.buttons()


async def test_a_guest_keeps_their_column_when_the_host_changes_the_seating(host):
    hosting, phone, _ = await seated(host, "East")
    await hosting.tap("More", "Players and boards", "Move East up")
    await phone.tap(7)
    await hosting.tap("Done")
    await phone.until(lambda: "How many coins has East?" in phone.words() and phone.buttons())
    await phone.until(lambda: "Undo" not in phone.buttons())
    await phone.tap(9)
    assert await stored_rows(host) == [{"wonder": 7, "coins": {"held": 9}}, {}, {}]


async def test_a_page_that_has_gone_is_not_kept_alive_by_the_table(host):
    hosting, phone, _ = await seated(host, "East")
    await phone.tap(7)
    await hosting.until(lambda: "East, Wonder: 7" in hosting.buttons())
    gone = weakref.ref(phone.has(Device))
    phone.session.close()
    del phone
    await hosting.until(lambda: gc.collect() is not None and gone() is None)


async def test_a_page_that_has_gone_but_is_not_yet_collected_troubles_nobody(host):
    hosting, phone, token = await seated(host, "East")
    back = await visitor(host, token, phone.stored)
    page = phone.session.page
    phone.session.close()
    phone.session = None
    await hosting.until(lambda: gc.collect() is not None and page._Page__session() is None)
    host.tables.free(token, "East")
    await back.until(lambda: "Tap your name" in back.words())


def test_seats_outlast_a_restart_and_their_secrets_are_not_on_disk(tmp_path):
    file = tmp_path / "tables.json"
    tables = Tables(file)
    tables.open(PLAY, hide_totals=False)
    token = tables.of_play(PLAY).token
    secret = tables.claim(token, "East")
    assert Tables(file).seat_of(token, secret) == "East"
    assert secret not in file.read_text()
    tables.close(PLAY)
    assert not Tables(file).is_open(token)
