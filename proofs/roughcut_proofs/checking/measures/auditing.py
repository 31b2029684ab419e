"""Which properties a user's own segmentation measure has."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...publishing.drawing import printable
from ...verifier.claim import Claim, Verdict
from ..forms import Form
from ..functions.reports import FORMAT_VERSION, outcome_data, scope_of, verdict_of
from ..loading import name_of
from ..options import AuditOptions, Watcher
from ..search.calls import Fault, Finding, Function
from ..search.domains import Domain, Instance
from ..search.stages import search
from ..search.trials import Limits, Outcome, Trials
from .measure import Measure
from .own_questions import OwnProperty, own_properties
from .questions import PROPERTIES, Property, as_one_sentence

Asked = Property | OwnProperty


@dataclass(frozen=True, repr=False)
class AuditResult:
    """The outcome of `audit`. `str` gives the table, and `to_dict` its JSON."""

    _name: str
    _is_similarity: bool
    _tolerance: float
    _has_gaps: bool
    _rows: list[tuple[Asked, Outcome]]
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
    questions: list[Asked] = [*PROPERTIES]
    questions += own_properties(options.properties, taken={each.id for each in PROPERTIES})
    measure, outcomes = Measure(function, options, watcher), list[Outcome]()
    tokens = 6 if options.max_tokens is None else options.max_tokens
    for index, asked in enumerate(questions):
        share = (measure.call.end - time.monotonic()) / min(len(questions) - index, 5)
        limits = Limits(
            share, tokens, options.max_segments, options.seed, effort=0.03, slow_call=0.01
        )
        outcomes.append(searched(asked, measure, limits))
    has_gaps = measure.has_gaps or outcomes[0].counterexample is not None
    precondition = name_of(options.precondition) if options.precondition else None
    conditions = [
        "with one type and no O" * (options.form == Form.BIO),
        f"where {precondition} holds" * bool(precondition),
    ]
    # The solver passes over inputs without a value, unless the first question has ruled them out.
    reach = [each.max_segments or 0 for each in outcomes]
    gaps = ["", *("where it gives a number" * (has_gaps or most > reach[0]) for most in reach[1:])]
    rows = [
        (replace(asked, domain=_domain(asked, measure).where(*conditions, gap)), outcome)
        for asked, gap, outcome in zip(questions, gaps, outcomes, strict=True)
    ]
    name = name_of(function)
    return AuditResult(name, measure.is_similarity, measure.tolerance, has_gaps, rows, precondition)


def searched(asked: Asked, measure: Measure, limits: Limits) -> Outcome:
    call, watcher, outcome = measure.call, measure.call.watcher, Outcome()
    code = [measure.subject.function, call.options.precondition, getattr(asked, "condition", None)]

    def claims() -> Iterator[Claim]:
        if measure.tolerance:
            outcome.obstacle = "the solver knows no tolerance, and does not round as floats do"
        elif claim := asked.claim(measure):
            yield claim
        else:
            outcome.obstacle = "the question has a segment for each token"

    def progress(message: str) -> None:
        watcher.progress(f"{asked.id}: {message}")

    domain, judge = _domain(asked, measure), partial(asked.judge, measure)
    trials = Trials(domain, code, judge, call, limits, progress, outcome, claims, as_one_sentence)
    return search(trials, losses=watcher.losses if asked.id == "total" else ())


def _domain(asked: Asked, measure: Measure) -> Domain:
    return replace(asked.domain, kinds=asked.domain.kinds | measure.options)
