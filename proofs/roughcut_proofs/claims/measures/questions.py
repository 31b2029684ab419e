"""What is asked of a segmentation measure, by `roughcut properties` and `roughcut audit` alike.

Given a measure, each function here returns the text of a claim. Its `options` are the measure's
window or tolerance, so the claim is about all of them. Every question but the first speaks only
of inputs on which the measure has a value.

No question has words of its own, which could say more than it: it is printed as its formula.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import Any

from roughcut_spec import (
    Segmentation,
    can_add_cut,
    can_move_cut,
    has_cut,
    joined,
    with_cut,
    with_cut_moved,
)
from roughcut_spec.vocabulary import if_defined

from ...verifier.claim import Text
from ...verifier.inputs import SecondSentence
from ...verifier.statements import assume, defined, show

Measure = Callable[..., Any]
Asking = Callable[[Measure, bool], Text]


@dataclass(frozen=True, eq=False)
class Question:
    id: str
    text_for: Asking  # Takes the measure, and whether higher is better.
    source: str = ""


def asking(questions: list[Question]) -> Callable[..., Callable[[Asking], Asking]]:
    """A decorator that adds a question to the list, under its function's name."""

    def question(source: str = "") -> Callable[[Asking], Asking]:
        def register(text_for: Asking) -> Asking:
            questions.append(Question(text_for.__name__.replace("_", "-"), text_for, source))
            return text_for

        return register

    return question


GENERAL: list[Question] = []
question = asking(GENERAL)


def has_value(value: Fraction | None) -> bool:
    return if_defined(lambda number: Fraction(0) if -inf < number < inf else None, value) == 0


def no_worse(one: Fraction, other: Fraction, is_similarity: bool) -> bool:
    return one >= other if is_similarity else one <= other


def worse(one: Fraction, other: Fraction, is_similarity: bool) -> bool:
    return one < other if is_similarity else one > other


@question()
def total(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        return has_value(show("value", measure(reference, prediction, **options)))

    return text


@question()
def equal_is_best(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, third: Segmentation, **options: int
    ) -> bool:
        equal = show("third against itself", defined(measure(third, third, **options)))
        other = show("prediction", defined(measure(reference, prediction, **options)))
        return no_worse(equal, other, is_similarity)

    return text


@question()
def only_equal_is_best(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        assume(reference != prediction)
        wrong = show("wrong prediction", defined(measure(reference, prediction, **options)))
        right = show("right prediction", defined(measure(reference, reference, **options)))
        return worse(wrong, right, is_similarity)

    return text


@question()
def symmetric(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        forward = show("value", defined(measure(reference, prediction, **options)))
        swapped = show("swapped", defined(measure(prediction, reference, **options)))
        return forward == swapped

    return text


@question()
def triangle(measure: Measure, is_similarity: bool) -> Text:
    # The distance of a similarity is what it falls short of its value on equal inputs.
    def text(
        reference: Segmentation, prediction: Segmentation, third: Segmentation, **options: int
    ) -> bool:
        direct = show("direct", defined(measure(reference, prediction, **options)))
        there = show("to the third", defined(measure(reference, third, **options)))
        onward = show("from the third", defined(measure(third, prediction, **options)))
        return (
            there + onward <= direct + defined(measure(third, third, **options))
            if is_similarity
            else direct <= there + onward
        )

    return text


@question()
def not_negative(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        return show("value", defined(measure(reference, prediction, **options))) >= 0

    return text


@question()
def at_most_one(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        return show("value", defined(measure(reference, prediction, **options))) <= 1

    return text


@question()
def at_most_length(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        value = show("value", defined(measure(reference, prediction, **options)))
        return value <= reference.length

    return text


@question()
def finer_prediction(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, position: int, **options: int
    ) -> bool:
        assume(can_add_cut(prediction, position))
        finer = with_cut(prediction, position)
        after = show("with the cut", defined(measure(reference, finer, **options)))
        before = show("without it", defined(measure(reference, prediction, **options)))
        return no_worse(after, before, is_similarity)

    return text


@question()
def correct_cut(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, position: int, **options: int
    ) -> bool:
        assume(has_cut(reference, position))
        assume(can_add_cut(prediction, position))
        finer = with_cut(prediction, position)
        after = show("with the cut", defined(measure(reference, finer, **options)))
        before = show("without it", defined(measure(reference, prediction, **options)))
        return no_worse(after, before, is_similarity)

    return text


@question()
def finer_reference(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, position: int, **options: int
    ) -> bool:
        assume(can_add_cut(reference, position))
        finer = with_cut(reference, position)
        before = show("without the cut", defined(measure(reference, prediction, **options)))
        after = show("with it", defined(measure(finer, prediction, **options)))
        return no_worse(before, after, is_similarity)

    return text


@question()
def additive(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation,
        prediction: Segmentation,
        next_reference: SecondSentence,
        next_prediction: SecondSentence,
        **options: int,
    ) -> bool:
        gold, guess = joined(reference, next_reference), joined(prediction, next_prediction)
        whole = show("joined", defined(measure(gold, guess, **options)))
        front = show("first", defined(measure(reference, prediction, **options)))
        back = show("second", defined(measure(next_reference, next_prediction, **options)))
        return whole == front + back

    return text


@question()
def shift_by_one(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, position: int, **options: int
    ) -> bool:
        assume(can_move_cut(prediction, position, 1))
        moved = with_cut_moved(prediction, position, 1)
        before = show("before the move", defined(measure(reference, prediction, **options)))
        after = show("after it", defined(measure(reference, moved, **options)))
        return abs(before - after) <= 1

    return text


@question()
def near_miss(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, position: int, step: int, **options: int) -> bool:
        assume(step == -1 or step == 1)
        assume(can_move_cut(reference, position, 2 * step))
        one_off = with_cut_moved(reference, position, step)
        two_off = with_cut_moved(reference, position, 2 * step)
        near = show("one token off", defined(measure(reference, one_off, **options)))
        far = show("two off", defined(measure(reference, two_off, **options)))
        return no_worse(near, far, is_similarity)

    return text


@question()
def one_segment_loses(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        assume(prediction.size == 1)
        assume(reference != prediction)
        wrong = show("one segment", defined(measure(reference, prediction, **options)))
        right = show("right prediction", defined(measure(reference, reference, **options)))
        return worse(wrong, right, is_similarity)

    return text


@question()
def all_cuts_lose(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        assume(prediction.size == prediction.length)
        assume(reference != prediction)
        wrong = show("every cut", defined(measure(reference, prediction, **options)))
        right = show("right prediction", defined(measure(reference, reference, **options)))
        return worse(wrong, right, is_similarity)

    return text
