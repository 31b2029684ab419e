"""Lemmas on one-to-one matchings of boundaries, and on the largest among the first few."""

from roughcut_spec import Row, Segmentation, matched_boundaries
from roughcut_spec.boundaries import boundaries, boundary_matchings, pairs_boundaries
from roughcut_spec.vocabulary import (
    all_of,
    count,
    distance,
    first,
    if_else,
    implies,
    indices,
    maximum,
    smaller,
)

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, example, examples
from .counts import by_injection
from .segments import cuts_rise, same_sentence
from .sums import fits, number_of, sequence_is_listed
from .totality import is_inhabited
from .variables import t, within


def pairs_before(partners: Row[int], golds: int, guesses: int) -> int:
    """The pairs among the first so many boundaries of each side."""
    return count(indices(guesses), lambda guess: partners[guess] < golds)


def most_pairs(golds: Row[int], guesses: Row[int], tolerance: int, i: int, j: int) -> int:
    """The most pairs that any matching has among the first i golds and the first j guesses."""
    return maximum(
        boundary_matchings(golds, guesses, tolerance), lambda each: pairs_before(each, i, j)
    )


def best_pairs(golds: Row[int], guesses: Row[int], tolerance: int, i: int, j: int) -> Row[int]:
    most = most_pairs(golds, guesses, tolerance, i, j)
    return boundary_matchings(golds, guesses, tolerance).at(attaining(most))


def is_pairing(golds: Row[int], guesses: Row[int], tolerance: int, partners: Row[int]) -> bool:
    return all_of(
        all_of(0 <= golds.size, 0 <= guesses.size, partners.size == guesses.size),
        fits(partners, golds.size + 1),
        pairs_boundaries(golds, guesses, tolerance, partners),
    )


def _suspects(golds: Row[int], guesses: Row[int], tolerance: int, partners: Row[int]) -> list[int]:
    """If a row is no pairing, it is at one of these guesses."""
    clash = examples(pairs_boundaries(golds, guesses, tolerance, partners), 2)
    return [*clash, example(fits(partners, golds.size + 1))]


@lemma
def partners_are_near_and_unique(
    proof: Proof,
    golds: Row[int],
    guesses: Row[int],
    tolerance: int,
    partners: Row[int],
    one: int,
    other: int,
) -> Fact:
    """In a matching, a guess lies near its partner, and no other guess has that partner."""
    proof.assume(is_pairing(golds, guesses, tolerance, partners), within(one, guesses.size))
    partner = partners[one]
    is_unique = implies(
        all_of(within(other, guesses.size), partners[other] == partner), one == other
    )
    is_near = distance(golds[partner], guesses[one]) <= tolerance
    return proof.show(
        "compare the later with the earlier",
        all_of(
            within(partner, golds.size + 1),
            implies(partner < golds.size, all_of(is_near, is_unique)),
        ),
        at=[one, other],
    )


@lemma
def pairs_grow(
    proof: Proof, partners: Row[int], i: int, j: int, later_i: int, later_j: int
) -> Fact:
    """More boundaries hold no fewer pairs, and each further guess adds at most one."""
    proof.assume(i <= later_i, 0 <= j, j <= later_j)
    early = pairs_before(partners, i, smaller(t, j))
    growing = proof.induct(
        "each guess that counts among the few counts among the many",
        all_of(0 <= early, early <= smaller(t, j), early <= pairs_before(partners, later_i, t)),
        definition(pairs_before(partners, i, t), t),
        on=t,
    )
    few = pairs_before(partners, i, j)
    return proof.show(
        "take all the guesses",
        all_of(0 <= few, few <= j, few <= pairs_before(partners, later_i, later_j)),
        growing.at(t=later_j),
    )


@lemma
def no_pairing_is_larger(
    proof: Proof,
    golds: Row[int],
    guesses: Row[int],
    tolerance: int,
    partners: Row[int],
    i: int,
    j: int,
) -> Fact:
    """Every matching is one of those that the definition tries."""
    proof.assume(is_pairing(golds, guesses, tolerance, partners), j <= guesses.size)
    matchings, choices = boundary_matchings(golds, guesses, tolerance), golds.size + 1
    number, most = number_of(partners, choices), most_pairs(golds, guesses, tolerance, i, j)
    one, other = examples(matchings.keeps(number), 2)
    same_size = proof.termwise(
        "it has the same partners as the one with its number",
        pairs_before(matchings.at(number), i, j) == pairs_before(partners, i, j),
        sequence_is_listed(partners, choices, t),
        index=t,
    )
    return proof.show(
        "so that one is a matching too, and as large",
        all_of(
            pairs_before(partners, i, j) <= most,
            within(attaining(most), matchings.positions),
            matchings.keeps(attaining(most)),
            is_inhabited(matchings),
        ),
        same_size,
        [sequence_is_listed(partners, choices, place) for place in (one, other)],
        partners_are_near_and_unique(golds, guesses, tolerance, partners, one, other),
        definition(most, number),
        definition(example(is_inhabited(matchings)), number),
    )


@lemma
def largest_pairing_exists(
    proof: Proof, golds: Row[int], guesses: Row[int], tolerance: int, i: int, j: int
) -> Fact:
    """Some matching attains the most pairs, which are no more than the guesses."""
    proof.assume(0 <= golds.size, 0 <= j, j <= guesses.size)
    best = best_pairs(golds, guesses, tolerance, i, j)
    most = most_pairs(golds, guesses, tolerance, i, j)
    alone = Row(guesses.size, lambda _: golds.size)
    return proof.show(
        "leaving every guess without a partner is a matching",
        all_of(
            is_pairing(golds, guesses, tolerance, best),
            all_of(most == pairs_before(best, i, j), 0 <= most, most <= j),
            is_inhabited(boundary_matchings(golds, guesses, tolerance)),
        ),
        no_pairing_is_larger(golds, guesses, tolerance, alone, i, j),
        pairs_grow(best, i, j, i, j),
    )


