"""Information systems and rough approximations (Paroubek and Tannier, section 3)."""

from collections.abc import Iterable
from fractions import Fraction

from .definitions import definition
from .ratios import share
from .segmentation import Segmentation
from .sets import Subset
from .vocabulary import (
    Row,
    is_symbolic,
    row_of,
)


@definition
class Partition:
    """An equivalence relation, given by the number of each object's class.

    >>> Partition([0, 0, 1]).class_of(0)
    Subset.of({0, 1}, universe=3)
    """

    def __init__(self, class_numbers: Iterable[int]) -> None:
        self.class_numbers = row_of(class_numbers)

    @property
    def universe(self) -> int:
        return self.class_numbers.size

    def relates(self, x: int, y: int) -> bool:
        return self.class_numbers[x] == self.class_numbers[y]

    def class_of(self, x: int) -> Subset:
        """[x]: the objects of the universe that cannot be told from x."""
        return Subset.where(self.universe, lambda y: self.relates(x, y))

    @property
    def representatives(self) -> Subset:
        """The first object of each class: counting these counts classes."""
        return Subset.where(
            self.universe, lambda x: next(iter(self.class_of(x)), self.universe) == x
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Partition):
            raise TypeError(f"cannot compare a partition with {other!r}")
        own = [self.class_of(x) for x in range(self.universe)]
        return own == [other.class_of(x) for x in range(other.universe)]

    def __repr__(self) -> str:
        numbers = self.class_numbers
        return f"Partition({'...' if is_symbolic(numbers.size) else list(numbers)})"


InformationSystem = Row[Row[int]]
"""A table: for each object, the value of each attribute."""


@definition
def indiscernible(system: InformationSystem, attributes: Subset, x: int, y: int) -> bool:
    """Whether two objects agree on every one of the attributes.

    Source: Paroubek and Tannier, footnote 3.
    """
    return all(system[x][attribute] == system[y][attribute] for attribute in attributes)


@definition
def indiscernibility(system: InformationSystem, attributes: Subset) -> Partition:
    """Group the objects that the attributes cannot tell apart, under the first of each group.

    >>> system = row_of([row_of([7, 1]), row_of([8, 1]), row_of([7, 2])])
    >>> indiscernibility(system, Subset.of({0}, universe=2))
    Partition([0, 1, 0])
    """

    def first_alike(x: int) -> int:
        alike = (y for y in range(len(system)) if indiscernible(system, attributes, x, y))
        return next(alike, len(system))

    return Partition(map(first_alike, range(len(system))))


@definition
def lower(classes: Partition, target: Subset) -> Subset:
    """The objects whose whole class lies inside the target.

    Source: Paroubek and Tannier, section 3. A class is a subset of the universe; footnote 3
    says "of X".

    >>> lower(Partition([0, 0, 1]), Subset.of({0, 2}, universe=3))
    Subset.of({2}, universe=3)
    """
    return Subset.where(classes.universe, lambda x: classes.class_of(x) <= target)


@definition
def upper(classes: Partition, target: Subset) -> Subset:
    """The objects whose class meets the target.

    Source: Paroubek and Tannier, section 3.

    >>> upper(Partition([0, 0, 1]), Subset.of({0}, universe=3))
    Subset.of({0, 1}, universe=3)
    """
    return Subset.where(classes.universe, lambda x: (classes.class_of(x) & target).is_inhabited)


@definition
def boundary(classes: Partition, target: Subset) -> Subset:
    """The objects that may or may not belong to the target.

    >>> boundary(Partition([0, 0, 1]), Subset.of({0, 2}, universe=3))
    Subset.of({0, 1}, universe=3)
    """
    return upper(classes, target) - lower(classes, target)


@definition
def alpha(classes: Partition, target: Subset) -> Fraction | None:
    """α, the accuracy of approximation. None for the empty set.

    Source: Paroubek and Tannier, equation 7.

    >>> alpha(Partition([0, 0, 1]), Subset.of({0, 2}, universe=3))
    Fraction(1, 3)
    """
    return share(lower(classes, target).size, upper(classes, target).size)


@definition
def is_definable(classes: Partition, target: Subset) -> bool:
    """Whether the target is a union of classes: it holds the whole class of each member."""
    return all(not target.has(x) or classes.class_of(x) <= target for x in range(classes.universe))


@definition
def positive_region(classes: Partition, decisions: Partition) -> Subset:
    """The objects whose class settles their decision, since all its objects have the same one.

    >>> positive_region(Partition([0, 0, 1]), Partition([0, 1, 1]))
    Subset.of({2}, universe=3)
    """
    return Subset.where(classes.universe, lambda x: classes.class_of(x) <= decisions.class_of(x))


@definition
def degree_of_dependency(classes: Partition, decisions: Partition) -> Fraction | None:
    """γ, the share of the objects that lie in the positive region. None if there are no objects.

    >>> degree_of_dependency(Partition([0, 0, 1]), Partition([0, 1, 1]))
    Fraction(1, 3)
    """
    return share(positive_region(classes, decisions).size, classes.universe)


@definition
def is_resolution(classes: Partition, prediction: Subset, candidate: Subset) -> bool:
    """Whether the candidate is non-empty and lies between the prediction's approximations."""
    return (
        candidate.is_inhabited
        and lower(classes, prediction) <= candidate
        and (candidate <= upper(classes, prediction))
    )


@definition
def partition_of(segmentation: Segmentation) -> Partition:
    """A segmentation as an equivalence relation on tokens: lying in the same segment.

    >>> partition_of(Segmentation([0, 2, 3]))
    Partition([0, 0, 1])
    """
    return Partition(segmentation.segment_of)
