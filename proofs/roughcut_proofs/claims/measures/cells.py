"""A measure as a column of the table, and one question about it as a claim."""

import inspect
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, product
from typing import Any

from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import is_symbolic
from roughcut_spec.vocabulary.ratios import Maybe

from ...kernel.formulas import INT, Node, postorder
from ...kernel.smtlib import parts
from ...kernel.terms import lift, term
from ...lemmas.edits import adding_a_cut, joining_sentences, moving_a_cut, room_on_the_way
from ...lemmas.ratios import division_keeps_order, share_of_whole
from ...lemmas.segments import token_has_segment
from ...tactics.declaring import DeclaredClaim, OpenClaim
from ...tactics.reasoning import Fact, Facts
from ...tactics.words import everywhere
from ...translator.boundary import unload
from ...translator.calls import call
from ...verifier.claim import Bounds, Origin, Text, Verdict
from ...verifier.goals import Goal
from ...verifier.inputs import Kind, Tolerance, Values, Window, kind_of
from ...verifier.statements import state
from ..background import claim
from .criticisms import QUESTIONS
from .questions import Measure, Question

OPTIONS = {"k": Window, "tolerance": Tolerance}
"""A measure's parameters of these names range over all their values."""

Reason = Callable[..., Facts]


def _no_facts(*_: object, **__: object) -> Facts:
    return []


@dataclass(frozen=True, eq=False)
class Column:
    id: str
    title: str
    measure: Measure
    is_similarity: bool = False
    has_a_value: Reason = _no_facts  # Why the measure raises no error on two segmentations.

    @property
    def options(self) -> list[str]:
        return [name for name in inspect.signature(self.measure).parameters if name in OPTIONS]

    def text_for(self, question: Question) -> Text:
        text = question.text_for(self.measure, self.is_similarity)
        text.__doc__ = f"The question `{question.id}`, asked of {self.title}."
        text.__name__ = question.text_for.__name__
        return text


@dataclass(frozen=True, eq=False)
class Cell:
    """The place of a claim in the table."""

    claim: DeclaredClaim
    column: Column
    question: Question
    _scored: dict[object, tuple[Values, list[Any]]] = field(default_factory=dict, compare=False)

    def kinds(self) -> dict[str, Kind]:
        *inputs, _ = inspect.signature(self.claim.text).parameters.values()
        annotations = {each.name: each.annotation for each in inputs}
        annotations |= {name: OPTIONS[name] for name in self.column.options}
        return {name: kind_of(name, annotation) for name, annotation in annotations.items()}

    def scored(self, values: Values) -> list[tuple[Segmentation, Segmentation, Any]]:
        """Each pair that the question gives to the measure, with its value."""
        key = self.claim.reading, *map(id, values.values())
        if key not in self._scored:  # A proof asks several times. The values keep their ids.
            self._scored[key] = values, self._calls(values)
        return self._scored[key][1]

    def _calls(self, values: Values) -> list[tuple[Segmentation, Segmentation, Any]]:
        calls = []

        def measure(reference: Segmentation, prediction: Segmentation, **options: int) -> Any:
            value = self.column.measure(reference, prediction, **options)
            calls.append((reference, prediction, value))
            return value

        def model(*given: Any, **options: Any) -> Any:
            value = call(self.column.measure, *given, **options)
            calls.append(unload((*given, value)))
            return value

        text = self.question.text_for(measure, self.column.is_similarity)
        if is_symbolic(values["reference"].cuts.size):
            noting = copy(self.claim)
            noting.text = text
            noting.translated(values, noting.reading, models={measure: model})
        else:
            state(text, values)
        return calls

    def on_each_pair(self, reason: Callable[..., Facts], values: Values) -> Facts:
        options = [values[name] for name in self.column.options]
        return [reason(one, other, *options) for one, other, _ in self.scored(values)]

    def _segments_of_tokens(self, goal: Goal) -> Facts:
        """That each token which the text looks up lies in a segment."""
        needs = [*map(lift, goal.stated.needs)]
        looked_up = set(everywhere(needs, "first"))
        tokens = [term(each) for each in postorder(needs, parts) if _is_integer_variable(each)]
        sides = {id(side): side for call in self.scored(goal.unknowns) for side in call[:2]}
        return [
            token_has_segment(side, token)
            for side, token in product(sides.values(), tokens)
            if lift(side.segment_of[token]) in looked_up
        ]

    def on_needs(self, goal: Goal) -> Facts:
        return [
            edits_are_valid(self.question, goal.unknowns),
            self.on_each_pair(self.column.has_a_value, goal.unknowns),
            self._segments_of_tokens(goal),
        ]


