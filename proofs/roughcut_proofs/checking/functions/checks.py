"""Searching for an input on which the two sides of a comparison differ."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from roughcut import InputError, sweeps

from ...claims.definitions import Definition
from ...tactics.strategy import Strategy
from ...verifier.claim import Claim
from ...verifier.inputs import Tags
from ..forms import Form
from ..loading import bare_name, import_path
from ..options import CheckOptions, Watcher
from ..search.calls import Caller, Finding, FindingError, Function, NotApplicableError
from ..search.domains import Instance
from ..search.shadows import is_whole, plain
from ..search.stages import search, try_only
from ..search.trials import Trials
from ..search.values import differ, is_float, mismatch, snapshot, wrong_type
from .comparison import Comparison, comparison_of
from .equivalence import claim_of
from .store import Store


class Check(Trials):
    options: CheckOptions

    def __init__(self, comparison: Comparison, options: CheckOptions, watcher: Watcher) -> None:
        code = [*comparison.functions, tuple(comparison.fixed.values())]
        super().__init__(comparison.domain, code, Caller(options, watcher))
        self.comparison, reference, given = comparison, comparison.reference, options.precondition
        self.subject = comparison.callee(comparison.function, comparison.form)
        self.precondition = comparison.callee(given, comparison.form) if given else None
        if isinstance(reference, Definition):
            self.value = comparison.defined_by(reference.fast or reference.text)
        else:
            self.reference = comparison.callee(reference, comparison.reference_form)

    @classmethod
    def of(
        cls,
        function: Function | str,
        against: Function | str,
        options: CheckOptions,
        watcher: Watcher,
    ) -> Self:
        return cls(comparison_of(function, against, options, watcher), options, watcher)

    def searched(self, *, is_glance: bool = False) -> Self:
        store, losses, outcome = self._store(), self.caller.watcher.losses, self.outcome
        saved = store.saved(self.domain) if store else ()
        search(self, self.options.budget, saved, losses, is_glance=is_glance)
        if outcome.inputs_left_out > outcome.inputs_compared:
            # A broken reference that gets through only trivial inputs must not pass for agreement.
            outcome.max_tokens = outcome.max_segments = None
        if store and outcome.counterexample:
            store.keep(outcome.counterexample.instance)
        return self

    def tried_on(self, case: Instance) -> Self:
        """Try one input, as a user writes it: its cuts or its tags imply its size."""
        domain = self.domain
        given = {name: value for name, value in case.items() if type(value) is list}
        sizes = [cut for name in domain.segmentations for cut in given.get(name, [])[-1:]]
        sizes += [len(given[name]) for name in domain.named(Tags) if name in given]
        instance = {"size": sizes[0], **case} if sizes else case
        if not (domain.admits(instance) and self._applies(instance)):
            raise InputError(f"{case!r} is not a valid input for this comparison")
        try_only(self, instance)
        if not (self.answered or self.outcome.counterexample):
            cause = self.outcome.left_out or "it does not meet the precondition"
            raise InputError(f"nothing can be compared on {case!r}: {cause}")
        return self

    def judge(self, instance: Instance) -> Finding | None:
        reference, tolerance = self.comparison.reference, self.options.tolerance
        if not self._applies(instance):
            raise NotApplicableError
        self.caller.require(self.precondition, instance)
        expected = snapshot(
            self._returned(instance) if callable(reference) else self._defined(reference, instance)
        )
        self.outcome.inputs_compared += type(instance["size"]) is int
        actual = snapshot(self.caller.result(self.subject, instance))
        if isinstance(reference, Definition):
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

    def claims(self) -> Iterator[Claim]:
        """A definition may visit each token where the loop that is proved equal to it does not."""
        comparison = self.comparison
        yield claim_of(comparison, Strategy())
        fast = comparison.reference.fast if isinstance(comparison.reference, Definition) else None
        if fast and fast.__module__ == sweeps.__name__:
            with_loop = replace(comparison, reference=fast, reference_form=Form.CUTS)
            yield claim_of(with_loop, Strategy())

    def _applies(self, instance: Instance) -> bool:
        applies = self.comparison.applies
        return not applies or applies(self.domain.values(instance))

    def _returned(self, instance: Instance) -> Any:
        try:
            return self.caller.result(self.reference, instance, is_subject=False)
        except FindingError as error:  # That says nothing of the function under test.
            if type(instance["size"]) is int:
                self.outcome.left_out = self.outcome.left_out or error.finding.detail
                self.outcome.inputs_left_out += 1
            raise NotApplicableError from None

    def _defined(self, definition: Definition, instance: Instance) -> Any:
        try:
            # A fast stand-in takes cuts, labels, tags and integers, as the data is.
            return self.value(instance if definition.fast else self.domain.values(instance))
        except Exception as error:
            if type(instance["size"]) is not int:  # It does not take shadows.
                return self._defined(definition, plain(instance))
            if isinstance(error, ValueError):  # The spec refuses a value that was set.
                raise InputError(f"{definition.name}: {error}") from None
            raise

    def _store(self) -> Store | None:
        """Inputs of different kinds are kept apart, since each would be invalid for the other."""
        comparison, options = self.comparison, self.options
        if options.store is None:
            return None
        reference = comparison.reference
        subject = reference.name if isinstance(reference, Definition) else bare_name(reference)
        subject += f" like {options.like}" * bool(options.like)
        subject += " on tags" * (comparison.form is Form.BIO)
        tags = {each.description for each in comparison.inputs.values() if isinstance(each, Tags)}
        parts = [subject, *tags, *(f"{name} is set" for name in sorted(comparison.fixed))]
        function = ":".join(import_path(comparison.function))
        return Store(Path(options.store), function, "; ".join(parts))
