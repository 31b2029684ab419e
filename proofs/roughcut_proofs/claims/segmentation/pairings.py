"""That the labellings over which Definition 7 ranges are the pairings of segments."""

from roughcut_spec import Segmentation, matchings, open_labellings
from roughcut_spec.vocabulary import all_of, for_all, if_else, indices

from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...verifier.claim import Bounds
from ...verifier.statements import witness
from ..background import claim
from .minerrc import DEFINITION_7


@claim(
    "open-labellings-are-pairings",
    source=DEFINITION_7,
    by_definition=True,
    bounds=Bounds(enumerated=3, searched=3, segments=2),
)
def labellings_and_pairings_correspond(reference: Segmentation, prediction: Segmentation) -> bool:
    """There is one open labelling for each way to give predicted segments a partner or none.

    A segment takes its partner's label; without a partner, it takes one that the reference lacks.
    """
    labellings, pairings = open_labellings(reference, prediction), matchings(reference, prediction)
    witness("a new label is needed", prediction.size > reference.size)

    def correspond(number: int, guess: int) -> bool:
        label, partner = labellings[number][guess], pairings.at(number)[guess]
        return if_else(partner == reference.size, label >= reference.size, label == partner)

    guesses = indices(prediction.size)
    return all_of(
        labellings.size == pairings.positions,
        for_all(indices(labellings.size), lambda n: for_all(guesses, lambda j: correspond(n, j))),
    )


@labellings_and_pairings_correspond.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    return proof.show("both are numbered by the same sequences", proof.goal)
