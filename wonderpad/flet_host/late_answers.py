"""Lets a call be answered after its control has left the page. Flet would stop reading that page's messages.

The offline app has this file as the module `late_answers`.
"""

from typing import Any

from flet.messaging.session import Session

flets_own = Session.handle_invoke_method_results


def _answer(self: Session, control_id: int, call_id: str, result: Any, error: str | None) -> None:
    # Flet finds the call by its own id, and only checks that the control is there. The page always is.
    flets_own(self, self.page._i, call_id, result, error)


def allow() -> None:
    Session.handle_invoke_method_results = _answer  # type: ignore[method-assign]
