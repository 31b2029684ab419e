"""The words in which every definition is written.

Each word computes on plain values and builds a formula on symbolic ones, so one text is both
what runs and what the solver reasons about. Annotations give the plain types.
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
    quotient,
    ratio,
    smaller,
)

__all__ = [
    "Collection",
    "Row",
    "Symbolic",
    "all_of",
    "any_of",
    "count",
    "distance",
    "exists",
    "first",
    "fold",
    "for_all",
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
    "row_of",
    "sequences",
    "smaller",
    "tabulate",
    "total",
]
