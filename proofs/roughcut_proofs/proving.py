"""Holding a proof to the claim's own statement."""

from dataclasses import dataclass, field

from .claim import Claim
from .kernel.theorems import NotProvedError, formula_of
from .reasoning import Fact, Proof
from .sizes import Shape
from .statements import Statement, state
from .unknowns import integers


@dataclass
class OpenClaim(Proof):
    """A proof that starts with a claim's assumptions, and must end by showing its `goal`."""

    stated: Statement = field(default_factory=Statement)

    @property
    def goal(self) -> bool:
        return self.stated.conclusion


def prove(claim: Claim) -> Fact:
    """Run the claim's text on unknowns of unknown size, and have its proof show exactly that."""
    if claim.argument is None:
        raise NotProvedError("no proof is written")
    shape = Shape({dimension: integers(f"#{dimension.key}")[0] for dimension in claim.dimensions})
    unknowns = claim.unknowns(shape)
    statement = state(claim.text, unknowns)
    if statement is None:
        raise NotProvedError("an assumption is plainly false")
    assumed = [assumption.condition for assumption in statement.assumptions]
    proof = OpenClaim(claim.id, [claim.admits(unknowns, shape), *assumed], statement)
    required = proof.statement(proof.goal)
    fact = claim.argument(proof, **unknowns)
    if formula_of(fact.theorem) is not required:
        raise NotProvedError("the proof shows something other than the claim")
    return fact
