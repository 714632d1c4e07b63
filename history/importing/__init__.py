"""Brings plays in from a file: `plan_import` says what would happen, and `apply` does it.

A spreadsheet goes through `sections`, `tables`, `columns` and `tabs` to a `reading`, then through
`entries`, `slips`, `grouping` and `drafting` to drafts. All go through `names`, `finishing`, `doubts` and
`matching`.
"""

from history.formats.parts.options import Options, Question
from history.importing.applying import Receipt, apply, receipts, undo
from history.importing.plan import Plan
from history.importing.planning import plan_import

__all__ = ["Options", "Plan", "Question", "Receipt", "apply", "plan_import", "receipts", "undo"]
