"""Bytes to text, in whichever encoding a file was saved."""

import codecs
import re
from contextlib import suppress

from history.importing.plan import Plan
from scoring.phrases import Refusal, say

# JSON and our own CSV hold their names letter for letter.
_AS_WRITTEN = re.compile(r'[\ufeff\s"]*(?:[\[{]|play_id)')
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What `surrogateescape` makes of each byte that is not UTF-8, and that byte in Windows-1252.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def _wide(data: bytes) -> str | None:
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) / 8 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _usual(data: bytes, plan: Plan) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        plan.remark(None, say("The file is not UTF-8, so its accents are read as Windows-1252."))
        return data.decode(errors="surrogateescape").translate(_WINDOWS)
    # A spreadsheet that takes UTF-8 for Windows-1252 and saves it again turns ë into Ã«.
    if text.lstrip("\ufeff").startswith("ï»¿") or ("Ã" in text and not _AS_WRITTEN.match(text)):
        with suppress(UnicodeError):
            text = text.lstrip("\ufeff").encode("cp1252").decode()
            plan.remark(None, say("Accents that were garbled in the file are mended."))
    return text


def decode(data: bytes, encoding: str | None, plan: Plan) -> str:
    encoding = encoding or _wide(data)
    try:
        text = data.decode(encoding) if encoding else _usual(data, plan)
    except LookupError:
        raise Refusal(say("{name} is not a known encoding.", name=encoding or "")) from None
    except ValueError:
        raise Refusal(
            say("The file cannot be read as {name}. It may be cut short.", name=encoding or "")
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if not text or text.isspace():
        raise Refusal(say("The file is empty."))
    if len(re.findall("[\0-\x08]", text[:100])) > 2 or text.startswith("%PDF"):
        raise Refusal(say("This is not a file of scores. Import takes CSV, TSV, xlsx, JSON and XML."))
    return text
