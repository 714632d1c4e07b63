"""Measures every figure of docs/speed.md in one run."""

import argparse
import json
import sys
from contextlib import redirect_stdout
from importlib import import_module

PARTS = ("served", "served_bytes", "table", "offline", "offline_tap", "start", "growth", "imports", "sync")
AT_MOST = {
    "actions_first_game": 54,
    "actions_rematch": 38,
    "tap_vs_bare": 1.5,
    "start_vs_bare": 1.25,
    "served_mb": 6,
    "offline_start_vs_plain": 0.6,
    "offline_start_vs_served": 2,
    "webkit_start_vs_served": 2,
    "offline_mb": 15,
    "offline_iphone_mb": 15,
    "start_10k_vs_empty": 1.1,
    "growth_10x": 12,
    "stats_vs_export": 2.5,
    "import_vs_first_release": 1,
    "tap_7_phones_vs_1": 2,
    "server_mb": 200,
    "sync_one_10k_vs_100": 1.5,
    "actions_pass_a_game": 6,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument(
        "--json", action="store_true", help="print one object of the figures that have a limit"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="measure these parts alone")
    args = parser.parse_args()
    figures: dict[str, float] = {}
    with redirect_stdout(sys.stderr):
        for part in args.only:
            print(f"Measuring {part}…")
            figures |= import_module(f"benchmarks.{part}").measure()
    if args.json:
        print(json.dumps({name: round(figures[name], 3) for name in AT_MOST if name in figures}))
        return
    for name, value in figures.items():
        limit = AT_MOST.get(name)
        verdict = (
            "" if limit is None else f"at most {limit}" if value <= limit else f"OVER its limit of {limit}"
        )
        print(f"{name:24}{round(value, 3):>10}   {verdict}")


main()
