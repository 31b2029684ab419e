"""How the time that a function takes grows with its input."""

import math
from operator import ge
from typing import NamedTuple

from ...verifier.inputs import AtLeast, Tags
from .domains import Domain, Instance
from .shadows import plain


class Bulk(NamedTuple):
    """What the time of a call may depend on."""

    segments: tuple[int, ...]  # Of each side.
    amounts: tuple[int, ...]  # The size first. Then any windows, and the spans of any tags.

    @staticmethod
    def of(domain: Domain, instance: Instance) -> "Bulk":
        size: int = plain(instance["size"])
        sides = [len(instance[name]) - 1 for name in domain.segmentations]
        windows = (instance[name] + 1 for name in domain.named(AtLeast))
        spans = (1 + sum(tag[0] not in "IO" for tag in instance[n]) for n in domain.named(Tags))
        segments = sides if domain.unit == "tokens" else [size + 1]
        return Bulk(tuple(segments), (max(size, 1), *windows, *spans))

    def is_at_least(self, other: "Bulk") -> bool:
        return all(map(ge, self.segments + self.amounts, other.segments + other.amounts))


def _growth(amounts: tuple[int, ...], known: tuple[int, ...]) -> float:
    return math.prod(min(max(n, k), k << 40) / k for n, k in zip(amounts, known, strict=False))


class Pace:
    """How long the calls so far took, so that a slow input can be told from an endless loop."""

    def __init__(self) -> None:
        # By order of bulk: the largest input, and the seconds that it took.
        self.largest: dict[tuple[int, ...], tuple[Bulk, float]] = {}
        self.slowest = 0.0  # In CPU seconds, which a busy machine does not stretch.

    def record(self, bulk: Bulk, seconds: float, cpu_seconds: float) -> None:
        self.slowest = max(self.slowest, cpu_seconds)
        key = tuple(each.bit_length() for each in bulk.segments + bulk.amounts)
        known = self.largest.pop(key, (bulk, seconds))
        self.largest[key] = (bulk, seconds) if bulk >= known[0] else known

    def may_exceed(self, limit: float, bulk: Bulk) -> bool:
        """Were time quadratic in each amount, and steeply exponential in the segments."""

        def estimate(known: Bulk, seconds: float) -> float:
            added = sum(max(n - k, 0) for n, k in zip(bulk.segments, known.segments, strict=False))
            return seconds * _growth(bulk.amounts, known.amounts) ** 2 * 8.0 ** min(added, 30)

        estimates = (estimate(*each) for each in reversed(self.largest.values()))
        return bool(self.largest) and all(each > limit for each in estimates)

    def is_leap(self, bulk: Bulk, limit: float = 1) -> bool:
        """Whether code that visits every token, or every pair of segments, could take so long.

        It might then exhaust the machine before it is stopped.
        """
        estimates = (
            seconds * max(map(_growth, bulk, known))
            for known, seconds in reversed(self.largest.values())
        )
        return max(map(math.prod, bulk)) > 10**5 and all(each > limit for each in estimates)
