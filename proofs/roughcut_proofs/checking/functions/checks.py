"""Searching for an input on which the two sides of a comparison differ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from roughcut import InputError, sweeps

from ...claims.definitions import Definition
from ...tactics.strategy import Strategy
from ...verifier.claim import Claim
from ...verifier.inputs import Tags
from ..forms import Form
from ..loading import import_path
from ..options import CheckOptions, Watcher
from ..search.calls import Callee, Caller, Finding, FindingError, Function, NotApplicableError
from ..search.domains import Instance
from ..search.shadows import is_whole, plain
from ..search.stages import search, try_only
from ..search.trials import Limits, Outcome, Trials
from ..search.values import differ, is_float, mismatch, snapshot, wrong_type
from .comparison import Comparison, comparison_of
from .equivalence import claim_of, value_of
from .store import Store


@dataclass(frozen=True)
class Check:
    """A comparison, and what its search has shown."""

    comparison: Comparison
    options: CheckOptions
    outcome: Outcome


def compare(
    function: Function | str, against: Function | str, watcher: Watcher, options: CheckOptions
) -> Check:
    return searched(comparison_of(function, against, options, watcher), watcher, options)


def searched(
    comparison: Comparison, watcher: Watcher, options: CheckOptions, *, is_quick: bool = False
) -> Check:
    """The quick search tries the saved cases, the smallest, and a few random ones at each scale."""
    trials, store = _trials(comparison, watcher, options, is_quick), _store(comparison, options)
    outcome = search(trials, store.saved(comparison.domain) if store else (), watcher.losses)
    for loss in watcher.losses:
        outcome.lost_call = f"on an input of size {loss.instance['size']:,}, {loss.detail}"
    if outcome.inputs_left_out > outcome.inputs_compared:
        # A broken reference that gets through only the trivial inputs must not pass for agreement.
        outcome.max_tokens = outcome.max_segments = None
    if store and outcome.counterexample:
        store.keep(outcome.counterexample.instance)
    return Check(comparison, options, outcome)


def tried_on(case: Instance, comparison: Comparison, options: CheckOptions) -> Check:
    """Try one input, as a user writes it: its cuts or its tags imply its size."""
    domain, trials = comparison.domain, _trials(comparison, Watcher(), options, is_quick=True)
    given = {name: value for name, value in case.items() if type(value) is list}
    sizes = [cut for name in domain.segmentations for cut in given.get(name, [])[-1:]]
    sizes += [len(given[name]) for name in domain.named(Tags) if name in given]
    instance = {"size": sizes[0], **case} if sizes else case
    if not (domain.admits(instance) and comparison.applies(domain.values(instance))):
        raise InputError(f"{case!r} is not a valid input for this comparison")
    try_only(trials, instance)
    if not (trials.answered or trials.outcome.counterexample):
        cause = trials.outcome.left_out or "it does not meet the precondition"
        raise InputError(f"nothing can be compared on {case!r}: {cause}")
    return Check(comparison, options, trials.outcome)


def _trials(
    comparison: Comparison, watcher: Watcher, options: CheckOptions, is_quick: bool
) -> Trials:
    call, outcome = Caller(options, watcher), Outcome()
    limits = Limits(options.budget, options.max_tokens, options.max_segments, options.seed)
    limits = replace(limits, least_tokens=options.min_tokens)
    judge = _Judge(comparison, call, outcome)
    code = [*comparison.functions, tuple(comparison.fixed.values())]
    limits = limits.quick() if is_quick else limits
    claims = partial(_claims, comparison)
    return Trials(comparison.domain, code, judge, call, limits, watcher.progress, outcome, claims)


def _claims(comparison: Comparison) -> Iterator[Claim]:
    """A definition may visit each token where the loop that is proved equal to it does not."""
    yield claim_of(comparison, Strategy())
    fast = comparison.reference.fast if isinstance(comparison.reference, Definition) else None
    if fast and fast.__module__ == sweeps.__name__:
        yield claim_of(replace(comparison, reference=fast, reference_form=Form.CUTS), Strategy())


def _store(comparison: Comparison, options: CheckOptions) -> Store | None:
    """Inputs of different kinds are kept apart, since each would be invalid for the other."""
    if options.store is None:
        return None
    subject = comparison.against_name + f" like {options.like}" * bool(options.like)
    subject += " on tags" * (comparison.form is Form.BIO)
    tags = {each.description for each in comparison.inputs.values() if isinstance(each, Tags)}
    subject = "; ".join([subject, *tags, *(f"{name} is set" for name in sorted(comparison.fixed))])
    return Store(Path(options.store), ":".join(import_path(comparison.function)), subject)


class _Judge:
    def __init__(self, comparison: Comparison, call: Caller, outcome: Outcome) -> None:
        self.comparison, self.call, self.outcome = comparison, call, outcome
        reference, precondition = comparison.reference, comparison.precondition
        self.subject = comparison.callee(comparison.function, comparison.form)
        self.precondition = (
            comparison.callee(precondition, comparison.form) if precondition else None
        )
        self.expected: Callable[[Instance], Any]
        if isinstance(reference, Definition):
            value = value_of(reference, reference.fast or reference.text, dict(comparison.fixed))
            self.expected = partial(self._defined, reference, value)
        else:
            callee = comparison.callee(reference, comparison.reference_form)
            self.expected = partial(self._returned, callee)

    def __call__(self, instance: Instance) -> Finding | None:
        comparison, tolerance = self.comparison, self.call.options.tolerance
        has_condition = comparison.like and comparison.like.applies
        if has_condition and not comparison.applies(comparison.domain.values(instance)):
            raise NotApplicableError
        self.call.require(self.precondition, instance)
        expected = snapshot(self.expected(instance))
        self.outcome.inputs_compared += type(instance["size"]) is int
        actual = snapshot(self.call.result(self.subject, instance))
        if isinstance(comparison.reference, Definition):
            if {type(expected), type(actual)} == {list, tuple}:
                actual = type(expected)(actual)
            if is_whole(expected) and is_float(actual) and not tolerance:
                return wrong_type(plain(expected), actual, "an integer")
        if not differ(expected, actual, tolerance or 0):
            return None
        if tolerance is None and not differ(expected, actual, None):
            self.outcome.is_rounded = True
            return None
        return mismatch(plain(expected), plain(actual))

    def _returned(self, reference: Callee, instance: Instance) -> Any:
        try:
            return self.call.result(reference, instance, is_subject=False)
        except FindingError as error:  # That says nothing of the function under test.
            if type(instance["size"]) is int:
                self.outcome.left_out = self.outcome.left_out or error.finding.detail
                self.outcome.inputs_left_out += 1
            raise NotApplicableError from None

    def _defined(self, definition: Definition, value: Function, instance: Instance) -> Any:
        # A fast stand-in takes cuts, labels, tags and integers, as the data is.
        inputs = instance if definition.fast else dict(self.comparison.domain.values(instance))
        try:
            return value(inputs)
        except Exception as error:
            if type(instance["size"]) is not int:  # It does not take shadows.
                return self._defined(definition, value, plain(instance))
            if isinstance(error, ValueError):  # The spec refuses a value that was set.
                raise InputError(f"{definition.name}: {error}") from None
            raise
