"""Pair the documents of stand-off annotation, whichever format parses them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import Dataset, Item, View
from ..core.messages import counted
from ..core.options import Options
from ..core.protocol import Protocol
from ..core.spelling import spelt
from ..files.source import Source
from .folders import TEXT_SUFFIX, annotation_files, file_beside
from .offsets import differing_units, first_difference

LAYERS = ("events", "roles", "links", "normalisations", "attributes")
"""Those over the spans, from the lowest up."""

# A span's wrong label is charged once, in `spans`, and not again in what refers to the span.
_PROTOCOL = Protocol(
    by_position={"events", "links", "normalisations", "attributes"},
    verbatim={"roles", "normalisations", "attributes"},
)


class DamagedLinesError(InputError):
    """The first error in a file, and the lines of all."""

    def __init__(self, message: str, lines: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.lines = lines


Parser = Callable[[Source, str, Source], Annotation]
"""From an annotation file, its text and the reference's file. It raises if the file is damaged.

The layer `spans` has all that the others may refer to, even what is not among the scored spans.
"""


def read_documents(
    sources: Sequence[Source], options: Options, suffix: str, parse: Parser
) -> Dataset:
    """Spans in characters, and the relations over them, from files or folders."""
    items = map(_item, _paired(sources, options, suffix, parse))
    views: set[View] = {"spans", "relations"}
    return Dataset(items, views, "characters", "document", _PROTOCOL, optional_layers=LAYERS)


def _item(documents: Sequence[Annotation]) -> Item:
    """Every side gets each layer that some side has, over its own spans."""
    names = [name for name in LAYERS if any(name in each.layers for each in documents)]
    for each in documents:
        each.layers = {name: each.layers.get(name, []) for name in ["spans", *names] if names}
    return Item(documents[0], documents[1:])


def _paired(
    sources: Sequence[Source], options: Options, suffix: str, parse: Parser
) -> Iterator[list[Annotation]]:
    """Each document's reference and predictions.

    An error in the reference leaves out the whole document. Without just the faulty span, a
    system that found it would be charged a false positive, and its text would count as a gap.
    """
    reference, files = sources[0], annotation_files(sources, suffix)
    errors: list[InputError] = []
    for sides in files:
        texts = [file_beside(annotations, suffix) for annotations in sides]
        if texts[0] is None:
            sides[0].opening()  # It may just not be there.
            raise sides[0].error(None, f"the reference needs its {TEXT_SUFFIX} file beside it")
        try:
            expected = texts[0].text()
            documents = [parse(sides[0], expected, sides[0])]
        except InputError as error:
            errors.append(error)
            continue
        for annotations, own in zip(sides[1:], texts[1:], strict=True):
            if annotations.path == sides[0].path:  # Or each warning would be counted twice.
                documents.append(replace(documents[0]))
                continue
            try:
                text = _predicted_text(own, expected, align=options.align)
                documents.append(parse(annotations, text, sides[0]))
            except InputError as error:
                annotations.warnings.damaged(error, is_prediction=True)
                documents.append(documents[0].emptied())
        # Once the run must fail, go on only to say how much is damaged.
        if not errors or reference.warnings.skip_damaged:
            yield documents
    if errors:
        _report(errors, len(files), reference)


def _predicted_text(own: Source | None, expected: str, *, align: bool) -> str:
    text = expected if own is None else own.text()
    # An editor may add or drop a line end at the end, which moves no offset.
    if own is None or text.rstrip("\r\n") == expected.rstrip("\r\n"):
        return expected
    if align:
        return text
    raise own.error(
        text.count("\n", 0, first_difference(expected, text)) + 1,
        f"this is not the reference's text: {differing_units(expected, text)}. "
        f"To score it all the same, use {spelt('align', True)}",
    )


def _report(errors: Sequence[InputError], documents: int, reference: Source) -> None:
    total = sum(len(each.lines) if isinstance(each, DamagedLinesError) else 1 for each in errors)
    extent = f"{counted(total, 'fault')} in {len(errors):,} of {counted(documents, 'document')}"
    first = InputError(f"{errors[0]}. In all: {extent}") if total > 1 else errors[0]
    if len(errors) == documents:
        raise first
    if not reference.warnings.skip_damaged:
        reference.warnings.damaged(first)
    for error in errors:
        others = error.lines[1:] if isinstance(error, DamagedLinesError) else []
        lines = f". Other damaged lines: {', '.join(map(str, others))}" if others else ""
        reference.warnings.damaged(InputError(f"{error}{lines}"))
    message = f"{extent}; those documents are left out whole, on every side"
    reference.warn("damaged-documents", None, message)
