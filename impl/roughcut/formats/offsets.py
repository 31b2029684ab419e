"""Offsets into a text: whether they are sound, and the likely reason if they are not."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.relations import Extent, range_error
from ..core.spans import Span
from ..files.source import LONGEST_TEXT

Piece = tuple[int, int]

_LINE_ENDS_AND_TABS = str.maketrans("\r\n\t", "   ")
_WIDTHS = {"utf-32-le": 4, "utf-16-le": 2, "utf-8": 1}


class Quotation(NamedTuple):
    """What a file says that the text is at some offsets."""

    pieces: Sequence[Piece]
    text: str
    is_trimmed: bool = False
    """Whether white space at its start means nothing."""

    def error(self, document: str) -> str | None:
        found = [document[start:end] for start, end in self.pieces]
        if self.fits(found):
            return None
        offsets = ";".join(f"{start} {end}" for start, end in self.pieces)
        return (
            f"the span quotes {quoted(self.text)}, but the text at {offsets} is "
            f"{quoted(' '.join(found))}"
        )

    def fits(self, found: Sequence[str]) -> bool:
        # Before version 1.3, brat put no space between the fragments.
        texts = [_on_one_line(text) for text in (self.text, " ".join(found), "".join(found))]
        given, *fitting = map(str.lstrip, texts) if self.is_trimmed else texts
        return given in fitting


def span_over(pieces: Sequence[Piece], label: str, length: int | None, location: str) -> Span:
    """The span with these fragments, in a text of `length` units. Those that touch are joined."""
    reached = 0
    for start, end in sorted(pieces):
        if cause := range_error(start, end, LONGEST_TEXT if length is None else length):
            raise InputError(f"{location}: the span from {start} to {end} {cause}")
        if start < reached:
            raise InputError(f"{location}: the span's fragments overlap at {start}")
        reached = end
    start, end, fragments = Extent.covering(pieces)
    return Span(start, end, label, fragments)


def miscounting(quotations: Sequence[Quotation], text: str) -> str | None:
    """The simplest other ways of counting under which every quotation fits, for a message."""
    ways = list(_ways_that_fit(quotations, text)) if quotations else []
    fewest = min(map(len, ways), default=0)
    if not fewest:
        return None
    simplest = (" and ".join(way) for way in ways if len(way) == fewest)
    return f"Every quotation fits if {', or if '.join(simplest)}"


def first_difference(reference: Sequence[str], prediction: Sequence[str]) -> int:
    pairs = enumerate(zip(reference, prediction, strict=False))
    shorter = min(len(reference), len(prediction))
    return next((position for position, (one, other) in pairs if one != other), shorter)


def differing_units(reference: Sequence[str], prediction: Sequence[str]) -> str:
    """How a prediction's text or tokens differ from the reference's, for a message."""
    parting = first_difference(reference, prediction)
    if isinstance(reference, str) and isinstance(prediction, str):
        if reference.replace("\r\n", "\n") == prediction.replace("\r\n", "\n"):
            return "one text has CRLF line ends where the other has LF"
        gold, guess = (quoted(each[parting : parting + 20]) for each in (reference, prediction))
        return f"from character {parting} the text is {guess}, not {gold}"
    gold, guess = (
        quoted(" ".join(each[parting : parting + 3])) for each in (reference, prediction)
    )
    return f"from token {parting} the tokens are {guess}, not {gold}"


def _on_one_line(text: str) -> str:
    """As a line can hold it, after an editor has trimmed the line."""
    return text.translate(_LINE_ENDS_AND_TABS).rstrip()


def _ways_that_fit(quotations: Sequence[Quotation], text: str) -> Iterator[list[str]]:
    with_lf = text.replace("\r\n", "\n")
    with_crlf = with_lf.replace("\n", "\r\n")
    line_ends = {
        "": text,
        "each CRLF line end counts as one character, as if it were LF": with_lf,
        "each LF line end counts as two characters, as if it were CRLF": with_crlf,
    }
    units = {
        "": "utf-32-le",
        "offsets count UTF-16 code units, as in Java and JavaScript": "utf-16-le",
        "offsets count UTF-8 bytes": "utf-8",
    }
    marks = {"": "", "a byte-order mark is counted at the start": "\ufeff"}
    for mark, unit, line_end in product(marks, units, line_ends):
        if _all_fit(quotations, marks[mark] + line_ends[line_end], units[unit]):
            yield [reason for reason in (line_end, unit, mark) if reason]

    shifts = {"ends are included": (0, 1), "offsets start at 1 and include their ends": (-1, 0)}
    for reason, (to_start, to_end) in shifts.items():
        shifted = [
            each._replace(pieces=[(start + to_start, end + to_end) for start, end in each.pieces])
            for each in quotations
        ]
        if _all_fit(shifted, text, "utf-32-le"):
            yield [reason]


def _all_fit(quotations: Sequence[Quotation], text: str, encoding: str) -> bool:
    data, width = text.encode(encoding), _WIDTHS[encoding]

    def fits(quotation: Quotation) -> bool:
        pieces = [(start * width, end * width) for start, end in quotation.pieces]
        return all(0 <= start < end <= len(data) for start, end in pieces) and quotation.fits(
            [data[start:end].decode(encoding, "replace") for start, end in pieces]
        )

    return all(map(fits, quotations))
