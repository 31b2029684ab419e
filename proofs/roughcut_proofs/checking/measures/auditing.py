"""Which properties a user's own segmentation measure has."""

import json
import reprlib
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from numbers import Rational
from random import Random
from typing import Any

from ...claims.measures.cells import OPTIONS
from ...publishing.drawing import printable
from ...verifier.claim import Verdict
from ...verifier.inputs import kind_of
from ..forms import Form
from ..functions.comparison import form_for, required
from ..functions.reports import FORMAT_VERSION, outcome_data, scope_of, verdict_of
from ..loading import name_of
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
from ..search.shadows import Shadow, plain
from ..search.stages import search
from ..search.trials import Limits, Outcome, Trials
from ..search.values import ROUNDING, exactly, is_finite, is_number, unwrapped
from .own_questions import OwnProperty, breach, own_properties
from .questions import PROPERTIES, Cuts, Measure, Property

NARROW_FLOAT_TOLERANCES = {"float32": 1e-5, "float16": 1e-2}


@dataclass
class _Traits:
    """What the audit has learnt of the measure, which a new worker takes over from a lost one."""

    is_similarity: bool | None = None
    tolerance: float = 0
    has_gaps: bool = False


class _Values:
    """The measure's values, each small one computed once."""

    def __init__(self, function: Function, call: Caller, traits: _Traits) -> None:
        self.call, self.traits = call, traits
        # As in the table of properties, a window or a tolerance ranges too.
        self.options = {n: kind_of(n, OPTIONS[n]) for n in required(function) if n in OPTIONS}
        domain, given = Domain.of_segmentations(2, **self.options), call.options.precondition
        subject = Callee(function, domain, Form(call.options.form), domain.segmentations)
        subject = replace(subject, keywords=list(self.options))
        subject.require_signature()
        self.subject = replace(subject, form=form_for(subject, call))
        self.precondition = replace(self.subject, function=given, keywords=[]) if given else None
        if self.precondition:
            self.precondition.require_signature()
        self.known: dict[tuple[object, ...], Any] = {}
        self.rounding = 0.0  # The tolerance that the types of its values call for.
        self.uses = 0

    def of(self, instance: Instance, reference: Cuts, prediction: Cuts) -> Any:
        """`instance` gives the options."""
        self.uses += 1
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
            raise FindingError(
                Finding(Fault.WRONG_TYPE, f"it returned {reprlib.repr(plain(value))}")
            )
        if not isinstance(value, Rational | Shadow) and value != int(value):
            needed = NARROW_FLOAT_TOLERANCES.get(type(value).__name__, ROUNDING)
            self.rounding = max(self.rounding, needed)
        if is_small:
            self.known[key] = value
        return value

    def looks_like_similarity(self, deadline: float) -> bool:
        """Whether equal inputs more often score above than below unequal ones."""
        lead = 0
        # A precondition, or a window, may leave the measure no value on the shortest of these.
        domain, random = self.subject.domain, Random(0)
        longer = (domain.sample(random, size // 2, ()) for size in range(12, 112))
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


@dataclass(frozen=True, repr=False)
class AuditResult:
    """The outcome of `audit`. `str` gives the table, and `to_dict` its JSON."""

    _name: str
    _is_similarity: bool
    _tolerance: float
    _has_gaps: bool
    _rows: list[tuple[Property | OwnProperty, Outcome]]
    _precondition: str | None = None

    @property
    def verdicts(self) -> dict[str, str]:
        """`bounded`, `refuted` or `unknown`, for each property by its id."""
        return {asked.id: str(verdict_of(outcome)) for asked, outcome in self._rows}

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"id": asked.id, "statement": asked.sentence, **outcome_data(outcome, asked.domain)}
            for asked, outcome in self._rows
        ]
        data = {
            "format_version": FORMAT_VERSION,
            "function": self._name,
            "direction": "similarity" if self._is_similarity else "error",
            "tolerance": self._tolerance,
            "precondition": self._precondition,
            "inputs_left_out": self._has_gaps,
            "properties": rows,
        }
        copied: dict[str, Any] = json.loads(json.dumps(data))
        return copied

    def __repr__(self) -> str:
        return f"<AuditResult of {self._name}>"

    def __str__(self) -> str:
        kind = "a similarity: higher" if self._is_similarity else "an error: lower"
        width = max(len(asked.sentence) for asked, _ in self._rows)
        lines = [f"{self._name}, taken as {kind} is better", ""]
        for asked, outcome in self._rows:
            answer = {Verdict.BOUNDED: "yes", Verdict.REFUTED: "no"}.get(verdict_of(outcome), "?")
            found = outcome.counterexample
            evidence = (
                _evidence(found.instance, found.finding)
                if found
                else scope_of(outcome, asked.domain)
            )
            lines.append(f"{asked.sentence:<{width}}  {answer:<3}  {evidence}")
        notes = ['"yes" holds within the scope beside it, and is not known beyond.']
        if self._tolerance:
            notes.append(
                f"Values within {self._tolerance:g}, absolute or relative, count as equal."
            )
        obstacles = [outcome.obstacle for _, outcome in self._rows if not outcome.counterexample]
        if obstacles and all(obstacles):
            notes.append(f"The symbolic search is not exhaustive: {obstacles[0]}")
        return printable("\n".join([*lines, "", *notes]))


