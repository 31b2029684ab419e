"""Invariants and bounds that a user writes, as Python expressions in the function's own names.

Each is one more candidate at every loop where its names have values, so a wrong one does no harm.
"""

import ast
import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import Any

from roughcut import InputError
from roughcut_spec import Row
from roughcut_spec.vocabulary import all_of, any_of, if_else, implies, larger, negate, smaller

from ...kernel.formulas import BOOL, INT, Node
from ...kernel.terms import lift, term
from ...translator.runs import Head
from .search import Candidates
from .subject import Subject
from .traces import Table
from .wording import inputs_of, names_at

Offered = Mapping[Head, Mapping[str, list[Node]]]

_OPERATORS: dict[type, Any] = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul},
    **{ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge},
    **{ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.And: all_of, ast.Or: any_of},
    **{ast.Not: negate, ast.USub: operator.neg},
}
_FUNCTIONS: dict[str, Any] = {
    "len": lambda row: row.size,
    "min": lambda *values: reduce(smaller, values),
    "max": lambda *values: reduce(larger, values),
    "abs": lambda value: larger(value, -value),
    "implies": implies,
}


@dataclass(frozen=True)
class Supplied:
    invariants: Sequence[str] = ()
    rounds_left: Sequence[str] = ()

    def __post_init__(self) -> None:
        for text in (*self.invariants, *self.rounds_left):
            try:
                ast.parse(text.strip(), mode="eval")
            except SyntaxError as error:
                raise InputError(f"`{text}` is no Python expression: {error.msg}") from None

    def invariants_at(self, subject: Subject, head: Head) -> dict[str, list[Node]]:
        formulas = dict(_formulas(self.invariants, subject, head, BOOL))
        return {
            text: list(node.arguments) if node.operator == "and" else [node]
            for text, node in formulas.items()
        }

    def measures_at(self, subject: Subject, head: Head) -> list[Node]:
        return [node for _, node in _formulas(self.rounds_left, subject, head, INT)]

    def rejected(
        self, offered: Offered, kept: Candidates, tables: Mapping[Head, Table]
    ) -> list[str]:
        """Why each invariant that holds at no loop was dropped."""
        reasons = []
        for text in self.invariants:
            parts = {head: each[text] for head, each in offered.items() if text in each}
            if not parts:
                reasons.append(f"`{text}` is no condition on the names that any loop has")
            elif not any(kept[head].keys() >= set(nodes) for head, nodes in parts.items()):
                fits = any(
                    all(all(tables[head].column(node)) for node in nodes)
                    for head, nodes in parts.items()
                )
                why = "could not be shown to stay true" if fits else "is false on a small input"
                reasons.append(f"`{text}` {why}")
        return reasons


def _formulas(
    texts: Sequence[str], subject: Subject, head: Head, sort: str
) -> Iterator[tuple[str, Node]]:
    if not texts:
        return
    names = _FUNCTIONS | {each.name: each.value for each in subject.hints.quantities}
    names |= dict(inputs_of(subject))
    for name, (first, *arrays) in names_at(head).items():
        names[name] = Row(term(first), term(arrays[0])) if arrays else term(first)
    for text in texts:
        with suppress(KeyError, TypeError, AttributeError):
            node = lift(_value(ast.parse(text.strip(), mode="eval").body, names))
            if node.sort == sort:
                yield text, node


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    def of(part: ast.expr) -> Any:
        return _value(part, names)

    match node:
        case ast.Constant(int(number)):
            return term(lift(number))
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](of(left), of(right))
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](of(operand))
        case ast.BoolOp(op, operands):
            return _OPERATORS[type(op)](*map(of, operands))
        case ast.Compare(left, signs, rest):
            links = zip([left, *rest], signs, rest, strict=False)
            return all_of(*(_OPERATORS[type(sign)](of(a), of(b)) for a, sign, b in links))
        case ast.IfExp(test, then, otherwise):
            return if_else(of(test), of(then), of(otherwise))
        case _ if ast.unparse(node) in names:
            return names[ast.unparse(node)]
        case ast.Subscript(base, index):
            row = of(base)
            return row.at(row.size + of(index) if isinstance(index, ast.UnaryOp) else of(index))
        case ast.Call(function, arguments, []):
            return of(function)(*map(of, arguments))
    raise KeyError(ast.unparse(node))
