"""What stays true in the loops behind Pk, WindowDiff and the two F1s, and why."""

from roughcut_spec import Row, Segmentation, matched_segments
from roughcut_spec.boundaries import boundaries
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    first,
    if_else,
    implies,
    larger,
)

from ..tactics.loops.written import State, Written
from ..tactics.reasoning import Fact, Facts, Proof, definition, lemma
from ..tactics.words import up_to
from .boundary_matchings import (
    best_pairs,
    is_pairing,
    most_pairs,
    most_pairs_grow,
    near_boundaries_add_a_pair,
    pairs_before,
    pairs_grow,
    partners_are_near_and_unique,
    some_boundaries_match,
)
from .exact_segments import twin_of
from .segments import cuts_rise, in_order, same_sentence, segment_of_token
from .variables import t, within
from .windows import window_errors


def _sides(state: State) -> tuple[Segmentation, Segmentation]:
    return Segmentation(state.reference), Segmentation(state.prediction)


def _ends(state: State) -> list[tuple[Segmentation, int, int]]:
    """Each side, with its segments at the window's first and last token."""
    reference, prediction = _sides(state)
    return [
        (reference, state.gold_first, state.gold_last),
        (prediction, state.guess_first, state.guess_last),
    ]


def _windows_so_far(state: State) -> bool:
    start, k = state.start, state.k
    windows = _sides(state)[0].length - k

    def holds_the_ends(cut: Segmentation, early: int, late: int) -> bool:
        return all_of(
            all_of(within(early, cut.size), cut.segments[early].contains(start)),
            all_of(0 <= late, late <= cut.size, cut.cuts[late] <= start + k),
        )

    counted = zip((state.one_sided, state.unequal), window_errors(*_sides(state), k), strict=True)
    return all_of(
        all_of(0 <= start, start <= larger(windows, 0)),
        *(holds_the_ends(*each) for each in _ends(state)),
        *(all_of(0 <= n, n <= start, n == up_to(errors, start)) for n, errors in counted),
    )


WINDOW_LOOP = Written(
    "reference prediction k gold_first gold_last guess_first guess_last start one_sided unequal",
    _windows_so_far,
    lambda state: sum(2 * cut.size - early - late for cut, early, late in _ends(state)),
)


@lemma
def windows_between_cuts(
    proof: Proof, reference: Segmentation, prediction: Segmentation, k: int, start: int, end: int
) -> Fact:
    """Until a cut enters or leaves, the windows are all right or all wrong."""
    proof.assume(same_sentence(reference, prediction), 1 <= k)
    proof.assume(0 <= start, start < end, end + k <= reference.length)
    ends = [(cut, offset) for cut in (reference, prediction) for offset in (0, k)]
    own = [cut.segment_of[start + offset] for cut, offset in ends]
    for (cut, offset), index in zip(ends, own, strict=True):
        proof.assume(within(index, cut.size), end + offset <= cut.cuts[index + 1])
    gold, guess = own[1] - own[0], own[3] - own[2]
    are_wrong = (gold == 0) != (guess == 0), gold != guess
    counts = list(zip(window_errors(reference, prediction, k), are_wrong, strict=True))

    def holds(stop: int) -> bool:
        return all_of(
            *(
                up_to(errors, stop) == up_to(errors, start) + if_else(is_wrong, stop - start, 0)
                for errors, is_wrong in counts
            )
        )

    growing = proof.induct(
        "their ends stay in the same segments",
        implies(t <= end, holds(t)),
        [segment_of_token(cut, t + at, index) for (cut, at), index in zip(ends, own, strict=True)],
        on=t,
        start=start,
    )
    return proof.show("take them all", holds(end), growing.at(t=end))


