"""The positive region and the degree of dependency: how far one partition decides another."""

from roughcut_spec import Partition, degree_of_dependency, is_definable, lower, positive_region
from roughcut_spec.definitions import definition
from roughcut_spec.vocabulary import indices

from ...verifier.claim import Bounds, Verdict
from ...verifier.statements import assume, defined, show, witness
from ..background import claim

SMALL = Bounds(enumerated=3, searched=4)


@definition
def determines(classes: Partition, decisions: Partition) -> bool:
    """Whether any two objects of one class have the same decision."""
    objects = indices(classes.universe)
    return all(classes.class_of(x) <= decisions.class_of(x) for x in objects)


@claim("positive-region-unites-lower-approximations", bounds=SMALL)
def region_is_a_union(classes: Partition, decisions: Partition) -> bool:
    """Within each decision's class, the positive region is that class's lower approximation."""
    region = positive_region(classes, decisions)
    witness("it is a proper subset", region.is_inhabited and (~region).is_inhabited)
    return all(
        region & decisions.class_of(x) == lower(classes, decisions.class_of(x))
        for x in range(classes.universe)
    )


@claim("positive-region-is-definable", bounds=SMALL)
def region_is_definable(classes: Partition, decisions: Partition) -> bool:
    """The positive region is a union of classes."""
    region = positive_region(classes, decisions)
    witness("it is a proper subset", region.is_inhabited and (~region).is_inhabited)
    return is_definable(classes, region)


@claim("dependency-range", bounds=SMALL)
def dependency_is_a_share(classes: Partition, decisions: Partition) -> bool:
    """The degree of dependency lies between 0 and 1."""
    degree = defined(degree_of_dependency(classes, decisions))
    witness("it lies strictly between", 0 < degree < 1)
    return 0 <= degree <= 1


@claim("dependency-one-iff-determined", bounds=SMALL)
def full_dependency_is_a_function(classes: Partition, decisions: Partition) -> bool:
    """The degree of dependency is 1 exactly when an object's class determines its decision."""
    degree = defined(degree_of_dependency(classes, decisions))
    witness("it is 1 for different partitions", degree == 1 and classes != decisions)
    return (degree == 1) == determines(classes, decisions)


@claim("finer-classes-raise-dependency", bounds=SMALL)
def finer_classes_decide_more(fine: Partition, coarse: Partition, decisions: Partition) -> bool:
    """Finer classes never shrink the positive region, nor lower the degree of dependency."""
    assume(determines(fine, coarse))
    low = defined(degree_of_dependency(coarse, decisions))
    high = defined(degree_of_dependency(fine, decisions))
    witness("it rises", low < high)
    return positive_region(coarse, decisions) <= positive_region(fine, decisions) and low <= high


@claim("dependency-symmetric", expected=Verdict.REFUTED, bounds=SMALL)
def dependency_is_symmetric(classes: Partition, decisions: Partition) -> bool:
    """Swapping the two partitions leaves the degree of dependency the same."""
    witness("the partitions differ", classes != decisions)
    forward = show("γ", defined(degree_of_dependency(classes, decisions)))
    return forward == show("reversed", defined(degree_of_dependency(decisions, classes)))
