"""Turn one side's tags into spans or plain labels, under a scheme and a repair policy."""

import re
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, TypeVar

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import quoted
from ..core.option_values import id2label
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spans import FlatSpans, picked
from ..core.spelling import spelt
from ..core.warnings import Warnings
from ..measures.span_sweeps import decode_sweep
from .lookalikes import A_SENTENCE, ONE_TAG_A_ROW, PLACEHOLDER, how_to_name
from .schemes import MARKS, Scheme, Tag

# Features such as `Case=Nom|Num=Sing` are one label.
_SEVERAL_TAGS = re.compile(r"^[^=]+(\|)[^=]+$|([,;+/])[BIESLU]-")
_WITH_A_SCORE = re.compile(r"(?:O|[BI]-\w+)[^\w.-][01]?\.\d+")
_SPAN_TAG = re.compile("[BIbi]-.")

Entry = TypeVar("Entry")


class Decoder:
    def __init__(self, scheme: Scheme, warnings: Warnings, options: Options) -> None:
        self.scheme = scheme
        self.answers: dict[Answer, str] = {OUTSIDE: OUTSIDE}
        """Each tag met so far, in a form that is equal wherever the answer is the same."""

        self._repair, self._relabelling = options.repair, options.relabelling
        self._warnings = warnings
        self._is_guessed = options.scheme is None
        self._classes = () if options.id2label is None else id2label("", options.id2label).values()
        self._rules = scheme.opening, scheme.closing, int(self._repair != "conlleval")
        self._numbers: dict[Answer, int] = {OUTSIDE: 0}  # Each tag, as the proved loop takes it.
        self._type_numbers: dict[str | None, int] = {None: 0}
        self._labels: dict[Answer, Any] = {}
        self._positions: list[int] = []
        self._scratch: tuple[list[int], list[int], list[int]] = [], [], []

    def decode_labels(self, sentence: Annotation) -> None:
        """Fill in the labels of a sentence of plain tags. Nothing in it is ill-formed."""
        sentence.labels = self._looked_up(sentence, self.answers)

    def decode_spans(self, sentence: Annotation) -> None:
        """Fill in the spans that count, and where each ill-formed one begins."""
        sentence.numbers = self._looked_up(sentence, self._numbers)
        spans, ill_formed = self._spans(sentence.tags, sentence.numbers)
        if ill_formed and self._repair == "strict":
            cause = f"{self._complaint}, and {spelt('repair')} is strict"
            raise InputError(f"{sentence.location(ill_formed[0])}: {cause}")
        sentence.spans = sentence.flat = spans
        sentence.repairs = ill_formed

    def warn_of_repairs(self, sentence: Annotation, side: str) -> None:
        outcome = "kept, as conlleval does" if self._repair == "conlleval" else "discarded"
        message = f"in the {side}, {self._complaint}; such spans are {outcome}"
        location = sentence.location(sentence.repairs[0])
        self._warnings.warn(f"{side}-repairs", location, message, count=len(sentence.repairs))

    def _looked_up(self, sentence: Annotation, table: Mapping[Answer, Entry]) -> Sequence[Entry]:
        try:
            return picked(table, sentence.tags)
        except KeyError:
            self._learn(sentence)
            return picked(table, sentence.tags)

    def _spans(self, tags: Sequence[Answer], numbers: Sequence[int]) -> tuple[FlatSpans, list[int]]:
        if len(self._positions) < len(numbers):
            self._positions = list(range(len(numbers)))  # `count` would make each number afresh.
            self._scratch = list(numbers), list(numbers), list(numbers)
        tagged = list(compress(self._positions, numbers))
        if self.scheme.name == "plain":
            starts, ends, repairs = tagged, [start + 1 for start in tagged], list[int]()
        else:
            starts, ends, repairs = self._scratch
            kept, ill_formed = decode_sweep(numbers, tagged, *self._rules, starts, ends, repairs)
            starts, ends, repairs = starts[:kept], ends[:kept], repairs[:ill_formed]
        return FlatSpans(starts, ends, picked(self._labels, picked(tags, starts))), repairs

    @property
    def _complaint(self) -> str:
        return f"a span is not well formed in {self.scheme.name.upper()}"

    def _learn(self, sentence: Annotation) -> None:
        for text in dict.fromkeys(sentence.tags):
            if text in self._numbers or not isinstance(text, str):
                continue
            try:
                tag = self._parse(str(text))
            except InputError as error:
                position = sentence.tags.index(text)
                if text in self._classes and self.scheme.name in MARKS:
                    self._learn_stray(text, sentence.location(position))
                    continue
                is_first = position == 0 and sentence.line == 1 and sentence.token_a_line
                advice = (
                    f". Remove a title. If this line is a header, use {spelt('header', True)}"
                    * is_first
                )
                raise type(error)(f"{sentence.location(position)}: {error}{advice}") from None
            self._numbers[text] = tag.number(self._type_numbers)
            self._labels[text] = tag.label
            self.answers[text] = f"{tag.mark}-{tag.label}" if tag.mark else tag.label or OUTSIDE

    def _learn_stray(self, text: str, location: str) -> None:
        """A model may have a class such as `[PAD]` or `X`, and predict it early in training."""
        label = self._relabelling(text) if len(text) > 1 else None  # As seqeval reads them.
        self._numbers[text] = Tag("I", label, label and text).number(self._type_numbers)
        self._labels[text], self.answers[text] = label, text
        message = "a tag has no mark, and counts as a type of its own; if it is one letter, as O"
        self._warnings.warn("stray-tags", location, f"{quoted(text)}: {message}")

    def _parse(self, text: str) -> Tag:
        is_named = text in self._classes or text in self._relabelling.label_map
        is_said_plain = self.scheme.name == "plain" and not self._is_guessed
        if PLACEHOLDER.fullmatch(text) and not (is_named or is_said_plain):
            self._relabelling.seen.add(text)  # So that it is refused even if damage is skipped.
            raise NotUnderstoodError(
                f"{quoted(text)} is an id; {how_to_name(text)}. If both sides have such plain "
                f"labels, use {spelt('scheme', 'plain')}"
            )
        if re.fullmatch(A_SENTENCE, text):
            raise NotUnderstoodError(f"{quoted(text)} {ONE_TAG_A_ROW}")
        if self._is_guessed and _WITH_A_SCORE.fullmatch(text):
            raise NotUnderstoodError(
                f"{quoted(text)} is a tag joined to a score; remove the scores"
            )
        if (
            self._is_guessed
            and text not in self._classes
            and (several := _SEVERAL_TAGS.search(text))
        ):
            raise NotUnderstoodError(
                f"{quoted(text)} may list alternatives; if so, use "
                f"{spelt('alternatives', several[1] or several[2])}, and if it is one tag, name "
                f"its {spelt('scheme')}"
            )
        if self.scheme.name not in MARKS and self.scheme.lenient and _SPAN_TAG.match(text):
            raise NotUnderstoodError(
                f"{quoted(text)} is a span tag, but the tags before it are plain labels; "
                f"{spelt('scheme')} says which to read"
            )
        return self.scheme.parse(text, self._relabelling)
