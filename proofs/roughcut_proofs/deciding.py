"""The only place where verdicts are issued."""

import traceback
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

from roughcut import InputError
from roughcut.core.interruption import interruptible
from roughcut_spec.vocabulary.rows import UnknownSizeError

from .kernel.solver import GaveUpError
from .kernel.theorems import NotProvedError
from .translator.machine import TOKENS_FIT
from .translator.translation import UnsupportedCodeError
from .verifier.cases import (
    Case,
    DisagreementError,
    Survey,
    large_cases,
    survey,
    suspected_cases,
    translated,
)
from .verifier.claim import Bounds, Claim, Origin, Verdict
from .verifier.goals import Evidence
from .verifier.inputs import Tags, limits
from .verifier.proving import prove
from .verifier.search import Findings, failing, is_possible, raising, search
from .verifier.sizes import Shape
from .verifier.statements import Statement


@dataclass(frozen=True)
class Scope:
    description: str
    regions: tuple[dict[str, int], ...] = ()  # An instance is covered if it is within all of one.
    wherever_defined: bool = False  # It is not proved that the text never raises an error.
    caveats: tuple[str, ...] = ()  # The description ends with these, and then the conditions.
    conditions: tuple[str, ...] = ()  # On the inputs, such as their tag set.

    @property
    def limits(self) -> dict[str, int]:
        return {name: limit for region in self.regions for name, limit in region.items()}

    def to_dict(self) -> dict[str, Any]:
        regions = {"regions": list(self.regions)} if self.regions else {}
        caveat = {"wherever_defined": True} if self.wherever_defined else {}
        return {"description": self.description, **self.limits, **regions, **caveat}


@dataclass(frozen=True, eq=False)
class Result:
    claim: Claim
    verdict: Verdict
    scope: Scope
    proof: Evidence | None = None
    assumed: tuple[str, ...] = ()  # All that a proof assumed, even where no small case gets to.
    counterexample: Case | None = None
    is_smallest: bool = False
    witnesses: dict[str, Case] = field(default_factory=dict)
    cases_enumerated: int = 0
    tested: str = ""  # What was tried of the public function around the proved code.
    problem: str = ""
    is_inconclusive: bool = False  # The solver gave up, as opposed to something being at fault.

    @property
    def is_expected(self) -> bool:
        return self.verdict is self.claim.expected


class FaultError(Exception):
    """A search saw a function fail, as by a crash, which no case can replay."""

    def __init__(self, scope: str, report: str) -> None:
        self.scope, self.report = scope, report


NOTHING = Scope("nothing was shown")
EXACT = "in exact arithmetic"
ANY_VALUES = "any values, unrolled"


@interruptible()
def decide(claim: Claim, *, depth: int = 0) -> Result:
    """Reach a verdict from the claim's text and proof alone. `depth` raises every bound."""
    if depth < 0:
        raise ValueError(f"depth is {depth}, but can only raise the bounds")
    try:
        return _decide(claim, claim.bounds.deeper(depth))
    except GaveUpError as reason:
        return Result(claim, Verdict.UNKNOWN, NOTHING, problem=str(reason), is_inconclusive=True)
    except UnknownSizeError as obstacle:
        return Result(claim, Verdict.UNKNOWN, NOTHING, problem=f"The search fails: {obstacle}")
    except FaultError as fault:
        return Result(claim, Verdict.REFUTED, Scope(fault.scope), problem=fault.report)
    except InputError as refusal:
        return Result(claim, Verdict.UNKNOWN, NOTHING, problem=str(refusal))
    except MemoryError:  # It says nothing of the claim.
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        # The text of a comparison or of a cell is ours, and only calls its author's code.
        compared = claim.comparison.functions if claim.comparison else ()
        own = {each.__code__.co_filename for each in compared if hasattr(each, "__code__")}
        own = own or {claim.home or claim.text.__code__.co_filename}
        place = ([frame for frame in frames if frame.filename in own] or frames)[-1]
        cause = " ".join("".join(traceback.format_exception_only(error)).split())
        problem = f"{cause} ({place.filename}:{place.lineno})"
        return Result(claim, Verdict.UNKNOWN, NOTHING, problem=problem)


