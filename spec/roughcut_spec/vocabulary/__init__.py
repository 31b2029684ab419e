"""The words in which every definition is written.

Each word computes on plain values and builds a formula on symbolic ones, so one text is both
what runs and what the solver reasons about. Annotations give the plain types.

A word calls its function at the same moment in both cases, so that a closure sees the same values.
"""

from .ranges import (
    count,
    exists,
    first,
    fold,
    for_all,
    maximum,
    minimum,
    sequences,
    total,
)
from .ratios import if_defined, quotient, ratio
from .recursion import by_cases, recurse
from .rows import Collection, Row, indices, row_of, tabulate
from .values import (
    Symbolic,
    all_of,
    any_of,
    distance,
    if_else,
    implies,
    is_symbolic,
    larger,
    negate,
    smaller,
)

__all__ = [
    "Collection",
    "Row",
    "Symbolic",
    "all_of",
    "any_of",
    "by_cases",
    "count",
    "distance",
    "exists",
    "first",
    "fold",
    "for_all",
    "if_defined",
    "if_else",
    "implies",
    "indices",
    "is_symbolic",
    "larger",
    "maximum",
    "minimum",
    "negate",
    "quotient",
    "ratio",
    "recurse",
    "row_of",
    "sequences",
    "smaller",
    "tabulate",
    "total",
]
