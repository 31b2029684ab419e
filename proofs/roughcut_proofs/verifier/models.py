"""From a satisfiable formula to plain values, made as small as the solver can get them."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import z3

from roughcut_spec import Partition, Row, Segment, Segmentation, Subset, row_of
from roughcut_spec.vocabulary import if_else, is_symbolic

from ..kernel.formulas import BOOL, REAL
from ..kernel.smtlib import script
from ..kernel.solver import GaveUpError, at_a_glance, is_satisfiable, load
from ..kernel.terms import lift, term
from .inputs import Values


def least_model(condition: bool, unknowns: Values, seconds: float | None = None) -> Values | None:
    """Plain values for the unknowns that meet the condition, or None if there are none."""
    open_leaves = list(dict.fromkeys(lift(leaf) for leaf in leaves(unknowns) if is_symbolic(leaf)))
    numbers = [
        lift(if_else(term(leaf), 1, 0)) if leaf.sort == BOOL else leaf for leaf in open_leaves
    ]
    mentioned = [lift(term(number) == term(number)) for number in numbers]
    query = script([lift(condition), *mentioned], nonlinear=True)
    if at_a_glance(query.text) is False:
        return None
    handles = "".join(
        f"(declare-const leaf{n} {number.sort})(assert (= leaf{n} {query.names[number]}))"
        for n, number in enumerate(numbers)
    )
    text, sorts = query.text + handles, [leaf.sort for leaf in open_leaves]
    try:
        found = _least(load(text, quick=True, seconds=seconds), sorts, quick=True)
    except GaveUpError:
        found = _least(load(text, seconds=seconds), sorts, quick=False)
    if found is None:
        return None
    plain = dict(zip(open_leaves, found, strict=True))
    return {
        name: _rebuilt(v, lambda leaf: plain.get(lift(leaf), leaf)) for name, v in unknowns.items()
    }


def leaves(values: Values) -> list[Any]:
    """The numbers and conditions inside some values of known size, in order."""
    return [leaf for value in values.values() for leaf in _leaves(value)]


def _leaves(value: Any) -> list[Any]:
    match value:
        case Segmentation(cuts=row) | Partition(class_numbers=row) | Subset(membership=row):
            return _leaves(row)
        case Segment(start, end):
            return [start, end]
        case Row():
            return [leaf for entry in value for leaf in _leaves(entry)]
    return [value]


def _least(solver: Any, sorts: list[str], *, quick: bool) -> list[bool | int | Fraction] | None:
    if not is_satisfiable(solver):
        return None
    makers = [z3.Real if sort == REAL else z3.Int for sort in sorts]
    constants = [make(f"leaf{n}", solver.ctx) for n, make in enumerate(makers)]
    shrinker = _Shrinker(solver)
    try:
        shrinker.shrink(constants)
    except GaveUpError:  # The model in hand is still a model, should the full solver do no better.
        if quick:
            raise
    return [_plain(shrinker.model, *pair) for pair in zip(constants, sorts, strict=True)]


class _Shrinker:
    """Brings each number in turn as near to zero as it goes, so every solver gives one answer."""

    def __init__(self, solver: Any) -> None:
        self.solver, self.model = solver, solver.model()

    def shrink(self, constants: list[Any]) -> None:
        for constant in constants:
            if constant.is_real():
                any(self._insist(constant == value) for value in ("0", "1/2", "1", "2"))
            else:
                self._shrink_integer(constant)

    def _shrink_integer(self, constant: Any) -> None:
        magnitude = constant if self._insist(constant >= 0) else -constant
        low = 0
        while low < (value := self.model.eval(magnitude, True).as_long()):
            middle = (low + value) // 2
            if not self._insist(magnitude <= middle):
                low = middle + 1
        self.solver.add(magnitude == value)

    def _insist(self, wish: Any) -> bool:
        if not z3.is_true(self.model.eval(wish, True)):
            self.solver.push()
            self.solver.add(wish)
            if not is_satisfiable(self.solver):
                self.solver.pop()
                return False
            self.model = self.solver.model()
        self.solver.add(wish)
        return True


def _plain(model: Any, constant: Any, sort: str) -> bool | int | Fraction:
    value = model.eval(constant, True)
    if sort != REAL:
        return bool(value.as_long()) if sort == BOOL else int(value.as_long())
    if not z3.is_rational_value(value):
        raise GaveUpError("the solver's example is irrational, so it cannot be replayed")
    return Fraction(value.as_fraction())


def _rebuilt(value: Any, change: Callable[[Any], Any]) -> Any:
    """The same value of known size, with `change` applied to each number or condition inside it."""
    match value:
        case Segmentation():
            return Segmentation(_rebuilt(value.cuts, change))
        case Segment():
            return Segment(_rebuilt(value.start, change), _rebuilt(value.end, change))
        case Partition():
            return Partition(_rebuilt(value.class_numbers, change))
        case Subset():
            return Subset(_rebuilt(value.membership, change))
        case Row():
            return row_of(_rebuilt(entry, change) for entry in value)
    return change(value)
