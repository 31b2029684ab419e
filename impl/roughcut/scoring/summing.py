"""Add up the reports of shards, in any grouping, to the report of the whole.

`merge` refuses a report whose ratios disagree with its counts.

- A shard with the very scores of another gets a warning, unless it is under 20 sentences in memory
  or inside a saved sum.
- Lists count as following one another, so `prediction[70]` is sentence 70 of the whole.
"""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from functools import reduce
from operator import and_
from typing import Any

from ..core.errors import InputError
from ..core.relabelling import OUTSIDE
from ..core.sections import Section
from ..core.spelling import spelt
from ..core.warnings import InputWarning, emit, joined
from ..formats import lists
from .checks import CHECKED, checks
from .findings import AnyReport, Findings, Scores
from .signature import NOT_IN_A_SUM, parts_of

_DISTINCTIVE = 20
"""Batches of fewer sentences than this often have equal scores by chance."""


def summed(one: AnyReport, other: AnyReport, systems: Sequence[str] = ()) -> AnyReport:
    """`systems` were scored together with this one, so its skipped records may be theirs."""
    signature = _common_signature(one, other)
    shards, later_shards = _fingerprints(one), _fingerprints(other)
    if repeated := shards.keys() & later_shards.keys():
        first = min(repeated)
        message = f"this has the very scores of {shards[first]}; if it is a copy, it counts twice"
        emit(InputWarning("repeated-shard", message, later_shards[first], len(repeated)))
    if one.name == other.name:
        other = _after(one, other, [one.name, *systems])
    scores = _summed_scores(one, other)
    return replace(
        one,
        name=one.name if one.name == other.name else "merged",
        figures=scores,
        signature=signature,
        warnings=_summed_warnings(one, other, scores),
        skipped=None if one.skipped is None else [*one.skipped, *(other.skipped or ())],
        bootstrap={},
        _shards={**later_shards, **shards},
    )


def summed_systems(ones: Sequence[AnyReport], others: Sequence[AnyReport]) -> list[AnyReport]:
    """System by system, in their order."""
    mine, theirs = ([report.name for report in each] for each in (ones, others))
    if len(mine) != len(theirs) or not _are_in_order(mine, theirs):
        raise InputError(
            f"the systems must come in one order, but are {mine} and {theirs}; "
            f"give every shard the same {spelt('names')}"
        )
    pairs = zip(ones, others, strict=True)
    return [replace(summed(one, other, mine), name=one.name) for one, other in pairs]


def _are_in_order(mine: Sequence[str], theirs: Sequence[str]) -> bool:
    """Unless a system's name is more like another's in the other shard, as `a-1` is `a-2`."""
    own, other = _distinctions(mine), _distinctions(theirs)
    return all(
        (each & other[at]).total() >= max((each & partner).total() for partner in other)
        for at, each in enumerate(own)
    )


def _distinctions(names: Sequence[str]) -> list[Counter[str]]:
    parts = [Counter(re.findall(r"\d+|[^\W\d_]+", name.casefold())) for name in names]
    return [each - reduce(and_, parts) for each in parts]


def _common_signature(one: Findings, other: Findings) -> str:
    """Releases that share a `format_version` count alike, and the sum names each."""
    mine, theirs = parts_of(one.signature), parts_of(other.signature)
    for key in NOT_IN_A_SUM:
        mine.pop(key, None)
        theirs.pop(key, None)
    releases = {*mine["roughcut"].split(","), *theirs["roughcut"].split(",")}
    mine["roughcut"] = theirs["roughcut"] = ",".join(sorted(releases))
    if "scheme" in mine and "scheme" in theirs and (scheme := _common_scheme(one, other)):
        for parts in (mine, theirs):
            parts["scheme"] = scheme
            if scheme == "plain":
                parts.pop("repair", None)
    if differing := sorted(":".join(part) for part in mine.items() ^ theirs.items()):
        is_guessed = any(part.startswith("scheme:") for part in differing)
        raise InputError(
            "only reports with one signature add up, but these differ in "
            + ", ".join(map(repr, differing))
            + ("; name the scheme for every shard" if is_guessed else "")
        )
    return "|".join(":".join(part) for part in mine.items())


