"""Lemmas on counting the tokens of one span by label."""

from roughcut_spec import (
    Row,
    Segment,
    Segmentation,
    all_distinct,
    majority_label,
    mislabelled,
    overlap,
    token_labels,
    votes,
)
from roughcut_spec.vocabulary import (
    all_of,
    first,
    if_else,
    implies,
    indices,
    larger,
    maximum,
    smaller,
    total,
)

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import attaining, up_to
from .fits import lies_in
from .segments import same_sentence, segment_of_token
from .sums import count_is_positive_with_a_member
from .variables import j, k, t, within


@lemma
def distinct_labels_differ(proof: Proof, labels: Row[int], one: int, other: int) -> Fact:
    """Among distinct labels, a label determines its position."""
    proof.assume(all_distinct(labels), within(one, labels.size), within(other, labels.size))
    return proof.show(
        "compare the later with the earlier",
        implies(labels[one] == labels[other], one == other),
        at=[one, other],
    )


@lemma
def errors_on_a_piece(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    labels: Row[int],
    predicted_labels: Row[int],
    gold: int,
    guess: int,
) -> Fact:
    """The overlap of two segments is all right if their labels agree, and otherwise all wrong."""
    a, b = reference.segments[gold], prediction.segments[guess]
    start, end = larger(a.start, b.start), smaller(a.end, b.end)
    proof.assume(same_sentence(reference, prediction), start < end)
    proof.assume(within(gold, reference.size), within(guess, prediction.size))
    wrong = mislabelled(reference, prediction, labels, predicted_labels)

    def holds(position: int) -> bool:
        added = if_else(labels[gold] == predicted_labels[guess], 0, position - start)
        return up_to(wrong, position) == up_to(wrong, start) + added

    growing = proof.induct(
        "its tokens all have the same two labels",
        implies(t <= end, holds(t)),
        segment_of_token(reference, t, gold),
        segment_of_token(prediction, t, guess),
        on=t,
        start=start,
    )
    return proof.show("take the whole overlap", holds(end), growing.at(t=end))


def outvoted(tags: Row[int], spans: Segmentation, chosen: Row[int]) -> int:
    """The tokens of each span that do not carry its chosen label, added up."""
    return total(
        indices(spans.size),
        lambda n: spans.segments[n].length - votes(tags, spans.segments[n], chosen[n]),
    )


@lemma
def errors_by_segment(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    labels: Row[int],
    predicted_labels: Row[int],
) -> Fact:
    """Mislabelled tokens can be counted one predicted segment at a time."""
    proof.assume(same_sentence(reference, prediction))
    tags, guess = token_labels(reference, labels), prediction.segments[j]
    wrong = mislabelled(reference, prediction, labels, predicted_labels)
    right_here = votes(tags, guess, predicted_labels[j])
    inside = proof.supposing(within(j, prediction.size)).induct(
        "each token of the segment is either wrong or a vote for its label",
        implies(
            k <= guess.length,
            up_to(wrong, guess.start + k) == up_to(wrong, guess.start) + k - up_to(right_here, k),
        ),
        segment_of_token(prediction, guess.start + k, j),
        on=k,
    )
    by_segment = outvoted(tags, prediction, predicted_labels)
    across = proof.induct(
        "each segment starts where the last one ended",
        implies(j <= prediction.size, up_to(wrong, prediction.cuts[j]) == up_to(by_segment, j)),
        inside.at(k=guess.length),
        on=j,
        at=[j],
    )
    return proof.show("take all the segments", wrong == by_segment, across.at(j=prediction.size))


