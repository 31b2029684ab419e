"""That each public function runs the loop which is proved. This part is tested, not proved.

Each function here gives, from the public interface alone, values that the loop's claim shows.
"""

import re
from collections.abc import Callable
from typing import Any
from unittest.mock import patch
from warnings import catch_warnings

import roughcut
from roughcut import sweeps
from roughcut.measures import pair, rough_sweeps, span_sweeps
from roughcut.measures.compiled import numba_works
from roughcut_spec import Partition, Row, Segmentation, Subset

from ...verifier.cases import DisagreementError
from ...verifier.claim import EntryPoint

Shown = dict[str, Any]


def _entry_point(
    name: str,
    loop: Callable[..., object],
    observe: Callable[..., Shown],
    *,
    is_compiled: bool = True,
) -> EntryPoint:
    def paths() -> dict[str, float]:
        """From how many cuts the compiled loop is taken, in order to take each path."""
        return {"plain": float("inf"), **({"compiled": 0} if is_compiled and numba_works() else {})}

    def test(cases: list[tuple[dict[str, Any], Shown]]) -> str:
        for path, threshold in paths().items():
            with patch.object(pair, "COMPILE_FROM", threshold):
                for values, shown in cases:
                    for what, value in observe(**values).items():
                        expected = list(shown[what]) if type(value) is list else shown[what]
                        if value != expected:
                            raise DisagreementError(
                                f"{name} gives {value} on its {path} path, but {loop.__name__} "
                                f"gives {expected}, on {values}"
                            )
        if not is_compiled:
            return f"{name} agrees on the small cases that it can be given"
        tried = "both paths" if numba_works() else "the plain path; numba is not installed"
        return f"{name} agrees on the small cases, on {tried}"

    return EntryPoint(loop.__code__.co_filename, test)


def _validation(cuts: Row[int]) -> Shown:
    if cuts.size < 2:  # It is refused before the loop runs.
        return {}
    try:
        roughcut.minerr(list(cuts), list(cuts))
    except roughcut.InputError as refusal:
        position = re.match(r"reference\[(\d+)\]", str(refusal))
        return {"returned": position and int(position[1])}
    return {"returned": cuts.size}


def _minerr(reference: Segmentation, prediction: Segmentation) -> Shown:
    return {"returned": roughcut.minerr(list(reference.cuts), list(prediction.cuts))}


def _minerrc(reference: Segmentation, prediction: Segmentation) -> Shown:
    return {"returned": roughcut.minerrc(list(reference.cuts), list(prediction.cuts))}


def _labelling_error(
    reference: Segmentation, prediction: Segmentation, labels: Row[int], predicted_labels: Row[int]
) -> Shown:
    rows = map(list, (reference.cuts, prediction.cuts, labels, predicted_labels))
    return {"returned": roughcut.labelling_error(*rows) * reference.length / 100}


def _best_labelling(
    reference: Segmentation, prediction: Segmentation, labels: Row[int], scratch: Row[int]
) -> Shown:
    rows = list(reference.cuts), list(prediction.cuts), list(labels)
    return {
        "returned": roughcut.min_labelling_error(*rows) * reference.length / 100,
        "written": roughcut.best_labelling(*rows),
    }


def _windows(reference: Segmentation, prediction: Segmentation, k: int) -> Shown:
    cuts = list(reference.cuts), list(prediction.cuts)
    return {"Pk": roughcut.pk(*cuts, k=k), "WindowDiff": roughcut.window_diff(*cuts, k=k)}


def _boundary_f1(reference: Segmentation, prediction: Segmentation, tolerance: int) -> Shown:
    cuts = list(reference.cuts), list(prediction.cuts)
    return {"boundary F1": roughcut.boundary_f1(*cuts, tolerance=tolerance)}


def _segment_f1(reference: Segmentation, prediction: Segmentation) -> Shown:
    return {"segment F1": roughcut.segment_f1(list(reference.cuts), list(prediction.cuts))}


VALIDATION = _entry_point("roughcut.minerr's check of its cuts", sweeps.first_fault, _validation)
MINERR = _entry_point("roughcut.minerr", sweeps.minerr_sweep, _minerr)
MINERRC = _entry_point("roughcut.minerrc", sweeps.minerrc_sweep, _minerrc)
WINDOWS = _entry_point("roughcut.pk, with window_diff,", sweeps.window_sweep, _windows)
BOUNDARY_F1 = _entry_point("roughcut.boundary_f1", sweeps.boundary_sweep, _boundary_f1)
SEGMENT_F1 = _entry_point("roughcut.segment_f1", sweeps.segment_sweep, _segment_f1)
LABELLING_ERROR = _entry_point(
    "roughcut.labelling_error", sweeps.mislabelled_sweep, _labelling_error
)
BEST_LABELLING = _entry_point(
    "roughcut.min_labelling_error, with best_labelling,", sweeps.majority_sweep, _best_labelling
)


def _scored(reference: list[str], prediction: list[str], **options: Any) -> dict[str, Any]:
    with catch_warnings(action="ignore"):
        return roughcut.score([reference], [prediction], **options).to_dict()


def _decoding(
    types: Row[int], marks: Row[int], opening: int, closing: int, is_strict: int
) -> Shown:
    scheme = {(1, 0): "iob2", (2, 0): "iob1", (1, 1): "bioes"}.get((opening, closing))
    if scheme is None or (scheme != "bioes" and max(marks) > 1):
        return {}
    tags = [
        f"{'IBES'[mark]}-{type}" if type else "O" for type, mark in zip(types, marks, strict=True)
    ]
    report = _scored(tags, tags, scheme=scheme, repair="discard" if is_strict else "conlleval")
    return {"kept": report["layers"]["spans"]["tp"], "ill formed": report["repairs"]["reference"]}


def _span_matches(**rows: Row[int]) -> Shown:
    sides = []
    for side in ("", "predicted_"):
        tags, spans = ["O", "O"], (rows[side + part] for part in ("starts", "ends", "labels"))
        for start, end, label in zip(*spans, strict=True):
            if set(tags[start:end]) != {"O"}:  # Tags cannot hold empty or overlapping spans.
                return {}
            tags[start:end] = [f"B-{label}", f"I-{label}"][: end - start]
        sides.append(tags)
    return {"returned": _scored(*sides, scheme="iob2")["layers"]["spans"]["tp"]}


DECODING = _entry_point("roughcut.score", span_sweeps.decode_sweep, _decoding, is_compiled=False)
SPAN_MATCHES = _entry_point(
    "roughcut.score", span_sweeps.match_sweep, _span_matches, is_compiled=False
)


def _as_sets(classes: Partition) -> list[set[int]]:
    return [set(classes.class_of(first)) for first in classes.representatives]


def _approximations(classes: Partition, target: Subset) -> Shown:
    rough, objects = roughcut.approximate(_as_sets(classes), set(target)), range(target.universe)
    return {side: [int(x in getattr(rough, side)) for x in objects] for side in ("lower", "upper")}


def _precision_range(classes: Partition, reference: Subset, prediction: Subset) -> Shown:
    found = roughcut.precision_range(set(reference), set(prediction), classes=_as_sets(classes))
    return {"range": tuple(found)} if found else {}


APPROXIMATIONS = _entry_point(
    "roughcut.approximate", rough_sweeps.approximation_sweep, _approximations, is_compiled=False
)
PRECISION_RANGE = _entry_point(
    "roughcut.precision_range", rough_sweeps.extremes_sweep, _precision_range, is_compiled=False
)