def _decide(claim: Claim, bounds: Bounds) -> Result:
    if claim.counter_search and (found := claim.counter_search()):
        return replace(without_proof(claim, bounds, found), problem=f"It is wrong on {found.case}")
    small = survey(claim, bounds.enumerated)
    try:
        result = _with_proof(claim, bounds, small)
    except (NotProvedError, UnsupportedCodeError) as gap:
        if claim.counter_search:
            raise InputError(_said(gap)) from None
        result = _searched(claim, bounds, small, gap)
    _cross_check(result, small)
    witnesses, missing = _witnesses(claim, bounds, small)
    if missing := missing or _empty_premise(result, bounds, small.kept or [*witnesses.values()]):
        scope = _up_to(claim, bounds.searched)
        return Result(claim, Verdict.VACUOUS, scope, problem=f"In this scope, {missing}")
    if claim.entry_point and result.counterexample is None:
        cases = [({**c.values}, {s.name: s.value for s in c.statement.shown}) for c in small.kept]
        result = replace(result, tested=claim.entry_point.test(cases))
    return replace(result, witnesses=witnesses, cases_enumerated=small.cases)


def _said(gap: Exception) -> str:
    return str(gap) if isinstance(gap, InputError) else f"the proof fails {gap}"


def _with_proof(claim: Claim, bounds: Bounds, small: Survey) -> Result:
    if small.counterexample and claim.is_left_to_the_prover:
        raise NotProvedError("since the claim is false")
    evidence, goal, is_total = prove(claim)
    if not is_total:
        # If there is an input to be found on which the text raises an error, this replays it.
        with suppress(GaveUpError, UnknownSizeError):
            search(claim, bounds, raising)
    if claim.origin is Origin.USER and not (goal.stated.is_costly or claim.counter_search):
        for case in large_cases(claim):
            small.record(case)
    scope = proved_scope(claim, goal.stated, not is_total)
    assumed = tuple(map(str, [*goal.stated.assumptions, *goal.stated.late]))
    return Result(claim, Verdict.PROVED, scope, evidence, assumed)


def proved_scope(claim: Claim, stated: Statement, wherever_defined: bool) -> Scope:
    description = "all sizes" + ", wherever it has a value" * wherever_defined
    return _qualified(claim, Scope(description, (), wherever_defined), stated)


def _qualified(claim: Claim, scope: Scope, read: Statement | Findings) -> Scope:
    # The catalogue's claims have their inputs in their sentences.
    is_said = claim.origin is not Origin.USER
    kinds = {n: k for n, k in claim.kinds.items() if isinstance(k, Tags) or not is_said}
    caveats = (*[EXACT] * (not read.is_exact), *sorted(read.caveats))
    conditions = tuple(dict.fromkeys([*limits(kinds), *claim.conditions]))
    description = "; ".join([", ".join([scope.description, *caveats]), *conditions])
    return replace(scope, description=description, caveats=caveats, conditions=conditions)


def _searched(claim: Claim, bounds: Bounds, small: Survey, gap: Exception) -> Result:
    are_tags = all(isinstance(kind, Tags) for kind in claim.kinds.values())
    try:
        if small.counterexample and are_tags and claim.kinds:  # Every shorter one was tried.
            findings = Findings(small.counterexample, is_smallest=True)
        else:
            # A proof was asked for, and not a scope.
            is_brief = (
                claim.origin is Origin.USER and claim.seeks_proof and not small.counterexample
            )
            findings = search(claim, bounds, failing, is_brief=is_brief)
    except (UnsupportedCodeError, UnknownSizeError, GaveUpError) as obstacle:
        if small.counterexample is None:
            if isinstance(obstacle, UnknownSizeError) and claim.seeks_proof:
                raise UnknownSizeError(f"{obstacle}.\nNot proved: {_said(gap)}") from None
            raise
        findings = Findings(small.counterexample)
    if findings.case is None and claim.origin is Origin.USER and not findings.is_costly:
        cases = chain(large_cases(claim), suspected_cases(claim))
        findings = next((Findings(c) for c in cases if not c.statement.conclusion), findings)
    if findings.case is None and isinstance(gap, UnsupportedCodeError):
        raise gap
    if isinstance(gap.__cause__, GaveUpError) and not findings.case:
        # The proof may well be right, so `bounded` would be an accident of this run.
        raise GaveUpError(f"The proof is undecided {gap}") from None
    result = without_proof(claim, bounds, findings)
    if not claim.seeks_proof or (findings.case and claim.is_left_to_the_prover):
        return result
    # A counterexample says more than any advice on the step that failed.
    said = str(gap).partition("\n")[0] if findings.case else gap
    return replace(result, problem=f"The proof fails {said}")


