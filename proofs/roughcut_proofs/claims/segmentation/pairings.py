"""That the labellings over which Definition 7 ranges are the pairings of segments."""

from roughcut_spec import Segmentation, open_labellings
from roughcut_spec.vocabulary import indices, sequences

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
    labellings = open_labellings(reference, prediction)
    pairings = sequences(prediction.size, reference.size + 1)
    witness("a new label is needed", prediction.size > reference.size)

    def correspond(number: int, guess: int) -> bool:
        label, partner = labellings[number][guess], pairings[number][guess]
        return label >= reference.size if partner == reference.size else label == partner

    guesses = indices(prediction.size)
    return labellings.size == pairings.size and all(
        all(correspond(n, j) for j in guesses) for n in range(labellings.size)
    )
