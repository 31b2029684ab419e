"""The loop invariants of the sweeps, in the names of their local variables."""

from collections.abc import Callable

from roughcut_spec import (
    Row,
    Segment,
    Segmentation,
    best_fit,
    minerr,
    mislabelled,
    token_labels,
    votes,
)
from roughcut_spec.vocabulary import all_of, for_all, if_else, implies, indices, larger

from ..tactics.reasoning import Facts
from ..tactics.words import up_to
from ..verifier.programs.execution import Loop, State
from .fits import best_match
from .labellings import majority_labelling
from .matchings import least_misplaced_before
from .segments import in_order
from .variables import within
from .votes import first_voter, outvoted


def segmentations(state: State) -> tuple[Segmentation, Segmentation]:
    return Segmentation(state.reference), Segmentation(state.prediction)


def is_walking(state: State) -> bool:
    """`position` starts the piece that segment `gold` and segment `guess` share, or is the end."""
    reference, prediction = segmentations(state)

    def is_current(segmentation: Segmentation, index: int) -> bool:
        is_ahead = implies(index < segmentation.size, state.position < segmentation.cuts[index + 1])
        return all_of(0 <= index, index <= segmentation.size, is_ahead)

    return all_of(
        is_current(reference, state.gold),
        is_current(prediction, state.guess),
        state.position == larger(reference.cuts[state.gold], prediction.cuts[state.guess]),
    )


def segments_left(state: State) -> int:
    """Each round finishes a segment on one side or both: this is why a sweep takes linear time."""
    left: int = state.reference.size + state.prediction.size - 2 - state.gold - state.guess
    return left


def sweep_loop(invariant: Callable[[State], bool]) -> Loop:
    return Loop(lambda state: all_of(is_walking(state), invariant(state)), segments_left)


def walk(*states: State) -> list[Facts]:
    """How the current segments lie, in each of some states of a sweep."""
    return [
        [
            in_order(segmentations(state)[0], state.gold),
            in_order(segmentations(state)[1], state.guess),
        ]
        for state in states
    ]


def keeps_best_matches(state: State) -> bool:
    """`kept` is what the finished segments keep, and `longest` the current one's best so far."""
    reference, prediction = segmentations(state)
    guess = prediction.segments[state.guess]
    keeps = guess.length - best_fit(reference.segments, guess)
    has_passed_best = best_match(reference, guess) < state.gold
    return all_of(
        state.kept == guess.start - up_to(minerr(reference, prediction), state.guess),
        all_of(0 <= state.kept, state.kept <= guess.start, 0 <= state.longest),
        implies(
            state.guess < prediction.size,
            all_of(state.longest <= keeps, implies(has_passed_best, state.longest == keeps)),
        ),
    )


def counts_wrong_tokens(state: State) -> bool:
    """`wrong` counts the mislabelled tokens before `position`."""
    wrong = mislabelled(*segmentations(state), state.labels, state.predicted_labels)
    return all_of(
        state.wrong == up_to(wrong, state.position), 0 <= state.wrong, state.wrong <= state.position
    )


def seen_so_far(state: State) -> tuple[Row[int], Segment]:
    """The reference label of each token, and the part of the current segment already visited."""
    reference, prediction = segmentations(state)
    return token_labels(reference, state.labels), Segment(
        prediction.cuts[state.guess], state.position
    )


def tallies_are_right(state: State) -> bool:
    """Each label's entries are stale, or give its votes and first voter; none beats the leader."""
    tags, span = seen_so_far(state)

    def is_right(label: int) -> bool:
        support, since = votes(tags, span, label), state.first_seen[label]
        return all_of(
            if_else(
                support > 0,
                all_of(state.votes[label] == support, since == first_voter(tags, span, label)),
                since < span.start,
            ),
            support <= state.most,
            implies(
                all_of(support > 0, support == state.most), state.first_seen[state.leader] <= since
            ),
        )

    return for_all(indices(state.votes.size), is_right)


def winners_are_right(state: State) -> bool:
    majority = majority_labelling(*segmentations(state), state.labels)
    return for_all(indices(state.guess), lambda index: state.winners[index] == majority[index])


def follows_the_vote(state: State) -> bool:
    """`leader` has `most` votes so far, and the finished segments have their majority labels."""
    reference, prediction = segmentations(state)
    tags, span = seen_so_far(state)
    lost = outvoted(tags, prediction, majority_labelling(reference, prediction, state.labels))
    return all_of(
        within(state.leader, state.votes.size),
        state.most == votes(tags, span, state.leader),
        state.kept == span.start - up_to(lost, state.guess),
        all_of(0 <= state.kept, state.kept <= span.start),
        tallies_are_right(state),
        winners_are_right(state),
    )


def holds_heaviest_matchings(state: State) -> bool:
    """The three weights are the most tokens that a matching gets right before three positions."""
    reference, prediction = segmentations(state)

    def gain(position: int) -> int:
        return position - least_misplaced_before(reference, prediction, position)

    return all_of(
        state.heaviest == gain(state.position),
        state.before_gold == gain(reference.cuts[state.gold]),
        state.before_guess == gain(prediction.cuts[state.guess]),
    )


def has_risen(state: State) -> bool:
    """The cuts before `position` start at 0 and rise."""
    rising = for_all(indices(state.position - 1), lambda n: state.cuts[n] < state.cuts[n + 1])
    return all_of(1 <= state.position, state.position <= state.cuts.size, rising)


VALIDATION_LOOP = Loop(has_risen, lambda state: state.cuts.size - state.position)
MINERR_LOOP = sweep_loop(keeps_best_matches)
MISLABELLED_LOOP = sweep_loop(counts_wrong_tokens)
MAJORITY_LOOP = sweep_loop(follows_the_vote)
MINERRC_LOOP = sweep_loop(holds_heaviest_matchings)
