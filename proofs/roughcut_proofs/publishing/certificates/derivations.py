"""Theorems and formulas as plain data, in a form that does not depend on the run."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from ...kernel.formulas import INT, Node, postorder
from ...kernel.theorems import Theorem
from ...tactics.reasoning import STEPS
from .checker import Json
from .questions import Question


class Table:
    """A row for each term, after the rows of its parts, to which it refers by their numbers."""

    def __init__(self) -> None:
        self.rows: list[list[Any]] = []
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


def rows_of(formula: Node) -> list[list[Any]]:
    """Equal for two formulas just when they differ in nothing but their fresh variables."""
    table = Table()
    table.number(formula)
    return table.rows


def derivation_of(id: str, theorem: Theorem | None, questions: Iterable[Question]) -> Json:
    table = Table()
    # The claim's formula comes first, so the table starts with `rows_of` it.
    formula = table.number(theorem.formula) if theorem else None
    numbers = {each: n for n, each in enumerate(_in_order(theorem))} if theorem else {}
    steps = [
        {
            "rule": each.rule,
            "premises": [numbers[premise] for premise in each.premises],
            "given": [table.number(node) for node in each.given],
            "formula": table.number(each.formula),
            **_reason(id, each),
        }
        for each in numbers
    ]
    asked = [
        {"of": id, "step": each.wording, "status": each.status, "terms": rows_of(each.formula)}
        for each in questions
    ]
    return {"formula": formula, "steps": steps, "questions": asked, "terms": table.rows}


def _in_order(last: Theorem) -> list[Theorem]:
    """Each theorem once, after its premises. A long proof is too deep for recursion."""
    ordered: dict[Theorem, None] = {}
    pending = [last]
    while pending:
        if waiting := [each for each in pending[-1].premises if each not in ordered]:
            pending += reversed(waiting)
        else:
            ordered[pending.pop()] = None
    return list(ordered)


def _reason(id: str, theorem: Theorem) -> dict[str, str]:
    if theorem.rule not in ("solver", "algebra"):
        return {}
    owner, why = STEPS.get(theorem, (id, "by the solver"))
    return {"of": owner, "step": why}
