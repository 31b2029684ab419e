"""Split a file of columns into sentences: a token to a line, a blank line between sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import chain, islice

from ..core.batch import grouped
from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import counted, quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..files.source import Source
from .column_names import is_header, sentence_columns
from .column_text import INNER_SPACE, paragraphs

ONE_SENTENCE_A_LINE = "each line looks like a sentence of tags, but must hold one token"
SENTENCES_TO_SURVEY = 50

SPAN_TAG = re.compile(r"[BIMESLUWbimes]-.+|\(\w[^()*]*(?:\*\)?|\))|\*\)")
_OUTSIDE = frozenset({"O", "*"})
_COMMENT = re.compile(
    r"# (?:[^ ]+ ){1,2}=(?: .*)?|# new(?:doc|par)|# (?!O |[BI]-)\S+ \[(?![A-Z]+\])\S+\]"
)
"""The last form is GermEval's: a source and a [date]."""

_ENDS_IN_TAG = re.compile(r" (?:O|[BI]-\S+)$")
_HASHED_LINE = re.compile("\n(#.*)")
_MANY_CELLS = 100_000
_NOT_SEPARATORS = bytes(byte for byte in range(256) if byte not in b" \n")


@dataclass(slots=True)
class Rows:
    """A sentence's cells in one list, row after row, so that slices are columns."""

    line: int
    width: int
    cells: list[str]
    lines: Sequence[int] = ()
    """Each row's, if comments come between them."""

    starts: Sequence[int] = ()
    """If these are the rows of a `Batch`, its `starts`. Then `lines` has each sentence's."""

    def column(self, index: int) -> list[str]:
        return self.cells[index % self.width :: self.width]


