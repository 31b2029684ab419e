"""Split a file of columns into sentences: a token to a line, a blank line between sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from ..core.batch import grouped
from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import counted, quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from ..files.source import Source
from .column_names import (
    OF_TAGS,
    SPAN_TAG,
    are_column_numbers,
    header_among,
    index_of,
    is_tag,
    meaning,
)
from .column_text import INNER_SPACE, Paragraph, paragraphs

ONE_SENTENCE_A_LINE = "each line looks like a sentence of tags, but must hold one token"
SENTENCES_TO_SURVEY = 50

_OUTSIDE = frozenset({"O", "*"})
_COMMENT = re.compile(
    r"# (?:[^ ]+ ){1,2}=(?: .*)?|# new(?:doc|par)|# (?!O |[BI]-)\S+ \[(?![A-Z]+\])\S+\]"
)
"""The last form is GermEval's: a source and a [date]."""

_ENDS_IN_TAG = re.compile(r" (?:O|[BI]-\S+)$")
_SPACED_TYPE = re.compile(r"^[^#].* [BI]-\S+ [^\W\d_]+$")
_HASHED_LINE = re.compile("#(?<![^\n]#).*")
_ID_COMMENT = re.compile(r"#[ \0]?\w*id[ \0=:]+([^ \0\n]+)", re.IGNORECASE)
_RULE = re.compile(r"[^\w ]{3,}")
_MANY_CELLS = 100_000
_NOT_SEPARATORS = bytes(byte for byte in range(256) if byte not in b" \n")


