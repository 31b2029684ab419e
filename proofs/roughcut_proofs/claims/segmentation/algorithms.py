"""Claims on Algorithms 2 and 3, on the ordered MINERRC, and on MINERRC(k)."""

from roughcut_spec import (
    Segmentation,
    algorithm_2,
    basic_association,
    minerr,
    minerrc,
    minerrc_k,
    minerrc_ordered,
    refines,
    total_shift,
)
from roughcut_spec.runs import Run
from roughcut_spec.vocabulary import implies

from ...lemmas.fits import (
    association_is_shift,
    minerr_bounds_each_fit,
    only_refinement_costs_nothing,
)
from ...lemmas.merging import refinement_merges_for_nothing
from ...lemmas.ordered import (
    nothing_is_relaxed_at_zero,
    relaxed_is_at_least_minerr,
    relaxed_unfolds,
    relaxing_never_costs,
)
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.statements import assume, show, witness
from ..background import claim
from ..sources import GUILLUY

ALGORITHM_2 = f"{GUILLUY}, Algorithm 2"
SECTION_4_4_2 = f"{GUILLUY}, section 4.4.2"
UP_TO_FIVE = Bounds(enumerated=5)


@claim(
    "basic-association-is-definition-7",
    origin=Origin.PAPER,
    source=f"{SECTION_4_4_2}, basic association",
    expected=Verdict.REFUTED,
)
def pairing_in_order_gives_minerrc(reference: Segmentation, prediction: Segmentation) -> bool:
    """With equally many segments, pairing them in order gives MINERRC.

    Read with Definition 7 in tokens. It asks for distinct labels, not for labels in order, so a
    pairing that crosses can be cheaper. The authors call pairing in order "the only valid labelling
    preserving the structure", so they may intend a constraint that Definition 7 does not state.
    What is shown is that the two differ.
    """
    assume(reference.size == prediction.size)
    witness("the segmentations differ", reference != prediction)
    paired = show(
        "Algorithm 3", basic_association(reference.segments, prediction.segments), "token"
    )
    return paired == show("MINERRC", minerrc(reference, prediction), "token")


@claim(
    "basic-association-is-l1",
    source=f"{GUILLUY}, Algorithm 3",
    repairs="basic-association-is-definition-7",
)
def pairing_in_order_adds_distances(reference: Segmentation, prediction: Segmentation) -> bool:
    """Algorithm 3 gives the sum of the distances between corresponding cuts."""
    assume(reference.size == prediction.size)
    witness("the segmentations differ", reference != prediction)
    paired = basic_association(reference.segments, prediction.segments)
    return paired == total_shift(reference, prediction)


@pairing_in_order_adds_distances.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    each_cut_once = association_is_shift(reference, prediction)
    return proof.show("each moved cut is paid for once", proof.goal, each_cut_once)


@claim(
    "algorithm-2-is-definition-7", origin=Origin.PAPER, source=ALGORITHM_2, expected=Verdict.REFUTED
)
def algorithm_2_computes_minerrc(reference: Segmentation, prediction: Segmentation) -> bool:
    """With no more predicted than reference segments, Algorithm 2 computes MINERRC.

    Read with "size" counting segments, "range" half-open, + merging two segments, and n + 1 the
    whole sentence's length throughout. Its first loop never tries the last candidate. A closed
    "range" mends the smallest case, but not that of `basic-association-is-definition-7`.
    """
    assume(prediction.size <= reference.size)
    witness("the algorithm recurses", prediction.size < reference.size)
    computed = show("Algorithm 2", algorithm_2(reference, prediction), "token")
    return computed == show("MINERRC", minerrc(reference, prediction), "token")


