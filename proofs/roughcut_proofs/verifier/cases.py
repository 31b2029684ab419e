"""Claims on plain values: single cases, and all small ones. No solver is involved."""

from dataclasses import dataclass, field

from .claim import Claim
from .inputs import Values, examples
from .sizes import Shape, shapes_up_to
from .statements import Statement, state


class DisagreementError(Exception):
    """The solver and plain evaluation contradict each other, so neither can be believed."""


@dataclass(frozen=True, eq=False)
class Case:
    """Plain values that meet a claim's assumptions, and what its text made of them."""

    values: Values
    shape: Shape
    statement: Statement

    def __str__(self) -> str:
        return ", ".join(f"{name} = {value!r}" for name, value in self.values.items())


def replay(claim: Claim, values: Values, shape: Shape) -> Case | None:
    """Run a claim on plain values. None means that they do not meet its assumptions."""
    try:
        statement = state(claim.text, values)
    except Exception as error:
        error.add_note(f"on {Case(values, shape, Statement())}")
        raise
    return None if statement is None else Case(values, shape, statement)


@dataclass
class Survey:
    cases: int = 0
    kept: list[Case] = field(default_factory=list)  # Only for a claim with an entry point.
    first: Case | None = None
    counterexample: Case | None = None
    witnesses: dict[str, Case | None] = field(default_factory=dict)

    def record(self, case: Case) -> None:
        self.cases += 1
        self.first = self.first or case
        if self.counterexample is None and not case.statement.conclusion:
            self.counterexample = case
        for description, is_met in case.statement.witnesses.items():
            if self.witnesses.get(description) is None:
                self.witnesses[description] = case if is_met else None


def survey(claim: Claim, limit: int) -> Survey:
    """Try the small cases, smallest first, until there is nothing left to learn."""
    found = Survey()
    for shape in shapes_up_to(claim.dimensions, limit):
        for values in examples(claim.kinds, shape, {}):
            if case := replay(claim, values, shape):
                found.record(case)
                if claim.entry_point:
                    found.kept.append(case)
                if found.counterexample and all(found.witnesses.values()):
                    return found
    return found
