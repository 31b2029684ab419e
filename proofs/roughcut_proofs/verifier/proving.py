"""Holding a proof to the claim's own statement."""

from roughcut_spec.vocabulary import all_of, implies

from ..kernel.formulas import Node
from ..kernel.solver import GaveUpError
from ..kernel.terms import lift
from ..kernel.theorems import NotProvedError, formula_of
from .claim import Claim
from .goals import Evidence, Goal, Setting
from .sizes import Shape
from .statements import state
from .unknowns import integers
from .vetting import vet


def goal_of(claim: Claim) -> Goal:
    vet(claim.text)
    return _goal_of(claim)


def _goal_of(claim: Claim) -> Goal:
    shape = Shape({dimension: integers(f"#{dimension.key}")[0] for dimension in claim.dimensions})
    unknowns = claim.unknowns(shape)
    statement = state(claim.text, unknowns)
    if statement is None:
        raise NotProvedError("an assumption is plainly false")
    assumed = claim.admits(unknowns, shape), *(each.condition for each in statement.assumptions)
    for run in statement.runs:
        run.annotate(claim.annotator(run, Setting(unknowns, assumed, statement)))
    formulas = (
        lift(implies(all_of(*assumed), all_of(*needs, statement.conclusion)))
        for needs in ([], statement.needs)
    )
    return Goal(unknowns, assumed, statement, *formulas)


def prove(claim: Claim) -> Evidence:
    """Have the claim's prover show exactly the formula of its text."""
    vet(claim.text)
    return _attempted(claim)[1]


def prove_total(claim: Claim) -> tuple[Evidence, bool]:
    """The same for a text that was vetted, and whether it is shown always to have a value."""
    total, evidence, goal = _attempted(claim)
    if formula_of(evidence.theorem) is total:
        return evidence, True
    try:
        return _checked(claim.attempt_total(goal, evidence), total), True
    except NotProvedError as gap:
        if isinstance(gap.__cause__, GaveUpError):  # The caveat would be an accident of this run.
            raise
        return evidence, False


def _attempted(claim: Claim) -> tuple[Node, Evidence, Goal]:
    if not claim.seeks_proof:
        raise NotProvedError("no proof is written")
    goal = _goal_of(claim)
    # Taken before the prover runs, so that it has no say in them.
    required, total = goal.formula, goal.total_formula
    return total, _checked(claim.attempt(goal), required), goal


def _checked(evidence: Evidence, required: Node) -> Evidence:
    if formula_of(evidence.theorem) is not required:
        raise NotProvedError("the proof shows something other than the claim")
    return evidence
