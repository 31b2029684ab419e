"""What is known of a Python value from the code alone. It decides which sign an operator gets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Real
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from roughcut_spec import Row, Segment, Segmentation, Subset

CUTS = "a segmentation is the ordered set of its cut points, both ends included"
TOKENS = "a segment is the set of its tokens"


class NoNotationError(Exception):
    """The code uses something that no formula is sure to mean."""


def require(is_exact: object, otherwise: str) -> None:
    if not is_exact:
        raise NoNotationError(otherwise)


class Record(tuple[Any, ...]):
    """The kind of a tuple whose length is fixed, and whose entries each have their own sort."""


@dataclass(frozen=True)
class Sort:
    kind: Any = object  # Its class. `object` is unknown, and `iter` any iterator.
    entries: tuple["Sort", ...] = ()
    is_partial: bool = False  # It may be None.
    is_distinct: bool = False  # No entry repeats, so it may be counted as a set.
    is_input: bool = False  # The verifier lets no code change it.
    convention: str = ""  # By which it is a set.
    extent: str = ""  # The letter for its tokens or its universe.

    @property
    def entry(self) -> "Sort":
        return common(self.entries) if self.entries else UNKNOWN

    @property
    def can_change(self) -> bool:
        is_open = self.kind in (list, set, object) and not self.is_input
        return is_open or any(each.can_change for each in self.entries)


UNKNOWN, NUMBER, TRUTH, TEXT = Sort(is_partial=True), Sort(Real), Sort(bool), Sort(str)
RATIO, NONE = Sort(Real, is_partial=True), Sort(NoneType, is_partial=True)
NUMBERS = Sort(range, (NUMBER,), is_distinct=True)
SEGMENTATION = replace(NUMBERS, kind=Segmentation, convention=CUTS)
SEGMENT, SUBSET = replace(NUMBERS, kind=Segment, convention=TOKENS), replace(NUMBERS, kind=Subset)
_OF_A_CLASS = {
    **dict.fromkeys([int, float, Fraction], NUMBER),
    **{each.kind: each for each in (TRUTH, TEXT, NONE, SEGMENTATION, SEGMENT, SUBSET)},
}


def common(sorts: Sequence[Sort]) -> Sort:
    """Of a value that is of one of these sorts."""
    first, *others = some = [each for each in sorts if each != NONE] or [NONE]
    if any(each.kind is object for each in some):
        return UNKNOWN
    shapes = {(each.kind, len(each.entries)) for each in some}
    require(len(shapes) == 1, "values of different sorts")
    if any(each != first for each in others):
        entries = zip(*(each.entries for each in some), strict=True)
        first = _OF_A_CLASS.get(first.kind) or Sort(first.kind, tuple(map(common, entries)))
    return replace(first, is_partial=any(each.is_partial for each in sorts))


def sort_of(value: Any) -> Sort:
    """Of an input."""
    if isinstance(value, Row | list):
        kind = list if isinstance(value, list) else Row
        return Sort(kind, (sort_of(value[0]) if len(value) else UNKNOWN,), is_input=True)
    return annotated(type(value))


def annotated(annotation: Any) -> Sort:
    """Only roughcut's own annotations are believed."""
    kind, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if kind is UnionType:
        return common([*map(annotated, arguments)])
    if kind in (Row, list) or (kind is tuple and ... not in arguments):
        entries = tuple(map(annotated, arguments)) or (UNKNOWN,)
        return Sort(Record if kind is tuple else kind, entries)
    is_ours = isinstance(kind, type) and kind.__module__.startswith("roughcut_spec.")
    return _OF_A_CLASS.get(kind, Sort(kind) if is_ours else UNKNOWN)
