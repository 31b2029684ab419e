"""The properties that an audit asks of a segmentation measure.

Each takes the measure and cut points. It returns the pairs of segmentations whose values
break it, or nothing. The code is plain integer code, so that it runs on shadows too.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from .calls import FindingError, NotApplicableError, TooLargeError
from .families import PAIR, Family
from .parameters import POSITION, cuts
from .values import differ, exceeds

Cuts = list[int]
Breach = list[tuple[Cuts, Cuts]] | None
"""The pairs whose values, together, break a property."""


@dataclass(frozen=True)
class Measure:
    value: Callable[[Cuts, Cuts], Any]
    is_similarity: bool
    tolerance: float

    def above(self, one: Any, other: Any) -> bool:
        return exceeds(one, other, self.tolerance)

    def differs(self, one: Any, other: Any) -> bool:
        return differ(one, other, self.tolerance)

    def worse(self, one: tuple[Cuts, Cuts], other: tuple[Cuts, Cuts]) -> bool:
        better, poorer = (one, other) if self.is_similarity else (other, one)
        return self.above(self.value(*poorer), self.value(*better))

    def never_worse(self, one: tuple[Cuts, Cuts], other: tuple[Cuts, Cuts]) -> Breach:
        return [one, other] if self.worse(one, other) else None


@dataclass(frozen=True)
class Property:
    id: str
    sentence: str
    family: Family
    breach: Callable[..., Breach]


ONE = Family((cuts("reference"),))
ONE_AND_POSITION = Family((cuts("reference"), POSITION))
TRIPLE = Family((*PAIR.parameters, cuts("third")))
PAIR_AND_POSITION = Family((*PAIR.parameters, POSITION))
JOINED = replace(PAIR_AND_POSITION, caveat="once joined")
LONGEST_WITH_EVERY_CUT = 200
LONGEST_WITH_TIES = 12
"""In a longer sentence one token can weigh less than the tolerance, without being a tie."""
PROPERTIES: list[Property] = []


def _property(id: str, family: Family) -> Callable[[Callable[..., Breach]], Callable[..., Breach]]:
    def register(breach: Callable[..., Breach]) -> Callable[..., Breach]:
        PROPERTIES.append(Property(id, " ".join((breach.__doc__ or "").split()), family, breach))
        return breach

    return register


def _with(points: Cuts, position: int) -> Cuts:
    if position in points:
        raise NotApplicableError
    return sorted([*points, position])


@_property("total", PAIR)
def _total(measure: Measure, reference: Cuts, prediction: Cuts) -> Breach:
    """Gives a finite number on every input"""
    measure.value(reference, prediction)
    return None


@_property("equal-is-best", TRIPLE)
def _equal_is_best(measure: Measure, reference: Cuts, prediction: Cuts, third: Cuts) -> Breach:
    """Equal inputs get the best value"""
    return measure.never_worse((third, third), (reference, prediction))


@_property("only-equal-is-best", PAIR)
def _only_equal_is_best(measure: Measure, reference: Cuts, prediction: Cuts) -> Breach:
    """Any other prediction scores worse"""
    wrong, right = (reference, prediction), (reference, reference)
    if reference == prediction or measure.worse(wrong, right):
        return None
    if replace(measure, tolerance=0).worse(wrong, right) and reference[-1] > LONGEST_WITH_TIES:
        raise TooLargeError
    return [wrong, right]


@_property("symmetric", PAIR)
def _symmetric(measure: Measure, reference: Cuts, prediction: Cuts) -> Breach:
    """Symmetric"""
    pairs = [(reference, prediction), (prediction, reference)]
    return pairs if measure.differs(measure.value(*pairs[0]), measure.value(*pairs[1])) else None


@_property("triangle", TRIPLE)
def _triangle(measure: Measure, reference: Cuts, prediction: Cuts, third: Cuts) -> Breach:
    """Obeys the triangle inequality"""
    pairs = [(reference, prediction), (reference, third), (third, prediction)]
    direct, there, onward = (measure.value(*pair) for pair in pairs)
    if not measure.is_similarity:
        return pairs if measure.above(direct, there + onward) else None
    # A similarity's distance is what it falls short of the value on equal inputs.
    best = measure.value(third, third)
    return [*pairs, (third, third)] if measure.above(there + onward, direct + best) else None


@_property("not-negative", PAIR)
def _not_negative(measure: Measure, reference: Cuts, prediction: Cuts) -> Breach:
    """Never below 0"""
    pair = reference, prediction
    return [pair] if measure.above(0, measure.value(*pair)) else None


@_property("at-most-one", PAIR)
def _at_most_one(measure: Measure, reference: Cuts, prediction: Cuts) -> Breach:
    """Never above 1"""
    pair = reference, prediction
    return [pair] if measure.above(measure.value(*pair), 1) else None


@_property("at-most-length", PAIR)
def _at_most_length(measure: Measure, reference: Cuts, prediction: Cuts) -> Breach:
    """Never above the number of tokens"""
    pair = reference, prediction
    return [pair] if measure.above(measure.value(*pair), reference[-1]) else None


@_property("finer-prediction", PAIR_AND_POSITION)
def _finer_prediction(measure: Measure, reference: Cuts, prediction: Cuts, position: int) -> Breach:
    """Adding any predicted cut never hurts"""
    return measure.never_worse((reference, _with(prediction, position)), (reference, prediction))


@_property("correct-cut", PAIR_AND_POSITION)
def _correct_cut(measure: Measure, reference: Cuts, prediction: Cuts, position: int) -> Breach:
    """Adding a correct predicted cut never hurts"""
    is_correct = position in reference
    return _finer_prediction(measure, reference, prediction, position) if is_correct else None


@_property("finer-reference", PAIR_AND_POSITION)
def _finer_reference(measure: Measure, reference: Cuts, prediction: Cuts, position: int) -> Breach:
    """Adding any reference cut never helps"""
    return measure.never_worse((reference, prediction), (_with(reference, position), prediction))


@_property("additive", JOINED)
def _additive(measure: Measure, reference: Cuts, prediction: Cuts, position: int) -> Breach:
    """Adds up over joined sentences"""
    if not (0 < position < reference[-1] and position in reference and position in prediction):
        return None
    fronts = [[cut for cut in side if cut <= position] for side in (reference, prediction)]
    backs = [
        [cut - position for cut in side if cut >= position] for side in (reference, prediction)
    ]
    pairs = [(reference, prediction), (fronts[0], fronts[1]), (backs[0], backs[1])]
    whole, front, back = (measure.value(*pair) for pair in pairs)
    return pairs if measure.differs(whole, front + back) else None


def _shifted(points: Cuts, position: int, step: int) -> Cuts | None:
    """The cuts with the one at `position` moved, if there is one and it passes no other."""
    if position not in points[1:-1]:
        return None
    index = points.index(position)
    has_room = points[index - 1] < position + step < points[index + 1]
    return [*points[:index], position + step, *points[index + 1 :]] if has_room else None


@_property("shift-by-one", PAIR_AND_POSITION)
def _shift_by_one(measure: Measure, reference: Cuts, prediction: Cuts, position: int) -> Breach:
    """Moving a predicted cut one token changes it by at most 1"""
    if not (moved := _shifted(prediction, position, 1)):
        return None
    pairs = [(reference, prediction), (reference, moved)]
    change = measure.value(*pairs[0]) - measure.value(*pairs[1])
    return pairs if measure.above(abs(change), 1) else None


@_property("near-miss", ONE_AND_POSITION)
def _near_miss(measure: Measure, reference: Cuts, position: int) -> Breach:
    """A lone cut one token off is no worse than two off"""
    left_out = None  # A side on which the measure has no value must not hide the other.
    for step in -1, 1:
        near, far = _shifted(reference, position, step), _shifted(reference, position, 2 * step)
        try:
            if near and far and measure.worse((reference, near), (reference, far)):
                return [(reference, near), (reference, far)]
        except (FindingError, NotApplicableError) as error:
            left_out = error
    if left_out:
        raise left_out
    return None


@_property("one-segment-loses", ONE)
def _one_segment_loses(measure: Measure, reference: Cuts) -> Breach:
    """Wrongly predicting one segment scores worse"""
    return _only_equal_is_best(measure, reference, [0, reference[-1]])


@_property("all-cuts-lose", ONE)
def _all_cuts_lose(measure: Measure, reference: Cuts) -> Breach:
    """Wrongly predicting every cut scores worse"""
    if reference[-1] > LONGEST_WITH_EVERY_CUT:
        raise TooLargeError
    return _only_equal_is_best(measure, reference, list(range(reference[-1] + 1)))
