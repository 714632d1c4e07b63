"""Keeps one object of a class for each open page."""

from typing import TypeVar

import flet as ft

_State = TypeVar("_State")


def of_this_page(kind: type[_State]) -> _State:
    """The `kind()` of the page that is being drawn or tapped. It is made at first use, and ends with it."""
    page = ft.context.page
    if page.data is None:
        page.data = {}
    if kind not in page.data:
        page.data[kind] = kind()
    state: _State = page.data[kind]
    return state
