"""The header and the rows of an AURC file, also after a spreadsheet has saved it."""

import re
from collections.abc import Iterator

from ..core.errors import InputError
from ..core.messages import counted, printable, quoted
from ..files.source import Source
from .column_text import split_cells

HASH, LENGTH, SENTENCE, MERGED = "sentence_hash", "length_in_text", "sentence", "merged_segments"

_ANNOTATOR = re.compile(r"(?:annotator[_ ]?)?0*([0-9]{1,9})", re.IGNORECASE)


class AurcTable:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._lines = (each for each in source.lines() if each[1].strip(' \t,;"'))
        self.header_line, self._header = next(self._lines, (1, ""))
        self._separator = max("\t,;", key=self._header.count)
        self._names = [name.strip() for name in self._split(self._header)]
        self._indices = {name.lower(): index for index, name in enumerate(self._names)}
        self.hashes = self.column(HASH)
        self.annotations = {
            index: printable(name)
            for index, name in enumerate(self._names)
            if name.lower().startswith((MERGED, "annotator"))
        }
        """The name of each column of cells, by its index."""

    def find(self, name: str) -> int | None:
        return self._indices.get(name)

    def column(self, name: str) -> int:
        if (index := self.find(name)) is None:
            cause = f"the first line must name the columns, and {quoted(self._header)} lacks {name}"
            raise self.source.error(self.header_line, cause)
        if [each.lower() for each in self._names].count(name) > 1:
            raise self.source.error(self.header_line, f"two columns are named {printable(name)}")
        return index

    def annotator_column(self, annotator: str | None) -> int:
        """The column that `12` or `ANNOTATOR_12` names. None means the merged annotation."""
        if annotator is None:
            return self.column(MERGED)
        names = list(self.annotations.values())
        for index, name in self.annotations.items():
            if _identity(name) == _identity(annotator):
                return self.column(self._names[index].lower())
        choice = ", ".join(names if len(names) <= 4 else [*names[:2], "...", names[-1]])
        cause = f"no column is for the annotator {quoted(annotator)}; there are: {choice or 'none'}"
        raise self.source.error(self.header_line, cause)

    def rows(self) -> Iterator[tuple[int, list[str] | InputError]]:
        """Each row's line and its cells, as many as the header has names."""
        width, sentence = len(self._names), self.find(SENTENCE)
        for number, line in self._lines:
            if line == self._header:  # Files were joined.
                continue
            cells = self._split(line)
            if len(cells) != width and '"' in line and line.count(self._separator) + 1 == width:
                cells = line.split(self._separator)  # The quotation marks belong to a sentence.
            if "".join(cells[width:]).strip():
                cause = f"{counted(len(cells), 'column')}, but the header has {width}"
                yield number, self.source.error(number, cause)
                continue
            if len(cells) < width:
                message = "the row is shorter than the header; its last cells are taken as empty"
                self.source.warn("short-rows", number, message)
            cells = cells[:width] + [""] * (width - len(cells))
            # Offsets count a sentence's spaces.
            yield number, [cell if i == sentence else cell.strip() for i, cell in enumerate(cells)]

    def _split(self, line: str) -> list[str]:
        return split_cells(line, self._separator)


def _identity(annotator: str) -> str:
    number = _ANNOTATOR.fullmatch(annotator.strip())
    return number[1] if number else annotator.strip().lower()
