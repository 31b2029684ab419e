"""CDCP (Park and Cardie 2018): a comment, and beside it an .ann.json file of its propositions."""

from collections.abc import Sequence
from typing import Any

from ..core.annotation import Annotation, Ref, Relation
from ..core.errors import InputError
from ..core.items import Dataset
from ..core.messages import counted
from ..core.options import Options
from ..core.spans import Span
from ..files.json_text import parse_json, shown
from ..files.source import Source
from .documents import read_documents
from .format import Format
from .json_values import label_in, whole_number
from .offsets import span_over

SUFFIX = ".ann.json"

_LINK_LABELS = {"reasons": "reason", "evidences": "evidence"}


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    return read_documents([reference, *predictions], options, SUFFIX, parse)


def parse(source: Source, text: str) -> Annotation:
    fields = _Fields(source)
    offsets, labels = fields.required("prop_offsets"), fields.required("prop_labels")
    if len(offsets) != len(labels):
        sizes = f"{counted(len(labels), 'label')} for {counted(len(offsets), 'proposition')}"
        raise InputError(f"{fields.location('prop_labels')}: {sizes}")
    location = fields.location("prop_labels")
    labels = [label_in(label, f"{location}[{index}]") for index, label in enumerate(labels)]
    location = fields.location("prop_offsets")
    spans = [
        _span(pair, label, len(text), f"{location}[{index}]")
        for index, (pair, label) in enumerate(zip(offsets, labels, strict=True))
    ]
    links = []
    for key, label in _LINK_LABELS.items():
        location = fields.location(key)
        for index, link in enumerate(fields.optional(key)):
            links.append(Relation(label, _ends(link, spans, f"{location}[{index}]")))
    return Annotation(text, {"links": links}, spans=spans, source=source.name)


class _Fields:
    """The file's one object, with the line of each key."""

    def __init__(self, source: Source) -> None:
        self._source, self._text = source, source.text()
        self._values = parse_json(self._text, source)
        if not isinstance(self._values, dict):
            raise source.error(
                1, f"expected an object with 'prop_offsets', not {shown(self._values)}"
            )

    def location(self, key: str) -> str:
        line = self._text.count("\n", 0, max(self._text.find(f'"{key}"'), 0)) + 1
        return f"{self._source.location(line)}: {key}"

    def required(self, key: str) -> list[Any]:
        if self._values.get(key) is None:
            raise InputError(f"{self.location(key)} is missing")
        return self.optional(key)

    def optional(self, key: str) -> list[Any]:
        value = self._values.get(key)
        if value is not None and not isinstance(value, list):
            raise InputError(f"{self.location(key)} must be a list, not {shown(value)}")
        return value or []


def _span(pair: Any, label: str, length: int, location: str) -> Span:
    match pair:
        case [start, end]:
            piece = (
                whole_number(start, "the start", location),
                whole_number(end, "the end", location),
            )
            return span_over([piece], label, length, location)
    raise InputError(f"{location}: expected [start, end], not {shown(pair)}")


def _ends(link: Any, spans: Sequence[Span], location: str) -> tuple[Ref, ...]:
    """The supporting propositions in the order of the text, then the one that they support."""
    match link:
        case [[_, _] as ends, end]:
            first, last, target = (
                whole_number(each, "an index", location) for each in [*ends, end]
            )
            if not (0 <= first <= last < len(spans) and 0 <= target < len(spans)):
                raise InputError(
                    f"{location}: {shown(link)} is not a range and a target among the "
                    f"{counted(len(spans), 'proposition')}, counted from 0"
                )
            supporting = sorted(range(first, last + 1), key=spans.__getitem__)
            return tuple(Ref("spans", index) for index in [*supporting, target])
    raise InputError(f"{location}: expected [[first, last], target], not {shown(link)}")


FORMAT = Format(
    read,
    {"spans", "align"},
    in_folders=[SUFFIX],
    read_alone=lambda source, options: read(source, [], options),
)
