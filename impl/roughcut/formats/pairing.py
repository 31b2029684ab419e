"""Bring together each input's record of the same sentence: by id if they have ids, or in order."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from os.path import commonprefix
from typing import Any, Generic, NamedTuple, TypeVar

from ..core.errors import InputError
from ..core.messages import counted, quoted
from ..files.source import Source

Content = TypeVar("Content")

_RECORDS_TO_KEEP, _STRAYS_TO_SEEK = 4_000, 40


class CountError(InputError):
    """One side has more records than another."""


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
    has_ids = all(opening[-1].id is not None for opening in openings)
    for row in _by_id(sources, whole, id_name) if has_ids else _in_order(sources, whole):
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


def of_both_sides(error: InputError, source: Source) -> InputError:
    """The damage may be the system's, so leaving the record out could hide its mistakes."""
    reason = ". The record holds the prediction too, so it cannot be skipped"
    return InputError(f"{error}{reason * source.warnings.skip_damaged}")


def require_one_order(gold: Sequence[str], guess: Sequence[str], source: Source) -> None:
    """For sides that are paired in order.

    Only the ids that both have count, since each file may number its sentences its own way.
    """
    shared = {*gold} & {*guess}
    orders = (dict.fromkeys(filter(shared.__contains__, ids)) for ids in (gold, guess))
    for expected, found in zip(*orders, strict=True):
        if expected != found and 2 * len(shared) > len({*guess}):
            raise source.error(
                None,
                f"sentence {quoted(found)} comes before {quoted(expected)}, unlike in the "
                "reference; put the sentences in one order, or remove ids that mean nothing",
            )


def require_rising(gold: Iterable[Sequence[str]], guess: Sequence[str], source: Source) -> None:
    """What numbers a prediction's sentences must count up, or else run as in the reference."""
    found = varying(guess)
    if len(found) > 1 and all(each.isdecimal() and len(each) < 10 for each in found):
        numbers = [*map(int, found)]
        # So close together, lengths or timings would repeat.
        is_dense = max(numbers) - min(numbers) < max(len(found), len(found) ** 2 // 10)
        if is_dense and len({*numbers}) == len(found) and found not in map(varying, gold):
            rising = [name for _, name in sorted(zip(numbers, guess, strict=True))]
            require_one_order(rising, guess, source)


def varying(texts: Sequence[str]) -> list[str]:
    """Without the template that they were put in, such as a prompt.

    >>> varying(["request-9.txt", "request-10.txt"])
    ['9', '10']
    """
    start, end = (len(commonprefix([each[::step] for each in texts])) for step in (1, -1))  # noqa: RUF071
    return [each[start : len(each) - end] for each in texts]


class OrderCheck:
    """Whether answers that do not quote their text fit other records better than their own."""

    def __init__(self) -> None:
        self._records: list[Container[Any]] = []
        self._strays: dict[tuple[Any, ...], str] = {}
        self._whole: dict[tuple[Any, ...], str] = {}
        """All the strings of a record that lacks several of them."""

        self._fitting = 0

    @property
    def is_open(self) -> bool:
        return len(self._records) < _RECORDS_TO_KEEP

    def add(self, record: Container[Any], answers: Sequence[Sequence[Any]], location: str) -> None:
        """An answer has one or two parts, and fits a record that holds them."""
        self._records.append(record)
        strays = [tuple(parts) for parts in answers if not all(map(record.__contains__, parts))]
        if len(self._strays) < _STRAYS_TO_SEEK:
            self._fitting += len(answers) - len(strays)
            self._strays |= {each: self._strays.get(each, location) for each in strays}
        if isinstance(record, str) and len({*strays}) > 1 and len(self._whole) < _STRAYS_TO_SEEK:
            self._whole[tuple(chain.from_iterable(answers))] = location

    def require(self) -> None:
        most = max(3, self._fitting + 1, len(self._strays) // 5)
        for strays, least in (self._whole, 2), (self._strays, most):
            moved = [
                location
                for parts, location in (strays.items() if len(strays) >= least else ())
                if any(all(map(each.__contains__, parts)) for each in self._records)
            ]
            if len(moved) >= least:
                raise InputError(
                    f"{moved[0]}: this answer and others fit another record, and not their own; "
                    "put the records in one order, or confirm it by giving each its 'text'"
                )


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
    for count, row in enumerate(zip_longest(*sides)):
        present = [record for record in row if record is not None]
        if len(present) < len(row):
            short, long = row.index(None), row.index(present[0])
            total = count + 1 + sum(1 for _ in sides[long])
            raise CountError(
                f"{ends[short]}: the records end here, but there is another at "
                f"{present[0].location}. {sources[short].name} has {counted(count, 'record')}, "
                f"and {sources[long].name} has {total:,}"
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
    """Only the records that were passed in looking for another are kept."""
    passed: list[dict[str | None, Record[Content]]] = [{} for _ in sides]
    # A record too damaged to show its id can account for one id that is missing.
    nameless: list[list[InputError]] = [[] for _ in sides]

    def identified(side: int) -> Iterator[Record[Content]]:
        seen, warnings = set(), sources[side].warnings
        for record in sides[side]:
            if record.id in seen:
                cause = f"an earlier record has the same {id_name}, {quoted(str(record.id))}"
                raise InputError(f"{record.location}: {cause}, so the records cannot be paired")
            if record.id is not None:
                seen.add(record.id)
                yield record
                continue
            error = InputError(f"{record.location}: the record has no {id_name}, unlike the first")
            nameless[side] += [record.content if isinstance(record.content, InputError) else error]
            if not warnings.skip_damaged:
                warnings.damaged(nameless[side][-1], is_prediction=side > 0)

    def lacks(side: int, record: Record[Content]) -> InputError:
        cause = f"no record has the {id_name} {quoted(str(record.id))}, which is at"
        advice = "give every record, even an empty one, or remove ids that mean nothing"
        return sources[side].error(None, f"{cause} {record.location}; {advice}")

    def taken(side: int, gold: Record[Content]) -> Record[Content]:
        while gold.id not in passed[side] and (record := next(records[side], None)):
            passed[side][record.id] = record
        if gold.id not in passed[side] and not nameless[side]:
            raise lacks(side, gold)
        return passed[side].pop(gold.id, None) or gold._replace(content=nameless[side].pop(0))

    records, others = [*map(identified, range(len(sides)))], range(1, len(sides))
    for gold in records[0]:
        yield [gold, *(taken(side, gold) for side in others)]
    for error in nameless[0]:
        sources[0].warnings.damaged(error)
    for side in others:
        for extra in islice(chain(passed[side].values(), records[side]), len(nameless[0]), None):
            raise lacks(0, extra)
