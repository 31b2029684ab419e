"""Equation 8, p(1 - α) <= p≈ <= p(1 + α), under each reading of p≈, whole and half by half."""

from collections.abc import Callable
from fractions import Fraction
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
from roughcut_spec.vocabulary import all_of, any_of, count, negate, quotient

from ..claim import Bounds, Origin, Verdict, claim
from ..lemmas.ratios import product_of_shares, share_of_whole
from ..lemmas.subsets import classmates_fare_alike, confusion_counts, size_is_positive_if_inhabited
from ..proving import OpenClaim
from ..reasoning import Fact, definition
from ..statements import defined, show, witness
from ..words import example
from .resolutions import EQUATION_8, growing_to_upper, relaxing

Half = Callable[[Fraction, Fraction, Fraction], bool]
BOUNDS = Bounds(enumerated=3, searched=5)


def lower_half(p: Fraction, rough_p: Fraction, spread: Fraction) -> bool:
    return p * (1 - spread) <= rough_p


def upper_half(p: Fraction, rough_p: Fraction, spread: Fraction) -> bool:
    return rough_p <= p * (1 + spread)


def both_halves(p: Fraction, rough_p: Fraction, spread: Fraction) -> bool:
    return all_of(lower_half(p, rough_p, spread), upper_half(p, rough_p, spread))


def bounded_under(name: str, holds: Half, *, with_roughness: bool = False) -> Callable[..., bool]:
    """The text of equation 8, or of one half of it, under one reading."""
    reading = READINGS[name]

    def text(classes: Partition, reference: Subset, prediction: Subset) -> bool:
        p = show("p", defined(precision(reference, prediction)))
        rough_p = show("p≈", defined(reading(classes, reference, prediction)))
        accuracy = show("α", defined(alpha(classes, prediction)))
        witness("0 < α < 1 and p > 0", all_of(0 < accuracy, accuracy < 1, p > 0))
        return holds(p, rough_p, 1 - accuracy if with_roughness else accuracy)

    low, high = ("p α", "p(2 - α)") if with_roughness else ("p(1 - α)", "p(1 + α)")
    chain = [low] * (holds is not upper_half) + ["p≈"] + [high] * (holds is not lower_half)
    meaning = (getdoc(reading) or "").split("\n\n")[0].removeprefix("The ")
    text.__doc__ = f"{' <= '.join(chain)}, where p≈ is the {meaning}"
    return text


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
    lower_text, upper_text = (
        bounded_under(name, half, with_roughness=with_roughness)
        for half in (lower_half, upper_half)
    )
    expected = Verdict.PROVED if true_lower_half else Verdict.REFUTED
    declare = claim(
        f"{prefix}-{name}-lower-half", source=EQUATION_8, expected=expected, bounds=BOUNDS
    )
    lower_claim = declare(lower_text)
    if true_lower_half:
        lower_claim.proof(lower_half_holds)
    claim(
        f"{prefix}-{name}-upper-half", source=EQUATION_8, expected=Verdict.REFUTED, bounds=BOUNDS
    )(upper_text)


for name in READINGS:
    declare = claim(
        f"equation-8-{name}",
        origin=Origin.PAPER,
        source=EQUATION_8,
        expected=Verdict.REFUTED,
        bounds=BOUNDS,
    )
    declare(bounded_under(name, both_halves))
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
    """With 1 - α in place of α, as may have been meant, equation 8 holds under some reading.

    A reading that always held would hold on any two instances. Here are two on which none does.
    """
    broken: dict[str, bool] = dict.fromkeys(READINGS, False)
    for gold, guess in (reference, prediction), (other_reference, other_prediction):
        p, accuracy = defined(precision(gold, guess)), defined(alpha(classes, guess))
        for name, reading in READINGS.items():
            holds = both_halves(p, defined(reading(classes, gold, guess)), 1 - accuracy)
            broken[name] = any_of(broken[name], negate(holds))
    witness("some readings hold and some do not", broken["relaxed"] != broken["lower"])
    return show("readings that hold", count(row_of(broken.values()), negate)) > 0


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
    repairs="equation-8-quotient",
    bounds=Bounds(enumerated=3),
)
def counting_classes_keeps_only_the_ends(
    classes: Partition, reference: Subset, prediction: Subset
) -> bool:
    """Precision on classes lies between 0 and 1, and is 0, or 1, exactly when relaxed precision is.

    Between those ends it depends on the sizes of the classes, which α does not record.
    """
    on_classes = defined(quotient_precision(classes, reference, prediction))
    relaxed = defined(relaxed_precision(classes, reference, prediction))
    is_exact = all_of(is_definable(classes, reference), is_definable(classes, prediction))
    witness("they differ though both sets are exact", all_of(is_exact, on_classes != relaxed))
    return all_of(
        0 <= on_classes,
        on_classes <= 1,
        (on_classes == 0) == (relaxed == 0),
        (on_classes == 1) == (relaxed == 1),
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
