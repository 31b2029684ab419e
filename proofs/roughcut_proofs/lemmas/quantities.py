"""For each definition, what a loop that computes it may be keeping track of, and why that is so.

Invariants are worded in the names given here, and a user's own may use them.
"""

from collections.abc import Callable
from functools import cache, partial

from roughcut_spec import (
    Row,
    Segment,
    Segmentation,
    best_fit,
    minerr,
    overlap,
    residual_difference,
    token_labels,
    votes,
)
from roughcut_spec.vocabulary import (
    count,
    if_else,
    implies,
    indices,
    larger,
    smaller,
    total,
)

from ..tactics.loops.arithmetic import later_cut_is_greater
from ..tactics.loops.hints import Axis, Hints, Quantity, Role, Rule
from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import up_to
from .fits import best_fit_is_largest_overlap, best_match, equality_costs_nothing, fit_of_segment
from .labellings import majority_is_best, majority_labelling
from .matchings import least_misplaced_before
from .prefixes import best_grows_by_one_piece, gain_never_falls
from .segments import same_sentence, segment_of_token, token_has_segment
from .variables import k, within
from .votes import (
    errors_by_segment,
    errors_on_a_piece,
    first_voter,
    majority_has_most_votes,
    votes_need_a_voter,
)


def _axis(letter: str, cut: Segmentation, *rows: Row[int]) -> Axis:
    return Axis(letter, cut.size, rows, cut.cuts, partial(later_cut_is_greater, cut))


def _on_pairs(reference: Segmentation, prediction: Segmentation, *axes: Axis) -> list[Quantity]:
    def shared(i: int, j: int) -> int:
        gold, guess = reference.segments[i], prediction.segments[j]
        return smaller(gold.end, guess.end) - larger(gold.start, guess.start)

    measures = {
        "shared": shared,
        "overlap": lambda i, j: overlap(reference.segments[i], prediction.segments[j]),
        "residual": lambda i, j: residual_difference(reference.segments[i], prediction.segments[j]),
    }
    return [Quantity(name, Role.AMOUNT, axes, value) for name, value in measures.items()]


def _touching(
    reference: Segmentation, prediction: Segmentation, gold: Axis, guess: Axis
) -> tuple[list[Quantity], list[Rule]]:
    """The first and the last reference segment that share a token with a predicted one."""

    def holder(name: str, token: Callable[[int], int]) -> tuple[Quantity, Rule]:
        index = Quantity(
            name, Role.ANCHOR, (guess,), lambda j: reference.segment_of[token(j)], gold
        )
        return index, Rule((guess,), lambda j: token_has_segment(reference, token(j)), index)

    first = holder("first_touching", lambda j: prediction.cuts[j])
    last = holder("last_touching", lambda j: prediction.cuts[j + 1] - 1)
    return [first[0], last[0]], [first[1], last[1]]


@lemma
def one_reference_segment_costs_nothing(
    proof: Proof, reference: Segmentation, prediction: Segmentation
) -> Fact:
    """Against a reference of one segment, MINERR is 0."""
    proof.assume(same_sentence(reference, prediction), reference.size == 1)
    return proof.termwise(
        "each predicted segment lies inside it",
        minerr(reference, prediction) == 0,
        fit_of_segment(reference, prediction, k),
        index=k,
    )


def minerr_hints(reference: Segmentation, prediction: Segmentation) -> Hints:
    gold, guess = _axis("i", reference), _axis("j", prediction)

    def loses(j: int) -> int:
        return best_fit(reference.segments, prediction.segments[j])

    def keeps(j: int) -> int:
        return prediction.segments[j].length - loses(j)

    def lost_before(j: int) -> int:
        return total(indices(j), loses)

    def match(j: int) -> int:
        return best_match(reference, prediction.segments[j])

    def plain_match(j: int) -> int:
        fits = [residual_difference(each, prediction.segments[j]) for each in reference.segments]
        return fits.index(min(fits))

    anchors, on_anchors = _touching(reference, prediction, gold, guess)
    return Hints(
        [gold, guess],
        [
            Quantity("loses", Role.AMOUNT, (guess,), loses),
            Quantity("keeps", Role.AMOUNT, (guess,), keeps),
            Quantity("lost_before", Role.SO_FAR, (guess,), lost_before),
            Quantity("best_match", Role.INDEX, (guess,), match, gold, plain_match),
            *anchors,
            *_on_pairs(reference, prediction, gold, guess),
        ],
        [
            *on_anchors,
            Rule(
                (), lambda: one_reference_segment_costs_nothing(reference, prediction), is_rare=True
            ),
            Rule((), lambda: equality_costs_nothing(reference, prediction), is_rare=True),
            Rule((), lambda: definition(up_to(lost_before(k), 0), -1)),
            Rule((guess,), lambda j: definition(lost_before(j), j)),
            Rule(
                (guess,),
                lambda j: best_fit_is_largest_overlap(reference, prediction.segments[j], 0),
            ),
            Rule(
                (gold, guess),
                lambda i, j: best_fit_is_largest_overlap(reference, prediction.segments[j], i),
            ),
        ],
        Axis("token", reference.length),
    )


