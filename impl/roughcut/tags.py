"""From prefix tags (IOB1, IOB2, IO, BIOES, BILOU) to a segmentation, by conlleval's rule."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from .errors import InputError
from .text_files import quoted

REPAIR_POLICY = "conlleval"

PREFIXES = frozenset("BIESLU")
_OPENING = frozenset("BSU")
_CLOSING = frozenset("ELSU")
_SEVERAL_TAGS = re.compile(r"\||[,;+/][BIESLU]-")


class Tag(NamedTuple):
    """What a tag says of its token. `O` has no type, and neither opens nor closes a span."""

    type: str | None
    opens: bool
    closes: bool


@lru_cache(maxsize=4096)
def parse_tag(text: str) -> Tag:
    """Read `O`, or a prefix, a hyphen and a type, which may hold hyphens of its own.

    >>> parse_tag("B-creative-work")
    Tag(type='creative-work', opens=True, closes=False)
    """
    if text == "O":
        return Tag(None, opens=False, closes=False)
    if fault := _fault(text):
        raise InputError(f"{quoted(text)} {fault}")
    return Tag(text[2:], opens=text[0] in _OPENING, closes=text[0] in _CLOSING)


def _fault(text: str) -> str | None:
    if not text.isprintable():
        # It would make a second type that looks just like the first.
        return "holds an invisible character"
    if _SEVERAL_TAGS.search(text):
        return "looks like several tags; alternatives and nested tags are not supported"
    prefix, _, span_type = text.partition("-")
    if prefix in PREFIXES and span_type:
        return None
    if prefix in PREFIXES:
        return f"has no type; write it as in {prefix}-NP"
    span_type, _, suffix = text.rpartition("-")
    if suffix in PREFIXES and span_type:
        return f"looks like a suffix tag; only prefix tags such as {suffix}-NP are supported"
    return "is not O or a prefix tag such as B-NP; plain labels are not supported"


@dataclass
class Tally:
    """How often something was seen in a file, and the line where it first was."""

    count: int = 0
    first_line: int | None = None

    def add(self, line: int) -> None:
        self.count += 1
        if self.first_line is None:
            self.first_line = line


@dataclass
class TagColumn:
    """Turns one column's sentences into cuts, and remembers what had to be repaired."""

    types: set[str] = field(default_factory=set)
    marks_ends: bool = False
    """Whether the column has a tag of BIOES or BILOU, in which every span must be closed."""

    _unopened: Tally = field(default_factory=Tally)
    _unopened_or_unclosed: Tally = field(default_factory=Tally)

    @property
    def repairs(self) -> Tally:
        """The spans that lack their opening tag or, where ends are marked, their closing one."""
        return self._unopened_or_unclosed if self.marks_ends else self._unopened

    def segment(self, tags: Sequence[Tag], *, first_line: int) -> list[int]:
        """Cut a sentence into its spans and the maximal runs of `O` between them.

        >>> tags = [parse_tag(text) for text in ["O", "O", "I-X", "I-X", "B-X"]]
        >>> TagColumn().segment(tags, first_line=1)
        [0, 2, 4, 5]
        """
        cuts = [0]
        for end, last in enumerate(tags, start=1):
            if end == len(tags) or last.closes or tags[end].opens or tags[end].type != last.type:
                self._note(tags[cuts[-1]], last, line=first_line + cuts[-1])
                cuts.append(end)
        return cuts

    def _note(self, first: Tag, last: Tag, *, line: int) -> None:
        if first.type is None:
            return
        self.types.add(first.type)
        self.marks_ends |= last.closes
        if not first.opens:
            self._unopened.add(line)
        if not (first.opens and last.closes):
            self._unopened_or_unclosed.add(line)
