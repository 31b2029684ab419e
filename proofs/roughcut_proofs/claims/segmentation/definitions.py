"""Claims on segmentations, LabErr and ResDiff: Definitions 1, 3 and 5."""

from roughcut_spec import (
    Segment,
    Segmentation,
    labelling_accuracy,
    labelling_error,
    overlap,
    residual_difference,
)
from roughcut_spec.vocabulary import all_of, count, indices, negate

from ...lemmas.segments import segment_of_token, token_has_segment
from ...lemmas.sums import count_of_interval
from ...lemmas.variables import i, k, within
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...tactics.words import example, up_to
from ...verifier.claim import Origin, Verdict
from ...verifier.inputs import CutsToLastIndex, PredictedLabels, ReferenceLabels
from ...verifier.statements import assume, show, witness
from ..background import claim
from ..sources import GUILLUY


@claim(
    "definition-1-as-printed",
    origin=Origin.SLIP,
    source=f"{GUILLUY}, Definition 1",
    expected=Verdict.REFUTED,
)
def cuts_to_last_index_cover_the_sentence(cut: CutsToLastIndex) -> bool:
    """In a sentence of two or more tokens, cut points that end at n, the last index, give segments
    that cover every token.

    The last token is left out. The definition's own formula ends the cuts at n + 1.
    """
    tokens = show("sentence", cut.length + 1, "token")
    witness("there are several segments", cut.size > 1)
    covered = sum(any(s.contains(token) for s in cut.segments) for token in range(tokens))
    return show("covered", covered, "token") == tokens


@claim("segments-partition", source=f"{GUILLUY}, Definition 1", repairs="definition-1-as-printed")
def every_token_is_in_one_segment(cut: Segmentation) -> bool:
    """Every token lies in exactly one segment."""
    witness("there are several segments", cut.size > 1)
    return all(sum(s.contains(token) for s in cut.segments) == 1 for token in range(cut.length))


@every_token_is_in_one_segment.proof
def _(proof: OpenClaim, cut: Segmentation) -> Fact:
    token = example(proof.goal)
    own = cut.segment_of[token]
    just_its_own = proof.supposing(within(token, cut.length)).termwise(
        "the segments that hold a token are its own and no other",
        count(cut.segments, lambda s: s.contains(token))
        == count(indices(cut.size), lambda index: all_of(own <= index, index < own + 1)),
        segment_of_token(cut, token, i),
        index=i,
    )
    return proof.show(
        "and that is one",
        proof.goal,
        just_its_own,
        token_has_segment(cut, token),
        count_of_interval(cut.size, own, own + 1),
    )


@claim(
    "laberr-is-accuracy",
    origin=Origin.SLIP,
    source=f"{GUILLUY}, the remark after Definition 3",
    expected=Verdict.REFUTED,
)
def labelling_error_is_accuracy(
    reference: Segmentation,
    prediction: Segmentation,
    labels: ReferenceLabels,
    predicted_labels: PredictedLabels,
) -> bool:
    """LabErr is the accuracy.

    LabErr is the accuracy's complement: equal labellings give 0.
    """
    wrong = labelling_error(reference, prediction, labels, predicted_labels)
    right = labelling_accuracy(reference, prediction, labels, predicted_labels)
    witness("some tokens are right and some wrong", wrong > 0 and right > 0)
    return show("LabErr", wrong, "percent") == show("accuracy", right, "percent")


@claim(
    "laberr-complements-accuracy", source=f"{GUILLUY}, Definition 3", repairs="laberr-is-accuracy"
)
def labelling_error_complements_accuracy(
    reference: Segmentation,
    prediction: Segmentation,
    labels: ReferenceLabels,
    predicted_labels: PredictedLabels,
) -> bool:
    """LabErr is 100 less the accuracy in percent."""
    wrong = labelling_error(reference, prediction, labels, predicted_labels)
    right = labelling_accuracy(reference, prediction, labels, predicted_labels)
    witness("some tokens are right and some wrong", wrong > 0 and right > 0)
    return wrong == 100 - right


@claim(
    "resdiff-disjoint-is-length",
    origin=Origin.SLIP,
    source=f"{GUILLUY}, Case 4 after Definition 5, taken as a rule",
    expected=Verdict.REFUTED,
)
def disjoint_segments_cost_the_length(gold: Segment, guess: Segment) -> bool:
    """For segments with no token in common, ResDiff is the length of the predicted one.

    The rule holds for segments that touch, as in the paper's example; a gap adds to ResDiff.
    """
    assume(overlap(gold, guess) == 0)
    witness("the predicted segment has several tokens", guess.length > 1)
    difference = show("ResDiff", residual_difference(gold, guess), "token")
    return difference == show("predicted length", guess.length, "token")


@claim(
    "resdiff-is-outside-plus-gap",
    source=f"{GUILLUY}, Definition 5",
    repairs="resdiff-disjoint-is-length",
)
def residual_is_outside_plus_gap(gold: Segment, guess: Segment) -> bool:
    """ResDiff counts the predicted segment's tokens outside the reference one, plus any gap."""
    outside = sum(not gold.contains(token) for token in guess.tokens)
    gap = max(max(gold.start - guess.end, guess.start - gold.end), 0)
    witness("there is a gap", gap > 0)
    witness("the segments partly overlap", 0 < outside < guess.length)
    return residual_difference(gold, guess) == outside + gap


@residual_is_outside_plus_gap.proof
def _(proof: OpenClaim, gold: Segment, guess: Segment) -> Fact:
    outside = count(guess.tokens, lambda token: negate(gold.contains(token)))
    growing = proof.induct(
        "a token is outside unless it is shared",
        up_to(outside, k) == k - overlap(gold, Segment(guess.start, guess.start + k)),
        on=k,
    )
    return proof.show("compare the ends case by case", proof.goal, growing.at(k=guess.length))