def minerrc_hints(reference: Segmentation, prediction: Segmentation) -> Hints:
    gold, guess = _axis("i", reference), _axis("j", prediction)
    tokens = Axis("token", reference.length)

    def unmatched_before(token: int) -> int:
        return least_misplaced_before(reference, prediction, token)

    @cache
    def by_recurrence(token: int) -> int:
        if token <= 0:
            return 0
        starts = [cut.segments[cut.segment_of[token - 1]].start for cut in (reference, prediction)]
        early, late = sorted(starts)
        return min(by_recurrence(late) + token - late, by_recurrence(early) + late - early)

    def on_a_piece(i: int, j: int) -> list[Fact]:
        starts = reference.cuts[i], prediction.cuts[j]
        return [
            best_grows_by_one_piece(reference, prediction, i, j),
            gain_never_falls(reference, prediction, smaller(*starts), larger(*starts)),
        ]

    return Hints(
        [gold, guess],
        [
            Quantity(
                "unmatched_before", Role.SO_FAR, (tokens,), unmatched_before, None, by_recurrence
            )
        ],
        [
            Rule((), lambda: gain_never_falls(reference, prediction, 0, 0)),
            Rule((gold,), lambda i: gain_never_falls(reference, prediction, 0, reference.cuts[i])),
            Rule(
                (guess,), lambda j: gain_never_falls(reference, prediction, 0, prediction.cuts[j])
            ),
            Rule((gold, guess), on_a_piece),
        ],
        tokens,
    )


def mislabelled_hints(
    reference: Segmentation, prediction: Segmentation, labels: Row[int], predicted_labels: Row[int]
) -> Hints:
    gold = _axis("i", reference, labels)
    guess = _axis("j", prediction, predicted_labels)
    tokens = Axis("token", reference.length)
    right, given = token_labels(reference, labels), token_labels(prediction, predicted_labels)

    def wrong_before(token: int) -> int:
        return count(indices(token), lambda each: right[each] != given[each])

    return Hints(
        [gold, guess],
        [
            Quantity("wrong_before", Role.SO_FAR, (tokens,), wrong_before),
            *_on_pairs(reference, prediction, gold, guess),
        ],
        [
            Rule((), lambda: definition(up_to(wrong_before(k), 0), -1)),
            Rule(
                (gold, guess),
                lambda i, j: errors_on_a_piece(
                    reference, prediction, labels, predicted_labels, i, j
                ),
            ),
            Rule((tokens,), lambda t: definition(wrong_before(t), t)),
            Rule((tokens, gold), lambda t, i: segment_of_token(reference, t, i)),
            Rule((tokens, guess), lambda t, j: segment_of_token(prediction, t, j)),
        ],
        tokens,
    )


def tally(reference: Segmentation, labels: Row[int], label: int, end: int) -> int:
    """How many of the tokens before `end` carry the label."""
    tags = token_labels(reference, labels)
    return count(indices(end), lambda token: tags[token] == label)


@lemma
def votes_are_a_difference(
    proof: Proof, reference: Segmentation, labels: Row[int], span: Segment, label: int
) -> Fact:
    """A label's votes in a span are its tally at the span's end, less that at its start."""
    proof.assume(0 <= span.start, span.start <= span.end)
    support = votes(token_labels(reference, labels), span, label)
    before = tally(reference, labels, label, span.start)
    growing = proof.induct(
        "both count the same tokens",
        up_to(support, k) == up_to(before, span.start + k) - before,
        on=k,
    )
    whole = support == up_to(before, span.end) - before
    return proof.show("take the whole span", whole, growing.at(k=span.length))


