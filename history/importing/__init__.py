"""Brings plays in from a file: `plan_import` says what would happen, and `apply` makes it so."""

from history.importing.applying import Receipt, apply
from history.importing.plan import Options, Plan, Question
from history.importing.planning import plan_import

__all__ = ["Options", "Plan", "Question", "Receipt", "apply", "plan_import"]
