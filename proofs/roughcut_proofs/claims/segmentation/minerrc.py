"""Claims on MINERRC as Definition 7 gives it."""

from roughcut_spec import (
    Segmentation,
    all_distinct,
    heaviest_matching,
    is_matching,
    labellings,
    matching_weight,
    matchings,
    minerr,
    minerrc,
    minerrc_closed,
    open_labellings,
    token_labels,
)
from roughcut_spec.vocabulary import all_of, implies, indices

from ...lemmas.fits import minerr_bounds_each_fit, only_refinement_costs_nothing
from ...lemmas.labellings import indices_are_distinct, misplaced
from ...lemmas.matchings import (
    constraint_only_costs,
    matching_can_be_reversed,
    minerrc_at_most,
    minerrc_is_attained,
    minerrc_triangle,
)
from ...lemmas.pigeonhole import best_closed_number, new_labels_are_not_needed
from ...lemmas.segments import in_order, mutual_refinement, segment_of_token, token_has_segment
from ...lemmas.sums import number_of, sequence_is_listed
from ...lemmas.variables import j, t, y
from ...lemmas.votes import (
    distinct_labels_differ,
    errors_by_segment,
    first_voter,
    outvoted,
    votes_include_overlap,
    votes_need_a_voter,
)
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact, definition
from ...tactics.words import attaining, examples, up_to
from ...verifier.claim import Bounds
from ...verifier.statements import assume, witness
from ..background import claim
from ..sources import GUILLUY

DEFINITION_7 = f"{GUILLUY}, Definition 7"
EXPONENTIAL = Bounds(enumerated=4, searched=4)


@claim("minerr-at-most-minerrc", source=DEFINITION_7, bounds=EXPONENTIAL)
def constraint_never_lowers_the_error(reference: Segmentation, prediction: Segmentation) -> bool:
    """MINERR is at most MINERRC (Definition 7, new labels allowed).

    The paper leaves Definition 7 without a value when the prediction has more segments; allowing
    new labels is an extension.
    """
    free, constrained = minerr(reference, prediction), minerrc(reference, prediction)
    witness("the constraint costs something", free < constrained)
    return free <= constrained


@claim("minerrc-is-matching", source=DEFINITION_7, bounds=EXPONENTIAL)
def minerrc_is_a_matching_problem(reference: Segmentation, prediction: Segmentation) -> bool:
    """MINERRC (Definition 7, new labels allowed) is the number of tokens less the heaviest
    one-to-one matching of overlaps.

    The paper leaves Definition 7 without a value when the prediction has more segments; allowing
    new labels is an extension.
    """
    wrong = minerrc(reference, prediction)
    witness("the constraint costs something", wrong > minerr(reference, prediction))
    return wrong == reference.length - heaviest_matching(reference, prediction)


@minerrc_is_a_matching_problem.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    labels, guess = indices(reference.size), prediction.segments[j]
    tags = token_labels(reference, labels)
    labelling, partners = (
        open_labellings(reference, prediction)[y],
        matchings(reference, prediction).at(y),
    )
    weight = matching_weight(reference, prediction, partners)
    distinct, one_to_one = all_distinct(labelling), is_matching(reference, partners)
    growing = proof.induct(
        "a matched segment is right on its overlap, and an unmatched one nowhere",
        implies(
            j <= prediction.size,
            up_to(outvoted(tags, prediction, labelling), j)
            == prediction.cuts[j] - up_to(weight, j),
        ),
        in_order(prediction, j),
        indices_are_distinct(reference.size),
        votes_include_overlap(reference, labels, guess, partners[j]),
        votes_need_a_voter(tags, guess, labelling[j]),
        token_has_segment(reference, first_voter(tags, guess, labelling[j])),
        on=j,
    )
    alike = proof.show(
        "distinct labellings and matchings are the same things, with complementary costs",
        all_of(
            distinct == one_to_one,
            misplaced(reference, prediction, labelling) == reference.length - weight,
        ),
        growing.at(j=prediction.size),
        errors_by_segment(reference, prediction, labels, labelling),
        at=[*examples(distinct, 2), *examples(one_to_one, 2)],
    )
    least, heaviest = minerrc(reference, prediction), heaviest_matching(reference, prediction)
    return proof.show(
        "so the best of either is the best of the other",
        proof.goal,
        minerrc_is_attained(reference, prediction),
        [alike.at(y=attaining(extreme)) for extreme in (least, heaviest)],
        definition(least, attaining(heaviest)),
        definition(heaviest, attaining(least)),
    )


