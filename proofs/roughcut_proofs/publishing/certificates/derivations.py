"""Theorems as plain data, in a form that does not depend on the run."""

from collections.abc import Iterable

from ...kernel.theorems import Theorem
from ...tactics.reasoning import STEPS
from ..citing.canonical import Table, rows_of
from .checker import Json
from .questions import Question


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
