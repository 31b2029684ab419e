"""Equation 8, p(1 - α) <= p≈ <= p(1 + α), under each reading of p≈, whole and half by half."""

from collections.abc import Callable
from inspect import getdoc

from roughcut_spec import (
    READINGS,
    Partition,
    Subset,
    alpha,
    is_definable,
    lower,
    precision,
    quotient_precision,
    relaxed_precision,
    row_of,
    true_positives,
    upper,
)
from roughcut_spec.vocabulary import all_of, implies, negate, quotient

from ...lemmas.ratios import product_of_shares, share_of_whole
from ...lemmas.subsets import classmates_fare_alike, confusion_counts, size_is_positive_if_inhabited
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact, definition
from ...tactics.words import example
from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.statements import defined, show, witness
from ..background import claim
from .resolutions import EQUATION_8, growing_to_upper, relaxing

BOUNDS = Bounds(enumerated=3, searched=5)
UNDEFINED = (
    "The paper asserts equation 8 but gives no formula for p≈. This is one of six possible "
    "readings; another may have been meant."
)
NO_BOUND_IN_ALPHA = (
    "No bound in terms of α closes in on p: this precision can differ from p even when α = 1. "
    "`quotient-precision-bound` says what does hold."
)


def bounded_under(
    name: str, *, from_below: bool = True, from_above: bool = True, with_roughness: bool = False
) -> Callable[..., bool]:
    """The text of equation 8, or of one half of it, under one reading."""
    reading, is_whole = READINGS[name], from_below and from_above

    def equation_8(classes: Partition, reference: Subset, prediction: Subset) -> bool:
        p = show("p", defined(precision(reference, prediction)))
        rough_p = show("p≈", defined(reading(classes, reference, prediction)))
        accuracy = show("α", defined(alpha(classes, prediction)))
        spread = 1 - accuracy if with_roughness else accuracy
        holds = all_of(
            implies(from_below, p * (1 - spread) <= rough_p),
            implies(from_above, rough_p <= p * (1 + spread)),
        )
        witness(
            "it fails even with 0 < α < 1 and p > 0" if is_whole else "0 < α < 1 and p > 0",
            all_of(0 < accuracy, accuracy < 1, p > 0, implies(is_whole, negate(holds))),
        )
        return holds

    low, high = ("p α", "p(2 - α)") if with_roughness else ("p(1 - α)", "p(1 + α)")
    bound = " <= ".join([low] * from_below + ["p≈"] + [high] * from_above)
    meaning = (getdoc(reading) or "").split("\n\n")[0].removeprefix("The ")
    remarks = [
        *["Not the printed bound: 1 - α stands in place of α."] * with_roughness,
        *["One half of equation 8."] * (not is_whole and not with_roughness),
        UNDEFINED,
    ]
    equation_8.__doc__ = f"{bound}, reading p≈ as the {meaning}\n\n{' '.join(remarks)}"
    return equation_8


def lower_half_holds(
    proof: OpenClaim, classes: Partition, reference: Subset, prediction: Subset
) -> Fact:
    """One proof serves every true half: p≈ is at least p, or at least α p."""
    below, above = lower(classes, prediction), upper(classes, prediction)
    hits = true_positives(reference, prediction)
    p, accuracy = quotient(hits, prediction.size), quotient(below.size, above.size)
    return proof.show(
        "a larger reference only adds hits, and U keeps the share α of the precision",
        proof.goal,
        growing_to_upper(classes, reference, prediction),
        [
            relaxing(classes, reference, scored, to=upper(classes, reference))
            for scored in (prediction, above)
        ],
        share_of_whole(hits, prediction.size),
        share_of_whole(below.size, above.size),
        [product_of_shares(p, share) for share in (accuracy, 1 - accuracy)],
    )


def declare_halves(prefix: str, name: str, *, with_roughness: bool, true_lower_half: bool) -> None:
    for half, is_lower in ("lower", True), ("upper", False):
        is_true = is_lower and true_lower_half
        declare = claim(
            f"{prefix}-{name}-{half}-half",
            source=EQUATION_8,
            expected=Verdict.PROVED if is_true else Verdict.REFUTED,
            bounds=BOUNDS,
        )
        text = bounded_under(
            name, from_below=is_lower, from_above=not is_lower, with_roughness=with_roughness
        )
        declared = declare(text)
        if is_true:
            declared.proof(lower_half_holds)


