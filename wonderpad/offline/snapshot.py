"""Runs in the browser, as the module `snapshot`: readies Python's memory to be saved and restored."""

import gc
import random
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import flet as ft

# A game needs none of these, and they would make the snapshot slower to read.
_LATE = ("history.importing", "history.formats", "history.sqlite", "history.database", "views.importing")
_generators: list[random.Random] = []


def prepare() -> None:
    """Imports the app and the controls that it names. Nothing here may open the history or hold a secret."""
    gc.disable()
    import_module("main")
    import_module("history.indexeddb")
    home = Path(__file__).parent
    for file in sorted(home.glob("views/**/*.py*")):
        name = ".".join(file.relative_to(home).with_suffix("").parts).removesuffix(".__init__")
        if file.suffix in (".py", ".pyc") and not name.startswith(_LATE):
            # A module for the server only may lack its library here.
            with suppress(ImportError):
                import_module(name)
    for name in (home / "flet_names.txt").read_text("utf-8").split():
        getattr(ft, name, None)
    gc.collect()
    _generators.extend(thing for thing in gc.get_objects() if isinstance(thing, random.Random))
    gc.freeze()
    sys.path_importer_cache.clear()


def resume() -> None:
    """Every start from one snapshot would otherwise draw the same random numbers."""
    for generator in _generators:
        generator.seed()
