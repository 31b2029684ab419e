"""The recursive definitions and the claims on them, beside wordings with Python's own lists."""

from itertools import combinations, product

import pytest

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.verifier.statements import state
from roughcut_spec import (
    Segment,
    Segmentation,
    algorithm_2,
    basic_association,
    minerr,
    residual_difference,
    total_shift,
)

TOKENS = 6
SEGMENTATIONS = [
    Segmentation([0, *inner, TOKENS])
    for size in range(TOKENS)
    for inner in combinations(range(1, TOKENS), size)
]
PAIRS = list(product(SEGMENTATIONS, repeat=2))


def algorithm_2_on_lists(a, b):
    if len(a) == len(b):
        return basic_association(a, b)
    if len(a) == 0 or len(b) == 0:
        return 0
    result, median = TOKENS, len(b) // 2
    for i in range(len(a) - len(b)):
        left = algorithm_2_on_lists(a[: median + i], b[:median])
        right = algorithm_2_on_lists(a[median + i + 1 :], b[median + 1 :])
        result = min(left + right + residual_difference(a[median + i], b[median]), result)
    if len(a) < len(b):
        for i, k in product(range(len(b) - 2), range(len(a))):
            left = algorithm_2_on_lists(b[:i], a[:k])
            right = algorithm_2_on_lists(b[i + 2 :], a[k + 1 :])
            result = min(left + right + residual_difference(b[i] + b[i + 1], a[k]), result)
    return result


def test_algorithm_2_has_the_values_of_its_printed_loops():
    for reference, prediction in PAIRS:
        expected = algorithm_2_on_lists(list(reference.segments), list(prediction.segments))
        assert algorithm_2(reference, prediction) == expected


def coarsenings(cut, size):
    inner = list(cut.cuts)[1:-1]
    return [Segmentation([0, *kept, cut.length]) for kept in combinations(inner, size - 1)]


def cheapest_pairing(reference, prediction):
    return min(
        sum(map(residual_difference, partners, prediction.segments))
        for partners in combinations(reference.segments, prediction.size)
    )


def nearest_coarsening(reference, prediction):
    return min(total_shift(reference, each) for each in coarsenings(prediction, reference.size))


def best_coarsening(reference, prediction, k):
    return min(minerr(reference, each) for each in coarsenings(prediction, reference.size + k - 1))


def outside_one_pair(reference, prediction):
    cuts = prediction.cuts
    return min([TOKENS, *(TOKENS - (cuts[j + 2] - cuts[j]) for j in range(prediction.size - 2))])


def three_segments(reference, prediction):
    (front, back), guesses = reference.segments, list(prediction.segments)

    def single(side, gold):
        return min((residual_difference(each, gold) for each in side[:-1] or side), default=0)

    costs = [TOKENS]
    for j in range(prediction.size - 2):
        pair = Segment(guesses[j].start, guesses[j + 1].end)
        costs.append(residual_difference(pair, front) + single(guesses[j + 2 :], back))
        costs.append(residual_difference(pair, back) + single(guesses[:j], front))
    return min(costs)


WORDINGS = {
    "ordered-is-cheapest-pairing": ("minerrc_ordered", cheapest_pairing, lambda a, b: b <= a),
    "ordered-is-nearest-coarsening": ("minerrc_ordered", nearest_coarsening, lambda a, b: b >= a),
    "minerrc-k-is-best-coarsening": ("minerrc_k", best_coarsening, lambda a, b: b > a),
    "algorithm-2-penalises-splitting": ("algorithm_2", outside_one_pair, lambda a, b: b > a == 1),
    "algorithm-2-on-two-reference-segments": (
        "algorithm_2",
        three_segments,
        lambda a, b: b > a == 2,
    ),
}


@pytest.mark.parametrize("id", WORDINGS)
def test_a_claim_says_that_its_measure_is_the_wording_on_lists(id, monkeypatch):
    """With the wording in place of the measure the claim holds, and with one more it does not."""
    measure, wording, applies = WORDINGS[id]

    def holds(pair, error):
        monkeypatch.setitem(
            claims()[id].text.__globals__, measure, lambda *a, **k: wording(*a, **k) + error(**k)
        )
        statement = state(
            claims()[id].text, dict(zip(("reference", "prediction"), pair, strict=True))
        )
        return statement and statement.conclusion

    for pair in PAIRS[::3]:
        reference, prediction = pair
        if not applies(reference.size, prediction.size):
            assert holds(pair, lambda k=0: 0) is None
            continue
        assert holds(pair, lambda k=0: 0) is True
        surplus = prediction.size - reference.size
        for wrong in range(1, surplus + 1) if measure == "minerrc_k" else [0]:
            assert holds(pair, lambda k=0, wrong=wrong: int(k == wrong)) is False
