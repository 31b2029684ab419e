"""Pairs of segmentations for the differential tests: all the small ones, and drawn ones."""

from itertools import accumulate, combinations, pairwise, product

from hypothesis import strategies as st

import roughcut_spec as spec


def every_pair(tokens):
    """Every reference and prediction of that many tokens."""
    inner = range(1, tokens)
    cuts = [[0, *chosen, tokens] for size in range(tokens) for chosen in combinations(inner, size)]
    return product(cuts, repeat=2)


@st.composite
def pairs(draw, *, max_pieces, max_length=5):
    """Draw the lengths of the pieces, then which side cuts after each. Any pair can come out."""
    size = draw(st.integers(1, max_pieces))
    lengths = draw(st.lists(st.integers(1, max_length), min_size=size, max_size=size))
    *inner, tokens = accumulate(lengths)
    # Leaning to one side makes pairs whose sizes differ a lot.
    choices = ["both", "reference", "prediction"]
    choices += 3 * draw(st.sampled_from([[], ["reference"], ["prediction"]]))
    owners = [(cut, draw(st.sampled_from(choices))) for cut in inner]
    return tuple(
        [0, *(cut for cut, owner in owners if owner in (side, "both")), tokens]
        for side in ("reference", "prediction")
    )


def labels_for(cuts):
    return st.lists(st.sampled_from("xyz"), min_size=len(cuts) - 1, max_size=len(cuts) - 1)


def in_spec(*cuts):
    return [spec.Segmentation(one) for one in cuts]


def segments(cuts):
    return [spec.Segment(start, end) for start, end in pairwise(map(int, cuts))]


def shared_tokens(reference, prediction, matching):
    """The weight of a matching, after checking that it is one, in order, of overlapping pairs."""
    for (gold, guess), (next_gold, next_guess) in pairwise(matching):
        assert gold < next_gold
        assert guess < next_guess
    golds, guesses = dict(enumerate(segments(reference))), dict(enumerate(segments(prediction)))
    weights = [spec.overlap(golds[gold], guesses[guess]) for gold, guess in matching]
    assert min(weights) > 0
    return sum(weights)
