"""Checking a bundle with our own copy of the checker, and against the claims that are installed."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib.util import find_spec
from itertools import zip_longest
from operator import call
from pathlib import Path
from typing import Any

from roughcut import InputError

from ...verifier.claim import Claim
from ...workers import in_parallel
from ..citing.digests import digest
from . import checker
from .bundles import DamagedBundleError, has_derivations, has_our_checker, read_manifest
from .checker import MALFORMED, Json, RejectedError, require
from .derivations import rows_of
from .findings import ClaimCheck, Recheck
from .questions import counterexample, formula_for, questions_for

Installed = Callable[[], Mapping[str, Claim]]
"""Gives the claims by id. It is pickled, and called in each worker."""


def recheck(
    folder: Path, installed: Installed, *, seconds: float, jobs: int | None = None
) -> Recheck:
    if find_spec("cvc5") is None:
        raise InputError(
            'rechecking needs cvc5: in a clone of roughcut, run pip install ".[recheck]"'
        )
    try:
        manifest = read_manifest(folder)
    except DamagedBundleError as error:
        return Recheck(damage=str(error))
    files, entries = manifest["files"], manifest["claims"]
    work: list[Callable[[], Any]] = [
        partial(
            _check_claim,
            folder,
            entry,
            {name: files[name] for name in entry["obligations"]},
            installed,
            has_derivations(manifest),
        )
        for entry in entries
    ]
    work += [partial(_check_file, folder, name, file, seconds) for name, file in files.items()]
    found = in_parallel(call, work, jobs=jobs, description="Checking")
    checks, answers = found[: len(entries)], found[len(entries) :]
    return Recheck(
        manifest, dict(zip(files, answers, strict=True)), checks, has_our_checker(folder)
    )


def _check_file(folder: Path, name: str, file: Json, seconds: float) -> bool | str:
    """Whether cvc5 confirms it, or else what is wrong with it."""
    try:
        return checker.is_confirmed(folder, name, file, seconds)
    except RejectedError as error:
        return str(error)


def _check_claim(
    folder: Path, entry: Json, files: Json, installed: Installed, has_derivation: bool
) -> ClaimCheck:
    claim = installed().get(entry["id"])
    state = "absent" if not claim else "same" if digest(claim) == entry["digest"] else "changed"
    check = ClaimCheck(state)
    try:
        if has_derivation:
            derivation = checker.replayed(folder, entry, files)
            if claim:
                check.formulas = "different"
                _compare(claim, entry, derivation)
                check.formulas = "same"
        if claim and entry["counterexample"] is not None and (has_derivation or state == "same"):
            counterexample(claim, entry)
            check.is_replayed = True
    except (RejectedError, *MALFORMED) as error:
        check.failure = checker.complaint(error)
        if (check.formulas, state) == ("different", "changed"):
            check.failure += "; the digests differ too, so it was made from another text"
    return check


def _compare(claim: Claim, entry: Json, derivation: Json) -> None:
    """Require the formulas that the installed text gives for the recorded verdict and scope."""
    try:
        if derivation["formula"] is not None:
            held = derivation["terms"][: derivation["formula"] + 1]
            is_same = held == rows_of(formula_for(claim, entry))
            require(is_same, "the formula that it proves is not that of the installed text")
        for needed, asked in zip_longest(questions_for(claim, entry), derivation["questions"]):
            require(needed, "it asks more than the installed text does in its scope")
            require(
                asked
                and (asked["status"], asked["terms"]) == (needed.status, rows_of(needed.formula)),
                f"it lacks the installed text's question: {needed.wording}",
            )
    except (RejectedError, MemoryError):
        raise
    except Exception as error:  # The text is a user's, and is run on sizes that the bundle chose.
        raise RejectedError(f"the installed text gives no formula for it: {error!r}") from None
