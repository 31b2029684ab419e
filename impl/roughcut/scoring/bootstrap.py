"""Paired percentile intervals, from resampling passages with replacement.

Intervals cover the wrongly labelled units, MINERR in both directions and MINERRC, as shares of all
units, and the main layers' precision, recall and F1. Each pair of systems also gets intervals for
the first less the second.

1. A resample draws as many passages as there are, with replacement. Every system is scored on the
   same draw, which pairs the differences.
2. Each figure is computed again from the summed counts. Where it has nothing to divide by, the
   resample is left out of that figure's interval, and counted.
3. Of the m values left, the interval runs from the k-th smallest to the k-th largest, with
   k = ⌊(m + 1) / 40⌋. With one passage, or fewer than 39 values, there is no interval.

Of n passages, each draw takes number `floor(n * random())` from `random.Random(seed)`. Python
keeps that sequence the same in every version, so a seed gives the same intervals on each. The code
is tested against a plain implementation, and is not proved.

There may be at most a million resamples. The report's `bootstrap` has these keys:

- `level`, `resamples`, `seed`, `passages`: 0.95, and how it was run
- `systems[]`: `name` and `figures`
- `differences[]`: two names as `systems`, `figures`, and `tests`: for each F1, its `p` and the
  adjusted `p_holm`
- `figures.NAME`: for `errors`, `minerr`, `spans.f1`...: the `value` on all passages, `low`,
  `high`, and the number of `undefined` resamples
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Annotated, Any, NotRequired, TypeAlias, TypedDict

from msgspec import Meta

from ..core.counts import f_terms
from ..core.errors import InputError
from ..core.shapes import Count, shaped
from .significance import Test, permutation_tests

SHARES_OF_TOKENS = ("errors", "minerr", "minerr_reversed", "minerrc")
LEVEL = 0.95
_TAIL = 40  # One resample in 40 lies beyond each end of a 95% interval.

_Ratio: TypeAlias = tuple[int, int]
"""Numerator and denominator. It is undefined if the denominator is 0."""


class _Interval(TypedDict):
    value: float | None
    low: float | None
    high: float | None
    undefined: Count


class _OfSystem(TypedDict):
    name: str
    figures: dict[str, _Interval]


class _OfPair(TypedDict):
    systems: Annotated[list[str], Meta(min_length=2, max_length=2)]
    figures: dict[str, _Interval]
    tests: NotRequired[dict[str, Test]]


class Intervals(TypedDict):
    level: Annotated[float, Meta(gt=0, lt=1)]
    resamples: Count
    seed: Annotated[int, Meta(ge=0)]
    passages: Count
    systems: list[_OfSystem]
    differences: list[_OfPair]


def check_intervals(saved: Any, names: Sequence[str]) -> Intervals:
    """Those of a saved report, whose systems have these names."""
    intervals = shaped(saved, Intervals)
    systems, pairs = intervals["systems"], intervals["differences"]
    if [each["name"] for each in systems] != list(names) or [
        tuple(each["systems"]) for each in pairs
    ] != list(combinations(names, 2)):
        raise InputError("the systems are not those of the report")
    for part in (*systems, *pairs):
        for each in part["figures"].values():
            ends = [end for end in (each["low"], each["high"]) if end is not None]
            if len(ends) == 1 or any(abs(end or 0) > 1 for end in (each["value"], *ends)):
                raise InputError("an interval lacks an end, or is no share")
    return intervals


def bootstrap(
    names: Sequence[str],
    samples: Sequence[Mapping[str, Sequence[int]]],
    *,
    resamples: int,
    seed: int,
    progress: Callable[[], None] = lambda: None,
) -> dict[str, Any]:
    """95% intervals for each system's figures, and for each pair's: the first less the second.

    `samples` holds each system's counts by passage: `tokens`, any of `SHARES_OF_TOKENS`, and
    `LAYER.tp`, `LAYER.fp` and `LAYER.fn`. `progress` is called after each resample.

    >>> counts = {"tokens": [10, 10, 10, 10], "errors": [0, 1, 2, 5]}
    >>> bootstrap(["a"], [counts], resamples=1000, seed=0)["systems"][0]["figures"]
    {'errors': {'value': 0.2, 'low': 0.05, 'high': 0.4, 'undefined': 0}}
    """
    from .draws import resampled_sums

    columns = [column for system in samples for column in system.values()]
    passages = _count_passages(columns)
    by_column = iter(resampled_sums(columns, resamples, seed, progress))
    totals = [{name: next(by_column) for name in system} for system in samples]

    def intervals(figures: Mapping[str, Iterator[_Ratio]]) -> dict[str, Any]:
        return {figure: _interval(ratios, passages) for figure, ratios in figures.items()}

    systems = list(zip(names, totals, strict=True))
    tests = iter(permutation_tests(samples, rounds=resamples, seed=seed) if names[1:] else ())
    return {
        "level": LEVEL,
        "resamples": resamples,
        "seed": seed,
        "passages": passages,
        "systems": [{"name": name, "figures": intervals(_ratios(own))} for name, own in systems],
        "differences": [
            {
                "systems": [first, second],
                "figures": intervals(_differences(_ratios(ones), _ratios(others))),
                "tests": next(tests),
            }
            for (first, ones), (second, others) in combinations(systems, 2)
        ],
    }


def _count_passages(columns: Sequence[Sequence[int]]) -> int:
    lengths = set(map(len, columns))
    if len(lengths) > 1:
        raise InputError(
            "a paired bootstrap needs the same passages for every system, "
            f"but their number runs from {min(lengths)} to {max(lengths)}"
        )
    return max(lengths, default=0)


def _ratios(totals: Mapping[str, Iterable[int]]) -> dict[str, Iterator[_Ratio]]:
    """Each figure on the whole corpus, and then on each resample."""

    def rows(*names: str) -> Iterator[Any]:
        return zip(*(map(int, totals[name]) for name in names), strict=True)

    ratios = {name: rows(name, "tokens") for name in SHARES_OF_TOKENS if name in totals}
    for layer in (name.removesuffix(".tp") for name in totals if name.endswith(".tp")):
        counts = f"{layer}.tp", f"{layer}.fp", f"{layer}.fn"
        ratios[f"{layer}.precision"] = ((tp, tp + fp) for tp, fp, _ in rows(*counts))
        ratios[f"{layer}.recall"] = ((tp, tp + fn) for tp, _, fn in rows(*counts))
        ratios[f"{layer}.f1"] = (f_terms(tp, tp + fn, tp + fp) for tp, fp, fn in rows(*counts))
    return ratios


def _differences(
    ones: Mapping[str, Iterator[_Ratio]], others: Mapping[str, Iterator[_Ratio]]
) -> dict[str, Iterator[_Ratio]]:
    """Subtracted in integers, so that a tie is exactly 0."""
    return {
        figure: (
            (a * d - c * b, b * d)
            for (a, b), (c, d) in zip(ones[figure], others[figure], strict=True)
        )
        for figure in ones
        if figure in others
    }


def _interval(ratios: Iterator[_Ratio], passages: int) -> dict[str, Any]:
    value, *resampled = (part / whole if whole else None for part, whole in ratios)
    defined = sorted(each for each in resampled if each is not None)
    rank = (len(defined) + 1) // _TAIL
    # Resampling a single passage always gives it back, which would look like certainty.
    enough = rank > 0 and passages > 1
    return {
        "value": value,
        "low": defined[rank - 1] if enough else None,
        "high": defined[-rank] if enough else None,
        "undefined": len(resampled) - len(defined),
    }
