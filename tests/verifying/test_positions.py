"""The prover that reads two versions of a measure position by position. All are model-written."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

import pytest
from rewrite_cases import BY_NAME
from test_verify import attempt

from roughcut_proofs.kernel.solver import GaveUpError
from roughcut_proofs.kernel.terms import lift
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.lemmas.positions.loops import Loops
from roughcut_proofs.lemmas.positions.proving import ByPositions
from roughcut_proofs.tactics.reasoning import Proof
from roughcut_proofs.translator.machine import Reading
from roughcut_proofs.verifier.proving import prove, setting_of


def segment_ids(cuts):
    return [k for k, (start, end) in enumerate(pairwise(cuts)) for _ in range(start, end)]


def pk_errors(reference, prediction):
    ours, theirs = segment_ids(reference), segment_ids(prediction)
    return sum(
        (ours[t] == ours[t + 3]) != (theirs[t] == theirs[t + 3]) for t in range(len(ours) - 3)
    )


def pk_by_pointers(reference, prediction, slip=0):
    errors, i, j = 0, 1, 1
    for t in range(reference[-1] - 3):
        while reference[i] <= t:
            i += 1
        while prediction[j] <= t:
            j += 1
        errors += (t + 3 < reference[i]) != (t + 3 < prediction[j]) and not (slip and t == slip)
    return errors


def pk_with_a_slip(reference, prediction):
    return pk_by_pointers(reference, prediction, 5000)


def extra_cuts(reference, prediction):
    return len(set(prediction) - set(reference))


def extra_cuts_by_segment(reference, prediction):
    return sum(
        bisect_left(prediction, b) - bisect_right(prediction, a) for a, b in pairwise(reference)
    )


def extra_cuts_of_short_segments(reference, prediction):
    spans = ((a, b) for a, b in pairwise(reference) if b - a < 5000)
    return sum(bisect_left(prediction, b) - bisect_right(prediction, a) for a, b in spans)


UNSEEN = [
    *("2_rewrites.linked_pairs", "2_rewrites.first_error", "3_rewrites.count_lag_closed"),
    "1_rewrites.longest_stretch_adrift_one_pass",
    *("4_rewrites.near_hits_dilated", "4_rewrites.purity_intervals"),
]


@pytest.mark.parametrize(
    "pair",
    [
        *(
            (BY_NAME[f"unseen_{name}"].function, BY_NAME[f"unseen_{name}"].against)
            for name in UNSEEN
        ),
        (extra_cuts_by_segment, extra_cuts),
        (pk_by_pointers, pk_errors),
    ],
    ids=lambda pair: pair[0].__name__,
)
def test_a_right_rewrite_is_proved(pair):
    claim, _ = attempt(*pair)
    assert prove(claim)[2], "and it raises no error"


@pytest.mark.parametrize(
    "pair",
    [
        (extra_cuts_of_short_segments, extra_cuts),
        (pk_with_a_slip, pk_errors),
    ],
    ids=lambda pair: pair[0].__name__,
)
def test_a_rewrite_that_is_right_only_on_small_inputs_is_not_proved(pair):
    setting = setting_of(attempt(*pair)[0], Reading())
    stated = setting.stated
    proof = Proof("cousin", [*setting.assumptions], unknowns=[*setting.unknowns.values()])
    if stated.run.heads:
        with pytest.raises((NotProvedError, GaveUpError)):
            Loops(proof, stated.run, stated.returned)
    else:
        prover = ByPositions(proof)
        assert prover.scope.seems(lift(stated.returned)), "no sample tells them apart"
        with pytest.raises((NotProvedError, GaveUpError)):
            prover(stated.conclusion)
