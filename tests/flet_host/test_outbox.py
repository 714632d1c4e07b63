import asyncio

from wonderpad.flet_host.outbox import Outbox


def test_packets_made_in_one_go_leave_together_and_later_ones_keep_their_order():
    asyncio.run(over_a_slow_line())


async def over_a_slow_line():
    sent, line_is_free = asyncio.Queue(), asyncio.Event()

    async def slow_line(message):
        sent.put_nowait(message)
        await line_is_free.wait()

    outbox = Outbox(slow_line)
    outbox.put(b"\0a")
    outbox.put(b"\0bc")
    assert await sent.get() == b"\xff" + b"\0\0\0\2\0a" + b"\0\0\0\3\0bc"

    outbox.put(b"\0d")
    await asyncio.sleep(0)
    assert sent.empty()
    line_is_free.set()
    assert await sent.get() == b"\0d"
