"""Choose the columns of tags and of words, and notice those that seem to hold something else."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from ..core.errors import InputError
from ..core.options import Options
from ..files.source import Source
from .column_names import are_ids, column_for, index_of, word_column
from .columns import ONE_SENTENCE_A_LINE, SENTENCES_TO_SURVEY, SPAN_TAG, Rows, Table, are_span_tags

_NUMBERING = re.compile("[0-9]+(?:[-.][0-9]+)?")
_ROLES = ("reference", "prediction")


class Layout(NamedTuple):
    sentences: Iterator[Rows | InputError]
    tags: Sequence[int]
    """The index of each role's column: negative if it is counted from the end."""

    words: int | None


def surveyed(source: Source, options: Options, roles: Sequence[str]) -> Layout:
    """`roles` says whose tags the file holds: by default, in its last columns."""
    table = Table(source, options, is_alone=len(roles) > 1)
    rest = table.sentences()
    opening = list(islice(rest, SENTENCES_TO_SURVEY))
    if not (sound := [rows for rows in opening if isinstance(rows, Rows)]):
        if not opening:
            raise source.error(None, "the file is empty: no line holds a token")
        sound = [Rows(1, table.width, ["O"] * table.width)]
    width = sound[0].width
    sound = [rows for rows in sound if rows.width == width]
    row, where = sound[0].cells[:width], source.location(sound[0].line)
    chosen = [
        options.columns[_ROLES.index(role)]
        if options.columns
        else column_for(role, default, table.names, source)
        for default, role in enumerate(roles, -len(roles))
    ]
    tags = [index_of(column, table.names, row, where) for column in chosen]
    if not options.columns:
        if len(set(tags)) < len(tags):
            raise source.error(None, "the header names only one side's tags; choose with --columns")
        if chosen == list(range(-len(roles), 0)):
            _note_tags_elsewhere(sound, tags, roles[0], source)
    if len(opening) == 1 and table.width > len(roles):
        if not options.columns and are_span_tags(sound[0].cells) and sound[0] is opening[0]:
            cause = f"{ONE_SENTENCE_A_LINE}; if these are columns, choose with --columns"
            raise source.error(sound[0].line, cause)
        _note_sentence_ids(sound[0], range(min(tags)), source)
    if options.token_column is not None:
        words: int | None = index_of(options.token_column, table.names, row, where)
    elif (words := word_column(table.names)) is None:
        words = _first_of_words(sound, min(tags))
        if words and options.align:
            message = f"column 1 looks like numbers or ids, so column {words + 1} gives the words"
            source.warnings.warn("token-column", where, f"{message}; see --token-column")
    from_end = [isinstance(column, int) and column < 0 for column in chosen]
    tags = [index - width * is_from_end for index, is_from_end in zip(tags, from_end, strict=True)]
    return Layout(chain(opening, rest), tags, words)


def _first_of_words(sentences: Sequence[Rows], before: int) -> int | None:
    """Any two files would agree on the numbers of their tokens, so those are passed over."""
    for index in range(before):
        column = [rows.column(index) for rows in sentences]
        is_numbers = all(_NUMBERING.fullmatch(cell) for cells in column for cell in cells)
        is_id = all(len(set(cells)) == 1 for cells in column) and max(map(len, column)) > 1
        if not is_numbers and not is_id:
            return index
    return 0 if before else None


def _note_tags_elsewhere(
    sentences: Sequence[Rows], scored: Sequence[int], role: str, source: Source
) -> None:
    """Any column can be read as plain labels, so say if the tags seem to be in another."""
    columns = [
        [cell for rows in sentences for cell in rows.column(index) if cell not in ("O", "*")]
        for index in range(sentences[0].width)
    ]
    own = columns[scored[0]]
    is_plain = bool(own) and not any(map(SPAN_TAG.fullmatch, own)) and not _are_tags(own)
    types = {tag[2:] for tag in own}
    for index, cells in enumerate(columns):
        if index in scored or not cells or not _are_tags(cells):
            continue
        # GermEval has the outer spans and then the inner ones, which are few.
        is_outer = len(cells) > len(own) and (not own or any(tag[2:] in types for tag in cells))
        if is_plain or (is_outer and role == "reference" and index):
            message = (
                f"column {index + 1} holds span tags, but column {scored[0] + 1} is scored; "
                "--columns picks others"
            )
            source.warnings.warn("tags-elsewhere", source.location(sentences[0].line), message)
            return


def _are_tags(cells: Sequence[str]) -> bool:
    """With the mark first, last or alone."""
    marks = {cell.rpartition("-")[2] for cell in cells}
    return are_span_tags(cells) or ("B" in marks and len(marks) > 1 and marks <= set("BIMESLU"))


def _note_sentence_ids(rows: Rows, columns: range, source: Source) -> None:
    for index in columns:
        cells = rows.column(index)
        restarts = cells[0] in ("0", "1") and [c for c, _ in groupby(cells)].count(cells[0]) > 1
        if are_ids(cells) or (restarts and all(map(str.isdigit, cells))):
            message = (
                f"column {index + 1} seems to number sentences or their tokens, but the file is "
                "scored as one; a blank line ends a sentence, or a change in --sentence-column"
            )
            source.warnings.warn("sentence-ids", source.location(rows.line), message)
            return
