"""`roughcut.compute_metrics`, for Hugging Face's Trainer."""

from collections.abc import Callable
from functools import partial
from typing import Any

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
    options["id2label"] = id2label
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
    # A model that also returns its hidden states gives a tuple, with the logits first.
    if isinstance(prediction, tuple) and prediction and getattr(prediction[0], "ndim", 0) == 3:
        prediction = prediction[0]
    return score(reference, prediction, **options).metrics(by_type=by_type)
