"""The claims that a command line asks for: by id, from the catalogue or from users' files."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path
from typing import TypeGuard

from roughcut import InputError

from ..checking.functions.proofs import claimed
from ..checking.loading import load_function
from ..checking.measures.columns import own_cells
from ..checking.options import VerifyOptions, Watcher
from ..checking.own_claims import claims_in
from ..claims.catalogue import claims
from ..claims.measures.criticisms import QUESTIONS
from ..verifier.claim import Claim
from .results import FunctionAddress

_OPTIONS = FunctionAddress.__annotations__.keys() - {"against", "direction", "precondition"}


def offered(arguments: Sequence[str]) -> dict[str, Claim]:
    """Every cell of the measures given, and every claim in the files."""
    own: dict[str, Claim] = {}
    for measure in filter(_is_measure, dict.fromkeys(arguments)):
        cells = own_cells(measure, measure.direction, set(own))
        if not any(cell.id in arguments for cell in cells):
            # A measure called `pk` must not be cited with the verdicts of roughcut's Pk.
            raise InputError(f"no id is a cell of {measure}; its first is {cells[0].id}")
        own |= {cell.id: cell for cell in cells}
    for file in (each for each in dict.fromkeys(arguments) if each.endswith(".py")):
        for claim in claims_in(file):
            if claim.id in claims() or own.setdefault(claim.id, claim) is not claim:
                raise InputError(f"{file}: the id {claim.id} is already taken; choose another")
    return own


def _is_measure(argument: str) -> TypeGuard[FunctionAddress]:
    return isinstance(argument, FunctionAddress) and not argument.against


def chosen(arguments: Sequence[str]) -> list[Claim]:
    own, distinct = offered(arguments), dict.fromkeys(arguments)
    ids = [each for each in distinct if not (each.endswith(".py") or _is_measure(each))]
    if not ids:
        return list((own or claims()).values())
    found = [
        claimed(str(id), id.against, Watcher(), _options(id))[0]
        if isinstance(id, FunctionAddress) and id.against
        else _named(id, {**own, **claims()})
        for id in ids
    ]
    if len({claim.id for claim in found}) < len(found):
        raise InputError("two of these functions have one name; give each a command of its own")
    return found


def _options(address: FunctionAddress) -> VerifyOptions:
    wishes = {name: value for name, value in vars(address).items() if name in _OPTIONS}
    precondition = load_function(address.precondition) if address.precondition else None
    return VerifyOptions(store=None, precondition=precondition, **wishes)


@dataclass(frozen=True)
class Chosen:
    """`chosen`, to be called in several processes, which must all read the same files."""

    arguments: tuple[str, ...]
    checksums: tuple[bytes, ...]

    @staticmethod
    def as_of_now(arguments: tuple[str, ...]) -> "Chosen":
        places = (
            each.rpartition(":")[0] if isinstance(each, FunctionAddress) else each
            for each in arguments
        )
        files = [Path(each) for each in places if each.endswith(".py")]
        readable = [file for file in files if file.is_file() and os.access(file, os.R_OK)]
        return Chosen(arguments, tuple(sha256(file.read_bytes()).digest() for file in readable))

    def __call__(self) -> list[Claim]:
        found = chosen(self.arguments)
        self.require_unchanged()
        return found

    def require_unchanged(self) -> None:
        if self != Chosen.as_of_now(self.arguments):
            raise InputError("a file of claims changed while it was being loaded; run this again")


def _named(id: str, known: Mapping[str, Claim]) -> Claim:
    if id in known:
        return known[id]
    wanted = id.lower().replace("_", "-").replace(" ", "-")
    containing = sorted((each for each in known if wanted in each), key=len)
    similar = get_close_matches(wanted, known, n=3, cutoff=0)
    nearest = list(dict.fromkeys([*containing, *similar]))[:3]
    is_a_cell = id.startswith("table-") and id.endswith(tuple(QUESTIONS))
    advice = ". For a cell of your own measure, also give its FILE.py:FUNC" * is_a_cell
    raise InputError(f"no claim is called {id!r}; the nearest are {', '.join(nearest)}{advice}")
