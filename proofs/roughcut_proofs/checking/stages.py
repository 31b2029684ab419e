"""The search for a failing input: saved ones, all small ones, random ones, and every path."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from .calls import Fault, Finding, TooLargeError
from .exploring import explore
from .families import Instance
from .sampling import sample
from .shrinking import shrunk
from .trials import Counterexample, Failure, Outcome, OutOfTime, Trials

SECONDS_TO_MINIMISE = 5


def search(trials: Trials, saved: Iterable[Instance] = ()) -> Outcome:
    end, outcome = time.monotonic() + trials.limits.seconds, trials.outcome
    # Each stage may take this share of the time that is left.
    stages: list[tuple[str, Callable[[Trials], Failure | None], float]] = [
        ("saved counterexamples", partial(_saved, saved), 0.25),
        ("small cases", partial(_enumerate, 1), 1),  # Apart, since a first call can be slow.
        ("small cases", partial(_enumerate, trials.limits.tokens), 0.25),
        ("random cases", sample, 0.3),
        ("symbolic paths", explore, 1),
    ]
    for name, stage, share in stages:
        trials.progress(name)
        trials.deadline = time.monotonic() + share * (end - time.monotonic())
        try:
            if failure := stage(trials):
                outcome.counterexample = _minimised(trials, *failure, name)
                break
        except (OutOfTime, TooLargeError):
            outcome.ran_out_of_time = True
    if (found := outcome.counterexample) and outcome.max_tokens is not None:
        # Code with a memory can fail on an input that it once got right.
        outcome.max_tokens = min(outcome.max_tokens, found.instance["size"] - 1)
    if not outcome.cases or (outcome.max_tokens or 0) < 1:
        outcome.max_tokens = None
    return outcome


def try_only(trials: Trials, instance: Instance) -> None:
    try:
        finding = trials.attempt(instance)
    except TooLargeError:
        finding = Finding(Fault.NO_RETURN, "it ran out of time or memory")
    if finding:
        trials.outcome.counterexample = Counterexample(instance, finding, "given cases")


def _saved(instances: Iterable[Instance], trials: Trials) -> Failure | None:
    """The code has changed since these were saved, so a smaller input may fail by now."""
    if failure := _first_failure(trials, instances):
        with suppress(OutOfTime, TooLargeError):
            return _enumerate(failure[0]["size"] - 1, trials) or failure
    return failure


def _first_failure(trials: Trials, instances: Iterable[Instance]) -> Failure | None:
    for instance in instances:
        if finding := trials.attempt(instance):
            return instance, finding
    return None


def _least_untried(trials: Trials) -> int:
    complete = trials.outcome.max_tokens
    return trials.question.family.least_size if complete is None else complete + 1


def _enumerate(most: int, trials: Trials) -> Failure | None:
    family, outcome = trials.question.family, trials.outcome
    for size in range(_least_untried(trials), min(most, trials.limits.tokens) + 1):
        trials.progress(f"all cases of {size} {family.unit}")
        before = trials.answered
        if failure := _first_failure(trials, family.small(size)):
            return failure
        outcome.max_tokens, outcome.cases = size, outcome.cases + trials.answered - before
    return None


def _minimised(trials: Trials, instance: Instance, finding: Finding, stage: str) -> Counterexample:
    trials.progress("minimising")
    patience, least_untried = trials.caller.patience, _least_untried(trials)
    hangs, best = finding.fault is Fault.NO_RETURN, instance

    def fails(candidate: Instance) -> bool:
        nonlocal best
        try:
            again = trials.attempt(candidate)
            is_alike = again is not None and again.fault is finding.fault
        except TooLargeError:
            is_alike = hangs
        best = candidate if is_alike else best
        return is_alike

    if instance["size"] > least_untried:
        trials.deadline = time.monotonic() + SECONDS_TO_MINIMISE
        # Waiting in full for each candidate that hangs would leave time for very few.
        trials.caller.patience = patience / 20 if hangs else patience
        with suppress(OutOfTime):
            shrunk(trials.question.family, instance, fails)
    trials.caller.patience, trials.deadline = patience, float("inf")
    for candidate in [best] if hangs or best is instance else [best, instance]:
        with suppress(TooLargeError):
            if replayed := trials.attempt(candidate):
                is_smallest = candidate["size"] == least_untried
                return Counterexample(candidate, replayed, stage, is_smallest)
    if hangs:  # The least input that outlasts a short wait did return: the code is only slow.
        raise TooLargeError
    return Counterexample(instance, finding, stage, is_repeatable=False)