def some_boundaries_match(
    reference: Segmentation, prediction: Segmentation, tolerance: int
) -> Fact:
    golds, guesses = boundaries(reference), boundaries(prediction)
    return largest_pairing_exists(golds, guesses, tolerance, golds.size, guesses.size)


@lemma
def some_pairing_exists(
    proof: Proof, reference: Segmentation, prediction: Segmentation, tolerance: int
) -> Fact:
    """The largest matching of boundaries is not the largest of nothing."""
    proof.assume(1 <= reference.size, 1 <= prediction.size)
    matchings = boundary_matchings(boundaries(reference), boundaries(prediction), tolerance)
    largest = some_boundaries_match(reference, prediction, tolerance)
    return proof.show("one attains it", is_inhabited(matchings), largest)


@lemma
def most_pairs_grow(
    proof: Proof,
    golds: Row[int],
    guesses: Row[int],
    tolerance: int,
    i: int,
    j: int,
    later_i: int,
    later_j: int,
) -> Fact:
    """More boundaries allow no fewer pairs."""
    proof.assume(0 <= golds.size, i <= later_i, 0 <= j, j <= later_j, later_j <= guesses.size)
    sides = golds, guesses, tolerance
    best, few = best_pairs(*sides, i, j), most_pairs(*sides, i, j)
    return proof.show(
        "keep the best matching of the fewer",
        all_of(0 <= few, few <= most_pairs(*sides, later_i, later_j)),
        largest_pairing_exists(*sides, i, j),
        pairs_grow(best, i, j, later_i, later_j),
        no_pairing_is_larger(*sides, best, later_i, later_j),
    )


@lemma
def near_boundaries_add_a_pair(
    proof: Proof, golds: Row[int], guesses: Row[int], tolerance: int, i: int, j: int
) -> Fact:
    """If the next boundaries of the two sides are near, they allow one more pair."""
    proof.assume(within(i, golds.size), within(j, guesses.size))
    proof.assume(distance(golds[i], guesses[j]) <= tolerance)
    sides = golds, guesses, tolerance
    best, exists_best = best_pairs(*sides, i, j), largest_pairing_exists(*sides, i, j)

    def partner(guess: int) -> int:
        kept = if_else(all_of(guess < j, best[guess] < i), best[guess], golds.size)
        return if_else(guess == j, i, kept)

    extended = Row(guesses.size, partner)
    one, other, _ = _suspects(*sides, extended)
    still_pairs = proof.show(
        "no earlier pair holds either of them",
        is_pairing(*sides, extended),
        exists_best,
        partners_are_near_and_unique(*sides, best, one, other),
    )
    as_before = proof.termwise(
        "the earlier pairs stay",
        pairs_before(extended, i + 1, j) == pairs_before(best, i, j),
        index=t,
    )
    return proof.show(
        "and the new one joins them",
        most_pairs(*sides, i, j) + 1 <= most_pairs(*sides, i + 1, j + 1),
        [exists_best, still_pairs, as_before],
        definition(pairs_before(extended, i + 1, j), j),
        no_pairing_is_larger(*sides, extended, i + 1, j + 1),
    )


@lemma
def pairing_can_be_reversed(
    proof: Proof, golds: Row[int], guesses: Row[int], tolerance: int
) -> Fact:
    """Swapping the two sides does not lower the most pairs."""
    proof.assume(0 <= golds.size, 0 <= guesses.size)
    forward = golds, guesses, tolerance, golds.size, guesses.size
    backward = guesses, golds, tolerance, guesses.size, golds.size
    best, exists_best = best_pairs(*forward), largest_pairing_exists(*forward)
    back = Row(golds.size, lambda gold: first(best, lambda partner: partner == gold))
    one, _, _ = _suspects(*backward[:3], back)
    still_pairs = proof.show(
        "give each gold the guess that has it",
        is_pairing(*backward[:3], back),
        exists_best,
        partners_are_near_and_unique(*forward[:3], best, back[one], 0),
    )
    fewer, guess = by_injection(
        best.map(lambda partner: partner < golds.size),
        back.map(lambda partner: partner < guesses.size),
        best,
        back,
    )
    return proof.show(
        "that keeps every pair",
        most_pairs(*forward) <= most_pairs(*backward),
        [exists_best, still_pairs, fewer],
        partners_are_near_and_unique(*forward[:3], best, guess, back[best[guess]]),
        definition(back[best[guess]], guess),
        no_pairing_is_larger(*backward[:3], back, *backward[3:]),
    )


@lemma
def matching_is_symmetric(
    proof: Proof, one: Segmentation, other: Segmentation, tolerance: int
) -> Fact:
    """The matched boundaries are as many either way, and no more than those of either side."""
    proof.assume(same_sentence(one, other))
    matched = matched_boundaries(one, other, tolerance=tolerance)
    both_ways = [(one, other), (other, one)]
    return proof.show(
        "compare both ways",
        all_of(
            matched == matched_boundaries(other, one, tolerance=tolerance),
            all_of(0 <= matched, matched < one.size, matched < other.size, 1 <= one.length),
        ),
        [pairing_can_be_reversed(boundaries(a), boundaries(b), tolerance) for a, b in both_ways],
        [some_boundaries_match(*pair, tolerance) for pair in both_ways],
        cuts_rise(one, 0, one.size),
    )
