"""CoNLL columns: tags in one file that holds both sides, or in a file for each.

With a header, a name says what its column holds, and so does a key in JSON. It is told by a word
such as these:

- `gold`, `true`, `reference`, `target`: the reference
- `pred`, `predicted`, `guess`, `system`, `output`, `hat`: the prediction
- `tag`, `label`, `ner`, `y`, `spans`, `entities`: the prediction, unless the column repeats the
  reference beside another column of tags
- `pos`, `chunk`, `score`, `prob`: something else

A side that no name tells is the only other column with tags. Without a header, a further column
with tags of the same types is refused, unless it is a copy of the reference just before the
prediction. So is such a column under any name, if the prediction repeats the reference. Alone, a
file without a header has the reference first, and is refused if a comment above says otherwise.
Marks and types in two columns are refused, as are token numbers out of order and a text repeated
for each `model` or `seed`. Without words, the sentence ids that two files share must come in one
order.

Unless an option says otherwise:

- The first line is a header if it has known names. A shorter title may be above it.
- The words are under `token` or `word`, or in the first column that is not numbers or ids.
- A sentence also ends where `sentence_id`, `doc_id` or the like changes, and an empty cell
  continues it. In a file with no blank line, ids in column 1 or token numbers that start again
  serve too.
- Spaces and tabs, commas or semicolons separate the cells.

Cells may be quoted, but must stay on one line. They may hold spaces unless spaces separate them.
An empty tag needs `--map =O`. A sentence or a span in each row is refused. GermEval 2014 needs
`--columns 3,3`, and CoNLL-2012 `--columns 11,11`; its coreference and nested brackets are refused.

A token can start with `#`, so such a line is a comment only if it is like `# name = value` or `#
newdoc`, or the rows are numbered, or it comes before a sentence and is unlike a row. `-DOCSTART-`,
`#begin document`, `#end document` and conlleval's `-X-` are blank lines. An unusual title above
plain labels can pass for a token: use `--header`.
"""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from ..core.annotation import Annotation
from ..core.batch import Batch
from ..core.errors import InputError
from ..core.items import ABSENT, Dataset, Item
from ..core.messages import counted, quoted
from ..core.options import Options
from ..files.source import Source
from ..tags.answers import split_alternatives
from .columns import Rows
from .conll_layout import Layout, surveyed
from .format import Format, Writer
from .pairing import advice_on_length, compare_tokens, undamaged

_ENDS_IN_A_TAG = re.compile(r"^(?!#)\S+[ \t](?:.*[ \t])?(?:O|[BI]-[\w-]+)\s*$")
_LAYOUT = {"header", "columns", "token_column", "sentence_column", "delimiter"}


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    """Sentences are paired by position, unless they are to be aligned."""
    sources = [reference, *predictions]
    if not predictions:
        return Dataset(_both_sides(reference, options), {"tags"})
    if options.align:
        layouts = zip(sources, _layouts(sources, options), strict=True)
        rows = _abreast([_undamaged(_side(*each, options)) for each in layouts])
        items = (Item(gold or ABSENT, [each or ABSENT for each in rest]) for gold, *rest in rows)
        return Dataset(items, {"tags"})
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


def _layouts(sources: Sequence[Source], options: Options) -> list[Layout]:
    gold = surveyed(sources[0], options, ["reference"])
    layouts = [gold, *(surveyed(each, options, ["prediction"], gold) for each in sources[1:])]
    if all(each.has_words for each in layouts):  # Then the words show the order.
        for each in layouts:
            each.table.sentence_ids = None
    return layouts


def sentences(source: Source, options: Options, role: str) -> Iterator[Annotation | InputError]:
    """One at a time, for a side whose counterpart is in another format."""
    for each in _side(source, surveyed(source, options, [role]), options):
        if isinstance(each, Batch):
            yield from map(each.as_read, range(len(each.starts) - 1))
        else:
            yield each


def _side(source: Source, layout: Layout, options: Options) -> Iterator[Annotation | InputError]:
    """One file's sentences, with its error in place of each that is damaged."""
    sentences, (index,), words, *_ = layout
    for rows in sentences:
        if isinstance(rows, InputError):
            yield rows
            continue
        sentence = _annotation(rows, index, words, source)
        yield _split(sentence, options.alternatives) if options.alternatives else sentence


def _both_sides(source: Source, options: Options) -> Iterator[Item]:
    sentences, indices, words, *_ = surveyed(source, options, ["reference", "prediction"])
    for rows in sentences:
        if isinstance(rows, InputError):
            source.warnings.damaged(rows)
            continue
        pair = [_annotation(rows, index, words, source) for index in indices]
        if options.alternatives:
            pair = undamaged(
                [_split(each, options.alternatives) for each in pair],
                [source] * 2,
                Annotation.emptied,
            )
        if pair:
            yield Item(pair[0], pair[1:])