def _empty_premise(result: Result, bounds: Bounds, cases: list[Case]) -> str:
    """A premise inside a user's claim must be able to hold, as its assumptions must."""
    claim, premises = result.claim, dict[str, bool]()
    if claim.origin is not Origin.USER or claim.comparison or result.counterexample:
        return ""
    for case in cases[:: -max(len(cases) // 40, 1)]:
        stated = translated(claim, case.values)
        premises |= {
            k: v or premises.get(k, False) for k, v in (stated.premises if stated else {}).items()
        }
        if premises and all(premises.values()):
            return ""
    for name in (name for name, is_met in premises.items() if not is_met):
        if not is_possible(claim, bounds, partial(_reaches, name)):
            return f"nothing that meets the assumptions reaches {name}, so that says nothing"
    return ""


def _reaches(premise: str, stated: Statement) -> bool:
    return stated.premises.get(premise, False)


def without_proof(claim: Claim, bounds: Bounds, findings: Findings) -> Result:
    if case := findings.case:
        which = "smallest case" if findings.is_smallest else "one case"
        scope = Scope(f"{which}: {case.shape}" if case.shape.sizes else which)
        scope = _qualified(claim, scope, Findings(case, is_exact=case.statement.is_exact))
        return Result(
            claim, Verdict.REFUTED, scope, counterexample=case, is_smallest=findings.is_smallest
        )
    scope = _up_to(claim, findings.stopped_after or bounds.searched)
    if findings.covers_any_length:
        scope = Scope(
            f"{scope.description}, or up to {bounds.segments} segments each at any length",
            (*scope.regions, {"max_segments": bounds.segments}),
        )
    else:
        findings = replace(findings, caveats=findings.caveats - {TOKENS_FIT})
    return Result(claim, Verdict.BOUNDED, _qualified(claim, scope, findings))


def _up_to(claim: Claim, limit: int) -> Scope:
    largest = Shape(dict.fromkeys(claim.dimensions, limit))
    description = f"up to {largest}" if largest.sizes else ANY_VALUES
    return Scope(description, ({f"max_{dimension.key}": limit for dimension in largest.sizes},))


def _cross_check(result: Result, small: Survey) -> None:
    """A counterexample from enumeration must be one that the solver could not beat."""
    enumerated, solved = small.counterexample, result.counterexample
    if enumerated and (solved is None or enumerated.shape.total < solved.shape.total):
        raise DisagreementError(
            f"the solver says {result.verdict} ({result.scope.description}), "
            f"but the claim is false on {enumerated}"
        )


def _witnesses(claim: Claim, bounds: Bounds, small: Survey) -> tuple[dict[str, Case], str]:
    """A replayed instance for each witness, or the reason why the claim may be empty."""
    if not small.cases:
        case = search(claim, bounds, lambda _: True).case
        if case is None:
            return {}, "nothing meets the assumptions"
        small = Survey()
        small.record(case)
    if not small.witnesses and small.first and not claim.needs_witness:
        # A result's assumptions are quoted from its witnesses, so it must have one.
        return {"the assumptions hold": small.first}, ""
    if not small.witnesses:
        return {}, "nothing shows that it says anything: the claim names no witness"
    found = {}
    for name, case in small.witnesses.items():
        case = case or _find_witness(claim, bounds, name)
        if case is None:
            return {}, f"nothing that meets the assumptions is a witness that {name}"
        found[name] = case
    return found, ""


def _find_witness(claim: Claim, bounds: Bounds, name: str) -> Case | None:
    return search(claim, bounds, lambda statement: statement.witnesses.get(name, False)).case
