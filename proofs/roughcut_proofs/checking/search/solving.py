"""All inputs of few segments and any length, by putting the claim's translation to the solver.

This is how a claim with no proof is searched. Here the solver's examples are only suspects, which
the user's code is then run on.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from roughcut_spec.vocabulary.rows import UnknownSizeError

from ...kernel.solver import SECONDS, GaveUpError
from ...translator.machine import TOKENS_FIT
from ...translator.translation import UnsupportedCodeError
from ...verifier.claim import Claim
from ...verifier.inputs import Values
from ...verifier.models import least_model
from ...verifier.proving import of_any_size
from ...verifier.search import NeedsTokenCountError, Wanted, failing, unrolled
from ...verifier.statements import Statement
from .calls import Interrupted, alarm
from .domains import Domain, Instance
from .trials import Failure, Trials

SECONDS_A_SEGMENT = 0.5
"""Processor time to translate, which is usually a hundredth of this."""


class _ObstacleError(Exception):
    """Why the solver's answers show nothing here."""


def solve(trials: Trials) -> Failure | None:
    outcome = trials.outcome
    if not trials.takes_any_length:
        outcome.obstacle = "only lists of cuts, lengths or spans can stand for any length"
        return None
    trials.mind_the_time()
    for claim in trials.claims() if trials.options.max_segments else ():
        try:
            return _covered(trials, claim)
        except _ObstacleError as obstacle:
            if outcome.max_segments:
                break
            outcome.obstacle = outcome.obstacle or str(obstacle)
    return None


def _covered(trials: Trials, claim: Claim) -> Failure | None:
    outcome, answered, caveats = trials.outcome, trials.answered, set[str]()

    def wanted(statement: Statement) -> bool:
        caveats.update(statement.caveats)
        return _failing_exactly(statement)

    for most in range(1, trials.options.max_segments + 1):
        trials.progress(f"every path with {most} segments a side")
        if suspect := next(_instances(trials, claim, most, wanted), None):
            if failure := trials.first_failure([suspect]):
                return failure
            raise _ObstacleError("the solver cannot rule out an input on which no bug shows")
        if TOKENS_FIT in caveats:
            raise _ObstacleError("it makes a list of its tokens, which cannot have any length")
        # Agreement says nothing until the question has arisen.
        examples = _instances(trials, claim, most, lambda _: True)
        while trials.answered == answered and (example := next(examples, None)):
            if failure := trials.first_failure([example]):
                return failure
        if trials.answered > answered:
            outcome.max_segments, outcome.obstacle = most, ""
    return None


def _failing_exactly(statement: Statement) -> bool:
    if not statement.is_exact:
        raise _ObstacleError("the solver does not round as floats do")
    return failing(statement)


def _instances(trials: Trials, claim: Claim, most: int, wanted: Wanted) -> Iterator[Instance]:
    """One that is wanted, for each choice of numbers of segments whose largest is `most`."""
    sides = Domain(claim.kinds).segmentations
    for counts in sorted(product(range(1, most + 1), repeat=len(sides)), key=sum):
        trials.mind_the_time()
        segments = dict(zip(sides, counts, strict=True))
        if most in counts and (values := _example(claim, segments, wanted, trials.deadline)):
            values = trials.inputs_of(values)
            yield trials.domain.instance(values[sides[0]].length, values)


def _example(
    claim: Claim, segments: dict[str, int], wanted: Wanted, deadline: float
) -> Values | None:
    shape = replace(of_any_size(claim), segments=segments)
    try:
        with alarm(SECONDS_A_SEGMENT * sum(segments.values()), of_processor=True):
            [(_, condition)] = unrolled(claim, shape, wanted)
        seconds = min(max(deadline - time.monotonic(), 0.2) / 2, SECONDS)  # It may be asked twice.
        model = least_model(condition, claim.unknowns(shape), seconds)
    except (Interrupted, MemoryError, RecursionError):
        raise _ObstacleError("the code is too large for the translator") from None
    except UnsupportedCodeError as refusal:
        lines = str(refusal).splitlines()  # A heading, and then each line that was refused.
        raise _ObstacleError(lines[:2][-1].strip()) from None
    except (GaveUpError, UnknownSizeError, NeedsTokenCountError) as reason:
        raise _ObstacleError(str(reason) or "the work grows with the number of tokens") from None
    return {n: kind.readable(model[n]) for n, kind in claim.kinds.items()} if model else None