def _common_scheme(one: Findings, other: Findings) -> str | None:
    """A side that has nothing but O fits any scheme, whichever was guessed for it."""
    schemes = []
    for side in (0, -1):
        mine, theirs = (
            parts_of(each.signature)["scheme"].split(",")[side] for each in (one, other)
        )
        if mine == theirs or (theirs != "plain" and _is_blank(other, side)):
            schemes.append(mine)
        elif mine != "plain" and _is_blank(one, side):
            schemes.append(theirs)
        else:
            return None
    is_mixed = schemes.count("plain") == 1
    return None if is_mixed else ",".join(dict.fromkeys(schemes))


def _is_blank(report: Findings, side: int) -> bool:
    confusion, repairs = report.sections.get("confusion"), report.sections.get("repairs")
    return (
        confusion is not None
        and all(labels[side] == OUTSIDE for labels in confusion.units)
        and not (repairs and (repairs.reference, repairs.prediction)[side])
    )


def _fingerprints(report: Findings) -> Mapping[int, str]:
    """Of the scores without their locations, so that a copy under another name has the same."""
    if report._shards is not None:
        return report._shards
    if report.format == lists.NAME and report.figures.passages < _DISTINCTIVE:
        return {}
    parts = [*report.layers.values(), *report.sections.values()]
    text = json.dumps([report.tokens, *(each.relocated(lambda _: "").to_dict() for each in parts)])
    return {zlib.crc32(text.encode()) << 32 | zlib.adler32(text.encode()): report.name}


def _after(one: AnyReport, other: AnyReport, systems: Iterable[str]) -> AnyReport:
    """A batch in memory counts its sentences from 0. In a sum they follow those before them."""
    inputs = ["reference", "normalise_to", *" + ".join(systems).split(" + ")]
    names = "|".join(map(re.escape, inputs))
    sentence = re.compile(rf"(?<!\S)({names})\[([0-9]{{1,18}})\]")
    before = one.figures.passages + len(one.skipped or ())

    def moved(text: str) -> str:
        return sentence.sub(lambda found: f"{found[1]}[{int(found[2]) + before}]", text)

    sections = {key: section.relocated(moved) for key, section in other.sections.items()}
    return replace(
        other,
        figures=replace(other.figures, sections=sections),
        warnings=[replace(each, first=moved(each.first)) for each in other.warnings],
        skipped=other.skipped and list(map(moved, other.skipped)),
    )


def _summed_scores(one: Findings, other: Findings) -> Scores:
    if ("potential" in one.sections) != ("potential" in other.sections):
        raise InputError(
            f"only one report has ranges; score every shard with {spelt('potential', True)}"
        )
    # A shard without ambiguity has single scores too, and an earlier release has fewer sections.
    # An empty shard of spans has no alignment, and takes nothing from the others'.
    is_of_tags = "scheme" in parts_of(one.signature)
    lacking = one.sections.keys() ^ other.sections.keys()
    lacking -= set() if is_of_tags else {"alignment"}
    mine, theirs = (
        replace(each.figures, sections=_without(each.sections, lacking)) for each in (one, other)
    )
    total = mine + theirs
    for name in one.layers.keys() ^ other.layers.keys() if is_of_tags else ():
        del total.layers[name]
    ends: Any = [each.sections.get("span_ends") for each in (mine, theirs, total)]
    for side in ends[2].sides if ends[2] and "repairs" in total.sections else ():
        if ends[0].rules(side) != ends[1].rules(side):
            setattr(total.sections["repairs"], side, ends[2].ill_formed(side))
    return total


def _without(sections: Mapping[str, Section], lacking: Set[str]) -> dict[str, Section]:
    return {key: each for key, each in sections.items() if key not in lacking}


def _summed_warnings(one: Findings, other: Findings, scores: Scores) -> list[InputWarning]:
    said = [each for each in (*one.warnings, *other.warnings) if each.kind not in CHECKED]
    # If a shard is ambiguous, or guessed another scheme than the whole, these count only a part.
    for side in ("reference", "prediction"):
        counted = sum(each.count for each in said if each.kind == f"{side}-repairs")
        if counted != getattr(scores.sections.get("repairs"), side, None):
            said = [each for each in said if each.kind != f"{side}-repairs"]
    unused = [each for each in said if each.kind == "unused-label"]
    said = [each for each in said if each.kind != "unused-label"]
    said.sort(key=lambda each: not each.first.startswith("reference["))
    # A label is unused only if it is in both.
    unused = [replace(each, count=1) for each in joined(unused) if each.count > 1]
    return [*joined(said), *checks(scores, one.name), *unused]