@lemma
def no_window_past_the_end(
    proof: Proof, reference: Segmentation, prediction: Segmentation, k: int
) -> Fact:
    """The last k tokens start no window."""
    proof.assume(0 <= reference.length, 1 <= k)
    last, counts = larger(reference.length - k, 0), window_errors(reference, prediction, k)

    def holds(stop: int) -> bool:
        return all_of(*(up_to(errors, stop) == up_to(errors, last) for errors in counts))

    growing = proof.induct("they add nothing", holds(t), on=t, start=last)
    return proof.show("take them all", holds(reference.length), growing.at(t=reference.length))


def window_round(head: State, tail: State) -> Facts:
    sides, start, k = _sides(head), head.start, head.k
    return [
        [
            [segment_of_token(cut, start, early), segment_of_token(cut, start + k, late)]
            for cut, early, late in _ends(head)
        ],
        [in_order(cut, early, late) for cut, early, late in _ends(head)],
        [cuts_rise(cut, 0, 1) for cut in sides],
        [cuts_rise(cut, early + 1, early + 2) for cut, early, _ in _ends(head)],
        windows_between_cuts(*sides, k, start, tail.start),
        no_window_past_the_end(*sides, k),
        [definition(up_to(errors, 0), -1) for errors in window_errors(*sides, k)],
    ]


def _best(state: State) -> tuple[Row[int], Row[int], int, Row[int]]:
    """The boundaries, the tolerance, and one largest matching."""
    golds, guesses = map(boundaries, _sides(state))
    best = best_pairs(golds, guesses, state.tolerance, golds.size, guesses.size)
    return golds, guesses, state.tolerance, best


def _keeps_up(state: State) -> bool:
    """The pairs so far are a matching, and no fewer than a largest one has on either side."""
    golds, guesses, tolerance, best = _best(state)
    i, j, matched = state.gold - 1, state.guess - 1, state.matched
    return all_of(
        all_of(0 <= i, i <= golds.size, 0 <= j, j <= guesses.size, 0 <= matched, matched <= j),
        matched <= most_pairs(golds, guesses, tolerance, i, j),
        pairs_before(best, golds.size, j) <= matched,
        pairs_before(best, i, guesses.size) <= matched,
    )


BOUNDARY_LOOP = Written(
    "reference prediction tolerance gold guess matched",
    _keeps_up,
    lambda state: state.reference.size + state.prediction.size - state.gold - state.guess,
)


@lemma
def gold_adds_one_pair(
    proof: Proof, golds: Row[int], guesses: Row[int], tolerance: int, partners: Row[int], i: int
) -> Fact:
    """In a matching, no pair comes before the first gold, and each gold adds at most one."""
    proof.assume(is_pairing(golds, guesses, tolerance, partners), i < golds.size)
    owner = first(partners, lambda partner: partner == i)

    def holds(end: int) -> bool:
        more = pairs_before(partners, i + 1, end) - pairs_before(partners, i, end)
        return all_of(more <= if_else(owner < end, 1, 0), pairs_before(partners, 0, end) == 0)

    growing = proof.induct(
        "only one guess has it",
        implies(t <= guesses.size, holds(t)),
        partners_are_near_and_unique(golds, guesses, tolerance, partners, t, owner),
        on=t,
        at=[t],
    )
    return proof.show("take all the guesses", holds(guesses.size), growing.at(t=guesses.size))


@lemma
def early_gold_has_early_partner(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    tolerance: int,
    partners: Row[int],
    i: int,
    j: int,
) -> Fact:
    """If gold i is too early for guess j, it and the golds before it pair only before j."""
    golds, guesses = boundaries(reference), boundaries(prediction)
    proof.assume(
        same_sentence(reference, prediction), within(i, golds.size), within(j, guesses.size)
    )
    proof.assume(is_pairing(golds, guesses, tolerance, partners), guesses[j] - golds[i] > tolerance)
    early = pairs_before(partners, i + 1, j)
    growing = proof.induct(
        "later guesses are further still",
        implies(t <= guesses.size, pairs_before(partners, i + 1, t) == early),
        partners_are_near_and_unique(golds, guesses, tolerance, partners, t, t),
        cuts_rise(prediction, j + 1, t + 1),
        cuts_rise(reference, partners[t] + 1, i + 1),
        on=t,
        start=j,
    )
    return proof.show(
        "take all the guesses",
        pairs_before(partners, i + 1, guesses.size) <= pairs_before(partners, golds.size, j),
        growing.at(t=guesses.size),
        pairs_grow(partners, i + 1, j, golds.size, j),
    )


