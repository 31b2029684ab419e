"""Sentences of tags given from Python."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from ..core.errors import InputError
from ..core.messages import counted
from ..formats.answers import answer, split_alternatives
from .arguments import refusal
from .passages import Answer, TaggedSentence

_ONLY_STR = frozenset({str})


def tagged_sentences(name: str, given: object, separator: str | None) -> list[TaggedSentence]:
    sentences = _listed(name, given, "a list of sentences, or a path")
    return [_sentence(f"{name}[{index}]", tags, separator) for index, tags in enumerate(sentences)]


def in_step(names: list[str], sides: list[list[TaggedSentence]]) -> list[list[TaggedSentence]]:
    """Each sentence of every side. The reference comes first."""
    for name, side in zip(names, sides, strict=True):
        if len(side) != len(sides[0]):
            raise InputError(
                f"{name} has {counted(len(side), 'sentence')}, but reference has {len(sides[0]):,}"
            )
        for gold, guess in zip(sides[0], side, strict=True):
            if len(gold.tags) != len(guess.tags):
                raise InputError(
                    f"{guess.source} has {counted(len(guess.tags), 'tag')}, "
                    f"but {gold.source} has {len(gold.tags):,}"
                )
    return [list(row) for row in zip(*sides, strict=True)]


def _sentence(name: str, given: object, separator: str | None) -> TaggedSentence:
    tags = _listed(name, given, "a sentence: a list of tags")
    if separator or not _ONLY_STR.issuperset(map(type, tags)):
        tags = [_answer(f"{name}[{index}]", tag, separator) for index, tag in enumerate(tags)]
    is_ambiguous = not _ONLY_STR.issuperset(map(type, tags))
    return TaggedSentence(name, None, None, tags, is_ambiguous=is_ambiguous)


def _answer(name: str, tag: object, separator: str | None) -> Answer:
    # A pair of a word and its tag, or a batch of sentences, must not pass for alternatives.
    if isinstance(tag, list | tuple):
        raise refusal(name, tag, "a tag, a set of alternatives, a dict of their weights, or None")
    found = answer(tag, name)
    return split_alternatives(found, separator, name) if separator and type(found) is str else found


def _listed(name: str, given: object, duty: str) -> list[Any]:
    if isinstance(given, str | bytes | Mapping | Set) or not isinstance(given, Iterable):
        raise refusal(name, given, duty)
    return list(given)
