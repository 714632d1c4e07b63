"""Finds a Python of the browser's version to compile with, since bytecode fits one version only."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from wonderpad.flet_host.build import PYODIDE
from wonderpad.offline.sources import python_version

HERE = Path(__file__).parent


def compilers() -> Iterator[list[str]]:
    """Commands that may be able to compile, the quickest first."""
    version = python_version()
    script = ["-P", str(HERE / "compiler.py")]
    if sys.implementation.cache_tag == f"cpython-{version.replace('.', '')}":
        yield [sys.executable, *script]
    if python := shutil.which(f"python{version}"):
        yield [python, *script]
    if launcher := shutil.which("py"):
        yield [launcher, f"-{version}", *script]
    # Node.js can run the very Pyodide that the phone will. Playwright brings a recent one.
    playwright = find_spec("playwright")
    drivers = [str(Path(playwright.origin).parent / "driver")] if playwright and playwright.origin else []
    for path in [*drivers, None]:
        if node := shutil.which("node", path=path):
            yield [node, str(HERE / "compiler.mjs"), str(PYODIDE)]


def compiled(files: Mapping[str, bytes]) -> dict[str, bytes] | None:
    """The files with each `.py` turned into a `.pyc`, or None if nothing on this computer can do that."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "source.zip"), Path(folder, "target.zip")
        source.write_bytes(zipped(files))
        # A fixed seed makes equal sources give equal bytes, so phones fetch again only what changed.
        # Tracebacks keep their lines but not their columns, which would be a sixth of the bytecode.
        env = {**os.environ, "PYTHONHASHSEED": "0", "PYTHONNODEBUGRANGES": "1"}
        for command in compilers():
            done = subprocess.run([*command, source, target], env=env, capture_output=True, check=False)
            if done.returncode == 0:
                with zipfile.ZipFile(target) as archive:
                    return {name: archive.read(name) for name in archive.namelist()}
    return None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip without compression or dates."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()