def _annotation(rows: Rows, column: int, words: int | None, source: Source) -> Annotation:
    tags, starts, lines = rows.column(column), rows.starts, rows.lines
    tokens = None if words is None else rows.column(words)
    if not starts:
        units = tokens or len(tags)
        return Annotation(units, tags=tags, source=source.name, line=rows.line, lines=lines)

    def sentence(index: int) -> Annotation:
        start, end = starts[index], starts[index + 1] - 1
        units = tokens[start:end] if tokens else end - start
        return Annotation(units, tags=tags[start:end], source=source.name, line=lines[index])

    return Batch(tokens or len(tags), tags=tags, starts=starts, as_read=sentence)


def _in_step(sources: Sequence[Source], options: Options) -> Iterator[Item]:
    last: Sequence[Any] = ()
    layouts = _layouts(sources, options)
    for found in _abreast([_side(*each, options) for each in zip(sources, layouts, strict=True)]):
        if None in found:
            raise _ends_early(found, sources, last)
        if sentences := undamaged(found, sources, Annotation.emptied):
            gold, *guesses = last = sentences
            for guess, source in zip(guesses, sources[1:], strict=True):
                if guess.units != gold.units:
                    for pair in _rewritten(gold, guess):
                        _compare_tokens(*pair, source)
            yield Item(gold, guesses, size=len(gold.tags))
    for layout, source in zip(layouts[1:], sources[1:], strict=True):
        if not (layouts[0].has_words and layout.has_words):
            _require_one_order(layouts[0].table.sentence_ids, layout.table.sentence_ids, source)


def _require_one_order(gold: list[str] | None, guess: list[str] | None, source: Source) -> None:
    """Only the ids that both have count, since each file may number its sentences its own way."""
    shared = {*(gold or ())} & {*(guess or ())}
    orders = (dict.fromkeys(filter(shared.__contains__, ids or ())) for ids in (gold, guess))
    for expected, found in zip(*orders, strict=True):
        if expected != found and 2 * len(shared) > len({*(guess or ())}):
            raise source.error(
                None,
                f"sentence {quoted(found)} comes before {quoted(expected)}, unlike in the "
                "reference; put the sentences in one order, or remove ids that mean nothing",
            )


def _abreast(sides: Sequence[Iterator[Annotation | InputError]]) -> Iterator[list[Any]]:
    """Each side's next batch, if their sentences are as long; if not, its next sentence or None."""
    queues = [(deque[Any](), side) for side in sides]
    while True:
        found = [own.popleft() if own else next(side, None) for own, side in queues]
        if not any(found):
            return
        starts = [each.starts if isinstance(each, Batch) else None for each in found]
        if starts.count(starts[0]) < len(starts):
            for side, each in enumerate(found):
                if isinstance(each, Batch):
                    found[side], *rest = map(each.as_read, range(len(each.starts) - 1))
                    queues[side][0].extend(rest)
        yield found


def _rewritten(gold: Annotation, guess: Annotation) -> list[tuple[Annotation, Annotation]]:
    """The sentences whose tokens may differ."""
    if not (isinstance(gold, Batch) and isinstance(guess, Batch)):
        return [(gold, guess)]
    differing = compress(count(), map(ne, gold.tokens or (), guess.tokens or ()))
    indices = dict.fromkeys(bisect_right(gold.starts, position) - 1 for position in differing)
    return [(gold.as_read(index), guess.as_read(index)) for index in indices]


def _compare_tokens(gold: Annotation, guess: Annotation, source: Source) -> None:
    differing = list(compress(count(), map(ne, gold.tokens or (), guess.tokens or ())))
    if len(gold.tags) != len(guess.tags):
        parting = differing[0] if differing else min(len(gold.tags), len(guess.tags))
        raise InputError(
            f"{guess.location(parting)}: out of step with {gold.location(parting)}: "
            "this sentence has "
            f"{counted(len(guess.tags), 'token')} in the prediction and {len(gold.tags):,} in the "
            f"reference. {advice_on_length(gold, guess)}"
        )
    if differing:
        compare_tokens(gold, guess, source)


def _ends_early(
    found: Sequence[Annotation | InputError | None],
    sources: Sequence[Source],
    last: Sequence[Annotation],
) -> InputError:
    ended = found.index(None)
    end = sources[ended].location()
    if last:
        gap = isinstance(last[ended], Batch)
        end = last[ended].location(len(last[ended].tags) - 1 - gap)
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
