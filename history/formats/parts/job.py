"""What all the steps of one import share."""

from dataclasses import dataclass, field

from history.formats.parts.dates import Calendar
from history.formats.parts.options import Options
from history.formats.parts.report import Report
from history.formats.parts.words import Words
from history.pacing import Pacer


@dataclass(repr=False)
class Job:
    options: Options
    pacer: Pacer
    report: Report
    words: Words = field(default_factory=Words)
    calendar: Calendar = field(default_factory=Calendar)
