"""How the search puts the questions of the table of properties to a measure in any Python.

The statements are the very texts that the table proves. This module only gives them inputs, as cut
points that may be shadows, and numbers that compare within a tolerance.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from roughcut_spec import Segmentation, joined

from ...claims.measures.cells import Column, cell
from ...claims.measures.criticisms import QUESTIONS
from ...claims.measures.questions import Question
from ...verifier.claim import Claim, Origin, Verdict
from ...verifier.inputs import Values
from ...verifier.statements import state
from ..forms import Unchecked
from ..functions.pictures import abridged
from ..search.calls import Fault, Finding, FindingError, NotApplicableError, TooLargeError
from ..search.domains import SIDES, Domain, Instance
from ..search.kinds import Positions
from ..search.shadows import plain
from ..search.values import brief, exactly, exceeds
from .measure import Measure

Scored = list[tuple[Any, Any, Any]]
"""Calls of a measure: the reference, the prediction and the value."""

LONGEST_WITH_EVERY_CUT = 200
LONGEST_WITH_TIES = 12
"""In a longer sentence one token can weigh less than the tolerance, without being a tie."""


@dataclass(frozen=True, eq=False)
class _Rounded:
    """A value that equals any other within the tolerance."""

    value: Any
    tolerance: float
    size: int

    def __add__(self, other: "_Rounded") -> "_Rounded":
        return replace(self, value=self.value + other.value)

    def __sub__(self, other: "_Rounded") -> "_Rounded":
        return replace(self, value=self.value - other.value)

    def __abs__(self) -> "_Rounded":
        return replace(self, value=abs(self.value))

    def __le__(self, other: Any) -> bool:
        return not exceeds(self.value, _bare(other), self.tolerance)

    def __ge__(self, other: Any) -> bool:
        return not exceeds(_bare(other), self.value, self.tolerance)

    def __eq__(self, other: object) -> bool:
        return self <= other and self >= other

    def __lt__(self, other: "_Rounded") -> bool:
        if self >= other and self.value < other.value and self.size > LONGEST_WITH_TIES:
            raise TooLargeError
        return not self >= other


def _bare(number: Any) -> Any:
    return number.value if isinstance(number, _Rounded) else number


@dataclass(frozen=True)
class Property:
    question: Question
    domain: Domain
    inputs: Callable[[Instance], Iterable[Instance]]  # Of the question's text, for one instance.

    @property
    def id(self) -> str:
        return self.question.id

    def judge(self, measure: Measure, instance: Instance) -> Finding | None:
        scored: Scored = []

        def value(reference: Segmentation, prediction: Segmentation) -> Any:
            pair = list(reference.cuts), list(prediction.cuts)
            scored.append((*pair, measure.of(instance, *pair)))
            found, tolerance = exactly(scored[-1][2]), measure.tolerance
            is_exact = not tolerance or self.id == "total"  # That compares it with infinity.
            return found if is_exact else _Rounded(found, tolerance, instance["size"])

        text = self.question.text_for(value, measure.is_similarity)
        has_arisen = is_left_out = False  # An input without a value must not hide another.
        for inputs in self.inputs({name: instance[name] for name in self.domain.kinds}):
            scored.clear()
            values = {name: Unchecked(v) if type(v) is list else v for name, v in inputs.items()}
            try:
                statement = state(text, values)
            except FindingError as error:
                if self.id == "total":
                    raise
                if error.finding.fault is Fault.NO_RETURN:
                    raise TooLargeError from None
                measure.note_gap(instance)
                is_left_out = True
            except NotApplicableError:
                is_left_out = True
            else:
                if statement and not statement.returned:
                    return breach(plain(scored))
                has_arisen |= bool(scored)
        if is_left_out or not has_arisen:
            raise NotApplicableError
        return None

    def claim(self, measure: Measure) -> Claim | None:
        """Its cell in the table, unless the question itself has a segment for each token."""
        in_form, convert = measure.for_claims(), measure.convert

        def value(reference: Segmentation, prediction: Segmentation, **options: int) -> Any:
            return in_form(convert(reference), convert(prediction), **options)

        column = Column("audited", "the measure", value, measure.is_similarity)
        found = cell(column, self.question, Verdict.BOUNDED, Origin.USER)
        found.kinds = found.kinds | measure.options
        return None if self.inputs is _every_cut else found


def breach(scored: Scored) -> Finding:
    """The finding for some calls of a measure whose values, together, break a property."""
    calls = [f"{abridged(repr(a))}, {abridged(repr(b))} give {brief(n)}" for a, b, n in scored]
    data = [dict(zip(("reference", "prediction", "value"), each, strict=True)) for each in scored]
    listed = "; ".join(calls[:4] + ["..."] * (len(calls) > 4))
    return Finding(Fault.WRONG_VALUE, listed, {"values": data})


def as_one_sentence(values: Values) -> Values:
    """The inverse of `_split`, where a cell has two sentences."""
    if "next_reference" not in values:
        return values
    sides = {name: joined(values[name], values[f"next_{name}"]) for name in SIDES[:2]}
    return {**values, **sides, "position": values["reference"].length}


def _either_way(given: Instance) -> list[Instance]:
    return [{**given, "step": step} for step in (-1, 1)]


def _split(given: Instance) -> Iterator[Instance]:
    """Two sentences, where both sides have a cut at the position."""
    position, sides = given["position"], {name: given[name] for name in SIDES[:2]}
    if all(position in side[1:-1] for side in sides.values()):
        yield {name: [cut for cut in side if cut <= position] for name, side in sides.items()} | {
            f"next_{name}": [cut - position for cut in side if cut >= position]
            for name, side in sides.items()
        }


def _one_segment(given: Instance) -> list[Instance]:
    return [{**given, "prediction": [0, given["reference"][-1]]}]


def _every_cut(given: Instance) -> list[Instance]:
    if (size := given["reference"][-1]) > LONGEST_WITH_EVERY_CUT:
        raise TooLargeError
    return [{**given, "prediction": list(range(size + 1))}]


_ONE = Domain.of_segmentations(1)
_MADE = {
    "additive": (Domain.of_segmentations(2, position=Positions()).where("once joined"), _split),
    "one-segment-loses": (_ONE, _one_segment),
    "all-cuts-lose": (_ONE, _every_cut),
}
"""Questions whose assumptions few inputs meet, so that these are made and not drawn."""


def _asked(question: Question) -> Property:
    if question.id in _MADE:
        return Property(question, *_MADE[question.id])
    names = inspect.signature(question.text_for(max, False)).parameters
    kinds = Domain.of_segmentations(3, position=Positions()).kinds
    domain = Domain({name: kind for name, kind in kinds.items() if name in names})
    return Property(question, domain, _either_way if "step" in names else lambda given: [given])


PROPERTIES = [_asked(question) for question in QUESTIONS.values()]