def _evidence(instance: Instance, finding: Finding) -> str:
    if finding.fault is Fault.WRONG_VALUE:
        return finding.detail
    return f"on {instance['reference']}, {instance['prediction']}: {finding.detail}"


def audit_measure(function: Function, watcher: Watcher, options: AuditOptions) -> AuditResult:
    call = Caller(options, watcher)
    questions: list[Property | OwnProperty] = [*PROPERTIES]
    questions += own_properties(options.properties, taken={each.id for each in PROPERTIES})
    traits: _Traits = watcher.resumed(_Traits())
    values = _Values(function, call, traits)
    if traits.is_similarity is None:
        guessed = values.looks_like_similarity(call.end - options.budget / 2)
        traits.is_similarity = options.direction == "similarity" if options.direction else guessed
        traits.tolerance = values.rounding if options.tolerance is None else options.tolerance
    max_tokens = 6 if options.max_tokens is None else options.max_tokens
    outcomes: list[Outcome] = watcher.resumed([Outcome() for _ in questions])
    domains = [replace(each.domain, kinds=each.domain.kinds | values.options) for each in questions]
    for index, asked in enumerate(questions):
        code, domain = [function, *filter(None, [options.precondition])], domains[index]
        code += [asked.condition] if isinstance(asked, OwnProperty) else []
        share = (call.end - time.monotonic()) / min(len(questions) - index, 5)
        # Three segmentations have far more paths than two.
        segments = max(options.max_segments - (len(domain.segmentations) == 3), 0)
        limits = Limits(share, max_tokens, segments, options.seed, rounds=1, slow_call=0.01)
        progress = partial(_prefixed, watcher.progress, asked.id)
        judge = partial(_judge, asked, values)
        trials = Trials(domain, code, judge, call, limits, progress, outcomes[index])
        search(trials, losses=watcher.losses if asked.id == "total" else ())
    has_gaps = traits.has_gaps or outcomes[0].counterexample is not None
    precondition = name_of(options.precondition) if options.precondition else None
    conditions = [
        "with one type and no O" * (options.form == Form.BIO),
        f"where {precondition} holds" * bool(precondition),
    ]
    gaps = ["", *["where it gives a number" * has_gaps] * (len(questions) - 1)]
    rows = [
        (replace(asked, domain=domain.where(*conditions, gap)), outcome)
        for asked, domain, gap, outcome in zip(questions, domains, gaps, outcomes, strict=True)
    ]
    name = name_of(function)
    return AuditResult(name, traits.is_similarity, traits.tolerance, has_gaps, rows, precondition)


def _prefixed(progress: Callable[[str], None], prefix: str, message: str) -> None:
    progress(f"{prefix}: {message}")


def _judge(asked: Property | OwnProperty, values: _Values, instance: Instance) -> Finding | None:
    value, uses, traits = partial(values.of, instance), values.uses, values.traits

    def note_gap() -> None:
        traits.has_gaps |= type(instance["size"]) is int  # Failing on shadows shows no gap.

    if isinstance(asked, OwnProperty):
        return asked.judge(values.subject, values.call, instance, note_gap)
    measure = Measure(
        lambda *pair: exactly(value(*pair)), bool(traits.is_similarity), traits.tolerance
    )
    try:
        pairs = asked.breach(measure, instance)
    except FindingError as error:
        if asked.id == "total":
            raise
        if error.finding.fault is Fault.NO_RETURN:
            raise TooLargeError from None
        note_gap()
        raise NotApplicableError from None
    if values.uses == uses:
        raise NotApplicableError
    return None if pairs is None else breach([(*plain(p), plain(value(*p))) for p in pairs])
