"""Tables of objects and attributes, and the classes that they make (Paroubek and Tannier)."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from ..core.arguments import described, listed, unfit_as_key
from ..core.errors import InputError
from ..core.option_values import refusal
from .approximation import Object

Row = Mapping[Any, Hashable] | Sequence[Hashable]
"""One object's attributes, by name or by position."""


class Frame(Protocol):
    """A pandas or Polars data frame."""

    @property
    def columns(self) -> Any: ...


def indiscernibility(
    table: Mapping[Object, Row] | Frame, *, attributes: Iterable[Hashable] | None = None
) -> list[frozenset[Object]]:
    """Group the objects that agree on the attributes, or on all of them if none are named.

    Source: Paroubek and Tannier, footnote 3. `table` gives each object a row: a dict, whose
    attributes are its keys, or a tuple or list, whose attributes are its positions. It may also be
    a pandas frame, whose objects are its index, or a Polars frame, whose objects are the numbers of
    its rows. Classes come in the order of their first objects. Missing values agree.

    >>> table = {1: ("NN", "sing"), 2: ("VB", "sing"), 3: ("NN", "plur")}
    >>> [sorted(members) for members in indiscernibility(table, attributes=[0])]
    [[1, 3], [2]]
    """
    rows = _rows_by_attribute(_as_dict(table))
    chosen = None if attributes is None else listed("attributes", attributes)
    if not rows:
        return []
    known = next(iter(rows.values())).keys()
    if chosen is None:
        chosen = list(known)
    for position, attribute in enumerate(chosen):
        # True equals 1, so a mask such as [True, False] would pass for a list of positions.
        if isinstance(attribute, bool) or unfit_as_key(attribute) or attribute not in known:
            raise InputError(
                f"attributes[{position}] is {attribute!r}, but the table's attributes are "
                f"{list(known)}"
            )

    classes: dict[tuple[Hashable, ...], list[Object]] = {}
    for member, row in rows.items():
        values = tuple(_comparable(member, attribute, row[attribute]) for attribute in chosen)
        classes.setdefault(values, []).append(member)
    return [frozenset(members) for members in classes.values()]


def _as_dict(table: Any) -> Any:
    """A frame as a dict of rows, in which a missing value is None."""
    if hasattr(type(table), "iter_rows"):
        return dict(enumerate(table.iter_rows(named=True)))
    if not hasattr(type(table), "itertuples"):
        return table
    for axis in "index", "columns":
        labels = getattr(table, axis)
        if labels.has_duplicates:
            raise InputError(f"table.{axis} has {labels[labels.duplicated()].tolist()[0]!r} twice")
    return table.astype(object).where(table.notna(), None).to_dict("index")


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
    if duty := unfit_as_key(value):
        raise refusal(f"table[{member!r}][{attribute!r}]", value, duty)
    return value
