"""Terms' values on plain inputs, which rule out most wrong guesses without the solver."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from random import Random
from typing import Any

from ...kernel.formulas import INT, Node, make, variable, variables
from ..evaluating import value_of
from ..patterns import sides
from ..samples import Bindings, bindings, random_inputs
from .linear import coefficients

POSITIONS = tuple(variable(f"#position{depth}", INT) for depth in range(3))
"""Those of a sum, of a sum inside its terms, and of one inside that."""

INPUTS, LONGEST, POSITIONS_TRIED = 16, 4, 8


class Trials:
    def __init__(self, goal: Node, unknowns: Sequence[object]) -> None:
        self._goal, self._unknowns = goal, {str(n): each for n, each in enumerate(unknowns)}
        self._value = cache(lambda node, number: value_of(node, self._points[number]))

    @cached_property
    def _points(self) -> list[Bindings]:
        random, points = Random(0), []
        for _ in range(INPUTS):
            given = bindings(self._unknowns, random_inputs(random, self._unknowns, LONGEST))
            for assumed in sides(self._goal)[0]:  # One of them says how many tokens there are.
                gap = make("-", *assumed.arguments) if _is_an_equation(assumed) else assumed
                for name in variables(gap) - given.keys() if gap.sort == INT else ():
                    given[name] = -coefficients(gap).get(name, 0) * value_of(gap, given)
            for at in range(POSITIONS_TRIED):
                inner = [random.randrange(LONGEST) for _ in POSITIONS[1:]]
                points.append(given | dict(zip(POSITIONS, [at, *inner], strict=True)))
        return points

    def values(self, conditions: Sequence[Node], terms: Sequence[Node]) -> Iterator[list[Any]]:
        """Those that the terms have together, where the conditions hold."""
        if all(map(_is_cheap, (self._goal, *conditions, *terms))):
            for number in range(len(self._points)):
                if all(self._value(each, number) for each in conditions):
                    yield [self._value(each, number) for each in terms]


def _is_an_equation(node: Node) -> bool:
    return node.operator == "=" and node.arguments[0].sort == INT


@cache
def _is_cheap(node: Node) -> bool:
    return node.operator not in ("power", "recursion") and all(map(_is_cheap, node.arguments))
