"""Lemmas that compare counts over different ranges."""

from roughcut_spec import Row
from roughcut_spec.vocabulary import all_of, count, for_all, if_else, implies, indices

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import example, up_to
from .variables import i, j, within


def marked(marks: Row[bool]) -> int:
    return count(marks, lambda mark: mark)


def maps_into(marks: Row[bool], others: Row[bool], there: Row[int], back: Row[int]) -> bool:
    """Whether `there` takes each marked position to a marked one, from which `back` returns."""

    def returns(position: int) -> bool:
        image = there[position]
        arrives = all_of(within(image, others.size), others[image], back[image] == position)
        return implies(marks[position], arrives)

    return for_all(indices(marks.size), returns)


@lemma
def injection_orders_counts(
    proof: Proof, marks: Row[bool], others: Row[bool], there: Row[int], back: Row[int]
) -> Fact:
    """What maps one to one into something else is no more numerous."""
    proof.assume(0 <= marks.size, 0 <= others.size, maps_into(marks, others, there, back))

    def reached(end: int) -> int:
        return count(indices(others.size), lambda i: all_of(others[i], back[i] < end))

    is_new = all_of(within(j, marks.size), marks[j], there[j] < i)
    one_more = proof.induct(
        "each marked position reaches one that no earlier one did",
        up_to(reached(j + 1), i) >= up_to(reached(j), i) + if_else(is_new, 1, 0),
        on=i,
        at=[j],
    )
    between = proof.induct(
        "only marked positions are reached",
        all_of(0 <= up_to(reached(j), i), up_to(reached(j), i) <= up_to(marked(others), i)),
        on=i,
    ).at(i=others.size)
    growing = proof.induct(
        "so as many are reached as are marked",
        implies(j <= marks.size, up_to(marked(marks), j) <= reached(j)),
        one_more.at(i=others.size),
        between,
        on=j,
        at=[j],
    )
    return proof.show(
        "take all the positions",
        marked(marks) <= marked(others),
        [fact.at(j=marks.size) for fact in (growing, between)],
    )


def by_injection(
    marks: Row[bool], others: Row[bool], there: Row[int], back: Row[int]
) -> tuple[Fact, int]:
    """The lemma, and the one position at which the map is left to be checked."""
    suspect: int = example(maps_into(marks, others, there, back))
    return injection_orders_counts(marks, others, there, back), suspect


@lemma
def full_count_marks_all(proof: Proof, marks: Row[bool], position: int) -> Fact:
    """A count lies between 0 and the size, and falls short of it if a position is not marked."""
    proof.assume(0 <= marks.size)

    def holds(end: int) -> bool:
        counted = up_to(marked(marks), end)
        is_full = all_of(within(position, end), counted == end)
        return all_of(0 <= counted, counted <= end, implies(is_full, marks[position]))

    growing = proof.induct("a position adds at most one", holds(j), on=j)
    return proof.show("take the whole row", holds(marks.size), growing.at(j=marks.size))
