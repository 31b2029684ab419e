"""The laws of lower and upper approximation, and of α."""

from roughcut_spec import Partition, Subset, alpha, boundary, is_definable, lower, upper
from roughcut_spec.definitions import definition as statement

from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.statements import assume, defined, show, witness
from ..background import claim
from ..sources import PAROUBEK

SECTION_3 = f"{PAROUBEK}, section 3"
EQUATION_7 = f"{PAROUBEK}, equation 7"
TWO_SETS = Bounds(enumerated=3)


@statement
def is_rough(classes: Partition, target: Subset) -> bool:
    """Whether the two approximations differ from each other, and the lower is not empty."""
    return lower(classes, target).is_inhabited and boundary(classes, target).is_inhabited


@claim("approximation-sandwich", source=SECTION_3)
def set_lies_between_approximations(classes: Partition, target: Subset) -> bool:
    """A set contains its lower approximation, and is contained in its upper approximation."""
    witness("the set is rough", is_rough(classes, target))
    return lower(classes, target) <= target <= upper(classes, target)


@claim("approximation-duality", source=SECTION_3)
def approximations_are_dual(classes: Partition, target: Subset) -> bool:
    """The lower approximation of the complement is the complement of the upper approximation."""
    witness("the set is rough", is_rough(classes, target))
    return lower(classes, ~target) == ~upper(classes, target)


@claim("approximation-monotone", source=SECTION_3, bounds=TWO_SETS)
def approximations_keep_inclusion(classes: Partition, inner: Subset, outer: Subset) -> bool:
    """Both approximations preserve inclusion."""
    assume(inner <= outer)
    witness("the smaller set is rough", inner != outer and is_rough(classes, inner))
    return lower(classes, inner) <= lower(classes, outer) and upper(classes, inner) <= upper(
        classes, outer
    )


@claim("approximation-idempotent", source=SECTION_3)
def approximations_are_exact(classes: Partition, target: Subset) -> bool:
    """Approximating either approximation, from below or from above, changes nothing."""
    witness("the set is rough", is_rough(classes, target))
    below, above = lower(classes, target), upper(classes, target)
    return (
        lower(classes, below) == below
        and upper(classes, below) == below
        and (lower(classes, above) == above)
        and (upper(classes, above) == above)
    )


@claim("lower-meets", source=SECTION_3, bounds=TWO_SETS)
def lower_keeps_intersections(classes: Partition, one: Subset, other: Subset) -> bool:
    """The lower approximation of an intersection is the intersection of the lower ones."""
    witness("the intersection is rough", one != other and is_rough(classes, one & other))
    return lower(classes, one & other) == lower(classes, one) & lower(classes, other)


@claim("upper-joins", source=SECTION_3, bounds=TWO_SETS)
def upper_keeps_unions(classes: Partition, one: Subset, other: Subset) -> bool:
    """The upper approximation of a union is the union of the upper approximations."""
    witness("the union is rough", one != other and is_rough(classes, one | other))
    return upper(classes, one | other) == upper(classes, one) | upper(classes, other)


@claim("lower-joins", source=SECTION_3, expected=Verdict.REFUTED)
def lower_keeps_unions(classes: Partition, one: Subset, other: Subset) -> bool:
    """The lower approximation of a union is the union of the lower approximations."""
    witness("one set is rough", is_rough(classes, one))
    together = show("lower of the union", lower(classes, one | other))
    return together == show("union of the lowers", lower(classes, one) | lower(classes, other))


@claim("upper-meets", source=SECTION_3, expected=Verdict.REFUTED)
def upper_keeps_intersections(classes: Partition, one: Subset, other: Subset) -> bool:
    """The upper approximation of an intersection is the intersection of the upper ones."""
    witness("one set is rough", is_rough(classes, one))
    together = show("upper of the intersection", upper(classes, one & other))
    apart = show("intersection of the uppers", upper(classes, one) & upper(classes, other))
    return together == apart


@claim("boundary-is-split-classes", source=SECTION_3)
def boundary_holds_the_split_classes(classes: Partition, target: Subset) -> bool:
    """The boundary holds the objects whose class meets both the set and its complement."""
    witness("the set is rough", is_rough(classes, target))
    return boundary(classes, target) == upper(classes, target) & upper(classes, ~target)


@claim(
    "footnote-3-as-printed",
    origin=Origin.SLIP,
    source=f"{PAROUBEK}, footnote 3",
    expected=Verdict.REFUTED,
    remedy="A class is a subset of the universe.",
)
def classes_may_be_taken_within_the_set(classes: Partition, target: Subset) -> bool:
    """Taking a class as a subset of X, not of the universe, gives the same approximations.

    Every class would then lie inside X.
    """
    assume(target.is_inhabited)
    witness("the set is rough", is_rough(classes, target))
    printed_lower = Subset.where(target.universe, lambda x: classes.class_of(x) & target <= target)
    printed_upper = Subset.where(
        target.universe, lambda x: (classes.class_of(x) & target & target).is_inhabited
    )
    return show("lower, as printed", printed_lower) == show(
        "lower", lower(classes, target)
    ) and printed_upper == upper(classes, target)


@claim("alpha-range", source=EQUATION_7)
def alpha_is_a_share(classes: Partition, target: Subset) -> bool:
    """α lies between 0 and 1."""
    accuracy = defined(alpha(classes, target))
    witness("it lies strictly between", 0 < accuracy < 1)
    return 0 <= accuracy <= 1


@claim("alpha-one-iff-definable", source=EQUATION_7)
def alpha_is_one_on_unions_of_classes(classes: Partition, target: Subset) -> bool:
    """For a non-empty set, α is 1 exactly when the set is a union of classes."""
    assume(target.is_inhabited)
    is_exact = defined(alpha(classes, target)) == 1
    witness("a proper subset is exact", is_exact and (~target).is_inhabited)
    witness("some set is not", not is_exact)
    return is_exact == is_definable(classes, target)
