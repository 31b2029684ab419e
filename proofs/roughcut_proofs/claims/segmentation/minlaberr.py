"""Claims on MinLabErr and its tie to MINERR: Definition 4, Lemma 1 and section 5.1."""

from fractions import Fraction

from roughcut_spec import (
    Row,
    Segmentation,
    all_distinct,
    fewest_mislabelled,
    labelling_error,
    min_labelling_error,
    minerr,
    mislabelled,
    normalise_labels,
    token_labels,
    training_loss,
)

from ...lemmas.labellings import (
    fewest_at_most_minerr,
    majority_is_best,
    percent_follows_tokens,
)
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.inputs import PredictedLabels, ReferenceLabels
from ...verifier.statements import assume, show, witness
from ..background import claim
from ..sources import GUILLUY

DEFINITION_4 = f"{GUILLUY}, Definition 4"


@claim(
    "lemma-1-as-printed",
    origin=Origin.PAPER,
    source=f"{GUILLUY}, Lemma 1",
    expected=Verdict.REFUTED,
)
def minerr_equals_min_labelling_error(
    reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels
) -> bool:
    """With distinct reference labels, MINERR equals MinLabErr.

    Read with the paper's own units: MINERR counts tokens (Definitions 5 and 6), and MinLabErr is a
    percentage (Definitions 3 and 4). Only the units are at fault.
    """
    assume(all_distinct(labels))
    witness("a boundary is missed", minerr(reference, prediction) > 0)
    tokens = show("MINERR", minerr(reference, prediction), "token")
    percent = show("MinLabErr", min_labelling_error(reference, prediction, labels), "percent")
    return tokens == percent


@claim("lemma-1", source=f"{GUILLUY}, Lemma 1", repairs="lemma-1-as-printed")
def minerr_counts_unavoidable_label_errors(
    reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels
) -> bool:
    """With distinct reference labels, MINERR as a percentage of the tokens equals MinLabErr."""
    assume(all_distinct(labels))
    witness("a boundary is missed", minerr(reference, prediction) > 0)
    in_percent = Fraction(100 * minerr(reference, prediction), reference.length)
    return in_percent == min_labelling_error(reference, prediction, labels)


@minerr_counts_unavoidable_label_errors.proof
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    return proof.show(
        "it holds in tokens, and scaling keeps the minimum",
        proof.goal,
        fewest_at_most_minerr(reference, prediction, labels),
        percent_follows_tokens(reference, prediction, labels),
    )


@claim("minlaberr-in-tokens", source=DEFINITION_4)
def min_labelling_error_is_a_scaled_count(
    reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels
) -> bool:
    """MinLabErr is the fewest mislabelled tokens, as a percentage of all tokens."""
    fewest = fewest_mislabelled(reference, prediction, labels)
    witness("some token must be mislabelled", fewest > 0)
    in_percent = Fraction(100 * fewest, reference.length)
    return min_labelling_error(reference, prediction, labels) == in_percent


@claim("minlaberr-is-majority", source=DEFINITION_4)
def majority_labels_attain_the_minimum(
    reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels
) -> bool:
    """Giving each predicted segment the majority label of its tokens attains MinLabErr."""
    majority = normalise_labels(token_labels(reference, labels), prediction)
    least = min_labelling_error(reference, prediction, labels)
    witness("labels repeat and errors remain", not all_distinct(labels) and least > 0)
    return labelling_error(reference, prediction, labels, majority) == least


@majority_labels_attain_the_minimum.proof
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    return proof.show(
        "it holds in tokens",
        proof.goal,
        majority_is_best(reference, prediction, labels),
        percent_follows_tokens(reference, prediction, labels),
    )


@claim("minlaberr-at-most-minerr", source=f"{GUILLUY}, Definitions 4 and 6")
def repeated_labels_only_help(
    reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels
) -> bool:
    """For any reference labels, MinLabErr in tokens is at most MINERR."""
    fewest = fewest_mislabelled(reference, prediction, labels)
    witness("it is less", fewest < minerr(reference, prediction))
    return fewest <= minerr(reference, prediction)


@claim("error-decomposition", source=DEFINITION_4, by_definition=True, bounds=Bounds(enumerated=3))
def labeller_has_a_share_of_the_error(
    reference: Segmentation,
    prediction: Segmentation,
    labels: ReferenceLabels,
    predicted_labels: PredictedLabels,
) -> bool:
    """For any predicted labels, LabErr less MinLabErr, the labeller's share, is not negative."""
    forced = min_labelling_error(reference, prediction, labels)
    share = labelling_error(reference, prediction, labels, predicted_labels) - forced
    witness("both shares are positive", forced > 0 and share > 0)
    return share >= 0


@claim("minerr-is-labelling-floor", source=f"{GUILLUY}, section 4", expected=Verdict.REFUTED)
def minerr_is_a_floor_for_any_labels(
    reference: Segmentation,
    prediction: Segmentation,
    labels: ReferenceLabels,
    predicted_labels: PredictedLabels,
) -> bool:
    """Whatever the labels, at least MINERR tokens are mislabelled.

    This holds when the reference labels are distinct. In general the floor is MinLabErr.
    """
    witness("a boundary is missed", minerr(reference, prediction) > 0)
    wrong = show(
        "mislabelled", mislabelled(reference, prediction, labels, predicted_labels), "token"
    )
    return wrong >= show("MINERR", minerr(reference, prediction), "token")


@claim("minerr-loss-is-constant", source=f"{GUILLUY}, section 5.1, step 2c", by_definition=True)
def added_term_has_no_gradient(
    reference: Segmentation, spans: Segmentation, entropy: Fraction, new_entropy: Fraction
) -> bool:
    """If step 2c takes MINERR on step 1's fixed spans, as it is read here, the added term has no
    gradient in the label model.

    The label model then moves the loss through its cross-entropy alone. This follows from the
    reading, and does not dispute the paper's Table 2.
    """
    loss = training_loss(reference, spans, entropy)
    witness("a term is added and the model moves", loss > entropy and new_entropy != entropy)
    return training_loss(reference, spans, new_entropy) - loss == new_entropy - entropy
