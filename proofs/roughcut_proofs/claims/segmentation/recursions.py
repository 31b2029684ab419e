"""What the ordered MINERRC and MINERRC(k) compute.

Each is set beside a plain minimum over pairings, or over ways to merge predicted segments.
"""

from roughcut_spec import (
    Segmentation,
    best_fit,
    minerr,
    minerrc_k,
    minerrc_ordered,
    row_of,
    total_shift,
)
from roughcut_spec.runs import Run
from roughcut_spec.selections import cheapest_pairing, coarsenings

from ...lemmas.merging import (
    merging_finds_the_best_coarsening,
    merging_finds_the_nearest_coarsening,
)
from ...lemmas.ordered import (
    dividing_finds_the_cheapest_pairing,
)
from ...tactics.declaring import OpenClaim
from ...tactics.facts import Fact
from ...tactics.words import example
from ...verifier.claim import Verdict
from ...verifier.statements import assume, show, witness
from ..background import claim
from ..sources import GUILLUY
from .algorithms import SECTION_4_4_2, UP_TO_FIVE
from .halvings import (
    FEW_SEGMENTS,
    RUN_BY_RUN,
    Pairing,
    halvings,
    pairings_in_order,
    room_for,
)

SECTION_6 = f"{GUILLUY}, section 6"


@claim(
    "ordered-is-cheapest-pairing",
    source=SECTION_4_4_2,
    bounds=UP_TO_FIVE,
)
def ordered_pairs_in_order(reference: Segmentation, prediction: Segmentation) -> bool:
    """With no more predicted than reference segments, the ordered MINERRC is the least total
    ResDiff of any one-to-one pairing that keeps their order.

    So dividing at the median loses nothing.
    """
    assume(prediction.size <= reference.size)
    value = show("ordered MINERRC", minerrc_ordered(reference, prediction), "token")
    is_divided = 1 < prediction.size < reference.size
    witness("the order costs something", is_divided and value > minerr(reference, prediction))
    return value == cheapest_pairing(reference.segments, prediction.segments)


@ordered_pairs_in_order.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    of_runs = dividing_finds_the_cheapest_pairing(Run(reference.cuts), Run(prediction.cuts))
    return proof.show("that holds of any two runs of segments", proof.goal, of_runs)


@claim(
    "ordered-is-nearest-coarsening",
    source=SECTION_4_4_2,
    bounds=UP_TO_FIVE,
)
def ordered_keeps_the_nearest_cuts(reference: Segmentation, prediction: Segmentation) -> bool:
    """With no fewer predicted than reference segments, the ordered MINERRC is the least total
    distance from the reference's cuts to equally many predicted cuts, taken in order.
    """
    assume(prediction.size >= reference.size)
    value = show("ordered MINERRC", minerrc_ordered(reference, prediction), "token")
    witness("merging leaves an error", prediction.size > reference.size and value > 0)
    merged = coarsenings(prediction, reference.size)
    return value == min(total_shift(reference, coarser) for coarser in merged)


@ordered_keeps_the_nearest_cuts.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    nearest = merging_finds_the_nearest_coarsening(reference, prediction)
    return proof.show("merge until the sizes are equal", proof.goal, nearest)


@claim(
    "minerrc-k-is-best-coarsening",
    source=SECTION_6,
    bounds=UP_TO_FIVE,
)
def minerrc_k_merges_and_then_relaxes(reference: Segmentation, prediction: Segmentation) -> bool:
    """For k from 1 up to the prediction's surplus of segments, MINERRC(k) is the least MINERR that
    merging predicted neighbours can leave once the surplus is k - 1.
    """
    assume(prediction.size > reference.size)
    witness("a boundary is missed", minerr(reference, prediction) > 0)

    def holds(k: int) -> bool:
        merged = coarsenings(prediction, reference.size + k - 1)
        best = min(minerr(reference, coarser) for coarser in merged)
        return minerrc_k(reference, prediction, k=k) == best

    return all(holds(index + 1) for index in range(prediction.size - reference.size))


@minerrc_k_merges_and_then_relaxes.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    best = merging_finds_the_best_coarsening(reference, prediction, example(proof.goal) + 1)
    return proof.show("merge until the surplus is below k", proof.goal, best)


@claim(
    "minerrc-k-is-relaxed-pairing",
    source=SECTION_6,
    expected=Verdict.BOUNDED,
    obstacle=RUN_BY_RUN,
    bounds=FEW_SEGMENTS,
)
def minerrc_k_frees_tight_runs(reference: Segmentation, prediction: Segmentation) -> bool:
    """For k from 1 up to the reference's surplus of segments, MINERRC(k) is the cheapest pairing in
    order, except that a run with fewer than k reference segments to spare pays only its MINERR.

    The runs come from halving the prediction at its medians, and each has to itself the reference
    segments between its neighbours' partners. So here the choice of median does matter.
    """
    assume(prediction.size < reference.size)
    golds, guesses = reference.segments, prediction.segments
    relaxed, ordered = minerrc_k(reference, prediction, k=1), minerrc_ordered(reference, prediction)
    witness("a run gains by it", relaxed < ordered)

    def relaxed_cost(pairing: Pairing, k: int) -> int:
        choices = {j: range(i, i + 1) for j, i in enumerate(pairing)}
        # Longer runs come last, so that a freed run frees those inside it.
        for run, _ in reversed(halvings(range(prediction.size))):
            room = room_for(run, pairing, reference)
            if len(room) - len(run) < k:
                choices |= dict.fromkeys(run, room)
        return sum(best_fit(row_of(golds[i] for i in choices[j]), guesses[j]) for j in choices)

    def holds(k: int) -> bool:
        best = min(relaxed_cost(each, k) for each in pairings_in_order(reference, prediction))
        return minerrc_k(reference, prediction, k=k) == best

    return all(map(holds, range(1, reference.size - prediction.size + 1)))
