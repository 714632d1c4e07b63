"""Scores the reference game and opens a shared table through a `Driver`."""

import re

REST = "0 for the rest of this row"
REFERENCE_NAMES = ("Ann", "Bob", "Cal", "Dee")
# Row by row, as people call them out: wonder, coins held, military, blue, yellow, science symbols, guilds.
REFERENCE_TAPS = ((10,), (15,), (4,), (18,), (6,), (3, 2, 1), (8,))


def score_reference_game(phone, players=4):
    for taps in REFERENCE_TAPS:
        phone.tap(*taps * players)
    phone.tap("Show the result")
    phone.sees("Place 1")


def open_table(phone):
    """From the pad: the link that the guests scan."""
    phone.tap("More", "Score together")
    link = phone.words(re.compile(r"/t/[\w-]+/"))
    address = link.get_attribute("aria-label") or link.text_content()
    phone.tap("Close")
    phone.misses("Everyone scans this")
    return address
