"""The stored form of a bundle: a manifest, files named after their content, and the checker.

`manifest.json` has these keys:

- `format`, `format_version`: `roughcut certificates`, and 2
- `roughcut`, `solver`: the versions that wrote it
- `code`: a fingerprint of the source of that roughcut; it may be absent
- `claims`: for each, the keys of `prove --json`, its `digest`, its `source_digest` and
  `parameters` (both may be absent), the lemmas that it `uses` directly, the `sizes` of its
  counterexample, the `file` and `sha256` of its `derivation`, and the files of its `obligations`,
  in order
- `lemmas`: for each name, its `statement` and the lemmas that it `uses`
- `files`: for each obligation, its `sha256`, its `status`, and which `step` it is `of` which lemma
  or claim
- `checksum`: SHA-256 of all the rest, as JSON with sorted keys

Obligations are standalone SMT-LIB 2.6 files, which any solver can read. A derivation is JSON, in
which terms and steps refer to earlier ones by their numbers, from 0:

- `terms`: `["variable", sort, name]`, `["constant", sort, value]` (a `Real` has a numerator and a
  denominator), `["bound", index]` (with a sort, unless that is `Int`), or an operator and its
  operands
- `formula`: the term that is the claim's formula, or `null` if there is no proof
- `steps`: for each, its `rule`, the steps that are its `premises`, the terms that the rule is
  `given`, and the `formula` that it shows
- `questions`: for each, its `status`, and its own `terms`, of which the last is asked

A `definition` is given a word and a point; an `instantiation`, variables and their values in turn;
an `induction`, its statement, counter and start; a `descent`, its statement, measure and number of
variables, those variables, and their values in each smaller case. `solver` treats a product of
unknowns as an unknown, and `algebra` does not.

A bundle of format 1 has obligations without derivations. It exits with 0 from `recheck` if cvc5
confirms some file and nothing fails. But nothing ties its files to its claims, so no claim is
confirmed.
"""

import json
from pathlib import Path

from roughcut import InputError
from roughcut.files.writing import write_atomically

from . import checker
from .checker import FILE_NAME, Json, checksum

FORMAT = "roughcut certificates"
FORMAT_VERSION = 2
MANIFEST = "manifest.json"
CHECKER = "check_bundle.py"


class DamagedBundleError(Exception):
    """The manifest is not what was written."""


def _checker_source() -> str:
    return Path(checker.__file__).read_text(encoding="utf-8")


def has_our_checker(folder: Path) -> bool:
    copy = folder / CHECKER
    return copy.is_file() and copy.read_bytes() == _checker_source().encode()


def write_bundle(folder: Path, contents: Json, files: dict[str, str]) -> Json:
    """Until the manifest is replaced, in one step, an earlier bundle in the folder stays whole.

    That holds because a file's name follows from its content, so none is ever changed.
    """
    earlier = _files_of_earlier_bundle(folder)
    manifest = {"format": FORMAT, "format_version": FORMAT_VERSION, **contents}
    manifest["checksum"] = checksum(manifest)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder: {error.strerror}") from None
    present = {path.name for path in folder.iterdir()}
    if CHECKER in present - earlier and not has_our_checker(folder):
        raise InputError(f"{folder / CHECKER}: it is no part of a bundle, and would be overwritten")
    try:
        for name, text in {**files, CHECKER: _checker_source()}.items():
            write_atomically(folder / name, text)
        write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n")
    finally:  # Whichever manifest is there now, the files that only the other one lists go.
        written = {*files, CHECKER} - present
        for name in (earlier | written) - _files_of_earlier_bundle(folder):
            (folder / name).unlink(missing_ok=True)
    return manifest


def claims_of_earlier_bundle(folder: Path) -> set[str]:
    manifest = _earlier_manifest(folder)
    return {claim["id"] for claim in manifest["claims"]} if manifest else set()


def _files_of_earlier_bundle(folder: Path) -> set[str]:
    return _names(manifest) if (manifest := _earlier_manifest(folder)) else set()


def _earlier_manifest(folder: Path) -> Json | None:
    """Refuses a manifest that is not ours, or is newer, since writing would destroy it."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    if not (folder / MANIFEST).exists():
        return None
    try:
        return read_manifest(folder)
    except DamagedBundleError as error:
        raise InputError(
            f"{error}; it was left alone, so move it or choose another folder"
        ) from None


def read_manifest(folder: Path) -> Json:
    path = folder / MANIFEST
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    try:
        manifest = json.loads(path.read_bytes())
    except OSError as error:
        raise DamagedBundleError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise DamagedBundleError(f"{path}: not JSON: {error}") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise DamagedBundleError(f"{path}: not a manifest of roughcut's certificates")
    if manifest.get("format_version") not in (1, FORMAT_VERSION):
        raise InputError(
            f"{path}: its format version is {manifest.get('format_version')!r}, and this roughcut "
            f"reads 1 and {FORMAT_VERSION}; a newer roughcut may read it"
        )
    if manifest.get("checksum") != checksum(manifest):
        raise DamagedBundleError(f"{path}: it was altered, and no longer matches its checksum")
    try:
        _require_shape(manifest)
    except (LookupError, TypeError, AttributeError) as error:
        raise DamagedBundleError(f"{path}: it is inconsistent: {error!r}") from None
    return manifest


def has_derivations(manifest: Json) -> bool:
    return bool(manifest["format_version"] != 1)


def _names(manifest: Json) -> set[str]:
    if not has_derivations(manifest):
        return set(manifest["files"])
    return {*manifest["files"], CHECKER, *(c["derivation"]["file"] for c in manifest["claims"])}


def _require_shape(manifest: Json) -> None:
    files = manifest["files"]
    for name in _names(manifest) - {CHECKER}:
        if not FILE_NAME.fullmatch(name):
            raise LookupError(f"the name {name!r}")
    for name, entry in files.items():
        if entry["status"] not in ("sat", "unsat"):
            raise LookupError(f"the entry for {name!r}")
        entry["sha256"].lower()
    if len({claim["id"] for claim in manifest["claims"]}) < len(manifest["claims"]):
        raise LookupError("two claims have the same id")
    for claim in manifest["claims"]:
        statuses = {files[name]["status"] for name in claim["obligations"]}
        # A refutation rests on a satisfiable file, and any other verdict on unsatisfiable ones.
        has_example = "sat" in statuses
        if not statuses or has_example != (claim["verdict"] == "refuted"):
            raise LookupError(f"the obligations of {claim['id']!r}")
        if (claim["counterexample"] is not None) != has_example:
            raise LookupError(f"the counterexample of {claim['id']!r}")
        words = [claim["id"], claim["verdict"], claim["digest"], claim["scope"]["description"]]
        if "\n" in "".join(words):  # It could pass for a line of the report.
            raise LookupError(f"the wording of {claim['id']!r}")