class Rows(NamedTuple):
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
        if are_column_numbers(self.names) and not options.header:
            self.names = []
        self._paragraphs = chain(opening, rest)
        self.sentence_ids: list[str] | None = None
        """Those read so far, from columns or comments. They are noted only if this is a list."""

        texts = [text.split("\n", 200)[:200] for _, text, _ in opening]
        starts = [first for first, _, _ in opening]
        numbered = list(chain.from_iterable(map(enumerate, texts, starts)))
        lines = [(at, line) for at, line in numbered if line and not _is_surely_comment(line)]
        if not lines:
            raise source.error(None, "the file is empty: no line holds a token")
        # Lines that start with # may be comments, so they have a say only if they end in a tag.
        lines = [
            each for each in lines if each[1][0] != "#" or _ENDS_IN_TAG.search(each[1])
        ] or lines
        self.width = Counter(line.count(" ") + 1 for _, line in lines).most_common(1)[0][0]
        sound = [(n, line.split(" ")) for n, line in lines if line.count(" ") + 1 == self.width]
        for number, line in lines if len(sound) < len(lines) else ():
            if _SPACED_TYPE.search(line) and not is_tag(line.rpartition(" ")[2]):
                cause = "a type may hold a space only if tabs or commas separate the columns"
                raise source.error(number, f"{cause}: {quoted(line)}")
        self._first_line, rows = sound[0][0], [row for _, row in sound]
        self.comments = [line for number, line in numbered if number < self._first_line]
        """The lines above the first row."""

        chosen = [abs(each) for each in options.columns or () if not isinstance(each, str)]
        self._least_width = self.width if self.names else max(chosen, default=2)
        self._labels = {row[-1] for row in rows}
        self._is_numbered = self.width > 2 and all(row[0].isdecimal() for row in rows)
        self._has_span_tags = 2 * sum(map(is_tag, self._labels)) > len(self._labels)
        self._always_commented = len(texts) > 1 and all(text[0][:1] == "#" for text in texts)
        self.names = self._fitted(self.names, rows, options)
        self._counter = _counter(rows) if len(texts) == 1 else None
        """The column that numbers each sentence's tokens, if no blank line ends a sentence."""

        self.ids = self._sentence_columns(rows, options, is_unbroken=len(texts) == 1)
        self._is_batched = not (self.ids or options.alternatives)
        self._last_ids: dict[int, str] | None = None
        self._has_sentence_ids = options.sentence_column is None and not all(
            self.names and "doc" in self.names[at].lower() for at in self.ids
        )
        self._may_lack_prediction = is_alone and options.skip_damaged

    def _fitted(self, names: list[str], rows: Sequence[list[str]], options: Options) -> list[str]:
        """A name for each column. The first may lack one, if it holds row numbers or words."""
        names = names[1:] if names[:1] == ["#"] and len(names) > self.width else names
        if len(names) == self.width - 1 and names and not is_tag(rows[0][0]):
            is_numbered = rows[0][0].isdecimal() and meaning(names[0]) != "index"
            if is_numbered or all(meaning(name) in OF_TAGS for name in names):
                return ["", *names]
        if len(names) in (0, self.width):
            return names
        if options.columns and not any(isinstance(each, str) for each in options.columns):
            return []
        raise self.source.error(
            self._first_line,
            f"{counted(self.width, 'column')} under a header of {counted(len(names), 'name')}; "
            "give every column one name and remove any title, or choose by number with "
            f"{spelt('columns')}",
        )

    def _sentence_columns(
        self, rows: Sequence[list[str]], options: Options, *, is_unbroken: bool
    ) -> list[int]:
        """Those that say where a sentence ends."""
        if options.sentence_column is not None:
            self._counter = None
            return [index_of(options.sentence_column, self.names, rows[0], self.source.location())]
        found = [index for index, name in enumerate(self.names) if meaning(name) == "sentence"]
        first = [row[0] for row in rows]
        is_numbered = all(cell[-1].isdigit() for cell in first) and are_ids(first)
        if not found and is_unbroken and self.width > 2 and is_numbered:
            found = [0]
        return found if self._counter is None else [*found, self._counter]

    def sentences(self) -> Iterator[Rows | InputError]:
        """Each sentence, or its error if its lines do not all have the table's width.

        After those that are surveyed, sentences with nothing unusual in them come in batches.
        """
        given = 0
        for line, text, _ in self._paragraphs:
            for rows in self._sentences_in(line, text):
                given += 1
                yield rows
            if given >= SENTENCES_TO_SURVEY and self._is_batched:
                break
        for group, starts in grouped(self._uncommented(), itemgetter(2)):
            lines, texts, _ = zip(*group, strict=True)
            if len(texts) > 1 and (cells := self._joined(texts)):
                yield Rows(lines[0], self.width, cells, lines, starts)
            else:
                yield from chain.from_iterable(map(self._sentences_in, lines, texts))

    def _uncommented(self) -> Iterator[Paragraph]:
        """The paragraphs that are left, without the comments that open them."""
        for line, text, size in self._paragraphs:
            while size and text[0] == "#" and self._is_comment(text.partition("\n")[0], False):
                if self.sentence_ids is not None and (found := _ID_COMMENT.match(text)):
                    self.sentence_ids.append(found[1])
                line, text, size = line + 1, text.partition("\n")[2], size - 1
            if size:
                yield line, text, size

    def _joined(self, texts: Sequence[str]) -> list[str] | None:
        """None unless every line is a row."""
        gap = " ".join([OUTSIDE] * self.width)
        text = f"\n{gap}\n".join(texts) + f"\n{gap}"
        if self._header and self._header in text:
            return None
        for line in set(_HASHED_LINE.findall(text)) if "#" in text else ():
            if self._is_comment(line, is_inside=False) or self._is_comment(line, is_inside=True):
                return None
        return _cells(text, self.width)

    def _sentences_in(self, line: int, text: str) -> Iterable[Rows | InputError]:
        if "#" in text or self.ids or (self._header and self._header in text):
            return self._sifted(line, text)
        if cells := _cells(text, self.width):
            return [Rows(line, self.width, cells)]
        return [self._rows(list(enumerate(text.split("\n"), line)))] if text else []

    def _take_header(self, opening: list[Paragraph], options: Options) -> str:
        """Whatever is above it goes too, and a rule below it."""
        lines = (
            (index, offset, line)
            for index, (_, text, _) in enumerate(opening)
            for offset, line in enumerate(text.split("\n", 200)[:200])
            if not _is_surely_comment(line)
        )
        first = list(islice(lines, 200))
        rows = [[cell.replace(INNER_SPACE, " ") for cell in line.split(" ")] for *_, line in first]
        if (found := header_among(rows, options)) is None:
            return ""
        index, offset, header = first[found]
        for *place, line in first[found + 1 : found + 2]:
            if " " in header and _RULE.fullmatch(line):
                index, offset = place
        number, text, size = opening[index]
        rest = text.split("\n", offset + 1)[offset + 1 :]
        opening[: index + 1] = [(number + offset + 1, each, size - offset - 1) for each in rest]
        return header

    def _sifted(self, first: int, text: str) -> Iterator[Rows | InputError]:
        """The slow way: without comments or a repeated header, and cut where an id changes."""
        kept: list[tuple[int, str]] = []
        current: dict[int, str] = {}
        first_position = ""
        for number, line in enumerate(text.split("\n"), first):
            if line == self._header or (line[0] == "#" and self._is_comment(line, bool(kept))):
                if self.sentence_ids is not None and (found := _ID_COMMENT.match(line)):
                    self.sentence_ids.append(found[1])
                continue
            if self.ids and len(cells := line.split(" ")) == self.width:
                # Some tables give an id only on the first row of its sentence.
                ids = current | {at: cells[at] for at in self.ids if cells[at] != INNER_SPACE}
                position = ids.pop(self._counter, "") if self._counter is not None else ""
                if (current and ids != current) or (kept and position == first_position != ""):
                    yield self._rows(kept)
                    kept = []
                elif not kept and ids == self._last_ids and self._has_sentence_ids:
                    cause = "the sentence's id goes on after a blank line; remove that line"
                    raise self.source.error(
                        number, f"{cause}, or let it end a sentence with {spelt('sentence_column')}"
                    )
                if self.sentence_ids is not None and ids and not kept:
                    self.sentence_ids.append(", ".join(ids.values()))
                first_position = first_position or position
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
        if is_inside or not cells or any(map(is_tag, cells)):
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
        if self._may_lack_prediction:  # Leaving the sentence out would reward the system.
            texts = tuple(
                text + f" {INNER_SPACE}" * (text.count(" ") == width - 2) for text in texts
            )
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
        elif any(re.search(r'(?:^| )"[^" ]+$', line) for at, line in lines if at <= number):
            advice = "a cell in quotation marks must end on its line"
        elif are_span_tags(cells) and max(self.width, found) > 2:
            advice = ONE_SENTENCE_A_LINE
        elif self._first_line in (number + 1, number + 2, number - 1) or number == 1:
            advice = (
                f"no column may be empty, and a header needs {spelt('header', True)}; remove any "
                "title"
            )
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


def are_ids(cells: Sequence[str]) -> bool:
    """Whether values come in runs, and never again after their own."""
    runs = [cell for cell, _ in groupby(cells)]
    is_numbered = all(re.search(r"^\d+$|[^\d.,]\d+$", run) for run in runs)
    longest = len(cells) - 1 if is_numbered else len(cells) // 3
    return 1 < len(runs) == len(set(runs)) <= longest and " " not in runs


def _counter(rows: Sequence[Sequence[str]]) -> int | None:
    """A column before the tags that counts up from 0 or 1, and starts again."""
    for index in range(len(rows[0]) - 2):
        cells = [row[index] for row in rows]
        if cells[0] in ("0", "1") and all(map(str.isdecimal, cells)):
            steps = [int(b) - int(a) for a, b in pairwise(cells) if b != cells[0]]
            if set(steps) == {1} and any(a != b == cells[0] for a, b in pairwise(cells)):
                return index
    return None


def _is_surely_comment(line: str) -> bool:
    return line[:1] == "#" and bool(_COMMENT.fullmatch(line.replace(INNER_SPACE, " ")))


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
