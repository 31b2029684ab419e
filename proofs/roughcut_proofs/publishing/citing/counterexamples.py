"""A counterexample in the letters of its statement, with the values that it compares."""

from collections.abc import Iterator

from roughcut_spec import Partition

from ...verifier.cases import Case
from ...verifier.claim import Claim
from ..drawing import with_unit
from ..explanation import unmet_obligation
from .agreement import Formulas, world_of
from .evaluating import Evaluator, World
from .layout import inline
from .mathematics import as_code
from .notation import Phrase, listed, separated
from .parameters import written
from .scopes import OMEGA, kind_of
from .trees import Tree, name, node


def instance(claim: Claim, case: Case, formulas: Formulas | None) -> Phrase:
    parameters = formulas.parameters if formulas else as_code(claim)
    world = world_of(parameters.letters, (case.values, case.shape))
    nouns = [piece for each in parameters.given for piece in each.noun]
    sizes = [each for each in ("Ω", "N", "N′") if each in world]
    equations = [
        _equation(letter, world[letter.value])
        for letter in [*map(name, sizes), *parameters.letters.values()]
        if letter.value not in sizes
        or letter == OMEGA
        or any(letter.value in getattr(n, "text", "") for n in nouns)
    ]
    values: list[Phrase] = [
        (f"{each.name} is {with_unit(each).strip()}",) for each in case.statement.shown
    ]
    if formulas:
        evaluator, world = formulas.on((case.values, case.shape))
        sides = dict.fromkeys(_at_fault(formulas.conclusion, evaluator, world))
        values = [
            _with_unit(side, evaluator.value(side, world), formulas.units.get(side, ""))
            for side in sides
            if side.names and side not in parameters.letters.values() and side.value not in sizes
        ] or values
    fault = unmet_obligation(case)
    return (
        *(listed(equations) or ("the only case",)),
        *((", where ", *listed(values)) if values else ()),
        *[f" (not met: {fault})"] * bool(fault),
    )


def _equation(left: Tree, value: object) -> Phrase:
    is_partition = kind_of(value) is Partition
    if value is None or isinstance(value, bool):
        return inline(left), " is " + {None: "undefined", True: "true", False: "false"}[value]
    return (
        separated(
            "=", map(inline, [node("/", OMEGA, left) if is_partition else left, written(value)])
        ),
    )


def _with_unit(side: Tree, value: object, unit: str) -> Phrase:
    plural = "s" * (unit == "token" and value != 1)
    return *_equation(side, value), f" {unit}{plural}" * bool(unit)


def _at_fault(condition: Tree, evaluator: Evaluator, world: World) -> Iterator[Tree]:
    """The sides of the comparisons that give the condition its value."""
    holds = evaluator.holds(condition, world)
    if condition.head == "chain":
        for sign, *sides in zip(
            condition.value, condition.parts, condition.parts[1:], strict=False
        ):
            if evaluator.holds(Tree("chain", tuple(sides), (sign,)), world) == holds:
                yield from sides
    elif condition.value == "Defined":
        yield from condition.parts
    elif condition.head in ("¬", "⇒", "⇔", "∧", "∨"):
        for part in condition.parts:
            value = evaluator.holds(part, world)
            if condition.head not in "∧∨" or value == holds:
                yield from _at_fault(part, evaluator, world)
            if value == (condition.head == "∨") and condition.head in "∧∨⇒":
                return
