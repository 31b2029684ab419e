"""A run of a function together with its hints: which parts of a formula are known quantities."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from roughcut_spec import Row, Segmentation
from roughcut_spec.vocabulary import is_symbolic

from ...kernel.formulas import (
    BOOL,
    INT,
    Node,
    function,
    make,
    outline,
    substitute,
    variable,
    variables,
)
from ...kernel.terms import lift, term
from ...translator.runs import Run
from ...verifier.goals import Setting
from ..automatic.premises import Hint, Library
from ..facts import Fact
from ..patterns import WORDS, match
from .hints import Axis, Hints, Quantity, Role
from .linear import inside

SLOTS = tuple(variable(object(), INT) for _ in range(4))
"""Variables that stand for a quantity's or a rule's arguments."""

ENTRY = variable(object(), INT)
"""The index in a statement about every entry of a list."""


class Subject:
    def __init__(
        self, run: Run, setting: Setting, hints_for: Callable[..., Hints], library: Library
    ) -> None:
        self.run, self.setting, self.hints_for = run, setting, hints_for
        sides = [each for each in setting.unknowns.values() if isinstance(each, Segmentation)]
        self.holders = [holder_of(each) for each in sides]
        self.valid = {
            n for each in sides for n in inside([lift(each.is_valid)]) if n.operator == "first"
        }
        self.library = library
        self.lemmas = [p for p in library.premises if isinstance(p, Hint) and len(p.terms) == 1]
        self.is_sealed, self._lemmas_on = cache(self._is_sealed), cache(self._lemmas_about)
        self.as_entry = cache(self._as_entry)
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

    def _is_sealed(self, node: Node) -> bool:
        if node.operator not in WORDS:
            return False
        is_ruled = not self.hints.are_derived and self.recognised(node)
        return bool(is_ruled or node in self.valid or self.as_entry(node))

    def _as_entry(self, node: Node) -> tuple[Node, Node] | None:
        """The array and the index. The segments that hold the tokens are an array too."""
        if node.operator == "apply":
            return node.arguments[0], node.arguments[1]
        for holder in self.holders if node.operator == "first" else ():
            found: dict[Node, Node] = {}
            if _matches(make("apply", holder, SLOTS[0]), node, found):
                return holder, found[SLOTS[0]]
        return None

    def reads(self, formulas: list[Node]) -> Iterator[tuple[Node, Node]]:
        return filter(None, map(self.as_entry, inside(formulas)))

    def totals_in(self, formulas: list[Node]) -> list[Node]:
        found = (
            (node, self.recognised(node)) for node in inside(formulas) if node.operator == "fold"
        )
        sums = (node for node, each in found if each and each[0].role is Role.SO_FAR)
        return [
            each
            for each in sums
            if not any(n.operator in WORDS for n in inside([each.arguments[0]]))
        ]

    @property
    def is_sum_against_sum(self) -> bool:
        """Whether no loop is left, and the reference adds up something for each segment."""
        totals = map(self.recognised, self.totals_in([lift(self.setting.stated.returned)]))
        return not self.run.heads and any(
            each[0].axes[-1].cuts is not None for each in totals if each
        )

    def inputs_in(self, node: Node) -> frozenset[Node]:
        return variables(node).intersection([*self.cuts, *self.rows])

    def lemmas_on(self, formulas: list[Node]) -> Iterator[Fact]:
        """Those of the library that are about a single search, such as for a token's segment."""
        searches = (node for node in inside(formulas) if node.operator == "first")
        return (fact for node in searches for fact in self._lemmas_on(node))

    def _lemmas_about(self, node: Node) -> list[Fact]:
        matches = ((each, match(each.terms[0], node)) for each in self.lemmas)
        return [
            instance.prove()
            for hint, found in matches
            if found and (self.as_entry(node) or not self.is_sealed(node))
            for instance in hint.instances(found, ())
        ]

    def entries(self, formulas: list[Node]) -> Iterator[tuple[Axis, Node, bool]]:
        for array, index in self.reads(formulas):
            if axis := self.cuts.get(array) or self.rows.get(array):
                yield axis, index, array not in self.cuts

    def indices(self, formulas: list[Node]) -> Iterator[tuple[Axis, Node, bool]]:
        """Each index into an axis, and whether it is that of a step rather than of a cut."""
        yield from self.entries(formulas)
        for node in inside(formulas):
            if node.sort != BOOL and node.arguments and (found := self.recognised(node)):
                quantity, arguments = found
                for axis, index in zip(quantity.axes, arguments, strict=True):
                    yield (
                        axis,
                        index,
                        quantity.role is not Role.SO_FAR
                        or axis is not quantity.axes[-1]
                        or axis.cuts is None,
                    )


def holder_of(cut: Segmentation) -> Node:
    """The function from a token to the index of its segment."""
    return function(lambda token: lift(cut.segment_of.at(term(token))))


def is_array(value: Any) -> bool:
    """A row of numbers, and not a table."""
    return isinstance(value, Row) and is_symbolic(value.at(term(ENTRY)))


def array_of(row: Row[int]) -> Node:
    """The variable behind an unknown row."""
    return lift(row.at(term(ENTRY))).arguments[0]


def _matches(pattern: Node, node: Node, found: dict[Node, Node]) -> bool:
    if pattern in SLOTS:
        return not node.loose and found.setdefault(pattern, node) is node
    if pattern.operator != node.operator or variables(pattern).isdisjoint(SLOTS):
        return pattern is node
    if pattern.operator == "lambda":  # Only what fills its holes can differ.
        (shape, fillings), (other_shape, others) = outline(pattern), outline(node)
        pairs = zip(fillings, others, strict=False)
        return shape is other_shape and all(_matches(*pair, found) for pair in pairs)
    pairs = zip(pattern.arguments, node.arguments, strict=False)
    is_alike = len(pattern.arguments) == len(node.arguments)
    return is_alike and all(_matches(part, other, found) for part, other in pairs)
