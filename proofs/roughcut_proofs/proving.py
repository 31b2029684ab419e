"""Holding a proof to the claim's own statement."""

from dataclasses import dataclass, field

from roughcut_spec.vocabulary import all_of, implies

from .claim import Claim
from .kernel.terms import lift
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
    assumed = [claim.admits(unknowns, shape), *(each.condition for each in statement.assumptions)]
    # Built here, and before the proof runs, so that the language of proofs has no say in it.
    required = lift(implies(all_of(*assumed), statement.conclusion))
    fact = claim.argument(OpenClaim(claim.id, assumed, statement), **unknowns)
    if formula_of(fact.theorem) is not required:
        raise NotProvedError("the proof shows something other than the claim")
    return fact
