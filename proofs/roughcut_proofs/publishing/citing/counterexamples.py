"""A counterexample in the letters of its statement, with the values that it compares."""

from collections.abc import Iterator

from roughcut_spec import Partition

from ...verifier.cases import Case
from ...verifier.claim import Claim
from ..drawing import with_unit
from ..explanation import unmet_obligation
from .agreement import Formulas
from .binders import OMEGA
from .evaluating import Evaluator, World, meaning
from .layout import inline
from .notation import Binding, Phrase, holding, listed, separated
from .operators import DEFINED
from .parameters import introduced, literal
from .reading import Unit
from .trees import Tree, name, node, relation


def breaks(case: Case, formulas: Formulas) -> bool:
    evaluator, world = formulas.on((case.values, case.shape))
    is_met = all(evaluator.value(each, world) for each in formulas.assumptions)
    return is_met and not evaluator.value(formulas.conclusion, world)


def instance(claim: Claim, case: Case, formulas: Formulas | None) -> Phrase:
    parameters = formulas.parameters if formulas else introduced(claim)
    nouns = "".join(getattr(piece, "text", "") for each in parameters.given for piece in each.noun)
    given = parameters.values((case.values, case.shape))
    equations = [
        _equation(name(letter), value)
        for letter, value in given.items()
        if letter not in ("N", "N′") or letter in nouns
    ]
    values: list[Phrase] = [
        (f"{each.name} is {with_unit(each).strip()}",) for each in case.statement.shown
    ]
    if formulas:
        evaluator, world = formulas.on((case.values, case.shape))
        sides = dict.fromkeys(_at_fault(formulas.conclusion, evaluator, world))
        values = [
            _with_unit(side, evaluator.value(side, world), formulas.where.get(side.value, side))
            for side in sides
            if side.names and inline(side).text not in given
        ] or values
    fault = unmet_obligation(case)
    return (
        *(listed(equations) or ("the only case",)),
        *((", where ", *listed(values)) if values else ()),
        *[f" (not met: {fault})"] * bool(fault),
    )


def _equation(left: Tree, value: object) -> Phrase:
    is_partition = isinstance(value, Partition)
    if value is None or isinstance(value, bool):
        return holding(inline(left), Binding.SERIES), " is " + {
            None: "undefined",
            True: "true",
            False: "false",
        }[value]
    side = holding(inline(node("/", OMEGA, left) if is_partition else left), Binding.SERIES)
    return (separated("=", [side, inline(literal(meaning(value)))]),)


def _with_unit(side: Tree, value: object, meant: Tree) -> Phrase:
    unit = next((each.name for each in meant.marks if isinstance(each, Unit)), "")
    plural = "s" * (unit == "token" and value != 1)
    return *_equation(side, value), f" {unit}{plural}" * bool(unit)


def _at_fault(condition: Tree, evaluator: Evaluator, world: World) -> Iterator[Tree]:
    """The sides of the comparisons that give the condition its value."""
    holds = evaluator.value(condition, world)
    if condition.head == "chain":
        for sign, *sides in zip(
            condition.value, condition.parts, condition.parts[1:], strict=False
        ):
            if evaluator.value(relation(sides[0], sign, sides[1]), world) == holds:
                yield from sides
    elif condition.value is DEFINED:
        yield from condition.parts
    elif condition.head in ("¬", "⇒", "⇔", "∧", "∨"):
        for part in condition.parts:
            value = evaluator.value(part, world)
            if condition.head not in "∧∨" or value == holds:
                yield from _at_fault(part, evaluator, world)
            if value == (condition.head == "∨") and condition.head in "∧∨⇒":
                return
