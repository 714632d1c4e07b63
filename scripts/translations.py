"""Bring views/locales up to date with the messages in the code, and list what is left to translate.

python scripts/translations.py        every language that has a .po file
python scripts/translations.py it     those, and a new one
"""

import ast
import sys
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
LOCALES = ROOT / "views" / "locales"
PACKAGES = ("scoring", "history", "table", "views")
# How many of each function's first arguments are templates.
TEMPLATES = {"say": 1, "_": 1, "say_n": 2, "_n": 2}
HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class Use(NamedTuple):
    path: str
    texts: tuple[str, ...]


class Catalogue(Catalog):
    """Without the dates and the tool's version that Babel would put in the header."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in HEADERS]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def uses_in(source: str, path: str) -> Iterator[Use]:
    """The messages of one module. A template that is no literal could not be found, so it is an error."""
    tree = ast.parse(source)
    passed_on = {
        inner
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name in TEMPLATES
        for inner in ast.walk(node)
    }
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and node not in passed_on]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if count := TEMPLATES.get(name):
            literals = [each.value for each in call.args[:count] if isinstance(each, ast.Constant)]
            texts = tuple(text for text in literals if isinstance(text, str))
            if len(texts) < count:
                raise ValueError(f"{path}:{call.lineno}: {name}() needs its text as a literal")
            yield Use(path, texts)


def uses() -> list[Use]:
    modules = {
        path.relative_to(ROOT).as_posix(): path for name in PACKAGES for path in (ROOT / name).rglob("*.py")
    }
    return [use for name in sorted(modules) for use in uses_in(modules[name].read_text("utf-8"), name)]


def read(code: str) -> Catalog:
    path = LOCALES / f"{code}.po"
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True) if path.exists() else Catalog(locale=code)


def updated(old: Catalog, found: list[Use]) -> Catalog:
    """Exactly the messages in use, with the plural rule, translations and comments of `old`."""
    new = Catalogue(locale=old.locale, header_comment="", fuzzy=False)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    # The singulars go first, so that a text used both ways keeps its plural.
    for path, texts in sorted(found, key=lambda use: len(use.texts)):
        new.add(texts if len(texts) > 1 else texts[0], locations=[(path, 0)])
    for message in new:
        if not message.id:
            continue
        message.flags.clear()
        known = old.get(message.id)
        if known is not None and known.pluralizable == message.pluralizable:
            message.string, message.user_comments = known.string, known.user_comments
            if known.fuzzy or known.id != message.id:
                message.flags.add("fuzzy")
        else:
            message.string = ("",) * new.num_plurals if message.pluralizable else ""
    return new


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def missing(catalogue: Catalog) -> list[Message]:
    return [each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


def as_po(catalogue: Catalog) -> bytes:
    out = BytesIO()
    write_po(out, catalogue, width=0, sort_output=True, include_lineno=False)
    return out.getvalue().strip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    out = BytesIO()
    write_mo(out, catalogue)
    return out.getvalue()


def main(new_codes: list[str]) -> int:
    found = uses()
    left = 0
    for code in sorted({*new_codes, *(path.stem for path in LOCALES.glob("*.po"))}):
        catalogue = updated(read(code), found)
        (LOCALES / f"{code}.po").write_bytes(as_po(catalogue))
        (LOCALES / f"{code}.mo").write_bytes(as_mo(catalogue))
        lacking = missing(catalogue)
        left += len(lacking)
        print(f"{code}: {len(catalogue) - len(lacking)} of {len(catalogue)} translated")
        for message in lacking:
            print(f"  {message.locations[0][0]}: {forms(message.id)[0]}")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
