"""Claims on decision, the potential performance space and equation 9."""

from collections.abc import Callable
from fractions import Fraction

from roughcut_spec import (
    Answers,
    Point,
    Row,
    Subset,
    alpha_of_true_positives,
    answered,
    certainly_correct,
    correct_choices,
    decision,
    possibly_correct,
    potential_performance_space,
    resolutions,
    resolves,
)
from roughcut_spec.definitions import definition as statement
from roughcut_spec.vocabulary import (
    Collection,
    all_of,
    exists,
    for_all,
    if_else,
    implies,
    maximum,
    minimum,
    quotient,
    ratio,
    sequences,
)

from ...lemmas.identities import common_denominator_cancels
from ...lemmas.ratios import division_keeps_order, share_of_whole
from ...lemmas.subsets import inclusion_orders_sizes, size_is_positive_if_inhabited
from ...lemmas.sums import number_of, sequence_is_listed, single_member_is_unique
from ...lemmas.variables import i, within, y
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact, Facts, Proof, definition
from ...tactics.words import attaining, example, examples
from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.inputs import AllowedChoices
from ...verifier.statements import assume, defined, show, witness
from ..background import claim
from ..sources import PAROUBEK

SECTION_3_2 = f"{PAROUBEK}, section 3.2"
TABLES = Bounds(enumerated=2, searched=3)


@statement
def both_answer(reference: Answers, prediction: Answers) -> bool:
    """Whether precision and recall have something to divide by."""
    return answered(reference) != 0 and answered(prediction) != 0


@statement
def is_one_point(space: Collection[Point]) -> bool:
    return any(True for _ in space) and all(all(one == other for other in space) for one in space)


@statement
def lies_within(part: Collection[Point], space: Collection[Point]) -> bool:
    return all(any(other == point for other in space) for point in part)


def decided_means_single(proof: Proof, prediction: Answers) -> Fact:
    """That D is a share, and is 1 exactly when no item has several labels."""
    decided = Subset(prediction.map(lambda labels: labels.size == 1))
    answering = Subset(prediction.map(lambda labels: labels.is_inhabited))
    unambiguous = for_all(prediction, lambda labels: labels.size <= 1)
    items = [example(each) for each in (decided <= answering, answering <= decided, unambiguous)]
    share = quotient(decided.size, answering.size)
    return proof.show(
        "the decided items are among the answered, and are all of them only without ambiguity",
        all_of(0 <= share, share <= 1, (share == 1) == unambiguous),
        inclusion_orders_sizes(decided, answering),
        share_of_whole(decided.size, answering.size),
        [size_is_positive_if_inhabited(prediction[item]) for item in items],
        at=items,
    )


@claim(
    "decision-range",
    origin=Origin.PAPER,
    source=f"{PAROUBEK}, section 3.1",
    bounds=Bounds(enumerated=3, searched=3),
)
def decision_is_a_share(prediction: Answers) -> bool:
    """Decision lies between 0 and 1, and is 1 exactly when no item has several alternatives.

    The paper states the range; the case D = 1 is an addition. Each answered item's
    alternatives are taken as one class.
    """
    share = defined(decision(prediction))
    witness("it lies strictly between", 0 < share < 1)
    return (
        0 <= share
        and share <= 1
        and ((share == 1) == all(labels.size <= 1 for labels in prediction))
    )


@decision_is_a_share.proof
def _(proof: OpenClaim, prediction: Answers) -> Fact:
    return proof.show("count the classes", proof.goal, decided_means_single(proof, prediction))


def choice_numbered(prediction: Answers, number: int) -> Row[int]:
    return resolutions(prediction).at(number)


def preferring(prediction: Answers, preferred: Answers) -> Row[int]:
    """The resolution that takes a preferred label wherever one is among the alternatives."""

    def label(item: int) -> int:
        offered, liked = prediction[item], prediction[item] & preferred[item]
        fallback = if_else(offered.is_inhabited, example(offered.is_inhabited), 0)
        return if_else(liked.is_inhabited, example(liked.is_inhabited), fallback)

    return Row(prediction.size, label)


