"""Bring columns to one form, whatever separates them: cells with one space between them."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, islice, repeat
from operator import add
from typing import TypeAlias

from ..core.options import Options
from ..files.source import Source
from .column_names import header_among, is_tag

INNER_SPACE = "\0"
"""No text holds one, so it can stand for a space in a cell. Alone, it is an empty cell."""

Paragraph: TypeAlias = tuple[int, str, int]
"""The number of its first line, its text, and how many lines that has."""

# A pattern that is sought in a whole block starts with plain text, which is found far faster.
_BLANK_LINES = re.compile("(\n\n\n*)")
_PADDING = {re.compile("   *"): " ", re.compile(" \n"): "\n", re.compile("\n "): "\n"}
_SIGNS_OF_A_MARKER = re.compile("-(?:X-|DOCSTART-|docstart-).*"), re.compile("#(?:begin|end).*")
_SPACE_IN_A_CELL = re.compile(" [^ \t\n]*\t")
# A document's marker, in any column; conlleval's stand-in for a blank line; CoNLL-2012's markers.
_MARKER = re.compile(
    r"(?:-X-|(?:.* )?-(?:DOCSTART|docstart)-|#(?:begin|end)[ \0]document)(?:[ \0].*)?"
)
_CELL_WITH_SPACES = re.compile(r"(?<![^\t\n]) *([^\t\n ]+(?: +[^\t\n ]+)+) *(?=\t)")


def paragraphs(source: Source, options: Options, *, is_alone: bool) -> Iterator[Paragraph]:
    """Runs of lines that are not blank."""
    begun: list[str] = []
    line = 1
    for block in chain(_blocks(source, options, is_alone), ["\n\n"]):
        begun.append(block)
        if "\n\n" not in block and block[0] != "\n":
            continue
        text = "".join(begun)
        *parts, rest = _BLANK_LINES.split(whole := text.lstrip("\n"))
        counts = list(map(str.count, parts, repeat("\n")))
        *lines, line = accumulate(counts, initial=line + len(text) - len(whole))
        yield from zip(lines[::2], parts[::2], map(add, counts[::2], repeat(1)), strict=True)
        begun = [rest]


def _blocks(source: Source, options: Options, is_alone: bool) -> Iterator[str]:
    is_tabbed, width = False, 0
    delimiter = "\t" if options.delimiter == "tab" else options.delimiter
    blocks = source.blocks()
    # A last line with no line end comes as a block of its own, and must have its say too.
    opening = "".join(block for _, block in islice(blocks, 2))
    for number, block in chain([(1, opening)] if opening else [], blocks):
        if number == 1:
            lines = [each for each in block.split("\n", 200)[:200] if each.strip()]
            delimiter = delimiter or _delimiter(lines, options, is_alone)
            width = len(_header(lines, delimiter, options)) if delimiter else 0
            if delimiter and options.delimiter and not width:
                width = _common_width(lines, delimiter)
            # If tabs alone separate the columns, a token may hold a space.
            rows = block.split("\n") if "\t" in block else []
            is_tabbed = any("\t" in row and " " not in row for row in rows)
        if delimiter:
            block = "\n".join(
                _respaced(row, delimiter, width, options) for row in block.split("\n")
            )
        elif is_tabbed and " " in block and _SPACE_IN_A_CELL.search(block):
            block = _CELL_WITH_SPACES.sub(lambda cell: cell[1].replace(" ", INNER_SPACE), block)
        yield _tidied(block)


def split_cells(line: str, delimiter: str) -> list[str]:
    """A quotation mark that does not enclose a cell is a token, or a part of one."""
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=delimiter, strict=True))
    return line.split(delimiter)


def _filled(line: str, delimiter: str) -> list[str]:
    """Up to the last cell that holds something. A spreadsheet pads its rows, even blank ones."""
    cells = [cell.strip(" \t") for cell in split_cells(line.strip(" "), delimiter)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _respaced(line: str, delimiter: str, width: int, options: Options) -> str:
    """A row has a cell for each name of the header, so that none moves when the last are empty."""
    cells = _filled(line, delimiter)
    is_row = len(cells) > 1 or (cells and delimiter in line and not cells[0].startswith("#"))
    # Filling the parts of a cell that has several lines would make rows of them.
    is_cut = cells and (cells[-1].startswith('"') or (line.endswith('"') and line.count('"') % 2))
    # If empty tags mean something, a row may hold just a token, even `#` or a quotation mark.
    is_token = "" in options.label_map and delimiter in line and len(cells) == 1
    if (is_row and not is_cut) or (is_token and " " not in cells[0]):
        cells += [""] * (width - len(cells))
    return " ".join(
        cell.replace(" ", INNER_SPACE).replace("\t", INNER_SPACE) or INNER_SPACE for cell in cells
    )


def _common_width(lines: Sequence[str], delimiter: str) -> int:
    """That of the fullest row, if every row has as many cells, be they empty."""
    width = max((len(_filled(line, delimiter)) for line in lines), default=0)
    return width if all(len(split_cells(line, delimiter)) >= width for line in lines) else 0


def _header(lines: Sequence[str], delimiter: str, options: Options) -> list[str]:
    rows = [row for line in lines if (row := _filled(line, delimiter))]
    return [] if (index := header_among(rows, options)) is None else rows[index]


def _delimiter(lines: Sequence[str], options: Options, is_alone: bool) -> str | None:
    """What separates the cells of a table. None for CoNLL's own spaces and tabs, unquoted."""
    body = [line for line in lines if line[0] != "#"]
    for delimiter in "\t;, ":
        if 2 * sum(delimiter in line for line in body) <= len(body):
            continue
        if delimiter == options.alternatives:
            continue
        rows = [split_cells(line, delimiter) for line in body]
        header = _header(lines, delimiter, options) if delimiter != " " else []
        if delimiter in ",;":
            # A token may be a comma, but then a space or a tab still separates it from its tag.
            joined = [re.sub(rf"(?<=\S){delimiter} +", "", line.strip()) for line in body]
            is_spaced = 2 * sum(" " in line or "\t" in line for line in joined) > len(body)
            is_tagged = 2 * sum(any(is_tag(c.strip()) for c in row[1:]) for row in rows) > len(rows)
            is_whole = is_tagged and not any(
                is_tag(line.split()[-1]) for line in joined if " " in line
            )
            has_evidence = is_alone or is_tagged or options.columns
            is_wide = 2 * sum(len(row) > 1 for row in rows) > len(rows)
            if is_wide and (len(header) > 1 or is_whole or (has_evidence and not is_spaced)):
                return delimiter
        elif all(line.rstrip().endswith('"') for line in body) or (
            len(header) > 1 and not all(_is_simple(line, len(header)) for line in body)
        ):
            return delimiter
    return None


def _is_simple(line: str, width: int) -> bool:
    """Whether a line between tabs reads the same as CoNLL, which is quicker."""
    return '"' not in line and len(line.split()) == line.count("\t") + 1 == width


def _tidied(block: str) -> str:
    block = block.replace("\t", " ").lstrip(" ")
    for padding, without in _PADDING.items():
        block = padding.sub(without, block)
    for sign in _SIGNS_OF_A_MARKER:
        kept, rest = [], 0
        for end in map(re.Match.end, sign.finditer(block)):
            if _MARKER.fullmatch(block, start := block.rfind("\n", 0, end) + 1, end):
                kept.append(block[rest:start])
                rest = end
        block = "".join([*kept, block[rest:]])
    return block
