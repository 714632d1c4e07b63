"""Tells what kind of file this is, and has it read."""

import re

from history.export import BACKUP_FORMAT
from history.importing import backup
from history.importing.bgg import read_bgg
from history.importing.bgstats import read_bgstats
from history.importing.drafts import Draft, finish
from history.importing.grids import read_separated
from history.importing.matching import sort_out
from history.importing.names import unify_names
from history.importing.plan import Found, Options, Plan, Remark, Unreadable
from history.importing.sheets import read_sheets
from history.importing.text import decode
from history.importing.words import Words, meanings
from history.importing.workbook import read_workbook
from history.jsonfile import check_size, read_json
from history.pacing import Pacer, Progress
from history.store import Record, Store
from scoring import Refusal
from scoring.catalogue import games
from scoring.fields import read_id
from scoring.phrases import say

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# A heading such as "[2025] Scores" begins no JSON. JSON under a stray line does, and is refused as such.
_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[\[\]{"]|$)|\[[^\]\r\n]*\]\s*$|(?:.*\n){1,3}[\[ ]*\{\s*")')


async def _finished(drafts: list[Draft], store: Store, plan: Plan, pacer: Pacer) -> list[Found]:
    await unify_names(drafts, store)
    found = []
    async for draft in pacer.over(drafts, 0.8):
        try:
            found.append(Found(draft.where, Record(finish(draft, plan), finished=True)))
        except Unreadable as unreadable:
            plan.give_up(unreadable)
    return found


async def _read_json(
    text: str, options: Options, words: Words, store: Store, plan: Plan, pacer: Pacer
) -> tuple[list[Found], bool]:
    data = read_json(text)
    if isinstance(data, dict) and data.get("format") == BACKUP_FORMAT:
        plan.source = say("Wonderpad backup")
        backup.check_version(data)
        plan.settings = backup.new_settings(data, await store.settings())
        return await backup.read_plays(data, options, plan, pacer), True
    if isinstance(data, dict) and data.keys() >= {"plays", "games"}:
        plan.source = say("BG Stats export")
        drafts = await read_bgstats(data, options, words, plan, pacer)
        return await _finished(drafts, store, plan, pacer), False
    if isinstance(data, list) or (isinstance(data, dict) and data.keys() >= {"game", "players"}):
        plan.source = say("Wonderpad plays")
        plays = data if isinstance(data, list) else [data]
        return await backup.read_plays({"plays": plays}, options, plan, pacer), True
    raise Refusal(say("This JSON is neither a Wonderpad backup nor a BG Stats export."))


async def _read(
    data: bytes, options: Options, store: Store, plan: Plan, pacer: Pacer
) -> tuple[list[Found], bool]:
    """The plays, and whether the file holds them without loss."""
    words = Words(options.game)
    if data.startswith(_OLD_EXCEL):
        raise Refusal(say("This is an old or password-protected Excel file. Save it as xlsx or CSV."))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        drafts = await read_sheets(await read_workbook(data, pacer), options, words, plan, pacer)
    elif _JSON.match(text := decode(data, options.encoding, plan)):
        return await _read_json(text, options, words, store, plan, pacer)
    elif re.match(r"\s*<", text):
        plan.source = say("BoardGameGeek plays")
        drafts = await read_bgg(text, options, words, plan, pacer)
    else:
        drafts = await read_sheets([await read_separated(text, words, pacer)], options, words, plan, pacer)
    return await _finished(drafts, store, plan, pacer), False


def _position(item: Found | Remark) -> tuple[str, int]:
    return (item.where.sheet, item.where.number) if item.where else ("", 0)


async def plan_import(
    store: Store, data: bytes, options: Options | None = None, progress: Progress | None = None
) -> Plan:
    """What importing this file would do. Its kind is told from its content, and nothing is changed.

    Raises `Question` where the file can be read in several ways, and `Refusal` where it cannot be read.
    """
    options, plan, pacer = options or Options(), Plan(say("Spreadsheet")), Pacer(progress)
    check_size(len(data))
    if options.game is not None:
        read_id(options.game, games())
    for meaning in options.columns.values():
        read_id(meaning, meanings())
    plays, lossless = await _read(data, options, store, plan, pacer)
    await sort_out(plays, lossless, store, plan, pacer)
    for items in (plan.known, plan.replacing, plan.left_out, plan.remarks):
        items.sort(key=_position)
    await pacer.reach(1)
    return plan
