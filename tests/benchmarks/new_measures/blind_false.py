"""False claims about new measures, model-written by someone who had not seen the prover."""

from roughcut_proofs.testing import claim
from roughcut_spec import Subset, false_negatives, false_positives, minerr
from roughcut_spec.residual import best_fit
from roughcut_spec.vocabulary import count, smaller, total


def better_direction(reference, prediction):
    """MINERR in whichever direction is kinder."""
    return smaller(minerr(reference, prediction), minerr(prediction, reference))


def broken_segments(reference, prediction):
    """How many predicted segments cross a reference cut."""
    return count(prediction.segments, lambda guess: best_fit(reference.segments, guess) > 0)


def capped_minerr(reference, prediction):
    """MINERR in which no segment costs more than one token."""
    return total(prediction.segments, lambda guess: smaller(best_fit(reference.segments, guess), 1))


def forgiving_slot_errors(reference, prediction):
    """Deletions, and no more than twenty insertions."""
    insertions = smaller(false_positives(reference, prediction), 20)
    return insertions + false_negatives(reference, prediction)


# reference [0, 1, 3], middle [0, 3], prediction [0, 2, 3]: 1 against 0 + 0.
@claim("better-direction-triangle", expected="proved")
def better_direction_triangle(reference, middle, prediction):
    """The kinder direction obeys the triangle inequality."""
    by_way_of = better_direction(reference, middle) + better_direction(middle, prediction)
    return better_direction(reference, prediction) <= by_way_of


# Past the search. reference [0, 1, ..., 24], prediction [0, 24]: MINERR is 23, with 1 broken
# segment of 24 tokens, and 20 * 23 > 19 * 24.
@claim("a-twentieth-is-always-kept", expected="proved")
def a_twentieth_is_always_kept(reference, prediction):
    """MINERR, less a token for each broken segment past the first, is at most 95% of all."""
    lost = minerr(reference, prediction) - broken_segments(reference, prediction) + 1
    return 20 * smaller(lost, minerr(reference, prediction)) <= 19 * reference.length


# Past the search. reference [0, 1, ..., 26], prediction [0, 2, ..., 26]: 13 against 0 + 12.
@claim("capped-minerr-is-nearly-symmetric", expected="proved")
def capped_minerr_is_nearly_symmetric(reference, prediction):
    """Swapping the arguments changes capped MINERR by at most twelve."""
    return capped_minerr(reference, prediction) <= capped_minerr(prediction, reference) + 12


# Past the search. An empty reference and a prediction of 21 objects: 20 against 21.
@claim("forgiving-slot-errors-are-symmetric", expected="proved")
def forgiving_slot_errors_are_symmetric(reference: Subset, prediction: Subset):
    """Swapping the arguments leaves the forgiving slot errors as they are."""
    return forgiving_slot_errors(reference, prediction) == forgiving_slot_errors(
        prediction, reference
    )
