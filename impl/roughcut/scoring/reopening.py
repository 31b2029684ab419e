"""Open a saved report: check it against its types, and then against its own counts."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from ..core.counts import RATIOS
from ..core.errors import InputError
from ..core.layers import Layer, RoughLayer
from ..core.messages import quoted
from ..core.option_values import each_among
from ..core.options import DISTANCES
from ..core.reward import Reward
from ..core.shapes import Count, shaped
from ..core.warnings import InputWarning
from ..metrics import METRICS, metric_named
from .bootstrap import check_intervals
from .findings import FORMAT_VERSION, AnyReport, Scores


class _SavedDistance(TypedDict):
    measures: list[str]


@dataclass
class _SavedReport:
    name: str
    tokens: Count
    unit: str
    passages: Count
    warnings: list[InputWarning]
    signature: Annotated[str, Meta(pattern=r"^roughcut:[^|]*\|format:")]
    layers: dict[str, dict[str, Any]] = field(default_factory=dict)
    skipped: list[str] | None = None
    reward: dict[str, Any] | None = None
    distance: _SavedDistance | None = None


def reopened(saved: Any, kind: type[AnyReport]) -> AnyReport:
    require_version(saved)
    with _damage_in():
        outline = shaped(saved, _SavedReport)
        measures = outline.distance["measures"] if outline.distance else []
        each_among("distance", measures, DISTANCES)
    scores = Scores(outline.tokens, outline.unit, outline.passages)
    for name, layer in outline.layers.items():
        with _damage_in(f"the layer {quoted(name)}"):
            scores.layers[name] = (RoughLayer if "possible" in layer else Layer).from_dict(layer)
    for key in filter(METRICS.__contains__, saved):
        with _damage_in(repr(key)):
            scores.sections[key] = metric_named(key).section.from_dict(saved[key])
    with _damage_in("'reward'"):
        reward = None if outline.reward is None else Reward.from_dict(outline.reward)
    report = kind(
        outline.name,
        scores,
        outline.signature,
        outline.warnings,
        outline.skipped,
        reward,
        measures,
        intervals_in(saved, [outline.name]),
    )
    with _damage_in():
        rewritten = report.to_dict()
    require_agreement(saved, rewritten)
    return report


def require_version(saved: Any) -> None:
    if not isinstance(saved, Mapping) or "format_version" not in saved:
        raise InputError("this is not a report of roughcut score: it has no format_version")
    if (version := saved["format_version"]) != FORMAT_VERSION:
        raise InputError(
            f"the report has format_version {version!r:.60}, but this roughcut reads "
            f"{FORMAT_VERSION}; a later one may read it"
        )


def intervals_in(saved: Mapping[str, Any], names: Sequence[str]) -> Mapping[str, Any]:
    with _damage_in("'bootstrap'"):
        return check_intervals(saved["bootstrap"], names) if "bootstrap" in saved else {}


def require_agreement(saved: Mapping[str, Any], rewritten: Mapping[str, Any]) -> None:
    """Every ratio and total has been worked out again, which shows up most edits."""
    for key in saved:
        if key not in rewritten or not _agrees(saved[key], rewritten[key]):
            raise InputError(f"the report is damaged: {key!r:.60} does not agree with its counts")


@contextmanager
def _damage_in(part: str = "") -> Iterator[None]:
    try:
        yield
    except (InputError, OverflowError) as error:
        raise InputError(f"the report is damaged: {part and f'in {part}, '}{error}") from None


def _agrees(saved: Any, rewritten: Any) -> bool:
    """Keys added since the report was saved do not matter, nor does a float's last digit."""
    if isinstance(saved, Mapping) and isinstance(rewritten, Mapping):
        # Releases before 0.3 averaged only the ratios that are defined.
        undefined = rewritten.get("left_out", {}) if "f1" in rewritten else {}
        keys = (key for key in saved if not (key in RATIOS and undefined.get(key)))
        return all(key in rewritten and _agrees(saved[key], rewritten[key]) for key in keys)
    if isinstance(saved, list | tuple) and isinstance(rewritten, list | tuple):
        return len(saved) == len(rewritten) and all(map(_agrees, saved, rewritten))
    if isinstance(saved, float) and isinstance(rewritten, float):
        return math.isclose(saved, rewritten)
    return bool(saved == rewritten)
