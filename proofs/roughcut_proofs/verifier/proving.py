"""Holding a proof to the claim's own statement."""

from roughcut_spec.vocabulary import all_of, implies

from ..kernel.terms import lift
from ..kernel.theorems import NotProvedError, formula_of
from .claim import Claim
from .goals import Evidence, Goal
from .sizes import Shape
from .statements import state
from .unknowns import integers
from .vetting import vet


def goal_of(claim: Claim) -> Goal:
    vet(claim.text)
    shape = Shape({dimension: integers(f"#{dimension.key}")[0] for dimension in claim.dimensions})
    unknowns = claim.unknowns(shape)
    statement = state(claim.text, unknowns)
    if statement is None:
        raise NotProvedError("an assumption is plainly false")
    assumed = claim.admits(unknowns, shape), *(each.condition for each in statement.assumptions)
    return Goal(unknowns, assumed, statement, lift(implies(all_of(*assumed), statement.conclusion)))


def prove(claim: Claim) -> Evidence:
    """Have the claim's prover show exactly the formula of its text."""
    if not claim.seeks_proof:
        raise NotProvedError("no proof is written")
    goal = goal_of(claim)
    required = goal.formula  # Taken before the prover runs, so that it has no say in it.
    evidence = claim.attempt(goal)
    if formula_of(evidence.theorem) is not required:
        raise NotProvedError("the proof shows something other than the claim")
    return evidence
