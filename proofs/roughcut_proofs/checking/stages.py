"""The search for a failing input: saved ones, all small ones, random ones, and every path."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from .calls import Fault, Finding, TooLargeError
from .exploring import explore
from .families import Instance
from .sampling import sample
from .shrinking import shrunk
from .trials import Counterexample, Failure, Outcome, OutOfTime, Trials

SECONDS_TO_MINIMISE = 5


def search(trials: Trials, saved: Iterable[Instance] = ()) -> Outcome:
    end = time.monotonic() + trials.limits.seconds
    # Each stage may take this share of the time that is left.
    stages: list[tuple[str, Callable[[Trials], Failure | None], float]] = [
        ("saved counterexamples", lambda _: _first_failure(trials, saved), 0.25),
        ("small cases", _enumerate, 0.25),
        ("random cases", sample, 0.3),
        ("symbolic paths", explore, 1),
    ]
    for name, stage, share in stages:
        trials.progress(name)
        trials.deadline = time.monotonic() + share * (end - time.monotonic())
        try:
            failure = stage(trials)
        except (OutOfTime, TooLargeError):
            trials.outcome.ran_out_of_time, failure = True, None
        if failure:
            trials.outcome.counterexample = _minimised(trials, *failure, name)
            break
    if not trials.answered:
        trials.outcome.max_tokens = trials.outcome.max_segments = None
    return trials.outcome


def try_only(trials: Trials, instance: Instance) -> None:
    if finding := trials.attempt(instance):
        trials.outcome.counterexample = Counterexample(instance, finding, "given cases")


def _first_failure(trials: Trials, instances: Iterable[Instance]) -> Failure | None:
    for instance in instances:
        if finding := trials.attempt(instance):
            return instance, finding
    return None


def _enumerate(trials: Trials) -> Failure | None:
    family, before = trials.question.family, trials.answered
    for size in range(family.least_size, trials.limits.tokens + 1):
        trials.progress(f"all cases of {size} {family.unit}")
        if failure := _first_failure(trials, family.small(size)):
            return failure
        trials.outcome.max_tokens, trials.outcome.cases = size, trials.answered - before
    return None


def _minimised(trials: Trials, instance: Instance, finding: Finding, stage: str) -> Counterexample:
    trials.progress("minimising")
    family, patience = trials.question.family, trials.caller.patience
    complete = trials.outcome.max_tokens
    least_untried = family.least_size if complete is None else complete + 1
    best = instance

    def fails(candidate: Instance) -> bool:
        nonlocal best
        with suppress(TooLargeError):
            if (again := trials.attempt(candidate)) and again.fault is finding.fault:
                best = candidate
        return best is candidate

    if instance["size"] > least_untried:
        trials.deadline = time.monotonic() + SECONDS_TO_MINIMISE
        # Waiting in full for each candidate that hangs would leave time for very few.
        trials.caller.patience = patience / 20 if finding.fault is Fault.NO_RETURN else patience
        with suppress(OutOfTime):
            shrunk(family, instance, fails)
    trials.caller.patience, trials.deadline = patience, float("inf")
    for candidate in [best] if best is instance else [best, instance]:
        with suppress(TooLargeError):
            if replayed := trials.attempt(candidate):
                return Counterexample(
                    candidate, replayed, stage, candidate["size"] == least_untried
                )
    return Counterexample(instance, finding, stage, is_repeatable=False)
