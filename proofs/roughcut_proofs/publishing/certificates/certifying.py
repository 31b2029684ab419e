"""From results to a bundle: a certificate for each, as plain data, and then all of them in one."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from roughcut import InputError

from ...deciding import Result
from ...tactics.reasoning import Lemma
from ...translator.translation import UnsupportedCodeError
from ..citing.citations import is_citable
from ..citing.digests import digest, source_digest
from ..citing.editions import code_fingerprint
from ..explanation import lemmas
from ..records import record
from .bundles import write_bundle
from .checker import Json, RejectedError, obligations, sha256
from .derivations import derivation_of
from .questions import questions_for


@dataclass(frozen=True)
class Certificate:
    """One claim's share of a manifest, and the text of each file that it names."""

    entry: Json
    lemmas: Json
    files: Json
    texts: dict[str, str]


def certificate_of(result: Result) -> Certificate | None:
    """None if the verdict shows nothing."""
    if not is_citable(result):
        return None
    claim, entry = result.claim, _entry(result)
    theorem = result.proof.theorem if result.proof else None
    texts, files = {}, {}
    try:
        derivation = derivation_of(claim.id, theorem, questions_for(claim, entry))
        for step, status, text in obligations(derivation):
            name, content = _named(step["of"], text, "smt2")
            texts[name] = text
            about = {"of": step["of"], "step": step["step"]}
            files[name] = {"sha256": content, "status": status, **about}
    except (RejectedError, UnsupportedCodeError) as error:
        raise InputError(f"{claim.id} cannot be certified: {error}") from None
    text = _laid_out(derivation)
    name, content = _named(claim.id, text, "json")
    entry |= {"obligations": list(files), "derivation": {"file": name, "sha256": content}}
    used = {e.name: {"statement": e.sentence, "uses": _names(e.uses)} for e in lemmas(result)}
    return Certificate(entry, used, files, {**texts, name: text})


def certify(certificates: Sequence[Certificate], folder: Path) -> Json:
    contents = {
        "roughcut": version("roughcut"),
        "code": code_fingerprint(),
        "solver": f"z3 {version('z3-solver')}",
        "claims": [each.entry for each in certificates],
        "lemmas": {name: lemma for each in certificates for name, lemma in each.lemmas.items()},
        "files": {name: file for each in certificates for name, file in each.files.items()},
    }
    texts = {name: text for each in certificates for name, text in each.texts.items()}
    return write_bundle(folder, contents, texts)


def _entry(result: Result) -> Json:
    case = result.counterexample
    return {
        **record(result),
        "file": None,  # A bundle is the same wherever it is made, and names no local path.
        "tested": None,
        "digest": digest(result.claim),
        "source_digest": source_digest(result.claim),
        "parameters": list(result.claim.kinds),
        "uses": _names(result.proof.lemmas if result.proof else frozenset()),
        "sizes": case and {dimension.key: size for dimension, size in case.shape.sizes.items()},
    }


def _names(used: frozenset[Lemma]) -> list[str]:
    return sorted(lemma.name for lemma in used)


def _named(owner: str, text: str, extension: str) -> tuple[str, str]:
    """A file's name and its SHA-256. Users choose the names of their lemmas, in any script."""
    stem, content = re.sub(r"[^a-z0-9-]", "-", owner.lower())[:100], sha256(text.encode())
    return f"{stem}.{content[:12]}.{extension}", content


def _laid_out(derivation: Json) -> str:
    """JSON with a line for each step, question and term."""

    def lines(value: object) -> str:
        if not isinstance(value, list):
            return json.dumps(value)
        return "[" + ",".join("\n" + json.dumps(row, separators=(",", ":")) for row in value) + "]"

    return "{" + ",\n".join(f'"{key}": {lines(each)}' for key, each in derivation.items()) + "}\n"
