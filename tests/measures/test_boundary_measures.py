"""Pk, WindowDiff and the two F1s, against the spec and against other libraries."""

from fractions import Fraction
from importlib import import_module
from itertools import pairwise

import networkx
import numpy as np
import pytest
import segeval
from hypothesis import given
from hypothesis import strategies as st

import roughcut
import roughcut_spec as spec
from roughcut.measures import pair
from segmentation_cases import every_pair, in_spec, pairs

nltk = import_module("nltk.metrics.segmentation")


def gaps(cuts):
    return "".join("01"[gap in cuts] for gap in range(1, cuts[-1]))


def masses(cuts):
    return tuple(end - start for start, end in pairwise(cuts))


def measured(library, reference, prediction, k):
    return [
        library.pk(reference, prediction, k=k),
        library.window_diff(reference, prediction, k=k),
        library.boundary_f1(reference, prediction, tolerance=k - 1),
        library.segment_f1(reference, prediction),
    ]


def test_every_small_case_has_the_value_of_the_spec():
    for cuts in (cuts for tokens in range(1, 5) for cuts in every_pair(tokens)):
        for k in range(1, 6):
            assert measured(roughcut, *cuts, k) == measured(spec, *in_spec(*cuts), k)


@given(pairs(max_pieces=30), st.data())
def test_windows_agree_with_nltk_and_segeval(cuts, data):
    if cuts[0][-1] == 1:
        assert roughcut.pk(*cuts, k=1) is None
        return
    k = data.draw(st.integers(1, cuts[0][-1] - 1))
    ours = [float(each(*cuts, k=k)) for each in (roughcut.pk, roughcut.window_diff)]
    assert ours == [each(*map(gaps, cuts), k) for each in (nltk.pk, nltk.windowdiff)]
    reference, prediction = map(masses, cuts)
    theirs = [
        each(prediction, reference, window_size=k) for each in (segeval.pk, segeval.window_diff)
    ]
    assert ours == pytest.approx(list(map(float, theirs)))


@given(pairs(max_pieces=30), st.integers(0, 6))
def test_the_f1s_count_a_largest_matching_and_the_segments_in_common(cuts, tolerance):
    golds, guesses = (each[1:-1] for each in cuts)
    near = networkx.Graph((a, -b) for a in golds for b in guesses if abs(a - b) <= tolerance)
    matched, boundaries = len(networkx.max_weight_matching(near)), len(golds) + len(guesses)
    expected = Fraction(2 * matched, boundaries) if boundaries else None
    assert roughcut.boundary_f1(*cuts, tolerance=tolerance) == expected
    one, other = (set(pairwise(each)) for each in cuts)
    assert roughcut.segment_f1(*cuts) == Fraction(2 * len(one & other), len(one) + len(other))


@pytest.mark.parametrize("k", [2, np.int8(100), 2**62, 2**63 - 2, 10**30])
def test_the_compiled_path_agrees_at_the_edge_of_64_bits(k, monkeypatch):
    pytest.importorskip("numba")
    cuts = [0, 3, 2**62, 2**63 - 1], [0, 1, 2**63 - 2, 2**63 - 1]
    plain = measured(roughcut, *cuts, k)
    monkeypatch.setattr(pair, "COMPILE_FROM", 0)
    assert measured(roughcut, *map(np.array, cuts), k) == plain


@pytest.mark.parametrize("value", [-1, 2.0, True, None, "2"])
def test_a_window_or_a_tolerance_that_is_no_count_is_refused(value):
    with pytest.raises(roughcut.InputError, match=r"k is .*, but must be an integer from 1"):
        roughcut.window_diff([0, 4], [0, 4], k=value)
    with pytest.raises(
        roughcut.InputError, match=r"tolerance is .*, but must be an integer from 0"
    ):
        roughcut.boundary_f1([0, 4], [0, 4], tolerance=value)


@pytest.mark.parametrize("library", [roughcut, spec])
def test_both_libraries_refuse_what_has_no_meaning(library):
    one, longer = library.Segmentation([0, 2]), library.Segmentation([0, 3])
    with pytest.raises(ValueError, match=r"^k "):
        library.pk(one, one, k=0)
    with pytest.raises(ValueError, match=r"^tolerance "):
        library.boundary_f1(one, one, tolerance=-1)
    for measure, options in ("pk", {"k": 9}), ("boundary_f1", {}), ("segment_f1", {}):
        with pytest.raises(ValueError, match="both must cover the same tokens"):
            getattr(library, measure)(one, longer, **options)
