"""The linear-time measures give the spec's answers, on the plain and on the compiled path."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughcut
import roughcut_spec as spec
from segmentation_cases import every_pair, in_spec, labels_for, pairs, shared_tokens

pytestmark = pytest.mark.usefixtures("sweep_path")

# Short pieces make ties; the longer ones straddle the end of int64, and then lie far past it.
ANY_LENGTH = st.sampled_from([3, 1_000, 2**62, 2**80])


def majorities(reference, prediction, labels):
    """Token by token. `most_common` breaks ties by first appearance."""
    of_token = list(spec.token_labels(spec.Segmentation(reference), labels))
    return [
        Counter(of_token[start:end]).most_common(1)[0][0] for start, end in pairwise(prediction)
    ]


@pytest.mark.parametrize("tokens", range(1, 8))
def test_minerr_on_every_small_pair(tokens):
    for pair in every_pair(tokens):
        assert roughcut.minerr(*pair) == spec.minerr(*in_spec(*pair)), pair


@given(ANY_LENGTH.flatmap(lambda length: pairs(max_pieces=25, max_length=length)))
def test_minerr_on_drawn_pairs(pair):
    assert roughcut.minerr(*pair) == spec.minerr(*in_spec(*pair))


@pytest.mark.parametrize("tokens", range(1, 5))
def test_minerrc_on_every_small_pair(tokens):
    for pair in every_pair(tokens):
        assert roughcut.minerrc(*pair) == spec.minerrc(*in_spec(*pair)), pair


@given(ANY_LENGTH.flatmap(lambda length: pairs(max_pieces=4, max_length=length)))
def test_minerrc_leaves_out_the_heaviest_matching(pair):
    heaviest = spec.heaviest_matching(*in_spec(*pair))
    assert roughcut.minerrc(*pair) == pair[0][-1] - heaviest
    assert shared_tokens(*pair, roughcut.minerrc_matching(*pair)) == heaviest


@pytest.mark.parametrize("tokens", range(1, 8))
def test_the_matching_reaches_minerrc_on_every_small_pair(tokens):
    for pair in every_pair(tokens):
        matching = roughcut.minerrc_matching(*pair)
        assert tokens - shared_tokens(*pair, matching) == roughcut.minerrc(*pair), pair


@pytest.mark.parametrize("tokens", range(1, 5))
def test_labelling_error_on_every_small_case(tokens):
    for pair in every_pair(tokens):
        for rows in product(*(product("xy", repeat=len(cuts) - 1) for cuts in pair)):
            expected = spec.labelling_error(*in_spec(*pair), *rows)
            assert roughcut.labelling_error(*pair, *rows) == expected, (pair, rows)


@given(pairs(max_pieces=12), st.data())
def test_labelling_error_on_drawn_cases(pair, data):
    rows = [data.draw(labels_for(cuts)) for cuts in pair]
    assert roughcut.labelling_error(*pair, *rows) == spec.labelling_error(*in_spec(*pair), *rows)


@pytest.mark.parametrize("tokens", range(1, 5))
def test_min_labelling_error_on_every_small_case(tokens):
    for pair in every_pair(tokens):
        for others in product("xy", repeat=len(pair[0]) - 2):
            labels = ["x", *others]
            expected = spec.min_labelling_error(*in_spec(*pair), labels)
            assert roughcut.min_labelling_error(*pair, labels) == expected, (pair, labels)


@given(pairs(max_pieces=4), st.data())
def test_min_labelling_error_on_drawn_cases(pair, data):
    labels = data.draw(labels_for(pair[0]))
    expected = spec.min_labelling_error(*in_spec(*pair), labels)
    assert roughcut.min_labelling_error(*pair, labels) == expected


@pytest.mark.parametrize("tokens", range(1, 6))
def test_best_labelling_on_every_small_case(tokens):
    for pair in every_pair(tokens):
        for labels in product("xyz", repeat=len(pair[0]) - 1):
            assert roughcut.best_labelling(*pair, labels) == majorities(*pair, labels), pair


@given(pairs(max_pieces=20, max_length=3), st.data())
def test_best_labelling_takes_majorities_and_reaches_min_labelling_error(pair, data):
    labels = data.draw(labels_for(pair[0]))
    best = roughcut.best_labelling(*pair, labels)
    assert best == majorities(*pair, labels)
    reached = spec.labelling_error(*in_spec(*pair), labels, best)
    assert roughcut.min_labelling_error(*pair, labels) == reached


@given(ANY_LENGTH.flatmap(lambda length: pairs(max_pieces=12, max_length=length)))
def test_distinct_labels_give_minerr_in_percent_at_any_magnitude(pair):
    labels = range(len(pair[0]) - 1)
    expected = Fraction(100 * spec.minerr(*in_spec(*pair)), pair[0][-1])
    assert roughcut.min_labelling_error(*pair, labels) == expected
    best = roughcut.best_labelling(*pair, labels)
    assert roughcut.labelling_error(*pair, labels, best) == expected
