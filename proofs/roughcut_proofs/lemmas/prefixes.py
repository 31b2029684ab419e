"""Lemmas on MINERRC over the first tokens of a sentence: the recurrence that the sweep uses."""

from roughcut_spec import (
    Row,
    Segmentation,
    all_distinct,
)
from roughcut_spec.vocabulary import all_of, implies, indices, larger, smaller

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import up_to
from .labellings import misplaced
from .matchings import (
    best_before,
    best_distinct_labelling_exists,
    least_misplaced_before,
    no_distinct_labelling_is_better,
    reassigned,
    reassigning_keeps_distinct,
)
from .segments import in_order, same_sentence, segment_of_token
from .variables import t, within
from .votes import distinct_labels_differ, errors_on_a_piece


@lemma
def best_grows_by_one_piece(
    proof: Proof, reference: Segmentation, prediction: Segmentation, gold: int, guess: int
) -> Fact:
    """The best labelling up to the end of an overlap either matches its two segments or not."""
    proof.assume(same_sentence(reference, prediction))
    proof.assume(within(gold, reference.size), within(guess, prediction.size))
    a, b = reference.segments[gold], prediction.segments[guess]
    opening, start, end = smaller(a.start, b.start), larger(a.start, b.start), smaller(a.end, b.end)
    proof.assume(start < end)
    placed = [in_order(reference, gold), in_order(prediction, guess)]
    located = [segment_of_token(reference, t, gold), segment_of_token(prediction, t, guess)]

    def least(position: int) -> int:
        return least_misplaced_before(reference, prediction, position)

    def wrong(labelling: Row[int], position: int) -> int:
        return up_to(misplaced(reference, prediction, labelling), position)

    def facts_on(labelling: Row[int]) -> list[Fact]:
        matched = labelling[guess] == gold
        labels = indices(reference.size)
        on_piece = errors_on_a_piece(reference, prediction, labels, labelling, gold, guess)
        before_piece = proof.supposing(matched, all_distinct(labelling)).induct(
            "matching them makes the earlier tokens of both segments wrong",
            implies(t <= start, wrong(labelling, t) == wrong(labelling, opening) + t - opening),
            placed,
            located,
            distinct_labels_differ(labelling, guess, prediction.segment_of[t]),
            on=t,
            start=opening,
        )
        return [on_piece, before_piece.at(t=start)]

    early, late, whole = (best_before(reference, prediction, at) for at in (opening, start, end))
    extended = reassigned(early, guess, gold)
    harmless = proof.termwise(
        "matching them harms no token before both",
        wrong(extended, opening) <= wrong(early, opening),
        placed,
        located,
        index=t,
    )
    tried = [(extended, end), (late, end), (whole, start), (whole, opening)]
    return proof.show(
        "extend the best labelling at either point, and cut back the best at the end",
        least(end) == smaller(least(start) + end - start, least(opening) + start - opening),
        placed,
        harmless,
        reassigning_keeps_distinct(early, guess, gold),
        [facts_on(labelling) for labelling in (extended, late, whole)],
        [best_distinct_labelling_exists(reference, prediction, at) for at in (opening, start, end)],
        [no_distinct_labelling_is_better(reference, prediction, *trial) for trial in tried],
    )


@lemma
def gain_never_falls(
    proof: Proof, reference: Segmentation, prediction: Segmentation, early: int, late: int
) -> Fact:
    """The most tokens that a matching gets right grows with the tokens seen, from 0 at 0."""
    proof.assume(same_sentence(reference, prediction))
    proof.assume(0 <= early, early <= late, late <= reference.length)
    best = best_before(reference, prediction, early)
    best_late = best_before(reference, prediction, late)
    wrong, wrong_late = (misplaced(reference, prediction, row) for row in (best, best_late))
    slowly = proof.induct(
        "a token is wrong at most once",
        up_to(wrong, t) <= up_to(wrong, early) + t - early,
        on=t,
        start=early,
    )
    bounded = proof.induct(
        "so errors lie between none and all",
        all_of(0 <= up_to(wrong_late, t), up_to(wrong_late, t) <= t),
        on=t,
    )
    at_early, at_late = (least_misplaced_before(reference, prediction, at) for at in (early, late))
    return proof.show(
        "carry the best early labelling on",
        all_of(early - at_early <= late - at_late, 0 <= at_late, at_late <= late),
        slowly.at(t=late),
        bounded.at(t=late),
        [best_distinct_labelling_exists(reference, prediction, at) for at in (early, late)],
        no_distinct_labelling_is_better(reference, prediction, best, late),
    )
