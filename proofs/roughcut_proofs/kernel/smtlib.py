"""Formulas as quantifier-free SMT-LIB text.

The solver sees each word, and each pattern of function, as an uninterpreted symbol. That forgets
things and adds none, so whatever it finds unsatisfiable is unsatisfiable in the intended meaning.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction

from .formulas import Node, is_function, outline, postorder

INTERPRETED = {"and", "not", "ite", "=", "<", "<=", "+", "-", "*", "/", "div", "to_real"}


@dataclass(frozen=True)
class Script:
    text: str
    names: dict[Node, str]


def parts(node: Node) -> tuple[Node, ...]:
    """The closed formulas directly inside a closed formula."""
    return outline(node)[1] if node.operator == "lambda" else node.arguments


def script(assertions: list[Node], *, nonlinear: bool) -> Script:
    """Assert the formulas. Unless `nonlinear`, products and ratios of unknowns stay opaque."""
    lines = ["(declare-sort Function 0)"]
    names: dict[Node, str] = {}
    symbols: dict[Hashable, str] = {}

    def symbol(node: Node) -> str:
        if node.operator in INTERPRETED and (nonlinear or not is_nonlinear(node)):
            return node.operator
        domain = " ".join(map(_sort, parts(node)))
        # A variable is known by its node, as it is to substitution, and not by its name.
        identity = outline(node)[0] if node.operator == "lambda" else None
        key = (node.operator, identity, domain, node.sort) if node.arguments else node
        if key not in symbols:
            stem = {"*": "times", "/": "over", "div": "quotient"}.get(node.operator, node.operator)
            symbols[key] = f"{stem}_{len(symbols)}"
            lines.append(f"(declare-fun {symbols[key]} ({domain}) {_sort(node)})")
        return symbols[key]

    for node in postorder(assertions, parts):
        if node.loose:
            raise TypeError("a bound variable has escaped its binder")
        if node.operator == "constant":
            names[node] = _literal(node.value)
        elif not (inside := parts(node)):
            names[node] = symbol(node)
        else:
            applied = " ".join([symbol(node), *map(names.__getitem__, inside)])
            names[node] = f"t{len(names)}"
            lines.append(f"(define-fun {names[node]} () {_sort(node)} ({applied}))")
    lines += [f"(assert {names[assertion]})" for assertion in assertions]
    return Script("\n".join(lines), names)


def is_nonlinear(node: Node) -> bool:
    return node.operator in ("*", "/", "div") and all(
        factor.operator != "constant" for factor in node.arguments[node.operator != "*" :]
    )


def _sort(node: Node) -> str:
    return "Function" if is_function(node) else node.sort


def _literal(value: object) -> str:
    if isinstance(value, int | Fraction) and value < 0:
        return f"(- {_literal(-value)})"
    if isinstance(value, Fraction):
        return f"(/ {value.numerator}.0 {value.denominator}.0)"
    return str(value).lower()
