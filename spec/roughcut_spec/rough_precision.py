"""Six readings of p≈, which equation 8 of Paroubek and Tannier bounds but never defines."""

from collections.abc import Callable
from fractions import Fraction

from .approximation import Partition, lower, upper
from .definitions import definition
from .measures import precision
from .sets import Subset

Reading = Callable[[Partition, Subset, Subset], Fraction | None]


@definition
def relaxed_precision(classes: Partition, reference: Subset, prediction: Subset) -> Fraction | None:
    """The precision of H against the upper approximation of R."""
    return precision(upper(classes, reference), prediction)


@definition
def quotient_precision(
    classes: Partition, reference: Subset, prediction: Subset
) -> Fraction | None:
    """The precision of the classes that H touches against those that R touches."""
    return precision(
        upper(classes, reference) & classes.representatives,
        upper(classes, prediction) & classes.representatives,
    )


@definition
def upper_precision(classes: Partition, reference: Subset, prediction: Subset) -> Fraction | None:
    """The precision of the upper approximation of H against R."""
    return precision(reference, upper(classes, prediction))


@definition
def lower_precision(classes: Partition, reference: Subset, prediction: Subset) -> Fraction | None:
    """The precision of the lower approximation of H against R."""
    return precision(reference, lower(classes, prediction))


@definition
def both_upper_precision(
    classes: Partition, reference: Subset, prediction: Subset
) -> Fraction | None:
    """The precision of the upper approximation of H against that of R."""
    return precision(upper(classes, reference), upper(classes, prediction))


@definition
def both_lower_precision(
    classes: Partition, reference: Subset, prediction: Subset
) -> Fraction | None:
    """The precision of the lower approximation of H against that of R."""
    return precision(lower(classes, reference), lower(classes, prediction))


READINGS: dict[str, Reading] = {
    "relaxed": relaxed_precision,
    "quotient": quotient_precision,
    "upper": upper_precision,
    "lower": lower_precision,
    "both-upper": both_upper_precision,
    "both-lower": both_lower_precision,
}
