"""Whether one system beats another however the ambiguity of each is resolved."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from .outcomes import MEASURES


def dominance(reports: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A verdict for each pair of reports that have a `potential`, and each measure of both.

    `wins`: the winner's worst is above the other's best. `never loses`: the two are equal.
    `tie`: both always score the same. `depends`: either may come out ahead. `unknown`: the bounds
    left by a time-out overlap. `undefined`: one has no value. `where_defined` says that the verdict
    leaves out resolutions that give the measure no value.
    """
    scored = [index for index, report in enumerate(reports) if "potential" in report]
    verdicts = []
    for pair in combinations(scored, 2):
        one, other = (reports[index]["potential"] for index in pair)
        for measure in MEASURES:
            is_comparable = measure == "accuracy" or one["layer"] == other["layer"]
            if not (is_comparable and measure in one and measure in other):
                continue
            verdict, side = _verdict(one, other, measure)
            verdicts.append(
                {
                    "systems": [reports[index].get("name") for index in pair],
                    "indices": list(pair),
                    "measure": measure,
                    "verdict": verdict,
                    "winner": None if side is None else reports[pair[side]].get("name"),
                    "winner_index": None if side is None else pair[side],
                    "where_defined": any(
                        measure in each["sometimes_undefined"] for each in (one, other)
                    ),
                }
            )
    return verdicts


def _verdict(
    one: Mapping[str, Any], other: Mapping[str, Any], measure: str
) -> tuple[str, int | None]:
    if one[measure] is None or other[measure] is None:
        return "undefined", None
    (worst, best), (other_worst, other_best) = (
        map(Fraction, each["fractions"][measure]) for each in (one, other)
    )
    if worst == best == other_worst == other_best:
        return "tie", None
    # True ranges lie within their bounds, so these two hold after a time-out as well.
    if worst >= other_best:
        return "wins" if worst > other_best else "never loses", 0
    if other_worst >= best:
        return "wins" if other_worst > best else "never loses", 1
    return "depends" if one["exact"] and other["exact"] else "unknown", None
