"""Where sympy helps: it finds normal forms and derivatives, and the solver checks what it finds."""

import operator
from fractions import Fraction
from functools import reduce
from typing import Any

from roughcut_spec.vocabulary import quotient

from ..kernel.formulas import Node
from ..kernel.terms import lift, term
from .reasoning import Fact, Proof

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class _Translation:
    """Formulas to sympy and back. Whatever is not arithmetic becomes a symbol."""

    def __init__(self) -> None:
        import sympy  # Few proofs need it, and it takes as long to load as all the claims.

        self.sympy = sympy
        self.symbols: dict[Node, Any] = {}

    def forward(self, node: Node) -> Any:
        if node.operator == "constant":
            return self.sympy.Rational(node.value)
        if node.operator in _OPERATORS:
            return _OPERATORS[node.operator](*map(self.forward, node.arguments))
        return self.symbols.setdefault(node, self.sympy.Symbol(f"s{len(self.symbols)}"))

    def back(self, expression: Any) -> Any:
        numerator, denominator = self.sympy.fraction(self.sympy.cancel(expression))
        return quotient(self._polynomial(numerator), self._polynomial(denominator))

    def _polynomial(self, expression: Any) -> Any:
        if expression.is_Rational:
            return Fraction(expression.p, expression.q)
        if expression.is_Symbol:
            return next(term(node) for node, s in self.symbols.items() if s == expression)
        if expression.is_Pow:
            return reduce(operator.mul, [self._polynomial(expression.base)] * int(expression.exp))
        combine = operator.add if expression.is_Add else operator.mul
        return reduce(combine, map(self._polynomial, expression.args))


def identity(proof: Proof, why: str, left: Fraction, right: Fraction) -> Fact:
    """Show two rational expressions equal, by way of the normal form that sympy gives the first."""
    translation = _Translation()
    normal = translation.back(translation.forward(lift(left)))
    steps = [proof.calculate(why, side == normal) for side in (left, right)]
    return proof.show(why, left == right, steps)


def derivative(expression: Fraction, variable: Fraction) -> Fraction:
    """A suggestion, not a theorem: a proof that uses it still has to show that it is the slope."""
    translation = _Translation()
    function = translation.forward(lift(expression))
    slope: Fraction = translation.back(function.diff(translation.forward(lift(variable))))
    return slope
