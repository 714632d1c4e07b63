"""Run by the browser's version of Python, as a script: turns a zip of sources into a zip of bytecode."""

import ast
import importlib.util
import marshal
import sys
import zipfile


def bytecode(name: str, source: bytes) -> bytes:
    tree = ast.parse(source, name)
    # Pyodide reads its own docstrings.
    if "pyodide/" not in name:
        _shorten_docstrings(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=0)
    # The header says: checked by hash, and never against a source.
    return importlib.util.MAGIC_NUMBER + b"\x01\0\0\0" + bytes(8) + marshal.dumps(code)


def _shorten_docstrings(tree: ast.Module) -> None:
    """Docstrings are much of the download. None is removed, or `dataclass` would slowly write its own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            match node.body:
                case [ast.Expr(ast.Constant(str()) as docstring), *_]:
                    docstring.value = "-"


def compile_archive(source: str, target: str) -> None:
    with zipfile.ZipFile(source) as sources, zipfile.ZipFile(target, "w") as out:
        for name in sources.namelist():
            if name.endswith(".py"):
                out.writestr(f"{name}c", bytecode(name, sources.read(name)))
            else:
                out.writestr(name, sources.read(name))


if __name__ == "__main__":
    compile_archive(*sys.argv[1:])
