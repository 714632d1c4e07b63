"""Reads the command line, runs one command, and turns a refusal into one line and status 2."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from history.store import StoreError
from scoring.phrases import Refusal
from wonderpad.commands import build_web, export, importing, score, serve, stats

COMMANDS = (score, export, importing, stats, build_web)
DATA_HELP = "the data folder (default: $WONDERPAD_DATA, or else your own)"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"wonderpad: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="wonderpad",
        description="A score pad for 7 Wonders. Without a command, serves the pad to phones on this network.",
    )
    parser.add_argument("--data", metavar="DIR", help=DATA_HELP)
    serve.add_arguments(parser)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in COMMANDS:
        command = module.add_parser(subparsers)
        command.add_argument("--data", metavar="DIR", default=argparse.SUPPRESS, help=DATA_HELP)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return the exit status: 0 when done, 2 when refused."""
    args = _parser().parse_args(arguments)
    try:
        args.run(args)
        sys.stdout.flush()
    except (Refusal, StoreError) as refusal:
        print("wonderpad:", " ".join(str(refusal).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
