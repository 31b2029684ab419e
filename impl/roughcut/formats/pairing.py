"""Bring together each input's record of the same sentence: by id if they have ids, or in order."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import Generic, NamedTuple, TypeVar

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.messages import quoted
from ..core.spelling import spelt
from ..files.source import Source

Content = TypeVar("Content")


class Record(NamedTuple, Generic[Content]):
    location: str
    id: str | None
    content: Content | InputError


def paired(
    sources: Sequence[Source],
    sides: Sequence[Iterator[Record[Content]]],
    emptied: Callable[[Content], Content] | None = None,
    *,
    id_name: str = "id",
) -> Iterator[list[Content]]:
    """The contents that belong together, the reference's first, and in the reference's order.

    What is missing from one is an error, since leaving it out would reward stopping early.
    """
    openings = [_opening(source, side) for source, side in zip(sources, sides, strict=True)]
    whole = [chain(opening, side) for opening, side in zip(openings, sides, strict=True)]
    if all(opening[-1].id is not None for opening in openings):
        rows = _by_id(sources, whole, id_name)
    else:
        rows = _in_order(sources, whole)
    for row in rows:
        if contents := undamaged([record.content for record in row], sources, emptied):
            yield contents


def undamaged(
    found: Sequence[Content | InputError],
    sources: Sequence[Source],
    emptied: Callable[[Content], Content] | None,
) -> list[Content]:
    """Nothing if the reference is damaged. A damaged prediction is the reference, `emptied`."""
    contents: list[Content] = []
    for each, source in zip(found, sources, strict=True):
        if not isinstance(each, InputError):
            contents.append(each)
        elif contents and emptied:
            source.warnings.damaged(each, is_prediction=True)
            contents.append(emptied(contents[0]))
        else:
            sources[0].warnings.damaged(each)
            return []
    return contents


def compare_tokens(
    gold: Annotation, guess: Annotation, source: Source, *, can_align: bool = True
) -> None:
    """A system may rewrite some words. If most are others, it may be another sentence."""
    pairs = list(zip(gold.tokens or (), guess.tokens or (), strict=True))
    differing = [at for at, (one, other) in enumerate(pairs) if one != other]
    location = guess.location(differing[0])
    unlike = sum(_are_unlike(*pairs[at]) for at in differing)
    words = ([set(each.split()) for each in pairs[at]] for at in differing)
    if any(one and other and (one < other or other < one) for one, other in words):
        cause = f"a token has more or fewer words than at {gold.location()}"
        raise InputError(f"{location}: {cause}; if the rows are spans, give them in JSON Lines")
    if unlike > 1 and 2 * unlike > len(pairs):
        advice = f", or use {spelt('align', True)}" * _start_alike(gold, guess)
        advice += ". To pair the tags all the same, leave out the words"
        raise InputError(
            f"{location}: most words differ from those at {gold.location()}; put the sentences in "
            f"one order{advice * can_align}"
        )
    message = "the token differs from the reference's; tags are paired by position"
    source.warnings.warn("rewritten-tokens", location, message, count=len(differing))


def advice_on_length(gold: Annotation, guess: Annotation) -> str:
    """For a prediction with more or fewer tags. Aligning needs words, and keeps their order."""
    if not (gold.tokens and guess.tokens):
        return "Give one tag for each token, none cut off or added, and the sentences in one order"
    if not _start_alike(gold, guess):
        return "Its words are others; give both sides the same sentences, in one order"
    return f"If the prediction has its own tokenisation, use {spelt('align', True)}"


def _start_alike(gold: Annotation, guess: Annotation) -> bool:
    """Whether the texts could be one, cut into other tokens and sentences."""
    from rapidfuzz.distance import LCSseq

    texts = ("".join(each.tokens or ()).casefold() for each in (gold, guess))
    shorter, longer = sorted(("".join(filter(str.isalnum, text)) for text in texts), key=len)
    shorter = shorter[:200]
    return 3 * LCSseq.similarity(shorter, longer[: len(shorter) * 5 // 4]) >= 2 * len(shorter)


def _are_unlike(word: str, other: str) -> bool:
    """Not if one may be the other's lower case or first piece, or stand for an unknown word."""
    word, other = (each.casefold().strip("#▁Ġġ") for each in (word, other))
    return word[:2] != other[:2] and word.isalnum() and other.isalnum()


