"""Deciding claims on every core, and bringing the results back to one process."""

import io
import pickle
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, partial
from types import NoneType
from typing import Any, TypeVar

from roughcut_spec import Row, row_of

from ..deciding import Result, decide
from ..kernel.theorems import Theorem
from ..verifier.cases import Case, replay
from ..verifier.claim import Claim
from ..workers import cores, in_parallel, tracked

T = TypeVar("T")

Selection = Callable[[], list[Claim]]
"""Loads some claims. It must survive pickling as an equal, since each worker calls it once."""


def decide_all(select: Selection, *, depth: int = 0, jobs: int | None = None) -> list[Result]:
    return [result for result, _ in summarise_all(select, _nothing, depth=depth, jobs=jobs)]


def summarise_all(
    select: Selection, summary: Callable[[Result], T], *, depth: int, jobs: int | None
) -> list[tuple[Result, T]]:
    """Each claim's result, in order, with what `summary` made of it.

    Theorems cannot leave the process that made them, and a result may come without its own.
    So whatever needs them belongs in `summary`, which runs there and returns plain data.
    """
    claims = select()
    if len(claims) == 1 or (jobs or cores()) == 1:
        results = (decide(claim, depth=depth) for claim in tracked(claims, "Deciding"))
        return [(result, summary(result)) for result in results]
    task = partial(_decide, select, depth, summary)
    parcels = in_parallel(task, [claim.id for claim in claims], jobs=jobs, description="Deciding")
    return [_Unpacker(parcel, claim).load() for parcel, claim in zip(parcels, claims, strict=True)]


def _nothing(_: Result) -> None:
    return None


def _decide(select: Selection, depth: int, summary: Callable[[Result], object], id: str) -> bytes:
    result, parcel = decide(_by_id(select)[id], depth=depth), io.BytesIO()
    _Packer(parcel, result.claim).dump((result, summary(result)))
    return parcel.getvalue()


@cache
def _by_id(select: Selection) -> dict[str, Claim]:
    with redirect_stdout(io.StringIO()):  # The parent has shown what a user's file prints.
        return {claim.id: claim for claim in select()}


class _Packer(pickle.Pickler):
    """Sends a case as its values alone, on which the parent runs the claim again."""

    def __init__(self, parcel: io.BytesIO, claim: Claim) -> None:
        super().__init__(parcel)
        self.claim = claim

    def persistent_id(self, part: object) -> str | None:
        return "claim" if part is self.claim else None

    def reducer_override(self, part: object) -> Any:
        match part:
            case Case():
                return replay, (self.claim, part.values, part.shape)
            case Row():
                return row_of, (list(part),)
            case Theorem():
                return NoneType, ()
        return NotImplemented


class _Unpacker(pickle.Unpickler):
    def __init__(self, parcel: bytes, claim: Claim) -> None:
        super().__init__(io.BytesIO(parcel))
        self.claim = claim

    def persistent_load(self, _: object) -> Claim:
        return self.claim
