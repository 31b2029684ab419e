"""On which side a formula bounds each minimum, which says what must be known of that.

To contradict a bound from above takes the entry that attains the minimum. To contradict one from
below takes its other entries.
"""

from collections.abc import Iterator
from functools import cache

from ...kernel.formulas import BOOL, Node
from ..patterns import is_operation

ABOVE, BELOW, BOTH = 1, -1, 0


@cache
def bounded(node: Node, side: int = BELOW) -> frozenset[tuple[Node, int]]:
    """A condition that holds is bounded from below, as if true were more than false."""
    if node.operator == "minimum":
        return frozenset((node, each) for each in ((side,) if side else (ABOVE, BELOW)))
    parts = _parts(node) if is_operation(node) else ()
    return frozenset().union(*(bounded(part, side * sign) for part, sign in parts))


def _parts(node: Node) -> Iterator[tuple[Node, int]]:
    """Each with 1 if the whole rises with it, -1 if it falls, and 0 if it may do either."""
    match node.operator, node.arguments:
        case "and" | "+" | "to_real", parts:
            yield from ((part, 1) for part in parts)
        case "not", (part,):
            yield part, -1
        case "-", (left, right):
            yield from ((left, 1), (right, -1))
        case "<" | "<=", (left, right):
            yield from ((left, -1), (right, 1))
        case "=", (entry, Node("minimum")):  # It is attained there.
            yield entry, -1
        case "ite", (condition, then, otherwise):
            yield from ((then, 1), (otherwise, 1))
            if then.sort == BOOL or {*condition.arguments} != {then, otherwise}:
                yield condition, BOTH
        case _, parts:
            yield from ((part, BOTH) for part in parts)
