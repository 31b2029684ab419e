"""Which properties a user's own segmentation measure has."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...publishing.citing.phrases import plain
from ...publishing.citing.rows import Rows, rows_for
from ...publishing.drawing import printable
from ...publishing.property_table import paragraph, under_its_row
from ...verifier.claim import Claim, Verdict
from ...verifier.inputs import Values
from ..forms import Form
from ..functions.reports import FORMAT_VERSION, outcome_data, scope_of, verdict_of
from ..loading import name_of
from ..options import AuditOptions, Watcher
from ..search.calls import Fault, Finding, Function
from ..search.domains import Instance
from ..search.stages import search
from ..search.trials import Effort, Trials
from .measure import Measure
from .own_questions import OwnProperty, own_properties
from .questions import PROPERTIES, Property, as_one_sentence

Asked = Property | OwnProperty
MOST_TOKENS = 6
"""Unless the user asks for more, since there are many questions."""


class Audit(Trials):
    """One question, put to one measure."""

    def __init__(self, asked: Asked, measure: Measure) -> None:
        domain = replace(asked.domain, kinds=asked.domain.kinds | measure.options)
        code = [measure.subject.function, measure.call.options.precondition]
        super().__init__(domain, [*code, getattr(asked, "condition", None)], measure.call)
        self.asked, self.measure = asked, measure
        self.effort = Effort(patterns=0.03, slow_call=0.01)

    def judge(self, instance: Instance) -> Finding | None:
        return self.asked.judge(self.measure, instance)

    def claims(self) -> Iterator[Claim]:
        if self.measure.tolerance:
            self.outcome.obstacle = "the solver knows no tolerance, and does not round as floats do"
        elif claim := self.asked.claim(self.measure):
            yield claim
        else:
            self.outcome.obstacle = "the question has a segment for each token"

    def inputs_of(self, values: Values) -> Values:
        return as_one_sentence(values)

    def progress(self, stage: str) -> None:
        super().progress(f"{self.asked.id}: {stage}")


@dataclass(frozen=True, repr=False)
class AuditResult:
    """The outcome of `audit`. `str` gives the table, and `to_dict` its JSON."""

    _measure: Measure
    _rows: list[Audit]

    @property
    def verdicts(self) -> dict[str, str]:
        """`bounded`, `refuted` or `unknown`, for each property by its id."""
        return {row.asked.id: str(verdict_of(row.outcome)) for row in self._rows}

    @cached_property
    def _asked(self) -> Rows:
        questions = [row.asked.question for row in self._rows if isinstance(row.asked, Property)]
        return rows_for(questions, {self._measure.is_similarity})

    def _statement(self, asked: Asked) -> str:
        if isinstance(asked, OwnProperty):
            return asked.sentence
        return plain(self._asked.formulas[asked.question])

    def to_dict(self) -> dict[str, Any]:
        measure, precondition = self._measure, self._measure.precondition
        rows = [
            {"id": row.asked.id, "statement": self._statement(row.asked)}
            | outcome_data(row.outcome, row.domain)
            for row in self._rows
        ]
        data = {
            "format_version": FORMAT_VERSION,
            "function": name_of(measure.subject.function),
            "direction": "similarity" if measure.is_similarity else "error",
            "tolerance": measure.tolerance,
            "precondition": precondition and name_of(precondition.function),
            "inputs_left_out": measure.has_gaps,
            "properties": rows,
            "key": plain(self._asked.key),
        }
        copied: dict[str, Any] = json.loads(json.dumps(data))
        return copied

    def __repr__(self) -> str:
        return f"<AuditResult of {name_of(self._measure.subject.function)}>"

    def __str__(self) -> str:
        measure, width = self._measure, max(len(row.asked.id) for row in self._rows)
        kind = "a similarity: higher" if measure.is_similarity else "an error: lower"
        lines = [f"{name_of(measure.subject.function)}, taken as {kind} is better", ""]
        for row in self._rows:
            answer = {Verdict.BOUNDED: "yes", Verdict.REFUTED: "no"}.get(
                verdict_of(row.outcome), "?"
            )
            lines.append(f"{row.asked.id:<{width}}  {answer:<3}  {_evidence(row)}")
            lines += under_its_row(self._statement(row.asked))
        notes = [
            '"yes" holds within the scope beside it, and is not known beyond.',
            'Beside "no" stand the calls that show it, each on a reference and a prediction.',
        ]
        if measure.tolerance:
            notes.append(
                f"Values within {measure.tolerance:g}, absolute or relative, count as equal."
            )
        obstacles = [row.outcome.obstacle for row in self._rows if not row.outcome.counterexample]
        if obstacles and all(obstacles):
            notes.append(f"The symbolic search is not exhaustive: {obstacles[0]}")
        return printable("\n".join([*lines, "", *notes, "", paragraph(plain(self._asked.key))]))


def _evidence(row: Audit) -> str:
    if not (found := row.outcome.counterexample):
        return scope_of(row.outcome, row.domain)
    if found.finding.fault is Fault.WRONG_VALUE:
        return found.finding.detail
    return (
        f"on {found.instance['reference']}, {found.instance['prediction']}: {found.finding.detail}"
    )


def audit_measure(function: Function, watcher: Watcher, options: AuditOptions) -> AuditResult:
    questions: list[Asked] = [*PROPERTIES]
    questions += own_properties(options.properties, taken={each.id for each in PROPERTIES})
    if options.max_tokens is None:
        options = replace(options, max_tokens=MOST_TOKENS)
    measure = Measure(function, options, watcher)
    first, *others = rows = [Audit(each, measure) for each in questions]
    for index, row in enumerate(rows):
        share = (measure.call.end - time.monotonic()) / min(len(rows) - index, 5)
        search(row, share, losses=watcher.losses if row is first else ())
        row.domain = row.domain.where(
            "with one type and no O" * (options.form == Form.BIO),
            f"where {name_of(options.precondition)} holds" if options.precondition else "",
        )
    measure.has_gaps |= first.outcome.counterexample is not None
    for row in others:
        # The solver passes over inputs without a value, unless the first question ruled them out.
        is_further = (row.outcome.max_segments or 0) > (first.outcome.max_segments or 0)
        row.domain = row.domain.where("where it gives a number" * (measure.has_gaps or is_further))
    return AuditResult(measure, rows)
