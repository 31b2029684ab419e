"""One question about a user's code, the limits of a search, and what it has shown so far."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...verifier.claim import Claim
from ...verifier.inputs import Values
from ..forms import Form
from .calls import Caller, Finding, FindingError, NotApplicableError
from .domains import Domain, Instance
from .pace import Bulk

Failure = tuple[Instance, Finding]


@dataclass(frozen=True)
class Limits:
    seconds: float
    tokens: int | None  # None leaves it to `most_cases`.
    segments: int
    seed: int
    least_tokens: int = 0
    most_cases: int = 30_000  # Of one size, past `least_tokens`.
    effort: float = 1  # How many patterned cases are tried, as a share of the usual number.
    slow_call: float = 0.05  # CPU seconds, past which random cases grow no further.

    def quick(self) -> "Limits":
        return replace(self, tokens=None, segments=0, most_cases=400, effort=0, slow_call=0.01)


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
    # What the judge asks, as claims for the translator. If it cannot read one, it gets the next.
    claims: Callable[[], Iterable[Claim]]
    inputs_of: Callable[[Values], Values] = dict  # From a claim's inputs to those of the domain.
    deadline: float = float("inf")
    answered: int = 0  # The trials on which the question arose.

    @property
    def takes_any_length(self) -> bool:
        options = self.caller.options
        is_listed = Form(options.form).is_per_token or options.arrays
        return bool(self.domain.segmentations) and not is_listed

    def is_leap(self, instance: Instance) -> bool:
        return self.caller.pace.is_leap(Bulk.of(self.domain, instance))

    def first_failure(self, instances: Iterable[Instance]) -> Failure | None:
        findings = ((instance, self.attempt(instance)) for instance in instances)
        return next(((instance, finding) for instance, finding in findings if finding), None)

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