@claim("minerrc-readings-agree", source=DEFINITION_7, bounds=EXPONENTIAL)
def new_labels_change_nothing(reference: Segmentation, prediction: Segmentation) -> bool:
    """With no more predicted than reference segments, allowing new labels changes nothing."""
    assume(prediction.size <= reference.size)
    wrong = minerrc(reference, prediction)
    witness("the constraint costs something", wrong > minerr(reference, prediction))
    return wrong == minerrc_closed(reference, prediction)


@new_labels_change_nothing.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    closed, candidates = (
        minerrc_closed(reference, prediction),
        labellings(prediction, indices(reference.size)),
    )
    best = open_labellings(reference, prediction)[
        best_closed_number(reference, prediction, prediction.size)
    ]
    number = number_of(best, reference.size)
    listed = candidates[number]
    one, other = examples(all_distinct(listed), 2)
    found = new_labels_are_not_needed(reference, prediction)
    same_cost = proof.termwise(
        "a best labelling without new labels is one that the closed reading tries",
        misplaced(reference, prediction, listed) == misplaced(reference, prediction, best),
        found,
        sequence_is_listed(best, reference.size, prediction.segment_of[t]),
        token_has_segment(prediction, t),
        index=t,
    )
    return proof.show(
        "and whatever the closed reading tries, the open one allows",
        proof.goal,
        found,
        same_cost,
        [sequence_is_listed(best, reference.size, place) for place in (one, other)],
        distinct_labels_differ(best, one, other),
        definition(closed, number),
        minerrc_at_most(reference, prediction, candidates[attaining(closed)]),
    )


@claim("minerrc-is-metric", source=DEFINITION_7, bounds=Bounds(enumerated=3, searched=4))
def minerrc_is_a_metric(
    reference: Segmentation, middle: Segmentation, prediction: Segmentation
) -> bool:
    """MINERRC (Definition 7, new labels allowed) is a metric: 0 exactly on equal segmentations,
    symmetric, and obeying the triangle inequality.

    The paper leaves Definition 7 without a value when the prediction has more segments; allowing
    new labels is an extension. This says nothing of Algorithm 2 or of the ordered MINERRC.
    """
    direct = minerrc(reference, prediction)
    there, onward = minerrc(reference, middle), minerrc(middle, prediction)
    witness("both legs count in full", there > 0 and onward > 0 and (direct == there + onward))
    return (
        direct >= 0
        and (direct == 0) == (reference == prediction)
        and (direct == minerrc(prediction, reference))
        and (direct <= there + onward)
    )


@minerrc_is_a_metric.proof
def _(
    proof: OpenClaim, reference: Segmentation, middle: Segmentation, prediction: Segmentation
) -> Fact:
    by_index, own = indices(prediction.size), prediction.segment_of[t]
    if_equal = proof.supposing(reference == prediction).termwise(
        "equal segmentations match segment for segment",
        misplaced(reference, prediction, by_index) == 0,
        token_has_segment(prediction, t),
        segment_of_token(reference, t, own),
        index=t,
        at=[own, own + 1],
    )
    both_ways = [(reference, prediction), (prediction, reference)]
    return proof.show(
        "if it is 0, so is MINERR both ways, and each refines the other",
        proof.goal,
        if_equal,
        indices_are_distinct(prediction.size),
        minerrc_at_most(reference, prediction, by_index),
        [matching_can_be_reversed(*pair) for pair in both_ways],
        [constraint_only_costs(*pair) for pair in both_ways],
        [minerr_bounds_each_fit(one, other, 0) for one, other in both_ways],
        [only_refinement_costs_nothing(*pair) for pair in both_ways],
        mutual_refinement(reference, prediction),
        minerrc_triangle(reference, middle, prediction),
    )
