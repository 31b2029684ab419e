"""Between flat spans and the tags that a model predicts."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from ..core.relabelling import OUTSIDE, Relabelling
from ..core.spans import Span
from ..tags.schemes import MARKS, Scheme, SchemeName, Tag, guess_scheme, junction, shows_marks


def tags_of(spans: Sequence[Span], length: int, scheme: SchemeName) -> list[str]:
    """
    >>> tags_of([Span(0, 2, "X"), Span(2, 3, "X")], 4, "iob1")
    ['I-X', 'I-X', 'B-X', 'O']
    """
    marks = [f"{mark}-" for mark in MARKS.get(scheme, "")] or [""] * 4
    first, inner, last, single = marks[:4]
    tags = [OUTSIDE] * length
    for start, end, label, _ in spans:
        prefixes = [single] if end - start == 1 else [first, *[inner] * (end - start - 2), last]
        if scheme == "iob1" and start and tags[start - 1][2:] == label:
            prefixes[0] = "B-"
        if scheme == "ioe1" and start and tags[start - 1][2:] == label:
            tags[start - 1] = f"E-{label}"
        tags[start:end] = [prefix + label for prefix in prefixes]
    return tags


def spans_of(indices: Sequence[int], names: Sequence[str]) -> list[Span]:
    """The spans of a sequence of tags, each given as its position among `names`.

    >>> [span[:3] for span in spans_of([2, 1, 2, 0], ["O", "B-X", "I-X"])]
    [(0, 1, 'X'), (1, 3, 'X')]
    """
    (_, tags), is_cut = _parsed(tuple(names)), cuts_between(tuple(names))
    inner = (gap for gap, (left, right) in enumerate(pairwise(indices), 1) if is_cut[left][right])
    return [
        Span(start, end, label)
        for start, end in pairwise([0, *inner, len(indices)])
        if indices and (label := tags[indices[start]].label)
    ]


@cache
def cuts_between(names: tuple[str, ...]) -> list[list[bool]]:
    """Whether two neighbouring tags are in different segments, as `roughcut.score` reads them.

    >>> cuts_between(("Claim", "Premise"))
    [[False, True], [True, False]]
    """
    scheme, tags = _parsed(names)
    junctions = ([junction(scheme, left, right) for right in tags] for left in tags)
    return [[each.closes or each.opens for each in row] for row in junctions]


@cache
def _parsed(names: tuple[str, ...]) -> tuple[Scheme, list[Tag]]:
    has_marks = shows_marks(names) or set(names) <= {"B", "I", OUTSIDE}
    scheme = guess_scheme(names, None if has_marks else "runs")._replace(lenient=True)
    return scheme, [scheme.parse(name, Relabelling()) for name in names]
