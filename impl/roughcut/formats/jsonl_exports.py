"""What tools and models write, as plain records. Nothing is lost in silence.

- Label Studio, JSON or JSON-MIN: labels over plain text; as a prediction, `predictions` if any
  task has some. A task with no annotation, or only cancelled ones, is left out. Predictions that
  differ are refused, and so are annotations unless one is the ground truth.
- Prodigy: `spans`. A rejected or ignored reference is left out, and such a prediction is empty.
  Binary tasks that repeat a text are refused.
- doccano: `label`, `entities`, or `annotations`, on which a text's users must agree
- spaCy's `Doc.to_json`: `ents`; if it has `spans` too, `--columns` must choose

Their relations are not scored: use brat or layers.
"""

from collections.abc import Iterator, Set
from typing import Any

from ..core.errors import InputError, NotUnderstoodError
from ..core.warnings import Warn
from .fields import OF_TAGS, is_tag, meaning

RELATIONS = ("relations", "links", "events")
ONE_ANNOTATOR = "several annotators' spans differ; keep one's, or an adjudicated version"
_DECLINED = ("reject", "ignore")


def is_declined(fields: Any) -> bool:
    """Whether the annotator turned down this record or span, or never saw it."""
    is_dict = isinstance(fields, dict)
    return is_dict and (
        fields.get("answer") in _DECLINED or fields.get("annotation_id", 0) in (None, "")
    )


def is_pair(value: Any) -> bool:
    """spaCy's examples are `[text, {"entities": [...]}]`."""
    match value:
        case [str(), dict(fields)]:
            return any(isinstance(each, list | tuple) for each in fields.values())
    return False


def is_quoting_span(item: Any) -> bool:
    """As spaCy's manual lists an entity: its text, start, end and label."""
    return type(item) is list and [*map(type, item)] == [str, int, int, str]


def extents(spans: Any, user: Any = None) -> set[str]:
    """What two annotations must share to be one."""
    found = (each for each in spans if isinstance(each, dict)) if isinstance(spans, list) else ()
    keys = "start", "end", "labels", "start_offset", "end_offset", "label"
    return {str([*map(each.get, keys)]) for each in found if each.get("user") == user}


def plain_record(fields: dict[str, Any], warn: Warn, *, is_prediction: bool) -> dict[str, Any]:
    if isinstance(fields.get("data"), dict) and _is_task(fields):
        return _of_label_studio(fields, warn, is_prediction)
    for key in RELATIONS:
        if fields.get(key) and isinstance(fields[key], list):
            warn(f"unscored-{key}", f"{key!r} is not scored; brat and layers files can hold those")
    if is_prediction and fields.get("answer") in _DECLINED and "spans" in fields:
        warn("declined-predictions", "the record's answer is not accept, so it predicts no span")
        return fields | {"spans": []}
    return fields


def plain_spans(items: list[Any], warn: Warn, location: str) -> Iterator[Any]:
    """Each span that was accepted, once for each of its labels. doccano lists every user's."""
    owner = next((each.get("user") for each in items if isinstance(each, dict)), None)
    for item in items:
        if is_quoting_span(item):
            yield dict(zip(("text", "start", "end", "label"), item, strict=True))
        elif not isinstance(item, dict):
            yield item
        elif is_declined(item):
            warn("declined-spans", "a span whose answer is not accept is left out")
        elif (user := item.get("user")) != owner:
            if extents(items, user) != extents(items, owner):
                raise NotUnderstoodError(f"{location}: {ONE_ANNOTATOR}")
        elif "label" not in item and isinstance(labels := item.get("labels"), list) and labels:
            yield from (item | {"label": each} for each in labels)
        else:
            yield item


def entities_by_type(fields: dict[str, Any], types: Set[str]) -> list[dict[str, Any]] | None:
    """A generative model's `{"LOC": ["Oslo"]}`. `types` are the reference's, in lower case."""
    found = {}
    for key, value in fields.items():
        if key.casefold() in types and isinstance(value, str | list | None):
            found[key] = [value] if isinstance(value, str) else value or []
        elif isinstance(value, list | dict) and meaning(key) in OF_TAGS:
            return None
        elif isinstance(value, list) and meaning(key) is None:
            found[key] = value
    texts = [
        (text, label) for label, own in found.items() for text in own if text not in ("", None)
    ]
    if (fields and not found) or not all(isinstance(text, str) for text, _ in texts):
        return None
    if 2 * sum(is_tag(text) for text, _ in texts) > len(texts):
        return None
    # They come in no order, and a long one may hold a short one.
    texts.sort(key=lambda each: -len(each[0]))
    return [
        {"text": text, "label": label, "ordered": False, "unlisted": text == fields[label]}
        | {"alone": len(found[label]) == 1, "foreign": label.casefold() not in types}
        for text, label in texts
    ]


def _is_task(fields: dict[str, Any]) -> bool:
    has_results = _attempts(fields, "annotations", "completions", "predictions")
    return bool(has_results) or fields.get("annotations") == []


def _attempts(task: dict[str, Any], *keys: str) -> list[dict[str, Any]]:
    """What each annotator or model made of a task."""
    lists = (task[key] for key in keys if isinstance(task.get(key), list))
    found = (each for attempts in lists for each in attempts if isinstance(each, dict))
    done = (each for each in found if isinstance(each.get("result"), list))
    return list(done)


def _of_label_studio(task: dict[str, Any], warn: Warn, is_prediction: bool) -> dict[str, Any]:
    texts = [value for value in task["data"].values() if isinstance(value, str)]
    text = task["data"].get("text", texts[0] if len(texts) == 1 else None)
    record = {"id": task.get("id"), "text": text}
    if is_prediction and task.get("predictions") and not _attempts(task, "predictions"):
        raise NotUnderstoodError("'predictions' holds only ids; export the predictions themselves")
    for key in ("annotations", "predictions"):
        attempts = _attempts(task, key, *["completions"] * (key == "annotations"))
        attempts = [
            each for each in attempts if not (each.get("was_cancelled") or each.get("skipped"))
        ]
        attempts = [each for each in attempts if each.get("ground_truth")] or attempts
        versions = [list(_spans(each["result"], warn)) for each in attempts]
        if any(extents(each) != extents(versions[0]) for each in versions):
            if key == "annotations":
                raise InputError(ONE_ANNOTATOR)
            if is_prediction:
                raise InputError("the task has several predictions; keep one model version's")
        if versions:
            record[key] = versions[0]
    return record if "annotations" in record else record | {"annotation_id": None}


def _spans(results: list[Any], warn: Warn) -> Iterator[Any]:
    for result in results:
        value = result.get("value") if isinstance(result, dict) else None
        if isinstance(value, dict) and value.get("labels"):
            yield value
        elif isinstance(value, dict) and (kinds := [k for k in value if k.endswith("labels")]):
            if value[kinds[0]]:
                raise NotUnderstoodError(f"{kinds[0]!r} are not read, only labels over plain text")
        elif isinstance(value, dict) and {"start", "taxonomy"} <= value.keys():
            raise NotUnderstoodError("'taxonomy' is not read, only labels over plain text")
        else:
            warn("unscored-results", "a result that is no labelled span of text is not scored")
