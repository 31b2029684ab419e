"""Lemmas on what Algorithm 2, as printed, computes."""

from roughcut_spec import Row, basic_association, residual_difference
from roughcut_spec.algorithms import algorithm_2_on
from roughcut_spec.runs import Run
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    for_all,
    implies,
    indices,
    larger,
    minimum,
    smaller,
)

from ..kernel.terms import term
from ..tactics.facts import unfolded
from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, example, outermost, up_to
from .ordered import median_is_inside
from .variables import k


def loops_of(a: Run, b: Run, tokens: int) -> list[int]:
    """The loops over i of the two recursive cases, in one call."""
    body = unfolded(algorithm_2_on(a, b, tokens)).theorem.formula
    return [term(loop) for loop in outermost(term(body), "fold")[1:]]


@lemma
def an_empty_side_costs_nothing(proof: Proof, a: Run, b: Run, tokens: int) -> Fact:
    """Algorithm 2 gives 0 where either list is empty."""
    proof.assume(any_of(a.size == 0, b.size == 0))
    value, paired = algorithm_2_on(a, b, tokens), basic_association(a.segments, b.segments)
    return proof.show(
        "it is a basic association", value == 0, unfolded(value), definition(paired, -1)
    )


def _are_fits(fits: Row[int], a: Run, b: Run) -> bool:
    return for_all(indices(a.size), lambda i: fits[i] == residual_difference(a[i], b[0]))


@lemma
def one_segment_takes_its_best_fit(
    proof: Proof, a: Run, b: Run, tokens: int, fits: Row[int]
) -> Fact:
    """Up to the number of tokens, Algorithm 2 gives a single segment its least ResDiff, leaving out
    the last candidate unless it is the only one.
    """
    proof.assume(1 <= a.size, b.size == 1, fits.size == a.size, _are_fits(fits, a, b))
    value, (loop, _) = algorithm_2_on(a, b, tokens), loops_of(a, b, tokens)
    least = minimum(indices(larger(fits.size - 1, 1)), lambda i: fits[i])
    so_far, partner = up_to(loop, k), b.median + k
    growing = proof.induct(
        "both sides of the median are empty, so each round tries one more fit",
        implies(
            k < a.size,
            all_of(
                smaller(least, tokens) <= so_far,
                so_far <= tokens,
                implies(attaining(least) < k, so_far <= least),
            ),
        ),
        median_is_inside(b),
        an_empty_side_costs_nothing(a.before(partner), b.before(b.median), tokens),
        an_empty_side_costs_nothing(a.after(partner), b.after(b.median), tokens),
        on=k,
        at=[k],
    )
    paired = basic_association(a.segments, b.segments)
    return proof.show(
        "an only candidate is paired, and several are tried in turn",
        smaller(value, tokens) == smaller(least, tokens),
        [unfolded(value), growing.at(k=a.size - 1), definition(example(_are_fits(fits, a, b)), 0)],
        [definition(paired, 0), definition(up_to(paired, 0), -1)],
    )


def round_of_case_2(a: Run, b: Run, tokens: int, index: int, partners: int) -> list[Fact]:
    """What the loop over k does at this i, where it has a known number of rounds."""
    _, loop = loops_of(a, b, tokens)
    stepped = term(definition(loop, index).theorem.formula)
    inner = term(outermost(stepped, "fold")[-1])
    return [definition(up_to(inner, 0), -1), *(definition(inner, at) for at in range(partners))]
