"""What the rough measures and the rewards come to in the cases where a reader knows the answer."""

from fractions import Fraction

from roughcut_spec import (
    READINGS,
    Answers,
    Partition,
    Row,
    Subset,
    answered,
    bonus_reward,
    correct_choices,
    evaluate,
    f1,
    f_beta_reward,
    f_measure,
    is_resolution,
    lower,
    possibly_correct,
    potential_performance_space,
    precision,
    resolutions,
    resolves,
    true_positives,
    upper,
)
from roughcut_spec.definitions import definition
from roughcut_spec.vocabulary import all_of, implies, indices

from ...lemmas.ratios import share_of_whole
from ...lemmas.subsets import confusion_counts, size_is_positive_if_inhabited
from ...lemmas.variables import i
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact, Proof, lemma
from ...tactics.words import example
from ...verifier.claim import Bounds
from ...verifier.inputs import Bonuses
from ...verifier.statements import assume, defined, witness
from ..background import claim
from .ambiguity import SECTION_3_2, both_answer
from .measures import EQUATION_6, REWARD
from .resolutions import EQUATION_8

SMALL = Bounds(enumerated=3, searched=4)
TABLES = Bounds(enumerated=2, searched=2)


@claim("f-needs-true-positive", source=EQUATION_6, bounds=SMALL)
def equation_6_needs_a_hit(reference: Subset, prediction: Subset, weight: Fraction) -> bool:
    """Equation 6's f has a value only if there is a true positive."""
    f = defined(f_measure(reference, prediction, weight=weight))
    witness("it is below 1", f < 1)
    return true_positives(reference, prediction) > 0


@claim("f-beta-reward-from-precision-to-f1", source=REWARD, bounds=SMALL)
def f_beta_reward_has_known_ends(reference: Subset, prediction: Subset) -> bool:
    """Under the F-beta reward, a prediction is worth its precision at β = 0 and its F1 at β = 1."""
    p, f = defined(precision(reference, prediction)), defined(f1(reference, prediction))
    at_0 = evaluate(reference, prediction, reward=f_beta_reward(Fraction(0)))
    at_1 = evaluate(reference, prediction, reward=f_beta_reward(Fraction(1)))
    witness("they differ", p != f)
    return at_0.worth == p and at_1.worth == f


@claim("bonus-reward-counts-true-positives", source=REWARD, bounds=Bounds(enumerated=2))
def unit_bonuses_count_hits(reference: Subset, prediction: Subset, bonuses: Bonuses) -> bool:
    """If each correct annotation's bonus is 1, the reward is TP, whatever the other bonuses are."""
    objects = indices(reference.universe)
    assume(all(bonuses[n] == 1 for n in objects if (prediction & reference).has(n)))
    worth = bonus_reward(bonuses)(reference, prediction)
    wrong_has_bonus = any(bonuses[n] > 0 for n in objects if (prediction - reference).has(n))
    witness("a wrong annotation has a bonus too", worth > 0 and wrong_has_bonus)
    return worth == true_positives(reference, prediction)


@claim("resolutions-include-prediction", source=EQUATION_8, bounds=SMALL)
def prediction_resolves_itself(classes: Partition, prediction: Subset) -> bool:
    """A prediction is one of its own resolutions exactly when it is not empty."""
    is_rough = lower(classes, prediction) != upper(classes, prediction)
    witness("it is not a union of classes", is_rough)
    return is_resolution(classes, prediction, prediction) == prediction.is_inhabited


@lemma
def precision_is_one_on_subsets(proof: Proof, accepted: Subset, scored: Subset) -> Fact:
    """A precision is 1 exactly when everything scored is accepted."""
    proof.assume(0 <= scored.universe, accepted.universe == scored.universe, scored.size != 0)
    wrong, included = scored - accepted, scored <= accepted
    return proof.show(
        "both say that there is no false positive",
        (precision(accepted, scored) == 1) == included,
        confusion_counts(accepted, scored),
        share_of_whole(true_positives(accepted, scored), scored.size),
        size_is_positive_if_inhabited(wrong, example(included)),
        at=[example(wrong.is_inhabited)],
    )


