"""The invariant of the sweep that counts votes. Those of the other sweeps are inferred."""

from roughcut_spec import (
    Row,
    Segment,
    Segmentation,
    token_labels,
    votes,
)
from roughcut_spec.vocabulary import all_of, for_all, if_else, implies, indices, larger

from ..tactics.loops.written import State, Written
from ..tactics.reasoning import Facts
from ..tactics.words import up_to
from .labellings import majority_labelling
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


def walk(*states: State) -> list[Facts]:
    """How the current segments lie, in each of some states of a sweep."""
    return [
        [
            in_order(segmentations(state)[0], state.gold),
            in_order(segmentations(state)[1], state.guess),
        ]
        for state in states
    ]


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


MAJORITY_LOOP = Written(
    "reference prediction labels votes first_seen winners "
    "tokens gold guess position leader most kept",
    lambda state: all_of(is_walking(state), follows_the_vote(state)),
    segments_left,
)