@claim(
    "algorithm-2-is-its-prose",
    origin=Origin.PAPER,
    source=ALGORITHM_2,
    expected=Verdict.REFUTED,
    remedy="`roughcut_spec.minerrc_ordered` is our reading of the prose. "
    "`roughcut.minerrc_ordered`, which takes polynomial time, is tested against it.",
)
def algorithm_2_computes_its_prose(reference: Segmentation, prediction: Segmentation) -> bool:
    """Algorithm 2 computes the ordered MINERRC, which is one reading of the prose before it.

    Read with "size" counting segments, "range" half-open, + merging two segments, and n + 1 the
    whole sentence's length throughout. Both loops over i stop one short, and case 2 swaps A and B.
    Its result of 0 where one side is empty is no fault, since the prose says the same.
    """
    witness("the numbers of segments differ", prediction.size != reference.size)
    computed = show("Algorithm 2", algorithm_2(reference, prediction), "token")
    return computed == show("ordered MINERRC", minerrc_ordered(reference, prediction), "token")


@claim("algorithm-2-at-least-minerr", source=ALGORITHM_2, expected=Verdict.REFUTED)
def algorithm_2_is_at_least_minerr(reference: Segmentation, prediction: Segmentation) -> bool:
    """Algorithm 2 gives at least MINERR.

    Read with "size" counting segments, "range" half-open, + merging two segments, and n + 1 the
    whole sentence's length throughout.
    """
    witness("a boundary is missed", minerr(reference, prediction) > 0)
    computed = show("Algorithm 2", algorithm_2(reference, prediction), "token")
    return computed >= show("MINERR", minerr(reference, prediction), "token")


@claim("algorithm-2-within-length", source=ALGORITHM_2, expected=Verdict.REFUTED)
def algorithm_2_is_at_most_the_length(reference: Segmentation, prediction: Segmentation) -> bool:
    """Algorithm 2 gives at most the number of tokens.

    Read with "size" counting segments, "range" half-open, + merging two segments, and n + 1 the
    whole sentence's length throughout.
    """
    witness("the numbers of segments differ", prediction.size != reference.size)
    computed = show("Algorithm 2", algorithm_2(reference, prediction), "token")
    return computed <= show("sentence", reference.length, "token")


@claim(
    "ordered-zero-iff-refinement",
    source=SECTION_4_4_2,
    bounds=UP_TO_FIVE,
)
def ordered_is_zero_on_refinements(reference: Segmentation, prediction: Segmentation) -> bool:
    """The ordered MINERRC is 0 exactly when every reference cut is a predicted cut."""
    is_zero = minerrc_ordered(reference, prediction) == 0
    witness("a different prediction scores 0", is_zero and reference != prediction)
    witness("some prediction does not", not is_zero)
    return is_zero == refines(prediction, reference)


@ordered_is_zero_on_refinements.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    golds, guesses = Run(reference.cuts), Run(prediction.cuts)
    return proof.show(
        "it is at least MINERR, which only a refinement brings to 0",
        proof.goal,
        [nothing_is_relaxed_at_zero(golds, guesses), relaxed_is_at_least_minerr(golds, guesses, 0)],
        minerr_bounds_each_fit(reference, prediction, 0),
        only_refinement_costs_nothing(reference, prediction),
        refinement_merges_for_nothing(reference, prediction),
    )


@claim(
    "minerrc-k-interpolates",
    source=f"{GUILLUY}, section 6",
)
def minerrc_k_runs_from_ordered_to_minerr(
    reference: Segmentation, prediction: Segmentation, k: int
) -> bool:
    """MINERRC(k) never rises with k, and runs from the ordered MINERRC to MINERR.

    It is the ordered MINERRC at 0, and MINERR once k exceeds the difference between the numbers
    of segments.
    """
    assume(k >= 0)
    value, following = (
        minerrc_k(reference, prediction, k=k),
        minerrc_k(reference, prediction, k=k + 1),
    )
    witness("it falls", following < value)
    return (
        following <= value
        and implies(k == 0, value == minerrc_ordered(reference, prediction))
        and implies(
            k > abs(reference.size - prediction.size), value == minerr(reference, prediction)
        )
    )


@minerrc_k_runs_from_ordered_to_minerr.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, k: int) -> Fact:
    golds, guesses = Run(reference.cuts), Run(prediction.cuts)
    return proof.show(
        "each part is a lemma",
        proof.goal,
        relaxing_never_costs(golds, guesses, k),
        nothing_is_relaxed_at_zero(golds, guesses),
        relaxed_unfolds(golds, guesses, k),
    )
