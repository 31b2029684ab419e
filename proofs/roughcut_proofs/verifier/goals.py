"""What the verifier asks of a prover, and what it takes in return."""

from dataclasses import dataclass
from typing import Any, Protocol

from roughcut_spec.vocabulary import all_of, implies

from ..kernel.formulas import Node
from ..kernel.terms import lift
from ..kernel.theorems import Theorem
from .inputs import Values
from .statements import Statement


@dataclass(frozen=True, eq=False)
class Setting:
    """A claim's text, run on unknowns of unknown size."""

    unknowns: Values
    assumptions: tuple[bool, ...]  # That the inputs are well formed, and then the claim's own.
    stated: Statement


@dataclass(frozen=True, eq=False)
class Goal(Setting):
    formula: Node  # The assumptions imply the conclusion, whatever an error's value is taken to be.

    def needs(self, *, wherever_defined: bool) -> dict[int, list[bool]]:
        """What else must hold, by the number of the `assumptions` that it may rest on.

        Each may rest only on those before it: Python has raised its error before it meets a later
        one, and an assumption that was not modelled rightly could rule out too much.
        """
        found: dict[int, list[bool]] = {len(self.assumptions): []}
        for each in self.stated.requirements:
            if not (wherever_defined and each.is_error):
                found.setdefault(1 + each.assumed, []).append(each.condition)
        return found

    def formula_for(self, *, wherever_defined: bool) -> Node:
        """That the claim holds, and unless `wherever_defined` that it raises no error."""
        needs = self.needs(wherever_defined=wherever_defined)
        needs[len(self.assumptions)].append(self.stated.conclusion)
        parts = (implies(all_of(*self.assumptions[:n]), all_of(*each)) for n, each in needs.items())
        return lift(all_of(*parts))


class Evidence(Protocol):
    @property
    def theorem(self) -> Theorem: ...

    @property
    def lemmas(self) -> frozenset[Any]:
        """What the theorem draws on, for the reader. No verdict depends on it."""
