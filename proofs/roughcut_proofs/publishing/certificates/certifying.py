"""From results to a bundle."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ...tactics.reasoning import Lemma
from ...verifier.deciding import Result
from ..citing.digests import digest
from ..explanation import lemmas
from ..records import record
from .bundles import Manifest, sha256, write_bundle
from .obligations import obligations_of


def certify(results: Sequence[Result], folder: Path) -> Manifest:
    texts: dict[str, str] = {}
    files: dict[str, dict[str, str]] = {}
    claims = []
    for result in results:
        obligations = {each.name: each for each in obligations_of(result)}
        for name, each in obligations.items():
            texts[name] = each.text
            content = sha256(each.text.encode())
            files[name] = {
                "sha256": content,
                "status": each.status,
                "of": each.owner,
                "step": each.step,
            }
        claims.append({**_entry(result), "obligations": list(obligations)})
    used = {lemma: None for result in results for lemma in lemmas(result)}
    contents = {
        "roughcut": version("roughcut"),
        "solver": f"z3 {version('z3-solver')}",
        "claims": claims,
        "lemmas": {
            each.name: {"statement": each.sentence, "uses": _names(each.uses)} for each in used
        },
        "files": files,
    }
    return write_bundle(folder, contents, texts)


def _entry(result: Result) -> dict[str, Any]:
    case = result.counterexample
    return {
        **record(result),
        "digest": digest(result.claim),
        "uses": _names(result.proof.lemmas if result.proof else frozenset()),
        "sizes": case and {dimension.key: size for dimension, size in case.shape.sizes.items()},
    }


def _names(used: frozenset[Lemma]) -> list[str]:
    return sorted(lemma.name for lemma in used)
