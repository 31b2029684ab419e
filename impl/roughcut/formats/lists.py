"""Sentences given from Python: of tags, of label ids, or of a score for each label."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import count
from typing import Any

from ..core.annotation import Annotation, Answer
from ..core.batch import Batch, grouped, with_gaps
from ..core.errors import InputError
from ..core.items import Dataset, Item
from ..core.messages import counted
from ..core.option_values import refusal
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.warnings import Warnings
from ..files.in_memory import RecordsInMemory
from ..tags.answers import answer, split_alternatives
from .format import Format
from .jsonl_exports import is_pair
from .jsonl_fields import kind_of
from .label_ids import LabelNames, Mask, are_strings, is_array, plain, unmasked

NAME = "tags"
"""In the signature."""


class Lists(RecordsInMemory):
    """One argument of `roughcut.score`: a list of sentences, or one array."""

    def __init__(self, name: str, given: Any, warnings: Warnings) -> None:
        sentences = given if is_array(given) and given.ndim > 1 else listed(name, given)
        if len(sentences) and isinstance(sentences[0], str):
            duty = "a sentence: a list of tags. To score one sentence, wrap each argument in a list"
            raise refusal(f"{name}[0]", sentences[0], duty)
        super().__init__(name, sentences, warnings)

    @property
    def holds_records(self) -> bool:
        """Whether it starts as JSON Lines would: with an object, or with a list of spans."""
        for each in self.sentences:
            if not isinstance(each, list | tuple):
                return isinstance(each, Mapping)
            if each:
                first = list(each[0]) if isinstance(each[0], tuple) else each[0]
                return is_pair(each) or kind_of(first) != "tags"
        return False


def words_of(tokens: object, sentences: int) -> list[list[Any]]:
    """The option `tokens`, for a reference of so many sentences."""
    given = listed("tokens", tokens, "a list of sentences of words")
    words = [
        listed(f"tokens[{at}]", plain(each), "a list of words") for at, each in enumerate(given)
    ]
    _require_as_many("tokens", len(words), sentences)
    return words


def listed(name: str, given: Any, duty: str = "a list of sentences, or a path") -> list[Any]:
    is_scalar = getattr(given, "ndim", None) == 0
    if (
        is_scalar
        or isinstance(given, str | bytes | Mapping | Set)
        or not isinstance(given, Iterable)
    ):
        raise refusal(name, plain(given), duty)
    return list(given)


@dataclass(slots=True, kw_only=True)
class _Masked(Annotation):
    """A sentence without its masked positions. A location still counts them."""

    kept: Sequence[int]

    def location(self, position: int | None = None) -> str:
        return Annotation.location(self, None if position is None else self.kept[position])


class _Side:
    """An argument whose every tag has been checked, against the reference if it is not that."""

    def __init__(self, given: Lists, options: Options, reference: "_Side | None" = None) -> None:
        self.name, self._options, self._reference = given.name, options, reference
        self._warnings = given.warnings
        self._names = None if options.id2label is None else LabelNames(options.id2label)
        self.lengths: list[int] = []
        """Of each sentence, before masking."""

        self.kept: dict[int, list[int]] | Mask = reference.kept if reference else {}
        """For each sentence that has masked positions, the others."""

        self.sentences: list[Sequence[Any]] = []
        self.ambiguous: set[int] = set()
        self.tokens: list[list[str]] | None = None
        own = given.sentences
        if reference:
            _require_as_many(self.name, len(own), len(reference.lengths))
        if options.alternatives or not (self._took_array(own) or self._took_lists(own)):
            self._convert(own)

    def sentence(self, index: int) -> Annotation:
        tags, source = self.sentences[index], f"{self.name}[{index}]"
        units, is_ambiguous = (
            self.tokens[index] if self.tokens else len(tags),
            index in self.ambiguous,
        )
        if kept := self.kept.get(index):
            return _Masked(units, tags=tags, source=source, is_ambiguous=is_ambiguous, kept=kept)
        return Annotation(units, tags=tags, source=source, is_ambiguous=is_ambiguous)

    def batch(self, first: int, starts: Sequence[int]) -> Batch:
        tags = with_gaps(self.sentences[first : first + len(starts) - 1])
        return Batch(
            len(tags), tags=tags, starts=starts, as_read=lambda at: self.sentence(first + at)
        )

    def take_tokens(self, given: object) -> None:
        """A sentence has a word for each position, or only for those that are not masked."""
        self.tokens = words_of(given, len(self.lengths))
        for index, words in enumerate(self.tokens):
            name, scored = f"tokens[{index}]", len(self.sentences[index])
            if len(words) not in (scored, self.lengths[index]):
                masked = f", or {scored:,} without the masked ones" * (index in self.kept)
                raise InputError(
                    f"{name} has {counted(len(words), 'word')}, "
                    f"but reference[{index}] has {counted(self.lengths[index], 'tag')}{masked}"
                )
            positions = range(scored) if len(words) == scored else self.kept[index]
            for position in positions:
                if not isinstance(words[position], str):
                    raise refusal(f"{name}[{position}]", words[position], "a string")
            self.tokens[index] = [str(words[position]) for position in positions]

    def _took_array(self, array: Any) -> bool:
        """An array of ids or scores with nothing wrong in it. `_convert` words every error."""
        if not self._names or not is_array(array):
            return False
        if self._reference:
            mask = None if self._options.asks_for_probabilities else self.kept
        else:
            mask = Mask.of(array, self._options.ignore_index)
        if not isinstance(mask, Mask) or (tags := self._names.tags_under(mask, array)) is None:
            return False
        self.sentences, self.kept, self.lengths = tags, mask, [array.shape[1]] * len(array)
        return True

    def _took_lists(self, sentences: Any) -> bool:
        """Lists of strings, as long as the reference's."""
        if self.kept or set(map(type, sentences)) != {list} or not are_strings(*sentences):
            return False
        lengths = list(map(len, sentences))
        if self._reference and lengths != self._reference.lengths:
            return False
        self.sentences, self.lengths = sentences, lengths
        return True

    def _convert(self, given: Sequence[Any]) -> None:
        reference, options = self._reference, self._options
        # One at a time, since logits as lists take ten times the memory of their array.
        sentences: Iterable[list[Any]] = map(self._sentence, count(), given)
        if reference and self._names and options.asks_for_probabilities:
            sentences = list(sentences)
            self._names.weigh_as_in(
                tags[position]
                for index, tags in enumerate(sentences)
                for position in self.kept.get(index, range(len(tags)))
                if position < len(tags)
            )
        for index, tags in enumerate(sentences):
            self.lengths.append(len(tags))
            if reference and len(tags) != reference.lengths[index]:
                raise InputError(
                    f"{self.name}[{index}] has {counted(len(tags), 'tag')}, "
                    f"but reference[{index}] has {reference.lengths[index]:,}"
                )
            if options.alternatives or index in self.kept or not are_strings(tags):
                try:
                    tags = self._converted(index, tags)
                except InputError as error:
                    if not (reference and options.skip_damaged):
                        raise
                    self._warnings.damaged(error, is_prediction=True)
                    tags = [OUTSIDE] * len(reference.sentences[index])
            self.sentences.append(tags)

    def _sentence(self, index: int, tags: Any) -> list[Any]:
        if type(tags) is list:
            return tags
        return listed(f"{self.name}[{index}]", plain(tags), "a sentence: a list of tags")

    def _converted(self, index: int, given: list[Any]) -> list[Answer]:
        if not self._reference:
            kept = unmasked(given, self._options.ignore_index)
            if len(kept) < len(given) and isinstance(self.kept, dict):
                self.kept[index] = kept
        positions = self.kept.get(index, range(len(given)))
        name, separator, tags = f"{self.name}[{index}]", self._options.alternatives, []
        try:
            for position in positions:
                tag = given[position]
                if self._names:
                    tag = self._names.tag(tag, takes_scores=self._reference is not None)
                tags.append(tag)
        except InputError as error:
            raise InputError(f"{name}[{position}]{error}") from None
        if separator or not are_strings(tags):
            pairs = zip(positions, tags, strict=True)
            tags = [_answer(f"{name}[{position}]", tag, separator) for position, tag in pairs]
            if not are_strings(tags):
                self.ambiguous.add(index)
        return tags


