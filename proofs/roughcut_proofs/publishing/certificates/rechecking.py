"""Checking a bundle: its files by cvc5, and apart from that, its claims against those installed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import fill
from typing import Any

from ...verifier.cases import replay
from ...verifier.claim import Claim
from ...verifier.inputs import Segmentations
from ...verifier.sizes import Shape
from ..citing.digests import digest
from ..explanation import WIDTH
from ..records import restored
from .bundles import DamagedBundleError, Manifest, read_manifest, sha256
from .second_solver import UnreadableError, answer, cvc5_module

FORMAT_VERSION = 1
COVERS = (
    "A re-check shows that the files are those in the manifest, and that a second solver gives "
    "Z3's answer to each confirmed one. Still trusted: that the files say what the claims say, "
    "and that the kernel joined them rightly by its definitions, instantiation and induction."
)


@dataclass
class Recheck:
    manifest: Manifest = field(
        default_factory=lambda: {"claims": [], "files": {}, "checksum": None}
    )
    failures: list[str] = field(default_factory=list)
    confirmed: set[str] = field(default_factory=set)
    unconfirmed: list[str] = field(default_factory=list)
    installed: dict[str, str] = field(default_factory=dict)  # By id: same, changed or absent.
    replayed: list[str] = field(default_factory=list)

    def tally(self, names: Iterable[str]) -> dict[str, int]:
        listed = set(names)
        return {"obligations": len(listed), "confirmed": len(listed & self.confirmed)}

    def by_verdict(self) -> dict[str, dict[str, int]]:
        claims = self.manifest["claims"]
        return {
            verdict: self.tally(
                n for c in claims if c["verdict"] == verdict for n in c["obligations"]
            )
            for verdict in dict.fromkeys(claim["verdict"] for claim in claims)
        }

    def to_dict(self) -> dict[str, Any]:
        claims = [
            {
                "id": claim["id"],
                "verdict": claim["verdict"],
                "scope": claim["scope"],
                **self.tally(claim["obligations"]),
                "installed": self.installed[claim["id"]],
                "replayed": claim["id"] in self.replayed,
            }
            for claim in self.manifest["claims"]
        ]
        return {
            "format_version": FORMAT_VERSION,
            "passed": not self.failures,
            "checksum": self.manifest["checksum"],
            "failures": self.failures,
            "unconfirmed": self.unconfirmed,
            "by_verdict": self.by_verdict(),
            "claims": claims,
        }

    def lines(self) -> Iterator[str]:
        yield (
            f"FAILED: {self.failures[0]}"
            if self.failures
            else "PASSED: no file is altered or contradicted"
        )
        yield from (f"FAILED: {failure}" for failure in self.failures[1:])
        if not self.manifest["claims"]:
            return
        yield f"\nBundle {self.manifest['checksum']}"
        for verdict, count in self.by_verdict().items():
            share = f"{count['confirmed']:,} of {count['obligations']:,}"
            yield f"  {verdict} claims: cvc5 confirms {share} obligations"
        if self.unconfirmed:
            yield "\nUnconfirmed, since cvc5 gave no answer; these rest on Z3 alone:"
            yield from (f"  {name}" for name in self.unconfirmed)
        others = [f"  {id}: {state}" for id, state in self.installed.items() if state != "same"]
        same = len(self.installed) - len(others)
        yield f"\nInstalled definitions: {same} of {len(self.installed)} claims are the same"
        yield from others
        yield f"Counterexamples also replayed on them, on plain values: {len(self.replayed)}"
        yield "\n" + fill(COVERS, WIDTH)


def recheck(
    folder: Path,
    installed: Mapping[str, Claim],
    *,
    seconds: float,
    track: Callable[[list[str]], Iterable[str]] = iter,
) -> Recheck:
    cvc5_module()
    try:
        outcome = Recheck(read_manifest(folder))
    except DamagedBundleError as error:
        return Recheck(failures=[str(error)])
    for name in track(list(outcome.manifest["files"])):
        if failure := _check_file(outcome, folder / name, seconds):
            outcome.failures.append(f"{name}: {failure}")
    for entry in outcome.manifest["claims"]:
        id, claim = entry["id"], installed.get(entry["id"])
        is_same = claim is not None and digest(claim) == entry["digest"]
        outcome.installed[id] = "same" if is_same else "changed" if claim else "absent"
        if claim and is_same and entry["counterexample"] is not None:
            if _replays(claim, entry):
                outcome.replayed.append(id)
            else:
                outcome.failures.append(f"{id}: its counterexample does not replay")
    return outcome


def _check_file(outcome: Recheck, path: Path, seconds: float) -> str:
    recorded = outcome.manifest["files"][path.name]
    try:
        content = path.read_bytes()
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    if sha256(content) != recorded["sha256"]:
        is_converted = sha256(content.replace(b"\r\n", b"\n")) == recorded["sha256"]
        return "its line ends were changed" if is_converted else "it was altered or swapped"
    try:
        given = answer(content.decode("ascii", "replace"), seconds)
    except UnreadableError as error:
        return f"cvc5 cannot read it: {error}"
    if given == "unknown":
        outcome.unconfirmed.append(path.name)
    elif given == recorded["status"]:
        outcome.confirmed.add(path.name)
    else:
        return f"cvc5 answers {given}, where the bundle says {recorded['status']}"
    return ""


def _replays(claim: Claim, entry: dict[str, Any]) -> bool:
    try:
        data = entry["counterexample"]
        sides = {
            n: len(data[n]) - 1 for n, k in claim.kinds.items() if isinstance(k, Segmentations)
        }
        shape = Shape({d: entry["sizes"][d.key] for d in claim.dimensions}, sides)
        values = {n: restored(unknown, data[n]) for n, unknown in claim.unknowns(shape).items()}
        case = replay(claim, values, shape) if claim.admits(values, shape) else None
    except (LookupError, TypeError, ValueError, ArithmeticError):
        return False
    return case is not None and not case.statement.conclusion