@lemma
def early_guess_has_early_partner(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    tolerance: int,
    partners: Row[int],
    i: int,
    j: int,
) -> Fact:
    """If guess j is too early for gold i, it and the guesses before it pair only before i."""
    golds, guesses = boundaries(reference), boundaries(prediction)
    proof.assume(
        same_sentence(reference, prediction), within(i, golds.size), within(j, guesses.size)
    )
    proof.assume(is_pairing(golds, guesses, tolerance, partners), golds[i] - guesses[j] > tolerance)
    paired = pairs_before(partners, golds.size, j + 1)
    alike = proof.termwise(
        "later golds are further still",
        paired == pairs_before(partners, i, j + 1),
        partners_are_near_and_unique(golds, guesses, tolerance, partners, t, t),
        cuts_rise(prediction, t + 1, j + 1),
        cuts_rise(reference, i + 1, partners[t] + 1),
        index=t,
    )
    return proof.show(
        "and those are among the pairs of the earlier golds",
        paired <= pairs_before(partners, i, guesses.size),
        alike,
        pairs_grow(partners, i, j + 1, i, guesses.size),
    )


def boundary_round(head: State, tail: State) -> Facts:
    sides, (golds, guesses, tolerance, best) = _sides(head), _best(head)
    rows, i, j = (golds, guesses, tolerance), head.gold - 1, head.guess - 1
    later = [(0, 0, 0, 0), (i, j, i + 1, j), (i, j, i, j + 1), (i, j, golds.size, guesses.size)]
    return [
        some_boundaries_match(*sides, tolerance),
        [most_pairs_grow(*rows, *each) for each in later],
        near_boundaries_add_a_pair(*rows, i, j),
        [gold_adds_one_pair(*rows, best, each) for each in (-1, i)],
        definition(up_to(pairs_before(best, golds.size, j), 0), j),
        early_gold_has_early_partner(*sides, tolerance, best, i, j),
        early_guess_has_early_partner(*sides, tolerance, best, i, j),
        [in_order(cut, index) for cut, index in zip(sides, (i, j), strict=True)],
    ]


def _segments_so_far(state: State) -> bool:
    reference, prediction = _sides(state)
    gold, guess, matched = state.gold, state.guess, state.matched
    one, other = reference.segments[gold], prediction.segments[guess]
    they_overlap = all_of(gold < reference.size, one.start < other.end, other.start < one.end)
    return all_of(
        all_of(0 <= gold, gold <= reference.size, 0 <= guess, guess <= prediction.size),
        any_of(guess == prediction.size, they_overlap),
        all_of(0 <= matched, matched <= guess),
        matched == up_to(matched_segments(reference, prediction), guess),
    )


SEGMENT_LOOP = Written(
    "reference prediction gold guess matched",
    _segments_so_far,
    lambda state: state.reference.size + state.prediction.size - state.gold - state.guess,
)


def segment_round(head: State, tail: State) -> Facts:
    reference, prediction = _sides(head)
    twin = twin_of(reference, prediction.segments[head.guess])
    return [
        in_order(reference, head.gold, twin),
        [in_order(reference, each) for each in (0, head.gold + 1)],
        [in_order(prediction, each) for each in (0, head.guess, head.guess + 1)],
        definition(twin, head.gold),
        definition(up_to(matched_segments(reference, prediction), 0), head.guess),
    ]
