"""The claims that a command line asks for: by id, from the catalogue or from users' files."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from roughcut import InputError

from ..checking.own_claims import claims_in
from ..claims.catalogue import claims
from ..verifier.claim import Claim


def chosen(arguments: Sequence[str]) -> list[Claim]:
    files = [argument for argument in dict.fromkeys(arguments) if argument.endswith(".py")]
    ids = [argument for argument in dict.fromkeys(arguments) if argument not in files]
    own: dict[str, Claim] = {}
    for file in files:
        for claim in claims_in(file):
            if claim.id in claims() or own.setdefault(claim.id, claim) is not claim:
                raise InputError(f"{file}: the id {claim.id} is already taken; choose another")
    if not ids:
        return list((own or claims()).values())
    return [_named(id, {**own, **claims()}) for id in ids]


def _named(id: str, known: Mapping[str, Claim]) -> Claim:
    if id in known:
        return known[id]
    wanted = id.lower().replace("_", "-").replace(" ", "-")
    containing = sorted((each for each in known if wanted in each), key=len)
    similar = get_close_matches(wanted, known, n=3, cutoff=0)
    nearest = list(dict.fromkeys([*containing, *similar]))[:3]
    raise InputError(f"no claim is called {id!r}; the nearest are {', '.join(nearest)}")
