"""CoNLL columns: tags in one file that holds both sides, or in a file for each.

One rule finds each side among a table's columns and among a record's keys. A name tells by a word
such as `gold`, `true`, `reference` or `target`; or `pred`, `guess`, `system`, `output` or `hat`.
A side that no name tells is the only field left after these are passed over:

1. those without tags, unless called `tag`, `label`, `ner`, `spans`, `entities` or the like
2. those called `pos` or `chunk`, and those with none of the other side's types
3. for the prediction, copies of the reference's fields; for the reference, those with only `O`

Without names, the last of several layers is scored, and a file alone has the reference first. A
prediction that repeats the reference, or has none of its labels, is refused if another field
could be meant. So are marks and types in two fields.

Rows must be all the tokens of one run, in order. So these are refused: token numbers that skip or
go back, a sentence id that returns, many spans that never begin, no row with `O` on both sides, a
`model` or `seed` that changes, a span in each row, and pieces or padding: `##ing`, `[PAD]`.

Unless an option says otherwise:

- Spaces and tabs, commas or semicolons separate the cells, whichever makes the lines equally wide.
- The header is the first line with known names. A title may be above it.
- The words are under `token` or `word`, or in the first column that is not tags, numbers or ids.
- A sentence also ends where `sentence_id`, `doc_id` or the like changes, and an empty cell
  continues it. In a file with no blank line, any ids or token numbers that start again serve too.

Cells may be quoted, but must stay on one line. They may hold spaces unless spaces separate them.
An empty cell is `O` if a prediction's own file has span tags and no `O`, or if neither side has an
`O` and they agree on some tag. Else it could mean "accepted", and needs `--map =O`. GermEval 2014
needs `--columns 3,3`, and CoNLL-2012 `--columns 11,11`; its coreference and nested brackets
are refused.

A token can start with `#`, so such a line is a comment only if it is like `# name = value` or `#
newdoc`, or the rows are numbered, or it comes before a sentence and is unlike a row. `-DOCSTART-`,
`#begin document`, `#end document` and conlleval's `-X-` are blank lines. An unusual title above
plain labels can pass for a token: use `--header`.
"""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from ..core.annotation import Annotation
from ..core.batch import Batch
from ..core.errors import InputError, caught
from ..core.items import ABSENT, Dataset, Item
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..files.source import Source
from ..tags.answers import split_alternatives
from .columns import Rows
from .conll_layout import Layout
from .fields import ROLES
from .format import Format, Writer
from .in_step import StepCheck
from .pairing import of_both_sides, require_one_order, require_rising, undamaged
from .token_rows import omits_o

_ENDS_IN_A_TAG = re.compile(r"^(?!#)\S+[ \t](?:.*[ \t])?(?:O|[BI]-[\w-]+)\s*$")
_LAYOUT = {"header", "columns", "token_column", "sentence_column", "delimiter"}


def read(reference: Source, predictions: Sequence[Source] | None, options: Options) -> Dataset:
    """Sentences are paired by position, unless they are to be aligned."""
    return Dataset(_items(reference, predictions, options), {"tags"})


def recognises(opening: str) -> bool:
    lines = [line for line in opening[:2_000].splitlines()[:20] if line.strip()]
    return 2 * sum(bool(_ENDS_IN_A_TAG.match(line)) for line in lines) > len(lines)


def sentences(layout: Layout, options: Options) -> Iterator[list[Any]]:
    """For each sentence or batch, each side that the file has, or its error if it is damaged."""
    blanks = [omits_o(each) and "" not in options.label_map for each in layout.choice.sides]
    for rows in layout.sentences:
        if isinstance(rows, InputError):
            yield [rows] * len(blanks)
            continue
        found = [_annotation(rows, layout, *each) for each in zip(layout.tags, blanks, strict=True)]
        yield (
            [caught(_split, each, options.alternatives) for each in found]
            if options.alternatives
            else found
        )


