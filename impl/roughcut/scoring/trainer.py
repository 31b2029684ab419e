"""`roughcut.compute_metrics`, for Hugging Face's Trainer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.counts import RATIOS
from ..core.errors import InputError
from ..core.option_values import refusal
from ..core.options import Id2Label
from .api import score


def compute_metrics(
    id2label: Id2Label, *, by_type: bool = False, **options: Any
) -> Callable[[Any], dict[str, float]]:
    """A function from logits or ids, and label ids, to `Report.metrics`. Options are `score`'s.

    >>> compute_metrics(["O", "B-X"])(([[1, 0, 1]], [[1, 0, -100]]))["f1"]
    1.0
    """
    if id2label is None:
        raise refusal("id2label", id2label, "a list of tags, or a dict of them by id")
    options = {"worst": 0, **options, "id2label": id2label}  # No passage is drawn.
    # So that a bad option stops the run now, and not after its first epoch.
    trial: dict[str, Any] = options | {"tokens": None, "bootstrap": 0}
    score([], [], **trial)
    return partial(_metrics, by_type=by_type, options=options)


def _metrics(evaluation: Any, *, by_type: bool, options: dict[str, Any]) -> dict[str, float]:
    if hasattr(evaluation, "label_ids"):
        evaluation = evaluation.predictions, evaluation.label_ids
    if not isinstance(evaluation, tuple | list) or len(evaluation) != 2:
        raise refusal("the argument", evaluation, "a pair: the logits or ids, and the label ids")
    prediction, reference = evaluation
    prediction = _logits(prediction)
    # With `eval_do_concat_batches=False`, each side is a list of batches.
    if isinstance(reference, list) and reference and getattr(reference[0], "ndim", 0) == 2:
        reference = [sentence for batch in reference for sentence in batch]
        prediction = [sentence for batch in prediction for sentence in _logits(batch)]
    try:
        report = score(reference, prediction, **options)
    except InputError:  # Logits that overflowed must not end the training.
        options = options | {"skip_damaged": True}
        report = score(reference, prediction, **options)
    figures = report.metrics(by_type=by_type)
    # The Trainer looks up the one that chooses the best model, even if nothing was predicted.
    return (dict.fromkeys(RATIOS, 0.0) if report.layers else {}) | figures


def _logits(outputs: Any) -> Any:
    """A model that also returns its hidden states gives a tuple, with the logits first."""
    has_more = isinstance(outputs, tuple) and outputs and getattr(outputs[0], "ndim", 0) == 3
    return outputs[0] if has_more else outputs
