"""What the verifier asks of a prover, and what it takes in return."""

from dataclasses import dataclass
from typing import Any, Protocol

from ..kernel.formulas import Node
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
    total_formula: Node  # They also imply that there is no error.

    def formula_for(self, *, wherever_defined: bool) -> Node:
        return self.formula if wherever_defined else self.total_formula


class Evidence(Protocol):
    @property
    def theorem(self) -> Theorem: ...

    @property
    def lemmas(self) -> frozenset[Any]:
        """What the theorem draws on, for the reader. No verdict depends on it."""
