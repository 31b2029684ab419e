"""Bring columns to one form, whatever separates them: cells with one tab between them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, islice, repeat
from operator import add
from typing import TypeAlias

from ..core.errors import InputError
from ..core.messages import counted
from ..core.options import Options
from ..files.source import LONGEST_TEXT, Source
from .fields import is_tag, meaning

Paragraph: TypeAlias = tuple[int, str, int]
"""The number of its first line, its text, and how many lines that has."""

# A pattern that is sought in a whole block starts with plain text, which is found far faster.
_BLANK_LINES = re.compile("(\n\n\n*)")
_PADDING = {"\t\t\t*": "\t", "\t\n": "\n", "\n\t": "\n"}
_PADDING_OF_CELLS = {"  *(?=[\t\n])": "", "\t  *": "\t", "\n  *": "\n", "\n\t\t*(?=\n)": "\n"}
# A document's marker, in any column; conlleval's stand-in for a blank line; CoNLL-2012's markers.
_MARKER = re.compile(r"(?i:-X-|(?:.*\s)?-DOCSTART-|#(?:begin|end)\sdocument)(?:\s.*)?")
_SIGNS_OF_A_MARKER = "-(?:X-|DOCSTART-|docstart-)", "#(?:begin|end)"
_TAG = r"(?:O|[BIESLU]-[\w-]+)"
SENTENCE_A_ROW = re.compile(
    rf"(?![^\r\n]*\b{_TAG}\b)[\w \"]*([,;\t])[\w \",;\t:#.-]*\s+?(?<=[\r\n])"
    r'(?:[^\r\n]*\1|(?s:.*?)\1(?="\[\{""))?'  # The first rows may have no span.
    rf"\"?(?:\[['\"(\[{{\]]|\[-?\d+, |\{{['\"]+\w+['\"]+: ?\["
    rf"|(?:{_TAG} )+{_TAG}\"?(?:\1|[\r\n]))"
)
"""A header, and below it a cell with a list or with several tags."""


def has_a_sentence_a_line(opening: str) -> bool:
    """Its tags between spaces: in a cell, or alone, as in Hugging Face's `predictions.txt`."""
    if row := SENTENCE_A_ROW.match(opening):
        return "[" not in row[0]  # A token may be a bracket.
    lines = opening[:5_000].splitlines()[:-1]
    are_tags = all(re.fullmatch(rf"{_TAG}(?: {_TAG})* ?(?:</s>)?", line) for line in lines)
    return are_tags and len({len(line.split()) for line in lines}) > 2  # Unlike columns.


def paragraphs(source: Source, options: Options) -> tuple[Iterator[Paragraph], bool]:
    """Runs of lines that are not blank, and whether a cell can be empty."""
    blocks = (block for _, block in source.blocks())
    # A last line with no line end comes as a block of its own, and must have its say too.
    opening = "".join(islice(blocks, 2))
    delimiter = "\t" if options.delimiter == "tab" else options.delimiter
    delimiter = delimiter or _delimiter(opening.split("\n", 200)[:200], options)
    tidied = (_tabbed(block, delimiter) for block in chain([opening], blocks) if block)
    return _paragraphs(tidied), bool(delimiter)


def named_rows(
    source: Source,
) -> tuple[int, list[str], Iterator[tuple[int, dict[str, str] | InputError]]]:
    """For a table with a record in each row: its header's line, its names, and each row."""
    lines = (each for each in source.lines(longest=LONGEST_TEXT) if each[1].strip(' \t,;"'))
    first, header = next(lines, (1, ""))
    delimiter = max("\t,;", key=header.count)
    names = [name.strip() for name in split_cells(header, delimiter)]

    def row(number: int, line: str) -> dict[str, str] | InputError:
        cells, plain = split_cells(line, delimiter), line.split(delimiter)
        if len(cells) != len(plain) == len(names):  # The quotation marks belong to a sentence.
            cells = plain
        if "".join(cells[len(names) :]).strip():
            cause = f"{counted(len(cells), 'column')}, but the header has {len(names)}"
            return source.error(number, cause)
        if len(cells) < len(names):
            message = "the row is shorter than the header; its last cells are taken as empty"
            source.warn("short-rows", number, message)
        return dict(zip(names, chain(cells, repeat("")), strict=False))

    # A header comes again where files were joined.
    return first, names, ((number, row(number, line)) for number, line in lines if line != header)


