"""How the time that a function takes grows with its input."""

from .domains import Domain, Instance
from .shadows import plain


class Pace:
    """How long the calls so far took, so that a slow input can be told from an endless loop."""

    def __init__(self) -> None:
        self.largest: dict[int, tuple[int, float]] = {}  # By segments: most tokens, and seconds.
        self.slowest = 0.0  # In CPU seconds, which a busy machine does not stretch.

    def record(self, segments: int, tokens: int, seconds: float, cpu_seconds: float) -> None:
        self.slowest = max(self.slowest, cpu_seconds)
        if tokens >= self.largest.get(segments, (0, 0))[0]:
            self.largest[segments] = max(tokens, 1), seconds

    def estimate(self, segments: int, tokens: int, *, degree: int) -> float:
        """Seconds, were time polynomial in tokens and steeply exponential in segments."""
        return min(
            (
                seconds
                * min(max(tokens // known, 1), 10**20) ** degree
                * 8 ** min(max(segments - most, 0), 30)
                for most, (known, seconds) in self.largest.items()
            ),
            default=0.0,
        )

    def is_leap(self, segments: int, tokens: int) -> bool:
        """Whether code that visits every token could exhaust the machine before it is stopped."""
        return tokens > 10**5 and self.estimate(segments, tokens, degree=1) > 1


def bulk(domain: Domain, instance: Instance) -> tuple[int, int]:
    """The most segments on any side, and the size."""
    sides = [len(instance[name]) - 1 for name in domain.segmentations]
    size: int = plain(instance["size"])
    return max(sides, default=0 if domain.unit == "tokens" else size), size