for name in READINGS:
    declare = claim(
        f"equation-8-{name}",
        origin=Origin.PAPER,
        source=EQUATION_8,
        expected=Verdict.REFUTED,
        bounds=BOUNDS,
        remedy=NO_BOUND_IN_ALPHA if name == "quotient" else "",
    )
    declare(bounded_under(name))
    declare_halves("equation-8", name, with_roughness=False, true_lower_half=name == "relaxed")


@claim(
    "equation-8-with-roughness",
    source=EQUATION_8,
    expected=Verdict.REFUTED,
    bounds=Bounds(enumerated=2, searched=4),
)
def roughness_was_meant(
    classes: Partition,
    reference: Subset,
    prediction: Subset,
    other_reference: Subset,
    other_prediction: Subset,
) -> bool:
    """With 1 - α in place of α, as may have been meant, equation 8 holds under at least one of the
    six readings.

    A reading that always held would hold on both of the instances given. Each of the six fails on
    at least one.
    """
    broken: dict[str, bool] = dict.fromkeys(READINGS, False)
    for gold, guess in (reference, prediction), (other_reference, other_prediction):
        p, accuracy = defined(precision(gold, guess)), defined(alpha(classes, guess))
        for name, reading in READINGS.items():
            rough_p = defined(reading(classes, gold, guess))
            holds = p * accuracy <= rough_p <= p * (2 - accuracy)
            broken[name] = broken[name] or not holds
    witness("some readings hold and some do not", broken["relaxed"] != broken["lower"])
    return (
        show("readings that hold on both", sum(negate(each) for each in row_of(broken.values())))
        > 0
    )


for name in READINGS:
    declare_halves(
        "equation-8-with-roughness",
        name,
        with_roughness=True,
        true_lower_half=name in ("relaxed", "upper", "both-upper"),
    )


@claim(
    "quotient-precision-bound",
    source=EQUATION_8,
    bounds=Bounds(enumerated=3),
)
def counting_classes_keeps_only_the_ends(
    classes: Partition, reference: Subset, prediction: Subset
) -> bool:
    """Precision on classes lies between 0 and 1, and is 0, or 1, exactly when relaxed precision is.

    Between those ends the two can differ even when α = 1, since relaxed precision weighs each
    class by its size.
    """
    on_classes = defined(quotient_precision(classes, reference, prediction))
    relaxed = defined(relaxed_precision(classes, reference, prediction))
    is_exact = is_definable(classes, reference) and is_definable(classes, prediction)
    witness("they differ though both sets are exact", is_exact and on_classes != relaxed)
    return (
        0 <= on_classes
        and on_classes <= 1
        and ((on_classes == 0) == (relaxed == 0))
        and ((on_classes == 1) == (relaxed == 1))
    )


@counting_classes_keeps_only_the_ends.proof
def _(proof: OpenClaim, classes: Partition, reference: Subset, prediction: Subset) -> Fact:
    accepted, touched = upper(classes, reference), upper(classes, prediction)
    gold_classes, guess_classes = (each & classes.representatives for each in (accepted, touched))

    def alike(of_objects: Subset, of_classes: Subset) -> Fact:
        member = example(of_objects.is_inhabited)
        representative = example(of_classes.is_inhabited)
        its_first, guessed = (
            example(classes.class_of(member).is_inhabited),
            example(touched.has(representative)),
        )
        return proof.show(
            "an object of the prediction stands for its class, and a class for such an object",
            (of_objects.size > 0) == (of_classes.size > 0),
            size_is_positive_if_inhabited(of_objects, guessed),
            size_is_positive_if_inhabited(of_classes, its_first),
            classmates_fare_alike(classes, reference, member, its_first),
            classmates_fare_alike(classes, reference, representative, guessed),
            definition(its_first, member),
            definition(example(touched.has(its_first)), member),
        )

    pairs = [(accepted, prediction), (gold_classes, guess_classes)]
    return proof.show(
        "so the two have hits together, and misses together",
        proof.goal,
        alike(prediction & accepted, guess_classes & gold_classes),
        alike(prediction - accepted, guess_classes - gold_classes),
        [confusion_counts(*pair) for pair in pairs],
        [share_of_whole(true_positives(gold, guess), guess.size) for gold, guess in pairs],
    )
