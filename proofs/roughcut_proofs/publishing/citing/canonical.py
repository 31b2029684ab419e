"""Formulas as plain data, and a fingerprint that two wordings of one formula share.

The laws here reorder and regroup, and never cancel. All theorems are equivalent, so laws that went
further would give "Pk is symmetric" and "WindowDiff is symmetric" one fingerprint.
Printed digests rest on this file: a change to it must keep the fingerprints that it gives.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from typing import Any

from ...kernel.formulas import INT, Node, postorder

Rows = list[list[Any]]


class Table:
    """A row for each term, after the rows of its parts, to which it refers by their numbers."""

    def __init__(self) -> None:
        self.rows: Rows = []
        self._numbers: dict[Node, int] = {}

    def number(self, formula: Node) -> int:
        for node in postorder([formula], lambda n: () if n in self._numbers else n.arguments):
            if node not in self._numbers:
                self._numbers[node] = len(self.rows)
                self.rows.append([node.operator, *self._operands(node)])
        return self._numbers[formula]

    def _operands(self, node: Node) -> list[Any]:
        match node.operator, node.value:
            case "variable", name:  # A fresh one has no name, so it is known by its first place.
                return [node.sort, name if isinstance(name, str) else len(self.rows)]
            case "constant", Fraction() as value:
                return [node.sort, value.numerator, value.denominator]
            case "constant", value:
                return [node.sort, value]
            case "bound", index:
                return [index] if node.sort == INT else [index, node.sort]
        return [self._numbers[argument] for argument in node.arguments]


def rows_of(*formulas: Node) -> Rows:
    """The last row is the formula, or lists the formulas if there are several."""
    table = Table()
    numbers = [table.number(each) for each in formulas]
    return table.rows + [["each", *numbers]] * (len(formulas) > 1)


def fingerprint(rows: Rows, parameters: Sequence[str]) -> str:
    """Of the last row. A parameter is known by its place in the claim, and not by its name."""
    forms: list[Form] = []
    fresh: dict[tuple[str, int], int] = {}
    for operator, *operands in rows:
        match operator, operands:
            case "variable", [sort, int(name)]:
                form = _form("fresh", value=(sort, fresh.setdefault((sort, name), len(fresh))))
            case "variable", [sort, name]:
                form = _form(operator, value=(sort, _placed(name, parameters)))
            case "constant", [_, bool(value)]:
                form = TRUE if value else _not(TRUE)
            case "constant", [_, *ratio]:
                form = _sum({ONE: Fraction(*ratio)})
            case "bound", _:
                form = _form(operator, value=tuple(operands))
            case _:
                form = _combined(operator, [forms[number] for number in operands])
        forms.append(form)
    return forms[-1].key[:16]


def _placed(name: str, parameters: Sequence[str]) -> tuple[int | str, str]:
    owner = next((n for n, c in enumerate(name) if c in ".["), len(name))
    is_known = name[:owner] in parameters
    return (parameters.index(name[:owner]), name[owner:]) if is_known else ("", name)


@dataclass(frozen=True, order=True)
class Form:
    key: str
    operator: str = field(compare=False)
    parts: tuple["Form", ...] = field(compare=False)
    value: Any = field(compare=False)  # For a sum, the weight of each part.


def _form(operator: str, parts: Iterable[Form] = (), value: Any = None) -> Form:
    parts = tuple(parts)
    weights = [str(each) for each in value] if operator == "+" else value
    described = repr((operator, [part.key for part in parts], weights))
    return Form(sha256(described.encode()).hexdigest(), operator, parts, value)


TRUE, ONE = _form("and"), _form("1")
Terms = dict[Form, Any]


def _combined(operator: str, parts: list[Form]) -> Form:
    match operator, parts:
        case "to_real", [number]:
            return number
        case "not", [condition]:
            return _not(condition)
        case "and", _:
            return _gathered(operator, parts)
        case "+" | "-", [left, right]:
            return _added(left, right if operator == "+" else _opposite(right))
        case "*", _:
            return _form(operator, sorted(_flat(operator, parts)))
        case "=", _:
            return _form(operator, sorted(parts))
        case "<", [left, right]:
            return _not(_form("<=", [right, left]))
        case "ite", [condition, then, otherwise]:
            return _choice(condition, then, otherwise)
    return _form(operator, parts)


def _not(condition: Form) -> Form:
    return condition.parts[0] if condition.operator == "not" else _form("not", [condition])


def _flat(operator: str, parts: Iterable[Form]) -> list[Form]:
    return [
        each for part in parts for each in (part.parts if part.operator == operator else [part])
    ]


def _gathered(operator: str, parts: Iterable[Form]) -> Form:
    """For an operator to which neither the order of its operands nor a repeat matters."""
    distinct = sorted(set(_flat(operator, parts)))
    return distinct[0] if len(distinct) == 1 else _form(operator, distinct)


def _terms(number: Form) -> Terms:
    return (
        dict(zip(number.parts, number.value, strict=True))
        if number.operator == "+"
        else {number: 1}
    )


def _sum(terms: Terms) -> Form:
    parts = sorted(part for part, weight in terms.items() if weight)
    weights = [terms[part] for part in parts]
    return parts[0] if weights == [1] else _form("+", parts, weights)


def _added(left: Form, right: Form) -> Form:
    total = Counter(_terms(left))
    total.update(_terms(right))
    return _sum(total)


def _opposite(number: Form) -> Form:
    """A subtracted term stays apart from the same term added, unless it is a constant."""

    def flipped(part: Form) -> Form:
        return part.parts[0] if part.operator == "minus" else _form("minus", [part])

    terms = _terms(number)
    return _sum({ONE: -terms.pop(ONE, 0)} | {flipped(part): n for part, n in terms.items()})


ZERO = _sum({})


def _choice(condition: Form, then: Form, otherwise: Form) -> Form:
    if {then, otherwise} & {TRUE, _not(TRUE)}:  # This is `and` or `or`.
        if otherwise not in (TRUE, _not(TRUE)):
            return _choice(_not(condition), otherwise, then)
        is_or = otherwise == TRUE
        both = _gathered("and", [condition, _not(then) if is_or else then])
        return _not(both) if is_or else both
    if condition.operator == "not":
        condition, then, otherwise = condition.parts[0], otherwise, then
    if condition.operator == "<=" and {then, otherwise} == set(condition.parts):
        return _gathered("min" if then == condition.parts[0] else "max", condition.parts)
    one, other = _terms(then), _terms(otherwise)
    shared = {part: n for part, n in one.items() if other.get(part) == n and then != otherwise}
    sides = [_sum({p: n for p, n in side.items() if p not in shared}) for side in (one, other)]
    if ZERO not in sides:
        return _added(_sum(shared), _form("ite", [condition, *sides]))
    # A filter: `count(c)`, `sum(1 for ... if c)` and `if c: total += 1` all end here.
    condition, kept = (condition, sides[0]) if sides[1] == ZERO else (_not(condition), sides[1])
    if kept.operator == "if":
        condition, kept = _gathered("and", [condition, kept.parts[0]]), kept.parts[1]
    return _added(_sum(shared), _form("if", [condition, kept]))
