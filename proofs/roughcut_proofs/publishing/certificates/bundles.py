"""The stored form of a bundle: a manifest, and SMT-LIB files named after their content."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from roughcut import InputError
from roughcut.files.writing import write_atomically

FORMAT = "roughcut certificates"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
FILE_NAME = re.compile(r"[a-z0-9-]+\.[0-9a-f]{12}\.smt2")

Manifest = dict[str, Any]


class DamagedBundleError(Exception):
    """The manifest is not what was written."""


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def checksum(manifest: Manifest) -> str:
    """Of everything but itself. It covers the files too, through their digests."""
    rest = {key: value for key, value in manifest.items() if key != "checksum"}
    return sha256(json.dumps(rest, sort_keys=True).encode())


def write_bundle(folder: Path, contents: Manifest, files: dict[str, str]) -> Manifest:
    """Until the manifest is replaced, in one step, an earlier bundle in the folder stays whole.

    That holds because a file's name follows from its content, so none is ever changed.
    """
    earlier = files_of_earlier_bundle(folder)
    manifest = {"format": FORMAT, "format_version": FORMAT_VERSION, **contents}
    manifest["checksum"] = checksum(manifest)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder: {error.strerror}") from None
    for name, text in files.items():
        write_atomically(folder / name, text)
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n", updating=True)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    return manifest


def files_of_earlier_bundle(folder: Path) -> set[str]:
    """Refuses a manifest that is not ours, or is newer, since writing would destroy it."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    if not (folder / MANIFEST).exists():
        return set()
    try:
        return set(read_manifest(folder)["files"])
    except DamagedBundleError as error:
        raise InputError(
            f"{error}; it was left alone, so move it or choose another folder"
        ) from None


def read_manifest(folder: Path) -> Manifest:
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
    if manifest.get("format_version") != FORMAT_VERSION:
        raise InputError(
            f"{path}: its format version is {manifest.get('format_version')!r}, and this roughcut "
            f"reads {FORMAT_VERSION}; a newer roughcut may read it"
        )
    if manifest.get("checksum") != checksum(manifest):
        raise DamagedBundleError(f"{path}: it was altered, and no longer matches its checksum")
    try:
        _require_shape(manifest)
    except (LookupError, TypeError, AttributeError) as error:
        raise DamagedBundleError(f"{path}: it is inconsistent: {error!r}") from None
    return manifest


def _require_shape(manifest: Manifest) -> None:
    files = manifest["files"]
    for name, entry in files.items():
        if not FILE_NAME.fullmatch(name) or entry["status"] not in ("sat", "unsat"):
            raise LookupError(f"the entry for {name!r}")
        entry["sha256"].lower()
    for claim in manifest["claims"]:
        statuses = {files[name]["status"] for name in claim["obligations"]}
        # A refutation rests on a satisfiable file, and any other verdict on unsatisfiable ones.
        has_example = "sat" in statuses
        if not statuses or has_example != (claim["verdict"] == "refuted"):
            raise LookupError(f"the obligations of {claim['id']!r}")
        if (claim["counterexample"] is not None) != has_example:
            raise LookupError(f"the counterexample of {claim['id']!r}")
        "".join([claim["id"], claim["digest"], claim["scope"]["description"]])
