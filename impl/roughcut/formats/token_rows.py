"""Make sure that a table's rows are all the tokens of one run, in order."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import eq, lt

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from ..files.source import Source
from .columns import ONE_SENTENCE_A_LINE, Rows, Table, are_ids
from .fields import OF_TAGS, ONE_RUN, SPAN_TAG, Choice, Field, is_tag

_WHOLE = re.compile("[0-9]{1,9}")
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})[])]?")
_PROBABILITY = re.compile(r"0[.,][0-9]+|1[.,]0+")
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
        repeats_o = any(cell.split(separator).count(OUTSIDE) > 1 for cell in tags.cells)
        if repeats_o or (alike and (all(a == b for a, b in sizes) or 2 * sum(alike) > len(sizes))):
            raise InputError(f"{ONE_SENTENCE_A_LINE}, or else be a record of JSON Lines")
    for each in (each for each in [*choice.others, words] if each and each.meaning not in OF_TAGS):
        if _miscounts(each, sample):
            raise InputError(
                f"{each} seems to number the tokens, but skips, repeats or is out of order; give "
                "each token one row, sorted by number. Only if it counts something else, remove it"
            )
        if len(sample) == 1 and not table.ids and each is not words and are_ids(each.cells):
            raise InputError(
                f"no line is blank, and {each} seems to say where sentences end; name it with "
                f"{spelt('sentence_column')}, or remove it"
            )
    sides = [*(gold.sides if gold else ()), *choice.sides]
    if "" not in options.label_map and _may_accept(sides, is_alone=not gold):
        raise InputError(
            "an empty tag may mean that the other side's is accepted; if so, fill it in, and if it "
            f"means O, use {spelt('label_map', {'': OUTSIDE})}"
        )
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
    scheme = "iob2" if any(map(_has_marks, sides)) else "runs"
    raise InputError(f"{cause}. {_CONFIRM} {spelt('scheme', scheme)}")


def omits_o(side: Field) -> bool:
    return side.is_tagged and "" in side.cells and OUTSIDE not in side.cells


def require_no_spans(fields: Sequence[Field], *, is_alone: bool) -> None:
    """Without marks, only the other columns tell a row for each span from one for each token."""
    if any(map(_has_marks, fields)):
        return
    has_o = any(OUTSIDE in each.cells for each in fields)
    numbers = [[*map(int, f.cells)] for f in fields if all(map(_WHOLE.fullmatch, f.cells))]
    are_quoted = any(
        (" " in "".join(each.cells) if has_o else each.meaning == "mention")
        for each in fields
        if each.meaning in ("mention", "text", "words") and not each.is_tagged
    )
    if are_quoted or any(
        all(map(lt, starts, ends)) and not repeats(starts) and not (has_o and _abut(starts, ends))
        for starts, ends in pairwise(numbers)
        if len({*starts}) > 1
    ):
        cause = "each row looks like a span, and not a token; give spans in JSON Lines"
        if is_alone:  # Each row then has both sides.
            raise InputError(f"{cause}, or score whole rows with {spelt('scheme', 'plain')}")
        raise InputError(f"{cause}. {_CONFIRM} {spelt('scheme', 'runs' if has_o else 'plain')}")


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


def _miscounts(column: Field, sample: Sequence[Rows]) -> bool:
    """Whether numbers that often count up by one do not always. They may end an id, as `s3_10`."""
    if column.meaning == "confidence" or all(map(_PROBABILITY.fullmatch, column.cells)):
        return False
    series = defaultdict[tuple[int, str], list[str]](list)
    for rows in sample:
        for cell in rows.column(column.index):
            if not (parts := _NUMBERED.fullmatch(cell)):
                return False
            series[rows.line, parts[1]].append(parts[2])
    numbers = [[*map(int, cells)] for cells in series.values()]
    steps = [b - a for own in numbers for a, b in pairwise(own)]
    gaps = [b - a for own in numbers for a, b in pairwise(sorted(own))]
    if column.meaning == "offset":  # They skip, but sorted as text they also go back.
        return steps != gaps and all(own == sorted(own) for own in series.values())
    is_counter = steps == gaps and 2 * gaps.count(1) > len(gaps)
    is_counter |= 0 not in gaps and 3 * gaps.count(1) > len(gaps)
    return is_counter and {*steps} != {1}


def _has_marks(field: Field) -> bool:
    return field.is_tagged and any(map(is_tag, {*field.cells} - {OUTSIDE}))


def _abut(starts: Sequence[int], ends: Sequence[int]) -> bool:
    """Whether nearly every row starts where the last one ended, or starts a sentence."""
    gaps = [start - end for start, end in zip(starts[1:], ends, strict=False) if start]
    return 10 * sum(gap in (0, 1, 2) for gap in gaps) >= 9 * len(gaps)


def _may_accept(sides: Sequence[Field], *, is_alone: bool) -> bool:
    """A column of corrections is empty where it agrees. A system's own file corrects nothing."""
    if len(sides) < 2 or not any(map(omits_o, sides if is_alone else sides[:1])):
        return False
    agree = any(a == b != "" for a, b in zip(sides[0].cells, sides[1].cells, strict=False))
    return not agree or any(OUTSIDE in each.cells for each in sides)


def _are_scattered(sentences: Sequence[Sequence[str]]) -> bool:
    """Whether a reference that opens its spans with B lacks many."""
    pairs = [pair for tags in sentences for pair in pairwise([OUTSIDE, *tags])]
    inner = [before[2:] != tag[2:] for before, tag in pairs if tag[:2] == "I-"]
    opens = any(before[2:] != tag[2:] for before, tag in pairs if tag[:2] == "B-")
    return opens and 3 * sum(inner) > max(len(inner), 6)


def _are_filtered(sides: Sequence[Field]) -> bool:
    rows = [*zip(*(each.cells for each in sides), strict=False)]
    is_inside = SPAN_TAG.fullmatch if any(map(_has_marks, sides)) else OUTSIDE.__ne__
    is_telling = len(sides) > 1 and len(rows) >= _ROWS_TO_TELL
    has_o = any(OUTSIDE in each.cells for each in sides)
    return is_telling and has_o and all(any(map(is_inside, row)) for row in rows)
