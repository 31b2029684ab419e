"""Anything can be read as plain labels, so look for signs that they are something else."""

import re
from collections.abc import Iterator, Mapping

from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt

A_SENTENCE = r""".* (?:O|[BI]-\S+)(?: .*)?|(?:O |\[\s*['"\d]).*"""
ONE_TAG_A_ROW = "looks like a sentence of tags; put one token on each line, or use JSON Lines"
LABEL_ID = re.compile(r"(?:LABEL_)?\d+")

_MENTIONS = re.compile(r"(?:\|?(?:\(\d++\)?+|\d++\)))+")
_NAME = re.compile("[A-Z][a-z]{2,}")
_NO_MENTION = {"-", "_", "*"}


def is_coreference(tags: Mapping[str, int]) -> bool:
    mentions = tags.keys() - _NO_MENTION
    return bool(mentions) and all(map(_MENTIONS.fullmatch, mentions))


def disguises(tags: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Each tag that may be no plain label, and what else it may be."""
    if not (labels := [tag for tag in tags if tag != OUTSIDE]):
        return
    several_columns = f"looks like several columns; {spelt('delimiter')} says what separates them"
    if_plain = f"If these are plain labels, use {spelt('scheme', 'plain')}"
    each_alone = {
        A_SENTENCE: ONE_TAG_A_ROW,
        r'"[^"]+"': "is in quotation marks; save the file without them",
        r".*[,;](?:O|[BI]-.+)": several_columns,
        r"[BbIi][_:.].+": "looks like a span tag, but those are written B-NP; "
        f"{spelt('label_map')} renames tags, as in {spelt('label_map', {'B_NP': 'B-NP'})}",
        r".*(?:BeginSeg=Yes|(?:Seg|Conn)=B-).*": (
            f"is DISRPT's mark; see {spelt('format', 'disrpt')}"
        ),
    }
    all_alike = {
        r".+[,;].+": several_columns,
        r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?|O": "is a number, "
        "which does not say where spans begin "
        f"or which class is O; {spelt('label_map', {'0': 'O'})} names each, and {spelt('columns')} "
        f"picks other columns. {if_plain}",
        r"\d+[-p?:]\d+|O": (
            f"looks like a link between words; see {spelt('format', 'links')}. {if_plain}"
        ),
    }
    if is_coreference(tags):
        first = next(tag for tag in tags if tag not in _NO_MENTION)
        yield (
            first,
            f"marks coreference, which is not scored; {spelt('columns')} picks another column",
        )
    for form, cause in each_alone.items():
        yield from ((tag, cause) for tag in filter(re.compile(form).fullmatch, labels))
    for form, cause in all_alike.items():
        if all(map(re.compile(form).fullmatch, tags)):
            yield labels[0], cause
    if marked := _with_marks(tags):
        cause = (
            f"looks like a span tag, but the tags fit no scheme; {spelt('label_map', {'X': 'O'})} "
            "would rename X"
        )
        yield marked, f"{cause}. {if_plain}"
    if 2 * len(tags) > sum(tags.values()) > 100:
        yield (
            labels[0],
            f"and most other labels differ, as words do; see {spelt('columns')}. {if_plain}",
        )
    are_names = any(" " in tag for tag in tags) or all(map(_NAME.fullmatch, tags))
    if are_names and 2 * len(tags) > sum(tags.values()) > 1:
        yield (
            labels[0],
            f"looks like an entity, which needs a label and a text to be in. {if_plain}",
        )
    for tag in {"0", "o"}.intersection(labels):
        yield tag, f"may stand for O; if so, use {spelt('label_map', {tag: 'O'})}. {if_plain}"


def may_be_a_title(tags: Mapping[str, int], pooled: Mapping[str, int]) -> bool:
    """Whether the first label comes only once, and stands out. `pooled` counts every side's."""
    first, *others = tags
    if tags[first] > 1 or first == OUTSIDE or not others:
        return False
    others = [each for each in others if each != OUTSIDE]
    is_odd = _shape(first) not in map(_shape, others) and first[0].isalnum()
    is_alone = pooled[first] == 1 and all(pooled[each] > 1 for each in others)
    return (len(others) > 1 and (is_odd or is_alone)) or sum(tags.values()) > 20 * len(tags)


def _mostly(form: re.Pattern[str], tags: Mapping[str, int]) -> bool:
    return 2 * sum(count for tag, count in tags.items() if form.fullmatch(tag)) > sum(tags.values())


def _with_marks(tags: Mapping[str, int]) -> str | None:
    """A tag such as `B`, `BPER` or `PER_B`, if it has its `I` or `E` and most tags are like it."""
    for form in (r"([BIMESO])()", r"([BIMESO])(.*)", r"(.*?)([BIMESO])"):
        if _mostly(pattern := re.compile(form, re.IGNORECASE), tags):
            for tag in filter(pattern.fullmatch, tags):
                at = len(tag) - 1 if form.startswith("(.") else 0
                partners = {tag[:at] + mark + tag[at + 1 :] for mark in "IiEe"}
                if tag[at] in "Bb" and not partners.isdisjoint(tags):
                    return tag
    return None


def _shape(tag: str) -> tuple[bool, bool]:
    return tag.isdigit(), tag.isupper()
