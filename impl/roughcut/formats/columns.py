"""Split a file of columns into sentences: a token to a line, a blank line between sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..core.errors import InputError
from ..core.messages import counted, quoted
from ..files.source import Source

ONE_SENTENCE_A_LINE = "each line looks like a sentence of tags, but must hold one token"

_SPAN_TAG = re.compile("[BIESLU]-.")
_PADDING = re.compile(r"^ +| +$|(?<= ) +", re.MULTILINE)
# A document's marker, in any column, and conlleval's stand-in for a blank line.
_MARKER = re.compile(r"^(?:-X-|(?:.* )?-(?:DOCSTART|docstart)-)(?: .*)?$", re.MULTILINE)
# Only this form, and only before a sentence, since a token can start with #.
_COMMENTS = re.compile(r"(?:# (?:[\w.-]+ ){1,2}=(?: .*)?(?:\n|$)|# new(?:doc|par)(?:\n|$))+")
_TOKEN_WITH_SPACES = re.compile(r"^ *([^\t\n ]+(?: +[^\t\n ]+)+) *(?=\t)", re.MULTILINE)
_MANY_CELLS = 100_000
_NOT_SEPARATORS = bytes(byte for byte in range(256) if byte not in b" \n")
_INNER_SPACE = "\0"  # No text holds one, so it can stand in while columns are split.
_HEADING = re.compile(
    r"(?:(?:gold|true|ref|reference|pred|predicted|prediction|guess|system|ner|ne|pos|chunk|bio|y)"
    r"[-_]?){0,2}(?:tags?|labels?)?",
    re.IGNORECASE,
)
_TOKEN_HEADING = re.compile(r"#?(?:tokens?|words?|forms?|text|id)", re.IGNORECASE)


@dataclass(slots=True)
class Rows:
    """A sentence's cells in one list, row after row, so that slices are columns."""

    line: int
    width: int
    cells: list[str]
    header: Sequence[str] = ()

    def column(self, index: int) -> list[str]:
        return self.cells[index :: self.width]


def sentences(source: Source, *, header: bool) -> Iterator[Rows | InputError]:
    """Each sentence, or its fault if its lines do not all have the width of the file's first."""
    width = first_line = 0
    may_have_header = True
    names: Sequence[str] = ()
    for line, text in _paragraphs(source):
        if text[0] == "#" and (comments := _COMMENTS.match(text)):
            line, text = line + comments[0].count("\n"), text[comments.end() :]
        if may_have_header and text:
            may_have_header = False
            first, _, rest = text.partition("\n")
            if header or _is_header(first, source, line):
                line, text, names = line + 1, rest, first.split(" ")
        if not text:
            continue
        if not width:
            width, first_line = text.partition("\n")[0].count(" ") + 1, line
        if cells := _cells(text, width):
            yield Rows(line, width, cells, names)
        else:
            yield _ragged(source, line, text, width=width, first_line=first_line)
    _cells.cache_clear()
    if not width:
        raise source.error(None, "the file is empty: no line holds a token")


@lru_cache(maxsize=1)  # A prediction that is right repeats the sentence that was just read.
def _cells(text: str, width: int) -> list[str] | None:
    """None unless every line has that many."""
    # Not `split()`, which also splits at a no-break space, and that can be a token.
    cells = text.replace("\n", " ").split(" ")
    separators = text.encode(errors="replace").translate(None, _NOT_SEPARATORS) + b"\n"
    if separators != (b" " * (width - 1) + b"\n") * (len(cells) // width):
        return None
    if len(cells) > _MANY_CELLS:  # Words and tags repeat, so one copy of each saves most memory.
        cells = list(map(dict[str, str]().setdefault, cells, cells))
    return [cell.replace(_INNER_SPACE, " ") for cell in cells] if _INNER_SPACE in text else cells


def are_span_tags(cells: Sequence[str]) -> bool:
    marked = set(cells) - {"O"}
    return bool(marked) and all(map(_SPAN_TAG.match, marked))


def _paragraphs(source: Source) -> Iterator[tuple[int, str]]:
    """Runs of lines that are not blank, with one space between columns."""
    begun: list[str] = []
    line, is_tabbed = 1, False
    for number, block in source.blocks():
        is_tabbed = _is_tabbed(block) if number == 1 else is_tabbed
        if is_tabbed and " " in block:
            block = _TOKEN_WITH_SPACES.sub(lambda token: token[1].replace(" ", _INNER_SPACE), block)
        block = _tidied(block)
        begun.append(block)
        if "\n\n" not in block and block[0] != "\n":
            continue
        *paragraphs, rest = "".join(begun).split("\n\n")
        begun = [rest]
        for paragraph in paragraphs:
            if text := paragraph.lstrip("\n"):
                yield line + len(paragraph) - len(text), text
            line += paragraph.count("\n") + 2
    rest = "".join(begun)
    if text := rest.lstrip("\n"):
        yield line + len(rest) - len(text), text.rstrip("\n")


def _is_tabbed(block: str) -> bool:
    """Whether tabs alone separate the columns, so that a token may hold a space."""
    return any("\t" in row and " " not in row for row in block.split("\n"))


def _tidied(block: str) -> str:
    block = block.replace("\t", " ")
    if "  " in block or " \n" in block or "\n " in block or block[0] == " ":
        block = _PADDING.sub("", block)
    if "-X-" in block or "-DOCSTART-" in block or "-docstart-" in block:
        block = _MARKER.sub("", block)
    return block


def _is_header(line: str, source: Source, number: int) -> bool:
    first, *others = line.split(" ")
    if not (
        _HEADING.fullmatch(others[-1] if others else first)
        and (_TOKEN_HEADING.fullmatch(first) or (_HEADING.fullmatch(first) and len(first) > 3))
    ):
        return False
    source.warnings.warn("header", source.location(number), f"{quoted(line)} is taken for a header")
    return True


def _ragged(source: Source, line: int, text: str, *, width: int, first_line: int) -> InputError:
    rows = enumerate(text.split("\n"), line)
    number, row = next((number, row) for number, row in rows if row.count(" ") + 1 != width)
    if row.startswith("#"):
        advice = "a comment must come before a sentence and have the form '# name = value'"
    elif are_span_tags(text.split()) and max(width, row.count(" ") + 1) > 2:
        advice = ONE_SENTENCE_A_LINE
    elif number == first_line + 1:
        advice = "no column may be empty, and a header needs --header"
    else:
        advice = "no column may be empty, and a token may hold a space only between tabs"
    found, row = counted(row.count(" ") + 1, "column"), row.replace(_INNER_SPACE, " ")
    return source.error(
        number, f"{found} in {quoted(row)}, but line {first_line} has {width}; {advice}"
    )
