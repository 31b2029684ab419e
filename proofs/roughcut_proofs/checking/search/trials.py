"""One question about a user's code, the effort of a search, and what it has shown so far."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...verifier.claim import Claim
from ...verifier.inputs import Values
from ..forms import Form
from .calls import Caller, Finding, FindingError, NotApplicableError
from .domains import Domain, Instance
from .pace import Bulk

Failure = tuple[Instance, Finding]


@dataclass(frozen=True)
class Effort:
    most_cases: int = 30_000  # Of one size, unless the options ask for that size.
    patterns: float = 1  # How many patterned cases are tried, as a share of the usual number.
    slow_call: float = 0.05  # CPU seconds, past which random cases grow no further.


THOROUGH, GLANCE = Effort(), Effort(most_cases=400, patterns=0, slow_call=0.01)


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
    left_out: str = ""  # The first error of the reference. Such inputs are not compared.
    inputs_left_out: int = 0
    inputs_compared: int = 0
    is_rounded: bool = False  # Some floats agreed only to within rounding.
    counterexample: Counterexample | None = None


class OutOfTimeError(Exception):
    pass


class Trials(ABC):
    def __init__(self, domain: Domain, code: list[Any], caller: Caller) -> None:
        """`code` holds the user's functions, and the values that are set."""
        self.domain, self.code, self.caller = domain, code, caller
        self.options, self.effort, self.outcome = caller.options, THOROUGH, Outcome()
        self.deadline = float("inf")
        self.answered = 0  # The trials on which the question arose.

    @abstractmethod
    def judge(self, instance: Instance) -> Finding | None:
        """What is wrong on this input. It may also raise FindingError or NotApplicableError."""

    @abstractmethod
    def claims(self) -> Iterable[Claim]:
        """What `judge` asks, for the translator. If that cannot read one, it gets the next."""

    def inputs_of(self, values: Values) -> Values:
        """From the inputs of such a claim to those of the domain."""
        return values

    def progress(self, stage: str) -> None:
        self.caller.watcher.progress(stage)

    @property
    def takes_any_length(self) -> bool:
        is_listed = Form(self.options.form).is_per_token or self.options.arrays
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
