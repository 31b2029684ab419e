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


@question("A lone missed cut is no worse than a lone false one at that place", CONCLUSIONS)
def miss_like_false_cut(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, third: Segmentation, position: int, **options: int) -> bool:
        """The measure scores a lone missed cut no worse than a lone false cut at the same place.

        The other cuts may differ between the two cases. The place is the same, so that the edges
        of the sentence play no part.
        """
        assume(can_add_cut(reference, position))
        assume(can_add_cut(third, position))
        gold, guess = with_cut(reference, position), with_cut(third, position)
        missed = show("missed in the reference", defined(measure(gold, reference, **options)))
        false = show("false in the third", defined(measure(third, guess, **options)))
        return no_worse(missed, false, is_similarity)

    return text


@question("A lone false cut always scores worse", CONCLUSIONS)
def false_cut_loses(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, position: int, **options: int) -> bool:
        """The measure notices a lone false cut, however near it lies to other cuts."""
        assume(can_add_cut(reference, position))
        guess = with_cut(reference, position)
        wrong = show("false cut", defined(measure(reference, guess, **options)))
        right = show("right prediction", defined(measure(reference, reference, **options)))
        return worse(wrong, right, is_similarity)

    return text


@question("A lone missed cut at a fixed place costs the same if the other cuts move", CONCLUSIONS)
def size_blind(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, third: Segmentation, position: int, **options: int) -> bool:
        """The measure scores a lone missed cut at one place the same, wherever the others lie.

        The two cases have equally many tokens and segments. The missed cut is at the same token in
        both, so the sentence's edges play no part.
        """
        assume(reference.size == third.size)
        assume(can_add_cut(reference, position))
        assume(can_add_cut(third, position))
        gold, other_gold = with_cut(reference, position), with_cut(third, position)
        one = show("missed in the reference", defined(measure(gold, reference, **options)))
        other = show("missed in the third", defined(measure(other_gold, third, **options)))
        return one == other

    return text


@question("A lone cut one token off is no worse than a lone false one there", CONCLUSIONS)
def near_miss_like_false_cut(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, position: int, step: int, **options: int) -> bool:
        """The measure scores a cut moved by one token no worse than a false cut added there."""
        assume(step == -1 or step == 1)
        assume(can_move_cut(reference, position, step))
        moved = with_cut_moved(reference, position, step)
        added = with_cut(reference, position + step)
        near = show("cut moved", defined(measure(reference, moved, **options)))
        false = show("cut added", defined(measure(reference, added, **options)))
        return no_worse(near, false, is_similarity)

    return text


@question("A lone false cut costs the same anywhere in its segment", EDGES)
def edge_blind(measure: Measure, is_similarity: bool) -> Text:
    def text(reference: Segmentation, position: int, **options: int) -> bool:
        """The measure scores a lone false cut the same anywhere in a segment, even at an edge."""
        assume(can_add_cut(reference, position))
        assume(can_add_cut(reference, position + 1))
        earlier, later = with_cut(reference, position), with_cut(reference, position + 1)
        here = show("false cut here", defined(measure(reference, earlier, **options)))
        onward = show("one token on", defined(measure(reference, later, **options)))
        return here == onward

    return text


QUESTIONS = {each.id: each for each in [*GENERAL, *CRITICISMS]}