class Table:
    """A file's columns. Its first sentences show their number, and which lines are comments."""

    def __init__(self, source: Source, options: Options, *, is_alone: bool) -> None:
        self.source = source
        rest = paragraphs(source, options, is_alone=is_alone)
        opening = list(islice(rest, SENTENCES_TO_SURVEY))
        self._header = self._take_header(opening, options)
        self.names = [name.replace(INNER_SPACE, " ") for name in self._header.split(" ") if name]
        self._paragraphs = chain(opening, rest)

        texts = [text.split("\n", 200)[:200] for _, text in opening]
        lines = [
            (number, line)
            for (first, _), text in zip(opening, texts, strict=True)
            for number, line in enumerate(text, first)
            if line and not _is_surely_comment(line)
        ]
        if not lines:
            raise source.error(None, "the file is empty: no line holds a token")
        # Lines that start with # may be comments, so they have a say only if they end in a tag.
        lines = [
            each for each in lines if each[1][0] != "#" or _ENDS_IN_TAG.search(each[1])
        ] or lines
        self.width = Counter(line.count(" ") + 1 for _, line in lines).most_common(1)[0][0]
        sound = [(n, line.split(" ")) for n, line in lines if line.count(" ") + 1 == self.width]
        self._first_line, rows = sound[0][0], [row for _, row in sound]
        chosen = [abs(each) for each in options.columns or () if not isinstance(each, str)]
        self._least_width = self.width if self.names else max(chosen, default=2)
        self._labels = {row[-1] for row in rows}
        self._is_numbered = self.width > 2 and all(row[0].isdecimal() for row in rows)
        self._has_span_tags = 2 * sum(map(_is_tag, self._labels)) > len(self._labels)
        self._always_commented = len(texts) > 1 and all(text[0][:1] == "#" for text in texts)
        # Names are counted from the right, since a table's index often has none.
        self.names = [*[""] * self.width, *self.names][-self.width :] if self.names else []
        self._ids = sentence_columns(self.names, rows, options, source, is_unbroken=len(texts) < 2)
        self._is_batched = not (self._ids or options.align or options.alternatives)
        self._last_ids: dict[int, str] | None = None
        self._has_sentence_ids = not all(
            self.names and "doc" in self.names[at].lower() for at in self._ids
        )

    def sentences(self) -> Iterator[Rows | InputError]:
        """Each sentence, or its error if its lines do not all have the table's width.

        After those that are surveyed, sentences with nothing unusual in them come in batches.
        """
        given = 0
        for line, text in self._paragraphs:
            for rows in self._sentences_in(line, text):
                given += 1
                yield rows
            if given >= SENTENCES_TO_SURVEY and self._is_batched:
                break
        for group, starts in grouped(self._paragraphs, lambda each: each[1].count("\n") + 1):
            lines, texts = zip(*group, strict=True)
            if len(texts) > 1 and (cells := self._joined(texts)):
                yield Rows(lines[0], self.width, cells, lines, starts)
            else:
                yield from chain.from_iterable(map(self._sentences_in, lines, texts))

    def _joined(self, texts: Sequence[str]) -> list[str] | None:
        """None unless every line is a row."""
        gap = " ".join([OUTSIDE] * self.width)
        text = f"\n{gap}\n".join(texts) + f"\n{gap}"
        if self._header and self._header in text:
            return None
        for line in _HASHED_LINE.findall(f"\n{text}") if "#" in text else ():
            if self._is_comment(line, is_inside=False) or self._is_comment(line, is_inside=True):
                return None
        return _cells(text, self.width)

    def _sentences_in(self, line: int, text: str) -> Iterable[Rows | InputError]:
        if "#" in text or self._ids or (self._header and self._header in text):
            return self._sifted(line, text)
        if cells := _cells(text, self.width):
            return [Rows(line, self.width, cells)]
        return [self._rows(list(enumerate(text.split("\n"), line)))] if text else []

    def _take_header(self, opening: list[tuple[int, str]], options: Options) -> str:
        chosen = *(options.columns or ()), options.token_column, options.sentence_column
        wanted = {each for each in chosen if isinstance(each, str)}
        is_announced = options.header or bool(wanted)
        for index, (first, text) in enumerate(opening):
            lines = text.split("\n", 200)
            for offset, line in enumerate(lines[:200]):
                if _is_surely_comment(line):
                    continue
                is_obvious = is_header(line.replace(INNER_SPACE, "_").split(" "))
                if (
                    line[0] == "#"
                    and not is_obvious
                    and _is_above_header(lines[offset:], wanted, is_announced)
                ):
                    continue
                if not (is_announced or is_obvious):
                    return ""
                if not is_announced:
                    message = (
                        f"{quoted(line.replace(INNER_SPACE, ' ').strip())} is taken for a header"
                    )
                    self.source.warnings.warn(
                        "header", self.source.location(first + offset), message
                    )
                rest = "\n".join(lines[offset + 1 :])
                opening[: index + 1] = [(first + offset + 1, rest)] if rest else []
                return line
        return ""

    def _sifted(self, first: int, text: str) -> Iterator[Rows | InputError]:
        """The slow way: without comments or a repeated header, and cut where an id changes."""
        kept: list[tuple[int, str]] = []
        current: dict[int, str] = {}
        for number, line in enumerate(text.split("\n"), first):
            if line == self._header or (line[0] == "#" and self._is_comment(line, bool(kept))):
                continue
            if self._ids and len(cells := line.split(" ")) == self.width:
                # Some tables give an id only on the first row of its sentence.
                ids = current | {at: cells[at] for at in self._ids if cells[at] != INNER_SPACE}
                if current and ids != current:
                    yield self._rows(kept)
                    kept = []
                elif not kept and ids == self._last_ids and self._has_sentence_ids:
                    message = "a blank line ends the sentence before, though its id goes on here"
                    self.source.warnings.warn(
                        "split-sentence", self.source.location(number), message
                    )
                current = self._last_ids = ids
            kept.append((number, line))
        if kept:
            yield self._rows(kept)

    def _is_comment(self, line: str, is_inside: bool) -> bool:
        """A token can start with # too, so the line must be unlike a row."""
        if _is_surely_comment(line):
            return True
        first, *cells = line.split(" ")
        if cells and (cells[-1] in self._labels or SPAN_TAG.fullmatch(cells[-1])):
            return self._is_numbered
        if self._is_numbered:
            return True
        if len(cells) + 1 != self.width:
            return not is_inside or (first == "#" and len(cells) >= self.width)
        if is_inside or not cells or any(map(_is_tag, cells)):
            return False
        stands_alone = not first.strip("#")
        if self._has_span_tags:
            return stands_alone or self._always_commented
        return stands_alone and self._always_commented and any(map(str.isdigit, cells[-1]))

    def _rows(self, lines: Sequence[tuple[int, str]]) -> Rows | InputError:
        numbers, texts = zip(*lines, strict=True)
        # CoNLL-2005 to 2012 add a column for each predicate of a sentence.
        width = texts[0].count(" ") + 1
        has_predicates = min(width, self.width) > 11 or all("*" in text for text in texts)
        width = width if has_predicates and width >= self._least_width else self.width
        if not (cells := _cells("\n".join(texts), width)):
            return self._ragged(lines)
        has_gaps = numbers[-1] - numbers[0] >= len(numbers)
        return Rows(numbers[0], width, cells, numbers if has_gaps else ())

    def _ragged(self, lines: Sequence[tuple[int, str]]) -> InputError:
        ragged = [each for each in lines if each[1].count(" ") + 1 != self.width]
        number, row = ragged[0]
        kind: type[InputError] = NotUnderstoodError
        found = row.count(" ") + 1
        cells = [cell for _, line in lines for cell in line.split(" ")]
        if row.startswith("#"):
            advice = "a comment inside a sentence must have the form '# name = value'"
        elif re.search(r'(?:^| )"[^" ]+$', row):
            advice = "a cell in quotation marks must end on its line"
        elif are_span_tags(cells) and max(self.width, found) > 2:
            advice = ONE_SENTENCE_A_LINE
        elif self._first_line in (number + 1, number + 2, number - 1) or number == 1:
            advice = "no column may be empty, and a header needs --header; remove any title"
        else:
            advice = "no column may be empty, and a token may hold a space only between tabs"
            advice += ", or the delimiter only in quotation marks" * (found > self.width)
            # A row with more columns may be sound: its token may hold a space or the delimiter.
            kind = InputError if found < self.width and len(ragged) < 3 else kind
        return kind(
            f"{self.source.location(number)}: {counted(found, 'column')} in "
            f"{quoted(row.replace(INNER_SPACE, ' '))}, but line {self._first_line} has "
            f"{self.width}; {advice}"
        )