def _is_integer_variable(node: Node) -> bool:
    return node.operator == "variable" and node.sort == INT


def edits_are_valid(question: Question, values: Values) -> Facts:
    """That what the question makes of its inputs are segmentations of the same tokens."""
    reference, position, step = (
        values["reference"],
        values.get("position", 0),
        values.get("step", 0),
    )
    match question.id:
        case "finer-prediction" | "correct-cut":
            return adding_a_cut(values["prediction"], position)
        case "finer-reference" | "false-cut-loses":
            return adding_a_cut(reference, position)
        case "miss-like-false-cut" | "size-blind":
            return [adding_a_cut(each, position) for each in (reference, values["third"])]
        case "edge-blind":
            return [adding_a_cut(reference, each) for each in (position, position + 1)]
        case "shift-by-one":
            return moving_a_cut(values["prediction"], position, 1)
        case "near-miss":
            moves = [moving_a_cut(reference, position, each) for each in (step, 2 * step)]
            return [moves, room_on_the_way(reference, position, 2 * step, step)]
        case "near-miss-like-false-cut":
            return [
                moving_a_cut(reference, position, step),
                room_on_the_way(reference, position, step, step),
                adding_a_cut(reference, position + step),
            ]
        case "additive":
            sides = "reference", "prediction"
            return [joining_sentences(values[side], values[f"next_{side}"]) for side in sides]
    return []


def _on_shares(values: list[Any]) -> Facts:
    """The algebra that leads from counts to the ratios made of them."""
    shares = dict.fromkeys(lift(each.value) for each in values if isinstance(each, Maybe))
    counts = [tuple(map(term, share.arguments)) for share in shares]
    ordered = (division_keeps_order(*one[:1], *other) for one, other in combinations(counts, 2))
    return [*(share_of_whole(*each) for each in counts), *ordered]


def cell(column: Column, question: Question, expected: Verdict, origin: Origin) -> DeclaredClaim:
    declare = claim(
        f"table-{column.id}-{question.id}",
        origin=origin,
        source=question.source,
        expected=expected,
        bounds=_bounds(question),
    )
    declared = declare(column.text_for(question))
    # Any instance will do that meets the assumptions, which say that the measure has a value.
    declared.needs_witness = False
    declared.cell = place = Cell(declared, column, question)
    declared.kinds, declared.on_needs = place.kinds(), place.on_needs
    # A hundred more premises would slow every search. `proof.use` still takes a cell.
    declared.laws = []
    return declared


def _bounds(question: Question) -> Bounds:
    """The least enumeration that meets the question's assumptions."""
    sizes = {"additive": 2, "near-miss": 4, "size-blind": 4}
    return Bounds(
        enumerated=sizes.get(question.id, 3),
        searched=3 if question.id == "additive" else 5,
        segments=3,
    )


@dataclass(frozen=True)
class Answers:
    """The claims of one of our columns, to which its module attaches the reasons."""

    cells: dict[str, DeclaredClaim]
    basics: Reason  # What is known of the measure on any pair.

    @staticmethod
    def declared(column: Column, module: str, basics: Reason, lacks: set[str]) -> "Answers":
        """What the measure `lacks` is expected to be refuted, and the rest to be proved."""
        answers = Answers({}, basics)
        for id, question in QUESTIONS.items():
            expected = Verdict.REFUTED if id in lacks else Verdict.PROVED
            declared = answers.cells[id] = cell(column, question, expected, Origin.OURS)
            declared.text.__module__ = module  # The catalogue lists claims by their modules.
            if id not in lacks:
                answers.because("what holds of every pair is enough", id)(_no_facts)
        return answers

    def because(self, why: str, *ids: str) -> Callable[[Reason], Reason]:
        """Prove cells from the basics, and from the facts that a function of the inputs gives."""

        def argument(cell: Cell, reason: Reason, proof: OpenClaim, **values: Any) -> Fact:
            return proof.show(
                why,
                proof.goal,
                reason(proof, *values.values()),
                edits_are_valid(cell.question, values),
                cell.on_each_pair(partial(self.basics, proof), values),
                _on_shares([value for *_, value in cell.scored(values)]),
            )

        def attach(reason: Reason) -> Reason:
            for id in ids:
                self.cells[id].proof(partial(argument, self.cells[id].cell, reason))
            return reason

        return attach
