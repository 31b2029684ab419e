"""The best mapping between two segmentations, found by trying every one.

Source: Paroubek and Tannier, equation 3. The paper lets the mapping take any set of predicted
tokens to any set of reference tokens. We read it as its example of edit distance does: the sets are
runs of neighbours, no token is in two, and the order of the text is kept. A token may be in none.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product

Link = tuple[range, range]
"""The positions of a run of reference tokens, and of the predicted run that is mapped to it."""

Similarity = Callable[[str, str], Fraction | float]


def disjoint_runs(tokens: int, count: int, longest_run: int) -> Iterator[tuple[range, ...]]:
    """Every choice of `count` runs, in order, none empty and none longer than `longest_run`."""
    for starts in combinations(range(tokens), count):
        for lengths in product(range(1, longest_run + 1), repeat=count):
            runs = tuple(range(at, at + size) for at, size in zip(starts, lengths, strict=True))
            limits = [*starts[1:], tokens]
            if all(run.stop <= limit for run, limit in zip(runs, limits, strict=False)):
                yield runs


def alignments(references: int, predictions: int, longest_run: int) -> Iterator[tuple[Link, ...]]:
    """Every way to link runs of two texts with these numbers of tokens.

    >>> len(list(alignments(1, 2, longest_run=2)))  # No link, to either token, or to both.
    4
    """
    for count in range(min(references, predictions) + 1):
        for golds, guesses in product(
            disjoint_runs(references, count, longest_run),
            disjoint_runs(predictions, count, longest_run),
        ):
            yield tuple(zip(golds, guesses, strict=True))


def total_similarity(
    reference: Sequence[str],
    prediction: Sequence[str],
    links: Sequence[Link],
    similarity: Similarity,
) -> Fraction | float:
    """The sum in equation 3. The similarity sees each run as its tokens joined up."""
    return sum(
        similarity("".join(reference[i] for i in gold), "".join(prediction[j] for j in guess))
        for gold, guess in links
    )


def greatest_similarity(
    reference: Sequence[str], prediction: Sequence[str], similarity: Similarity, longest_run: int
) -> Fraction | float:
    """The total that the mapping M of equation 3 reaches.

    >>> greatest_similarity(["ab", "c"], ["a", "b", "x", "c"], lambda a, b: int(a == b), 2)
    2
    """
    return max(
        total_similarity(reference, prediction, links, similarity)
        for links in alignments(len(reference), len(prediction), longest_run)
    )
