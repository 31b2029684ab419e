"""The digests of earlier releases, so that a signature already in print can be looked up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Edition:
    """A claim as one release stated it."""

    id: str
    version: str
    digest: str


@cache
def earlier_editions() -> list[Edition]:
    return list(_listed())


def earlier_versions(id: str, digest: str) -> list[str]:
    """The releases in which the claim had this digest."""
    return [each.version for each in earlier_editions() if (each.id, each.digest) == (id, digest)]


def _listed() -> Iterator[Edition]:
    for file in sorted((files(__package__) / "digests_of").iterdir(), key=str):
        for id, digest in map(str.split, file.read_text(encoding="utf-8").splitlines()):
            yield Edition(id, file.name.removesuffix(".txt"), digest)
