"""`wonderpad stats`: the standings of each game, and of all together."""

import argparse
import asyncio
from contextlib import closing
from datetime import date
from typing import TYPE_CHECKING, Any

from history.folder import data_folder
from scoring.catalogue import game_for
from wonderpad.terminal import show, show_json, show_table, warn_unreadable

if TYPE_CHECKING:
    from history.statistics import HighScore, Statistics, Tally


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> argparse.ArgumentParser:
    parser = subparsers.add_parser("stats", help="print the standings", description="print the standings")
    parser.add_argument("--json", action="store_true", help="print JSON, with boards and records as well")
    parser.add_argument("--game", metavar="ID", help="only this game")
    parser.add_argument("--since", metavar="DATE", type=_day, help="only from this day on, as 2026-03-14")
    parser.add_argument("--until", metavar="DATE", type=_day, help="only up to this day")
    parser.add_argument("--players", metavar="N", type=int, help="only tables of this size")
    parser.set_defaults(run=_run)
    return parser


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date such as 2026-03-14") from None


def _run(args: argparse.Namespace) -> None:
    if args.game is not None:
        game_for(args.game)
    overall, by_variant = asyncio.run(_gather(args))
    if args.json:
        games = [_game_json(found) for found in by_variant]
        show_json({"plays": len(overall.plays), "standings": _standings_json(overall), "games": games})
    elif not overall.plays:
        show("No finished plays were found. Score one in the app, or bring some in with wonderpad import.")
    else:
        for number, found in enumerate(by_variant if overall.variant else [overall, *by_variant]):
            if number:
                show()
            _show_standings(found)


async def _gather(args: argparse.Namespace) -> "tuple[Statistics, list[Statistics]]":
    from history.selection import Selection
    from history.sqlite import SqliteStore
    from history.statistics import statistics_of, variants_played
    from history.summary_cache import SummaryCache

    selection = Selection(args.game, since=args.since, until=args.until, players=args.players)
    with closing(SqliteStore(data_folder(args.data))) as store:
        summaries = SummaryCache(store)
        plays = [play async for play in summaries if selection.accepts(play)]
    warn_unreadable(summaries.unreadable)
    overall = await statistics_of(plays)
    if overall.variant:
        return overall, [overall]
    groups = ([play for play in plays if play.variant == variant] for variant, _ in variants_played(plays))
    return overall, [await statistics_of(group) for group in groups]


def _spelled(figure: float | None, form: str) -> str | None:
    return None if figure is None else format(figure, form)


def _show_standings(found: "Statistics") -> None:
    count = len(found.plays)
    name = found.variant.label if found.variant else "All games"
    show(f"{name}: {count} {'play' if count == 1 else 'plays'}")
    lines: list[list[object]] = [
        ["Player", "Rating", "Plays", "Wins", "Win rate", "Expected", "Average", "Best"]
    ]
    for person in found.standings:
        tally = person.tally
        rates = _spelled(tally.win_rate, ".0%"), _spelled(tally.expected_rate, ".0%")
        points = _spelled(tally.average, ".1f"), tally.best
        lines.append([person.name, _spelled(person.rating, "z.1f"), tally.plays, tally.wins, *rates, *points])
    show_table(lines if found.variant else [line[:-2] for line in lines])


def _tally_json(tally: "Tally") -> dict[str, Any]:
    keys = ("plays", "wins", "win_rate", "expected_rate", "average", "best")
    return {key: getattr(tally, key) for key in keys}


def _standings_json(found: "Statistics") -> list[dict[str, Any]]:
    return [{"name": one.name, **_tally_json(one.tally), "rating": one.rating} for one in found.standings]


def _record_json(best: "HighScore") -> dict[str, Any]:
    return {
        "points": best.points,
        "name": best.name,
        "play_id": best.play.id,
        "played_at": best.play.played_at,
    }


def _game_json(found: "Statistics") -> dict[str, Any]:
    from history.statistics import best_first

    assert found.variant is not None
    sides = sorted(found.sides.items(), key=lambda item: best_first(item[1]))
    records = {**({"total": found.highest} if found.highest else {}), **found.records}
    return {
        **found.variant._asdict(),
        "plays": len(found.plays),
        "standings": _standings_json(found),
        "boards": [{"board": board, "side": side, **_tally_json(tally)} for (board, side), tally in sides],
        "records": {row: _record_json(best) for row, best in records.items()},
    }
