"""The search for a failing input: saved, large, small and random ones, and every path."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from ...verifier.inputs import Tags
from ..options import Loss
from .calls import Fault, Finding, TooLargeError, finding_of
from .domains import Instance
from .exploring import explore
from .sampling import sample, sample_large
from .shrinking import shrunk
from .solving import solve
from .trials import GLANCE, Counterexample, Failure, Outcome, OutOfTimeError, Trials

SECONDS_TO_MINIMISE = 5
MOST_ENUMERATED = 8
"""Tokens or objects, unless the user asks for more."""


def search(
    trials: Trials,
    seconds: float,
    saved: Iterable[Instance] = (),
    losses: Iterable[Loss] = (),
    *,
    is_glance: bool = False,
) -> Outcome:
    """`losses` are the calls that ended earlier workers, where those answer this question.

    A glance tries only the smallest cases and a few random ones at each scale. What it finds is
    made as small as by any other search.
    """
    end, outcome = time.monotonic() + seconds, trials.outcome
    usual = trials.effort, trials.options
    if is_glance:
        trials.effort = GLANCE
        trials.options = replace(trials.options, max_tokens=None, max_segments=0)
    # Each stage may take this share of the time that is left.
    stages: list[tuple[str, Callable[[Trials], Failure | None], float]] = [
        ("cases tried", partial(_unsettled, losses), 1),
        ("saved counterexamples", lambda trials: trials.first_failure(saved), 0.25),
        ("small cases", partial(_enumerate, 2), 1),  # Apart, since a first call can be slow.
        ("random cases", sample_large, 0.4),
        ("small cases", partial(_enumerate, None), 0.3),
        ("symbolic paths", solve, 0.4),
        ("random cases", sample, 0.7),
        ("symbolic paths", explore, 1),
    ]
    for name, stage, share in stages:
        trials.progress(name)
        trials.deadline = time.monotonic() + share * (end - time.monotonic())
        try:
            if failure := stage(trials):
                trials.effort, trials.options = usual
                outcome.counterexample = _settled(trials, failure, name, end)
                break
        except (OutOfTimeError, TooLargeError):
            outcome.ran_out_of_time = True
    if (found := outcome.counterexample) and outcome.max_tokens is not None:
        # Code with a memory can fail on an input that it once got right.
        outcome.max_tokens = min(outcome.max_tokens, found.instance["size"] - 1)
    if not outcome.cases or (outcome.max_tokens or 0) < 1:
        outcome.max_tokens = None
    return outcome


def try_only(trials: Trials, instance: Instance) -> None:
    try:
        with _replaying(trials):
            finding = trials.attempt(instance)
    except TooLargeError:
        finding = Finding(Fault.NO_RETURN, "it ran out of time or memory")
    if finding:
        trials.outcome.counterexample = Counterexample(instance, finding, "given cases")


@contextmanager
def _replaying(trials: Trials) -> Iterator[None]:
    trials.deadline, trials.caller.is_replaying = float("inf"), True
    try:
        yield
    finally:
        trials.caller.is_replaying = False


def _unsettled(losses: Iterable[Loss], trials: Trials) -> Failure | None:
    """The smallest input that ended an earlier worker, if it does so again."""
    charged = [loss for loss in losses if not loss.is_excused]
    for instance in sorted((loss.instance for loss in charged), key=lambda each: each["size"]):
        with _replaying(trials), suppress(TooLargeError):
            if finding := trials.attempt(instance):
                return instance, finding
    return next(((loss.instance, finding_of(loss)) for loss in charged if loss.has_crashed), None)


def _settled(trials: Trials, failure: Failure, stage: str, end: float) -> Counterexample:
    """A failure may come before the small cases do, and one of those would be plainer."""
    trials.deadline = time.monotonic() + (end - time.monotonic()) / 4
    with suppress(OutOfTimeError, TooLargeError):
        if smaller := _enumerate(failure[0]["size"] - 1, trials):
            failure, stage = smaller, stage if stage.startswith("saved") else "small cases"
    found = _minimised(trials, *failure, stage)
    size = _least_untried(trials)
    is_open = trials.options.max_tokens is None and not found.is_smallest
    # Tags have many cases of each size, so the small cases stop early. One more size may settle it.
    if is_open and trials.domain.named(Tags) and size < found.instance["size"] <= 2 * size + 2:
        trials.deadline = time.monotonic() + (end - time.monotonic()) * 0.75
        with suppress(OutOfTimeError, TooLargeError):
            if smaller := _complete(size, trials.domain.small(size), trials):
                return _minimised(trials, *smaller, "small cases")
            return replace(found, is_smallest=found.instance["size"] == size + 1)
    return found


def _least_untried(trials: Trials) -> int:
    complete = trials.outcome.max_tokens
    return trials.domain.least_size if complete is None else complete + 1


def _enumerate(most: int | None, trials: Trials) -> Failure | None:
    domain, options, most_cases = trials.domain, trials.options, trials.effort.most_cases
    usual = max(min(MOST_ENUMERATED, domain.most_segments), options.min_tokens)
    last = usual if options.max_tokens is None else options.max_tokens
    for size in range(_least_untried(trials), min(last, last if most is None else most) + 1):
        cases: Iterable[Instance] = domain.small(size)
        if options.max_tokens is None and size > max(options.min_tokens, 1):
            cases = list(islice(cases, most_cases + 1))
            if len(cases) > most_cases:
                break
        if failure := _complete(size, cases, trials):
            return failure
    return None


def _complete(size: int, cases: Iterable[Instance], trials: Trials) -> Failure | None:
    trials.progress(f"all cases of {size} {trials.domain.unit}")
    outcome, before = trials.outcome, trials.answered
    if failure := trials.first_failure(cases):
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

    # Once a worker was lost, each smaller candidate could cost another.
    if instance["size"] > least_untried and not trials.caller.watcher.losses:
        trials.deadline = time.monotonic() + SECONDS_TO_MINIMISE
        # Waiting in full for each candidate that hangs would leave time for very few.
        trials.caller.patience = patience / 20 if hangs else patience
        with suppress(OutOfTimeError):
            shrunk(trials.domain, instance, fails)
    trials.caller.patience = patience
    for candidate in [best] if hangs or best is instance else [best, instance]:
        with _replaying(trials), suppress(TooLargeError):
            if replayed := trials.attempt(candidate):
                is_smallest = candidate["size"] == least_untried
                return Counterexample(candidate, replayed, stage, is_smallest)
    if hangs:  # The least input that outlasts a short wait did return: the code is only slow.
        raise TooLargeError
    return Counterexample(instance, finding, stage, is_repeatable=False)