@claim("readings-reach-one", source=EQUATION_8, bounds=SMALL)
def readings_differ_on_perfection(
    classes: Partition, reference: Subset, prediction: Subset
) -> bool:
    """p≈ is 1 exactly when what a reading scores lies inside what it accepts.

    This covers five of the six readings of equation 8. For the one that counts classes, see
    `quotient-precision-bound`.
    """
    below, above = lower(classes, prediction), upper(classes, prediction)
    is_inside = {
        "relaxed": prediction <= upper(classes, reference),
        "upper": above <= reference,
        "lower": below <= reference,
        "both-upper": above <= upper(classes, reference),
        "both-lower": below <= lower(classes, reference),
    }
    value = {
        "relaxed": defined(READINGS["relaxed"](classes, reference, prediction)),
        "upper": defined(READINGS["upper"](classes, reference, prediction)),
        "lower": defined(READINGS["lower"](classes, reference, prediction)),
        "both-upper": defined(READINGS["both-upper"](classes, reference, prediction)),
        "both-lower": defined(READINGS["both-lower"](classes, reference, prediction)),
    }
    witness("only some readings give 1", is_inside["lower"] and (not is_inside["relaxed"]))
    return all_of(*((value[name] == 1) == inside for name, inside in is_inside.items()))


@readings_differ_on_perfection.proof
def _(proof: OpenClaim, classes: Partition, reference: Subset, prediction: Subset) -> Fact:
    below, above = lower(classes, prediction), upper(classes, prediction)
    pairs = [(reference, below), (reference, above), (lower(classes, reference), below)]
    pairs += [(upper(classes, reference), scored) for scored in (prediction, above)]
    each = [precision_is_one_on_subsets(accepted, scored) for accepted, scored in pairs]
    return proof.show("each is a precision", proof.goal, each)


@claim("resolutions-label-each-item", source=SECTION_3_2, by_definition=True, bounds=TABLES)
def resolutions_choose_alternatives(prediction: Answers) -> bool:
    """A resolution has a label for each item, and for an answered item one of its alternatives."""
    witness("an item is ambiguous", any(labels.size > 1 for labels in prediction))

    def is_proper(choice: Row[int]) -> bool:
        answers = indices(prediction.size).where(lambda item: prediction[item].is_inhabited)
        is_offered = all(prediction[item].has(choice[item]) for item in answers)
        return choice.size == prediction.size and is_offered

    return all(is_proper(each) for each in resolutions(prediction))


@definition
def chooses_well(reference: Answers, prediction: Answers, choice: Row[int]) -> bool:
    possible = possibly_correct(reference, prediction)
    return all(
        implies(possible.has(item), reference[item].has(choice[item]))
        for item in range(prediction.size)
    )


@claim("pps-oracle-point", source=SECTION_3_2, bounds=TABLES)
def an_oracle_reaches_the_upper_approximation(reference: Answers, prediction: Answers) -> bool:
    """If decisions must take an acceptable alternative wherever there is one, every point of the
    space has the possibly correct items as its true positives.

    Its precision is their share of the items that the prediction answers, and its recall their
    share of those that the reference answers.
    """
    assume(both_answer(reference, prediction))
    hits = possibly_correct(reference, prediction).size
    p, r = Fraction(hits, answered(prediction)), Fraction(hits, answered(reference))
    space = potential_performance_space(
        reference, prediction, dependency=lambda choice: chooses_well(reference, prediction, choice)
    )
    witness("precision and recall differ", any(one.precision != one.recall for one in space))
    return all(point.precision == p and point.recall == r for point in space)


@an_oracle_reaches_the_upper_approximation.proof
def _(proof: OpenClaim, reference: Answers, prediction: Answers) -> Fact:
    choice = resolutions(prediction).at(example(proof.goal))
    allowed = resolves(prediction, choice), chooses_well(reference, prediction, choice)
    same_hits = proof.supposing(*allowed).termwise(
        "an item is right exactly when it can be",
        correct_choices(reference, prediction, choice)
        == possibly_correct(reference, prediction).size,
        index=i,
        at=[i, choice[i], example(possibly_correct(reference, prediction).has(i))],
    )
    return proof.show("and both ratios count those items", proof.goal, same_hits)