def listing(proof: Proof, prediction: Answers, choice: Row[int]) -> tuple[int, Fact]:
    """The number of a resolution, and that the sequence so numbered resolves the prediction."""
    labels = prediction[0].universe
    number = number_of(choice, labels)
    listed = choice_numbered(prediction, number)
    return number, proof.show(
        "it is one of the sequences of labels",
        all_of(
            within(number, resolutions(prediction).positions),
            resolves(prediction, listed),
            implies(within(i, prediction.size), listed[i] == choice[i]),
        ),
        [
            sequence_is_listed(choice, labels, item)
            for item in (i, example(resolves(prediction, listed)))
        ],
    )


@claim("decision-one-fixes-score", source=SECTION_3_2, bounds=TABLES)
def full_decision_leaves_one_point(reference: Answers, prediction: Answers) -> bool:
    """If decision is 1, the potential performance space is one point."""
    assume(both_answer(reference, prediction))
    assume(defined(decision(prediction)) == 1)
    space = potential_performance_space(reference, prediction)
    is_middling = any(0 < point.precision < 1 for point in space)
    witness("the precision is neither 0 nor 1", is_middling)
    return is_one_point(space)


@full_decision_leaves_one_point.proof
def _(proof: OpenClaim, reference: Answers, prediction: Answers) -> Fact:
    one, other = (choice_numbered(prediction, number) for number in examples(proof.goal, 2))
    same_hits = proof.supposing(resolves(prediction, one), resolves(prediction, other)).termwise(
        "an item with one label is resolved in one way",
        correct_choices(reference, prediction, one)
        == correct_choices(reference, prediction, other),
        decided_means_single(proof, prediction),
        single_member_is_unique(prediction[i].membership, one[i], other[i]),
        index=i,
        at=[i],
    )
    number, listed = listing(proof, prediction, preferring(prediction, prediction))
    space = potential_performance_space(reference, prediction)
    some_point = definition(example(exists(space, lambda _: True)), number)
    return proof.show("and there is a resolution", proof.goal, same_hits, listed, some_point)


@claim("fixed-score-means-decided", source=SECTION_3_2, expected=Verdict.REFUTED, bounds=TABLES)
def one_point_means_full_decision(reference: Answers, prediction: Answers) -> bool:
    """If the potential performance space is one point, decision is 1.

    Every alternative may be wrong, or every alternative acceptable.
    """
    assume(both_answer(reference, prediction))
    assume(is_one_point(potential_performance_space(reference, prediction)))
    witness("several items are answered", answered(prediction) > 1)
    return show("decision", defined(decision(prediction))) == 1


@statement
def narrows(decided: Answers, prediction: Answers) -> bool:
    """Whether alternatives have only been dropped, and never an item's last."""
    return all(
        decided[item] <= prediction[item]
        and decided[item].is_inhabited == prediction[item].is_inhabited
        for item in range(prediction.size)
    )


@statement
def one_of(allowed: Subset, prediction: Answers) -> Callable[[Row[int]], bool]:
    """A dependency between decisions, given as the set of the choices that respect it."""
    choices = sequences(prediction.size, prediction[0].universe)
    return lambda choice: any(choices[n] == choice for n in range(len(choices)) if allowed.has(n))


@claim(
    "pps-shrinks", source=SECTION_3_2, by_definition=True, bounds=Bounds(enumerated=2, searched=2)
)
def deciding_never_enlarges_the_space(
    reference: Answers, prediction: Answers, decided: Answers, allowed: AllowedChoices
) -> bool:
    """Neither a decision nor a dependency between decisions enlarges the performance space.

    A decision drops alternatives. A dependency is a fixed set of the ways to choose. This does not
    dispute the paper's "distending", where a decision may open new choices.
    """
    assume(narrows(decided, prediction))
    assume(both_answer(reference, prediction))
    dependency = one_of(allowed, prediction)
    free = potential_performance_space(reference, prediction)
    tied = potential_performance_space(reference, prediction, dependency=dependency)
    after = potential_performance_space(reference, decided, dependency=dependency)
    witness("a dependency shrinks it", not lies_within(free, tied))
    witness("a decision shrinks it", not lies_within(tied, after))
    return lies_within(tied, free) and lies_within(after, tied)


