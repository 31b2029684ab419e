"""The list of every claim's digest: `python -m roughcut_proofs.citing.published`."""

from ..claims.catalogue import claims
from ..publishing.citing.digests import digest


def listing() -> str:
    return "".join(f"{id} {digest(claim)}\n" for id, claim in claims().items())


if __name__ == "__main__":
    print(listing(), end="")
