"""Lemmas on the best labelling of a prediction, ending in Lemma 1 and its consequences."""

from roughcut_spec import (
    Row,
    Segmentation,
    all_distinct,
    fewest_mislabelled,
    labelling_accuracy,
    labelling_error,
    labellings,
    min_labelling_error,
    minerr,
    mislabelled,
    normalise_labels,
    token_labels,
)
from roughcut_spec.vocabulary import all_of, count, first, if_else, implies, indices, quotient

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining
from .fits import best_match, fit_of_segment
from .ratios import division_keeps_order, shares_add_up
from .segments import cuts_rise, in_order, same_sentence, token_has_segment
from .sums import number_of, sequence_is_listed
from .variables import j, t
from .votes import (
    errors_by_segment,
    first_voter,
    majority_has_most_votes,
    outvoted,
    votes_include_overlap,
    votes_need_a_voter,
)


def is_labelled(reference: Segmentation, prediction: Segmentation, labels: Row[int]) -> bool:
    return all_of(same_sentence(reference, prediction), labels.size == reference.size)


def segments_of(token: int, *segmentations: Segmentation) -> list[Fact]:
    return [token_has_segment(segmentation, token) for segmentation in segmentations]


@lemma
def indices_are_distinct(proof: Proof, size: int) -> Fact:
    """Indices serve as distinct labels."""
    return proof.show("different positions differ", all_distinct(indices(size)))


@lemma
def no_labelling_beats_fewest(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    labels: Row[int],
    predicted_labels: Row[int],
) -> Fact:
    """No labelling mislabels fewer tokens than MinLabErr, even with labels of its own."""
    proof.assume(is_labelled(reference, prediction, labels))

    def donor(index: int) -> int:
        found = first(labels, lambda label: label == predicted_labels[index])
        return if_else(found < labels.size, found, 0)

    donors = Row(prediction.size, donor)
    number = number_of(donors, labels.size)
    listed = labellings(prediction, labels)[number]
    no_worse = proof.termwise(
        "a label that the reference lacks is wrong everywhere, so any other will do",
        mislabelled(reference, prediction, labels, listed)
        <= mislabelled(reference, prediction, labels, predicted_labels),
        sequence_is_listed(donors, labels.size, prediction.segment_of[t]),
        segments_of(t, reference, prediction),
        index=t,
        at=[reference.segment_of[t]],
    )
    fewest = fewest_mislabelled(reference, prediction, labels)
    return proof.show(
        "and that labelling is among those that Definition 4 tries",
        fewest <= mislabelled(reference, prediction, labels, predicted_labels),
        no_worse,
        sequence_is_listed(donors, labels.size, 0),
        definition(fewest, number),
    )


@lemma
def some_labelling_is_listed(proof: Proof, prediction: Segmentation, labels: Row[int]) -> Fact:
    """With at least one label, there is a labelling."""
    proof.assume(prediction.is_valid, labels.size >= 1)
    return proof.show(
        "give every segment the first label",
        0 < labellings(prediction, labels).size,
        sequence_is_listed(Row(prediction.size, lambda _: 0), labels.size, 0),
    )


