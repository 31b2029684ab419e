"""The limits on solving a user's constraints."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from ..core.errors import InputError

RESOURCES = 200_000_000
"""For one call, in Z3's own count of work, which is the same on a slow machine."""

_LARGEST = 2**32 - 2  # Z3 keeps each limit in 32 bits, and reads both 0 and all ones as no limit.


class GaveUpError(Exception):
    """A question about constraints was left open: nothing is known of its answer."""


class Budget:
    """The seconds are shared by all calls, and run only while one is under way."""

    def __init__(self, seconds: float | Fraction, resources: int = RESOURCES) -> None:
        if not isinstance(seconds, int | float | Fraction) or not seconds >= 0:
            raise InputError("timeout: must be a number of seconds, 0 or more")
        if not isinstance(resources, int) or resources < 1:
            raise InputError("resources: must be a whole number, 1 or more")
        self.resources = min(resources, _LARGEST)
        self._seconds = float(min(seconds, _LARGEST // 1000))

    @contextmanager
    def spending(self) -> Iterator[int]:
        """Yields the milliseconds that are left."""
        if self._seconds <= 0:
            raise GaveUpError("the time ran out")
        start = time.monotonic()
        try:
            yield math.ceil(1000 * self._seconds)
        finally:
            self._seconds -= time.monotonic() - start
