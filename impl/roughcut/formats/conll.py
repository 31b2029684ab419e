"""Read CoNLL columns a sentence at a time: a token to a line, a blank line between sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, zip_longest
from pathlib import Path
from typing import NamedTuple

from .errors import InputError
from .tags import Tag, parse_tag
from .text_files import numbered_lines, place, quoted

# Not `str.split`, which also splits at a no-break space, and that can be a token.
_COLUMN = re.compile(r"[^ \t]+")
_DOCUMENT_MARKERS = frozenset({"-DOCSTART-", "-docstart-"})
_SENTENCE_MARKER = "-X-"  # What conlleval takes for a blank line, in the first column.


@dataclass(frozen=True)
class Sentence:
    """One side's reading of a sentence, whose tokens are on consecutive lines."""

    first_line: int
    tokens: list[str] | None
    """The first column, or None if the file holds nothing but tags."""

    tags: list[Tag]

    @property
    def last_line(self) -> int:
        return self.first_line + len(self.tags) - 1


class _Row(NamedTuple):
    line: int
    token: str | None
    tags: list[Tag]


def read_one_file(path: Path) -> Iterator[tuple[Sentence, Sentence]]:
    """Yield each sentence's reference and prediction, from the last two columns."""
    for rows in _sentences(path, tag_columns=2):
        yield _side(rows, 0), _side(rows, 1)


def read_two_files(reference: Path, prediction: Path) -> Iterator[tuple[Sentence, Sentence]]:
    """Yield each sentence's reference and prediction, from the last column of each file."""
    golds = (_side(rows, 0) for rows in _sentences(reference, tag_columns=1))
    guesses = (_side(rows, 0) for rows in _sentences(prediction, tag_columns=1))
    gold_end = guess_end = 0
    for gold, guess in zip_longest(golds, guesses):
        if guess is None:
            raise _ends_early(place(prediction, guess_end), place(reference, gold.first_line))
        if gold is None:
            raise _ends_early(place(reference, gold_end), place(prediction, guess.first_line))
        gold_end, guess_end = gold.last_line, guess.last_line
        if len(gold.tags) != len(guess.tags):
            parting = next(differing_tokens(gold, guess), min(len(gold.tags), len(guess.tags)))
            raise InputError(
                f"{place(prediction, guess.first_line + parting)}: out of step with "
                f"{place(reference, gold.first_line + parting)}: this sentence has length "
                f"{len(guess.tags)} in the prediction and {len(gold.tags)} in the reference"
            )
        yield gold, guess


def differing_tokens(gold: Sentence, guess: Sentence) -> Iterator[int]:
    """The positions at which both sides have a token, and not the same one."""
    pairs = zip(gold.tokens or [], guess.tokens or [], strict=False)
    return (position for position, (one, other) in enumerate(pairs) if one != other)


def _ends_early(end: str, continuation: str) -> InputError:
    return InputError(f"{end}: the tokens end here, but another sentence starts at {continuation}")


def _side(rows: list[_Row], column: int) -> Sentence:
    tokens = [row.token for row in rows if row.token is not None]
    return Sentence(rows[0].line, tokens or None, [row.tags[column] for row in rows])


def _sentences(path: Path, *, tag_columns: int) -> Iterator[list[_Row]]:
    for is_break, rows in groupby(_rows(path, tag_columns), key=lambda row: row is None):
        if not is_break:
            yield [row for row in rows if row is not None]


def _rows(path: Path, tag_columns: int) -> Iterator[_Row | None]:
    """Yield a row for each token, and None for each line that ends a sentence."""
    first_line = width = 0
    for number, line in numbered_lines(path):
        columns = _COLUMN.findall(line)
        if (
            not columns
            or columns[0] == _SENTENCE_MARKER
            or not _DOCUMENT_MARKERS.isdisjoint(columns)
        ):
            yield None
            continue
        if not width:
            first_line, width = number, len(columns)
        try:
            if len(columns) != width:
                raise InputError(
                    f"{_columns(len(columns))} in {quoted(line)}, but line {first_line} has "
                    f"{width}; no column may be empty or hold a space or a tab"
                )
            if width < tag_columns:
                raise InputError(f"only 1 column in {quoted(line)}")
            tags = [parse_tag(text) for text in columns[-tag_columns:]]
        except InputError as error:
            advice = _advice(line, columns, tag_columns, is_first=number == first_line)
            raise InputError(f"{place(path, number)}: {error}{advice}") from None
        yield _Row(number, columns[0] if width > tag_columns else None, tags)
    if not width:
        raise InputError(f"{place(path)}: the file is empty: no line holds a token")


def _columns(count: int) -> str:
    return "1 column" if count == 1 else f"{count} columns"


def _advice(line: str, columns: list[str], tag_columns: int, *, is_first: bool) -> str:
    """The likely cause of a line's fault, where its look or its position suggests one."""
    if line.startswith("#") and not _is_tag(columns[-1]):
        return ". Comments are not supported, because a token can start with #"
    if not is_first:
        return ""
    if columns[-1].startswith('"') and _is_tag(columns[-1].strip('"')):
        return ". Save the file without quotation marks around its columns"
    if line.lstrip().startswith(("{", "[")):
        return ". This looks like JSON, but only CoNLL columns are supported"
    if len(columns) == 1 and ("," in line or ";" in line):
        return ". Columns must be separated by spaces or tabs"
    if tag_columns == 2 and _is_tag(columns[-1]):
        return (
            ". A file scored alone needs reference and prediction in its last two columns; "
            "if it holds only one of them, give both files"
        )
    if any(_is_tag(text) for text in columns[:-1]):
        return ". The tags must come last on each line"
    if not any("-" in text for text in columns[-tag_columns:]):
        return ". If this line is a header, remove it"
    return ""


def _is_tag(text: str) -> bool:
    try:
        parse_tag(text)
    except InputError:
        return False
    return True
