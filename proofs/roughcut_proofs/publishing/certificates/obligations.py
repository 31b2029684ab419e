"""Every question to the solver on which a verdict rests, as a standalone SMT-LIB 2.6 file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from roughcut_spec.vocabulary import is_symbolic

from ...kernel.formulas import make
from ...kernel.smtlib import script
from ...kernel.theorems import Theorem
from ...tactics.reasoning import STEPS
from ...verifier.deciding import Result
from ...verifier.sizes import Shape
from ..drawing import in_brief, written
from .bundles import sha256


@dataclass(frozen=True)
class Obligation:
    owner: str  # The lemma or claim that it is a step of.
    step: str
    status: str
    body: str

    @property
    def text(self) -> str:
        about = ascii(f"{self.owner}: {self.step}")[1:-1]
        return (
            f"; {about}\n(set-info :smt-lib-version 2.6)\n(set-logic ALL)\n"
            f"(set-info :status {self.status})\n{self.body}\n(check-sat)\n"
        )

    @property
    def name(self) -> str:
        return f"{self.owner}.{sha256(self.text.encode())[:12]}.smt2"


def obligations_of(result: Result) -> Iterator[Obligation]:
    claim = result.claim
    if result.proof:
        yield from map(_step, _solver_steps(result.proof.theorem))
    for query in result.queries:
        body = script([query.formula], nonlinear=True).text
        if query.case:  # Every input is pinned, so this is a replay that needs no Python.
            yield Obligation(claim.id, f"it is false on {in_brief(query.case)}", "sat", body)
        else:
            yield Obligation(
                claim.id, f"no counterexample with {_described(query.shape)}", "unsat", body
            )


def _solver_steps(theorem: Theorem) -> list[Theorem]:
    seen: dict[Theorem, None] = {}

    def visit(each: Theorem) -> None:
        if each not in seen:
            for premise in each.premises:
                visit(premise)
            seen[each] = None

    visit(theorem)
    return [each for each in seen if each.rule in ("solver", "algebra")]


@cache
def _step(theorem: Theorem) -> Obligation:
    assertions = [*(premise.formula for premise in theorem.premises), make("not", theorem.formula)]
    body = script(assertions, nonlinear=theorem.rule == "algebra").text
    return Obligation(*STEPS[theorem], "unsat", body)


def _described(shape: Shape) -> str:
    sizes = "any number of tokens" if is_symbolic(*shape.sizes.values()) else str(shape)
    sides = ", ".join(f"{name} {segments}" for name, segments in shape.segments.items())
    known = "; ".join(f"{name} {written(value)}" for name, value in shape.known.items())
    return sizes + f" ({known or f'segments: {sides}'})" * bool(known or sides)
