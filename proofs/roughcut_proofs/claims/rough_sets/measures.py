"""Claims on accuracy, error, Jaccard and F, and on rewards."""

from fractions import Fraction

from roughcut_spec import (
    Subset,
    accuracy,
    bonus_reward,
    error,
    evaluate,
    f1,
    f_beta,
    f_beta_reward,
    f_measure,
    false_negatives,
    false_positives,
    jaccard,
    precision,
    recall,
    true_positives,
)
from roughcut_spec.vocabulary import all_of, implies, quotient

from ...lemmas.identities import (
    harmonic_mean_of_counts,
    jaccard_is_a_function_of_f1,
    weight_from_beta,
)
from ...lemmas.ratios import share_of_whole
from ...lemmas.subsets import confusion_counts
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.inputs import Bonuses
from ...verifier.statements import assume, defined, show, witness
from ..background import claim
from ..sources import PAROUBEK

EQUATION_6 = f"{PAROUBEK}, equation 6"
REWARD = f"{PAROUBEK}, section 3.2, reward function"


def counts(reference: Subset, prediction: Subset) -> tuple[int, int, int]:
    return (
        true_positives(reference, prediction),
        false_positives(reference, prediction),
        false_negatives(reference, prediction),
    )


@claim("accuracy-complements-error", source=f"{PAROUBEK}, equation 4")
def accuracy_and_error_add_up(reference: Subset, prediction: Subset) -> bool:
    """Accuracy and error add up to 1, reading equation 4's union of two numbers as a sum."""
    right, wrong = defined(accuracy(reference, prediction)), defined(error(reference, prediction))
    witness("neither is 0", right > 0 and wrong > 0)
    return right + wrong == 1


@claim("jaccard-from-f1", source=f"{PAROUBEK}, equations 5 and 6")
def jaccard_follows_from_f1(reference: Subset, prediction: Subset) -> bool:
    """The Jaccard coefficient is F1 / (2 - F1)."""
    overlap, f = defined(jaccard(reference, prediction)), defined(f1(reference, prediction))
    witness("they differ", overlap != f)
    return overlap == Fraction(f, 2 - f)


@jaccard_follows_from_f1.proof
def _(proof: OpenClaim, reference: Subset, prediction: Subset) -> Fact:
    tp, fp, fn = counts(reference, prediction)
    return proof.show(
        "write both in counts",
        proof.goal,
        confusion_counts(reference, prediction),
        jaccard_is_a_function_of_f1(tp, fp + fn),
    )


def ratios_are_positive(reference: Subset, prediction: Subset) -> list[Fact]:
    """Equation 6 divides by p and by r, so it speaks only of the case TP > 0."""
    hits = true_positives(reference, prediction)
    shares = [share_of_whole(hits, whole.size) for whole in (reference, prediction)]
    return [confusion_counts(reference, prediction), *shares]


@claim("f-alpha-is-f-beta", source=EQUATION_6)
def equation_6_is_f_beta(reference: Subset, prediction: Subset, beta: Fraction) -> bool:
    """Equation 6 is F-beta when its weight is 1 / (1 + β²)."""
    assume(beta > 0)
    printed = defined(f_measure(reference, prediction, weight=Fraction(1, 1 + beta * beta)))
    witness("β matters", printed != defined(f1(reference, prediction)))
    return printed == defined(f_beta(reference, prediction, beta=beta))


@equation_6_is_f_beta.proof
def _(proof: OpenClaim, reference: Subset, prediction: Subset, beta: Fraction) -> Fact:
    tp, fp, fn = counts(reference, prediction)
    return proof.show(
        "write both in counts",
        proof.goal,
        ratios_are_positive(reference, prediction),
        harmonic_mean_of_counts(tp, tp + fp, tp + fn, quotient(1, 1 + beta * beta)),
        weight_from_beta(tp, fp, fn, beta),
    )


@claim("f-between-precision-and-recall", source=EQUATION_6)
def f_lies_between(reference: Subset, prediction: Subset, weight: Fraction) -> bool:
    """Equation 6's f lies between precision and recall."""
    assume(0 < weight < 1)
    p, r = defined(precision(reference, prediction)), defined(recall(reference, prediction))
    f = defined(f_measure(reference, prediction, weight=weight))
    witness("precision and recall differ", p != r)
    return min(p, r) <= f <= max(p, r)


@claim(
    "reward-keeps-matches",
    origin=Origin.PAPER,
    source=REWARD,
    by_definition=True,
    bounds=Bounds(enumerated=2),
)
def reward_leaves_counts_alone(
    reference: Subset, prediction: Subset, bonuses: Bonuses, beta: Fraction
) -> bool:
    """Changing the reward function changes none of TP, FP and FN.

    Stated for the spec's two families of reward, a bonus for each annotation and F-beta: under
    any member of either, the counts are those of plain matching.
    """
    paid = evaluate(reference, prediction, reward=bonus_reward(bonuses))
    weighed = evaluate(reference, prediction, reward=f_beta_reward(beta))
    tp, fp, fn = counts(reference, prediction)
    witness("the reward is not just TP", paid.worth != tp)
    return all_of(
        *(
            each.true_positives == tp
            and each.false_positives == fp
            and (each.false_negatives == fn)
            for each in (paid, weighed)
        )
    )


@claim("reward-keeps-ranking", source=REWARD, expected=Verdict.REFUTED, bounds=Bounds(enumerated=2))
def reward_leaves_the_winner_alone(
    reference: Subset, one: Subset, other: Subset, bonuses: Bonuses, new_bonuses: Bonuses
) -> bool:
    """Changing the reward function never turns the winner of two systems into the loser."""
    assume(all(bonuses[n] > 0 and new_bonuses[n] > 0 for n in range(reference.universe)))
    old, new = bonus_reward(bonuses), bonus_reward(new_bonuses)
    lead = show("first system's lead", old(reference, one) - old(reference, other))
    new_lead = show("with the new bonuses", new(reference, one) - new(reference, other))
    witness("one system wins", lead > 0)
    return implies(lead > 0, new_lead >= 0)
