"""brat: a text, and beside it an .ann file of spans and of what refers to them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from ..core.annotation import Annotation, Ref, Relation
from ..core.errors import InputError
from ..core.items import Dataset
from ..core.messages import quoted
from ..core.options import Options
from ..core.spans import Span
from ..files.source import Source
from .brat_lines import Statement, TextBound, Unscored, annotations_in
from .documents import LAYERS, DamagedLinesError, read_documents
from .format import Format
from .offsets import miscounting, span_over

SUFFIX = ".ann"


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    parser = partial(parse, trust_offsets=options.trust_offsets)
    return read_documents([reference, *predictions], options, SUFFIX, parser)


def parse(source: Source, text: str, *, trust_offsets: bool = False) -> Annotation:
    """A span that misquotes the text damages the document, unless `trust_offsets`."""
    spans = []
    bounds: list[tuple[int, TextBound]] = []
    statements: list[tuple[int, Statement]] = []
    errors: dict[int, str] = {}
    for number, line in source.lines():
        try:
            for each in annotations_in(line, source.location(number)) if line.strip() else ():
                if isinstance(each, Unscored):
                    message = f"brat's {each.kind} are not scored"
                    source.warnings.warn(f"unscored-{each.kind}", source.location(number), message)
                elif isinstance(each, Statement):
                    statements.append((number, each))
                else:
                    bounds.append((number, each))
                    spans.append(_span(each, source, number, text, trust_offsets))
        except InputError as error:
            errors[number] = str(error)
    if errors:
        raise _explained(errors, dict(bounds), text)
    return Annotation(text, _layers(source, bounds, statements), spans=spans, source=source.name)


def _span(bound: TextBound, source: Source, line: int, text: str, trust_offsets: bool) -> Span:
    location = source.location(line)
    span = span_over(bound.pieces, bound.label, len(text), location)
    if bound.quotation is None:
        message = "the span quotes no text, so its offsets cannot be checked"
        source.warnings.warn("unquoted-spans", location, message)
    elif cause := bound.quotation.error(text):
        if not trust_offsets:
            raise source.error(line, cause)
        message = "the span quotes another text than that at its offsets; the offsets are scored"
        source.warnings.warn("misquoted-spans", location, message)
    return span


def _explained(errors: dict[int, str], bounds: dict[int, TextBound], text: str) -> InputError:
    line, message = next(iter(errors.items()))
    quotation = bounds[line].quotation if line in bounds else None
    if quotation and quotation.error(text):
        quotations = [bound.quotation for bound in bounds.values() if bound.quotation]
        if reason := miscounting(quotations, text):
            message += f". {reason}"
        elif all(0 <= start < end <= len(text) for start, end in quotation.pieces):
            message += " (--trust-offsets ignores quotations)"
    return DamagedLinesError(message, list(errors))


def _layers(
    source: Source,
    bounds: Sequence[tuple[int, TextBound]],
    statements: Sequence[tuple[int, Statement]],
) -> dict[str, list[Relation]]:
    """A statement over no single annotation has no meaning, but it does no harm to the spans."""
    layers: dict[str, list[Relation]] = {}
    uses: Counter[str] = Counter()
    ids = [(line, bound.id) for line, bound in bounds]
    ids += [(line, statement.id) for line, statement in statements if statement.id]
    for line, name in sorted(ids):
        uses[name] += 1
        if uses[name] > 1:
            message = f"an id is used again (here {quoted(name)}); both annotations are scored"
            source.warnings.warn("repeated-ids", source.location(line), message)

    lower = {bound.id: Ref("spans", position) for position, (_, bound) in enumerate(bounds)}
    for layer in LAYERS:
        added = {}
        for line, statement in (each for each in statements if each[1].layer == layer):
            unresolved = [name for name in statement.targets if name not in lower or uses[name] > 1]
            if unresolved:
                _note_unresolved(layer, unresolved[0], uses[unresolved[0]], source, line)
                continue
            relations = layers.setdefault(layer, [])
            if statement.id:
                added[statement.id] = Ref(layer, len(relations))
            targets = tuple(lower[name] for name in statement.targets)
            relations.append(Relation(statement.label, targets))
        lower |= added
    return layers


def _note_unresolved(layer: str, name: str, uses: int, source: Source, line: int) -> None:
    reason = {0: "no line defines", 1: "is no scored annotation of a lower layer"}.get(
        uses, "several lines define"
    )
    message = (
        f"a dangling reference, so this is left out of `{layer}` "
        f"(here to {quoted(name)}, which {reason})"
    )
    source.warnings.warn(f"dangling-{layer}", source.location(line), message)


FORMAT = Format(
    read,
    {"spans", "align", "trust_offsets"},
    re.compile(r"\s*T\d+\s+\S+ \d+ \d+[;\t]").match,
    in_folders=[SUFFIX],
    read_alone=lambda source, options: read(source, [], options),
)
