"""Exports of Label Studio, Prodigy and doccano, as plain records. Nothing is lost in silence."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

Warn: TypeAlias = Callable[[str, str], None]
"""Takes a warning's kind and its message."""

_RELATIONS = ("relations", "links", "events")
_DECLINED = ("reject", "ignore")


def is_declined(fields: Any) -> bool:
    """Whether Prodigy's annotator turned down this record, or this span."""
    return isinstance(fields, dict) and fields.get("answer") in _DECLINED


def plain_record(fields: dict[str, Any], warn: Warn, *, is_prediction: bool) -> dict[str, Any]:
    if isinstance(fields.get("data"), dict) and _is_task(fields):
        return _of_label_studio(fields, warn, is_prediction)
    for key in _RELATIONS:
        if fields.get(key) and isinstance(fields[key], list):
            warn(f"unscored-{key}", f"{key!r} is not scored; brat and layers files can hold those")
    if is_prediction and is_declined(fields):
        warn("declined-predictions", "the record's answer is not accept, so it predicts no span")
        return fields | {"spans": []} if "spans" in fields else fields
    for key in ("spans", "label"):
        items = fields.get(key)
        if isinstance(items, list) and items and isinstance(items[0], dict):
            if any(map(is_declined, items)):
                warn("declined-spans", "a span whose answer is not accept is left out")
            kept = (item for item in items if not is_declined(item))
            fields = fields | {key: [span for item in kept for span in _one_for_each_label(item)]}
    return fields


def _is_task(fields: dict[str, Any]) -> bool:
    has_results = _attempts(fields, "annotations", "completions", "predictions")
    return bool(has_results) or fields.get("annotations") == []


def _attempts(task: dict[str, Any], *keys: str) -> list[dict[str, Any]]:
    """What each annotator or model made of a task."""
    lists = (task[key] for key in keys if isinstance(task.get(key), list))
    found = (each for attempts in lists for each in attempts if isinstance(each, dict))
    return [each for each in found if isinstance(each.get("result"), list)]


def _of_label_studio(task: dict[str, Any], warn: Warn, is_prediction: bool) -> dict[str, Any]:
    texts = [value for value in task["data"].values() if isinstance(value, str)]
    record = {"text": task["data"].get("text", texts[0] if len(texts) == 1 else None)}
    key, attempts = "spans", _attempts(task, "annotations", "completions")
    if is_prediction and (predictions := _attempts(task, "predictions")):
        if attempts:
            warn("unread-annotations", "the task's predictions are scored, not its annotations")
        key, attempts = "prediction", predictions
    attempts = [each for each in attempts if not each.get("was_cancelled")]
    if len(attempts) > 1:
        message = "the task was done several times; only the ground truth, or the first, is scored"
        warn("several-annotations", message)
    if attempts:
        chosen = max(attempts, key=lambda each: bool(each.get("ground_truth")))
        record[key] = list(_spans(chosen["result"], warn))
    return record


def _spans(results: list[Any], warn: Warn) -> Iterator[Any]:
    for result in results:
        value = result.get("value") if isinstance(result, dict) else None
        if isinstance(value, dict) and value.get("labels"):
            yield from _one_for_each_label(value)
        else:
            warn("unscored-results", "a result that is no labelled span of text is not scored")


def _one_for_each_label(span: Any) -> list[Any]:
    labels = span.get("labels") if isinstance(span, dict) and "label" not in span else None
    return (
        [span | {"label": each} for each in labels] if labels and type(labels) is list else [span]
    )
