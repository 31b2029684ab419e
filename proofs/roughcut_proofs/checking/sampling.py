"""Random inputs from Hypothesis, growing for as long as the function stays quick."""

from contextlib import suppress
from random import Random

import hypothesis
from hypothesis.errors import HypothesisException

from .calls import TooLargeError, bulk
from .families import Instance
from .trials import Failure, OutOfTime, Trials

LONG_SEGMENTS = [(6, 10**power) for power in (1, 2, 3, 4, 5, 6, 7, 8, 10, 12)]
MANY_SEGMENTS = [(pieces, 6) for pieces in (6, 9, 12, 24, 48, 120, 400)]
SLOW_CALL = 0.02
"""Seconds. After a call this slow, samples grow no further in that direction."""


def sample(trials: Trials) -> Failure | None:
    family, pace = trials.question.family, trials.caller.pace
    most_pieces = family.most_segments if family.segmentations else 24
    for ladder in LONG_SEGMENTS * (family.unit == "tokens"), MANY_SEGMENTS:
        for pieces, length in ladder:
            pace.slowest = 0
            failures, is_too_large = _sample_at(trials, min(pieces, most_pieces), length)
            if failures:
                return min(reversed(failures), key=lambda failure: failure[0]["size"])
            trials.mind_the_time()
            if is_too_large or pace.slowest > SLOW_CALL or pieces > most_pieces:
                break
    return None


def _sample_at(trials: Trials, pieces: int, length: int) -> tuple[list[Failure], bool]:
    family, outcome = trials.question.family, trials.outcome
    failures: list[Failure] = []
    too_large: list[Instance] = []

    def fails(instance: Instance) -> bool:
        answered = trials.answered
        if trials.caller.pace.is_leap(*bulk(family, instance)):
            return False
        try:
            finding = trials.attempt(instance)
        except TooLargeError:
            too_large.append(instance)
            raise OutOfTime from None
        if finding:
            failures.append((instance, finding))
            if family.segmentations:  # Those have a shrinker of their own.
                raise OutOfTime
        elif trials.answered > answered:
            outcome.samples += 1
            outcome.largest_sample = max(outcome.largest_sample, instance["size"])
        return finding is not None

    settings = hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=trials.limits.samples,
        database=None,
        deadline=None,
    )
    # Hypothesis raises when it finds nothing, and when a failure does not repeat.
    with suppress(HypothesisException, OutOfTime):
        random = Random(trials.limits.seed)
        hypothesis.find(family.samples(pieces, length), fails, settings=settings, random=random)
    return failures, bool(too_large)
