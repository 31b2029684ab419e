"""That adding and moving a cut, in which the questions are worded, mean what they seem to."""

from roughcut_spec import Segmentation, can_add_cut, can_move_cut, has_cut, with_cut, with_cut_moved
from roughcut_spec.definitions import definition

from ...lemmas.edits import room_at
from ...lemmas.segments import cuts_rise, in_order, index_of_cut, token_has_segment
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...tactics.words import example
from ...verifier.claim import Bounds
from ...verifier.statements import assume, witness
from ..background import claim

SMALL = Bounds(enumerated=4, searched=4)


@definition
def is_inside_a_segment(cut: Segmentation, position: int) -> bool:
    return any(each.start < position < each.end for each in cut.segments)


@claim("cut-can-be-added", bounds=SMALL)
def a_cut_can_split_a_segment(cut: Segmentation, position: int) -> bool:
    """A cut can be added exactly after the start of a segment and before its end."""
    witness("it can", can_add_cut(cut, position))
    return can_add_cut(cut, position) == is_inside_a_segment(cut, position)


@claim("cut-added", bounds=SMALL)
def adding_gives_one_more_cut(cut: Segmentation, position: int, other: int) -> bool:
    """Adding a cut gives the cuts that there were, and the new one."""
    assume(can_add_cut(cut, position))
    is_expected = has_cut(cut, other) or other == position
    witness("the other is a later cut", is_expected and position < other)
    return has_cut(with_cut(cut, position), other) == is_expected


@adding_gives_one_more_cut.proof
def _(proof: OpenClaim, cut: Segmentation, position: int, other: int) -> Fact:
    old, new = index_of_cut(cut, other), index_of_cut(with_cut(cut, position), other)
    return proof.show(
        "a cut keeps its index, or gets the next",
        proof.goal,
        token_has_segment(cut, position),
        at=[old, old + 1, new, new - 1, cut.segment_of[position] + 1],
    )


@definition
def stays_between_neighbours(cut: Segmentation, position: int, step: int) -> bool:
    def is_at(i: int) -> bool:
        before, after = cut.segments[i], cut.segments[i + 1]
        return (
            before.end == position
            and before.start < position + step
            and (position + step < after.end)
        )

    return any(is_at(each) for each in range(cut.size - 1))


@claim("cut-can-be-moved", bounds=SMALL)
def a_cut_can_move_between_neighbours(cut: Segmentation, position: int, step: int) -> bool:
    """A cut can be moved exactly when it is an inner one, and stays between its neighbours."""
    witness("it can move back", can_move_cut(cut, position, step) and step < 0)
    return can_move_cut(cut, position, step) == stays_between_neighbours(cut, position, step)


@a_cut_can_move_between_neighbours.proof
def _(proof: OpenClaim, cut: Segmentation, position: int, step: int) -> Fact:
    index, own = example(stays_between_neighbours(cut, position, step)), index_of_cut(cut, position)
    rival = example(can_move_cut(cut, position, step))
    return proof.show(
        "any other cut is further off than a neighbour",
        proof.goal,
        room_at(cut, position, step, own - 1, own + 1),
        in_order(cut, index, index + 1),
        [cuts_rise(cut, rival, index), cuts_rise(cut, index + 2, rival)],
        at=[own - 1, index + 1],
    )


@claim("cut-moved", bounds=Bounds(enumerated=3, searched=4))
def moving_replaces_one_cut(cut: Segmentation, position: int, step: int, other: int) -> bool:
    """Moving a cut gives the other cuts as they were, and one at the new place."""
    assume(can_move_cut(cut, position, step))
    is_expected = (has_cut(cut, other) and other != position) or other == position + step
    witness("the cut has moved there", step != 0 and other == position + step)
    return has_cut(with_cut_moved(cut, position, step), other) == is_expected