def are_span_tags(cells: Sequence[str]) -> bool:
    marked = set(cells) - _OUTSIDE
    return bool(marked) and all(map(SPAN_TAG.fullmatch, marked))


def _is_tag(cell: str) -> bool:
    return cell in {*"BIMESOo*"} or bool(SPAN_TAG.fullmatch(cell))


def _is_surely_comment(line: str) -> bool:
    return line[:1] == "#" and bool(_COMMENT.fullmatch(line.replace(INNER_SPACE, " ")))


def _is_above_header(lines: Sequence[str], names: Set[str], is_announced: bool) -> bool:
    """Whether the first line that does not start with # is the header."""
    first, second, *_ = *(line for line in lines if line[0] != "#"), "", ""
    cells = first.replace(INNER_SPACE, "_").split(" ")
    lacks_tag = _ENDS_IN_TAG.search(second) and not _ENDS_IN_TAG.search(first)
    return is_header(cells) or not names.isdisjoint(cells) or bool(is_announced and lacks_tag)


def _cells(text: str, width: int) -> list[str] | None:
    """None unless every line has that many."""
    # Not `split()`, which also splits at a no-break space, and that can be a token.
    cells = text.replace("\n", " ").split(" ")
    separators = text.encode(errors="replace").translate(None, _NOT_SEPARATORS) + b"\n"
    if separators != (b" " * (width - 1) + b"\n") * (len(cells) // width):
        return None
    if len(cells) > _MANY_CELLS:  # Words and tags repeat, so one copy of each saves most memory.
        cells = list(map(dict[str, str]().setdefault, cells, cells))
    return [cell.replace(INNER_SPACE, " ") for cell in cells] if INNER_SPACE in text else cells
