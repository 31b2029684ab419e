"""Which properties a user's own segmentation measure has."""

import json
import reprlib
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from numbers import Rational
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
from .families import PAIR, Form, Instance
from .loading import name_of
from .options import AuditOptions, Watcher
from .properties import PROPERTIES, TRIPLE, Cuts, Measure, Property
from .reports import FORMAT_VERSION, as_data, outcome_data, scope_of, verdict_of
from .shadows import Shadow, plain
from .stages import search
from .trials import Function, Limits, Outcome, Question, Trials
from .values import exactly, is_finite, is_number, shown

FLOAT_TOLERANCE = 1e-9


class _Values:
    """The measure's values, each small one computed once."""

    def __init__(self, function: Function, call: Caller) -> None:
        self.function, self.call = function, call
        self.known: dict[tuple[tuple[int, ...], ...], Any] = {}
        self.has_floats = self.has_gaps = False
        self.uses = 0

    def of(self, reference: Cuts, prediction: Cuts) -> Any:
        self.uses += 1
        is_small = type(reference[-1]) is int and reference[-1] <= 12
        key = (tuple(reference), tuple(prediction)) if is_small else ()
        if key in self.known:
            return self.known[key]
        pair = {"size": reference[-1], "reference": reference, "prediction": prediction}
        self.call.announce(plain(pair))
        value = self.call(self.function, PAIR, pair)
        if not (is_number(value) and is_finite(value)):
            raise FindingError(
                Finding(Fault.WRONG_TYPE, f"it returned {reprlib.repr(plain(value))}")
            )
        self.has_floats |= not isinstance(value, Rational | Shadow) and float(value) != int(value)
        if is_small:
            self.known[key] = value
        return value

    def looks_like_similarity(self, deadline: float) -> bool:
        """Whether equal inputs more often score above than below unequal ones."""
        lead = 0
        for pair in PAIR.small(5):
            if time.monotonic() > deadline:
                break
            reference, prediction = pair["reference"], pair["prediction"]
            try:
                right = self.of(reference, reference)
                wrong = self.of(reference, prediction)
            except (FindingError, TooLargeError) as error:
                if isinstance(error, FindingError) and error.finding.fault is not Fault.NO_RETURN:
                    continue
                break
            lead += bool(right > wrong) - bool(right < wrong)
        return lead > 0


@dataclass(frozen=True, repr=False)
class AuditResult:
    """The outcome of `audit`. `str` gives the table, and `to_dict` its JSON."""

    _name: str
    _is_similarity: bool
    _tolerance: float
    _has_gaps: bool
    _rows: list[tuple[Property, Outcome]]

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
    require_signature(function, PAIR)
    end = time.monotonic() + options.budget
    call = Caller(Form(options.form), options.call_timeout, options.budget, watcher.calling)
    direction, tolerance, max_segments = options.direction, options.tolerance, options.max_segments
    max_tokens = 6 if options.max_tokens is None else options.max_tokens
    values = _Values(function, call)
    guessed = values.looks_like_similarity(end - options.budget / 2)
    is_similarity = direction == "similarity" if direction else guessed
    slack = FLOAT_TOLERANCE * values.has_floats if tolerance is None else tolerance
    rows = []
    for index, asked in enumerate(PROPERTIES):
        judge = partial(_judge, asked, values, is_similarity, slack)
        share = (end - time.monotonic()) / min(len(PROPERTIES) - index, 5)
        # Three segmentations have far more paths than two.
        segments = max(max_segments - 1, 0) if asked.family is TRIPLE else max_segments
        limits = Limits(share, max_tokens, segments, samples=10, seed=options.seed)
        progress = partial(_prefixed, watcher.progress, asked.id)
        question = Question(asked.family, [function], judge)
        rows.append((asked, search(Trials(question, call, limits, progress))))
    has_gaps = values.has_gaps or rows[0][1].counterexample is not None
    if has_gaps:
        rows[1:] = [(_where_defined(asked), outcome) for asked, outcome in rows[1:]]
    return AuditResult(name_of(function), is_similarity, slack, has_gaps, rows)


def _where_defined(asked: Property) -> Property:
    caveat = ", ".join(filter(None, [asked.family.caveat, "where it gives a number"]))
    return replace(asked, family=replace(asked.family, caveat=caveat))


def _prefixed(progress: Callable[[str], None], prefix: str, message: str) -> None:
    progress(f"{prefix}: {message}")


def _judge(
    asked: Property,
    values: _Values,
    is_similarity: bool,
    tolerance: float,
    instance: Instance,
    _: object,
) -> Finding | None:
    value, uses = values.of, values.uses
    measure = Measure(lambda *pair: exactly(value(*pair)), is_similarity, tolerance)
    try:
        pairs = asked.breach(measure, *(instance[each.name] for each in asked.family.parameters))
    except FindingError as error:
        if asked.id == "total":
            raise
        if error.finding.fault is Fault.NO_RETURN:
            raise TooLargeError from None
        values.has_gaps |= type(instance["size"]) is int  # Failing on shadows shows no gap.
        raise NotApplicableError from None
    if values.uses == uses:
        raise NotApplicableError
    if pairs is None:
        return None
    scored = [(*plain(pair), plain(value(*pair))) for pair in pairs]
    detail = "; ".join(f"{gold}, {guess} give {_brief(score)}" for gold, guess, score in scored)
    data = [
        {"reference": gold, "prediction": guess, "value": as_data(score)}
        for gold, guess, score in scored
    ]
    return Finding(Fault.WRONG_VALUE, detail, {"values": data})


def _brief(score: Any) -> str:
    return f"{score:.6g}" if isinstance(score, float) else shown(score)
