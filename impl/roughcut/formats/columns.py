"""Split a file of columns into sentences: a token to a line, a blank line between sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, groupby, islice, pairwise, takewhile
from operator import itemgetter
from statistics import mode
from typing import NamedTuple

from ..core.batch import grouped
from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import counted, quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from ..files.source import Source
from .column_text import Paragraph, paragraphs
from .fields import OF_TAGS, ROLES, SPAN_TAG, is_tag, meaning, undecided

ONE_SENTENCE_A_LINE = "each line looks like a sentence of tags, but must hold one token"
SENTENCES_TO_SURVEY = 50

_COMMENT = re.compile(r"#\s(?:\S+\s){1,2}=(?:\s.*)?|#\snew(?:doc|par)\s*")
_TYPED = re.compile(r"\t[BS]-[^\W\d]")
_HASHED_LINE = re.compile("#(?<![^\n]#).*")
_BEFORE_NAMES = re.compile(r"^#\s?(?:[\w.]*columns\s?[:=]\s*)?")
_ID_COMMENT = re.compile(r"#\s?\w*id[\s=:]+(\S+)", re.IGNORECASE)
_MANY_CELLS = 100_000
_NOT_SEPARATORS = bytes(byte for byte in range(256) if byte not in b"\t\n")

_Line = tuple[int, str]
_Ids = dict[int | None, str]
_NUMBER = re.compile(r"[0-9.]+")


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
        self.source, self._options = source, options
        rest, is_delimited = paragraphs(source, options)
        opening = list(islice(rest, SENTENCES_TO_SURVEY))
        self._paragraphs = chain(opening, rest)
        texts = (enumerate(text.split("\n", 200)[:200], first) for first, text, _ in opening)
        lines = list(chain.from_iterable(texts))
        # A token may look like a tag, as `e-mail` does.
        tagged = [line for _, line in lines if any(map(_is_surely_tag, line.split("\t")))]
        self._has_tags = 3 * len(tagged) > len(lines) or any(map(_TYPED.search, tagged))
        self._top, self._header, names = self._header_among(lines)
        self._headings = {self._header, dict(lines).get(self._top)}  # It may have a rule below.
        lines = [each for each in lines if each[0] > self._top and each[1] not in self._headings]
        if not (body := _rows_among(lines)):
            raise source.error(None, "the file is empty: no line holds a token")
        self.width = width = mode(map(len, body.values()))
        self._first_line = next(number for number, row in body.items() if len(row) == width)
        self.comments = [line for number, line in lines if number < self._first_line]
        """The lines above the first row."""

        rows = [row for row in body.values() if len(row) == width]
        self._is_padded = is_delimited and bool(names or "" in options.label_map)
        if self._is_padded:  # An editor trims the last cells if they are empty.
            self.width = max(width, len(names) or max(map(len, body.values())))
        # With names or chosen columns, the last may be the reference's.
        self._may_lack_prediction = (
            is_alone and options.skip_damaged and not (names or options.columns)
        )
        self._labels = {row[-1] for row in rows}
        self._is_numbered = width > 2 and all(row[0].isdecimal() for row in rows)
        self.names = self._fitted(names, rows)
        self.ids, self._counter = self._sentence_columns(rows, is_unbroken=len(opening) == 1)
        self.sentence_ids: dict[int, str] = {}
        """Of the sentences read so far, by their first line: from columns, or from a comment."""

        self._seen: set[str] = set()
        has_own_ids = any(meaning(n) == "sentence" and "doc" not in n.lower() for n in self.names)
        self._are_unique = has_own_ids and options.sentence_column is None

    def index_of(self, column: int | str, width: int) -> int:
        """The place of a column that is given by its name, or its number in a row so wide."""
        if isinstance(column, str):
            found = [at for at, name in enumerate(self.names) if name == column]
            found = found or [at for at, n in enumerate(self.names) if n.lower() == column.lower()]
            if len(found) == 1:
                return found[0]
            cause = f"{'several columns are' if found else 'no column is'} named {quoted(column)}"
            names = quoted(" ".join(self.names))
            raise self.source.error(self._top or 1, f"{cause} in {names}; give its number")
        if abs(column) > width:
            cause = f"there is no column {column} among {width}"
            raise self.source.error(self._first_line, f"{cause}; see {spelt('delimiter')}")
        return column - 1 if column > 0 else width + column

    def sentences(self) -> Iterator[Rows | InputError]:
        """Each sentence, or its error if its lines do not all have the table's width.

        After those that are surveyed, sentences with nothing unusual in them come in batches.
        """
        given, rest = 0, self._uncommented()
        for line, text, _ in rest:
            for rows in self._sentences_in(line, text):
                given += 1
                yield rows
            if given >= SENTENCES_TO_SURVEY and not (self.ids or self._options.alternatives):
                break
        for group, starts in grouped(rest, itemgetter(2)):
            lines, texts, _ = zip(*group, strict=True)
            if len(texts) > 1 and (cells := self._joined(texts)):
                yield Rows(lines[0], self.width, cells, lines, starts)
            else:
                yield from chain.from_iterable(map(self._sentences_in, lines, texts))

    def _header_among(self, lines: Sequence[_Line]) -> tuple[int, str, list[str]]:
        """The last line above the rows, the header's text, and its names."""
        options = self._options
        chosen = *(options.columns or ()), options.token_column, options.sentence_column
        wanted = {each.lower() for each in chosen if isinstance(each, str)}
        width = mode(map(len, _rows_among(lines[1:] or lines).values() or [[]]))
        found = []
        for number, line in lines[:30]:
            names, is_hashed = line.split("\t"), line[0] == "#"
            if (is_hashed and len(names) != width) or (names[0] == "#" and self._has_tags):
                names = re.split(
                    r",?\s+" if "\t" not in line else ",?\t", _BEFORE_NAMES.sub("", line)
                )
            if any(
                _is_surely_tag(options.label_map.get(cell, cell)) for cell in filter(None, names)
            ):
                break
            known = {*map(meaning, names)} - {None, "index", "confidence", "run"}
            filled = [*filter(None, names)]
            fits = len(names) == width if is_hashed else len({*filled}) >= max(width - 1, 2)
            is_numbers = filled == [*map(str, range(len(filled)))]
            is_named = not wanted.isdisjoint(map(str.lower, names))
            # A token can be `word`, so one known name is enough only above span tags.
            is_known = len(known) > 1 and not known.isdisjoint([*OF_TAGS, "layer"])
            is_known |= fits and self._has_tags and not is_hashed and bool(known or is_numbers)
            if (is_named or is_known or options.header) and (fits or not is_hashed):
                rank = is_named, is_known and fits, is_known, fits, len(known), number
                found.append((rank, number, line, [] if is_numbers and not is_named else names))
            if not is_hashed and len(filled) == width:
                break
        if not found and (options.header or wanted):
            rows = islice(_rows_among(lines).items(), 1)
            return next(((number, "\t".join(row), row) for number, row in rows), (0, "", []))
        _, number, line, names = max(found, default=((), 0, "", []))
        has_rule = re.fullmatch(r"[^\w\t]{3,}", dict(lines).get(number + 1, "")) and names[1:]
        return number + bool(has_rule), line, names

    def _fitted(self, names: list[str], rows: Sequence[list[str]]) -> list[str]:
        """A name for each column. The first may lack one, if it holds row numbers or words."""
        used = max(len("\t".join(row).rstrip("\t").split("\t")) for row in rows)
        if names and len(names) == used - 1:
            first = [row[0] for row in rows]
            is_numbered = all(map(str.isdecimal, first)) and len({*first}) == len(first)
            if (is_numbered and meaning(names[0]) != "index") or {*map(meaning, names)} == {*ROLES}:
                names = ["", *names]
        if used <= len(names) <= self.width:
            return names + [""] * (self.width - len(names))
        if not names or {*map(type, self._options.columns or ())} == {int}:
            return []
        raise undecided(
            f"{self.source.location(self._first_line)}: {counted(used, 'column')} under a header "
            f"of {counted(len(names), 'name')}; name each column, and remove any title. By number"
        )

    def _sentence_columns(
        self, rows: Sequence[list[str]], *, is_unbroken: bool
    ) -> tuple[list[int], int | None]:
        """Those that say where a sentence ends, and the one among them that counts its tokens."""
        if (given := self._options.sentence_column) is not None:
            return [self.index_of(given, self.width)], None
        meanings = [*map(meaning, self.names)] or [None] * (self.width - 2)
        ids = [at for at, each in enumerate(meanings) if each == "sentence"]
        columns = zip(meanings, zip(*rows, strict=True), strict=False) if is_unbroken else ()
        free = {at: cells for at, (each, cells) in enumerate(columns) if each in (None, "index")}
        counter = next((at for at in free if _starts_again(free[at])), None)
        numbered = takewhile(lambda at: all(row[at][-1:].isdigit() for row in rows), count())
        ids = ids or [at for at in islice(numbered, len(meanings)) if are_ids(free.get(at, ()))]
        return (ids if counter is None else [*ids, counter]), counter

    def _uncommented(self) -> Iterator[Paragraph]:
        """The paragraphs without what opens them: a title, the header and comments."""
        for line, text, size in self._paragraphs:
            found = None
            while size and (
                line <= self._top or (text[0] == "#" and self._is_comment(text.partition("\n")[0]))
            ):
                found = _ID_COMMENT.match(text) or found
                line, text, size = line + 1, text.partition("\n")[2], size - 1
            if found:
                self.sentence_ids[line] = found[1]
            if size:
                yield line, text, size

    def _is_comment(self, line: str, *, is_inside: bool = False) -> bool:
        """A token can start with # too, so the line must be unlike a row."""
        first, *cells = line.split("\t")
        has_tag = any(map(_is_surely_tag, cells))
        if self._is_numbered or (" " in first and not has_tag) or _COMMENT.fullmatch(line):
            return True
        if is_inside or has_tag or self._labels.intersection(cells[-1:]):
            return False
        is_numbering = first == "#" and any(map(str.isdigit, line))
        return len(cells) + 1 != self.width or self._has_tags or is_numbering

    def _has_only_rows(self, text: str) -> bool:
        hashed = {*_HASHED_LINE.findall(text)} if "#" in text else ()
        is_headed = self._header and self._header in text
        return not (is_headed or any(self._is_comment(each, is_inside=True) for each in hashed))

    def _joined(self, texts: Sequence[str]) -> list[str] | None:
        gap = "\t".join([OUTSIDE] * self.width)
        text = f"\n{gap}\n".join(texts) + f"\n{gap}"
        return _cells(text, self.width) if self._has_only_rows(text) else None

    def _sentences_in(self, first: int, text: str) -> Iterable[Rows | InputError]:
        if not self.ids and self._has_only_rows(text) and (cells := _cells(text, self.width)):
            return [Rows(first, self.width, cells)]
        lines = (
            (number, line)
            for number, line in enumerate(text.split("\n"), first)
            if line not in self._headings
            and not (line[0] == "#" and self._is_comment(line, is_inside=True))
        )
        return map(self._rows, filter(None, self._cut(lines) if self.ids else [list(lines)]))

    def _cut(self, lines: Iterable[_Line]) -> Iterator[list[_Line]]:
        """Where an id changes, or the tokens are counted afresh."""
        kept: list[_Line] = []
        current: _Ids = {}
        start = None
        for number, line in lines:
            if len(cells := self._mended(line).split("\t")) == self.width:
                # Some tables give an id only on the first row of its sentence.
                ids = current | {at: cells[at] for at in self.ids if cells[at]}
                position = ids.pop(self._counter, None)
                if (current and ids != current) or (position and position == start):
                    if len(kept) == 1:
                        self._require_like_ids(kept[0][0], current, ids)
                    yield kept
                    kept = []
                if ids and not kept:
                    self._note_id(number, ", ".join(ids.values()))
                current, start = ids, start or position
            kept.append((number, line))
        yield kept

    def _require_like_ids(self, line: int, own: _Ids, following: _Ids) -> None:
        """A lone row under `NaN` among numbered sentences belongs to one of them."""
        for at, name in own.items() if self._are_unique else ():
            if _NUMBER.fullmatch(following[at]) and not _NUMBER.fullmatch(name):
                raise self.source.error(
                    line,
                    f"this row alone has the id {quoted(name)}, among numbers; mend it, or if it "
                    f"is a sentence, say so with {spelt('sentence_column')}",
                )

    def _note_id(self, line: int, name: str) -> None:
        if self._are_unique and name in self._seen:
            raise self.source.error(
                line,
                f"the sentence {quoted(name)} goes on after a blank line or another sentence; put "
                "its rows together, and each run in a file of its own. Only if ids are used again "
                f"for other sentences, say so with {spelt('sentence_column')}",
            )
        self._seen.add(name)
        self.sentence_ids[line] = name

    def _rows(self, lines: Sequence[_Line]) -> Rows | InputError:
        numbers, texts = zip(*lines, strict=True)
        # CoNLL-2005 to 2012 add a column for each predicate of a sentence.
        width = texts[0].count("\t") + 1
        has_predicates = min(width, self.width) > 11 or all("*" in text for text in texts)
        width = width if has_predicates and width > 1 and not self.names else self.width
        cells = _cells("\n".join(texts), width)
        if not (cells := cells or _cells("\n".join(map(self._mended, texts)), width)):
            return self._ragged(lines)
        has_gaps = numbers[-1] - numbers[0] >= len(numbers)
        return Rows(numbers[0], width, cells, numbers if has_gaps else ())

    def _mended(self, line: str) -> str:
        """Without tabs that only pad it, or with the empty cells that it lacks at its end."""
        lacking = self.width - line.count("\t") - 1
        if lacking < 0:
            cells = line.split("\t")
            return "\t".join(filter(None, cells) if any(cells[lacking:]) else cells[:lacking])
        if "\t" not in line and line.count(" ") == lacking:
            return line.replace(" ", "\t")
        # Leaving out a sentence that lacks its prediction would reward the system.
        is_whole = self._is_padded and '"' not in line[1:] and ("\t" in line or " " not in line)
        return line + "\t" * lacking * (is_whole or (self._may_lack_prediction and lacking == 1))

    def _ragged(self, lines: Sequence[_Line]) -> InputError:
        ragged = [each for each in lines if self._mended(each[1]).count("\t") + 1 != self.width]
        number, line = (ragged or lines)[0]
        row = line.split("\t")
        kind: type[InputError] = NotUnderstoodError
        advice = "no column may be empty, and a token may hold a space only between tabs"
        if line.startswith("#"):
            advice = "a comment inside a sentence must have the form '# name = value'"
        elif re.search(r'(?:^|\t)"[^"\t]+$|\w"$', line):
            advice = "a cell in quotation marks must end on its line"
        elif max(self.width, len(row)) > 2 and all(
            map(is_tag, row[len(row) // 2 * (len(row) > 5) :])
        ):
            advice = ONE_SENTENCE_A_LINE
        elif re.search(r"\t[BI]-\S+\t[^\W\d_]{2,}$", "\n".join(dict(lines).values()), re.MULTILINE):
            advice = "a type may hold a space only if tabs or commas separate the columns"
        elif (
            len(row) > self.width and is_tag(row[-1]) and not any(map(_is_surely_tag, self._labels))
        ):
            advice = (
                f"for empty tags, use {spelt('label_map', {'': 'O'})} and a {spelt('delimiter')}"
            )
        elif len({each.count("\t") for _, each in lines}) > 3:
            advice = "each line looks like a sentence, but must hold one token"
        elif number < self._first_line:
            advice = f"remove any title; a header needs {spelt('header', True)}"
        elif len(row) > self.width:  # It may be sound.
            advice += ", or the delimiter only in quotation marks"
        elif len(ragged) < 3:
            kind = InputError
        return kind(
            f"{self.source.location(number)}: {counted(len(row), 'column')} in "
            f"{quoted(' '.join(row))}, but line {self._first_line} has {self.width}; {advice}"
        )


def _rows_among(lines: Sequence[_Line]) -> dict[int, list[str]]:
    """Lines that start with # may be comments, so they have a say only if they end in a tag."""
    rows = {number: line.split("\t") for number, line in lines if not _COMMENT.fullmatch(line)}
    sure = {n: row for n, row in rows.items() if row[0][:1] != "#" or _is_surely_tag(row[-1])}
    return sure or rows


def _is_surely_tag(cell: str) -> bool:
    return cell == OUTSIDE or bool(SPAN_TAG.fullmatch(cell))


def are_ids(cells: Sequence[str]) -> bool:
    """Whether values come in runs, and never again after their own."""
    runs = [cell for cell, _ in groupby(cells)]
    is_numbered = all(re.search(r"^\d+$|[^\d.,]\d+$", run) for run in runs)
    most = len(cells) - 1 if is_numbered else len(cells) // 3
    return 1 < len(runs) == len({*runs}) <= most and all(run and not is_tag(run) for run in runs)


def _starts_again(cells: Sequence[str]) -> bool:
    """Whether they count up from 0 or 1, more than once."""
    if cells[0] not in ("0", "1") or not all(map(str.isdecimal, cells)):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(cells) if b != cells[0]}
    return steps == {1} and any(a != b == cells[0] for a, b in pairwise(cells))


def _cells(text: str, width: int) -> list[str] | None:
    """None unless every line has that many."""
    cells = text.replace("\n", "\t").split("\t")
    separators = text.encode(errors="replace").translate(None, _NOT_SEPARATORS) + b"\n"
    if separators != (b"\t" * (width - 1) + b"\n") * (len(cells) // width):
        return None
    if len(cells) > _MANY_CELLS:  # Words and tags repeat, so one copy of each saves most memory.
        return list(map(dict[str, str]().setdefault, cells, cells))
    return cells