@lemma
def votes_include_overlap(
    proof: Proof, reference: Segmentation, labels: Row[int], span: Segment, index: int
) -> Fact:
    """A segment's label has a vote for each shared token, and no more if labels are distinct."""
    proof.assume(reference.is_valid, labels.size == reference.size, lies_in(span, reference))
    proof.assume(within(index, reference.size))
    support = votes(token_labels(reference, labels), span, labels[index])
    token = span.start + k

    def holds(tokens: int) -> bool:
        shared = overlap(reference.segments[index], Segment(span.start, span.start + tokens))
        counted = up_to(support, tokens)
        return all_of(counted >= shared, implies(all_distinct(labels), counted == shared))

    growing = proof.induct(
        "a token carries the label if it lies in the segment",
        implies(k <= span.length, holds(k)),
        segment_of_token(reference, token, index),
        distinct_labels_differ(labels, index, reference.segment_of[token]),
        on=k,
    )
    return proof.show("take the whole span", holds(span.length), growing.at(k=span.length))


def first_voter(tags: Row[int], span: Segment, label: int) -> int:
    """The first token of the span that carries the label, or the span's end."""
    return span.start + first(span.tokens, lambda token: tags[token] == label)


@lemma
def votes_need_a_voter(proof: Proof, tags: Row[int], span: Segment, label: int) -> Fact:
    """A label has votes exactly when some token of the span carries it."""
    proof.assume(span.start <= span.end)
    voter, support = first_voter(tags, span, label), votes(tags, span, label)
    return proof.show(
        "votes are a count",
        all_of(
            0 <= support,
            support <= span.length,
            (support > 0) == span.contains(voter),
            implies(support > 0, tags[voter] == label),
        ),
        count_is_positive_with_a_member(span.tokens.map(lambda token: tags[token] == label), 0),
    )


@lemma
def majority_has_most_votes(proof: Proof, tags: Row[int], span: Segment, rival: int) -> Fact:
    """The majority label has a vote, and no label has more, or as many and an earlier first."""
    proof.assume(span.start < span.end)
    winner = majority_label(tags, span)
    most = maximum(span.tokens, lambda token: votes(tags, span, tags[token]))
    voter = first_voter(tags, span, rival)
    return proof.show(
        "a rival with a vote is the label of some token, and so was considered",
        all_of(
            votes(tags, span, winner) >= 1,
            votes(tags, span, rival) <= votes(tags, span, winner),
            implies(
                votes(tags, span, rival) == votes(tags, span, winner),
                first_voter(tags, span, winner) <= voter,
            ),
        ),
        votes_need_a_voter(tags, span, rival),
        votes_need_a_voter(tags, span, winner),
        at=[
            voter - span.start,
            attaining(most),
            first(span.tokens, lambda token: votes(tags, span, tags[token]) == most),
        ],
    )


@lemma
def votes_grow(
    proof: Proof,
    reference: Segmentation,
    labels: Row[int],
    span: Segment,
    end: int,
    index: int,
    label: int,
) -> Fact:
    """Extending a span within one reference segment adds votes for that segment's label alone."""
    gold = reference.segments[index]
    proof.assume(reference.is_valid, within(index, reference.size), span.start <= span.end)
    proof.assume(gold.start <= span.end, span.end < end, end <= gold.end)
    tags, longer = token_labels(reference, labels), Segment(span.start, end)
    before, after = votes(tags, span, label), votes(tags, longer, label)
    is_its_label = labels[index] == label
    growing = proof.induct(
        "every new token carries that label",
        implies(
            k <= longer.length,
            up_to(after, k) == before + if_else(is_its_label, k - span.length, 0),
        ),
        segment_of_token(reference, span.start + k, index),
        on=k,
        start=span.length,
    )
    earlier_voter, voter = first_voter(tags, span, label), first_voter(tags, longer, label)
    return proof.show(
        "and a label's first voter is among the new tokens only if it had none",
        all_of(
            after == before + if_else(is_its_label, end - span.end, 0),
            implies(after > 0, voter == if_else(before > 0, earlier_voter, span.end)),
        ),
        growing.at(k=longer.length),
        votes_need_a_voter(tags, span, label),
        votes_need_a_voter(tags, longer, label),
        segment_of_token(reference, span.end, index),
        at=[earlier_voter - span.start, voter - span.start, span.length],
    )
