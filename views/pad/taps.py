"""What each key of the pad does. All take the scorer and the cursor, as `Scorer.tap` calls them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from history.store import StoreError
from scoring import Play
from scoring.edits import value_at, with_value
from scoring.fields import MOST_POINTS, Cards, Field, Levels, Number, OneOf, Pawn, Stages, Tokens
from scoring.printed import memory_key, with_printed, with_stages
from scoring.seat import Address
from views.pad.cursor import Cursor, Mode
from views.pad.scorer import Scorer, remembered
from views.page.preferences import preferences

_LONGEST_TYPED = len(str(MOST_POINTS))


def takes_numbers(scorer: Scorer, cursor: Cursor) -> bool:
    field = scorer.field
    return cursor.mode is Mode.NUMBER or (
        cursor.mode is Mode.PLAIN and (field is None or isinstance(field, Number))
    )


def _setting(scorer: Scorer, at: Address, value: Any) -> Callable[[Play], Play]:
    if isinstance(scorer.field, Stages | Levels):
        return lambda play: with_stages(play, at, value, scorer.memory)
    return lambda play: with_value(play, at, value)


async def _store(scorer: Scorer, cursor: Cursor, value: Any) -> None:
    if not cursor.stages:
        await scorer.write(_setting(scorer, cursor.at, value))
        return
    assert scorer.field is not None
    scorer.field.read(value)
    figure = {memory_key(scorer.seat(cursor.seat), cursor.stages[0]): value}
    scorer.memory.update(figure)
    await scorer.write(lambda play: with_printed(play, cursor.seat, scorer.memory))
    if not scorer.access.guest:
        # A failing store is already said on the pad, and the play itself has the points.
        with suppress(StoreError):
            await scorer.host.store.write(
                settings={"printed": {**await remembered(scorer.host.store), **figure}}
            )


async def _move_on(scorer: Scorer, cursor: Cursor) -> None:
    if cursor.for_tie:
        await settle_ties(scorer)
    else:
        scorer.advance(cursor)


async def settle_ties(scorer: Scorer) -> None:
    """Asks for the next thing that a tie needs, or else finishes."""
    tie = next((problem for problem in scorer.result.ranking.problems if problem.asks), None)
    if tie and tie.row:
        scorer.cursor = Cursor(tie.asks[0].seat, tie.row, tie.asks[0], for_tie=True)
    else:
        scorer.cursor = None
        await scorer.finish()


async def answer(scorer: Scorer, cursor: Cursor, value: Any, kind: type[Field] = Field) -> None:
    """Enters the value and moves on. `kind` guards against a tap on a panel that has just been replaced."""
    if kind is Field or isinstance(scorer.field, kind):
        await _store(scorer, cursor, value)
        await _move_on(scorer, cursor)


async def number(scorer: Scorer, cursor: Cursor, value: int) -> None:
    if not takes_numbers(scorer, cursor):
        return
    if cursor.terms is None:
        await answer(scorer, cursor, value)
        return
    terms = (*cursor.terms, value)
    await _store(scorer, cursor, terms if cursor.at.key is None and len(terms) > 1 else sum(terms))
    scorer.cursor = replace(cursor, terms=terms, typed=None)


async def _take_typed(scorer: Scorer, cursor: Cursor) -> bool:
    digits = (cursor.typed or "").removeprefix("-")
    if digits:
        await number(scorer, cursor, int(cursor.typed or ""))
    return bool(digits)


async def plus(scorer: Scorer, cursor: Cursor) -> None:
    """Starts a sum, from the typed digits or else from what the cell holds."""
    if takes_numbers(scorer, cursor):
        held = (
            ()
            if cursor.typed or cursor.stages or isinstance(scorer.value, dict | str | None)
            else scorer.value
        )
        terms = cursor.terms if cursor.terms is not None else held if isinstance(held, tuple) else (held,)
        scorer.cursor = replace(cursor, terms=terms)
        await _take_typed(scorer, scorer.cursor)


def type_key(scorer: Scorer, cursor: Cursor, key: str) -> None:
    """A digit, "-" to change the sign, "<" to rub out, or "" to open the keypad."""
    if not takes_numbers(scorer, cursor):
        return
    typed = cursor.typed or ""
    if key == "-":
        typed = typed[1:] if typed.startswith("-") else f"-{typed}"
    elif key == "<":
        typed = typed[:-1]
    elif len(typed.removeprefix("-")) < _LONGEST_TYPED:
        typed += key
    scorer.cursor = replace(cursor, typed=typed)


def close_keypad(scorer: Scorer, cursor: Cursor) -> None:
    scorer.cursor = replace(cursor, typed=None)


async def done(scorer: Scorer, cursor: Cursor) -> None:
    """OK, Done, Next and Enter. Where nothing was picked, it enters that."""
    field = scorer.field
    if cursor.mode is Mode.SEATING:
        preferences().change(seated=scorer.play.id)
        scorer.move(
            scorer.walk.after(cursor) if cursor.at == cursor.cell else replace(cursor, mode=Mode.PLAIN)
        )
    elif takes_numbers(scorer, cursor):
        entered = await _take_typed(scorer, cursor)
        if (
            cursor.terms
            or (entered and cursor.terms is not None)
            or (not entered and scorer.value is not None and not cursor.stages)
        ):
            await _move_on(scorer, cursor)
        elif not entered:
            scorer.cursor = replace(cursor, terms=None, typed=None)
    elif cursor.mode is Mode.ADDENDS:
        await set_addends(scorer, cursor, lambda terms: terms)
        await _move_on(scorer, cursor)
    elif isinstance(field, Tokens):
        await token(scorer, cursor, 0)
        await _move_on(scorer, cursor)
    elif scorer.value is not None:
        await _move_on(scorer, cursor)
    elif isinstance(field, Cards | Levels):
        await answer(scorer, cursor, ())


async def pick(scorer: Scorer, cursor: Cursor, kind: type[Field], change: Callable[[Any], Any]) -> None:
    """Changes a list of cards or stages, and stays."""
    if isinstance(scorer.field, kind):
        await _store(scorer, cursor, change(scorer.value or ()))


async def token(scorer: Scorer, cursor: Cursor, value: int | None) -> None:
    """One more token: a victory's value, or -1 for a defeat. 0 adds none, and None takes all away."""
    field = scorer.field
    if isinstance(field, Tokens):
        lost_at = replace(cursor.at, key=field.lost)
        won, lost = ((), 0) if value is None else (scorer.value or (), value_at(scorer.play, lost_at) or 0)
        won, lost = tuple(sorted((*won, value))) if value and value > 0 else won, lost + (value == -1)
        await scorer.write(lambda play: with_value(with_value(play, cursor.at, won), lost_at, lost))


