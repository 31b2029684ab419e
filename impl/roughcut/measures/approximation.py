"""Partitions and rough approximations (Paroubek and Tannier, section 3), in linear time."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from ..core.arguments import described, listed, one_of, require_set, require_within
from ..core.counts import ratio
from ..core.errors import InputError

Object = TypeVar("Object", bound=Hashable)

Row = Mapping[Any, Hashable] | Sequence[Hashable]
"""One object's attributes, by name or by position."""


@dataclass(frozen=True)
class Approximation(Generic[Object]):
    """What a partition can tell of a set."""

    lower: frozenset[Object]
    """The objects whose whole class lies inside the set."""

    upper: frozenset[Object]
    """The objects whose class meets the set."""

    @property
    def boundary(self) -> frozenset[Object]:
        """The objects that may or may not belong to the set."""
        return self.upper - self.lower

    @property
    def accuracy(self) -> Fraction | None:
        """Equation 7's α, the size of `lower` over that of `upper`. None for the empty set."""
        return ratio(len(self.lower), len(self.upper))


def approximate(classes: Iterable[Set[Object]], target: Set[Object]) -> Approximation[Object]:
    """Approximate a set from below and from above by unions of classes.

    The classes must be non-empty and disjoint, and hold every object of the target.

    >>> rough = approximate([{1, 2}, {3}], {1, 3})
    >>> sorted(rough.lower), sorted(rough.upper), sorted(rough.boundary), rough.accuracy
    ([3], [1, 2, 3], [1, 2], Fraction(1, 3))
    """
    partition = Partition(classes)
    partition.require_covers("target", target)
    return partition.approximate(target)


class Partition(Generic[Object]):
    """The argument `classes`, checked once."""

    def __init__(self, classes: Iterable[Set[Object]]) -> None:
        self._classes = listed("classes", classes)
        self._position_of: dict[Object, int] = {}
        for position, members in enumerate(self._classes):
            require_set(f"classes[{position}]", members)
            if not members:
                raise InputError(f"classes[{position}] is empty, but a class needs an object")
            if taken := [member for member in members if member in self._position_of]:
                other = min(self._position_of[member] for member in taken)
                raise InputError(
                    f"classes[{position}] shares {one_of(members & self._classes[other])} with "
                    f"classes[{other}], but classes must not overlap"
                )
            self._position_of.update(dict.fromkeys(members, position))

    def require_covers(self, name: str, members: Set[Object]) -> None:
        require_set(name, members)
        require_within(name, members, self._position_of.keys(), outside="in no class")

    def approximate(self, target: Set[Object]) -> Approximation[Object]:
        touched = [members for members in self._classes if any(x in target for x in members)]
        inside = [members for members in touched if members <= target]
        return Approximation(
            lower=frozenset(member for members in inside for member in members),
            upper=frozenset(member for members in touched for member in members),
        )


def indiscernibility(
    table: Mapping[Object, Row], *, attributes: Iterable[Hashable] | None = None
) -> list[frozenset[Object]]:
    """Group the objects that agree on the attributes, or on all of them if none are named.

    Source: Paroubek and Tannier, footnote 3. `table` gives each object a row: a dict, whose
    attributes are its keys, or a tuple or list, whose attributes are its positions. Classes come
    in the order of their first objects.

    >>> table = {1: ("NN", "sing"), 2: ("VB", "sing"), 3: ("NN", "plur")}
    >>> [sorted(members) for members in indiscernibility(table, attributes=[0])]
    [[1, 3], [2]]
    """
    rows = _rows_by_attribute(table)
    chosen = None if attributes is None else listed("attributes", attributes)
    if not rows:
        return []
    known = next(iter(rows.values())).keys()
    if chosen is None:
        chosen = list(known)
    for position, attribute in enumerate(chosen):
        # True equals 1, so a mask such as [True, False] would pass for a list of positions.
        if isinstance(attribute, bool) or not _is_hashable(attribute) or attribute not in known:
            raise InputError(
                f"attributes[{position}] is {attribute!r}, but the table's attributes are "
                f"{list(known)}"
            )

    classes: dict[tuple[Hashable, ...], list[Object]] = {}
    for member, row in rows.items():
        values = tuple(_comparable(member, attribute, row[attribute]) for attribute in chosen)
        classes.setdefault(values, []).append(member)
    return [frozenset(members) for members in classes.values()]


def _rows_by_attribute(table: Mapping[Object, Row]) -> dict[Object, Mapping[Any, Hashable]]:
    """Turn every row into a mapping, and check that all have the same attributes."""
    if not isinstance(table, Mapping):
        raise InputError(f"table must be a dict from objects to rows, but is {described(table)}")
    rows: dict[Object, Mapping[Any, Hashable]] = {}
    for member, row in table.items():
        if isinstance(row, str | bytes) or not isinstance(row, Mapping | Sequence):
            raise InputError(
                f"table[{member!r}] must be a dict, a tuple or a list, but is {described(row)}"
            )
        rows[member] = row if isinstance(row, Mapping) else dict(enumerate(row))
        first = next(iter(rows))
        if rows[member].keys() != rows[first].keys():
            raise InputError(
                f"table[{member!r}] has the attributes {list(rows[member])}, but "
                f"table[{first!r}] has {list(rows[first])}"
            )
    return rows


def _comparable(member: Hashable, attribute: Hashable, value: Hashable) -> Hashable:
    if not _is_hashable(value):
        raise InputError(
            f"table[{member!r}][{attribute!r}] must be hashable, but is {described(value)}"
        )
    # Two NaNs would share a class or not by whether they are one object in memory.
    if value != value:
        raise InputError(
            f"table[{member!r}][{attribute!r}] is {value!r}, which does not equal itself; "
            "write a missing value as None"
        )
    return value


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
