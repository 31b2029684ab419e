"""Sentences of tags given from Python."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError
from ..core.items import Dataset, Item
from ..core.messages import counted
from ..core.option_values import refusal
from ..core.options import Options
from ..core.warnings import Warnings
from ..tags.answers import answer, split_alternatives
from .format import Format

NAME = "tags"
"""In the signature."""


@dataclass
class Lists:
    """One argument of `roughcut.score`."""

    name: str
    sentences: Any
    warnings: Warnings


class _Side:
    """An argument whose every tag has been checked."""

    def __init__(self, given: Lists, separator: str | None) -> None:
        self.name = given.name
        self.sentences = _listed(self.name, given.sentences, "a list of sentences, or a path")
        self.ambiguous: set[int] = set()
        for index, tags in enumerate(self.sentences):
            if type(tags) is not list:
                tags = _listed(f"{self.name}[{index}]", tags, "a sentence: a list of tags")
            if separator or not _are_strings(tags):
                name = f"{self.name}[{index}]"
                tags = [_answer(f"{name}[{at}]", tag, separator) for at, tag in enumerate(tags)]
                if not _are_strings(tags):
                    self.ambiguous.add(index)
            self.sentences[index] = tags

    def __iter__(self) -> Iterator[Annotation]:
        for index, tags in enumerate(self.sentences):
            source, is_ambiguous = f"{self.name}[{index}]", index in self.ambiguous
            yield Annotation(len(tags), tags=tags, source=source, is_ambiguous=is_ambiguous)


def read(reference: Lists, predictions: Sequence[Lists], options: Options) -> Dataset:
    gold, *guesses = sides = [
        _Side(each, options.alternatives) for each in (reference, *predictions)
    ]
    for guess in guesses:
        _require_same_lengths(gold, guess)
    items = map(Item, gold, zip(*guesses, strict=True))
    is_ambiguous = any(side.ambiguous for side in sides)
    return Dataset(items, {"tags"}, metrics={"potential"} if is_ambiguous else set())


def _require_same_lengths(gold: _Side, guess: _Side) -> None:
    expected, found = (list(map(len, side.sentences)) for side in (gold, guess))
    if len(found) != len(expected):
        size = counted(len(found), "sentence")
        raise InputError(f"{guess.name} has {size}, but reference has {len(expected):,}")
    for index, length in enumerate(found if found != expected else ()):
        if length != expected[index]:
            raise InputError(
                f"{guess.name}[{index}] has {counted(length, 'tag')}, "
                f"but reference[{index}] has {expected[index]:,}"
            )


def _are_strings(tags: list[Any]) -> bool:
    try:
        "".join(tags)  # Several times as fast as asking each tag.
    except TypeError:
        return False
    return True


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


FORMAT = Format(read, {"tags", "spans", "ambiguity"})
