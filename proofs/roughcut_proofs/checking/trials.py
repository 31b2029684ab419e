"""One question about a user's code, the limits of a search, and what it has shown so far."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .calls import Caller, Finding, FindingError, NotApplicableError
from .definitions import Definition
from .families import Family, Instance
from .shadows import plain

Function = Callable[..., Any]
Judge = Callable[[Instance, Callable[[], Any]], Finding | None]
"""Takes an instance, and a way to get the definition's value."""
Failure = tuple[Instance, Finding]


@dataclass(frozen=True)
class Question:
    family: Family
    functions: list[Function]
    judge: Judge
    definition: Definition | None = None


@dataclass(frozen=True)
class Limits:
    seconds: float
    tokens: int
    segments: int
    samples: int = 60  # At each scale.
    seed: int = 0
    slow_call: float = 0.05  # CPU seconds, past which the early samples grow no further.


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
    counterexample: Counterexample | None = None
    # What a new worker needs to go on where a lost one stopped.
    stages_begun: int = 0
    failing: Instance | None = None  # Seen to fail, and not yet minimised.


class OutOfTime(BaseException):  # Hypothesis would take an Exception for a failing example.
    pass


@dataclass
class Trials:
    question: Question
    caller: Caller
    limits: Limits
    progress: Callable[[str], None] = lambda _: None
    outcome: Outcome = field(default_factory=Outcome)
    deadline: float = float("inf")
    answered: int = 0  # The trials on which the question arose.

    def mind_the_time(self) -> None:
        self.caller.announce(None)
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def attempt(self, instance: Instance) -> Finding | None:
        """Put the question on plain values."""
        definition = self.question.definition
        return self.attempt_with(instance, lambda: definition and definition.value(instance))

    def attempt_with(self, instance: Instance, expected: Callable[[], Any]) -> Finding | None:
        self.mind_the_time()
        self.caller.announce(plain(instance))
        try:
            finding = self.question.judge(instance, expected)
        except FindingError as error:
            finding = error.finding
        except NotApplicableError:
            return None
        self.answered += 1
        return finding
