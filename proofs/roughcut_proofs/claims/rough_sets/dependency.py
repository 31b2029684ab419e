"""The positive region and the degree of dependency: how far one partition decides another."""

from roughcut_spec import Partition, degree_of_dependency, is_definable, lower, positive_region
from roughcut_spec.vocabulary import all_of, for_all, indices

from ...verifier.claim import Bounds, Verdict
from ...verifier.statements import assume, defined, show, witness
from ..background import claim

SMALL = Bounds(enumerated=3, searched=4)


def determines(classes: Partition, decisions: Partition) -> bool:
    """Whether any two objects of one class have the same decision."""
    objects = indices(classes.universe)
    return for_all(objects, lambda x: classes.class_of(x) <= decisions.class_of(x))


@claim("positive-region-unites-lower-approximations", expected=Verdict.PROVED, bounds=SMALL)
def region_is_a_union(classes: Partition, decisions: Partition) -> bool:
    """Within each decision's class, the positive region is that class's lower approximation."""
    region = positive_region(classes, decisions)
    witness("it is a proper subset", all_of(region.is_inhabited, (~region).is_inhabited))
    return for_all(
        indices(classes.universe),
        lambda x: region & decisions.class_of(x) == lower(classes, decisions.class_of(x)),
    )


@claim("positive-region-is-definable", expected=Verdict.PROVED, bounds=SMALL)
def region_is_definable(classes: Partition, decisions: Partition) -> bool:
    """The positive region is a union of classes."""
    region = positive_region(classes, decisions)
    witness("it is a proper subset", all_of(region.is_inhabited, (~region).is_inhabited))
    return is_definable(classes, region)


@claim("dependency-range", expected=Verdict.PROVED, bounds=SMALL)
def dependency_is_a_share(classes: Partition, decisions: Partition) -> bool:
    """The degree of dependency lies between 0 and 1."""
    degree = defined(degree_of_dependency(classes, decisions))
    witness("it lies strictly between", all_of(0 < degree, degree < 1))
    return all_of(0 <= degree, degree <= 1)


@claim("dependency-one-iff-determined", expected=Verdict.PROVED, bounds=SMALL)
def full_dependency_is_a_function(classes: Partition, decisions: Partition) -> bool:
    """The degree of dependency is 1 exactly when an object's class determines its decision."""
    degree = defined(degree_of_dependency(classes, decisions))
    witness("it is 1 for different partitions", all_of(degree == 1, classes != decisions))
    return (degree == 1) == determines(classes, decisions)


@claim("finer-classes-raise-dependency", expected=Verdict.PROVED, bounds=SMALL)
def finer_classes_decide_more(fine: Partition, coarse: Partition, decisions: Partition) -> bool:
    """Finer classes never shrink the positive region, nor lower the degree of dependency."""
    assume(determines(fine, coarse))
    low = defined(degree_of_dependency(coarse, decisions))
    high = defined(degree_of_dependency(fine, decisions))
    witness("it rises", low < high)
    return all_of(
        positive_region(coarse, decisions) <= positive_region(fine, decisions), low <= high
    )


@claim("dependency-symmetric", expected=Verdict.REFUTED, bounds=SMALL)
def dependency_is_symmetric(classes: Partition, decisions: Partition) -> bool:
    """Swapping the two partitions leaves the degree of dependency the same."""
    witness("the partitions differ", classes != decisions)
    forward = show("γ", defined(degree_of_dependency(classes, decisions)))
    return forward == show("reversed", defined(degree_of_dependency(decisions, classes)))
