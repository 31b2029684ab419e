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

from ..publishing.drawing import printable
from ..verifier.claim import Verdict
from .calls import (
    Caller,
    Fault,
    Finding,
    FindingError,
    NotApplicableError,
    TooLargeError,
    require_signature,
)
from .comparison import with_precondition
from .families import PAIR, Instance
from .forms import Form
from .loading import name_of
from .options import AuditOptions, Watcher
from .own_properties import OwnProperty, own_properties
from .properties import PROPERTIES, Cuts, Measure, Property
from .reports import FORMAT_VERSION, as_data, outcome_data, scope_of, verdict_of
from .shadows import Shadow, plain
from .stages import search
from .trials import Function, Judge, Limits, Outcome, Question, Trials
from .values import brief, exactly, is_finite, is_number, unwrapped

FLOAT_TOLERANCE = 1e-9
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
        self.function, self.call, self.traits = function, call, traits
        self.known: dict[tuple[tuple[int, ...], ...], Any] = {}
        self.rounding = 0.0  # The tolerance that the types of its values call for.
        self.uses = 0

    def of(self, reference: Cuts, prediction: Cuts) -> Any:
        self.uses += 1
        is_small = type(reference[-1]) is int and reference[-1] <= 12
        key = (tuple(reference), tuple(prediction)) if is_small else ()
        if key in self.known:
            return self.known[key]
        pair = {"size": reference[-1], "reference": reference, "prediction": prediction}
        self.call.announce(plain(pair))
        self.call.require_precondition(PAIR, pair)
        value = unwrapped(self.call(self.function, PAIR, pair))
        if not (is_number(value) and is_finite(value)):
            raise FindingError(
                Finding(Fault.WRONG_TYPE, f"it returned {reprlib.repr(plain(value))}")
            )
        if not isinstance(value, Rational | Shadow) and value != int(value):
            needed = NARROW_FLOAT_TOLERANCES.get(type(value).__name__, FLOAT_TOLERANCE)
            self.rounding = max(self.rounding, needed)
        if is_small:
            self.known[key] = value
        return value

    def looks_like_similarity(self, deadline: float) -> bool:
        """Whether equal inputs more often score above than below unequal ones."""
        lead = 0
        # A precondition, or a window, may leave the measure no value on the shortest of these.
        longer = (PAIR.large(pieces, 3, Random(0)) for pieces in range(4, 24))
        for pair in chain(PAIR.small(5), *longer):
            if time.monotonic() > deadline or (lead and pair["size"] > 5):
                break
            reference, prediction = pair["reference"], pair["prediction"]
            try:
                right = self.of(reference, reference)
                wrong = self.of(reference, prediction)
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
            {"id": asked.id, "statement": asked.sentence, **outcome_data(outcome, asked.family)}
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
                else scope_of(outcome, asked.family)
            )
            lines.append(f"{asked.sentence:<{width}}  {answer:<3}  {evidence}")
        notes = ['"yes" holds within the scope beside it, and is not known beyond.']
        if self._tolerance:
            notes.append(
                f"Values within {self._tolerance:g}, absolute or relative, count as equal."
            )
        obstacles = [outcome.obstacle for _, outcome in self._rows if not outcome.counterexample]
        if obstacles and all(obstacles):
            notes.append(f"The symbolic search vouches for nothing: {obstacles[0]}")
        return printable("\n".join([*lines, "", *notes]))


def _evidence(instance: Instance, finding: Finding) -> str:
    if finding.fault is Fault.WRONG_VALUE:
        return finding.detail
    return f"on {instance['reference']}, {instance['prediction']}: {finding.detail}"


def audit_measure(function: Function, watcher: Watcher, options: AuditOptions) -> AuditResult:
    call, conditions = Caller(options, watcher), [*filter(None, [options.precondition])]
    for each in function, *conditions:
        require_signature(each, PAIR)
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
    for index, (asked, outcome) in enumerate(zip(questions, outcomes, strict=True)):
        functions = [function, *conditions]
        if isinstance(asked, OwnProperty):
            judge: Judge = partial(_judge_own, asked, values)
            functions.append(asked.condition)
        else:
            judge = partial(_judge, asked, values)
        share = (call.end - time.monotonic()) / min(len(questions) - index, 5)
        # Three segmentations have far more paths than two.
        segments = max(options.max_segments - (len(asked.family.segmentations) == 3), 0)
        limits = Limits(share, max_tokens, segments, samples=10, seed=options.seed, slow_call=0.01)
        progress = partial(_prefixed, watcher.progress, asked.id)
        trials = Trials(Question(asked.family, functions, judge), call, limits, progress, outcome)
        search(trials, losses=watcher.losses if asked.id == "total" else ())
    has_gaps = traits.has_gaps or outcomes[0].counterexample is not None
    rows = [
        (_with_caveats(asked, options, has_gaps and asked.id != "total"), outcome)
        for asked, outcome in zip(questions, outcomes, strict=True)
    ]
    precondition = name_of(options.precondition) if options.precondition else None
    name = name_of(function)
    return AuditResult(name, traits.is_similarity, traits.tolerance, has_gaps, rows, precondition)


def _with_caveats(
    asked: Property | OwnProperty, options: AuditOptions, has_gaps: bool
) -> Property | OwnProperty:
    family = asked.family.with_caveat("with one type and no O" * (options.form == Form.BIO))
    family = with_precondition(family, options).with_caveat("where it gives a number" * has_gaps)
    return replace(asked, family=family)


def _prefixed(progress: Callable[[str], None], prefix: str, message: str) -> None:
    progress(f"{prefix}: {message}")


def _judge_own(
    asked: OwnProperty, values: _Values, instance: Instance, _: object
) -> Finding | None:
    def note_gap() -> None:
        values.traits.has_gaps |= type(instance["size"]) is int

    return asked.judge(values.function, values.call, instance, note_gap)


def _judge(asked: Property, values: _Values, instance: Instance, _: object) -> Finding | None:
    value, uses, traits = values.of, values.uses, values.traits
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
        traits.has_gaps |= type(instance["size"]) is int  # Failing on shadows shows no gap.
        raise NotApplicableError from None
    if values.uses == uses:
        raise NotApplicableError
    if pairs is None:
        return None
    scored = [(*plain(pair), plain(value(*pair))) for pair in pairs]
    detail = "; ".join(f"{gold}, {guess} give {brief(score)}" for gold, guess, score in scored)
    data = [
        {"reference": gold, "prediction": guess, "value": as_data(score)}
        for gold, guess, score in scored
    ]
    return Finding(Fault.WRONG_VALUE, detail, {"values": data})