def _opening(source: Source, side: Iterator[Record[Content]]) -> list[Record[Content]]:
    """The records up to the first that shows whether the file has ids."""
    records = []
    for record in side:
        records.append(record)
        if not isinstance(record.content, InputError):
            return records
        if not source.warnings.skip_damaged:
            raise record.content  # With no record read, skipping is no sound advice.
        if record.id is not None:
            return records
    if records:
        raise InputError(f"{records[0].content}; no record of this file can be read")
    raise source.error(None, "the file holds no records")


def _in_order(
    sources: Sequence[Source], sides: Sequence[Iterator[Record[Content]]]
) -> Iterator[Sequence[Record[Content]]]:
    ends = [source.location() for source in sources]
    for row in zip_longest(*sides):
        present = [record for record in row if record is not None]
        if len(present) < len(row):
            raise InputError(
                f"{ends[row.index(None)]}: the records end here, but there is another at "
                f"{present[0].location}"
            )
        gold = present[0]
        for guess in present[1:]:
            if gold.id is not None and guess.id is not None and gold.id != guess.id:
                raise InputError(
                    f"{guess.location}: the id is {quoted(guess.id)}, but {gold.location} has "
                    f"{quoted(gold.id)}. Records are paired in order unless all have ids"
                )
        ends = [record.location for record in present]
        yield present


def _by_id(
    sources: Sequence[Source], sides: Sequence[Iterator[Record[Content]]], id_name: str
) -> Iterator[Sequence[Record[Content]]]:
    reference, *predictions = (
        _Index(source, side, id_name, is_reference=source is sources[0])
        for source, side in zip(sources, sides, strict=True)
    )
    for key, gold in reference.records:
        yield [gold, *(prediction.take(key, gold.location) for prediction in predictions)]
    for error in reference.unidentified:
        sources[0].warnings.damaged(error)
    for prediction in predictions:
        extra = chain(prediction.passed.items(), prediction.records)
        for count, (key, record) in enumerate(extra, 1):
            if count > len(reference.unidentified):
                raise reference.lacks(key, record.location)


class _Index(Generic[Content]):
    """One input's records by id. It keeps only those that were passed in looking for another."""

    def __init__(
        self, source: Source, side: Iterator[Record[Content]], id_name: str, *, is_reference: bool
    ) -> None:
        self._source, self._id_name = source, id_name
        self.records = self._identified(side, is_reference)
        self.passed: dict[str, Record[Content]] = {}
        self.unidentified: list[InputError] = []
        """Records too damaged to show their ids. Each can account for one id that is missing."""

    def take(self, key: str, wanted_at: str) -> Record[Content]:
        if key in self.passed:
            return self.passed.pop(key)
        for other, record in self.records:
            if other == key:
                return record
            self.passed[other] = record
        if not self.unidentified:
            raise self.lacks(key, wanted_at)
        return Record(self._source.name, key, self.unidentified.pop(0))

    def lacks(self, key: str, wanted_at: str) -> InputError:
        cause = f"no record has the {self._id_name} {quoted(key)}, which is at {wanted_at}"
        return self._source.error(None, cause)

    def _identified(
        self, side: Iterator[Record[Content]], is_reference: bool
    ) -> Iterator[tuple[str, Record[Content]]]:
        seen = set()
        for record in side:
            if record.id is None:
                cause = f"{record.location}: the record has no {self._id_name}, unlike the first"
                error = (
                    record.content if isinstance(record.content, InputError) else InputError(cause)
                )
                if not self._source.warnings.skip_damaged:
                    self._source.warnings.damaged(error, is_prediction=not is_reference)
                self.unidentified.append(error)
            elif record.id in seen:
                raise InputError(
                    f"{record.location}: an earlier record has the same {self._id_name}, "
                    f"{quoted(record.id)}, so the records cannot be paired"
                )
            else:
                seen.add(record.id)
                yield record.id, record
