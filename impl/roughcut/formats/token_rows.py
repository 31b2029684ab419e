"""Make sure that a table's rows are all the tokens of one run, in order."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from operator import eq, lt

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from ..files.source import Source
from .columns import ONE_SENTENCE_A_LINE, Rows, Table, are_ids
from .fields import OF_TAGS, ONE_RUN, SPAN_TAG, Choice, Field

_WHOLE = re.compile("[0-9]{1,9}")
_ROWS_TO_TELL = 20
_CONFIRM = "If these are all the tokens, in order, confirm it with"


def require_tokens(
    table: Table,
    sample: Sequence[Rows],
    words: Field | None,
    choice: Choice,
    gold: Choice | None,
    options: Options,
) -> None:
    tags = choice.sides[0]
    for separator in filter("".join(tags.cells).__contains__, " ,;|"):
        pairs = zip(tags.cells, words.cells if words else (), strict=False)
        sizes = [(own.count(separator), w.count(" ") or w.count(separator)) for own, w in pairs]
        # Not all rows need agree, since a token may be the separator.
        alike = [own == other for own, other in sizes if own]
        if alike and (all(a == b for a, b in sizes) or 2 * sum(alike) > len(sizes)):
            raise InputError(f"{ONE_SENTENCE_A_LINE}, or else be a record of JSON Lines")
    for each in (each for each in choice.others if each.meaning not in OF_TAGS):
        if each.meaning != "offset" and _miscounts([rows.column(each.index) for rows in sample]):
            raise InputError(
                f"{each} seems to number the tokens, but skips, repeats or is out of order; give "
                "each token one row, in order. If that is so, remove the column"
            )
        if len(sample) == 1 and not table.ids and are_ids(each.cells):
            raise InputError(
                f"no line is blank, and {each} seems to say where sentences end; name it with "
                f"{spelt('sentence_column')}, or remove it"
            )
    sides = [*(gold.sides if gold else ()), *choice.sides]
    sentences = [rows.column(tags.index) for rows in sample]
    is_spaced = 3 * len(sentences) > 2 * sum(map(len, sentences)) > 2
    must_open = not options.scheme or (options.scheme in ("iob2", "bio") and len(sample) > 9)
    if is_spaced and must_open and any(own[0][:2] == "I-" for own in sentences[1:]):
        raise InputError(
            "many spans go on where none has begun, and most tokens stand alone; give every token, "
            "and blank lines only between sentences"
        )
    if options.scheme is not None:
        return
    if table.names and not (gold or is_spaced) and _are_scattered(sentences):
        cause = "many spans go on where none has begun; give the rows in their order"
    elif not options.align and _are_filtered(sides):
        cause = "no row is O on both sides, as if some were filtered out; give every row"
    else:
        return
    raise InputError(f"{cause}. {_CONFIRM} {spelt('scheme', 'iob2')}")


def require_no_spans(fields: Sequence[Field]) -> None:
    if _list_spans(fields) and not any(each.is_tagged or OUTSIDE in each.cells for each in fields):
        cause = "each row looks like a span, and not a token; give spans in JSON Lines"
        raise InputError(f"{cause}. {_CONFIRM} {spelt('scheme', 'plain')}")


def of_one_run(
    sentences: Iterator[Rows | InputError],
    first: Rows,
    words: Field | None,
    choice: Choice,
    source: Source,
) -> Iterator[Rows | InputError]:
    """A second run shows by its column's name, or by the text starting again with its value."""
    opening = first.column(words.index) if words and len(choice.sides) > 1 else []
    seen = {
        each: {each.cells[0], OUTSIDE, ""}
        for each in choice.others
        if len({*first.column(each.index)}) == 1 and not each.is_tagged
        if each.meaning == "run" or (each.name and opening[1:])
    }
    for rows in sentences:
        for each in seen:
            if isinstance(rows, InputError):
                break
            for name in {*(names := rows.column(each.index))} - seen[each]:
                text = rows.column(words.index)[names.index(name) :] if words else []
                if each.meaning == "run" or text[: len(opening)] == opening:
                    raise source.error(rows.line, f"{each} goes on to {quoted(name)}; {ONE_RUN}")
                seen[each].add(name)
        yield rows


def repeats(cells: Sequence[object]) -> bool:
    return 2 * sum(map(eq, cells, cells[1:])) >= len(cells)


def _miscounts(sentences: Sequence[Sequence[str]]) -> bool:
    """Whether numbers that often count up by one do not always."""
    if not all(map(_WHOLE.fullmatch, chain.from_iterable(sentences))):
        return False
    numbers = [[*map(int, cells)] for cells in sentences]
    steps = [b - a for own in numbers for a, b in pairwise(own)]
    gaps = [b - a for own in numbers for a, b in pairwise(sorted(own))]
    is_counter = steps == gaps and 2 * gaps.count(1) > len(gaps)
    is_counter |= 0 not in gaps and 3 * gaps.count(1) > len(gaps)
    return is_counter and {*steps} != {1}


def _list_spans(fields: Sequence[Field]) -> bool:
    """Whether two columns could be starts and ends, or one is named for entities' text."""
    numbers = [[*map(int, f.cells)] for f in fields if all(map(_WHOLE.fullmatch, f.cells))]
    return any(each.meaning == "mention" and not each.is_tagged for each in fields) or any(
        all(map(lt, starts, ends)) and len({*starts}) > 1 and not repeats(starts)
        for starts, ends in pairwise(numbers)
    )


def _are_scattered(sentences: Sequence[Sequence[str]]) -> bool:
    """Whether a reference that opens its spans with B lacks many."""
    pairs = [pair for tags in sentences for pair in pairwise([OUTSIDE, *tags])]
    inner = [before[2:] != tag[2:] for before, tag in pairs if tag[:2] == "I-"]
    opens = any(before[2:] != tag[2:] for before, tag in pairs if tag[:2] == "B-")
    return opens and 3 * sum(inner) > max(len(inner), 6)


def _are_filtered(sides: Sequence[Field]) -> bool:
    inside = ([bool(SPAN_TAG.fullmatch(cell)) for cell in each.cells] for each in sides)
    rows = [*zip(*inside, strict=False)]
    is_telling = len(sides) > 1 and len(rows) >= _ROWS_TO_TELL and all(f.is_tagged for f in sides)
    return is_telling and all(map(any, rows)) and any(OUTSIDE in each.cells for each in sides)
