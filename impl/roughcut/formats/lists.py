"""Sentences given from Python: of tags, of label ids, or of a score for each label."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from typing import Any

from ..core.annotation import Annotation, Answer
from ..core.batch import Batch, grouped, with_gaps
from ..core.errors import InputError
from ..core.items import Dataset, Item
from ..core.messages import counted
from ..core.option_values import refusal
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spans import picked
from ..core.warnings import Warnings
from ..files.in_memory import RecordsInMemory
from ..tags.answers import answer
from .format import Format
from .jsonl_exports import is_pair
from .jsonl_records import kind_of
from .label_ids import LabelNames, are_strings, is_array, plain

NAME = "tags"
"""In the signature."""


class Lists(RecordsInMemory):
    """One argument of `roughcut.score`: a list of sentences, or one array."""

    def __init__(self, name: str, given: Any, warnings: Warnings) -> None:
        sentences = given if is_array(given) and given.ndim > 1 else listed(name, given)
        if len(sentences) and isinstance(sentences[0], str):
            duty = "a sentence: a list of tags. To score one sentence, wrap each argument in a list"
            raise refusal(f"{name}[0]", sentences[0], duty)
        if not is_array(sentences) and {*map(type, sentences)} != {list}:
            # An iterator can be read only once.
            sentences = [list(e) if isinstance(e, Iterator) else e for e in sentences]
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

    @property
    def is_blank(self) -> bool:
        return all(isinstance(each, list | tuple) and not each for each in self.sentences)


def words_of(tokens: object, sentences: int) -> list[list[Any]]:
    """The option `tokens`, for a reference of so many sentences."""
    given = listed("tokens", tokens, "a list of sentences of words")
    words = [
        listed(f"tokens[{at}]", plain(each), "a list of words") for at, each in enumerate(given)
    ]
    _require_as_many("tokens", len(words), sentences)
    return words


def listed(name: str, given: Any, duty: str = "a list of sentences, or a path") -> list[Any]:
    is_scalar = getattr(given, "ndim", None) == 0 or not isinstance(given, Iterable)
    if is_scalar or isinstance(given, str | bytes | Mapping | Set):
        raise refusal(name, plain(given), duty)
    return list(given)


@dataclass(slots=True, kw_only=True)
class _Masked(Annotation):
    """A sentence without its masked positions. A location still counts them."""

    kept: Callable[[], Sequence[int]]

    def location(self, position: int | None = None) -> str:
        return Annotation.location(self, None if position is None else self.kept()[position])


class _Side:
    """An argument whose every tag has been checked, against the reference if it is not that."""

    def __init__(self, given: Lists, options: Options, reference: "_Side | None" = None) -> None:
        self._given, self._reference, self._options = given, reference or self, options
        self._names = None if options.id2label is None else LabelNames(options.id2label)
        self._kept: Callable[[int], Sequence[int]]
        self._kept = reference._kept if reference else cache(self._unmasked)
        own = given.sentences
        self.tokens: list[list[str]] | None = None
        if reference:
            _require_as_many(given.name, len(own), len(reference.sentences))
        weighs = reference and options.asks_for_probabilities
        if self._names and weighs:
            rows = (picked(self._row(at), self._kept(at)) for at in range(len(own)))
            self._names.weigh_as_in(chain.from_iterable(rows))
        quick = None if options.alternatives or weighs else self._quickly(own)
        self.sentences: Sequence[Any] = quick or list(map(self._converted, range(len(own))))
        self.is_ambiguous: bool = not (quick or are_strings(*self.sentences))

    def sentence(self, index: int) -> Annotation:
        tags, source = self.sentences[index], f"{self._given.name}[{index}]"
        units = self.tokens[index] if self.tokens else len(tags)
        is_ambiguous = self.is_ambiguous and not are_strings(tags)
        kept = partial(self._kept, index)
        return _Masked(units, tags=tags, source=source, is_ambiguous=is_ambiguous, kept=kept)

    def batch(self, first: int, starts: Sequence[int]) -> Batch:
        tags = with_gaps(self.sentences[first : first + len(starts) - 1])
        return Batch(
            len(tags), tags=tags, starts=starts, as_read=lambda at: self.sentence(first + at)
        )

    def take_tokens(self, given: object) -> None:
        """A sentence has a word for each position, or only for those that are not masked."""
        self.tokens = words_of(given, len(self.sentences))
        for index, words in enumerate(self.tokens):
            name, scored, size = (
                f"tokens[{index}]",
                len(self.sentences[index]),
                len(self._row(index)),
            )
            if len(words) not in (scored, size):
                masked = f", or {scored:,} without the masked ones" * (scored < size)
                raise InputError(
                    f"{name} has {counted(len(words), 'word')}, "
                    f"but reference[{index}] has {counted(size, 'tag')}{masked}"
                )
            positions = range(scored) if len(words) == scored else self._kept(index)
            for position in positions:
                if not isinstance(words[position], str):
                    raise refusal(f"{name}[{position}]", words[position], "a string")
            self.tokens[index] = [str(words[position]) for position in positions]

    def _quickly(self, own: Any) -> Any:
        """Sound arrays, or lists of strings. None for the rest, whose errors need wording."""
        gold = self._reference._given.sentences
        if self._names and is_array(own):
            return self._names.tags_of(own, gold, self._options.ignore_index)
        if {*map(type, own)} != {list} or not are_strings(*own):
            return None
        if self._reference is self:
            return own
        is_whole = [*map(len, own)] == [*map(len, gold)] == [*map(len, self._reference.sentences)]
        return own if is_whole else None

    def _unmasked(self, index: int) -> list[int]:
        labels, ignored = self._row(index), self._options.ignore_index
        labels = labels if {*map(type, labels)} <= {int, str} else [*map(plain, labels)]
        return [at for at, each in enumerate(labels) if type(each) is not int or each != ignored]

    def _row(self, index: int) -> list[Any]:
        name, tags = f"{self._given.name}[{index}]", self._given.sentences[index]
        if type(tags) is not list:
            tags = listed(name, plain(tags), "a sentence: a list of tags")
        if self._reference is not self and len(tags) != (
            size := len(self._reference._given.sentences[index])
        ):
            raise InputError(
                f"{name} has {counted(len(tags), 'tag')}, but reference[{index}] has {size:,}"
            )
        return tags

    def _converted(self, index: int) -> list[Answer]:
        """One at a time, since logits as lists take ten times the memory of their array."""
        positions, given = self._kept(index), self._row(index)
        separator, is_prediction = self._options.alternatives, self is not self._reference
        tags = [*picked(given, positions)]

        def locate(at: int) -> str:
            return f"{self._given.name}[{index}][{positions[at]}]"

        try:
            if self._names:
                tags = self._names.tags(tags, locate, takes_scores=is_prediction)
            if separator or not are_strings(tags):
                return [_answer(locate(at), tag, separator) for at, tag in enumerate(tags)]
        except InputError as error:
            if not (is_prediction and self._options.skip_damaged):
                raise
            self._given.warnings.damaged(error, is_prediction=True)
            return [OUTSIDE] * len(positions)
        return tags


def read(reference: Lists, predictions: Sequence[Lists], options: Options) -> Dataset:
    gold = _Side(reference, options)
    guesses = [_Side(each, options, gold) for each in predictions]
    sides = [gold, *guesses]
    if options.tokens is not None:
        gold.take_tokens(options.tokens)
    sizes = list(map(len, gold.sentences))
    if any(side.is_ambiguous for side in sides):
        rows = ([side.sentence(index) for side in sides] for index in range(len(sizes)))
        return Dataset((Item(row[0], row[1:]) for row in rows), {"tags"}, metrics={"potential"})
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
    return answer(tag, name, separator)


FORMAT = Format(read, {"tags", "spans", "ambiguity", "probabilities", "lists"})
