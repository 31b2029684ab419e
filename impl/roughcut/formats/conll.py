"""CoNLL columns: tags in one file that holds both sides, or in a file for each."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count, zip_longest
from operator import ne

from ..core.errors import InputError
from ..core.messages import counted, quoted
from ..files.source import Source
from ..scoring.passages import TaggedSentence
from .answers import split_alternatives
from .columns import Rows
from .conll_layout import surveyed
from .reading import Reading

Side = Iterator[TaggedSentence | InputError]

_NUMBERING = re.compile("[0-9]+(?:[-.][0-9]+)?")


def read(
    reference: Source, predictions: Sequence[Source], reading: Reading
) -> Iterator[list[TaggedSentence]]:
    """Each sentence's reference and predictions, paired by position."""
    if reading.alone:
        return _both_sides(reference, reading)
    sides = [_side(source, reading, is_reference=False) for source in predictions]
    return _in_step([_side(reference, reading, is_reference=True), *sides], reference, predictions)


def read_apart(
    reference: Source, predictions: Sequence[Source], reading: Reading
) -> list[list[TaggedSentence]]:
    """Each file's sentences, however many. None may be damaged: it has no known counterpart."""
    sides: list[list[TaggedSentence]] = []
    for source in (reference, *predictions):
        sides.append([])
        leading: list[list[list[str]]] = []
        for sentence in _side(source, reading, is_reference=source is reference, leading=leading):
            if isinstance(sentence, InputError):
                raise sentence
            sides[-1].append(sentence)
        if column := _token_column(leading):
            message = f"column 1 looks like numbers or ids, so column {column + 1} is aligned"
            source.warnings.warn("token-column", sides[-1][0].location(), message)
            for sentence, columns in zip(sides[-1], leading, strict=True):
                sentence.tokens = columns[column]
    return sides


def _token_column(leading: Sequence[Sequence[Sequence[str]]]) -> int:
    """The first that holds words. Any two files would agree on the numbers of their tokens."""
    for index, column in enumerate(zip(*leading, strict=True)):
        is_numbers = all(_NUMBERING.fullmatch(cell) for cells in column for cell in cells)
        is_id = all(len(set(cells)) == 1 for cells in column) and max(map(len, column)) > 1
        if not is_numbers and not is_id:
            return index
    return 0


def _side(
    source: Source,
    reading: Reading,
    *,
    is_reference: bool,
    leading: list[list[list[str]]] | None = None,
) -> Side:
    """One file's sentences, with its fault in place of each that is damaged.

    `leading` is given each sentence's columns before that of the tags.
    """
    column = (reading.columns or (-1, -1))[not is_reference]
    index = None
    for rows in surveyed(source, reading, ["reference" if is_reference else "prediction"]):
        if isinstance(rows, InputError):
            yield rows
            continue
        if index is None:
            index = _index(column, rows, source)
        if leading is not None:
            leading.append([rows.column(each) for each in range(index)])
        tokens = rows.column(0) if index else None
        sentence = TaggedSentence(source.name, rows.line, tokens, rows.column(index))
        yield _split(sentence, reading.alternatives) if reading.alternatives else sentence


def _both_sides(source: Source, reading: Reading) -> Iterator[list[TaggedSentence]]:
    indices: list[int] = []
    for rows in surveyed(source, reading, ["reference", "prediction"]):
        if isinstance(rows, InputError):
            source.warnings.damaged(rows)
            continue
        indices = indices or [_index(each, rows, source) for each in reading.columns or (-2, -1)]
        tokens = rows.column(0) if min(indices) else None
        pair = [TaggedSentence(source.name, rows.line, tokens, rows.column(i)) for i in indices]
        if not reading.alternatives:
            yield pair
        elif split := _whole([_split(each, reading.alternatives) for each in pair], [source] * 2):
            yield split


def _in_step(
    sides: Sequence[Side], reference: Source, predictions: Sequence[Source]
) -> Iterator[list[TaggedSentence]]:
    sources = [reference, *predictions]
    last: list[TaggedSentence] = []
    for found in zip_longest(*sides):
        if None in found:
            raise _ends_early(found, sources, last)
        if not (row := _whole(found, sources)):
            continue
        gold = row[0]
        for guess, source in zip(row[1:], predictions, strict=True):
            if len(guess.tags) != len(gold.tags) or guess.tokens != gold.tokens:
                _compare_tokens(gold, guess, source)
        yield (last := row)


def _whole(
    found: Sequence[TaggedSentence | InputError], sources: Sequence[Source]
) -> list[TaggedSentence]:
    """The sentences, or none if one is damaged: all systems are scored on the same ones."""
    row = [each for each in found if type(each) is TaggedSentence]
    if len(row) == len(found):
        return row
    sources[0].warnings.damaged(next(each for each in found if isinstance(each, InputError)))
    return []


def _compare_tokens(gold: TaggedSentence, guess: TaggedSentence, source: Source) -> None:
    differing = list(compress(count(), map(ne, gold.tokens or (), guess.tokens or ())))
    if len(gold.tags) != len(guess.tags):
        parting = differing[0] if differing else min(len(gold.tags), len(guess.tags))
        raise InputError(
            f"{guess.location(parting)}: out of step with {gold.location(parting)}: "
            "this sentence has "
            f"{counted(len(guess.tags), 'token')} in the prediction and {len(gold.tags):,} in the "
            "reference. If the prediction has its own tokenisation, use --align"
        )
    if differing:
        message = "the token differs from the reference's; tags are paired by position"
        source.warnings.warn(
            "rewritten-tokens", guess.location(differing[0]), message, count=len(differing)
        )


def _ends_early(
    found: Sequence[TaggedSentence | InputError | None],
    sources: Sequence[Source],
    last: Sequence[TaggedSentence],
) -> InputError:
    ended = found.index(None)
    end = last[ended].location(len(last[ended].tags) - 1) if last else sources[ended].location()
    other = next(each for each in found if each is not None)
    start = other if isinstance(other, InputError) else other.location()
    return InputError(f"{end}: the tokens end here, but another sentence starts at {start}")


def _split(sentence: TaggedSentence, separator: str) -> TaggedSentence | InputError:
    tags = list(sentence.tags)
    for position, tag in enumerate(tags):
        if isinstance(tag, str) and separator in tag:
            try:
                tags[position] = split_alternatives(tag, separator, sentence.location(position))
            except InputError as error:
                return error
            sentence.is_ambiguous |= not isinstance(tags[position], str)
    sentence.tags = tags
    return sentence


def _index(column: int, rows: Rows, source: Source) -> int:
    if abs(column) <= rows.width:
        return column - 1 if column > 0 else rows.width + column
    line = quoted(" ".join(rows.cells[: rows.width]))
    if column != -2:
        raise source.error(rows.line, f"there is no column {column} in {line}")
    raise source.error(
        rows.line,
        f"only 1 column in {line}. A file scored alone needs the reference and the prediction "
        "in its last two columns, separated by spaces or tabs",
    )
