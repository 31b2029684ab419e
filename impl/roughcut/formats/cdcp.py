"""CDCP (Park and Cardie 2018): a comment, and beside it an .ann.json file of its propositions.

CDCP has `NAME.ann.json` beside `NAME.txt`, paired as for brat. Its propositions are `spans`. Each
of its `reasons` and `evidences` is one of the `links`, and matches only with its whole range. The
test set has 150 comments, 1,026 spans and 252 links.
"""

from collections.abc import Sequence
from typing import Any

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import Dataset
from ..core.messages import counted
from ..core.options import Options
from ..core.relations import Ref, Relation, as_relations
from ..core.shapes import Label, Whole, shaped
from ..core.spans import Span
from ..files.json_text import parse_json
from ..files.source import Source
from .documents import read_documents
from .format import Format
from .offsets import span_over

SUFFIX = ".ann.json"

_Link = tuple[tuple[Whole, Whole], Whole]
_LINK_LABELS = {"reasons": "reason", "evidences": "evidence"}


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    return read_documents([reference, *predictions], options, SUFFIX, parse)


def parse(source: Source, text: str, _reference: Source | None = None) -> Annotation:
    written = source.text()
    fields = shaped(parse_json(written, source), dict[str, Any], source.location(1))

    def location(key: str) -> str:
        line = written.count("\n", 0, max(written.find(f'"{key}"'), 0)) + 1
        return f"{source.location(line)}: {key}"

    offsets = shaped(
        fields.get("prop_offsets"), list[tuple[Whole, Whole]], location("prop_offsets")
    )
    labels = shaped(fields.get("prop_labels"), list[Label], location("prop_labels"))
    if len(offsets) != len(labels):
        sizes = f"{counted(len(labels), 'label')} for {counted(len(offsets), 'proposition')}"
        raise InputError(f"{location('prop_labels')}: {sizes}")
    where = location("prop_offsets")
    spans = [
        span_over([(int(start), int(end))], labels[index].strip(), len(text), f"{where}[{index}]")
        for index, (start, end) in enumerate(offsets)
    ]
    links = []
    for key, label in _LINK_LABELS.items():
        where = location(key)
        listed = shaped([] if fields.get(key) is None else fields[key], list[_Link], where)
        for index, link in enumerate(listed):
            links.append(Relation(label, _ends(link, spans, f"{where}[{index}]")))
    layers = {"spans": as_relations(spans), "links": links}
    return Annotation(text, layers, spans=spans, source=source.name)


def _ends(link: _Link, spans: Sequence[Span], location: str) -> tuple[Ref, ...]:
    """The supporting propositions in the order of the text, then the one that they support."""
    first, last, target = map(int, [*link[0], link[1]])
    if not (0 <= first <= last < len(spans) and 0 <= target < len(spans)):
        raise InputError(
            f"{location}: {[[first, last], target]} is not a range and a target among the "
            f"{counted(len(spans), 'proposition')}, counted from 0"
        )
    supporting = sorted(range(first, last + 1), key=spans.__getitem__)
    return tuple(Ref("spans", index) for index in [*supporting, target])


FORMAT = Format(
    read,
    {"spans", "align"},
    in_folders=[SUFFIX],
    read_alone=lambda source, options: read(source, [], options),
)
