"""A user's measure as the search calls it, and as the translator reads it."""

import reprlib
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from numbers import Rational
from random import Random
from typing import Any

from ...claims.measures.cells import OPTIONS
from ...verifier.inputs import kind_of
from ...verifier.statements import assume
from ..forms import Form
from ..functions.comparison import form_for, required
from ..functions.equivalence import FORMS
from ..options import AuditOptions, Watcher
from ..search.calls import (
    Callee,
    Caller,
    Fault,
    Finding,
    FindingError,
    Function,
    NotApplicableError,
    TooLargeError,
)
from ..search.domains import Domain, Instance
from ..search.shadows import plain
from ..search.values import ROUNDING, exactly, is_finite, is_number, unwrapped

NARROW_FLOAT_TOLERANCES = {"float32": 1e-5, "float16": 1e-2}
Cuts = list[int]


class Measure:
    """Its windows and tolerances range too. Without `ranging`, those that have no default do."""

    def __init__(
        self,
        function: Function,
        options: AuditOptions,
        watcher: Watcher,
        ranging: list[str] | None = None,
    ) -> None:
        self.call, given = Caller(options, watcher), options.precondition
        names = ranging or [name for name in required(function) if name in OPTIONS]
        self.options = {name: kind_of(name, OPTIONS[name]) for name in names}
        domain = Domain.of_segmentations(2, **self.options)
        subject = Callee(function, domain, Form(options.form), domain.segmentations, names)
        subject.require_signature()
        self.subject = replace(subject, form=form_for(subject, self.call))
        self.precondition = replace(self.subject, function=given, keywords=[]) if given else None
        if self.precondition:
            self.precondition.require_signature()
        self.known: dict[tuple[object, ...], Any] = {}
        self.rounding = 0.0  # The tolerance that the types of its values call for.
        self.has_gaps = False  # On some input it gave no number.
        guessed = self._looks_like_similarity(self.call.end - options.budget / 2)
        self.is_similarity = options.direction == "similarity" if options.direction else guessed
        self.tolerance = self.rounding if options.tolerance is None else options.tolerance

    def of(self, instance: Instance, reference: Cuts, prediction: Cuts) -> Any:
        """`instance` gives the options. Each small value is computed once."""
        options = {name: instance[name] for name in self.options}
        is_small = type(reference[-1]) is int and reference[-1] <= 12
        key = (tuple(reference), tuple(prediction), *options.values()) if is_small else ()
        if key in self.known:
            return self.known[key]
        pair = {"size": reference[-1], "reference": reference, "prediction": prediction, **options}
        self.call.announce(pair)
        self.call.require(self.precondition, pair)
        value = unwrapped(self.call.result(self.subject, pair))
        if not (is_number(value) and is_finite(value)):
            detail = f"it returned {reprlib.repr(plain(value))}"
            raise FindingError(Finding(Fault.WRONG_TYPE, detail))
        if not isinstance(value, Rational) and value != int(value):
            needed = NARROW_FLOAT_TOLERANCES.get(type(value).__name__, ROUNDING)
            self.rounding = max(self.rounding, needed)
        if is_small:
            self.known[key] = value
        return value

    def note_gap(self, instance: Instance) -> None:
        self.has_gaps |= type(instance["size"]) is int  # Failing on shadows shows no gap.

    @property
    def convert(self) -> Callable[[Any], Any]:
        return FORMS[self.subject.form]

    def for_claims(self) -> Function:
        """It takes segmentations in its own form, and gives a finite number or None."""
        function, precondition = self.subject.function, self.call.options.precondition

        def measure(reference: Any, prediction: Any, **options: int) -> Any:
            if precondition is not None:
                assume(bool(precondition(reference, prediction)))
            value = function(reference, prediction, **options)
            # Only a finite number can be added to and multiplied.
            return None if value is None or isinstance(value, bool) else (value + 0) * 1

        return measure

    def _looks_like_similarity(self, deadline: float) -> bool:
        """Whether equal inputs more often score above than below unequal ones."""
        lead = 0
        # A precondition, or a window, may leave the measure no value on the shortest of these.
        domain, random = self.subject.domain, Random(0)
        longer = (domain.sample(random, size // 2) for size in range(12, 112))
        for pair in chain(domain.small(5), longer):
            if time.monotonic() > deadline or (lead and pair["size"] > 5):
                break
            reference, prediction = pair["reference"], pair["prediction"]
            try:
                right = self.of(pair, reference, reference)
                wrong = self.of(pair, reference, prediction)
            except NotApplicableError:
                continue
            except (FindingError, TooLargeError) as error:
                if isinstance(error, FindingError) and error.finding.fault is not Fault.NO_RETURN:
                    continue
                break
            lead += (exactly(right) > exactly(wrong)) - (exactly(right) < exactly(wrong))
        return lead > 0
