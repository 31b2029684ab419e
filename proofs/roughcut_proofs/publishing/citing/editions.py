"""Every digest that roughcut has printed for its own claims, and the code that is running now."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

LIST = Path(__file__).with_name("digests.txt")
"""Lines are only ever added to it."""


@dataclass(frozen=True)
class Edition:
    """A claim as one version stated it."""

    id: str
    digest: str
    version: str


@cache
def editions() -> list[Edition]:
    return [Edition(*line.split()) for line in LIST.read_text(encoding="utf-8").splitlines()]


def versions_with(id: str, digest: str) -> list[str]:
    """The versions in which the claim was first given this digest."""
    return [each.version for each in editions() if (each.id, each.digest) == (id, digest)]


@cache
def code_fingerprint() -> str:
    """Of the installed source. Many commits share a version number, and a wheel names no commit."""
    content = sha256()
    for package in "roughcut_spec", "roughcut", "roughcut_proofs":
        folder = Path(getattr(find_spec(package), "origin", "")).parent
        for name in sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.py")):
            source = (folder / name).read_bytes().replace(b"\r\n", b"\n")
            content.update(f"{package}/{name}\0".encode() + source + b"\0")
    return content.hexdigest()[:8]
