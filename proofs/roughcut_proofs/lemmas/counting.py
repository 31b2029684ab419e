"""Lemmas that compare counts over different ranges: of cuts, of segments and of tokens."""

from roughcut_spec import Row, Segmentation, refines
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

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import up_to
from .segments import cuts_rise, index_of_cut, same_sentence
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
