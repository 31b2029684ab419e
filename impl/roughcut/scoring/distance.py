"""Euclidean distance in a chosen space of measures (Paroubek and Tannier, section 1)."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ..core.counts import RATIOS
from ..core.errors import InputError
from ..core.spelling import spelt

Point = list[float | None]
"""How far each measure is from perfect, from 0 to 1. None where it is undefined."""


def point(report: Mapping[str, Any], measures: Sequence[str]) -> Point:
    try:
        return [_shortfall(report, measure) for measure in measures]
    except KeyError:
        raise InputError(
            f"{spelt('distance')}: this report has no single value for some of "
            f"{', '.join(measures)}"
        ) from None


def distance(one: Point, other: Point | None = None) -> float | None:
    """Between two points, or from one to a perfect score."""
    pairs = list(zip(one, other or [0.0] * len(one), strict=True))
    gaps = [mine - theirs for mine, theirs in pairs if mine is not None and theirs is not None]
    return math.hypot(*gaps) if len(gaps) == len(pairs) else None


def _shortfall(report: Mapping[str, Any], measure: str) -> float | None:
    if measure == "accuracy":
        score = report["tags"]["accuracy"]
    elif measure in RATIOS:
        score = next(iter(report["layers"].values()))[measure]
    else:
        units = (
            report["errors"]["total"] if measure == "errors" else report["segmentation"][measure]
        )
        whole = report["tokens"]
        return units / whole if whole else None
    return None if score is None else 1 - float(score)
