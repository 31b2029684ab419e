"""The dynamic programmes for the ordered MINERRC and MINERRC(k) give the spec's answers."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughcut
import roughcut_spec as spec
from segmentation_cases import every_pair, in_spec, pairs


@cache
def by_the_rules(gold, guess, k):
    """The spec's recursion with a memory, which reaches sizes that the spec cannot."""

    def difference(one, other):
        return spec.residual_difference(spec.Segment(*one), spec.Segment(*other))

    golds, guesses = list(pairwise(gold)), list(pairwise(guess))
    surplus = len(golds) - len(guesses)
    if not guesses or abs(surplus) < k:
        return sum(min(difference(one, other) for one in golds) for other in guesses)
    if surplus == 0:
        return sum(map(difference, golds, guesses))
    if surplus < 0:
        return min(
            by_the_rules(gold, guess[:i] + guess[i + 1 :], k) for i in range(1, len(guesses))
        )
    median = len(guesses) // 2
    return min(
        by_the_rules(gold[: partner + 1], guess[: median + 1], k)
        + difference(golds[partner], guesses[median])
        + by_the_rules(gold[partner + 1 :], guess[median + 1 :], k)
        for partner in range(median, median + surplus + 1)
    )


@pytest.mark.parametrize("tokens", range(1, 8))
def test_ordered_on_every_small_pair(tokens):
    for pair in every_pair(tokens):
        assert roughcut.minerrc_ordered(*pair) == spec.minerrc_ordered(*in_spec(*pair)), pair


@pytest.mark.parametrize("tokens", range(1, 7))
def test_every_k_on_every_small_pair(tokens):
    for pair in every_pair(tokens):
        for k in range(tokens + 1):
            expected = spec.minerrc_k(*in_spec(*pair), k=k)
            assert roughcut.minerrc_ordered(*pair, k=k) == expected, (pair, k)


@given(
    st.sampled_from([5, 2**1100]).flatmap(lambda length: pairs(max_pieces=7, max_length=length)),
    st.integers(0, 3),
)
def test_drawn_pairs_even_past_the_range_of_floats(pair, k):
    expected = spec.minerrc_k(*in_spec(*pair), k=k)
    assert roughcut.minerrc_ordered(*pair, k=k) == expected
    assert by_the_rules(*map(tuple, pair), k) == expected


@given(pairs(max_pieces=30, max_length=9), st.integers(0, 5))
def test_a_longer_reference_through_several_halvings(pair, k):
    prediction, reference = sorted(map(tuple, pair), key=len)
    expected = by_the_rules(reference, prediction, k)
    by_the_rules.cache_clear()
    assert roughcut.minerrc_ordered(reference, prediction, k=k) == expected


@given(pairs(max_pieces=12, max_length=9), st.integers(0, 5))
def test_a_longer_prediction_through_several_merges(pair, k):
    reference, prediction = sorted(map(tuple, pair), key=len)
    expected = by_the_rules(reference, prediction, k)
    by_the_rules.cache_clear()
    assert roughcut.minerrc_ordered(reference, prediction, k=k) == expected


@pytest.mark.parametrize("k", [0, 1])
def test_long_documents_do_not_exhaust_the_stack(k):
    fine = list(range(3_001))
    coarse = [cut for cut in fine if cut not in (10, 2_000)]
    assert roughcut.minerrc_ordered(fine, coarse, k=k) == 2
    assert roughcut.minerrc_ordered(coarse, fine, k=k) == 0


@pytest.mark.parametrize("k", [0, 1, 50])
@pytest.mark.parametrize("steps", [(1, 2), (2, 1)])
def test_too_much_work_is_refused(steps, k):
    reference, prediction = (range(0, 100_001, step) for step in steps)
    with pytest.raises(roughcut.InputError, match=r"segments .* its limit is 30,000,000"):
        roughcut.minerrc_ordered(reference, prediction, k=k)


@pytest.mark.parametrize(
    ("pair", "k", "steps"),
    [
        (([0, 1, 2, 3, 4], [0, 2, 4]), 0, 3 * 2),
        (([0, 2, 4], [0, 1, 2, 3, 4]), 1, 3 * (2 + 4)),
        (([0, 1, 2, 3, 4], [0, 2, 4]), 1, 3 * 2 * 2 * (1 + 10)),
    ],
)
def test_the_limit_falls_where_it_is_documented(monkeypatch, pair, k, steps):
    monkeypatch.setattr("roughcut.measures.ordered.MAX_STEPS", steps)
    assert roughcut.minerrc_ordered(*pair, k=k) == spec.minerrc_k(*in_spec(*pair), k=k)
    monkeypatch.setattr("roughcut.measures.ordered.MAX_STEPS", steps - 1)
    with pytest.raises(roughcut.InputError, match=f"would take {steps} steps"):
        roughcut.minerrc_ordered(*pair, k=k)


def test_a_k_above_the_difference_in_size_is_never_refused():
    assert roughcut.minerrc_ordered(range(100_001), range(0, 100_001, 2), k=50_001) == 50_000


@pytest.mark.parametrize("k", [-1, 1.0, True, "1", None])
def test_k_must_be_a_count(k):
    with pytest.raises(roughcut.InputError, match=r"^k is .*, but must be an integer from 0"):
        roughcut.minerrc_ordered([0, 1], [0, 1], k=k)


def test_a_narrow_numpy_k_does_not_wrap():
    pair = range(301), [0, 300]
    assert roughcut.minerrc_ordered(*pair, k=np.uint8(250)) == 299
