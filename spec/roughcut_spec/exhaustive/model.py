"""The evaluation model and its matching (Paroubek and Tannier, sections 1 and 2).

A relation holds its arguments themselves, so there can be no cycle and no dangling reference.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

Units: TypeAlias = frozenset[int | str]
"""Some of the medium S. A unit that equation 3 leaves unaligned is the empty set."""


@dataclass(frozen=True)
class Relation:
    """An element of equation 1's ρ or of equation 2's H."""

    layer: str
    arguments: tuple["Units | Relation", ...]
    label: str


def is_layered(layers: Mapping[str, Sequence[Relation]]) -> bool:
    """Equation 1: each argument is of the medium, or is a relation of a lower layer."""
    lower: list[Relation] = []
    for name, relations in layers.items():
        for relation in relations:
            if relation.layer != name or not relation.arguments:
                return False
            if any(isinstance(each, Relation) and each not in lower for each in relation.arguments):
                return False
        lower += relations
    return True


def equal(reference: Units, prediction: Units) -> bool:
    return reference == prediction and bool(reference)


def overlap(reference: Units, prediction: Units) -> bool:
    return bool(reference & prediction)


@dataclass(frozen=True)
class Protocol:
    mu: Callable[[str], str | None] = lambda label: label
    """From A' to A, and from each label of A to its class. None removes a relation."""

    tolerates: Callable[[Units, Units], bool] = equal
    inverses: Mapping[str, str] = field(default_factory=dict)
    by_position: frozenset[str] = frozenset()
    """The layers that disregard the labels of their arguments."""


def is_kept(relation: Relation, protocol: Protocol) -> bool:
    """μ removes neither the relation nor anything that it is over."""
    return label_of(relation, protocol) is not None and all(
        is_kept(each, protocol) for each in relation.arguments if isinstance(each, Relation)
    )


def label_of(relation: Relation, protocol: Protocol) -> str | None:
    """The label that is compared: μ's, with an inverse named as its forward form."""
    mapped = protocol.mu(_forwards(relation.label, protocol))
    return None if mapped is None else _forwards(mapped, protocol)


def orders(relation: Relation, protocol: Protocol) -> list[tuple[Units | Relation, ...]]:
    """The arguments in each order that they can be read in."""
    arguments, is_symmetric = relation.arguments, False
    for label in (relation.label, protocol.mu(_forwards(relation.label, protocol))):
        if label is not None:
            arguments = arguments if _forwards(label, protocol) == label else arguments[::-1]
            is_symmetric |= protocol.inverses.get(label) == label
    return [arguments, arguments[::-1]] if is_symmetric else [arguments]


def _forwards(label: str, protocol: Protocol) -> str:
    return next((one for one, other in protocol.inverses.items() if other == label), label)


def in_same_place(reference: Relation, prediction: Relation, protocol: Protocol) -> bool:
    """The arguments match, one by one.

    Relations as arguments match if they could be paired. Whether the matching of their own layer
    pairs them is not asked, since that would depend on which maximum matching was taken.
    """
    lower_match = in_same_place if reference.layer in protocol.by_position else matches

    def agree(gold: Units | Relation, guess: Units | Relation) -> bool:
        if isinstance(gold, Relation):
            return isinstance(guess, Relation) and lower_match(gold, guess, protocol)
        return not isinstance(guess, Relation) and protocol.tolerates(gold, guess)

    return reference.layer == prediction.layer and any(
        len(golds) == len(guesses) and all(map(agree, golds, guesses))
        for golds in orders(reference, protocol)
        for guesses in orders(prediction, protocol)
    )


def matches(reference: Relation, prediction: Relation, protocol: Protocol) -> bool:
    is_same_label = label_of(reference, protocol) == label_of(prediction, protocol)
    return is_same_label and in_same_place(reference, prediction, protocol)


def matchings(
    reference: Sequence[Relation],
    prediction: Sequence[Relation],
    may_pair: Callable[[Relation, Relation], bool],
) -> Iterator[dict[int, int]]:
    """Every one-to-one pairing, from positions in the reference to positions in the prediction."""
    if not reference:
        yield {}
        return
    last = len(reference) - 1
    for earlier in matchings(reference[:last], prediction, may_pair):
        yield earlier
        for position, guess in enumerate(prediction):
            if position not in earlier.values() and may_pair(reference[last], guess):
                yield earlier | {last: position}


class Outcome(NamedTuple):
    tp: int
    fp: int
    fn: int


def outcome(
    reference: Sequence[Relation], prediction: Sequence[Relation], protocol: Protocol
) -> Outcome:
    """Section 2's three sets, where R ∩ H is a largest one-to-one pairing of matching relations.

    >>> def span(start, end):
    ...     return Relation("spans", (frozenset(range(start, end)),), "X")
    >>> outcome([span(0, 2), span(2, 4)], [span(1, 3), span(3, 5)], Protocol(tolerates=overlap))
    Outcome(tp=2, fp=0, fn=0)
    """
    golds = [each for each in reference if is_kept(each, protocol)]
    guesses = [each for each in prediction if is_kept(each, protocol)]
    pairings = matchings(golds, guesses, lambda gold, guess: matches(gold, guess, protocol))
    found = max(map(len, pairings))
    return Outcome(found, len(guesses) - found, len(golds) - found)


def rough_outcome(
    sure: Sequence[Relation],
    possible: Sequence[Relation],
    prediction: Sequence[Relation],
    protocol: Protocol,
) -> Outcome:
    """What is wrong even for the upper approximation, and what is missed of the lower."""
    lower = outcome(sure, prediction, protocol)
    upper = outcome([*sure, *possible], prediction, protocol)
    return Outcome(lower.tp, upper.fp, lower.fn)
