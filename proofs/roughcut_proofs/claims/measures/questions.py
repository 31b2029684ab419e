"""What is asked of a segmentation measure, by `roughcut properties` and `roughcut audit` alike.

Given a measure, each function here returns the text of a claim. Its `options` are the measure's
window or tolerance, so the claim is about all of them. Every question but the first speaks only
of inputs on which the measure has a value.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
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
    label: str
    text_for: Asking  # Takes the measure, and whether higher is better.
    source: str = ""


def asking(questions: list[Question]) -> Callable[..., Callable[[Asking], Asking]]:
    """A decorator that adds a question to the list, under its function's name."""

    def question(label: str, source: str = "") -> Callable[[Asking], Asking]:
        def register(text_for: Asking) -> Asking:
            questions.append(Question(text_for.__name__.replace("_", "-"), label, text_for, source))
            return text_for

        return register

    return question


GENERAL: list[Question] = []
question = asking(GENERAL)


def has_value(value: Fraction | None) -> bool:
    return if_defined(lambda _: Fraction(0), value) == 0


def no_worse(one: Fraction, other: Fraction, is_similarity: bool) -> bool:
    return one >= other if is_similarity else one <= other


def worse(one: Fraction, other: Fraction, is_similarity: bool) -> bool:
    return one < other if is_similarity else one > other


@question("Gives a finite number on every input")
def total(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        """The measure has a value on any two segmentations of a sentence."""
        return has_value(show("value", measure(reference, prediction, **options)))

    return text


@question("Equal inputs get the best value")
def equal_is_best(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, third: Segmentation, **options: int
    ) -> bool:
        """The measure scores no pair better than a segmentation against itself."""
        equal = show("third against itself", defined(measure(third, third, **options)))
        other = show("prediction", defined(measure(reference, prediction, **options)))
        return no_worse(equal, other, is_similarity)

    return text


@question("Any other prediction scores worse")
def only_equal_is_best(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        """The measure scores every wrong prediction worse than the right one."""
        assume(reference != prediction)
        wrong = show("wrong prediction", defined(measure(reference, prediction, **options)))
        right = show("right prediction", defined(measure(reference, reference, **options)))
        return worse(wrong, right, is_similarity)

    return text


@question("Symmetric")
def symmetric(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        """The measure stays the same when the reference and the prediction are swapped."""
        forward = show("value", defined(measure(reference, prediction, **options)))
        swapped = show("swapped", defined(measure(prediction, reference, **options)))
        return forward == swapped

    return text


@question("Obeys the triangle inequality")
def triangle(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, third: Segmentation, **options: int
    ) -> bool:
        """The measure obeys the triangle inequality.

        The distance of a similarity is what it falls short of its value on equal inputs.
        """
        direct = show("direct", defined(measure(reference, prediction, **options)))
        there = show("to the third", defined(measure(reference, third, **options)))
        onward = show("from the third", defined(measure(third, prediction, **options)))
        return (
            there + onward <= direct + defined(measure(third, third, **options))
            if is_similarity
            else direct <= there + onward
        )

    return text


@question("Never below 0")
def not_negative(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        """The measure is never below 0."""
        return show("value", defined(measure(reference, prediction, **options))) >= 0

    return text


@question("Never above 1")
def at_most_one(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        """The measure is never above 1."""
        return show("value", defined(measure(reference, prediction, **options))) <= 1

    return text


@question("Never above the number of tokens")
def at_most_length(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        """The measure is never above the number of tokens."""
        value = show("value", defined(measure(reference, prediction, **options)))
        return value <= reference.length

    return text


@question("Adding any predicted cut never hurts")
def finer_prediction(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, position: int, **options: int
    ) -> bool:
        """The measure never gets worse when a cut is added to the prediction."""
        assume(can_add_cut(prediction, position))
        finer = with_cut(prediction, position)
        after = show("with the cut", defined(measure(reference, finer, **options)))
        before = show("without it", defined(measure(reference, prediction, **options)))
        return no_worse(after, before, is_similarity)

    return text


@question("Adding a correct predicted cut never hurts")
def correct_cut(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, position: int, **options: int
    ) -> bool:
        """The measure never gets worse when a cut of the reference is added to the prediction."""
        assume(has_cut(reference, position))
        assume(can_add_cut(prediction, position))
        finer = with_cut(prediction, position)
        after = show("with the cut", defined(measure(reference, finer, **options)))
        before = show("without it", defined(measure(reference, prediction, **options)))
        return no_worse(after, before, is_similarity)

    return text


@question("Adding any reference cut never helps")
def finer_reference(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, position: int, **options: int
    ) -> bool:
        """The measure never gets better when a cut is added to the reference."""
        assume(can_add_cut(reference, position))
        finer = with_cut(reference, position)
        before = show("without the cut", defined(measure(reference, prediction, **options)))
        after = show("with it", defined(measure(finer, prediction, **options)))
        return no_worse(before, after, is_similarity)

    return text


@question("Adds up over joined sentences")
def additive(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation,
        prediction: Segmentation,
        next_reference: SecondSentence,
        next_prediction: SecondSentence,
        **options: int,
    ) -> bool:
        """The measure of two sentences joined is the sum of its values on each."""
        gold, guess = joined(reference, next_reference), joined(prediction, next_prediction)
        whole = show("joined", defined(measure(gold, guess, **options)))
        front = show("first", defined(measure(reference, prediction, **options)))
        back = show("second", defined(measure(next_reference, next_prediction, **options)))
        return whole == front + back

    return text


@question("Moving a predicted cut by one token, to where none was, changes it by at most 1")
def shift_by_one(measure: Measure, is_similarity: bool) -> Text:
    def text(
        reference: Segmentation, prediction: Segmentation, position: int, **options: int
    ) -> bool:
        """The measure changes by at most 1 when a predicted cut moves by one token, to where
        there was no cut.
        """
        assume(can_move_cut(prediction, position, 1))
        moved = with_cut_moved(prediction, position, 1)
        before = show("before the move", defined(measure(reference, prediction, **options)))
        after = show("after it", defined(measure(reference, moved, **options)))
        return abs(before - after) <= 1

    return text


@question("A lone cut one token off is no worse than two off, in the same segment")
def near_miss(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, position: int, step: int, **options: int) -> bool:
        """The measure scores a lone cut that is one token off no worse than two off.

        Both lie on the same side of the right place, and short of the next cut.
        """
        assume(step == -1 or step == 1)
        assume(can_move_cut(reference, position, 2 * step))
        one_off = with_cut_moved(reference, position, step)
        two_off = with_cut_moved(reference, position, 2 * step)
        near = show("one token off", defined(measure(reference, one_off, **options)))
        far = show("two off", defined(measure(reference, two_off, **options)))
        return no_worse(near, far, is_similarity)

    return text


@question("Wrongly predicting one segment scores worse")
def one_segment_loses(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        """The measure scores a wrong prediction of one segment worse than the right prediction."""
        assume(prediction.size == 1)
        assume(reference != prediction)
        wrong = show("one segment", defined(measure(reference, prediction, **options)))
        right = show("right prediction", defined(measure(reference, reference, **options)))
        return worse(wrong, right, is_similarity)

    return text


@question("Wrongly predicting every cut scores worse")
def all_cuts_lose(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, **options: int) -> bool:
        """The measure scores a wrong prediction of every cut worse than the right prediction."""
        assume(prediction.size == prediction.length)
        assume(reference != prediction)
        wrong = show("every cut", defined(measure(reference, prediction, **options)))
        right = show("right prediction", defined(measure(reference, reference, **options)))
        return worse(wrong, right, is_similarity)

    return text
