"""The shape of the graph that joins each predicted segment to the reference ones it overlaps."""

from collections.abc import Callable

from roughcut_spec import Row, Segment, Segmentation, Subset, overlap
from roughcut_spec.definitions import definition
from roughcut_spec.vocabulary import (
    all_of,
    count,
    first,
    if_else,
    implies,
    indices,
    total,
)

from ...lemmas.segments import in_order, token_has_segment
from ...lemmas.sums import count_of_interval
from ...lemmas.variables import i, j, within
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...tactics.words import examples, up_to
from ...verifier.claim import Bounds
from ...verifier.inputs import Links
from ...verifier.statements import assume, witness
from ..background import claim


@definition
def partners_of(reference: Segmentation, guess: Segment) -> int:
    return sum(overlap(gold, guess) > 0 for gold in reference.segments)


@definition
def is_leaf_edge(links: Row[Subset], gold: int, guess: int) -> bool:
    """Whether a link is the only one at one of its two ends."""
    alone_at_gold = all(n == guess for n in range(links[gold].universe) if links[gold].has(n))
    alone_at_guess = all(n == gold for n in range(links.size) if links[n].has(guess))
    return alone_at_gold or alone_at_guess


@definition
def some_link(links: Row[Subset], condition: Callable[[int, int], bool]) -> bool:
    return any(
        any(
            condition(gold, guess)
            for guess in range(links[gold].universe)
            if links[gold].has(guess)
        )
        for gold in range(links.size)
    )


@claim("overlap-graph-is-forest", bounds=Bounds(enumerated=3, searched=4))
def overlaps_form_a_forest(reference: Segmentation, prediction: Segmentation, links: Links) -> bool:
    """Overlapping pairs of segments form a forest, with fewer edges than there are segments.

    A graph is a forest when every non-empty set of its edges has a leaf: a cycle would be a set
    with none.
    """
    golds, guesses = reference.segments, prediction.segments
    assume(not some_link(links, lambda a, b: overlap(golds[a], guesses[b]) == 0))
    edges = sum(partners_of(reference, guess) for guess in guesses)
    has_leaf = some_link(links, lambda a, b: is_leaf_edge(links, a, b))
    has_inner = some_link(links, lambda a, b: not is_leaf_edge(links, a, b))
    witness("some link is not a leaf", has_inner)
    witness("the bound is attained", edges == reference.size + prediction.size - 1)
    return (
        implies(some_link(links, lambda a, b: True), has_leaf)
        and edges <= reference.size + prediction.size - 1
    )


@overlaps_form_a_forest.proof
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, links: Row[Subset]
) -> Fact:
    has_link = some_link(links, lambda a, b: True)
    gold, guess = examples(has_link, 2)
    other_guess, other_gold = (
        first(indices(prediction.size).where(links[gold].has), lambda n: n != guess),
        first(indices(reference.size).where(lambda n: links[n].has(guess)), lambda n: n != gold),
    )
    acyclic = proof.show(
        "the first link is a leaf, since later links at both its ends would cross",
        implies(has_link, some_link(links, lambda a, b: is_leaf_edge(links, a, b))),
        in_order(reference, gold, other_gold),
        in_order(prediction, guess, other_guess),
        at=[gold, guess, other_gold, other_guess],
    )
    segment = prediction.segments[j]
    tokens = segment.start - 1, segment.start, segment.end - 1
    previous, low, high = (reference.segment_of[token] for token in tokens)
    located = [in_order(prediction, j), [token_has_segment(reference, token) for token in tokens]]
    in_a_run = proof.supposing(within(j, prediction.size)).termwise(
        "a segment overlaps only the run from its first token's segment to its last one's",
        partners_of(reference, segment)
        <= count(indices(reference.size), lambda n: all_of(low <= n, n < high + 1)),
        located,
        in_order(reference, i, low, high),
        index=i,
    )
    edges = total(prediction.segments, lambda each: partners_of(reference, each))
    few = proof.induct(
        "and neighbouring runs share at most one segment",
        implies(j <= prediction.size, up_to(edges, j) <= if_else(j == 0, 0, j + previous)),
        in_a_run,
        located,
        count_of_interval(reference.size, low, high + 1),
        in_order(reference, previous, low, high),
        on=j,
    )
    return proof.show(
        "the last run ends at the last segment",
        proof.goal,
        acyclic,
        few.at(j=prediction.size),
        token_has_segment(reference, prediction.length - 1),
        in_order(prediction),
    )
