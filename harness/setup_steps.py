"""Sets up a game through a `Driver`."""

import re

from playwright.sync_api import expect


def set_up(phone, names, game=None, expansions=(), boards=()):
    """From the home screen to the pad. `boards` has a label, a (label, side) or None for each player."""
    phone.tap("New game")
    phone.sees("Start scoring")
    if game:
        phone.tap(game)
    for expansion in expansions:
        expect(phone.button(expansion).or_(phone.button("Expansions")).first).to_be_attached()
        if not phone.button(expansion).count():
            phone.tap("Expansions")
        phone.tap(expansion)
    phone.focus("Names")
    phone.keys("\n".join(names))
    expect(phone.button(f"Remove {names[-1]}")).to_be_attached()
    for name, board in zip(names, boards, strict=False):
        if board:
            choose_board(phone, name, *((board,) if isinstance(board, str) else board))
    phone.tap("Start scoring")
    expect(phone.button("More")).to_be_attached()


def choose_board(phone, name, board, side=None):
    phone.reach(phone.page.get_by_role("button", name=re.compile(rf"^{name}, "))).click()
    phone.tap(*([side] if side else []), board)
    phone.sees(f"{name}, {board}")
