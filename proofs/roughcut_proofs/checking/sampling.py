"""Random inputs, growing for as long as the function stays quick."""

import math
from contextlib import suppress
from random import Random

import hypothesis
from hypothesis.errors import HypothesisException

from .calls import Finding, TooLargeError
from .families import Instance
from .pace import bulk
from .trials import Failure, OutOfTime, Trials

LONG_SEGMENTS = [(6, 10**power) for power in (1, 2, 3, 4, 5, 6, 7, 8, 10, 12)]
MANY_SEGMENTS = [(pieces, 6) for pieces in (6, 9, 12, 24, 48, 120, 400)]
SLOW_CALL = 0.02
"""CPU seconds. After a call this slow, samples grow no further in that direction."""
EARLY_MANY_SEGMENTS = [(pieces, 3) for pieces in (4, 6, 9, 12, 24, 48, 100, 400)]
EARLY_LONG_SEGMENTS = [(4, 4**power) for power in range(2, 20)]


def sample_large(trials: Trials) -> Failure | None:
    """A few inputs at each scale, so that even a slow machine soon gets to the largest."""
    family, random = trials.question.family, Random(trials.limits.seed)
    if not family.segmentations:
        return None
    many = [rung for rung in EARLY_MANY_SEGMENTS if rung[0] <= family.most_segments]
    for ladder in many, EARLY_LONG_SEGMENTS:
        with suppress(TooLargeError):
            if failure := _climb(trials, ladder, random):
                return failure
    return None


def _climb(trials: Trials, ladder: list[tuple[int, int]], random: Random) -> Failure | None:
    family, pace = trials.question.family, trials.caller.pace
    quickest = math.inf
    for pieces, length in ladder:
        pace.slowest = 0
        for instance in family.large(pieces, length, random):
            if pace.is_leap(*bulk(family, instance)):
                return None
            if finding := _sampled(trials, instance):
                return instance, finding
        # Code that is as slow on small inputs loses nothing by getting larger ones.
        if pace.slowest > max(trials.limits.slow_call, 3 * quickest):
            return None
        quickest = min(quickest, pace.slowest)
        trials.progress(f"random cases of {trials.outcome.largest_sample:,} tokens")
    return None


def _sampled(trials: Trials, instance: Instance) -> Finding | None:
    outcome, answered = trials.outcome, trials.answered
    finding = trials.attempt(instance)
    if not finding and trials.answered > answered:
        outcome.samples += 1
        outcome.largest_sample = max(outcome.largest_sample, instance["size"])
    return finding


def sample(trials: Trials) -> Failure | None:
    """Many inputs at each scale, from Hypothesis."""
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
    family = trials.question.family
    failures: list[Failure] = []
    too_large: list[Instance] = []

    def fails(instance: Instance) -> bool:
        if trials.caller.pace.is_leap(*bulk(family, instance)):
            return False
        try:
            finding = _sampled(trials, instance)
        except TooLargeError:
            too_large.append(instance)
            raise OutOfTime from None
        if finding:
            failures.append((instance, finding))
            if family.segmentations:  # Those have a shrinker of their own.
                raise OutOfTime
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
