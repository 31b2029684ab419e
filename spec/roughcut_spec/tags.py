"""From tags as people write them, such as `B-PER`, to spans and their counts."""

from collections.abc import Sequence

from .definitions import definition
from .spans import (
    ALWAYS_MARKED,
    BEGIN,
    END,
    INSIDE,
    MARKED_BETWEEN,
    SINGLE,
    UNMARKED,
    Tagging,
    decoded,
)
from .vocabulary import (
    row_of,
)

MARKS = {"O": INSIDE, "I": INSIDE, "B": BEGIN, "E": END, "L": END, "S": SINGLE, "U": SINGLE}

SCHEMES = {
    "IO": ("I", UNMARKED, UNMARKED),
    "IOB1": ("BI", MARKED_BETWEEN, UNMARKED),
    "IOB2": ("BI", ALWAYS_MARKED, UNMARKED),
    "IOE1": ("IE", UNMARKED, MARKED_BETWEEN),
    "IOE2": ("IE", UNMARKED, ALWAYS_MARKED),
    "IOBES": ("BIES", ALWAYS_MARKED, ALWAYS_MARKED),
    "BILOU": ("BILU", ALWAYS_MARKED, ALWAYS_MARKED),
}
"""Each scheme's marks, and how it marks the opening and the closing of a span."""

_OTHER_NAMES = {"BIO": "IOB2", "BIOES": "IOBES", "BILUO": "BILOU"}


def scheme_named(name: str) -> str:
    """The key of `SCHEMES` for a name in any case, or for a synonym such as `bio`."""
    scheme = _OTHER_NAMES.get(str(name).upper(), str(name).upper())
    if scheme not in SCHEMES:
        raise ValueError(f"the scheme is {name!r}, but must be one of {', '.join(SCHEMES)}")
    return scheme


@definition
def spans(tags: Sequence[str], *, strict: str | None = None) -> list[tuple[int, int, str]]:
    """The start, the end and the type of each span, in order, by conlleval's rule.

    The end is the token after the last. With `strict`, which names a scheme, only the spans that
    are well formed in that scheme are kept.

    >>> spans(["I-PER", "O", "B-LOC", "I-LOC"])
    [(0, 1, 'PER'), (2, 4, 'LOC')]
    >>> spans(["I-PER", "O", "B-LOC", "I-LOC"], strict="IOB2")
    [(2, 4, 'LOC')]
    """
    _, opening, closing = SCHEMES[scheme_named(strict or "IO")]
    read = Tagging(row_of(tag[2:] for tag in tags), row_of(MARKS[tag[0]] for tag in tags), "")
    return [(s.extent.start, s.extent.end, s.label) for s in decoded(read, opening, closing)]


@definition
def span_counts(reference: Sequence[str], prediction: Sequence[str]) -> tuple[int, int, int]:
    """TP, FP and FN: the spans that both sides have, only the prediction, and only the reference.

    >>> span_counts(["B-PER", "O", "B-LOC"], ["B-PER", "B-LOC", "I-LOC"])
    (1, 1, 1)
    """
    golds, guesses = spans(reference), spans(prediction)
    matched = sum(1 for gold in golds if gold in guesses)
    return matched, len(guesses) - matched, len(golds) - matched