def _items(
    reference: Source, predictions: Sequence[Source] | None, options: Options
) -> Iterator[Item]:
    if predictions == []:
        for pair in sentences(Layout(reference, options, ROLES), options):
            if pair[0] is pair[1]:
                raise of_both_sides(pair[0], reference)
            if pair := undamaged(pair, [reference] * 2, Annotation.emptied):
                yield Item(pair[0], pair[1:])
        return
    sources, layout = [reference, *(predictions or ())], Layout(reference, options, ROLES[:1])
    others = [Layout(each, options, ROLES[1:], layout.choice) for each in sources[1:]]
    checks, last = [StepCheck() for _ in others], list[Any]()
    for found in _abreast([sentences(each, options) for each in (layout, *others)]):
        if options.align:
            for error in filter(InputError.__instancecheck__, found):
                raise error  # It has no known counterpart, to be left out with it.
            yield Item(found[0] or ABSENT, [each or ABSENT for each in found[1:]])
        elif None in found:
            raise _ends_early(found, sources, last)
        elif sides := undamaged(found, sources, Annotation.emptied):
            gold, *guesses = last = sides
            for guess, check, source in zip(guesses, checks, sources[1:], strict=True):
                for one, other in _rewritten(gold, guess) if guess.units != gold.units else ():
                    check.require(one, other, source)
            yield Item(gold, guesses, size=len(gold.tags))
    for each, source in zip(others, sources[1:], strict=True):
        if not (layout.words and each.words):
            expected, given = ([*own.table.sentence_ids.values()] for own in (layout, each))
            require_one_order(expected, given, source)
            require_rising([expected], given, source)


def _annotation(rows: Rows, layout: Layout, column: int, has_blanks: bool) -> Annotation:
    tags, starts, lines, source = rows.column(column), rows.starts, rows.lines, layout.table.source
    tags = [tag or OUTSIDE for tag in tags] if has_blanks else tags
    tokens = rows.column(layout.words.index) if layout.words else None
    if not starts:
        units = tokens or len(tags)
        return Annotation(units, tags=tags, source=source.name, line=rows.line, lines=lines)

    def sentence(index: int) -> Annotation:
        start, end = starts[index], starts[index + 1] - 1
        units = tokens[start:end] if tokens else end - start
        return Annotation(units, tags=tags[start:end], source=source.name, line=lines[index])

    return Batch(tokens or len(tags), tags=tags, starts=starts, as_read=sentence)


def _split(sentence: Annotation, separator: str) -> Annotation:
    tags: list[Any] = list(sentence.tags)
    for position, tag in enumerate(tags):
        if separator in tag:
            tags[position] = split_alternatives(tag, separator, sentence.location(position))
            sentence.is_ambiguous |= not isinstance(tags[position], str)
    sentence.tags = tags
    return sentence


def _abreast(sides: Sequence[Iterator[list[Any]]]) -> Iterator[list[Any]]:
    """Each side's next batch, if their sentences are as long; if not, its next sentence or None."""
    queues = [(deque[Any](), side) for side in sides]
    while any(found := [own.popleft() if own else next(side, [None])[0] for own, side in queues]):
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


def _ends_early(found: Sequence[Any], sources: Sequence[Source], last: Sequence[Any]) -> InputError:
    ended, other = found.index(None), next(filter(None, found))
    end = sources[ended].location()
    if last:
        end = last[ended].location(len(last[ended].tags) - 1 - isinstance(last[ended], Batch))
    start = other if isinstance(other, InputError) else other.location()
    return InputError(f"{end}: the tokens end here, but another sentence starts at {start}")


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


FORMAT = Format(
    read,
    {"tags", "spans", "ambiguity", "align"} | _LAYOUT,
    recognises,
    holds_both_sides=True,
    writer=Writer(".conll", _resolution),
    read_alone=lambda source, options: read(source, None, options),
)
