"""The yardstick: a Flet page with one counter button, served as `wonderpad` serves its own."""

import argparse
from pathlib import Path

import flet as ft

from wonderpad.serving import network
from wonderpad.serving.key import load_key
from wonderpad.serving.routes import Apps, owner_path
from wonderpad.serving.server import serve


@ft.component
def Counter() -> ft.Control:
    count, set_count = ft.use_state(0)
    return ft.Button(f"Count {count}", on_click=lambda: set_count(count + 1))


async def show(page: ft.Page, _token: str = "") -> None:
    page.render(Counter)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--data", type=Path)
    parser.add_argument("--port", type=int)
    args, _ = parser.parse_known_args()
    with network.listen("127.0.0.1", args.port) as listener:
        key = load_key(args.data)
        print(owner_path(key), flush=True)
        serve(Apps(show, show, lambda token: False), key, listener)
