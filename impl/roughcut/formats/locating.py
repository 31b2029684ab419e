"""Find the entities that a generative model wrote out, in the text that it was given."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from unicodedata import normalize

from ..core.spans import Span


def squeezed(text: Iterable[str]) -> str:
    """Without spaces, and with accents stored in one way."""
    return normalize("NFD", "".join("".join(text).split()))


def located(entities: Iterable[tuple[str, str, bool]], units: Sequence[str]) -> list[Span]:
    """Each is a string, its label, and whether it should follow the one before.

    Spaces do not matter, since tokens have lost them. A string that is not there, or not as often,
    gets a span of no width, which matches nothing.

    >>> [span[:2] for span in located([(text, "X", True) for text in "bac"], "a b a")]
    [(2, 3), (4, 5), (5, 5)]
    """
    edges = list(accumulate((len(squeezed(unit)) for unit in units), initial=0))
    starts = {edge: at for at, edge in enumerate(edges)}
    ends = {edge: at for at, edge in reversed(list(enumerate(edges)))}
    whole, spans, after = squeezed(units), [], 0
    labelled: set[tuple[int, int, str]] = set()
    taken = bytearray(len(units))
    for text, label, follows in entities:
        sought = squeezed(text)
        matches = re.finditer(f"(?={re.escape(sought)})", whole) if sought else ()
        edges_of = ((found.start(), found.start() + len(sought)) for found in matches)
        places = [(starts[a], ends[b]) for a, b in edges_of if a in starts and b in ends]
        ranked = [
            (
                cuts_a_word(units, start, end),
                any(taken[start:end]),
                follows and start < after,
                start,
                end,
            )
            for start, end in places
            if (start, end, label) not in labelled
        ]
        start, end = min(ranked)[-2:] if ranked else (len(units), len(units))
        spans.append(Span(start, end, label))
        labelled.add((start, end, label))
        taken[start:end] = b"\1" * (end - start)
        after = end if ranked else after
    return spans


def cuts_a_word(units: Sequence[str], *cuts: int) -> bool:
    is_text = isinstance(units, str)
    return is_text and any(
        0 < at < len(units) and (units[at - 1] + units[at]).isalnum() for at in cuts
    )
