"""The text of a listed error, with its spaces, and with an ellipsis wherever some is left out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .systems import Report

ELLIPSIS = "…"


def pieces_of(error: Report, cuts: Sequence[int] = ()) -> list[str]:
    """The context, cut at these offsets of its passage. A space at a cut stays outside the span."""
    runs = list(_runs(error))
    ends = [runs[0][0], *cuts, runs[-1][0] + len(runs[-1][1])]
    spaced = error.get("word_starts", ())
    pieces = [
        f" {ELLIPSIS} ".join(
            with_spaces(part, max(start, first), spaced)
            for first, units in runs
            if (part := units[max(start - first, 0) : max(end - first, 0)])
        )
        for start, end in pairwise(ends)
    ]
    for number, cut in enumerate(cuts):
        if ends[0] < cut < ends[-1] and (isinstance(error["context"], list) or cut in spaced):
            if number % 2:
                pieces[number + 1] = " " + pieces[number + 1]
            else:
                pieces[number] += " "
    if ends[0] > 0:
        pieces[0] = f"{ELLIPSIS} {pieces[0].lstrip()}"
    pieces[-1] += f" {ELLIPSIS}" * error.get("continues", False)
    return pieces


def cuts_of(span: Report | None) -> list[int]:
    return [cut for piece in span["pieces"] for cut in piece] if span else []


def _runs(error: Report) -> Iterator[tuple[int, str | list[str]]]:
    """Each unbroken run of the context, after its offset in the passage."""
    start, rest = error["context_start"], error["context"]
    for stop, resume in error.get("omitted", ()):
        yield start, rest[: stop - start]
        start, rest = resume, rest[stop - start :]
    yield start, rest


def with_spaces(units: str | list[str], start: int, word_starts: Sequence[int]) -> str:
    if isinstance(units, list):
        return " ".join(units)
    own = slice(bisect_right(word_starts, start), bisect_left(word_starts, start + len(units)))
    inner = [each - start for each in word_starts[own]]
    return " ".join(units[first:last] for first, last in pairwise([0, *inner, len(units)]))
