"""Carries out a plan in one write, with a receipt. The receipts serve to undo, and to remember answers."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from pydantic import BaseModel, ValidationError

from history.formats.parts.options import Options
from history.formats.parts.words import meanings
from history.history import History, Undone
from history.importing.plan import Plan
from history.importing.reading import Sheet
from history.pacing import Pacer, Progress
from history.rows import UNDO
from history.store import Conflict, Record, StoreError, stamped
from scoring.catalogue import games
from scoring.phrases import say
from scoring.play import name_key

_KIND = "import"
_MOST_KEPT = 20


class Receipt(BaseModel, frozen=True, defer_build=True):
    """One import that can be undone, and the answers that it was given."""

    id: str
    file: str
    at: datetime
    added: int
    replaced: int
    layout: frozenset[str] = frozenset()
    """The names of its columns."""
    first_line: str = ""
    answers: Options = Options()


async def receipts(store: History) -> list[Receipt]:
    """The latest first."""
    found = []
    for item in reversed((await store.items(_KIND)).values()):
        try:
            found.append(Receipt.model_validate(item))
        except ValidationError:
            continue
    return found


def _layout(sheets: Sequence[Sheet]) -> tuple[frozenset[str], str]:
    first = next(("\t".join(table.lines[0].cells) for sheet in sheets for table in sheet.tables), "")
    return frozenset(name_key(one.name) for sheet in sheets for one in sheet.columns), ascii(first[:500])


async def remembered(
    store: History, sheets: Sequence[Sheet], options: Options
) -> tuple[Options, bool | None]:
    """The options with the answers of the last import that had these columns, and its order of dates.

    A header such as "Date, Player, Score" suits any game and any number of players, so those two answers
    hold only for a file that begins as that one did, or has the players' names in its header.
    """
    layout, first_line = _layout(sheets)
    last = next((one for one in await receipts(store) if one.layout and one.layout <= layout), None)
    if not last or options.forget:
        return options, None
    old, owners = last.answers, {name_key(one.owner) for sheet in sheets for one in sheet.columns} - {""}
    own = first_line == last.first_line or (bool(owners) and last.layout == layout)
    told, tabs = set(map(name_key, options.columns)), {name_key(sheet.name) for sheet in sheets}
    columns = {
        name: what for name, what in old.columns.items() if name_key(name) not in told and what in meanings()
    }
    tabs -= set(map(name_key, options.sheets))
    return replace(
        options,
        columns={**columns, **options.columns},
        sheets={
            **{name: what for name, what in old.sheets.items() if name_key(name) in tabs},
            **options.sheets,
        },
        game=options.game or (old.game if own and old.game in games() else None),
        split=options.split
        or (old.split if first_line == last.first_line or old.split == "repeat" else None),
        as_read=options.as_read or (old.as_read and first_line == last.first_line),
        without_people=options.without_people
        | {name for name in old.without_people if name_key(name) in owners},
    ), old.day_first


async def apply(store: History, plan: Plan, progress: Progress | None = None, *, file: str = "") -> Receipt:
    """Raises `StoreError`, and changes nothing, if the store fails or the plays changed since the plan."""
    pacer, (layout, first_line) = Pacer(progress), _layout(plan.reading)
    told = plan.options.day_first
    answers = replace(plan.options, day_first=plan.usual_day_first if told is None else told)
    receipt = Receipt(
        **{
            "id": uuid4().hex,
            "file": file,
            "at": datetime.now(UTC),
            "layout": layout,
            "first_line": first_line,
        },
        **{"added": len(plan.new), "replaced": len(plan.replacing), "answers": answers},
    )
    plays = [] if plan.restore else [found.play for found in (*plan.new, *plan.replacing)]
    records = [
        Record(play if play.modified_at else stamped(play), True) async for play in pacer.over(plays, 0.3)
    ]
    items: dict[tuple[str, str], dict[str, Any] | None] = {
        (_KIND, receipt.id): receipt.model_dump(mode="json")
    }
    items |= {
        (kind, old.id): None for old in (await receipts(store))[_MOST_KEPT - 1 :] for kind in (_KIND, UNDO)
    }
    expect = dict.fromkeys(record.id for record in records) | plan.replaced
    try:
        if plan.changes_anything:
            await store.write(
                records, expect=expect, items=plan.items | items, received=plan.restore, undo_as=receipt.id
            )
    except Conflict:
        raise StoreError(say("The history changed in the meantime. Choose the file again.")) from None
    await pacer.reach(1)
    return receipt


async def undo(store: History, receipt: Receipt) -> Undone:
    """Takes an import back, except for the plays that were edited since, and forgets its answers."""
    return await store.undo(receipt.id, items={(_KIND, receipt.id): None})
