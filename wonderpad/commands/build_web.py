"""`wonderpad build-web`: build the app that runs on the phone alone."""

import argparse
import re
from pathlib import Path


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> argparse.ArgumentParser:
    parser = subparsers.add_parser(
        "build-web",
        help="build the offline phone app",
        description="Build the offline phone app as a static site.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier build")
    parser.add_argument(
        "--base-url",
        metavar="PATH",
        type=_base,
        help="the path at which the site will be, such as /wonderpad/ (default: it works at any)",
    )
    parser.set_defaults(run=run)
    return parser


def _base(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w.~%-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise argparse.ArgumentTypeError(f"{text!r} is not a path such as /wonderpad/")
    return "/".join(["", *parts, ""])


def run(args: argparse.Namespace) -> None:
    from wonderpad.offline import output, site

    def report(step: str) -> None:
        print(step, flush=True)

    output.check(args.folder)
    files = site.seal(site.collect(report), args.base_url or "./")
    report("[4/4] Writing the site")
    output.write(args.folder, files)
    report(f"Done. Put {args.folder} on any web server that has HTTPS.")
