"""Turn one side's tags into spans or plain labels, under a scheme and a repair policy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Any

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spans import Span
from ..core.warnings import Warnings
from .schemes import OUTSIDE_TAG, Scheme, Tag, continues

# Features such as `Case=Nom|Num=Sing` are one label.
_SEVERAL_TAGS = re.compile(r"^[^=]*(\|)[^=]*$|([,;+/])[BIESLU]-")
_SPAN_TAG = re.compile("[BI]-.")

_new_tuple = tuple.__new__  # Twice as fast as calling a named tuple's class.


@dataclass(slots=True)
class _Inside:
    """A tag inside a span, with what its scheme says of it, worked out once."""

    tag: Tag
    opens_well: bool
    """After a token that is outside every span."""

    closes_well: bool


class Decoder:
    def __init__(self, scheme: Scheme, warnings: Warnings, options: Options) -> None:
        self.scheme = scheme
        self.answers: dict[Answer, str] = {OUTSIDE: OUTSIDE}
        """Each tag met so far, in a form that is equal wherever the answer is the same."""

        self._repair, self._relabelling = options.repair, options.relabelling
        self._warnings = warnings
        # None for a tag outside every span, so that `compress` can skip it.
        self._tags: dict[Answer, _Inside | None] = {OUTSIDE: None}

    def decode_labels(self, sentence: Annotation) -> Sequence[int]:
        """Fill in the labels of a sentence of plain tags. Nothing in it is ill-formed."""
        try:
            sentence.labels = list(map(self.answers.__getitem__, sentence.tags))
        except KeyError:
            self._learn(sentence)
            return self.decode_labels(sentence)
        return ()

    def decode_spans(self, sentence: Annotation) -> Sequence[int]:
        """Fill in the spans that count, and return where each ill-formed one begins."""
        if sentence.tags.count(OUTSIDE) == len(sentence.tags):
            return ()
        try:
            # The None ends the last span, and stands before the first as `tags[-1]`.
            tags: list[Any] = [*map(self._tags.__getitem__, sentence.tags), None]
        except KeyError:
            self._learn(sentence)
            return self.decode_spans(sentence)
        spans, ill_formed = self._spans(tags)
        if ill_formed and self._repair == "strict":
            cause = f"{self._complaint}, and --repair is strict"
            raise InputError(f"{sentence.location(ill_formed[0])}: {cause}")
        sentence.spans = sentence.flat = spans or ()
        sentence.repairs = len(ill_formed)
        return ill_formed

    def warn_of_repairs(self, sentence: Annotation, starts: Sequence[int], side: str) -> None:
        outcome = "kept, as conlleval does" if self._repair == "conlleval" else "discarded"
        message = f"in the {side}, {self._complaint}; such spans are {outcome}"
        location = sentence.location(starts[0])
        self._warnings.warn(f"{side}-repairs", location, message, count=len(starts))

    def _spans(self, tags: Sequence[Any]) -> tuple[list[Span], list[int]]:
        scheme, inside = self.scheme, compress(count(), tags)
        if scheme.name == "plain":
            return [
                Span(position, position + 1, tags[position].tag.label) for position in inside
            ], []
        spans, ill_formed = [], []
        start = None
        for position in inside:
            last, following = tags[position], tags[position + 1]
            if start is None:
                start = position
            if following and continues(last.tag, following.tag):
                continue
            before, first = tags[start - 1], tags[start]
            opens_well = scheme.opens_well(before.tag, first.tag) if before else first.opens_well
            is_sound = opens_well and last.closes_well
            if not is_sound:
                ill_formed.append(start)
            if is_sound or self._repair == "conlleval":
                spans.append(_new_tuple(Span, (start, position + 1, last.tag.label, ())))
            start = None
        return spans, ill_formed

    @property
    def _complaint(self) -> str:
        return f"a span is not well formed in {self.scheme.name.upper()}"

    def _learn(self, sentence: Annotation) -> None:
        for position, text in enumerate(sentence.tags):
            if not isinstance(text, str) or text in self._tags:
                continue
            try:
                tag = self._parse(str(text))
            except InputError as error:
                is_first = position == 0 and sentence.line == 1 and sentence.token_a_line
                advice = ". If this line is a header, use --header" if is_first else ""
                raise InputError(f"{sentence.location(position)}: {error}{advice}") from None
            if several := _SEVERAL_TAGS.search(text):
                self._warnings.warn(
                    "several-tags",
                    sentence.location(position),
                    f"{quoted(text)} is read as one label; if it lists alternatives, "
                    f"use --alternatives '{several[1] or several[2]}'",
                )
            judged = self.scheme.opens_well(OUTSIDE_TAG, tag), self.scheme.closes_well(tag)
            self._tags[text] = _Inside(tag, *judged) if tag.label else None
            self.answers[text] = f"{tag.mark}-{tag.label}" if tag.mark else tag.label or OUTSIDE

    def _parse(self, text: str) -> Tag:
        if self.scheme.name == "plain" and self.scheme.lenient and _SPAN_TAG.match(text):
            raise InputError(
                f"{quoted(text)} is a span tag, but the tags before it are plain labels; "
                "--scheme says which to read"
            )
        return self.scheme.parse(text, self._relabelling)
