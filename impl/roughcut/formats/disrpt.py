"""DISRPT's discourse segments and connectives: marks in the last of CoNLL-U's ten columns.

DISRPT marks a segment's first token in the last of ten columns. A `.conllu` file needs `--format
disrpt`. `boundaries` is the shared task's score, and `spans` counts segments with both ends right,
or connectives if the reference marks only those. Tokens are paired by position in the whole file.
A passage is a `# newdoc`, or else ends at a blank line.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import Dataset, Item
from ..core.messages import counted, quoted
from ..core.options import Options
from ..core.relations import Relation
from ..core.spans import Span
from ..files.source import Source
from .conllu_treebank import COLUMNS, UNSPECIFIED, columns_of
from .format import Format
from .in_step import StepCheck
from .offsets import first_difference

# As they were written until 2023, and since.
_MARK = re.compile(r"(?<![^|\s])(?:BeginSeg=Yes|(?:Seg|Conn)=(?:([BI])-(seg|conn)|O))\b", re.I)
_UNKNOWN_MARK = re.compile(r"(?<![^|])(?:BeginSeg(?!=No)|Seg=|Conn=)|^[BI](?:-|$)", re.I)


class _Token(NamedTuple):
    line: int
    form: str
    mark: str
    """Such as `B-seg` or `I-conn`, or empty."""

    opens_document: bool
    follows_blank: bool


def has_marks(opening: str) -> bool:
    return bool(_MARK.search(opening))


def recognises(opening: str) -> bool:
    """With a tree beside the marks, it is as likely to be meant as a treebank."""
    rows = [columns_of(line) for line in opening.splitlines()[:200] if line[:1].isdecimal()]
    rows = [row for row in rows if len(row) == len(COLUMNS)]
    return any(has_marks(row[-1]) for row in rows) and all(row[6] == UNSPECIFIED for row in rows)


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    gold = _tokens(reference)
    kinds = {token.mark[2:] for token in gold}
    if kinds == {""}:
        raise reference.error(None, "no token has a mark such as BeginSeg=Yes or Seg=B-seg")
    kind = "seg" if "seg" in kinds else "conn"
    sides = [gold, *(_paired(gold, reference, each) for each in predictions)]
    sources = [reference, *predictions]
    for tokens, source in zip(sides, sources, strict=True):
        if other := next((each for each in tokens if each.mark[2:] not in ("", kind)), None):
            message = f"only the marks B-{kind} and I-{kind} are scored, and not {other.mark}"
            source.warn("unscored-marks", other.line, message)
    # A segment can cross the end of a sentence, which a parser may have put there.
    has_documents = any(token.opens_document for token in gold)
    starts = [
        position
        for position, token in enumerate(gold)
        if not position or (token.opens_document if has_documents else token.follows_blank)
    ]

    def items() -> Iterator[Item]:
        checks = [StepCheck(can_align=False) for _ in predictions]
        for start, end in pairwise([*starts, len(gold)]):
            expected, *found = (
                _annotation(tokens[start:end], source, kind)
                for tokens, source in zip(sides, sources, strict=True)
            )
            for each, check, source in zip(found, checks, predictions, strict=True):
                check.require(expected, each, source)
            yield Item(expected, found)

    return Dataset(items(), {"spans", "relations"}, item_noun="document")


def _tokens(source: Source) -> list[_Token]:
    tokens = []
    opens_document = follows_blank = False
    for number, line in source.lines():
        if line.startswith("#") or not line.strip():
            opens_document |= line.lstrip("# \t").startswith("newdoc")
            follows_blank |= not line.strip()
            continue
        if len(row := columns_of(line)) != len(COLUMNS):
            cause = f"{counted(len(row), 'column')}, but DISRPT has 10: {quoted(line)}"
            raise source.error(number, cause)
        if "-" in row[0] or "." in row[0]:  # A multiword token or an empty node.
            continue
        found = list(_MARK.finditer(row[-1]))
        if not found and _UNKNOWN_MARK.search(row[-1]):
            cause = f"{quoted(row[-1])} is no mark such as BeginSeg=Yes, Seg=B-seg or Conn=B-conn"
            raise source.error(number, cause)
        marks = (
            f"{each[1].upper()}-{each[2].lower()}" if each[1] else "B-seg"
            for each in found
            if not each[0].upper().endswith("=O")
        )
        mark = max(marks, key=lambda each: each.endswith("seg"), default="")
        tokens.append(_Token(number, row[1], mark, opens_document, follows_blank))
        opens_document = follows_blank = False
    if not tokens:
        raise source.error(None, "the file is empty: no line holds a token")
    return tokens


def _paired(gold: Sequence[_Token], reference: Source, prediction: Source) -> list[_Token]:
    """By position in the whole file, as the shared task's scorer pairs them."""
    guess = _tokens(prediction)
    if len(gold) != len(guess):
        parting = first_difference(*([each.form for each in side] for side in (gold, guess)))
        one, other = (side[min(parting, len(side) - 1)].line for side in (gold, guess))
        raise InputError(
            f"{prediction.location(other)}: out of step with {reference.location(one)}: "
            f"the prediction has {counted(len(guess), 'token')}, and the reference {len(gold):,}"
        )
    return guess


def _annotation(tokens: Sequence[_Token], source: Source, kind: str) -> Annotation:
    spans: list[Span] = []
    layers = {}
    if kind == "seg":
        marked = [at for at, token in enumerate(tokens) if token.mark == "B-seg"]
        layers["boundaries"] = [Relation("boundary", (at,)) for at in marked]
        spans = [Span(*ends, "segment") for ends in pairwise(sorted({0, *marked, len(tokens)}))]
    for at, token in enumerate(tokens if kind == "conn" else ()):
        if token.mark.endswith(kind):
            continues = token.mark == "I-conn" and spans and spans[-1].end == at
            spans.append(Span(spans.pop().start if continues else at, at + 1, "connective"))
    forms, lines = [token.form for token in tokens], [token.line for token in tokens]
    return Annotation(forms, layers, spans=spans, source=source.name, line=lines[0], lines=lines)


FORMAT = Format(
    read, {"spans"}, recognises, read_alone=lambda source, options: read(source, [], options)
)
