"""Turn one side's tags into spans, under a scheme and a repair policy."""

import re
from collections.abc import Sequence
from itertools import compress, count
from typing import Any

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.warnings import Warnings
from .passages import Answer, Span, TaggedSentence
from .relabelling import OUTSIDE, Relabelling
from .tags import OUTSIDE_TAG, Repair, Scheme, Tag, continues

# Features such as `Case=Nom|Num=Sing` are one label.
_SEVERAL_TAGS = re.compile(r"^[^=]*(\|)[^=]*$|([,;+/])[BIESLU]-")
_SPAN_TAG = re.compile("[BI]-.")


class TagReader:
    def __init__(
        self, scheme: Scheme, *, repair: Repair, relabelling: Relabelling, warnings: Warnings
    ) -> None:
        self.scheme = scheme
        self._repair = repair
        self._relabelling = relabelling
        self._notices = warnings
        # None for a tag outside every span, so that `compress` can skip it.
        self._tags: dict[Answer, Tag | None] = {OUTSIDE: None}
        self._answers: dict[Answer, str] = {OUTSIDE: OUTSIDE}

    def answers(self, sentence: TaggedSentence) -> list[str]:
        """The tags in a form that is equal wherever the answer is the same."""
        try:
            return list(map(self._answers.__getitem__, sentence.tags))
        except KeyError:
            self._learn(sentence)
            return self.answers(sentence)

    def spans(self, sentence: TaggedSentence) -> tuple[list[Span], list[int]]:
        """The spans that count, and where each that its scheme does not allow begins."""
        if sentence.tags.count(OUTSIDE) == len(sentence.tags):
            return [], []
        try:
            # The None ends the last span, and stands before the first as `tags[-1]`.
            tags: list[Any] = [*map(self._tags.__getitem__, sentence.tags), None]
        except KeyError:
            self._learn(sentence)
            return self.spans(sentence)
        inside = compress(count(), tags)
        if self.scheme.name == "plain":
            return [Span(position, position + 1, tags[position].label) for position in inside], []

        spans, faults = [], []
        start = None
        for position in inside:
            last, following = tags[position], tags[position + 1]
            if start is None:
                start = position
            if following and continues(last, following):
                continue
            before = tags[start - 1] or OUTSIDE_TAG
            is_sound = self.scheme.opens_well(before, tags[start]) and self.scheme.closes_well(last)
            if not is_sound:
                faults.append(start)
            if is_sound or self._repair == "conlleval":
                spans.append(Span(start, position + 1, last.label))
            start = None
        if faults and self._repair == "strict":
            raise InputError(
                f"{sentence.location(faults[0])}: {self._fault}, and --repair is strict"
            )
        return spans, faults

    def note_repairs(self, sentence: TaggedSentence, faults: Sequence[int], side: str) -> None:
        outcome = "kept, as conlleval does" if self._repair == "conlleval" else "discarded"
        message = f"in the {side}, {self._fault}; such spans are {outcome}"
        self._notices.warn(
            f"{side}-repairs", sentence.location(faults[0]), message, count=len(faults)
        )

    @property
    def _fault(self) -> str:
        return f"a span is not well formed in {self.scheme.name.upper()}"

    def _learn(self, sentence: TaggedSentence) -> None:
        for position, text in enumerate(sentence.tags):
            if not isinstance(text, str) or text in self._tags:
                continue
            try:
                tag = self._parse(text)
            except InputError as error:
                is_first = position == 0 and sentence.line == 1 and sentence.token_a_line
                advice = ". If this line is a header, use --header" if is_first else ""
                raise InputError(f"{sentence.location(position)}: {error}{advice}") from None
            if several := _SEVERAL_TAGS.search(text):
                self._notices.warn(
                    "several-tags",
                    sentence.location(position),
                    f"{quoted(text)} is read as one label; if it lists alternatives, "
                    f"use --alternatives '{several[1] or several[2]}'",
                )
            self._tags[text] = tag if tag.label else None
            self._answers[text] = f"{tag.mark}-{tag.label}" if tag.mark else tag.label or OUTSIDE

    def _parse(self, text: str) -> Tag:
        if self.scheme.name == "plain" and self.scheme.lenient and _SPAN_TAG.match(text):
            raise InputError(
                f"{quoted(text)} is a span tag, but the tags before it are plain labels; "
                "--scheme says which to read"
            )
        return self.scheme.parse(text, self._relabelling)
