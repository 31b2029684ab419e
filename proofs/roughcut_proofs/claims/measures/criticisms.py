"""The published criticisms of Pk and WindowDiff, as questions that any measure can be asked.

The authors argue from examples and simulations. Each statement here is our reading, in which the
prediction has one error. A measure that has the property escapes the criticism.
"""

from roughcut_spec import Segmentation, can_add_cut, can_move_cut, with_cut, with_cut_moved

from ...verifier.claim import Text
from ...verifier.statements import assume, defined, show
from ..sources import PEVZNER
from .questions import GENERAL, Measure, Question, asking, no_worse, worse

CONCLUSIONS = f"{PEVZNER}, section 5"
EDGES = "Lamprier et al. (2007), as the documentation of segeval reports them"

CRITICISMS: list[Question] = []
question = asking(CRITICISMS)


@question(CONCLUSIONS)
def miss_like_false_cut(measure: Measure, is_similarity: bool) -> Text:
    # The place is the same in both cases, so the edges of the sentence play no part.
    def text(reference: Segmentation, third: Segmentation, position: int, **options: int) -> bool:
        assume(can_add_cut(reference, position))
        assume(can_add_cut(third, position))
        gold, guess = with_cut(reference, position), with_cut(third, position)
        missed = show("missed in the reference", defined(measure(gold, reference, **options)))
        false = show("false in the third", defined(measure(third, guess, **options)))
        return no_worse(missed, false, is_similarity)

    return text


@question(CONCLUSIONS)
def false_cut_loses(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, position: int, **options: int) -> bool:
        assume(can_add_cut(reference, position))
        guess = with_cut(reference, position)
        wrong = show("false cut", defined(measure(reference, guess, **options)))
        right = show("right prediction", defined(measure(reference, reference, **options)))
        return worse(wrong, right, is_similarity)

    return text


@question(CONCLUSIONS)
def size_blind(measure: Measure, is_similarity: bool) -> Text:
    # The missed cut is at one token in both cases, so the sentence's edges play no part.
    def text(reference: Segmentation, third: Segmentation, position: int, **options: int) -> bool:
        assume(reference.size == third.size)
        assume(can_add_cut(reference, position))
        assume(can_add_cut(third, position))
        gold, other_gold = with_cut(reference, position), with_cut(third, position)
        one = show("missed in the reference", defined(measure(gold, reference, **options)))
        other = show("missed in the third", defined(measure(other_gold, third, **options)))
        return one == other

    return text


@question(CONCLUSIONS)
def near_miss_like_false_cut(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, position: int, step: int, **options: int) -> bool:
        assume(step == -1 or step == 1)
        assume(can_move_cut(reference, position, step))
        moved = with_cut_moved(reference, position, step)
        added = with_cut(reference, position + step)
        near = show("cut moved", defined(measure(reference, moved, **options)))
        false = show("cut added", defined(measure(reference, added, **options)))
        return no_worse(near, false, is_similarity)

    return text


@question(EDGES)
def edge_blind(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, position: int, **options: int) -> bool:
        assume(can_add_cut(reference, position))
        assume(can_add_cut(reference, position + 1))
        earlier, later = with_cut(reference, position), with_cut(reference, position + 1)
        here = show("false cut here", defined(measure(reference, earlier, **options)))
        onward = show("one token on", defined(measure(reference, later, **options)))
        return here == onward

    return text


QUESTIONS = {each.id: each for each in [*GENERAL, *CRITICISMS]}
