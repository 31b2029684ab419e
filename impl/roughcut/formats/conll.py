"""CoNLL columns: tags in one file that holds both sides, or in a file for each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, zip_longest
from operator import ne
from typing import Any

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import ABSENT, Dataset, Item
from ..core.messages import counted
from ..core.options import Options
from ..files.source import Source
from ..tags.answers import split_alternatives
from .conll_layout import surveyed
from .format import Format, Writer
from .pairing import undamaged

_ENDS_IN_A_TAG = re.compile(r"^(?!#)\S+[ \t](?:.*[ \t])?(?:O|[BI]-[\w-]+)\s*$")
_LAYOUT = {"header", "columns", "token_column", "sentence_column", "delimiter"}


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    """Sentences are paired by position, unless they are to be aligned."""
    sources = [reference, *predictions]
    if not predictions:
        return Dataset(_both_sides(reference, options), {"tags"})
    if options.align:
        sides = [list(_undamaged(_side(each, options, each is reference))) for each in sources]
        rows = zip_longest(*sides, fillvalue=ABSENT)
        return Dataset((Item(gold, guesses) for gold, *guesses in rows), {"tags"})
    return Dataset(_in_step(sources, options), {"tags"})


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


def _undamaged(sentences: Iterable[Annotation | InputError]) -> Iterator[Annotation]:
    """To be aligned, none may be damaged: it has no known counterpart."""
    for sentence in sentences:
        if isinstance(sentence, InputError):
            raise sentence
        yield sentence


def _side(
    source: Source, options: Options, is_reference: bool
) -> Iterator[Annotation | InputError]:
    """One file's sentences, with its fault in place of each that is damaged."""
    role = "reference" if is_reference else "prediction"
    sentences, (index,), words = surveyed(source, options, [role])
    for rows in sentences:
        if isinstance(rows, InputError):
            yield rows
            continue
        tags = rows.cells[index % rows.width :: rows.width]
        units = len(tags) if words is None else rows.cells[words :: rows.width]
        sentence = Annotation(units, tags=tags, source=source.name, line=rows.line)
        sentence.lines = rows.lines
        yield _split(sentence, options.alternatives) if options.alternatives else sentence


def _both_sides(source: Source, options: Options) -> Iterator[Item]:
    sentences, indices, words = surveyed(source, options, ["reference", "prediction"])
    for rows in sentences:
        if isinstance(rows, InputError):
            source.warnings.damaged(rows)
            continue
        columns = list(map(rows.column, indices))
        units = len(columns[0]) if words is None else rows.column(words)
        pair = [
            Annotation(units, tags=tags, source=source.name, line=rows.line, lines=rows.lines)
            for tags in columns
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


FORMAT = Format(
    read,
    {"tags", "spans", "ambiguity", "align"} | _LAYOUT,
    recognises,
    holds_both_sides=True,
    writer=Writer(".conll", _resolution),
    read_alone=lambda source, options: Dataset(_in_step([source], options), {"tags"}),
)
