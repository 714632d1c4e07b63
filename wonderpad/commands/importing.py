"""`wonderpad import`: adds the plays of a file, and says what it took and left."""

import argparse
import asyncio
import json
import shlex
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from scoring.phrases import Refusal, say, say_n, verbatim
from wonderpad.own_files import RECEIPT
from wonderpad.terminal import show

if TYPE_CHECKING:
    from history.importing import Plan, Question, Receipt


def _split(text: str) -> int | Literal["repeat"]:
    if text == "repeat":
        return "repeat"
    if not text.isdecimal() or not 1 <= int(text) <= 12:
        raise argparse.ArgumentTypeError("give 'repeat', or a number of players from 1 to 12")
    return int(text)


def _column(text: str) -> tuple[str, str]:
    name, equals, meaning = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError("give a column and what it holds, such as Bonus=other")
    return name, meaning.strip()


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> argparse.ArgumentParser:
    parser = subparsers.add_parser(
        "import",
        help="add plays from a file",
        description="Adds plays from a spreadsheet (CSV, TSV, xlsx), a backup, BG Stats or BoardGameGeek.",
    )
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", metavar="FILE", nargs="?", help="the file, or - for standard input")
    what.add_argument("--undo", action="store_true", help="take back the last import of this command")
    parser.add_argument("--game", metavar="ID", help="the game of plays that name none")
    order = parser.add_mutually_exclusive_group()
    for flag, value, example in (("--day-first", True, "3 April"), ("--month-first", False, "4 March")):
        order.add_argument(
            flag, dest="day_first", action="store_const", const=value, help=f"03/04 is {example}"
        )
    parser.add_argument(
        "--column",
        metavar="NAME=WHAT",
        type=_column,
        action="append",
        default=[],
        help="what a column holds: a row's id, other, ignore, player, total, played_at, coins_held, ...",
    )
    parser.add_argument(
        "--split",
        metavar="repeat|N",
        type=_split,
        help="a new play begins when a name comes again, or after N lines",
    )
    parser.add_argument("--skip-unreadable", action="store_true", help="take the rest of a damaged backup")
    parser.add_argument("--encoding", metavar="NAME", help="the file's encoding, if it is an unusual one")
    parser.add_argument("--dry-run", action="store_true", help="say what would happen, and change nothing")
    parser.set_defaults(run=lambda args: asyncio.run(_undo(args) if args.undo else _import(args)))
    return parser


def _cure(question: "Question") -> str:
    other, ignore = (shlex.quote(f"{question.column}={meaning}") for meaning in ("other", "ignore"))
    return {
        "dates": "Say which with --day-first or --month-first.",
        "column": f"Count it as points with --column {other}, leave it out with --column {ignore}, or name "
        "a row, player, total or played_at in the same way.",
        "split": "Add a column with the date or number of each game, or use --split repeat (a new game when "
        "a name comes again) or --split N (N players in each).",
        "unreadable": "(--skip-unreadable imports the other games.)",
    }[question.topic]


def _report(plan: "Plan", dry_run: bool) -> Iterator[str]:
    added = "Would add" if dry_run else "Added"
    yield f"{plan.source}. {added} {say_n('{n} play', '{n} plays', len(plan.new))}."
    if unfinished := sum(not found.record.finished for found in plan.new):
        yield f"Unfinished among them: {unfinished}."
    if plan.replacing:
        yield f"{'Would replace' if dry_run else 'Replaced'} {len(plan.replacing)} with a later version."
    if plan.known:
        yield f"Already there: {len(plan.known)}."
    if plan.settings:
        yield f"{added} remembered settings."
    if plan.assumed_games:
        yield f"Read as {plan.assumed_games[0]} where the file does not say; --game ID changes that."
    if plan.columns:
        read = (
            f"{name} = {column.meaning}" for name, column in plan.columns.items() if name != column.meaning
        )
        yield from filter(None, [(listed := ", ".join(read)) and f"Columns: {listed}."])
    for heading, remarks in (("Left out:", plan.omissions), ("Worth a look:", plan.remarks)):
        if remarks:
            yield heading
            yield from (f"  {remark.phrase}" for remark in remarks)


def _progress(share: float) -> None:
    print("\r    \r" if share == 1 else f"\r{share:4.0%}", end="", file=sys.stderr, flush=True)


async def _import(args: argparse.Namespace) -> None:
    from history.folder import data_folder
    from history.importing import Options, Question, apply, plan_import
    from history.jsonfile import read_file
    from history.sqlite import SqliteStore

    data, folder = read_file(args.file), data_folder(args.data)
    options = Options(
        args.game, args.day_first, dict(args.column), args.split, args.skip_unreadable, args.encoding
    )
    with closing(SqliteStore(folder)) as store:
        try:
            plan = await plan_import(store, data, options, _progress if sys.stderr.isatty() else None)
        except Question as question:
            raise Refusal(verbatim(f"{question} {_cure(question)}")) from None
        if plan.first_failure and not (plan.new or plan.known or plan.replacing):
            raise Refusal(say("No game of the file can be read. {cause}", cause=plan.first_failure))
        receipt = await apply(store, plan) if plan.changes_anything and not args.dry_run else None
    kept = receipt is None or _keep(receipt, folder / RECEIPT)
    for line in _report(plan, args.dry_run):
        show(line)
    if not kept:
        show(f"This import cannot be undone, since {RECEIPT} could not be written.")


def _keep(receipt: "Receipt", path: Path) -> bool:
    replaced = [[record.play.to_json(), record.finished] for record in receipt.replaced]
    try:
        path.unlink(missing_ok=True)
        path.write_text(json.dumps([receipt.written, replaced, receipt.settings]))
    except OSError:
        return False
    return True


async def _undo(args: argparse.Namespace) -> None:
    from history.folder import data_folder
    from history.importing import Receipt
    from history.sqlite import SqliteStore
    from history.store import Record
    from scoring import read_play

    folder = data_folder(args.data)
    try:
        written, replaced, settings = json.loads((folder / RECEIPT).read_bytes())
        records = tuple(Record(read_play(play), finished) for play, finished in replaced)
        receipt = Receipt(dict(written), records, dict(settings))
    except (OSError, ValueError, TypeError):
        raise Refusal(say("There is no import to undo.")) from None
    if not args.dry_run:
        with closing(SqliteStore(folder)) as store:
            await receipt.undo(store)
        with suppress(OSError):
            (folder / RECEIPT).unlink()
    plays = say_n("{n} play", "{n} plays", receipt.added)
    removed, restored = ("Would remove", "restore") if args.dry_run else ("Removed", "restored")
    print(f"{removed} {plays}" + (f" and {restored} {len(records)}." if records else "."))
