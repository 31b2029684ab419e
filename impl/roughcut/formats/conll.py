"""CoNLL columns: tags in one file that holds both sides, or in a file for each."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count, zip_longest
from operator import ne
from typing import Any

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import ABSENT, Dataset, Item
from ..core.messages import counted, quoted
from ..core.options import Options
from ..files.source import Source
from ..tags.answers import split_alternatives
from .columns import Rows
from .conll_layout import surveyed
from .format import Format, Writer
from .pairing import undamaged

_ENDS_IN_A_TAG = re.compile(r"^(?!#)\S+[ \t](?:.*[ \t])?(?:O|[BI]-[\w-]+)\s*$")
_NUMBERING = re.compile("[0-9]+(?:[-.][0-9]+)?")


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    """Sentences are paired by position, unless they are to be aligned."""
    sources = [reference, *predictions]
    if not predictions:
        return Dataset(_both_sides(reference, options), {"tags"})
    if options.align:
        sides = [_with_words(source, options, source is reference) for source in sources]
        rows = zip_longest(*sides, fillvalue=ABSENT)
        return Dataset((Item(gold, guesses) for gold, *guesses in rows), {"tags"})
    return Dataset(_in_step(sources, options), {"tags"})


def _read_alone(source: Source, options: Options) -> Dataset:
    return Dataset([Item(each, []) for each in _with_words(source, options, True)], {"tags"})


def recognises(opening: str) -> bool:
    lines = [line for line in opening[:2_000].splitlines()[:20] if line.strip()]
    return 2 * sum(bool(_ENDS_IN_A_TAG.match(line)) for line in lines) > len(lines)


def _resolution(
    reference: Annotation, tags: Sequence[str | None], options: Options
) -> Iterator[str]:
    """With the reference, since an input that holds both sides cannot serve as one."""
    answers = [
        each if isinstance(each, str) else (options.alternatives or "").join(each or ())
        for each in reference.tags
    ]
    columns = filter(None, [reference.tokens, answers, list(map(str, tags))])
    yield from map("\t".join, zip(*columns, strict=True))
    yield ""


def _with_words(source: Source, options: Options, is_reference: bool) -> list[Annotation]:
    """A file's sentences. To be aligned, none may be damaged: it has no known counterpart."""
    sentences = []
    leading: list[list[list[str]]] = []
    for sentence in _side(source, options, is_reference, leading):
        if not isinstance(sentence, InputError):
            sentences.append(sentence)
        elif options.align:
            raise sentence
        else:
            source.warnings.damaged(sentence)
    if column := _token_column(leading):
        message = f"column 1 looks like numbers or ids, so column {column + 1} gives the words"
        source.warnings.warn("token-column", sentences[0].location(), message)
        for sentence, columns in zip(sentences, leading, strict=True):
            sentence.units = columns[column]
    return sentences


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
    options: Options,
    is_reference: bool,
    leading: list[list[list[str]]] | None = None,
) -> Iterator[Annotation | InputError]:
    """One file's sentences, with its fault in place of each that is damaged.

    `leading` is given each sentence's columns before that of the tags.
    """
    column = (options.columns or (-1, -1))[not is_reference]
    index = None
    for rows in surveyed(source, options, ["reference" if is_reference else "prediction"]):
        if isinstance(rows, InputError):
            yield rows
            continue
        if index is None:
            index = _index(column, rows, source)
        if leading is not None:
            leading.append([rows.column(each) for each in range(index)])
        tags = rows.cells[index :: rows.width]
        units = rows.cells[:: rows.width] if index else len(tags)
        sentence = Annotation(units, tags=tags, source=source.name, line=rows.line)
        yield _split(sentence, options.alternatives) if options.alternatives else sentence


def _both_sides(source: Source, options: Options) -> Iterator[Item]:
    indices: list[int] = []
    for rows in surveyed(source, options, ["reference", "prediction"]):
        if isinstance(rows, InputError):
            source.warnings.damaged(rows)
            continue
        indices = indices or [_index(each, rows, source) for each in options.columns or (-2, -1)]
        columns = list(map(rows.column, indices))
        units = rows.column(0) if min(indices) else len(columns[0])
        pair = [
            Annotation(units, tags=tags, source=source.name, line=rows.line) for tags in columns
        ]
        if options.alternatives:
            pair = undamaged([_split(each, options.alternatives) for each in pair], source)
        if pair:
            yield Item(pair[0], pair[1:])


def _in_step(sources: Sequence[Source], options: Options) -> Iterator[Item]:
    last: Sequence[Any] = ()
    sides: list[Any] = [_side(source, options, source is sources[0]) for source in sources]
    for found in zip_longest(*sides):
        for sentence in found:
            if type(sentence) is not Annotation:
                if None in found:
                    raise _ends_early(found, sources, last)
                undamaged(found, sources[0])
                break
        else:
            last = found
            gold, guesses = found[0], found[1:]
            for side, guess in enumerate(guesses, 1):
                if guess.units != gold.units:
                    _compare_tokens(gold, guess, sources[side])
            yield Item(gold, guesses, size=len(gold.tags))


def _compare_tokens(gold: Annotation, guess: Annotation, source: Source) -> None:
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
    found: Sequence[Annotation | InputError | None],
    sources: Sequence[Source],
    last: Sequence[Annotation],
) -> InputError:
    ended = found.index(None)
    end = last[ended].location(len(last[ended].tags) - 1) if last else sources[ended].location()
    other = next(each for each in found if each is not None)
    start = other if isinstance(other, InputError) else other.location()
    return InputError(f"{end}: the tokens end here, but another sentence starts at {start}")


def _split(sentence: Annotation, separator: str) -> Annotation | InputError:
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


FORMAT = Format(
    read,
    {"tags", "spans", "ambiguity", "align", "header", "columns"},
    recognises,
    holds_both_sides=True,
    writer=Writer(".conll", _resolution),
    read_alone=_read_alone,
)
