"""The parameters of lemmas: unknowns of the spec's types, and putting values for them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, get_args, get_origin

from roughcut_spec import Partition, Row, Segment, Segmentation, Subset
from roughcut_spec.runs import Run

from ..kernel.formulas import ARROW, BOOL, INT, REAL, Node, make, variable
from ..kernel.terms import lift, term
from ..verifier.unknowns import any_segmentation, unknown_row

Rational = int | Fraction
"""A lemma on fractions holds of counts too."""

_SCALARS = {int: INT, bool: BOOL, Fraction: REAL, Rational: REAL}
_FIELDS: dict[type, dict[str, Any]] = {
    Segment: {"start": int, "end": int},
    Segmentation: {"cuts": Row[int]},
    Run: {"cuts": Row[int]},
    Partition: {"class_numbers": Row[int]},
    Subset: {"membership": Row[bool]},
}


def coerced(value: object, sort: str) -> Node:
    node = lift(value)
    return make("to_real", node) if (node.sort, sort) == (INT, REAL) else node


@dataclass(frozen=True)
class Parameter:
    """A lemma's parameter: an unknown that particular values can later replace."""

    name: str
    annotation: Any

    @cache  # noqa: B019 - Parameters are few, and their values never change.
    def unknown(self) -> Any:
        if self.annotation in _SCALARS:
            return term(variable(self.name, _SCALARS[self.annotation]))
        if self.annotation is Segmentation:
            return any_segmentation(self.name)
        if get_origin(self.annotation) is Row:
            size, entries = self._row_variables()
            return unknown_row(self.name, term(size), entries.sort.removeprefix(ARROW))
        return self.annotation(*(part.unknown() for part in self._parts().values()))

    def bind(self, value: Any) -> dict[Node, Node]:
        if self.annotation in _SCALARS:
            sort = _SCALARS[self.annotation]
            return {variable(self.name, sort): coerced(value, sort)}
        if get_origin(self.annotation) is Row:
            size, entries = self._row_variables()
            return {size: lift(value.size), entries: lift(lambda i: value.at(i))}
        bindings = (part.bind(getattr(value, field)) for field, part in self._parts().items())
        return {name: node for binding in bindings for name, node in binding.items()}

    def _row_variables(self) -> tuple[Node, Node]:
        (entry,) = get_args(self.annotation)
        return variable(f"{self.name}.size", INT), variable(self.name, ARROW + _SCALARS[entry])

    def _parts(self) -> dict[str, "Parameter"]:
        fields = _FIELDS[self.annotation].items()
        return {field: Parameter(f"{self.name}.{field}", kind) for field, kind in fields}
