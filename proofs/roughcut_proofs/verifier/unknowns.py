"""Values of the spec's types, of unknown size and content."""

from collections.abc import Callable
from functools import cache
from typing import Any

from roughcut_spec import Row, Segmentation

from ..kernel.formulas import ARROW, INT, Node, variable
from ..kernel.terms import term
from ..translator import translation  # noqa: F401 - Only it can make the spec's values of unknowns.
from ..translator.logic import plain


def integers(names: str) -> list[int]:
    """Integer variables: `i, j = integers("i j")`."""
    return [term(variable(name, INT)) for name in names.split()]


def unknown_row(name: str, size: int, sort: str = INT) -> Row[Any]:
    return _row(size, term(variable(name, ARROW + sort)))


@cache
def any_segmentation(name: str) -> Segmentation:
    return Segmentation(unknown_row(f"{name}.cuts", integers(f"{name}.cuts.size")[0]))


@cache
def unknown_segmentation(name: str, segments: int, end: Node) -> Segmentation:
    return Segmentation([0, *unknown_row(name, segments - 1), plain(end)])


def unknown_table(name: str, rows: int, columns: int, sort: str) -> Row[Row[Any]]:
    table = term(variable(name, ARROW + ARROW + sort))
    return _row(rows, lambda row: _row(columns, table(row)))


def _row(size: int, entry: Callable[[int], Any]) -> Row[Any]:
    """Like a row made from a list, it has no entry past its end, even through `at`."""
    return Row(size, Row(size, entry).entry)
