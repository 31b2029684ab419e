"""Pair the documents of stand-off annotation, whichever format parses them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ..core.errors import InputError
from ..core.messages import counted
from ..files.source import Source
from ..model.annotation import Relation
from ..scoring.passages import Passage, Span
from .folders import TEXT_SUFFIX, annotation_files, text_beside
from .offsets import differing_units, first_difference
from .reading import Reading


@dataclass
class Document:
    """One side's annotation of a text."""

    source: Source
    text: str
    spans: list[Span] = field(default_factory=list)
    layers: dict[str, list[Relation]] = field(default_factory=dict)
    """The relations over `spans`, and over one another."""

    def passage(self) -> Passage:
        return Passage(self.source.location(), len(self.text), self.spans, self.text)


class DamagedLinesError(InputError):
    """The first fault in a file, and the lines of all."""

    def __init__(self, message: str, lines: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.lines = lines


Parser = Callable[[Source, str], Document]
"""From an annotation file and its text. It raises an InputError if the file is damaged."""


def paired_documents(
    reference: Source, predictions: Sequence[Source], reading: Reading, suffix: str, parse: Parser
) -> Iterator[list[Document]]:
    """Each document's reference and predictions.

    A fault leaves out the whole document. Without just the faulty span, a system that found it
    would be charged a false positive, and the span's text would count as a gap.
    """
    if reading.alone:
        raise reference.error(None, "this holds one side only; give the prediction too")
    files = annotation_files([reference, *predictions], suffix)
    errors: list[InputError] = []
    for sides in files:
        texts = [text_beside(annotations, suffix) for annotations in sides]
        if texts[0] is None:
            sides[0].opening()  # It may just not be there.
            raise sides[0].error(None, f"the reference needs its {TEXT_SUFFIX} file beside it")
        try:
            documents = [parse(sides[0], texts[0].text())]
            for annotations, own in zip(sides[1:], texts[1:], strict=True):
                if annotations.path == sides[0].path:  # Or each warning would be counted twice.
                    documents.append(documents[0])
                    continue
                text = _predicted_text(own, documents[0].text, align=reading.align)
                documents.append(parse(annotations, text))
        except InputError as error:
            errors.append(error)
            continue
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
        "To score it all the same, use --align",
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
    reference.warnings.warn("damaged-documents", reference.location(), message)
