"""Claims on plain values: single cases, and all small ones. No solver is involved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..kernel.solver import GaveUpError
from ..translator.machine import Reading
from ..translator.translation import UnsupportedCodeError
from .claim import Claim, Origin
from .compiled import DisagreementError as DisagreementError
from .inputs import Tables, Tags, Values, examples
from .sizes import Shape, shapes_up_to
from .statements import Statement, state

MOST_CASES = 150
"""After so many, no larger tags or pairs of tables are enumerated. The solver's search has them."""


@dataclass(frozen=True, eq=False)
class Case:
    """Plain values that meet a claim's assumptions, and what its text made of them."""

    values: Values
    shape: Shape
    statement: Statement

    def __str__(self) -> str:
        return ", ".join(f"{name} = {value!r}" for name, value in self.values.items())


def replay(claim: Claim, values: Values, shape: Shape, *, is_surveyed: bool = False) -> Case | None:
    """Run a claim on plain values. None means that they do not meet its assumptions."""
    try:
        with claim.time_limit(values):
            statement = state(claim.text, values, is_surveyed=is_surveyed)
    except Exception as error:
        error.add_note(f"on {Case(values, shape, Statement())}")
        raise
    case = None if statement is None else Case(values, shape, statement)
    return exactly(claim, values, shape, case) if case and not case.statement.returned else case


def translated(claim: Claim, values: Values) -> Statement | None:
    """What the translator makes of plain values. It knows the premises, and does not round."""
    return claim.translated(values, Reading(rounds=0), are_plain=True)


def exactly(claim: Claim, values: Values, shape: Shape, case: Case | None) -> Case | None:
    """The case in exact arithmetic, if the claim computes with floats and they change it."""
    if claim.entry_point or claim.origin is not Origin.USER:
        return case
    try:
        statement = translated(claim, values)
    except (UnsupportedCodeError, GaveUpError):
        return case
    if statement is None or statement.is_exact or statement.requirements or statement.run.checks:
        return case
    outcome = statement.returned, statement.witnesses
    if case and outcome == (case.statement.returned, case.statement.witnesses):
        return case
    statement.shown = case.statement.shown if case else []
    return Case(values, shape, statement)


@dataclass
class Survey:
    cases: int = 0
    kept: list[Case] = field(default_factory=list)
    first: Case | None = None
    counterexample: Case | None = None
    witnesses: dict[str, Case | None] = field(default_factory=dict)

    def record(self, case: Case) -> None:
        self.cases += 1
        self.kept.append(case)
        self.first = self.first or case
        if self.counterexample is None and not case.statement.conclusion:
            self.counterexample = case
        for description, is_met in case.statement.witnesses.items():
            if self.witnesses.get(description) is None:
                self.witnesses[description] = case if is_met else None


def large_cases(claim: Claim) -> Iterator[Case]:
    return _replayed(claim, claim.large_inputs())


def suspected_cases(claim: Claim) -> Iterator[Case]:
    return _replayed(claim, claim.suspects())


def _replayed(claim: Claim, inputs: Iterable[tuple[Values, Shape]]) -> Iterator[Case]:
    for values, shape in inputs:
        if claim.admits(values, shape) and (case := replay(claim, values, shape)):
            yield case


def survey(claim: Claim, limit: int) -> Survey:
    """Try the small cases, smallest first, until there is nothing left to learn."""
    found, kinds = Survey(), claim.kinds.values()
    has_tables = claim.origin is Origin.USER and sum(isinstance(k, Tables) for k in kinds) > 1
    for shape in shapes_up_to(claim.dimensions, limit):
        if found.cases > MOST_CASES and (has_tables or any(isinstance(k, Tags) for k in kinds)):
            break
        for values in examples(claim.kinds, shape, {}):
            if case := replay(claim, values, shape, is_surveyed=True):
                found.record(case)
                if found.counterexample and all(found.witnesses.values()):
                    return found
    return found
