"""Matching by equality, where a maximum matching is the intersection of two multisets."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from operator import itemgetter

from ..core.counts import RoughCounts
from ..core.layers import Layer, RoughLayer
from ..core.relations import UNALIGNED, Argument, Extent, Ref, Unaligned
from .normal_form import NormalLayer

Key = tuple[str, Hashable]
"""A label and a place. Two relations match if their keys are equal."""

_LABEL = itemgetter(0)


def count_equal(
    reference: Sequence[Key], prediction: Sequence[Key], layer: Layer, possible: Sequence[Key] = ()
) -> RoughCounts:
    """Add one passage's counts to `layer`, and return them."""
    missed, wrong = ([], []) if reference == prediction else _differences(reference, prediction)
    layer.tp.update(map(_LABEL, reference))
    for label, _ in missed:
        layer.fn[label] += 1
        layer.tp[label] -= 1
        if not layer.tp[label]:
            del layer.tp[label]
    if isinstance(layer, RoughLayer):
        accepted = Counter(wrong) & Counter(possible)
        layer.possible.update(map(_LABEL, possible))
        layer.accepted.update(map(_LABEL, accepted.elements()))
        wrong = list((Counter(wrong) - accepted).elements())
    if wrong:
        layer.fp.update(map(_LABEL, wrong))
        layer.confusions.update(_confusions(missed, wrong))
    found = len(reference) - len(missed)
    spared = len(prediction) - found - len(wrong)
    return RoughCounts(found, len(wrong), len(missed), spared, len(possible))


def _differences(ones: Sequence[Key], others: Sequence[Key]) -> tuple[list[Key], list[Key]]:
    """What each multiset has more of than the other."""
    one_set, other_set = set(ones), set(others)
    if len(one_set) == len(ones) and len(other_set) == len(others):
        return list(one_set - other_set), list(other_set - one_set)
    one_bag, other_bag = Counter(ones), Counter(others)
    return list((one_bag - other_bag).elements()), list((other_bag - one_bag).elements())


def _confusions(missed: Sequence[Key], wrong: Sequence[Key]) -> Iterator[tuple[str, str]]:
    """Where several share a place, labels are paired in alphabetical order."""
    labels: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, keys in enumerate((missed, wrong)):
        for label, place in keys:
            labels[place][side].append(label)
    for expected, found in labels.values():
        if expected and found:
            yield from zip(sorted(expected), sorted(found), strict=False)


class Keys:
    """Gives the relations of one passage keys that mean the same on both sides."""

    def __init__(self, by_position: Collection[str]) -> None:
        self._by_position = by_position
        # A number stands for each lower relation, so that keys stay flat however deep they go.
        self._numbers: dict[Hashable, tuple[int]] = {}

    def __call__(
        self, layers: Mapping[str, NormalLayer], other_side: Mapping[str, NormalLayer]
    ) -> dict[str, Sequence[Key]]:
        keys: dict[str, Sequence[Key]] = {}
        numbered: dict[tuple[str, bool], list[tuple[int]]] = {}

        def stand_in(argument: Argument, by_position: bool) -> Hashable:
            if type(argument) is Ref:
                lower = (argument.layer, by_position)
                if lower not in numbered:
                    numbered[lower] = self._numbered(keys[argument.layer], *lower)
                return numbered[lower][argument.position]
            if type(argument) is Extent and argument.end - argument.start == 1:
                return argument.start
            return object() if argument is UNALIGNED else argument

        for name, layer in layers.items():
            kinds = layer.kinds | other_side[name].kinds if name in other_side else layer.kinds
            if Ref in kinds or Unaligned in kinds or {int, Extent} <= kinds:
                by_position = name in self._by_position
                keys[name] = [
                    (label, tuple([stand_in(each, by_position) for each in arguments]))
                    for label, arguments in layer.relations
                ]
            else:
                keys[name] = layer.relations
        return keys

    def _numbered(self, keys: Sequence[Key], layer: str, by_position: bool) -> list[tuple[int]]:
        numbers = self._numbers
        return [
            numbers.setdefault((layer, None if by_position else label, place), (len(numbers),))
            for label, place in keys
        ]
