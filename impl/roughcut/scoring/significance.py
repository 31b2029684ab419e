"""Whether two systems' F1 differ by more than chance: a paired permutation test, and Holm's rule.

If two systems are equally good, it makes no difference which of them gave which answer to a
passage. So the p-value is the share of random swaps that part them at least as far as they are.
Unlike a bootstrap percentile, that keeps its level however few the passages are.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations, compress
from operator import add, sub
from typing import Annotated, TypeAlias, TypedDict

from msgspec import Meta

from ..core.counts import f_terms

_COUNTS = (".tp", ".fp", ".fn")
_Counts: TypeAlias = Sequence[int]
"""TP, FP and FN."""


class Test(TypedDict):
    p: Annotated[float, Meta(gt=0, le=1)]
    p_holm: Annotated[float, Meta(gt=0, le=1)]
    """Adjusted for testing every pair of systems on this figure."""


def permutation_tests(
    samples: Sequence[Mapping[str, Sequence[int]]], *, rounds: int, seed: int
) -> list[dict[str, Test]]:
    """For each pair of systems, the two-sided test of each layer's F1 that both have."""
    from .draws import sums_of_halves

    pairs = list(combinations(range(len(samples)), 2))
    keys = [
        (number, name.removesuffix(".tp"))
        for number, system in enumerate(samples)
        for name in system
        if name.endswith(".tp")
    ]
    columns = [samples[n][layer + count] for n, layer in keys for count in _COUNTS]

    def by_key(totals: Sequence[int]) -> dict[tuple[int, str], _Counts]:
        return {key: totals[3 * index : 3 * index + 3] for index, key in enumerate(keys)}

    whole = by_key(list(map(sum, columns)))
    observed = {
        (layer, one, other): _gap(whole[one, layer], whole[other, layer])
        for one, other in pairs
        for number, layer in keys
        if number == one and all(any(whole.get((each, layer), ())) for each in (one, other))
    }
    as_far = dict.fromkeys(observed, 0)
    # Swapping changes nothing in a passage where all systems have the same counts.
    by_system = (
        zip(*(column for name, column in each.items() if name.endswith(_COUNTS)), strict=True)
        for each in map(samples.__getitem__, dict(keys))
    )
    disputed = [len(set(counts)) > 1 for counts in zip(*by_system, strict=True)]
    columns = [list(compress(column, disputed)) for column in columns]
    for sums in sums_of_halves(columns, rounds, seed) if observed else ():
        swapped = by_key(sums)
        for (layer, one, other), (part, of) in observed.items():
            gain = list(map(sub, swapped[other, layer], swapped[one, layer]))
            ones, others = map(add, whole[one, layer], gain), map(sub, whole[other, layer], gain)
            gap, gap_of = _gap(list(ones), list(others))
            as_far[layer, one, other] += gap * of >= part * gap_of

    tests: dict[tuple[int, int], dict[str, Test]] = {pair: {} for pair in pairs}
    for layer in dict.fromkeys(layer for layer, _, _ in observed):
        # The answers as they are count as one more swap, so that p is never too small.
        family = {key[1:]: count + 1 for key, count in as_far.items() if key[0] == layer}
        adjusted = 0
        for rank, pair in enumerate(sorted(family, key=family.__getitem__)):
            adjusted = min(rounds + 1, max(adjusted, (len(family) - rank) * family[pair]))
            p, p_holm = family[pair] / (rounds + 1), adjusted / (rounds + 1)
            tests[pair][f"{layer}.f1"] = Test(p=p, p_holm=p_holm)
    return list(tests.values())


def _gap(one: _Counts, other: _Counts) -> tuple[int, int]:
    """The distance between two F1, as a ratio. With an undefined one it is 0/0, as far as any."""
    (a, b), (c, d) = (f_terms(tp, tp + fn, tp + fp) for tp, fp, fn in (one, other))
    return abs(a * d - c * b), b * d
