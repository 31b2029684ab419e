"""Putting one mutant to the claims. This runs in a process that imports the mutated module."""

from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from functools import cache


class Outcome(StrEnum):
    COUNTEREXAMPLE = "counterexample"
    LOST_COUNTEREXAMPLE = "lost counterexample"
    CRASH = "crash"
    VACUITY = "vacuity"
    PROOF_ONLY = "proof only"
    SURVIVED = "survived"
    TIMED_OUT = "timed out"


@dataclass(frozen=True)
class Judgement:
    outcome: Outcome
    claim: str = ""
    detail: str = ""


def judge(ids: list[str]) -> Judgement:
    """The first rejection by one of these claims, with all enumeration before any solving."""
    try:
        from roughcut_proofs import cases, deciding
        from roughcut_proofs.catalogue import claims
        from roughcut_proofs.claim import Verdict

        chosen = [claims()[id] for id in ids]
    except Exception as error:
        return Judgement(Outcome.CRASH, detail=f"on import: {error!r}")

    # `decide` starts with the same enumeration, and no true claim can pass it with a
    # counterexample or an exception. Sharing the result saves doing it twice.
    survey = deciding.survey = cache(cases.survey)
    true = [claim for claim in chosen if claim.expected is not Verdict.REFUTED]
    rounds = [(claim, min(claim.bounds.enumerated - 1, 3)) for claim in true]
    rounds += [(claim, claim.bounds.enumerated) for claim in true]
    for claim, limit in rounds:
        try:
            case = survey(claim, limit).counterexample
        except Exception as error:
            return Judgement(Outcome.CRASH, claim.id, repr(error))
        if case:
            return Judgement(Outcome.COUNTEREXAMPLE, claim.id, str(case))

    judgement = Judgement(Outcome.SURVIVED)
    for claim in chosen:
        result = deciding.decide(claim)
        if not result.is_expected:
            detail = str(result.counterexample or result.problem or result.scope.description)
            judgement = Judgement(_outcome(result), claim.id, detail)
            if judgement.outcome is not Outcome.TIMED_OUT:
                break
    return judgement


def _outcome(result) -> Outcome:
    from roughcut_proofs.claim import Verdict
    from roughcut_proofs.deciding import decide

    claim = result.claim
    if result.verdict is Verdict.REFUTED:
        return Outcome.COUNTEREXAMPLE
    if result.verdict is Verdict.VACUOUS:
        return Outcome.VACUITY
    if result.is_inconclusive or "gave up" in result.problem:
        return Outcome.TIMED_OUT
    if result.verdict is not Verdict.UNKNOWN:
        is_false = claim.expected is Verdict.REFUTED
        return Outcome.LOST_COUNTEREXAMPLE if is_false else Outcome.PROOF_ONLY
    if claim.argument is None:
        return Outcome.CRASH
    # A proof takes the spec's formulas apart, so the exception may be the proof's alone.
    unproved = copy(claim)
    unproved.argument = None
    return _outcome(decide(unproved))
