"""The usual ways to write a date, and whether a file puts the day or the month first."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache

from history.formats.parts import synonyms
from history.formats.parts.cells import is_blank, tidy
from history.formats.parts.options import Choice, Options, Question
from history.formats.parts.report import Report, Where
from history.formats.parts.words import folded, words_of
from scoring.phrases import Refusal, say
from scoring.reading import shown

_CLOCK = re.compile(
    r"(?<![\d:])t?(\d{1,2})(?:[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:([ap])\.?m\b\.?)? ?(z\b|(?:utc|gmt)?[+-]\d\d:?(?:\d\d)?\b|utc|gmt|[cmwe]e?s?[tz]\b)?"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(T.+)?")
_SERIAL_ZERO = datetime(1899, 12, 30)


@dataclass(frozen=True, slots=True)
class _Readings:
    """A date in ISO form, as each order reads it; None where that order gives no date."""

    day_first: str | None = None
    month_first: str | None = None
    by_custom: bool = False
    """Written with full stops, which only those do who put the day first."""
    short_year: bool = False


@cache
def _starts(words: str, shortest: int) -> frozenset[str]:
    return frozenset(word[:size] for word in folded(words) for size in range(min(shortest, len(word)), 12))


def month_of(word: str) -> int | None:
    months = [number for number, names in enumerate(synonyms.MONTHS, 1) if word in _starts(names, 3)]
    return months[0] if len(months) == 1 else None


def _day(year: str, month: int | str, day: str, clock: str) -> str | None:
    if len(year) not in (2, 4) or len(day) > 2 or len(str(month)) > 2:
        return None
    full = int(year) if len(year) == 4 else int(year) + (2000 if int(year) < 70 else 1900)
    with suppress(ValueError):
        return date(full, int(month), int(day)).isoformat() + clock
    return None


def _clock(found: re.Match[str]) -> str:
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4] and hour <= 12:
        hour = hour % 12 + (12 if found[4] == "p" else 0)
    zone = (found[5] or "").upper()
    offset = re.search(r"[+-].*", zone)
    zone = offset[0] if offset else "Z" if zone in ("Z", "UTC", "GMT") else ""
    moment = time.fromisoformat(f"{hour:02}:{minute:02}:{second:02}{zone}")
    # Spreadsheets give a midnight to every date that has no time.
    return "" if moment == time() else f"T{moment.isoformat()}"


def _counted(text: str) -> str | None:
    """A date that is one number: 20250314, a spreadsheet's count of days, or Unix time."""
    if re.fullmatch(r"(19|20)\d{6}", text):
        return _day(text[:4], text[4:6], text[6:], "")
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return (_SERIAL_ZERO + timedelta(seconds=seconds)).isoformat().removesuffix("T00:00:00")
    if re.fullmatch(r"[12]\d{9}(\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).isoformat()
    return None


@lru_cache(maxsize=1024)
def _readings(text: str) -> _Readings:
    text = tidy(text[:100]).lstrip("'")
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            datetime.fromisoformat(text)
            return _Readings(text, text)
    if only := _counted(text):
        return _Readings(only, only)
    text, clock = text.casefold(), ""
    if found := _CLOCK.search(text):
        try:
            text, clock = f"{text[: found.start()]} {text[found.end() :]}", _clock(found)
        except ValueError:
            return _Readings()
    words = words_of(re.sub(r"(?<=\d)(st|nd|rd|th|er)\b", "", text))
    numbers = [word for word in words if word.isdecimal()]
    names = [word for word in words if not word.isdecimal()]
    if any(not month_of(word) and word not in _starts(synonyms.DATE_FILLERS, 2) for word in names):
        return _Readings()
    if len(numbers) == 2 and (months := list(filter(None, map(month_of, names)))):
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        # The last, since "mar." before a date is a French Tuesday.
        only = _day(year, months[-1], day, clock)
        return _Readings(only, only)
    if len(numbers) != 3:
        return _Readings()
    first, second, third = numbers
    if len(first) == 4:
        only = _day(first, second, third, clock)
        return _Readings(only, only)
    dotted = re.search(r"\d\. ?\d+\. ?\d", text) is not None
    return _Readings(
        _day(third, second, first, clock), _day(third, first, second, clock), dotted, len(third) == 2
    )


def days_of(text: str) -> list[date]:
    """The days that this text can mean."""
    ways = _readings(text)
    return [datetime.fromisoformat(moment).date() for moment in (ways.day_first, ways.month_first) if moment]


def is_date(text: str) -> bool:
    return bool(days_of(text))


class Calendar:
    """The dates of one file. It must `see` them all, and `settle` their order, before it can `read` one."""

    def __init__(self) -> None:
        self.day_first: bool | None = None
        self._seen: dict[str, tuple[Where, _Readings]] = {}

    def see(self, where: Where, text: str) -> None:
        if text not in self._seen and not is_blank(text):
            self._seen[text] = where, _readings(text)

    def settle(self, options: Options, report: Report, usual: bool | None = None) -> None:
        """Raises `Question` if a date could be two, and neither another nor `usual` shows the order."""
        self.day_first = options.day_first
        ways = {text: seen[1] for text, seen in self._seen.items()}
        unclear = [
            text for text, w in ways.items() if w.day_first and w.month_first not in (None, w.day_first)
        ]
        orders = {bool(w.day_first) for w in ways.values() if bool(w.day_first) != bool(w.month_first)}
        assumed = [text for text, w in ways.items() if w.short_year and (w.day_first or w.month_first)]
        if self.day_first is None and len(orders) == 1:
            self.day_first = orders.pop()
        elif self.day_first is None and unclear:
            if orders or (usual is None and not all(ways[text].by_custom for text in unclear)):
                raise self._question(unclear[0], options)
            self.day_first, assumed = usual is not False, unclear
        for text in assumed[:1]:
            read = say("{value} is read as {date}, and other dates likewise.", value=shown(text))
            report.remark(self._seen[text][0], read.fill(date=str(self.read(text))[:10]))

    def _question(self, text: str, options: Options) -> Question:
        asked = say("{place}: does {value} have the day or the month first?", value=shown(text.strip()))
        choices = tuple(
            Choice(label, replace(options, day_first=first), day)
            for label, first, day in zip(
                (say("Day first"), say("Month first")), (True, False), days_of(text), strict=True
            )
        )
        return Question("dates", asked.fill(place=self._seen[text][0].phrase), choices)

    def moment(self, text: str) -> str | None:
        """In ISO form, or None for what is no date."""
        ways = self._seen[text][1] if text in self._seen else _Readings()
        return (ways.day_first if self.day_first else ways.month_first) or ways.day_first or ways.month_first

    def read(self, text: str, time_of_day: str = "") -> str | None:
        """In ISO form, or None for a blank. Anything else is a `Refusal`."""
        moment = self.moment(text)
        if moment is None and not is_blank(text):
            raise Refusal(say("{value} is not a date such as 2026-03-14", value=shown(text.strip())))
        if moment and len(moment) == 10 and (found := _CLOCK.fullmatch(tidy(time_of_day).casefold())):
            with suppress(ValueError):
                return moment + _clock(found)
        return moment
