"""Putting one mutant to the claims. This runs in a process that imports the mutated module."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

SEARCH_SECONDS = 3
REPLAYED = re.compile(r" on \w+ = ")  # An error on plain values names them.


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
        from roughcut_proofs import deciding
        from roughcut_proofs.claims.catalogue import claims
        from roughcut_proofs.kernel.solver import GaveUpError
        from roughcut_proofs.verifier import cases
        from roughcut_proofs.verifier.claim import Verdict

        chosen = [claims()[id] for id in ids]
    except Exception as error:
        return Judgement(Outcome.CRASH, detail=f"on import: {error!r}")

    # `decide` starts with the same enumeration, and no true claim can pass it with a
    # counterexample or an exception. Sharing results saves doing the work twice.
    survey = deciding.survey = cache(cases.survey)
    true = [claim for claim in chosen if claim.expected is not Verdict.REFUTED]
    rounds = [(claim, min(claim.bounds.enumerated - 1, 3)) for claim in true]
    rounds += [(claim, claim.bounds.enumerated) for claim in true]
    for claim, limit in rounds:
        try:
            case = survey(claim, limit).counterexample
        except GaveUpError:
            continue
        except Exception as error:
            return Judgement(Outcome.CRASH, claim.id, repr(error))
        if case:
            return Judgement(Outcome.COUNTEREXAMPLE, claim.id, str(case))

    deciding.prove = cache(deciding.prove)
    judgement = Judgement(Outcome.SURVIVED)
    for claim in chosen:
        judgement = _decided(claim) or judgement
        if judgement.outcome not in (Outcome.SURVIVED, Outcome.TIMED_OUT):
            break
    return judgement


def _decided(claim) -> Judgement | None:
    """How the verdict differs from the expected one, if it does."""
    from roughcut_proofs import deciding
    from roughcut_proofs.verifier.claim import Verdict

    if claim.expected is Verdict.PROVED:
        try:
            deciding.prove(claim)
        except Exception as gap:
            return _without_proof(claim, gap)
    result = deciding.decide(claim)
    if result.is_expected:
        return None
    shown = _shown_by(result)
    if shown and shown.outcome is Outcome.CRASH and not REPLAYED.search(shown.detail):
        # Unknowns reach what plain values skip, so an equivalent mutant can do this too.
        return Judgement(Outcome.PROOF_ONLY, claim.id, f"the search fails: {shown.detail}")
    return shown or Judgement(
        Outcome.TIMED_OUT if result.is_inconclusive else Outcome.LOST_COUNTEREXAMPLE,
        claim.id,
        result.problem or f"{result.verdict} ({result.scope.description})",
    )


def _without_proof(claim, gap) -> Judgement:
    """The verdict cannot be `proved` now. A short search says whether more than the proof broke."""
    from roughcut_proofs import deciding
    from roughcut_proofs.kernel import solver

    claim.argument, claim.is_automatic, seconds = None, False, solver.SECONDS
    solver.SECONDS = SEARCH_SECONDS
    shown = _shown_by(deciding.decide(claim))
    solver.SECONDS = seconds
    # The text has already run on plain values, so a crash here is the search's and shows nothing.
    if shown and shown.outcome is not Outcome.CRASH:
        return shown
    outcome = Outcome.TIMED_OUT if "gave up" in str(gap) else Outcome.PROOF_ONLY
    return Judgement(outcome, claim.id, f"the proof fails {gap}".partition("\n")[0])


def _shown_by(result) -> Judgement | None:
    """The counterexample, vacuity or crash that an unexpected result shows."""
    from roughcut_proofs.verifier.claim import Verdict

    outcome = {
        Verdict.REFUTED: Outcome.COUNTEREXAMPLE,
        Verdict.VACUOUS: Outcome.VACUITY,
        Verdict.UNKNOWN: None if result.is_inconclusive else Outcome.CRASH,
    }.get(result.verdict)
    detail = str(result.counterexample or result.problem)
    return outcome and Judgement(outcome, result.claim.id, detail)