@deciding_never_enlarges_the_space.proof
def _(
    proof: OpenClaim, reference: Answers, prediction: Answers, decided: Answers, allowed: Subset
) -> Fact:
    tied = potential_performance_space(
        reference, prediction, dependency=one_of(allowed, prediction)
    )
    by_dependency = lies_within(tied, potential_performance_space(reference, prediction))
    tied_number, free_point = examples(by_dependency, 2)
    number, same_point = examples(proof.goal, 2)
    choice = choice_numbered(prediction, number)
    item = example(resolves(prediction, choice))
    same_counts = proof.termwise(
        "the same items are answered",
        all_of(
            answered(decided) == answered(prediction),
            correct_choices(reference, decided, choice)
            == correct_choices(reference, prediction, choice),
        ),
        index=i,
        at=[i],
    )
    return proof.show(
        "and a resolution of what is left was a resolution before",
        proof.goal,
        same_counts,
        definition(same_point, number),
        definition(free_point, tied_number),
        at=[item, choice[item]],
    )


@claim("equation-9", source=f"{PAROUBEK}, equation 9", bounds=TABLES)
def alpha_measures_the_precision_range(reference: Answers, prediction: Answers) -> bool:
    """With one answer to choose for each item, worst over best precision is α of the true
    positives.

    The paper defines this α, and says that it quantifies the variability of performance. It does
    not speak of the ratio of worst to best precision.
    """
    assume(both_answer(reference, prediction))
    space = potential_performance_space(reference, prediction)
    worst = min(point.precision for point in space)
    best = max(point.precision for point in space)
    accuracy = defined(alpha_of_true_positives(reference, prediction))
    witness("0 < α < 1", 0 < accuracy < 1)
    return defined(ratio(worst, best)) == accuracy


@alpha_measures_the_precision_range.proof
def _(proof: OpenClaim, reference: Answers, prediction: Answers) -> Fact:
    certain, possible = (
        certainly_correct(reference, prediction),
        possibly_correct(reference, prediction),
    )
    space, answers = potential_performance_space(reference, prediction), answered(prediction)
    any_choice = choice_numbered(prediction, y)
    hits = correct_choices(reference, prediction, any_choice)
    bracketed = proof.supposing(resolves(prediction, any_choice)).termwise(
        "a resolution gets every certain item right, and only possible ones",
        all_of(0 <= answers, certain.size <= hits, hits <= possible.size),
        index=i,
        at=[i, any_choice[i]],
    )

    def attained(extreme: Fraction, preferred: Answers, items: Subset) -> list[Facts]:
        choice = preferring(prediction, preferred)
        number, listed = listing(proof, prediction, choice)
        scores = proof.termwise(
            "choosing wrongly, or rightly, wherever possible reaches the bound",
            correct_choices(reference, prediction, choice_numbered(prediction, number))
            == items.size,
            listed,
            index=i,
            at=[choice[i], example(prediction[i] <= reference[i])],
        )
        reached = correct_choices(
            reference, prediction, choice_numbered(prediction, attaining(extreme))
        )
        return [
            [listed, scores, bracketed.at(y=attaining(extreme))],
            definition(extreme, number),
            division_keeps_order(reached, items.size, answers),
        ]

    return proof.show(
        "both precisions are over the same answered items",
        proof.goal,
        attained(
            minimum(space, lambda point: point.precision), reference.map(Subset.__invert__), certain
        ),
        attained(maximum(space, lambda point: point.precision), reference, possible),
        common_denominator_cancels(certain.size, possible.size, answers),
    )
