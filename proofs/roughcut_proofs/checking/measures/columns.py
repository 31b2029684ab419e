"""A user's own measure as a column of the table of properties."""

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain
from types import FunctionType
from typing import Any

from roughcut import InputError
from roughcut_spec import Segmentation, with_cut

from ...claims.catalogue import claims
from ...claims.measures.cells import OPTIONS, Cell, Column, cell, edits_are_valid
from ...claims.measures.criticisms import QUESTIONS
from ...kernel.theorems import NotProvedError
from ...lemmas.edited_matchings import one_step_costs_one
from ...lemmas.edits import added_cut_refines, every_cut_or_none, moved_cut_is_missed
from ...publishing.explanation import assumptions_written
from ...tactics.declaring import DeclaredClaim
from ...tactics.laws import bindings_for
from ...tactics.reasoning import Facts
from ...tactics.strategy import Strategy
from ...verifier.cases import survey
from ...verifier.claim import Origin, Verdict
from ...verifier.inputs import Values
from ...verifier.sizes import SECOND_TOKENS, TOKENS, Shape
from ..loading import load_function, name_of
from ..options import AuditOptions, Watcher
from ..search.calls import replay_limit
from ..search.stages import search
from .auditing import Audit
from .measure import Measure
from .questions import PROPERTIES, Property

SECONDS_TO_SEARCH = 60
_WRONG_PREDICTIONS = "one-segment-loses", "all-cuts-lose", "false-cut-loses"
"""Rows that are cases of "Any other prediction scores worse"."""


def _on_edits(question: str, values: Values) -> Facts:
    """What the prover cannot find out about an added or a moved cut."""
    reference, position, step = (
        values["reference"],
        values.get("position", 0),
        values.get("step", 1),
    )
    edited = reference if question == "finer-reference" else values.get("prediction", reference)
    match question:
        case "finer-prediction" | "correct-cut" | "finer-reference" | "false-cut-loses":
            return added_cut_refines(edited, position)
        case "edge-blind":
            return [added_cut_refines(edited, each) for each in (position, position + 1)]
        case "shift-by-one" | "near-miss" | "near-miss-like-false-cut":
            missed = moved_cut_is_missed(edited, position, 2 * step)
            return [one_step_costs_one(edited, position, step), missed]
        case "one-segment-loses" | "all-cuts-lose":
            return every_cut_or_none(reference, edited)
    return []


def own_cells(address: str, direction: str | None, taken: set[str]) -> list[DeclaredClaim]:
    """The claims of a column. `taken` holds the ids of the cells before it, and gains its own."""
    measure = load_function(address)
    _require_a_measure(measure, address)
    name = name_of(measure)
    id = "-".join(re.findall(r"[a-z0-9]+", name.lower())) or "measure"
    # Measures called `cost` and `cost_only` would both have a cell `cost-only-equal-is-best`.
    while {f"table-{id}-{question}" for question in QUESTIONS} & {*taken, *claims()}:
        id = f"own-{id}"
    column = Column(id, name, measure)
    if any(assumptions_written(cell(column, QUESTIONS["total"], Verdict.BOUNDED, Origin.USER))):
        raise InputError(
            f"{address} must not use `assume` or `defined`, which would narrow every answer; "
            "where it has no value, return None"
        )
    # The verdict itself tries the small cases, and asks the solver.
    options = AuditOptions(
        form="segmentation", direction=direction, budget=10**6, max_tokens=1, max_segments=0
    )
    called = Measure(measure, options, Watcher(), column.options)
    _require_numbers(called, address)
    is_similarity = called.is_similarity
    column = Column(id, name, measure, is_similarity)
    cells = [cell(column, each, Verdict.BOUNDED, Origin.USER) for each in QUESTIONS.values()]
    for each, asked in zip(cells, PROPERTIES, strict=True):
        each.suspects = partial(_suspects, asked, called)
        # "Wherever it has a value" would be no answer to the first question.
        each.is_automatic, each.must_be_total = True, each.cell.question.id == "total"
        # Running the measure refutes a cell far sooner than the prover gives up on it.
        sides = sum(bool(kind.dimensions) for kind in each.kinds.values())
        each.bounds = replace(each.bounds, enumerated=min(each.bounds.searched, 7 - sides))
        each.conditions = called.subject.conventions
        each.home, each.time_limit = measure.__code__.co_filename, replay_limit
        Strategy(known=partial(_known, each.cell, cells)).attach(each)
    taken.update(each.id for each in cells)
    return cells


def _known(asked: Cell, cells: list[DeclaredClaim], /, **values: Any) -> Facts:
    facts = [edits_are_valid(asked.question, values), _on_edits(asked.question.id, values)]
    if asked.question.id in _WRONG_PREDICTIONS:
        general = next(each for each in cells if each.cell.question.id == "only-equal-is-best")
        reference, second, *options = values.values()
        given = reference, with_cut(reference, second) if "position" in values else second, *options
        if not survey(general, general.bounds.enumerated).counterexample:
            with suppress(NotProvedError):
                facts.append(general.fact().instance(bindings_for(general.id, general.goal, given)))
    return facts


def _require_a_measure(measure: object, address: str) -> None:
    if type(measure) is not FunctionType:
        raise InputError(f"{address} must be a plain function, without a decorator")
    signature = inspect.signature(measure)
    try:
        signature.bind(0, 0, **{name: 0 for name in OPTIONS if name in signature.parameters})
    except TypeError:
        raise InputError(
            f"{address} must take a reference and a prediction, and may take `k` for a window "
            "and `tolerance`; give any other parameter a default"
        ) from None


def _require_numbers(measure: Measure, address: str) -> None:
    domain, function = measure.subject.domain, measure.subject.function
    for instance in chain(domain.small(3), domain.small(4)):
        arguments, value = measure.subject.arguments(instance), None
        with suppress(Exception):  # The verdicts will say what it raised, and where.
            value = function(arguments.pop("reference"), arguments.pop("prediction"), **arguments)
        if value is not None and type(value) not in (int, float, Fraction):
            raise InputError(f"{address} must return a number or None, but returns {value!r}")


def _suspects(asked: Property, measure: Measure) -> Iterator[tuple[Values, Shape]]:
    """What an audit finds, as the inputs of the cell."""
    if found := search(Audit(asked, measure), SECONDS_TO_SEARCH).counterexample:
        given = {name: data for name, data in found.instance.items() if name != "size"}
        for inputs in asked.inputs(given):
            values = {n: Segmentation(v) if type(v) is list else v for n, v in inputs.items()}
            values |= {name: given[name] for name in measure.options}
            sides = {TOKENS: "reference", SECOND_TOKENS: "next_reference"}
            yield values, Shape({d: values[n].length for d, n in sides.items() if n in values})