def split_cells(line: str, delimiter: str | None) -> list[str]:
    """A quotation mark that does not enclose a cell is a token, or a part of one."""
    if delimiter is None:  # Not `split()`, which also splits at a no-break space.
        return re.findall("[^ \t]+", line)
    if '"' in line:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, strict=True))
            if delimiter not in "\t " or delimiter not in cells:
                return cells
    return line.split(delimiter)


def _delimiter(lines: Sequence[str], options: Options) -> str | None:
    """The one under which most lines are equally wide. None is CoNLL's: any spaces and tabs."""
    body = [line for line in lines if line.strip(" \t,;") and line[0] != "#"]

    tabbed = [line for line in body if "\t" in line]
    body = tabbed if 2 * len(tabbed) > len(body) else body  # A title has no say.

    def fit(delimiter: str | None) -> tuple[int, ...]:
        rows = [split_cells(line, delimiter) for line in body]
        width, agreeing = max(Counter(map(len, rows)).items(), key=lambda each: each[::-1])
        tags = sum(is_tag(cell.strip()) for row in rows if len(row) == width for cell in row)
        # Two parts may be one label, such as `N;SG`.
        is_sure = (
            delimiter not in (",", ";") or tags or options.columns or any(map(meaning, rows[0]))
        )
        return agreeing * (width > (1 if is_sure else 2)), tags, width * (delimiter in ("\t", None))

    text = "\n".join(body)
    # On a tie the first wins. One space differs from any only where cells are quoted.
    signs = {"\t": "\t", None: "", ";": ";", ",": ",", " ": '" "'}
    found = [each for each, sign in signs.items() if sign in text and sign != options.alternatives]
    return max(found, key=fit) if found != [None] else None


def _tabbed(block: str, delimiter: str | None) -> str:
    def unquoted(line: str) -> str:
        cells = split_cells(line.replace("\t", delimiter or ""), delimiter)
        return "\t".join(cell.replace("\t", " ") for cell in cells)

    block = block if delimiter in ("\t", None) else block.replace("\t", " ")
    block = "\n" + block.replace(delimiter or " ", "\t")
    block = _rewritten(block, '"', unquoted) if delimiter else block
    for padding, without in (_PADDING_OF_CELLS if delimiter else _PADDING).items():
        block = re.sub(padding, without, block)
    for sign in _SIGNS_OF_A_MARKER:
        block = _rewritten(block, sign, lambda line: "" if _MARKER.fullmatch(line) else line)
    return block[1:]


def _rewritten(block: str, sign: str, rewrite: Callable[[str], str]) -> str:
    """Only the lines that hold the sign are looked at."""
    parts, rest = list[str](), 0
    for end in map(re.Match.end, re.finditer(f"{sign}.*", block)):
        start = block.rfind("\n", 0, end) + 1
        parts += block[rest:start], rewrite(block[start:end])
        rest = end
    return "".join([*parts, block[rest:]])


def _paragraphs(blocks: Iterable[str]) -> Iterator[Paragraph]:
    begun: list[str] = []
    line = 1
    for block in chain(blocks, ["\n\n"]):
        begun.append(block)
        if "\n\n" not in block and block[0] != "\n":
            continue
        text = "".join(begun)
        *parts, rest = _BLANK_LINES.split(whole := text.lstrip("\n"))
        counts = list(map(str.count, parts, repeat("\n")))
        *lines, line = accumulate(counts, initial=line + len(text) - len(whole))
        yield from zip(lines[::2], parts[::2], map(add, counts[::2], repeat(1)), strict=True)
        begun = [rest]
