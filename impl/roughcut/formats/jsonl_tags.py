"""JSON records that give a tag to each token."""

from collections.abc import Sequence
from typing import Any

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError
from ..core.messages import counted
from ..core.options import Options
from ..files.json_text import shown
from ..tags.answers import answer, split_alternatives
from .jsonl_fields import Entry
from .label_ids import LabelNames, are_strings
from .pairing import advice_on_length, compare_tokens


class TagReader:
    def __init__(self, options: Options) -> None:
        self._options, self._plain = options, set[str]()
        self._names = None if options.id2label is None else LabelNames(options.id2label)

    def sentence(
        self, entry: Entry, tagged: Sequence[Entry], gold: Annotation | None
    ) -> Annotation:
        """`tagged` are the sides that have tags. One without any has left each token unanswered."""
        tokens, values, options = entry.tokens, entry.items, self._options
        if values is None:
            known = (each for own in (entry, *tagged) for each in (own.items, own.tokens))
            if (first := next((each for each in known if each is not None), None)) is None:
                raise entry.error("neither side has tags or tokens for this record")
            values = [None] * len(first)
        mask = tagged[0].items or ()
        if mask and type(mask[0]) is int and options.ignore_index in mask:
            kept = [label != options.ignore_index for label in mask]
            values, tokens = (_unmasked(each, kept) for each in (values, tokens))
        if tokens is not None and len(tokens) != len(values):
            raise entry.error(f"{counted(len(values), 'tag')} for {counted(len(tokens), 'token')}")
        origin = entry.location if entry.line is None else entry.source.name
        units = len(values) if tokens is None else tokens
        sentence = Annotation(
            units, tags=values, source=origin, line=entry.line, token_a_line=False
        )
        if not self._are_plain(values):
            sentence.tags = [
                self._answer(each, sentence.location(at)) for at, each in enumerate(values)
            ]
            sentence.is_ambiguous = not all(isinstance(tag, str) for tag in sentence.tags)
        if gold and entry is not tagged[0] and not options.align:
            if len(values) != len(gold.tags):
                raise entry.error(
                    f"the prediction has {counted(len(values), 'tag')}, but the reference at "
                    f"{gold.location()} has {len(gold.tags):,}. {advice_on_length(gold, sentence)}"
                )
            if tokens and gold.tokens and gold.tokens != tokens:
                compare_tokens(gold, sentence, entry.source)
        return sentence

    def _are_plain(self, values: list[Any]) -> bool:
        """Most sentences need no converting, and have only tags that were checked before."""
        if not are_strings(values):
            return False
        if not self._plain.issuperset(values):
            separator = self._options.alternatives or "\n"
            self._plain.update(
                tag for tag in values if tag == tag.strip() != "" and separator not in tag
            )
            return self._plain.issuperset(values)
        return True

    def _answer(self, value: object, location: str) -> Answer:
        if type(value) is int and self._names:
            try:
                value = self._names.tag(value, takes_scores=False)
            except InputError as error:
                raise InputError(f"{location}{error}") from None
        elif type(value) is int and (
            str(value) in self._options.label_map or self._options.scheme == "plain"
        ):
            value = str(value)
        elif isinstance(value, dict) and str in map(type, value.values()):
            raise InputError(
                f"{location}: {shown(value)} is no tag, weights or span; give a tag as a string, "
                "and a span with 'start', 'end' and 'label'"
            )
        separator = self._options.alternatives
        if separator and isinstance(value, str) and value.strip():
            return split_alternatives(value.strip(), separator, location)
        return answer(value, location)


def _unmasked(values: Any, kept: Sequence[bool]) -> Any:
    is_whole = values is not None and len(values) == len(kept)
    return [each for each, keep in zip(values, kept, strict=True) if keep] if is_whole else values
