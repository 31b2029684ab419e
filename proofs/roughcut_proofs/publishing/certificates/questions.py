"""What a solver must answer for a claim to have a recorded verdict and scope.

`certify` writes these questions down, and `recheck` holds a bundle to them.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from roughcut_spec import Row, row_of
from roughcut_spec.vocabulary import all_of, is_symbolic

from ...deciding import Scope, proved_scope, without_proof
from ...kernel.formulas import Node
from ...kernel.terms import lift
from ...kernel.theorems import NotProvedError
from ...translator.machine import CAVEATS, Reading
from ...translator.translation import UnsupportedCodeError
from ...verifier import search
from ...verifier.cases import Case, replay
from ...verifier.claim import Bounds, Claim, Verdict
from ...verifier.inputs import Kind, Segmentations, Tags
from ...verifier.models import leaves
from ...verifier.proving import goal_of, of_any_size, setting_of
from ...verifier.sizes import Shape, shapes_up_to
from ..drawing import in_brief, written
from ..records import restored
from .checker import MALFORMED, Json, RejectedError, require

MOST_SEGMENTS = 100  # Far past any search. Merely listing the questions of more could take hours.


@dataclass(frozen=True, eq=False)
class Question:
    wording: str
    status: str
    formula: Node


def formulas_for(claim: Claim, entry: Json) -> Iterator[Node]:
    """What the last theorem of a proved claim may be: one formula for each way to read its loops.

    While a formula is in hand, the claim keeps the reading that gave it.
    """

    def readings() -> Iterator[Reading]:
        tried = []
        for reading in claim.readings():
            tried.append(reading)
            yield reading
        if not tried[0].wraps:  # A prover turns to this one only after a proof has failed.
            yield replace(tried[0], wraps=True)

    wherever_defined = bool(entry["scope"].get("wherever_defined"))
    for claim.reading in readings():
        with suppress(NotProvedError, UnsupportedCodeError):
            yield goal_of(claim).formula_for(wherever_defined=wherever_defined)
    claim.reading = Reading()


def _proved_scope(claim: Claim, entry: Json) -> Scope:
    stated = setting_of(claim, claim.reading).stated
    return proved_scope(claim, stated, bool(entry["scope"].get("wherever_defined")))


def questions_for(claim: Claim, entry: Json) -> Iterator[Question]:
    """Refuses an entry whose scope is not worded as these questions warrant."""
    if entry["verdict"] == Verdict.REFUTED:
        return _refuting(claim, entry)
    if entry["verdict"] == Verdict.BOUNDED:
        return _bounding(claim, entry)
    _require_scope(entry, _proved_scope(claim, entry))
    return iter(())


def _bounding(claim: Claim, entry: Json) -> Iterator[Question]:
    scope = entry["scope"]
    searched = max((scope[f"max_{dimension.key}"] for dimension in claim.dimensions), default=0)
    bounds = Bounds(searched=searched, segments=scope.get("max_segments", 0))
    require(bounds.segments <= MOST_SEGMENTS, f"its scope is past {MOST_SEGMENTS} segments")
    # A caveat only narrows a scope, so any may stand.
    caveats = frozenset(each for each in CAVEATS if each in scope["description"])
    is_exact = "exact" not in scope["description"]
    findings = search.Findings(None, False, bounds.segments > 0, is_exact, caveats=caveats)
    _require_scope(entry, without_proof(claim, bounds, findings).scope)
    yield from _ruling_out(claim, _growing(claim, searched))
    if findings.covers_any_length:
        yield from _ruling_out(claim, [of_any_size(claim)], bounds.segments)


def _refuting(claim: Claim, entry: Json) -> Iterator[Question]:
    case = counterexample(claim, entry)
    findings = search.Findings(case, is_smallest=entry["smallest"])
    _require_scope(entry, without_proof(claim, claim.bounds, findings).scope)
    if findings.is_smallest:
        shapes = _growing(claim, case.shape.total)
        yield from _ruling_out(claim, (each for each in shapes if each.total < case.shape.total))
    values = {name: _as_numbers(value, claim.kinds[name]) for name, value in case.values.items()}
    for shape, condition in search.unrolled(claim, case.shape, search.failing):
        if leaves(shape.known) == leaves({name: values[name] for name in shape.known}):
            pairs = zip(leaves(claim.unknowns(shape)), leaves(values), strict=True)
            formula = lift(all_of(condition, *(unknown == value for unknown, value in pairs)))
            yield Question(f"it is false on {in_brief(case)}", "sat", formula)


def counterexample(claim: Claim, entry: Json) -> Case:
    """The recorded inputs, if the claim's text is false of them on plain values."""
    try:
        data = entry["counterexample"]
        sides = {
            n: len(data[n]) - 1 for n, k in claim.kinds.items() if isinstance(k, Segmentations)
        }
        shape = Shape({d: entry["sizes"][d.key] for d in claim.dimensions}, sides)
        values = {n: restored(unknown, data[n]) for n, unknown in claim.unknowns(shape).items()}
        values = {n: k.readable(_as_numbers(values[n], k)) for n, k in claim.kinds.items()}
        case = replay(claim, values, shape) if claim.admits(values, shape) else None
    except (*MALFORMED, ArithmeticError):
        case = None
    if case is None or case.statement.conclusion:
        raise RejectedError("its counterexample does not replay")
    return case


def _as_numbers(value: Any, kind: Kind) -> Any:
    """Labels and tags as the solver knows them: the inverse of `Kind.readable`."""
    if isinstance(kind, Tags):
        return row_of(map(kind.tags.index, value))
    if isinstance(value, str):
        return int(value[1:]) if value[1:] else "xyzuvw".index(value)
    return value.map(lambda each: _as_numbers(each, kind)) if isinstance(value, Row) else value


def _growing(claim: Claim, limit: int) -> Iterator[Shape]:
    """`shapes_up_to` as they are needed, since the limit comes from the bundle."""
    for largest in range(limit + 1):
        for shape in shapes_up_to(claim.dimensions, largest):
            if max(shape.sizes.values(), default=0) == largest:
                yield shape


def _ruling_out(claim: Claim, shapes: Iterable[Shape], segments: int = 0) -> Iterator[Question]:
    for shape, condition in search.questions(claim, shapes, search.failing, segments):
        yield Question(f"no counterexample with {_described(shape)}", "unsat", lift(condition))


def _require_scope(entry: Json, scope: Scope) -> None:
    require(entry["scope"] == scope.to_dict(), f"its scope should read {scope.description!r}")


def _described(shape: Shape) -> str:
    sizes = "any number of tokens" if is_symbolic(*shape.sizes.values()) else str(shape)
    sides = ", ".join(f"{name} {segments}" for name, segments in shape.segments.items())
    known = "; ".join(f"{name} {written(value)}" for name, value in shape.known.items())
    return sizes + f" ({known or f'segments: {sides}'})" * bool(known or sides)