def a_best_labelling(
    reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Row[int]:
    fewest = fewest_mislabelled(reference, prediction, labels)
    return labellings(prediction, labels)[attaining(fewest)]


@lemma
def fewest_is_attained(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    """Some labelling mislabels exactly as many tokens as MinLabErr says."""
    proof.assume(is_labelled(reference, prediction, labels))
    best = a_best_labelling(reference, prediction, labels)
    return proof.show(
        "a minimum over something is attained",
        fewest_mislabelled(reference, prediction, labels)
        == mislabelled(reference, prediction, labels, best),
        some_labelling_is_listed(prediction, labels),
    )


@lemma
def percent_follows_tokens(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    """The least percentage of mislabelled tokens is the percentage of the least number."""
    proof.assume(is_labelled(reference, prediction, labels))
    percent = min_labelling_error(reference, prediction, labels)
    fewest = fewest_mislabelled(reference, prediction, labels)
    best_in_percent = labellings(prediction, labels)[attaining(percent)]
    its_tokens = mislabelled(reference, prediction, labels, best_in_percent)
    return proof.show(
        "each minimum is at most the value at the other's best labelling",
        percent == quotient(100 * fewest, reference.length),
        some_labelling_is_listed(prediction, labels),
        definition(percent, attaining(fewest)),
        definition(fewest, attaining(percent)),
        division_keeps_order(100 * fewest, 100 * its_tokens, reference.length),
        cuts_rise(reference, 0, reference.size),
    )


def majority_labelling(
    reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Row[int]:
    return normalise_labels(token_labels(reference, labels), prediction)


@lemma
def majority_is_best(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    """Giving each predicted segment its majority label mislabels the fewest tokens."""
    proof.assume(is_labelled(reference, prediction, labels))
    tags = token_labels(reference, labels)
    majority = majority_labelling(reference, prediction, labels)
    best = a_best_labelling(reference, prediction, labels)
    no_worse = proof.termwise(
        "in each segment, no label has more votes",
        outvoted(tags, prediction, majority) <= outvoted(tags, prediction, best),
        majority_has_most_votes(tags, prediction.segments[j], best[j]),
        in_order(prediction, j),
        index=j,
    )
    return proof.show(
        "so it is no worse than the best, and it cannot be better",
        mislabelled(reference, prediction, labels, majority)
        == fewest_mislabelled(reference, prediction, labels),
        no_worse,
        [errors_by_segment(reference, prediction, labels, row) for row in (majority, best)],
        fewest_is_attained(reference, prediction, labels),
        no_labelling_beats_fewest(reference, prediction, labels, majority),
    )


def best_matches(reference: Segmentation, prediction: Segmentation) -> Row[int]:
    return prediction.segments.map(lambda guess: best_match(reference, guess))


@lemma
def best_matches_cost_minerr(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    """Giving each predicted segment its best match's label mislabels at most MINERR tokens."""
    proof.assume(is_labelled(reference, prediction, labels))
    matches = best_matches(reference, prediction)
    borrowed = matches.map(lambda index: labels[index])
    by_segment = proof.termwise(
        "the tokens shared with the best match are right",
        outvoted(token_labels(reference, labels), prediction, borrowed)
        <= minerr(reference, prediction),
        fit_of_segment(reference, prediction, j),
        votes_include_overlap(reference, labels, prediction.segments[j], matches[j]),
        index=j,
    )
    return proof.show(
        "add up the segments",
        mislabelled(reference, prediction, labels, borrowed) <= minerr(reference, prediction),
        by_segment,
        errors_by_segment(reference, prediction, labels, borrowed),
    )


@lemma
def no_labelling_beats_minerr(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    labels: Row[int],
    predicted_labels: Row[int],
) -> Fact:
    """With distinct reference labels, every labelling mislabels at least MINERR tokens."""
    proof.assume(is_labelled(reference, prediction, labels), all_distinct(labels))
    tags, guess = token_labels(reference, labels), prediction.segments[j]
    voter = first_voter(tags, guess, predicted_labels[j])
    donor = reference.segment_of[voter]
    by_segment = proof.termwise(
        "a label is right on one overlap at most, and none is larger than the best match's",
        minerr(reference, prediction) <= outvoted(tags, prediction, predicted_labels),
        votes_need_a_voter(tags, guess, predicted_labels[j]),
        token_has_segment(reference, voter),
        votes_include_overlap(reference, labels, guess, donor),
        fit_of_segment(reference, prediction, j, donor),
        index=j,
    )
    return proof.show(
        "add up the segments",
        minerr(reference, prediction)
        <= mislabelled(reference, prediction, labels, predicted_labels),
        by_segment,
        errors_by_segment(reference, prediction, labels, predicted_labels),
    )


@lemma
def fewest_at_most_minerr(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    """MinLabErr in tokens is at most MINERR, and equal to it when the labels are distinct."""
    proof.assume(is_labelled(reference, prediction, labels))
    fewest, error = fewest_mislabelled(reference, prediction, labels), minerr(reference, prediction)
    borrowed = best_matches(reference, prediction).map(lambda index: labels[index])
    best = a_best_labelling(reference, prediction, labels)
    return proof.show(
        "the best matches give one labelling, and with distinct labels none is better",
        all_of(fewest <= error, implies(all_distinct(labels), fewest == error)),
        best_matches_cost_minerr(reference, prediction, labels),
        no_labelling_beats_fewest(reference, prediction, labels, borrowed),
        fewest_is_attained(reference, prediction, labels),
        no_labelling_beats_minerr(reference, prediction, labels, best),
    )


def misplaced(reference: Segmentation, prediction: Segmentation, partners: Row[int]) -> int:
    """The tokens whose reference segment is not their predicted segment's partner."""
    return mislabelled(reference, prediction, indices(reference.size), partners)


def minerr_at_most_misplaced(
    reference: Segmentation, prediction: Segmentation, partners: Row[int]
) -> list[Fact]:
    labels = indices(reference.size)
    return [
        indices_are_distinct(reference.size),
        no_labelling_beats_minerr(reference, prediction, labels, partners),
    ]


@lemma
def minerr_triangle(
    proof: Proof, coarse: Segmentation, middle: Segmentation, fine: Segmentation
) -> Fact:
    """MINERR obeys the triangle inequality."""
    proof.assume(same_sentence(coarse, middle, fine))
    upward, onward = best_matches(middle, fine), best_matches(coarse, middle)
    composed = upward.map(lambda index: onward[index])
    by_token = proof.termwise(
        "a token that both matchings place rightly is placed rightly by one after the other",
        misplaced(coarse, fine, composed)
        <= misplaced(coarse, middle, onward) + misplaced(middle, fine, upward),
        index=t,
    )
    return proof.show(
        "those two cost MINERR, and the composed one at least MINERR",
        minerr(coarse, fine) <= minerr(coarse, middle) + minerr(middle, fine),
        by_token,
        best_matches_cost_minerr(coarse, middle, indices(coarse.size)),
        best_matches_cost_minerr(middle, fine, indices(middle.size)),
        minerr_at_most_misplaced(coarse, fine, composed),
    )


@lemma
def error_and_accuracy_add_up(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    labels: Row[int],
    predicted_labels: Row[int],
) -> Fact:
    """LabErr and the accuracy add up to 100 percent."""
    proof.assume(reference.is_valid)
    gold, guess = token_labels(reference, labels), token_labels(prediction, predicted_labels)
    wrong = mislabelled(reference, prediction, labels, predicted_labels)
    right = count(indices(reference.length), lambda token: gold[token] == guess[token])
    has_tokens = cuts_rise(reference, 0, reference.size)
    in_tokens = proof.termwise(
        "each token is right or wrong", wrong + right == reference.length, has_tokens, index=t
    )
    return proof.show(
        "divide by the number of tokens",
        labelling_error(reference, prediction, labels, predicted_labels)
        == 100 - labelling_accuracy(reference, prediction, labels, predicted_labels),
        in_tokens,
        has_tokens,
        shares_add_up(wrong, right, reference.length),
    )


@lemma
def fewest_is_not_negative(
    proof: Proof, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    """MinLabErr in tokens is not negative."""
    proof.assume(is_labelled(reference, prediction, labels))
    best = a_best_labelling(reference, prediction, labels)
    wrong = mislabelled(reference, prediction, labels, best)
    return proof.show(
        "it is the count of some labelling",
        0 <= fewest_mislabelled(reference, prediction, labels),
        fewest_is_attained(reference, prediction, labels),
        proof.termwise("no count is negative", 0 <= wrong, index=t),
    )
