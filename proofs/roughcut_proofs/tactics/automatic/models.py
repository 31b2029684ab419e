"""Values on which the facts so far hold and the goal fails, and which terms matter to that."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from ...kernel.formulas import BOOL, Node, is_function, make
from ...kernel.smtlib import parts
from .solving import ARITHMETIC, Translation, is_opaque, plain, symbol_of

_Values = Callable[[Node], Any]


class Model:
    def __init__(self, assignment: Any, translation: Translation) -> None:
        self._assignment, self._translation = assignment, translation
        self._values: dict[Node, Any] = {}
        self._predictions: dict[Node, Any] = {}
        self._explained: set[Node] = set()
        self.terms: dict[Node, None] = {}  # The opaque terms that matter.
        self.comparisons: dict[Node, None] = {}  # The conditions without logic that matter.
        # The solver makes up the values of products. These are values that algebra allows.
        self.corrections: Mapping[Node, Fraction] = {}

    def value(self, node: Node) -> Any:
        if node not in self._values:
            if is_function(node):
                found: Any = _signature(node, self.value)
            elif is_opaque(node) or node.operator in ("/", "div"):
                found = plain(self._assignment.eval(self._translation(node), True))
            else:
                found = _computed(node, self.value)
            self._values[node] = found
        return self._values[node]

    def corrected(self, node: Node) -> Fraction:
        """A number's value with the `corrections`. Each branch is the one taken without them."""
        if not self.corrections:
            return Fraction(self.value(node))
        if node.operator == "ite":
            return self.corrected(node.arguments[1 if self.value(node.arguments[0]) else 2])
        if node.operator == "to_real":
            return self.corrected(node.arguments[0])
        if node.operator in ("+", "-", "*") or (node.operator == "/" and not is_opaque(node)):
            if node.operator == "/" and node.arguments[1].value == 0:
                return Fraction(self.value(node))
            return Fraction(ARITHMETIC[node.operator](*map(self.corrected, node.arguments)))
        signature = _signature(node, self.value)  # The last cut, say, goes by several names.
        alike = (v for n, v in self.corrections.items() if _signature(n, self.value) == signature)
        is_number = node.operator == "constant"
        return Fraction(self.value(node) if is_number else next(alike, self.value(node)))

    def as_it_holds(self, condition: Node) -> Node:
        return condition if self.value(condition) else make("not", condition)

    def explain(self, node: Node, age: Callable[[Node], int]) -> None:
        """Note what gives the formula its value: one false conjunct, or the branch taken."""
        if node in self._explained:
            return
        self._explained.add(node)
        below = parts(node)
        if node.operator == "and" and not self.value(node):
            below = (min((part for part in reversed(below) if not self.value(part)), key=age),)
        elif node.operator == "ite":
            below = below[0], below[1 if self.value(below[0]) else 2]
        for part in below:
            self.explain(part, age)
        if is_opaque(node) and not is_function(node):
            self.terms[node] = None
        if node.operator in ("=", "<", "<=") and node.arguments[0].sort != BOOL:
            self.comparisons[node] = None

    def predict(self, node: Node) -> Any:
        """The value that the terms which matter force on a new formula, or None."""
        if node not in self._predictions:
            if is_function(node):
                found: Any = _signature(node, self.predict)
            elif node in self.terms:
                found = self.value(node)
            elif is_opaque(node):
                found = self._by_signature.get(_signature(node, self.predict))
            else:
                found = _computed(node, self.predict)
            self._predictions[node] = found
        return self._predictions[node]

    @cached_property
    def _by_signature(self) -> dict[Hashable, Any]:
        return {_signature(node, self.value): self.value(node) for node in self.terms}


def _signature(node: Node, value: _Values) -> Hashable:
    """Opaque terms with one signature have one value."""
    operands = tuple(map(value, parts(node)))
    return None if None in operands else (symbol_of(node), operands)


def _computed(node: Node, value: _Values) -> Any:
    """Logic and arithmetic, in which None is a value that is not known."""
    if node.operator == "constant":
        return node.value
    if node.operator == "and":
        is_known = True
        for argument in node.arguments:
            if (holds := value(argument)) is False:
                return False
            is_known = is_known and holds is not None
        return is_known or None
    if node.operator == "ite":
        holds = value(node.arguments[0])
        return None if holds is None else value(node.arguments[1 if holds else 2])
    operands = [value(argument) for argument in node.arguments]
    if None in operands or (node.operator in ("/", "div") and operands[1] == 0):
        return None
    if node.operator in ("not", "to_real"):
        return not operands[0] if node.operator == "not" else operands[0]
    return ARITHMETIC[node.operator](*operands)
