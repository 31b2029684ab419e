"""Lemmas that compare counts over different ranges: of cuts, of segments and of tokens."""

from roughcut_spec import Row, Segmentation, has_cut, refines
from roughcut_spec.vocabulary import (
    all_of,
    count,
    exists,
    for_all,
    implies,
    indices,
    larger,
    negate,
)

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import up_to
from .segments import cuts_rise, in_order, index_of_cut, same_sentence, token_has_segment
from .variables import k, within


def is_image(marks: Row[bool], image: Row[int], target: int, end: int) -> bool:
    return exists(indices(end), lambda at: all_of(marks[at], image[at] == target))


@lemma
def one_to_one_keeps_count(
    proof: Proof, marks: Row[bool], image: Row[int], targets: Row[bool]
) -> Fact:
    """If different members go to different targets, there are no more members than targets."""
    members = indices(marks.size).where(lambda at: marks[at])
    proof.assume(0 <= marks.size)
    proof.assume(
        for_all(members, lambda at: all_of(within(image[at], targets.size), targets[image[at]])),
        for_all(members, lambda at: negate(is_image(marks, image, image[at], at))),
    )

    def reached(end: int) -> int:
        return count(indices(targets.size), lambda target: is_image(marks, image, target, end))

    counted = count(marks, lambda mark: mark)
    growing = proof.induct(
        "each member reaches a new target",
        implies(k <= marks.size, up_to(counted, k) <= reached(k)),
        on=k,
        automatically=True,
    )
    return proof.automatically(
        "and only targets are reached",
        all_of(counted <= count(targets, lambda mark: mark), counted <= larger(targets.size, 0)),
        growing.at(k=marks.size),
    )


@lemma
def refinement_has_more_segments(proof: Proof, finer: Segmentation, coarser: Segmentation) -> Fact:
    """A segmentation with all the cuts of another has at least as many segments."""
    proof.assume(same_sentence(finer, coarser), refines(finer, coarser))
    here, following = (index_of_cut(finer, coarser.cuts[at]) for at in (k, k + 1))
    growing = proof.induct(
        "each further cut lies further on in the finer one",
        implies(k <= coarser.size, all_of(k <= here, here <= finer.size)),
        cuts_rise(finer, following, here),
        on=k,
        at=[k, k + 1],
    )
    return proof.show("take the last", coarser.size <= finer.size, growing.at(k=coarser.size))


def cuts_before(cut: Segmentation, end: int) -> int:
    return count(indices(end), lambda token: has_cut(cut, token))


def inner_cuts_before(cut: Segmentation, end: int) -> int:
    """Gap 0 lies between tokens 0 and 1."""
    return count(indices(end), lambda gap: has_cut(cut, gap + 1))


@lemma
def cuts_give_segment(proof: Proof, cut: Segmentation, token: int) -> Fact:
    """The index of a token's segment is the number of inner cuts up to the token."""
    proof.assume(cut.is_valid, token < cut.length)
    own, following = cut.segment_of[token], cut.segment_of[token + 1]
    found = index_of_cut(cut, token + 1)
    return proof.induct(
        "both rise just where there is a cut",
        all_of(inner_cuts_before(cut, token) == own, cuts_before(cut, token + 1) == own + 1),
        [token_has_segment(cut, each) for each in (token, token + 1)],
        in_order(cut, own, following),
        [cuts_rise(cut, *span) for span in [(found, own), (own + 1, found), (own + 2, following)]],
        definition(up_to(cuts_before(cut, token), 0), token),
        on=token,
        at=[0, own + 1],
    )


@lemma
def cuts_are_counted_by_position(proof: Proof, cut: Segmentation) -> Fact:
    """As many tokens start a segment as there are segments, and one gap fewer holds a cut."""
    proof.assume(cut.is_valid)
    last = cut.length - 1
    return proof.show(
        "the last token is in the last segment",
        all_of(
            cuts_before(cut, cut.length) == cut.size, inner_cuts_before(cut, last) == cut.size - 1
        ),
        cuts_give_segment(cut, last),
        token_has_segment(cut, last),
        in_order(cut, cut.segment_of[last]),
    )
