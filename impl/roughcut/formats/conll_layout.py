"""Notice columns that can be read, but that do not seem to hold what they are taken for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby, islice

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..files.source import Source
from .columns import ONE_SENTENCE_A_LINE, Rows, are_span_tags, sentences

_SENTENCES_TO_SURVEY = 50
_NAMES = {
    "reference": re.compile(r"(?<![a-z])(?:gold|true|truth|ref|reference)(?![a-z])"),
    "prediction": re.compile(r"(?<![a-z])(?:pred|predicted|prediction|guess|system)(?![a-z])"),
}


def surveyed(source: Source, options: Options, roles: Sequence[str]) -> Iterator[Rows | InputError]:
    """The file's sentences. `roles` says whose tags its last columns are taken for."""
    rest = sentences(source, header=options.header)
    return chain(_opening(islice(rest, _SENTENCES_TO_SURVEY), source, options, roles), rest)


def _opening(
    opening: Iterator[Rows | InputError], source: Source, options: Options, roles: Sequence[str]
) -> Iterator[Rows | InputError]:
    number, rows = 0, None
    for number, rows in enumerate(opening):  # noqa: B007 - both are used after it.
        if isinstance(rows, Rows) and not options.columns:
            _require_fitting_header(rows, roles, source)
            _note_tags_elsewhere(rows, source)
        yield rows
    if number == 0 and isinstance(rows, Rows) and rows.width > len(roles):
        if not options.columns and are_span_tags(rows.cells):
            cause = f"{ONE_SENTENCE_A_LINE}; if these are columns, choose with --columns"
            raise source.error(rows.line, cause)
        _note_sentence_ids(rows, range(rows.width - len(roles)), source)


def _require_fitting_header(rows: Rows, roles: Sequence[str], source: Source) -> None:
    """Names are counted from the right, since a table's index often has none."""
    names: Mapping[int, str] = dict(enumerate(rows.header, -len(rows.header)))
    for column, role in enumerate(roles, -len(roles)):
        named = [index for index, name in names.items() if _NAMES[role].search(name.lower())]
        if named and column not in named:
            found, taken = rows.width + named[0] + 1, rows.width + column + 1
            raise source.error(
                None,
                f"column {found} is named {quoted(names[named[0]])}, but the {role} would be read "
                f"from column {taken}; choose with --columns",
            )


def _note_tags_elsewhere(rows: Rows, source: Source) -> None:
    """Any column can be read as plain labels, so say if the tags seem to be in another."""
    tags = rows.column(rows.width - 1)
    if "tags-elsewhere" in source.warnings.found or any("-" in tag or tag == "O" for tag in tags):
        return
    for other in range(1, rows.width - 1):
        if are_span_tags(rows.column(other)):
            message = f"column {other + 1} holds span tags, but the last is scored; see --columns"
            source.warnings.warn("tags-elsewhere", source.location(rows.line), message)
            return


def _note_sentence_ids(rows: Rows, columns: range, source: Source) -> None:
    for index in columns:
        cells = rows.column(index)
        runs = [cell for cell, _ in groupby(cells)]
        are_ids = 1 < len(runs) == len(set(runs)) < len(cells)
        restarts = runs[0] in ("0", "1") and runs.count(runs[0]) > 1
        if (are_ids or restarts) and all(run[-1].isdigit() for run in runs):
            message = (
                f"column {index + 1} seems to number sentences or their tokens, but only a blank "
                "line ends a sentence; the file is scored as one"
            )
            source.warnings.warn("sentence-ids", source.location(rows.line), message)
            return
