"""Bring columns to one form, whatever separates them: cells with one space between them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ..core.options import Options
from ..files.source import Source
from .column_names import is_header

INNER_SPACE = "\0"
"""No text holds one, so it can stand for a space in a cell. Alone, it is an empty cell."""

_PADDING = re.compile(r"^ +| +$|(?<= ) +", re.MULTILINE)
# A document's marker, in any column; conlleval's stand-in for a blank line; CoNLL-2012's markers.
_MARKER = re.compile(
    r"^(?:-X-|(?:.* )?-(?:DOCSTART|docstart)-|#(?:begin|end)[ \0]document)(?:[ \0].*)?$",
    re.MULTILINE,
)
_CELL_WITH_SPACES = re.compile(r"(?<![^\t\n]) *([^\t\n ]+(?: +[^\t\n ]+)+) *(?=\t)")
_TAG = re.compile(r"O|[BI]-.+")


def paragraphs(source: Source, options: Options, *, is_alone: bool) -> Iterator[tuple[int, str]]:
    """Runs of lines that are not blank, each with the number of its first."""
    begun: list[str] = []
    line, is_tabbed = 1, False
    delimiter = "\t" if options.delimiter == "tab" else options.delimiter
    for number, block in source.blocks():
        if number == 1:
            delimiter = delimiter or _delimiter(block, options, is_alone)
            # If tabs alone separate the columns, a token may hold a space.
            is_tabbed = any("\t" in row and " " not in row for row in block.split("\n"))
        if delimiter:
            block = "\n".join(_respaced(row, delimiter) for row in block.split("\n"))
        elif is_tabbed and " " in block:
            block = _CELL_WITH_SPACES.sub(lambda cell: cell[1].replace(" ", INNER_SPACE), block)
        block = _tidied(block)
        begun.append(block)
        if "\n\n" not in block and block[0] != "\n":
            continue
        *whole, rest = "".join(begun).split("\n\n")
        begun = [rest]
        for paragraph in whole:
            if text := paragraph.lstrip("\n"):
                yield line + len(paragraph) - len(text), text
            line += paragraph.count("\n") + 2
    rest = "".join(begun)
    if text := rest.lstrip("\n"):
        yield line + len(rest) - len(text), text.rstrip("\n")


def split_cells(line: str, delimiter: str) -> list[str]:
    """A quotation mark that does not enclose a cell is a token, or a part of one."""
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=delimiter, strict=True))
    return line.split(delimiter)


def _respaced(line: str, delimiter: str) -> str:
    cells = [cell.strip(" \t") for cell in split_cells(line.strip(" "), delimiter)]
    while cells and not cells[-1]:  # A spreadsheet pads its rows, even the blank ones.
        cells.pop()
    return " ".join(
        cell.replace(" ", INNER_SPACE).replace("\t", INNER_SPACE) or INNER_SPACE for cell in cells
    )


def _delimiter(block: str, options: Options, is_alone: bool) -> str | None:
    """What separates the cells of a table. None for CoNLL's own spaces and tabs, unquoted."""
    lines = [line for line in block.split("\n", 200)[:200] if line.strip() and line[0] != "#"]
    for delimiter in "\t,; ":
        rows = [split_cells(line, delimiter) for line in lines]
        rows = [row for row in rows if any(row)]
        width, count = next(iter(Counter(map(len, rows)).most_common(1)), (0, 0))
        if width < 2 or 2 * count <= len(rows) or delimiter == options.alternatives:
            continue
        has_header = options.header or any(is_header(row) for row in rows[:5])
        if delimiter in ",;":
            # A token may be a comma, but then a space or a tab still separates it from its tag.
            joined = [re.sub(rf"(?<=\S){delimiter} +", "", line.strip()) for line in lines]
            is_spaced = 2 * sum(" " in line or "\t" in line for line in joined) > len(lines)
            is_tagged = all(_TAG.fullmatch(row[-1].strip()) for row in rows[1:] or rows)
            is_whole = is_tagged and not any(_TAG.fullmatch(line.split()[-1]) for line in joined)
            has_evidence = has_header or is_alone or is_tagged or options.columns
            if is_header(rows[0]) or is_whole or (has_evidence and not is_spaced):
                return delimiter
        elif all(line.rstrip().endswith('"') for line in lines) or (
            delimiter == "\t"
            and has_header
            and any('"' in each or "\t\t" in f"\t{each}" for each in lines)
        ):
            return delimiter
    return None


def _tidied(block: str) -> str:
    block = block.replace("\t", " ")
    if "  " in block or " \n" in block or "\n " in block or block[0] == " ":
        block = _PADDING.sub("", block)
    is_commented = "#" in block and ("#begin" in block or "#end" in block)
    if is_commented or "-X-" in block or "-DOCSTART-" in block or "-docstart-" in block:
        block = _MARKER.sub("", block)
    return block
