"""Anything can be read as plain labels, so look for signs that they are something else."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt

A_SENTENCE = r""".* (?:O|[BI]-\S+)(?: .*)?|(?:O |\[\s*['"\d]).*"""
ONE_TAG_A_ROW = "looks like a sentence of tags; put one token on each line, or use JSON Lines"
OF_PIECES = (
    "the tags are of word pieces or padding, which would count as words; keep only each word's "
    "first piece, and no token such as [CLS], [PAD] or </s>"
)
LABEL_ID = re.compile(r"(?:LABEL_)?\d+")
PLACEHOLDER = re.compile(r"LABEL_\d+")
"""What a Hugging Face model calls a class until it is given names."""

_MENTIONS = re.compile(r"(?:\|?(?:\(\d++\)?+|\d++\)))+")
_NAME = re.compile("[A-Z][a-z]{2,}")
_NUMBER = r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?"
# WordPiece and BPE mark where a word goes on, and SentencePiece and GPT-2 where one begins.
_NO_WORD = re.compile(
    r" ##\w+|\w@@ | [▁Ġ]\S+ [▁Ġ]\w+ [a-z]+"
    r"|(?i:[\[<](?:cls|sep|pad|/?s|[be]os)[]>])|\b_*(?:END)?PAD(?:DING|word)?_* _*(?:END)?PAD"
)
_NO_MENTION = {"-", "_", "*"}


def how_to_name(label: str) -> str:
    return f"give each its tag in the model's id2label: {spelt('label_map', {label: 'TAG'})}"


def are_pieces(tokens: Sequence[str]) -> bool:
    return 100 * len(_NO_WORD.findall(" ".join(tokens))) > len(tokens)


def is_coreference(tags: Mapping[str, int]) -> bool:
    mentions = tags.keys() - _NO_MENTION
    return bool(mentions) and all(map(_MENTIONS.fullmatch, mentions))


def disguises(tags: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Each tag that may be no plain label, and what else it may be."""
    if not (labels := [tag for tag in tags if tag != OUTSIDE]):
        return
    several_columns = (
        f"looks like several columns; give each cell one tag, or name the {spelt('delimiter')}"
    )
    if_plain = f"If these are plain labels, use {spelt('scheme', 'plain')}"
    rename = spelt("label_map", {"B_NP": "B-NP"})
    name_each = f"{spelt('label_map', {'0': 'O'})} for each, or other {spelt('columns')}"
    # Each form, whether any label or all must have it, and what it then is.
    forms = [
        (A_SENTENCE, any, ONE_TAG_A_ROW),
        (r'"[^"]+"', any, "is in quotation marks; save the file without them"),
        (r".*[,;](?:O|[BI]-.+)", any, several_columns),
        (r"(?=.*[,;|] ).*[:([{].*", any, 'looks like entities; list them as [["Oslo", "LOC"]]'),
        (r"[BbIi][_:.].+", any, f"looks like a span tag, which is written B-NP; use {rename} etc."),
        (
            r".*(?:BeginSeg=Yes|(?:Seg|Conn)=B-).*",
            any,
            f"is DISRPT's; see {spelt('format', 'disrpt')}",
        ),
        (r".*[^\w-][BI]-\w.*", any, f"holds more than a span tag; leave only the tag. {if_plain}"),
        (r".+[,;].+", all, several_columns),
        (_NUMBER, all, f"is a number, which names no class and no O; use {name_each}. {if_plain}"),
        (r"\d+[-p?:]\d+", all, f"looks like a link; see {spelt('format', 'links')}. {if_plain}"),
    ]
    if is_coreference(tags):
        first = next(tag for tag in tags if tag not in _NO_MENTION)
        yield first, f"marks coreference, which is not scored; see {spelt('columns')}"
    for form, quantifier, cause in forms:
        if quantifier(map(re.compile(form).fullmatch, labels)):
            yield next(filter(re.compile(form).fullmatch, labels)), cause
    if marked := _with_marks(tags):
        cause = f"looks like a span tag, but the tags fit no scheme; see {spelt('label_map')}"
        yield marked, f"{cause}. {if_plain}"
    are_names = any(" " in tag for tag in tags) or all(map(_NAME.fullmatch, tags))
    if 2 * len(tags) > sum(tags.values()) > (1 if are_names else 100):
        cause = "looks like an entity without its label, or a word: most labels differ, as words do"
        yield labels[0], f"{cause}; see {spelt('columns')}. {if_plain}"
    for tag in {"0", "o"}.intersection(labels):
        yield tag, f"may stand for O; if so, use {spelt('label_map', {tag: 'O'})}. {if_plain}"


def may_be_a_title(tags: Mapping[str, int], pooled: Mapping[str, int]) -> bool:
    """Whether the first label comes only once, and stands out. `pooled` counts every side's."""
    first, *others = tags or [OUTSIDE]
    if tags[first] > 1 or first == OUTSIDE or not others:
        return False
    others = [each for each in others if each != OUTSIDE]
    shapes = [(each.isdigit(), each.isupper()) for each in (first, *others)]
    is_odd = shapes[0] not in shapes[1:] and first[0].isalnum()
    is_alone = pooled[first] == 1 and all(pooled[each] > 1 for each in others)
    return (len(others) > 1 and (is_odd or is_alone)) or sum(tags.values()) > 20 * len(tags)


def _with_marks(tags: Mapping[str, int]) -> str | None:
    """A tag such as `B`, `BPER` or `PER_B`, if it has its `I` or `E` and most tags are like it."""
    for at in 0, -1:
        marked = [tag for tag in tags if tag[at] in "BIMESObimeso"]
        for tag in marked if 2 * sum(tags[each] for each in marked) > sum(tags.values()) else ():
            partners = {tag[:-1] + mark if at else mark + tag[1:] for mark in "IiEe"}
            if tag[at] in "Bb" and not partners.isdisjoint(tags):
                return tag
    return None
