"""One question about a user's code, the limits of a search, and what it has shown so far."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from .calls import Caller, Finding, FindingError, NotApplicableError
from .domains import Domain, Instance

Failure = tuple[Instance, Finding]


@dataclass(frozen=True)
class Limits:
    seconds: float
    tokens: int | None  # None leaves it to `most_cases`.
    segments: int
    seed: int
    least_tokens: int = 0
    most_cases: int = 30_000  # Of one size, past `least_tokens`.
    rounds: int = 16  # Of random cases at each scale, after the first.
    slow_call: float = 0.05  # CPU seconds, past which random cases grow no further.

    def quick(self) -> "Limits":
        return replace(self, tokens=None, segments=0, most_cases=400, rounds=0, slow_call=0.01)


@dataclass(frozen=True)
class Counterexample:
    instance: Instance
    finding: Finding
    stage: str
    is_smallest: bool = False
    is_repeatable: bool = True


@dataclass
class Outcome:
    """What was shown. A limit is raised only when the work that it stands for is complete."""

    max_tokens: int | None = None
    max_segments: int | None = None
    cases: int = 0
    samples: int = 0
    largest_sample: int = 0
    paths: int = 0
    obstacle: str = ""  # Why `max_segments` is None.
    ran_out_of_time: bool = False
    lost_call: str = ""  # A call that was given up, though that is no finding.
    left_out: str = ""  # The first error of the reference. Such inputs are not compared.
    inputs_left_out: int = 0
    inputs_compared: int = 0
    is_rounded: bool = False  # Some floats agreed only to within rounding.
    counterexample: Counterexample | None = None
    # What a new worker needs to go on where a lost one stopped.
    stages_begun: int = 0
    failing: Instance | None = None  # Seen to fail, and not yet minimised.


class OutOfTimeError(Exception):
    pass


@dataclass
class Trials:
    domain: Domain
    code: list[Any]  # The user's functions, and the values that are set.
    judge: Callable[[Instance], Finding | None]
    caller: Caller
    limits: Limits
    progress: Callable[[str], None]
    outcome: Outcome
    deadline: float = float("inf")
    answered: int = 0  # The trials on which the question arose.

    def mind_the_time(self) -> None:
        self.caller.announce(None)
        if time.monotonic() > self.deadline:
            raise OutOfTimeError

    def attempt(self, instance: Instance) -> Finding | None:
        self.mind_the_time()
        self.caller.announce(instance)
        try:
            finding = self.judge(instance)
        except FindingError as error:
            finding = error.finding
        except NotApplicableError:
            return None
        self.answered += 1
        return finding
