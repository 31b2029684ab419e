"""Checking a bundle with our own copy of the checker, and against the claims that are installed."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import zip_longest
from operator import call
from pathlib import Path
from time import monotonic
from typing import Any

from roughcut import InputError

from ...verifier.claim import Claim
from ...workers import in_parallel
from ..citing.canonical import Rows, fingerprint, rows_of
from ..citing.digests import digest, source_digest
from ..citing.editions import code_fingerprint, editions, versions_with
from . import checker
from .bundles import DamagedBundleError, has_derivations, has_our_checker, read_manifest
from .checker import MALFORMED, Json, RejectedError, require
from .findings import ClaimCheck, Recheck
from .questions import Question, counterexample, formulas_for, questions_for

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
    about = {key: manifest.get(key) for key in ("format_version", "code")}
    work: list[Callable[[], Any]] = []
    for entry in entries:
        share = about | {"files": {name: files[name] for name in entry["obligations"]}}
        work.append(partial(_check_claim, folder, entry, share, installed, seconds))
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
    folder: Path, entry: Json, manifest: Json, installed: Installed, seconds: float
) -> ClaimCheck:
    claim = installed().get(entry["id"])
    state = "absent" if not claim else "same" if digest(claim) == entry["digest"] else "changed"
    check = ClaimCheck(state)
    try:
        if has_derivations(manifest):
            derivation = checker.replayed(folder, entry, manifest["files"])
            if claim:
                # With nothing edited since, only an edit of the bundle explains a difference.
                made_from = manifest["code"], entry.get("source_digest")
                is_due = made_from == (code_fingerprint(), source_digest(claim))
                _compare(claim, entry, derivation, check, 0 if is_due else seconds)
                require(check.formulas == "same" or not is_due, check.difference)
                require(check.formulas != "different" or not _is_borrowed(entry), check.difference)
        is_comparable = check.formulas not in (None, "different") or state == "same"
        if claim and entry["counterexample"] is not None and is_comparable:
            counterexample(claim, entry)
            check.is_replayed = True
    except (RejectedError, *MALFORMED) as error:
        check.failure = checker.complaint(error)
    return check


def _is_borrowed(entry: Json) -> bool:
    """Whether its digest was only ever another claim's."""
    owners = {each.id for each in editions() if each.digest == entry["digest"]}
    return bool(owners) and entry["id"] not in owners


def _compare(
    claim: Claim, entry: Json, derivation: Json, check: ClaimCheck, seconds: float
) -> None:
    """Hold the bundle's formulas against those that the installed text gives for its verdict."""
    names = list(claim.kinds)
    held = partial(fingerprint, parameters=entry.get("parameters", names))

    def is_stated(printed: str) -> bool:
        """An id of ours never changes its meaning, so its earlier digests count too."""
        return printed == digest(claim) or bool(versions_with(claim.id, printed))

    check.formulas = "different"
    try:
        last = derivation["formula"]
        rows = [] if last is None else derivation["terms"][: last + 1]
        installed = (fingerprint(rows_of(each), names) for each in formulas_for(claim, entry))
        is_installed = last is not None and held(rows) in installed
        questions = questions_for(claim, entry)  # Its scope is that of the reading just found.
        if last is not None:
            check.difference = "the formula that it proves is not that of the installed text"
            if is_installed:
                check.formulas = "same"
            elif is_stated(held(rows)) or is_stated(held(_without_needs(rows))):
                check.formulas = "reworded"
            return
        for needed, asked in zip_longest(questions, derivation["questions"]):
            if not needed:
                check.difference = "it asks more than the installed text does in its scope"
                break
            wanted = needed.status, fingerprint(rows_of(needed.formula), names)
            if not asked or (asked["status"], held(asked["terms"])) != wanted:
                check.difference = f"it lacks the installed text's question: {needed.wording}"
                break
        else:
            check.formulas = "same"
            return
        # Before 0.3.0 a digest was of the source, so a user's says nothing of the meaning.
        is_same, is_unknown = is_stated(entry["digest"]), "parameters" not in entry
        if (is_same or is_unknown) and _confirmed_anew(questions_for(claim, entry), seconds):
            check.formulas = "reworded" if is_same else "asked anew"
    except RejectedError as error:
        check.difference = str(error)
    except MemoryError:
        raise
    except Exception as error:  # The text is a user's, and is run on sizes that the bundle chose.
        check.difference = f"the installed text gives no formula for it: {error!r}"


def _without_needs(rows: Rows) -> Rows:
    """A ⇒ C, which a digest is of, from A ⇒ (N ∧ C), where N says that no error is raised."""

    def parts(number: int, operator: str) -> list[int]:
        return rows[number][1:] if rows[number][0] == operator else []

    with suppress(ValueError):  # Then it has another shape. The kernel writes ¬(A ∧ ¬(N ∧ C)).
        (failing,) = parts(len(rows) - 1, "not")
        assumed, denied = parts(failing, "and")
        (both,) = parts(denied, "not")
        *_, conclusion = parts(both, "and")
        end = len(rows)
        return [*rows, ["not", conclusion], ["and", assumed, end], ["not", end + 1]]
    return rows


def _confirmed_anew(questions: Iterable[Question], seconds: float) -> bool:
    """Whether cvc5 answers the installed text's own questions as the verdict needs, in time."""
    deadline = monotonic() + seconds
    for each in questions:
        formula = checker.read_terms(rows_of(each.formula))[-1]
        text = checker.obligation({"of": "", "step": each.wording}, each.status, [formula])
        if (left := deadline - monotonic()) <= 0 or checker.answer(text, left) != each.status:
            return False
    return True
