"""JSON records that give a tag to each token."""

from collections.abc import Sequence
from typing import Any

from ..core.annotation import Annotation, Answer
from ..core.messages import counted
from ..core.options import Options
from ..tags.answers import answer, split_alternatives
from .jsonl_fields import Entry


def tagged_sentences(entries: Sequence[Entry], options: Options) -> list[Annotation]:
    """Each side's sentence. A side without tags has left every token unanswered."""
    lengths = [_length(entry) for entry in entries]
    known = next((length for length in lengths if length is not None), None)
    if known is None:
        raise entries[0].error("neither side has tags or tokens for this record")
    gold, *guesses = (
        _sentence(entry, known if length is None else length, options.alternatives)
        for entry, length in zip(entries, lengths, strict=True)
    )
    if not options.align:
        for entry, guess in zip(entries[1:], guesses, strict=True):
            if len(guess.tags) != len(gold.tags):
                raise entry.error(
                    f"the prediction has {counted(len(guess.tags), 'tag')}, but the reference at "
                    f"{gold.location()} has {len(gold.tags):,}. "
                    "If the prediction has its own tokens, use --align"
                )
            if gold.tokens and guess.tokens and gold.tokens != guess.tokens:
                _note_rewritten(gold.tokens, guess.tokens, entry)
    return [gold, *guesses]


def _length(entry: Entry) -> int | None:
    tokens = entry.tokens()
    if entry.items is None:
        return None if tokens is None else len(tokens)
    if tokens is not None and len(tokens) != len(entry.items):
        raise entry.error(f"{counted(len(entry.items), 'tag')} for {counted(len(tokens), 'token')}")
    return len(entry.items)


def _sentence(entry: Entry, length: int, separator: str | None) -> Annotation:
    values = [None] * length if entry.items is None else entry.items
    origin = entry.location if entry.line is None else entry.source.name
    units = length if (tokens := entry.fields.get("tokens")) is None else tokens
    sentence = Annotation(units, tags=values, source=origin, line=entry.line, token_a_line=False)
    if not _are_plain(values, separator):
        sentence.tags = [
            _answer(value, separator, sentence.location(position))
            for position, value in enumerate(values)
        ]
        sentence.is_ambiguous = not all(isinstance(tag, str) for tag in sentence.tags)
    return sentence


def _are_plain(values: Sequence[Any], separator: str | None) -> bool:
    """Most sentences need no converting, and have few different tags to check."""
    return set(map(type, values)) <= {str} and all(
        tag and tag == tag.strip() and not (separator and separator in tag) for tag in set(values)
    )


def _answer(value: object, separator: str | None, location: str) -> Answer:
    if separator and isinstance(value, str) and value.strip():
        return split_alternatives(value.strip(), separator, location)
    return answer(value, location)


def _note_rewritten(expected: Sequence[str], tokens: Sequence[str], entry: Entry) -> None:
    count = sum(one != other for one, other in zip(expected, tokens, strict=True))
    message = "the token differs from the reference's; tags are paired by position"
    entry.source.warnings.warn("rewritten-tokens", entry.location, message, count=count)
