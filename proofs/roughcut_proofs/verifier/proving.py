"""Holding a proof to the claim's own statement."""

from roughcut_spec.vocabulary import all_of, implies

from ..kernel.formulas import Node
from ..kernel.solver import GaveUpError
from ..kernel.terms import lift
from ..kernel.theorems import NotProvedError, formula_of
from ..translator.machine import Reading
from ..translator.translation import UnsupportedCodeError
from .claim import Claim
from .goals import Evidence, Goal, Setting
from .sizes import Shape
from .unknowns import integers


def of_any_size(claim: Claim) -> Shape:
    return Shape({dimension: integers(f"#{dimension.key}")[0] for dimension in claim.dimensions})


def setting_of(claim: Claim, reading: Reading) -> Setting:
    shape = of_any_size(claim)
    unknowns = claim.unknowns(shape)
    statement = claim.translated(unknowns, reading)
    if statement is None:
        raise NotProvedError("an assumption is plainly false")
    assumed = claim.admits(unknowns, shape), *(each.condition for each in statement.assumptions)
    return Setting(unknowns, assumed, statement)


def goal_of(claim: Claim) -> Goal:
    setting = setting_of(claim, claim.reading)
    stated = setting.stated
    if stated.run.heads or stated.run.checks:
        stated.run.annotate(claim.annotator(stated.run, setting))
    formula = lift(implies(all_of(*setting.assumptions), stated.conclusion))
    return Goal(setting.unknowns, setting.assumptions, stated, formula)


def prove(claim: Claim) -> tuple[Evidence, Goal, bool]:
    """A theorem of exactly the claim's formula, and whether it shows too that there is no error."""
    if not claim.seeks_proof:
        raise NotProvedError("no proof is written")
    failures: list[NotProvedError | UnsupportedCodeError] = []
    for claim.reading in claim.readings():  # noqa: B020
        try:
            return _proved(claim, goal_of(claim))
        except (NotProvedError, UnsupportedCodeError) as failure:
            failures.append(failure)
    claim.reading = Reading()
    raise next((each for each in failures if isinstance(each, NotProvedError)), failures[0])


def _proved(claim: Claim, goal: Goal) -> tuple[Evidence, Goal, bool]:
    # Taken before the prover runs, so that it has no say in them.
    required, total, partial = (
        goal.formula,
        *(goal.formula_for(wherever_defined=w) for w in (False, True)),
    )
    evidence = _checked(claim.attempt(goal), required)

    def completed(formula: Node, *, wherever_defined: bool) -> Evidence:
        if formula is required:
            return evidence
        return _checked(
            claim.attempt_total(goal, evidence, wherever_defined=wherever_defined), formula
        )

    try:
        return completed(total, wherever_defined=False), goal, True
    except NotProvedError as gap:
        # The caveat would be an accident of this run, or is not allowed.
        if isinstance(gap.__cause__, GaveUpError) or claim.must_be_total:
            raise
    return completed(partial, wherever_defined=True), goal, False


def _checked(evidence: Evidence, required: Node) -> Evidence:
    if formula_of(evidence.theorem) is not required:
        raise NotProvedError("the proof shows something other than the claim")
    return evidence
