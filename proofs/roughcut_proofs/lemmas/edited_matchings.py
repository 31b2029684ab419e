"""Lemmas on MINERRC when a cut is moved or added, and when sentences are joined."""

from roughcut_spec import (
    Row,
    Segmentation,
    all_distinct,
    can_add_cut,
    can_move_cut,
    has_cut,
    joined,
    minerrc,
    with_cut,
    with_cut_moved,
)
from roughcut_spec.vocabulary import all_of, distance, if_else, implies, indices, smaller

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import examples, up_to
from .edits import (
    added_cut_renumbers,
    adding_a_cut,
    cut_separates,
    joining_renumbers,
    joining_sentences,
    moved_cut_renumbers,
    moving_a_cut,
)
from .labellings import indices_are_distinct, misplaced
from .matchings import best_distinct, minerrc_at_most, minerrc_is_attained
from .segments import cuts_rise, in_order, index_of_cut, same_sentence, token_has_segment
from .variables import t, within
from .votes import distinct_labels_differ


@lemma
def one_step_costs_one(proof: Proof, cut: Segmentation, position: int, step: int) -> Fact:
    """Moving one cut by one token gives a MINERRC of at most 1."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step), distance(step, 0) == 1)
    moved, by_index = with_cut_moved(cut, position, step), indices(cut.size)
    is_passed = smaller(position, position + step) < t
    growing = proof.induct(
        "matched in order, only the token that the cut passes is wrong",
        implies(
            t <= cut.length, up_to(misplaced(cut, moved, by_index), t) <= if_else(is_passed, 1, 0)
        ),
        moved_cut_renumbers(cut, position, step, t),
        on=t,
    )
    return proof.show(
        "and the best matching is no worse",
        minerrc(cut, moved) <= 1,
        growing.at(t=cut.length),
        moving_a_cut(cut, position, step),
        indices_are_distinct(cut.size),
        minerrc_at_most(cut, moved, by_index),
        cuts_rise(cut, 0, cut.size),
    )


def _or_unused(is_kept: bool, label: int, index: int) -> int:
    """No reference segment has a negative index, so each such label is a new one."""
    return if_else(is_kept, label, -1 - index)


@lemma
def correct_cut_keeps_matching(
    proof: Proof, reference: Segmentation, prediction: Segmentation, position: int
) -> Fact:
    """Adding a cut of the reference to the prediction does not raise MINERRC."""
    proof.assume(same_sentence(reference, prediction))
    proof.assume(has_cut(reference, position), can_add_cut(prediction, position))
    finer, best = with_cut(prediction, position), best_distinct(reference, prediction)
    split = prediction.segment_of[position]
    loser = if_else(best[split] < index_of_cut(reference, position), split + 1, split)

    def origin(index: int) -> int:
        return if_else(index <= split, index, index - 1)

    def label(index: int) -> int:
        kept = best[origin(index)]
        return _or_unused(all_of(index != loser, 0 <= kept), kept, index)

    labelling = Row(finer.size, label)
    known = [minerrc_is_attained(reference, prediction), token_has_segment(prediction, position)]
    distinct = proof.show(
        "only the part on the side of its partner keeps the label",
        all_distinct(labelling),
        known,
        distinct_labels_differ(best, *map(origin, examples(all_distinct(labelling), 2))),
    )
    harmless = proof.termwise(
        "every token that was right still is",
        misplaced(reference, finer, labelling) <= misplaced(reference, prediction, best),
        added_cut_renumbers(prediction, position, t),
        cut_separates(reference, position, t),
        [token_has_segment(*each) for each in [(reference, t), (prediction, t)]],
        token_has_segment(prediction, position),
        in_order(prediction, split, prediction.segment_of[t]),
        index=t,
    )
    return proof.show(
        "and the best matching is no worse",
        minerrc(reference, finer) <= minerrc(reference, prediction),
        [known, distinct, harmless],
        adding_a_cut(prediction, position),
        minerrc_at_most(reference, finer, labelling),
    )


def _parts(
    labelling: Row[int], reference: Segmentation, prediction: Segmentation
) -> list[Row[int]]:
    """A labelling of two sentences joined, as one of each. The arguments are the first."""
    later = Row(
        labelling.size - prediction.size,
        lambda index: labelling[prediction.size + index] - reference.size,
    )
    return [Row(prediction.size, lambda index: labelling[index]), later]


@lemma
def misplaced_adds_up(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    next_reference: Segmentation,
    next_prediction: Segmentation,
    labelling: Row[int],
) -> Fact:
    """The errors of a labelling of two sentences are those in the first and in the second."""
    proof.assume(same_sentence(reference, prediction))
    proof.assume(same_sentence(next_reference, next_prediction))
    sides = (reference, next_reference), (prediction, next_prediction)
    whole = misplaced(joined(*sides[0]), joined(*sides[1]), labelling)
    early, late = _parts(labelling, reference, prediction)
    front = misplaced(reference, prediction, early)
    back = misplaced(next_reference, next_prediction, late)
    renumbered = [joining_renumbers(*side, t) for side in sides]
    lengths = [cuts_rise(each, 0, each.size) for each in (reference, next_reference)]
    start = reference.length
    in_front = proof.induct(
        "the first sentence is as it was",
        implies(t <= start, up_to(whole, t) == up_to(front, t)),
        renumbered,
        on=t,
    )
    in_back = proof.induct(
        "and in the second, segments and labels are numbered on alike",
        implies(
            t <= next_reference.length,
            up_to(whole, start + t) == up_to(whole, start) + up_to(back, t),
        ),
        renumbered,
        lengths,
        on=t,
    )
    return proof.show(
        "add the two",
        whole == front + back,
        [in_front.at(t=start), in_back.at(t=next_reference.length)],
        lengths,
    )


@lemma
def minerrc_adds_up(
    proof: Proof,
    reference: Segmentation,
    prediction: Segmentation,
    next_reference: Segmentation,
    next_prediction: Segmentation,
) -> Fact:
    """MINERRC of two sentences joined is the sum of their MINERRCs."""
    pairs = (reference, prediction), (next_reference, next_prediction)
    proof.assume(*(same_sentence(*pair) for pair in pairs))
    gold, guess = joined(reference, next_reference), joined(prediction, next_prediction)
    valid = [joining_sentences(*side) for side in zip(*pairs, strict=True)]
    whole, apart = minerrc(gold, guess), minerrc(*pairs[0]) + minerrc(*pairs[1])

    best = best_distinct(gold, guess)
    early, late = _parts(best, reference, prediction)
    clashes = [examples(all_distinct(part), 2) for part in (early, late)]
    no_better = proof.show(
        "a best matching of the whole is a matching of each part",
        apart <= whole,
        valid,
        minerrc_is_attained(gold, guess),
        misplaced_adds_up(*pairs[0], *pairs[1], best),
        [minerrc_at_most(*pairs[0], early), minerrc_at_most(*pairs[1], late)],
        distinct_labels_differ(best, *clashes[0]),
        distinct_labels_differ(best, *(prediction.size + index for index in clashes[1])),
    )

    front, back = (best_distinct(*pair) for pair in pairs)

    def label(index: int) -> int:
        first, second = front[index], back[index - prediction.size]
        return if_else(
            index < prediction.size,
            _or_unused(within(first, reference.size), first, index),
            _or_unused(0 <= second, reference.size + second, index),
        )

    both = Row(guess.size, label)
    attained = [minerrc_is_attained(*pair) for pair in pairs]
    clash = examples(all_distinct(both), 2)
    distinct = proof.show(
        "the best matchings of the parts have no label in common",
        all_distinct(both),
        attained,
        distinct_labels_differ(front, *clash),
        distinct_labels_differ(back, *(index - prediction.size for index in clash)),
    )
    parts = zip(pairs, _parts(both, reference, prediction), (front, back), strict=True)
    harmless = [
        proof.termwise(
            "every token that was right still is",
            misplaced(*pair, part) <= misplaced(*pair, alone),
            [token_has_segment(each, t) for each in pair],
            index=t,
        )
        for pair, part, alone in parts
    ]
    return proof.show(
        "so together they are a matching of the whole",
        whole == apart,
        [no_better, valid, attained, distinct, harmless],
        misplaced_adds_up(*pairs[0], *pairs[1], both),
        minerrc_at_most(gold, guess, both),
    )
