"""`align`: equation 3 for two lists of tokens."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum
from numbers import Real

from ..core.arguments import as_sequence
from ..core.errors import InputError
from ..core.messages import quoted
from .aligner import EFFORT, LONGEST_RUN, Aligner, Gap, Link, gaps
from .anchoring import anchored_links
from .similarity import Similarity, spelling_similarity


@dataclass(frozen=True)
class TokenAlignment:
    links: tuple[Link, ...]
    """In order on both sides."""

    unaligned_reference: tuple[int, ...]
    """The positions of the tokens that are in no link."""

    unaligned_prediction: tuple[int, ...]
    is_optimal: bool
    """True if no alignment has a greater total. If False, none has that keeps the anchors."""

    @property
    def total(self) -> float:
        return fsum(link.similarity for link in self.links)


def align(
    reference_tokens: Iterable[str],
    predicted_tokens: Iterable[str],
    *,
    similarity: Similarity = spelling_similarity,
    longest_run: int = LONGEST_RUN,
    effort: int = EFFORT,
) -> TokenAlignment:
    """Link runs of tokens, in order, so that the total similarity is greatest.

    Source: Paroubek and Tannier, equation 3. `similarity` is given two runs of at most
    `longest_run` tokens, each joined up, and returns a number from 0 to 1.

    If the search takes more than `effort` calls of it, links are first fixed where the texts
    agree, only the gaps between those anchors are searched, and `is_optimal` is False.

    >>> found = align(["ice-cap", "melts"], ["ice", "-", "cap", "now", "melt"])
    >>> [(list(link.reference), list(link.prediction)) for link in found.links]
    [([0], [0, 1, 2]), ([1], [4])]
    >>> found.total, found.unaligned_prediction, found.is_optimal
    (1.8, (3,), True)
    """
    reference = _tokens(reference_tokens, "reference_tokens")
    prediction = _tokens(predicted_tokens, "predicted_tokens")
    for name, value in {"longest_run": longest_run, "effort": effort}.items():
        if type(value) is not int or value < 1:
            raise InputError(f"{name} is {value!r}, but must be a whole number, 1 or more")
    aligner = Aligner(reference, prediction, _checked(similarity), longest_run)
    links = aligner.best_links(Gap(range(len(reference)), range(len(prediction))), effort)
    is_optimal = links is not None
    if links is None:
        links = _between_anchors(aligner, effort)
    left_out = [gap for _, gap in gaps(links, reference, prediction)]
    return TokenAlignment(
        tuple(links),
        tuple(position for gap in left_out for position in gap.reference),
        tuple(position for gap in left_out for position in gap.prediction),
        is_optimal,
    )


def _between_anchors(aligner: Aligner, effort: int) -> list[Link]:
    links, unsearched = anchored_links(aligner, effort)
    if unsearched:
        rows, columns = unsearched[0]
        raise InputError(
            f"reference_tokens[{rows.start}:{rows.stop}] and "
            f"predicted_tokens[{columns.start}:{columns.stop}] differ too much to be aligned with "
            f"effort={effort}. If they are versions of one text, raise it"
        )
    return [
        aligner.link(link.reference, link.prediction)._replace(is_anchor=True)
        if link.is_anchor
        else link
        for link in links
    ]


def _tokens(value: Iterable[str], name: str) -> list[str]:
    tokens = list(as_sequence(value, name, of="tokens"))
    for position, token in enumerate(tokens):
        if not isinstance(token, str) or not token:
            raise InputError(f"{name}[{position}] is {token!r}, but a token is a non-empty string")
    return tokens


def _checked(similarity: Similarity) -> Similarity:
    """The search is sound only for values from 0 to 1."""
    if similarity is spelling_similarity:
        return similarity
    if not callable(similarity):
        raise InputError(f"similarity is {similarity!r}, but must be a function of two strings")

    def checked(reference: str, prediction: str) -> float:
        value = similarity(reference, prediction)
        if not isinstance(value, Real) or not 0 <= float(value) <= 1:
            raise InputError(
                f"similarity({quoted(reference)}, {quoted(prediction)}) is {value!r}, "
                "but must be a number from 0 to 1"
            )
        return float(value)

    return checked
