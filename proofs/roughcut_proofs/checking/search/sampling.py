"""Random inputs, growing for as long as the function stays quick."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import NamedTuple

from .calls import TooLargeError
from .domains import Instance
from .pace import Bulk
from .patterns import Patterns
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
MOST_UNIFORM_SEGMENTS = 20_000
USUAL_NUMBERS = *range(4, 13), 16, 20, 32, 50, 64, 100, 128, 256, 512, 1000, 1024, 2**16
"""Limits that code may have without naming them, as in the width of an integer."""
SECONDS_A_CASE = 0.01
"""What the cases around one number may take on average, before fewer are tried."""


def sample_large(trials: Trials) -> Failure | None:
    """One uniform input at each scale, so that even a slow machine soon gets to the largest."""
    random = Random(trials.options.seed)
    for ladder in _ladders(trials):
        with suppress(TooLargeError):
            for instance in _climb(trials, ladder, random):
                if failure := _tried(trials, instance):
                    return failure
    return None


def sample(trials: Trials) -> Failure | None:
    """Many patterned inputs, around the numbers at which the code is likeliest to go wrong."""
    constants, effort, pace = _constants(trials), trials.effort, trials.caller.pace
    patterns = Patterns(trials.domain, Random(f"{trials.options.seed} patterns"), constants)
    cases, too_slow = _cases_around(constants), list[Bulk]()
    for number in sorted(cases):
        trials.progress(f"random cases around {number:,}")
        share, count = cases[number] / sum(cases.values()), int(effort.patterns * cases.pop(number))
        end = time.monotonic() + share * (trials.deadline - time.monotonic())
        cpu_end = time.process_time() + count * SECONDS_A_CASE * (1 if number in constants else 0.2)
        for instance in filter(None, map(patterns.around, [number] * count)):
            bulk, pace.slowest = Bulk.of(trials.domain, instance), 0
            if time.monotonic() > end or time.process_time() > cpu_end:
                break
            if pace.is_leap(bulk, 20 * effort.slow_call) or any(map(bulk.is_at_least, too_slow)):
                continue
            try:
                if failure := _tried(trials, instance):
                    return failure
            except TooLargeError:
                pace.slowest = math.inf
            too_slow += [bulk] * (pace.slowest > 10 * effort.slow_call)
    return None


def _tried(trials: Trials, instance: Instance) -> Failure | None:
    outcome, answered = trials.outcome, trials.answered
    failure = trials.first_failure([instance])
    if trials.answered > answered and not failure:
        outcome.samples += 1
        outcome.largest_sample = max(outcome.largest_sample, instance["size"])
    return failure


def _constants(trials: Trials) -> list[int]:
    return [each for each in constants_in(*trials.code) if each > 2][:MOST_CONSTANTS]


def _cases_around(constants: list[int]) -> dict[int, int]:
    """Most go to the constants nearest the function, and some to what it may compute of them."""
    computed = [each for n in constants[:4] for each in (n - 2, n // 2, n * n, 2 ** min(n, 40))]
    for small, large in combinations(sorted(constants[:4]), 2):
        computed += [large - small, large + small, large * small, large // small]
    cases = {each: 60 if each < 500 else 20 for each in USUAL_NUMBERS}
    cases |= {each: 120 for each in computed if each > 3}
    return cases | {each: 2000 // (rank + 2) for rank, each in enumerate(constants)}


def _ladders(trials: Trials) -> Iterator[list[Scale]]:
    """Beside the usual scales, those near the constants in the code and near their products."""
    domain, many, long = trials.domain, set(MANY_SEGMENTS), set(LONG_SEGMENTS)
    constants, most = _constants(trials), min(domain.most_segments, MOST_UNIFORM_SEGMENTS)
    for n in [*constants, *map(math.prod, combinations(constants[:4], 2))]:
        long |= {Scale(4, size, size) for size in (n - 1, n, n + 1)} | {Scale(4, n + 2, 3 * n)}
        many |= {Scale(count, count + 2, 3 * count) for count in (n - 1, n, n + 1, 2 * n, 4 * n)}
    for scales in many, long:
        ladder = (s for s in scales if s.most_size <= domain.most_size and s.segments <= most)
        yield sorted(ladder, key=lambda each: (each.segments * (scales is many), each[1:]))


def _climb(trials: Trials, ladder: list[Scale], random: Random) -> Iterator[Instance]:
    """Each choice of shares climbs until it gets slow: one segment against thousands seldom is."""
    pace, quickest = trials.caller.pace, dict.fromkeys(SHARES, math.inf)
    for segments, least, most in ladder:
        trials.progress(f"random cases of {most:,} {trials.domain.unit}")
        for shares in list(quickest):
            counts, pace.slowest = [max(round(share * segments), 1) for share in shares], 0
            instance = trials.domain.sample(random, random.randint(least, most), counts)
            if not trials.is_leap(instance):
                yield instance
            # Code that is as slow on small inputs loses nothing by getting larger ones.
            if pace.slowest > max(trials.effort.slow_call, 3 * quickest[shares]):
                del quickest[shares]
            elif pace.slowest:
                quickest[shares] = min(quickest[shares], pace.slowest)
