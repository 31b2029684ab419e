"""Asking the solver for an instance of a claim, with the spec's text unrolled at given sizes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from roughcut_spec.vocabulary import all_of, is_symbolic, negate

from .cases import Case, DisagreementError, replay
from .claim import Bounds, Claim
from .inputs import Segmentations
from .kernel.formulas import postorder
from .kernel.smtlib import parts
from .kernel.terms import lift
from .models import least_model
from .sizes import SECOND_TOKENS, TOKENS, Shape, shapes_up_to
from .statements import Statement, state
from .unknowns import integers

Wanted = Callable[[Statement], bool]

SMALLEST_UP_TO = 10
"""Ruling out every smaller sentence means trying every number of segments, so it stops here."""

_WORDS = {"fold", "first", "minimum", "power", "digit"}


class _NeedsTokenCountError(Exception):
    """The text visits each token, so it cannot be unrolled without knowing how many there are."""


@dataclass(frozen=True)
class Findings:
    case: Case | None
    is_smallest: bool = False
    covers_any_length: bool = False


def failing(statement: Statement) -> bool:
    return negate(statement.conclusion)


def search(claim: Claim, bounds: Bounds, wanted: Wanted) -> Findings:
    """Try small sizes in order, then few segments over any number of tokens if the text allows."""
    small = shapes_up_to(claim.dimensions, bounds.searched)
    if case := _first(claim, small, wanted):
        return _smallest(claim, case, bounds, wanted)
    if not claim.dimensions or not set(claim.dimensions) <= {TOKENS, SECOND_TOKENS}:
        return Findings(None)
    any_length = Shape({d: integers(f"#{d.key}")[0] for d in claim.dimensions})
    try:
        cases = [
            _solve(claim, s, wanted) for s in _with_segments(claim, any_length, bounds.segments)
        ]
    except _NeedsTokenCountError:
        return Findings(None)
    shortest = min(filter(None, cases), key=lambda found: found.shape.total, default=None)
    if shortest is None:
        return Findings(None, covers_any_length=True)
    return _smallest(claim, shortest, bounds, wanted)


def _smallest(claim: Claim, case: Case, bounds: Bounds, wanted: Wanted) -> Findings:
    """A case is smallest when no other has sizes that add up to less, within the bounds or not."""

    def smaller_than(case: Case, above: int, limit: int) -> list[Shape]:
        return [
            shape
            for shape in shapes_up_to(claim.dimensions, limit)
            if shape.total < case.shape.total and max(shape.sizes.values()) > above
        ]

    limit = max(SMALLEST_UP_TO, bounds.searched)
    case = _first(claim, smaller_than(case, bounds.searched, limit), wanted) or case
    untried = smaller_than(case, limit, limit + 1)
    return Findings(case, is_smallest=bool(claim.dimensions) and not untried)


def _first(claim: Claim, shapes: list[Shape], wanted: Wanted) -> Case | None:
    attempts = (_solve(claim, s, wanted) for shape in shapes for s in _with_segments(claim, shape))
    return next(filter(None, attempts), None)


def _with_segments(claim: Claim, shape: Shape, most: int = 0) -> Iterator[Shape]:
    """Every number of segments for each segmentation: up to `most`, or else one a token."""
    limits = {
        name: most or kind.end(shape)
        for name, kind in claim.kinds.items()
        if isinstance(kind, Segmentations)
    }
    for numbers in sorted(product(*(range(1, limit + 1) for limit in limits.values())), key=sum):
        yield replace(shape, segments=dict(zip(limits, numbers, strict=True)))


def _solve(claim: Claim, shape: Shape, wanted: Wanted) -> Case | None:
    unknowns = claim.unknowns(shape)
    statement = state(claim.text, unknowns)
    if statement is None:
        return None
    assumed = (assumption.condition for assumption in statement.assumptions)
    condition = all_of(claim.admits(unknowns, shape), *assumed, wanted(statement))
    if condition is False:
        return None
    if any(node.operator in _WORDS for node in postorder([lift(condition)], parts)):
        if is_symbolic(*shape.sizes.values()):
            raise _NeedsTokenCountError
        raise TypeError("a range depends on an unknown value, so the text cannot be unrolled")
    # Sizes come first, so that they are the first to shrink.
    model = least_model(condition, {f"#{d.key}": n for d, n in shape.sizes.items()} | {**unknowns})
    if model is None:
        return None
    values = {name: kind.readable(model[name]) for name, kind in claim.kinds.items()}
    found = Shape({dimension: model[f"#{dimension.key}"] for dimension in shape.sizes})
    case = replay(claim, values, found)
    if case is None or not claim.admits(values, found) or not wanted(case.statement):
        raise DisagreementError(f"the solver's example does not replay on plain values: {values}")
    return case
