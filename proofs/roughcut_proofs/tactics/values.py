"""The formulas that a value of the spec is made of, so that one value can stand for another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from roughcut_spec import Partition, Row, Segment, Segmentation, Subset
from roughcut_spec.runs import Run

from ..kernel.formulas import INT, Node, variable, variables
from ..kernel.terms import lift, term
from .parameters import coerced
from .patterns import abstracted


@dataclass(frozen=True)
class Parts:
    kind: str
    formulas: tuple[Node, ...]

    @property
    def variables(self) -> list[Node]:
        return [formula for formula in self.formulas if formula.operator == "variable"]

    def bound_to(self, value: "Parts") -> dict[Node, Node]:
        """What to put for the variables of this unknown to make it the value."""
        pairs = zip(self.formulas, value.formulas, strict=True)
        return {
            name: coerced(term(part), name.sort) for name, part in pairs if name in self.variables
        }


def parts_of(value: Any, depth: int = 0) -> Parts:
    match value:
        case Segmentation(cuts=row) | Partition(class_numbers=row) | Subset(membership=row):
            return Parts(type(value).__name__, parts_of(row, depth).formulas)
        case Run():
            return Parts("Run", parts_of(value.cuts, depth).formulas)
        case Segment():
            return Parts("Segment", (lift(value.start), lift(value.end)))
        case Row():
            position = variable(f"#entry{depth}", INT)
            entry = parts_of(value.at(term(position)), depth + 1)
            *sizes, content = entry.formulas
            if any(position in variables(size) for size in sizes):
                return Parts("a ragged row", ())
            formulas = lift(value.size), *sizes, abstracted(content, position)
            return Parts(f"Row[{entry.kind}]", formulas)
    formula = lift(value)
    return Parts({"Int": "int", "Real": "Fraction", "Bool": "bool"}[formula.sort], (formula,))


def bindings_of(unknowns: Sequence[object], values: Sequence[object]) -> dict[Node, Node]:
    """What to put for the variables of some unknowns to make them these values."""
    pairs = zip(map(parts_of, unknowns), map(parts_of, values), strict=True)
    return {name: node for one, value in pairs for name, node in one.bound_to(value).items()}