async def set_addends(
    scorer: Scorer, cursor: Cursor, change: Callable[[tuple[int, ...]], tuple[int, ...]]
) -> None:
    if cursor.mode is not Mode.ADDENDS:
        return
    held = scorer.value if isinstance(scorer.value, tuple) else ()
    terms = change(held)
    if terms == held and scorer.value is not None:
        return
    count = scorer.play.rules.rows[cursor.row].addends_count

    def entered(play: Play) -> Play:
        play = with_value(play, cursor.at, terms or 0)
        return with_value(play, Address(cursor.seat, None, count), len(terms)) if count else play

    await scorer.write(entered)


async def hand_over(scorer: Scorer, cursor: Cursor, holder: int | None) -> None:
    """Gives the pawn to one seat, which answers for the whole row."""

    def handed(play: Play) -> Play:
        for seat in scorer.visible:
            play = with_value(play, replace(cursor.at, seat=seat), seat == holder)
        return play

    if isinstance(scorer.field, Pawn):
        await scorer.write(handed)
        await _move_on(scorer, cursor)


def as_number(scorer: Scorer, cursor: Cursor) -> None:
    if isinstance(scorer.field, OneOf):
        scorer.cursor = replace(cursor, mode=Mode.NUMBER)


async def zero_the_rest(scorer: Scorer, cursor: Cursor) -> None:
    """Every blank cell of the row gets its nothing."""
    nothing = scorer.play.rules.rows[cursor.row].nothing

    def zeroed(play: Play) -> Play:
        for seat in scorer.visible:
            if seat in scorer.walk.mine and value_at(play, Address(seat, cursor.row)) is None:
                play = with_value(play, Address(seat, cursor.row), nothing)
        return play

    await scorer.write(zeroed)
    scorer.last = None
    scorer.move(scorer.walk.next_open(cursor))


async def clear(scorer: Scorer, cursor: Cursor) -> None:
    await scorer.write(lambda play: with_value(play, cursor.cell, None))
    scorer.move(scorer.walk.on(cursor.seat, cursor.row))


def switch_form(scorer: Scorer, cursor: Cursor) -> None:
    """Between counting and plain points, for this cell and the blank ones of its row."""
    scorer.counted[cursor.row] = not cursor.counting
    scorer.cursor = scorer.walk.on(cursor.seat, cursor.row, counting=not cursor.counting)


def ask(scorer: Scorer, cursor: Cursor, at: Address) -> None:
    scorer.move(scorer.walk.asking(cursor.seat, cursor.row, at, again=True))
