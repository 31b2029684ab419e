"""Random inputs, growing for as long as the function stays quick."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import NamedTuple

from .calls import TooLargeError
from .domains import Instance
from .pace import bulk
from .reachable import constants_in
from .trials import Failure, Trials


class Scale(NamedTuple):
    segments: int
    least_size: int
    most_size: int


MANY_SEGMENTS = [Scale(n, n + 2, 4 * n) for n in (3, 4, 6, 9, 12, 24, 48, 100, 400, 1000)]
LONG_SEGMENTS = [Scale(6, 4**power // 2, 4**power) for power in range(2, 21)]
SHARES = (1, 0, 0.5), (1, 0.5, 0), (0, 1, 0.5), (0.2, 1, 0), (0.5, 0.5, 1), (1, 1, 1), (0, 0, 1)
"""How many of a scale's segments each side has. Bugs hide where the sides differ most."""
MOST_CONSTANTS = 16


def sample_large(trials: Trials) -> Failure | None:
    """A few inputs at each scale, so that even a slow machine soon gets to the largest."""
    return _sampled(trials, Random(trials.limits.seed), 1, trials.limits.slow_call)


def sample(trials: Trials) -> Failure | None:
    """Many more."""
    limits = trials.limits
    return _sampled(trials, Random(f"{limits.seed} more"), limits.rounds, limits.slow_call / 3)


def _sampled(trials: Trials, random: Random, rounds: int, slow_call: float) -> Failure | None:
    domain, outcome = trials.domain, trials.outcome
    for ladder in _ladders(trials) if rounds else ():
        with suppress(TooLargeError):
            for instance in _climb(trials, ladder, random, rounds, slow_call):
                answered = trials.answered
                if finding := trials.attempt(instance):
                    return instance, finding
                if trials.answered > answered:
                    outcome.samples += 1
                    outcome.largest_sample = max(outcome.largest_sample, instance["size"])
        trials.progress(f"random cases of {outcome.largest_sample:,} {domain.unit}")
    return None


def _ladders(trials: Trials) -> Iterator[list[Scale]]:
    """Beside the usual scales, those near the constants in the code and near their products."""
    domain, many, long = trials.domain, set(MANY_SEGMENTS), set(LONG_SEGMENTS)
    constants = [each for each in constants_in(*trials.code) if each > 2][:MOST_CONSTANTS]
    for n in [*constants, *map(math.prod, combinations(constants[:4], 2))]:
        long |= {Scale(4, size, size) for size in (n - 1, n, n + 1)} | {Scale(4, n + 2, 3 * n)}
        many |= {Scale(count, count + 2, 3 * count) for count in (n - 1, n, n + 1, 2 * n, 4 * n)}
    for scales in many, long:
        within = (each for each in scales if each.most_size <= domain.most_size)
        ladder = (each for each in within if each.segments <= domain.most_segments)
        yield sorted(ladder, key=lambda each: (each.segments * (scales is many), each[1:]))


def _climb(
    trials: Trials, ladder: list[Scale], random: Random, rounds: int, slow_call: float
) -> Iterator[Instance]:
    """Each choice of shares climbs until it gets slow: one segment against thousands seldom is."""
    pace, quickest = trials.caller.pace, dict.fromkeys(SHARES, math.inf)
    for segments, least, most in ladder:
        for shares in list(quickest):
            counts, pace.slowest = [max(round(share * segments), 1) for share in shares], 0
            for _ in range(rounds if most <= 100 else -(-rounds // 8)):
                instance = trials.domain.sample(random, random.randint(least, most), counts)
                if pace.is_leap(*bulk(trials.domain, instance)):
                    return
                yield instance
            # Code that is as slow on small inputs loses nothing by getting larger ones.
            if pace.slowest > max(slow_call, 3 * quickest[shares]):
                del quickest[shares]
            else:
                quickest[shares] = min(quickest[shares], pace.slowest)
