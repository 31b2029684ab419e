"""A run of a function together with its hints: which parts of a formula are known quantities."""

from collections.abc import Callable, Iterator
from functools import cache

from roughcut_spec import Row

from ...kernel.formulas import INT, Node, substitute, variable, variables
from ...kernel.terms import lift, term
from ...translator.runs import Run
from ...verifier.goals import Setting
from .hints import Axis, Hints, Quantity, Role
from .linear import inside

SLOTS = tuple(variable(object(), INT) for _ in range(4))
"""Variables that stand for a quantity's or a rule's arguments."""

ENTRY = variable(object(), INT)
"""The index in a statement about every entry of a list."""


class Subject:
    def __init__(self, run: Run, setting: Setting, hints_for: Callable[..., Hints]) -> None:
        self.run, self.setting, self.hints_for = run, setting, hints_for
        self.hints = hints = hints_for(**setting.unknowns)
        self.cuts = {array_of(axis.cuts): axis for axis in hints.axes if axis.cuts is not None}
        self.rows = {array_of(row): axis for axis in hints.axes for row in axis.rows}
        self.patterns = {
            quantity: lift(quantity.value(*map(term, SLOTS[: len(quantity.axes)])))
            for quantity in hints.quantities
        }
        self.recognised, self.at = cache(self._recognised), cache(self._at)

    def _at(self, quantity: Quantity, *arguments: Node) -> Node:
        return substitute(self.patterns[quantity], dict(zip(SLOTS, arguments, strict=False)))

    def _recognised(self, node: Node) -> tuple[Quantity, tuple[Node, ...]] | None:
        for quantity, pattern in self.patterns.items():
            found: dict[Node, Node] = {}
            if _matches(pattern, node, found):
                return quantity, tuple(found[slot] for slot in SLOTS[: len(quantity.axes)])
        return None

    def indices(self, formulas: list[Node]) -> Iterator[tuple[Axis, Node, bool]]:
        """Each index into an axis, and whether it is that of a step rather than of a cut."""
        for node in inside(formulas):
            if node.operator == "apply":
                array, index = node.arguments
                if axis := self.cuts.get(array) or self.rows.get(array):
                    yield axis, index, array not in self.cuts
            elif node.sort == INT and node.arguments and (found := self.recognised(node)):
                quantity, arguments = found
                for axis, index in zip(quantity.axes, arguments, strict=True):
                    yield (
                        axis,
                        index,
                        quantity.role is not Role.SO_FAR
                        or axis is not quantity.axes[-1]
                        or axis.cuts is None,
                    )


def array_of(row: Row[int]) -> Node:
    """The variable behind an unknown row."""
    return lift(row.at(term(ENTRY))).arguments[0]


def _matches(pattern: Node, node: Node, found: dict[Node, Node]) -> bool:
    if pattern in SLOTS:
        return not node.loose and found.setdefault(pattern, node) is node
    if pattern.operator != node.operator or variables(pattern).isdisjoint(SLOTS):
        return pattern is node
    pairs = zip(pattern.arguments, node.arguments, strict=False)
    is_alike = len(pattern.arguments) == len(node.arguments)
    return is_alike and all(_matches(part, other, found) for part, other in pairs)
