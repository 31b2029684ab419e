"""Claims on the votes of step 2b and the loss of step 2c, in section 5.1."""

from fractions import Fraction

from roughcut_spec import Segmentation, refines, token_labels, training_loss, votes

from ...lemmas.fits import (
    minerr_bounds_each_fit,
    only_refinement_costs_nothing,
    refinement_costs_nothing,
)
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...verifier.claim import Bounds
from ...verifier.inputs import ReferenceLabels
from ...verifier.statements import assume, witness
from ..background import claim
from ..sources import GUILLUY

SMALL = Bounds(enumerated=3)


@claim("votes-are-unanimous-in-a-segment", source=f"{GUILLUY}, section 5.1, step 2b", bounds=SMALL)
def a_segment_votes_for_its_label(
    reference: Segmentation, labels: ReferenceLabels, index: int
) -> bool:
    """A reference segment's own label gets one vote from each of its tokens."""
    assume(0 <= index < reference.size)
    span = reference.segments[index]
    witness("it is one of several, and has several tokens", index > 0 and span.length > 1)
    return votes(token_labels(reference, labels), span, labels[index]) == span.length


@claim("training-loss-floor", source=f"{GUILLUY}, section 5.1, step 2c", bounds=SMALL)
def loss_is_entropy_on_refinements(
    reference: Segmentation, spans: Segmentation, entropy: Fraction
) -> bool:
    """The loss is at least the cross-entropy, and equals it exactly when no span crosses a cut of
    the reference.
    """
    loss = training_loss(reference, spans, entropy)
    witness("other spans than the reference's add nothing", loss == entropy and spans != reference)
    return loss >= entropy and (loss == entropy) == refines(spans, reference)


@loss_is_entropy_on_refinements.proof
def _(proof: OpenClaim, reference: Segmentation, spans: Segmentation, entropy: Fraction) -> Fact:
    return proof.show(
        "the added term is MINERR, which is 0 on refinements alone",
        proof.goal,
        minerr_bounds_each_fit(reference, spans, 0),
        refinement_costs_nothing(reference, spans),
        only_refinement_costs_nothing(reference, spans),
    )
