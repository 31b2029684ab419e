"""How the time that a function takes grows with its input."""

from .domains import Domain, Instance
from .shadows import plain


class Pace:
    """How long the calls so far took, so that a slow input can be told from an endless loop."""

    def __init__(self) -> None:
        # By segments and order of size: the most tokens, and the seconds that they took.
        self.largest: dict[tuple[int, int], tuple[int, float]] = {}
        self.slowest = 0.0  # In CPU seconds, which a busy machine does not stretch.

    def record(self, segments: int, tokens: int, seconds: float, cpu_seconds: float) -> None:
        self.slowest, key = max(self.slowest, cpu_seconds), (segments, tokens.bit_length())
        if tokens >= self.largest.get(key, (0, 0))[0]:
            self.largest[key] = max(tokens, 1), seconds

    def may_exceed(self, limit: float, segments: int, tokens: int, *, degree: int) -> bool:
        """So many seconds, were time polynomial in tokens and steeply exponential in segments."""
        estimates = (
            seconds
            * min(max(tokens // known, 1), 10**20) ** degree
            * 8 ** min(max(segments - most, 0), 30)
            for (most, _), (known, seconds) in self.largest.items()
        )
        return bool(self.largest) and all(each > limit for each in estimates)

    def is_leap(self, segments: int, tokens: int) -> bool:
        """Whether code that visits every token could exhaust the machine before it is stopped."""
        return tokens > 10**5 and self.may_exceed(1, segments, tokens, degree=1)


def bulk(domain: Domain, instance: Instance) -> tuple[int, int]:
    """The most segments on any side, and the size."""
    sides = [len(instance[name]) - 1 for name in domain.segmentations]
    size: int = plain(instance["size"])
    return max(sides, default=0 if domain.unit == "tokens" else size), size