def read(reference: Lists, predictions: Sequence[Lists], options: Options) -> Dataset:
    gold = _Side(reference, options)
    guesses = [_Side(each, options, gold) for each in predictions]
    if options.tokens is not None:
        gold.take_tokens(options.tokens)
    if any(side.ambiguous for side in (gold, *guesses)):
        items = (
            Item(gold.sentence(index), [each.sentence(index) for each in guesses])
            for index in range(len(gold.sentences))
        )
        return Dataset(items, {"tags"}, metrics={"potential"})
    sizes = list(map(len, gold.sentences))
    items = (
        Item(gold.batch(group[0], starts), [each.batch(group[0], starts) for each in guesses])
        for group, starts in grouped(range(len(sizes)), sizes.__getitem__)
    )
    return Dataset(items, {"tags"})


def _require_as_many(name: str, found: int, expected: int) -> None:
    if found != expected:
        raise InputError(f"{name} has {counted(found, 'sentence')}, but reference has {expected:,}")


def _answer(name: str, tag: object, separator: str | None) -> Answer:
    # A pair of a word and its tag, or a batch of sentences, must not pass for alternatives.
    if isinstance(tag := plain(tag), list | tuple):
        duty = (
            "a tag, a set of alternatives, a dict of their weights, or None; logits need id2label"
        )
        raise refusal(name, tag, duty)
    if type(tag) is int:
        raise InputError(f"{name}: the tag is a number; id2label gives the name of each")
    found = answer(tag, name)
    return split_alternatives(found, separator, name) if separator and type(found) is str else found


FORMAT = Format(read, {"tags", "spans", "ambiguity", "probabilities", "lists"})
