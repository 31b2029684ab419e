"""Anything can be read as plain labels, so look for signs that they are something else."""

import re
from collections.abc import Iterator, Mapping

from ..core.messages import quoted
from ..core.relabelling import OUTSIDE

_SEVERAL_COLUMNS = "looks like several columns; --delimiter says what separates them"
_DISGUISES = {
    re.compile(r'"[^"]+"'): "is in quotation marks; save the file without them",
    re.compile(r".*[,;](?:O|[BI]-.+)"): _SEVERAL_COLUMNS,
    re.compile(r"[BbIi][_:.].+"): "looks like a span tag, but those are written B-NP; "
    "--map renames tags, as in --map B_NP=B-NP",
}
_MENTIONS = re.compile(r"(?:\|?(?:\(\d++\)?+|\d++\)))+")
_NO_MENTION = {"-", "_", "*"}
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_DISCOURSE = re.compile("BeginSeg=Yes|(?:Seg|Conn)=B-")
_LINK = re.compile(r"\d+[-p?:]\d+")


def is_coreference(tags: Mapping[str, int]) -> bool:
    mentions = tags.keys() - _NO_MENTION
    return bool(mentions) and all(map(_MENTIONS.fullmatch, mentions))


def disguises(tags: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Each tag that is surely no plain label, and what it is."""
    if is_coreference(tags):
        first = next(tag for tag in tags if tag not in _NO_MENTION)
        yield first, "marks coreference, which is not scored; --columns picks another column"
    for tag in tags:
        yield from ((tag, cause) for form, cause in _DISGUISES.items() if form.fullmatch(tag))
    if tags and all(re.search(".[,;].", tag) for tag in tags):
        yield next(iter(tags)), _SEVERAL_COLUMNS


def lookalike_warnings(
    tags: Mapping[str, int], *, is_guessed: bool
) -> Iterator[tuple[str, str, str]]:
    """The kind of each warning, the tag that locates it, and its message."""
    if not (labels := [tag for tag in tags if tag != OUTSIDE]):
        return
    are_numbers = all(map(_NUMBER.fullmatch, tags))
    if is_guessed and are_numbers:
        message = (
            "numbers are read as plain labels: there are no spans, and 0 is not O. If they are "
            "classes, --map gives them names; if not, see --columns and --format"
        )
        yield "class-numbers", labels[0], message
    if is_guessed and any(map(_LINK.fullmatch, labels)) and _mostly(_LINK, tags):
        yield "links-as-labels", labels[0], "links are read as plain labels; see --format links"
    if is_guessed and (marked := _with_marks(tags)):
        message = (
            f"{quoted(marked)} looks like a span tag, but the tags fit no scheme and are read as "
            "plain labels, which make no spans; --map renames tags, as in --map X=O"
        )
        yield "marks-as-labels", marked, message
    if is_guessed and (mark := next(filter(_DISCOURSE.search, labels), None)):
        message = "DISRPT's marks are read as plain labels; --format disrpt reads its ten columns"
        yield "discourse-marks", mark, message
    if is_guessed and 2 * len(tags) > sum(tags.values()) > 100:
        yield "words-as-labels", labels[0], "most labels differ, as words do; see --columns"
    for tag in ("0", "o"):
        if tag in tags and not are_numbers:
            message = f"{quoted(tag)} is a class like any other; if it means O, use --map {tag}=O"
            yield "outside-as-label", tag, message


def may_be_a_title(tags: Mapping[str, int], pooled: Mapping[str, int]) -> bool:
    """Whether the first label comes only once, and stands out. `pooled` counts every side's."""
    first, *others = tags
    if tags[first] > 1 or first == OUTSIDE or not others:
        return False
    is_odd = _shape(first) not in map(_shape, others) and first[0].isalnum() and others != ["0"]
    is_alone = pooled[first] == 1 and len(others) > 1 and all(pooled[each] > 1 for each in others)
    return is_odd or is_alone or sum(tags.values()) > 20 * len(tags)


def _mostly(form: re.Pattern[str], tags: Mapping[str, int]) -> bool:
    return 2 * sum(count for tag, count in tags.items() if form.fullmatch(tag)) > sum(tags.values())


def _with_marks(tags: Mapping[str, int]) -> str | None:
    """A tag such as `B`, `BPER` or `PER_B`, if it has its `I` or `E` and most tags are like it."""
    for form in (r"([BIMESO])()", r"([BIMESO])(.*)", r"(.*?)([BIMESO])"):
        if _mostly(pattern := re.compile(form, re.IGNORECASE), tags):
            for tag in filter(pattern.fullmatch, tags):
                at = len(tag) - 1 if form.startswith("(.") else 0
                partners = {tag[:at] + mark + tag[at + 1 :] for mark in "IiMm"}
                if tag[at] in "Bb" and not partners.isdisjoint(tags):
                    return tag
    return None


def _shape(tag: str) -> tuple[bool, bool]:
    return tag.isdigit(), tag.isupper()