@lemma
def tally_on_a_piece(
    proof: Proof, reference: Segmentation, labels: Row[int], label: int, index: int, span: Segment
) -> Fact:
    """Over the tokens that a span shares with a segment, only that segment's label gains."""
    gold = reference.segments[index]
    start, end = larger(gold.start, span.start), smaller(gold.end, span.end)
    proof.assume(reference.is_valid, within(index, reference.size), 0 <= start, start < end)
    before = tally(reference, labels, label, start)

    def holds(token: int) -> bool:
        return up_to(before, token) == before + if_else(labels[index] == label, token - start, 0)

    growing = proof.induct(
        "they all carry it",
        implies(k <= end, holds(k)),
        segment_of_token(reference, k, index),
        on=k,
        start=start,
    )
    return proof.show("take them all", holds(end), growing.at(k=end))


def fewest_mislabelled_hints(
    reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Hints:
    gold, guess = _axis("i", reference, labels), _axis("j", prediction)
    tokens, tags = Axis("token", reference.length), token_labels(reference, labels)

    def tally_of(i: int, token: int) -> int:
        return tally(reference, labels, labels[i], token)

    @cache
    def plain_votes(j: int) -> list[int]:
        segment = prediction.segments[j]
        return [tags[token] for token in range(segment.start, segment.end)]

    def plain_keeps(j: int) -> int:
        return max(map(plain_votes(j).count, set(plain_votes(j))))

    def plain_donor(j: int) -> int:
        winner = max(plain_votes(j), key=plain_votes(j).count)
        return reference.segment_of[prediction.cuts[j] + plain_votes(j).index(winner)]

    def winner(j: int) -> int:
        return majority_labelling(reference, prediction, labels).at(j)

    def keeps(j: int) -> int:
        return votes(tags, prediction.segments[j], winner(j))

    def loses(j: int) -> int:
        return prediction.segments[j].length - keeps(j)

    def lost_before(j: int) -> int:
        return total(indices(j), loses)

    def voter(j: int) -> int:
        return first_voter(tags, prediction.segments[j], winner(j))

    def of_a_segment(j: int) -> list[Fact]:
        segment = prediction.segments[j]
        return [
            definition(lost_before(j), j),
            majority_has_most_votes(tags, segment, winner(j)),
            votes_need_a_voter(tags, segment, winner(j)),
            token_has_segment(reference, voter(j)),
        ]

    def of_a_rival(i: int, j: int) -> list[Fact]:
        segment = prediction.segments[j]
        return [
            majority_has_most_votes(tags, segment, labels[i]),
            votes_are_a_difference(reference, labels, segment, labels[i]),
        ]

    def overall() -> list[Fact]:
        majority = majority_labelling(reference, prediction, labels)
        return [
            definition(up_to(lost_before(k), 0), -1),
            errors_by_segment(reference, prediction, labels, majority),
            majority_is_best(reference, prediction, labels),
        ]

    def plain_lost_before(j: int) -> int:
        return prediction.cuts[j] - sum(map(plain_keeps, range(j)))

    def plain_tally(i: int, token: int) -> int:
        return sum(
            overlap(g, Segment(0, token))
            for g, x in zip(reference.segments, labels, strict=True)
            if x == labels[i]
        )

    tallied = Quantity("tally", Role.SO_FAR, (gold, tokens), tally_of, None, plain_tally)
    return Hints(
        [gold, guess],
        [
            Quantity("loses", Role.AMOUNT, (guess,), loses),
            Quantity("keeps", Role.AMOUNT, (guess,), keeps, None, plain_keeps),
            Quantity("lost_before", Role.SO_FAR, (guess,), lost_before, None, plain_lost_before),
            tallied,
            Quantity(
                "best_match",
                Role.INDEX,
                (guess,),
                lambda j: reference.segment_of.at(voter(j)),
                gold,
                plain_donor,
            ),
        ],
        [
            Rule((), overall),
            Rule((guess,), of_a_segment),
            Rule((gold, guess), of_a_rival, tallied),
            Rule(
                (gold, gold, guess),
                lambda i, other, j: tally_on_a_piece(
                    reference, labels, labels[i], other, prediction.segments[j]
                ),
                tallied,
            ),
        ],
        tokens,
    )
