"""A tiny app behind the real server, to test the server apart from the screens."""

import argparse
import gc
from pathlib import Path

import flet as ft
from flet.messaging.session import Session

from views.page.browser import current_browser
from views.page.chosen_file import read_chosen
from wonderpad.serving import network
from wonderpad.serving.key import load_key
from wonderpad.serving.routes import Apps, owner_path
from wonderpad.serving.server import serve


@ft.component
def Screen(who, note):
    taps, set_taps = ft.use_state(0)
    said, say = ft.use_state("")

    async def pick():
        files = await ft.FilePicker().pick_files(with_data=True)
        say(f"{len(await read_chosen(files[0]))} bytes")

    def count_sessions():
        gc.collect()
        say(f"{sum(isinstance(thing, Session) for thing in gc.get_objects())} sessions")

    return ft.Column(
        [
            ft.Text(f"{who} at {ft.context.page.route}"),
            ft.Text(f"note: {note}"),
            ft.Button(f"{taps} taps", on_click=lambda: set_taps(taps + 1)),
            ft.Button("Pick", on_click=pick),
            ft.Button("Count", on_click=count_sessions),
            ft.Text(said),
            ft.Image("icons/icon-192.png", width=48),
        ]
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--data", type=Path)
    parser.add_argument("--port", type=int)
    args, _ = parser.parse_known_args()

    async def show(page, who):
        current_browser()
        note = args.data / "note"
        page.render(Screen, who, note.read_text() if note.exists() else "none")

    apps = Apps(
        owner=lambda page: show(page, "owner"),
        guest=lambda page, token: show(page, f"guest of {token}"),
        is_open=lambda token: token in {file.stem for file in args.data.glob("*.table")},
    )
    with network.listen("127.0.0.1", args.port) as listener:
        key = load_key(args.data)
        print(owner_path(key), flush=True)
        serve(apps, key, listener)


if __name__ == "__main__":
    main()
