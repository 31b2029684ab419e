"""brat: a text, and beside it an .ann file of spans and of what refers to them.

Give two files or folders of `NAME.ann`, paired by name, with subfolders. The reference needs each
`NAME.txt`.

Each kind of line is scored in a layer. Two `spans` match in their type and every fragment;
triggers and spans of no width count. Two `links` match in their type and both places, ordered by
the names of their roles. `normalisations` and `attributes` match in their value and place,
`events` in their type and their trigger's place, and `roles` in the role and the type and place of
both ends.

- A span's wrong type is charged once, in `spans`, and not in its links. Renaming applies to spans,
  events and links, and renaming a span to `O` removes what refers to it.
- Notes, `Equiv` lines, and lines over an undefined or repeated id or over a link are left out,
  with a warning.
- A span that misquotes the text damages its whole document, and the message names any way of
  counting that would fit. `--trust-offsets` scores the offsets anyway. Quotations decide whether a
  byte-order mark counts.
- The entities of BioNLP's `.a1` beside the reference are given, so they are not among the spans,
  though events may be over them. Its approximate matching is not applied.

ARG2020 (Alhindi and Ghosh, 2021) has 119 misquoted spans in 7 of 145 essays, and 8 dangling links.
It gives 3,272 spans and 471 links with `--trust-offsets`, and 2,970 and 433 with `--skip-damaged`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.items import Dataset
from ..core.messages import quoted
from ..core.options import Options
from ..core.relations import Ref, Relation, as_relations
from ..core.spans import Span
from ..core.spelling import spelt
from ..files.source import Source
from .brat_lines import Statement, TextBound, Unscored, annotations_in
from .documents import LAYERS, DamagedLinesError, read_documents
from .folders import file_beside
from .format import Format
from .offsets import miscounting, span_over

SUFFIX = ".ann"
_ENTITIES, _EVENTS = ".a1", ".a2"
"""BioNLP's shared tasks keep what is given apart from what is to be found."""


class _Named(NamedTuple):
    location: str
    id: str
    span: Span


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    path = reference.path
    if path.is_dir():
        has = {ending for ending in (SUFFIX, _EVENTS) if next(path.rglob(f"*{ending}"), None)}
    else:
        has = {ending for ending in (SUFFIX, _EVENTS) if file_beside(reference, ending, ending)}
    parser = partial(parse, trust_offsets=options.trust_offsets)
    suffix = _EVENTS if has == {_EVENTS} else SUFFIX
    return read_documents([reference, *predictions], options, suffix, parser)


def parse(
    source: Source, text: str, reference: Source, *, trust_offsets: bool = False
) -> Annotation:
    """A span that misquotes the text damages the document, unless `trust_offsets`."""
    # A prediction that lacks the text, or the given entities, takes the reference's.
    is_marked = _is_marked(file_beside(source, SUFFIX) or file_beside(reference, SUFFIX))
    contents = partial(_contents, text=text, is_marked=is_marked, trust_offsets=trust_offsets)
    named, statements = contents(source)
    task, own = (file_beside(each, SUFFIX, _ENTITIES) for each in (reference, source))
    entities = contents(task)[0] if task else []
    given = {each.span for each in entities}
    if own and source is not reference:
        entities = contents(own)[0]
        if given != {each.span for each in entities}:
            raise NotUnderstoodError(
                f"{own.name}: these are not the entities that are given with {reference.name}. To "
                f"score them too, put each side's lines in one {SUFFIX} file, with no {_ENTITIES}"
            )
    elif own and given:
        message = "an entity that the task gives is not scored"
        source.warnings.warn("given-entities", own.name, message, count=len(given))
    ids = {each.id for each in named}
    named += [each for each in entities if each.id not in ids]
    layers = {"spans": as_relations(each.span for each in named)}
    layers |= _layers(source, named, statements)
    spans = [each.span for each in named if each.span not in given]
    return Annotation(text, layers, spans=spans, source=source.name)


def _contents(
    source: Source, *, text: str, is_marked: bool, trust_offsets: bool
) -> tuple[list[_Named], list[tuple[str, Statement]]]:
    named, statements = [], []
    bounds: dict[int, TextBound] = {}
    errors: dict[int, str] = {}
    for number, line in source.lines():
        try:
            for each in annotations_in(line, source.location(number)) if line.strip() else ():
                if isinstance(each, Unscored):
                    message = f"brat's {each.kind} are not scored"
                    source.warn(f"unscored-{each.kind}", number, message)
                elif isinstance(each, Statement):
                    statements.append((source.location(number), each))
                else:
                    bounds[number] = each
        except InputError as error:
            errors[number] = str(error)
    bounds = _after_the_mark(bounds, text) if is_marked else bounds
    for number, bound in bounds.items():
        try:
            span = _span(bound, source, number, text, trust_offsets)
            named.append(_Named(source.location(number), bound.id, span))
        except InputError as error:
            errors[number] = str(error)
    if errors:
        raise _explained(dict(sorted(errors.items())), bounds, text)
    return named, statements


def _is_marked(text: Source | None) -> bool:
    return bool(text and not text.is_stream and text.opening() and text.encoding == "UTF-8-SIG")


def _after_the_mark(bounds: dict[int, TextBound], text: str) -> dict[int, TextBound]:
    """brat counts a byte-order mark as a character. Other tools do not, so quotations decide."""

    def moved(bound: TextBound) -> TextBound:
        pieces = [(start and start - 1, end - 1) for start, end in bound.pieces]
        if quotation := bound.quotation:
            quotation = quotation._replace(pieces=pieces, text=quotation.text.lstrip("\ufeff"))
        return bound._replace(pieces=pieces, quotation=quotation)

    def misfits(found: Iterable[TextBound]) -> int:
        return sum(bool(each.quotation and each.quotation.error(text)) for each in found)

    shifted = {number: moved(bound) for number, bound in bounds.items()}
    has_first = any(bound.pieces[0][0] == 0 for bound in bounds.values())
    return bounds if misfits(bounds.values()) < misfits(shifted.values()) + has_first else shifted


def _span(bound: TextBound, source: Source, line: int, text: str, trust_offsets: bool) -> Span:
    location, (start, end) = source.location(line), bound.pieces[0]
    if len(bound.pieces) == 1 and 0 <= start == end <= len(text) and not bound.quotation:
        message = "a span has no width; such spans count in span F1, but make no segment"
        source.warnings.warn("empty-spans", location, message)
        return Span(start, end, bound.label)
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
            message += f" ({spelt('trust_offsets', True)} ignores quotations)"
    return DamagedLinesError(message, list(errors))


def _layers(
    source: Source, named: Sequence[_Named], statements: Sequence[tuple[str, Statement]]
) -> dict[str, list[Relation]]:
    """A statement over no single annotation has no meaning, but it does no harm to the spans."""
    layers: dict[str, list[Relation]] = {}
    uses: Counter[str] = Counter()
    ids = [(each.location, each.id) for each in named]
    ids += [(location, statement.id) for location, statement in statements if statement.id]
    for location, name in ids:
        uses[name] += 1
        if uses[name] > 1:
            message = f"an id is used again (here {quoted(name)}); both annotations are scored"
            source.warnings.warn("repeated-ids", location, message)

    lower = {each.id: Ref("spans", position) for position, each in enumerate(named)}
    for layer in LAYERS:
        added = {}
        for location, statement in (each for each in statements if each[1].layer == layer):
            unresolved = [name for name in statement.targets if name not in lower or uses[name] > 1]
            if unresolved:
                _note_unresolved(layer, unresolved[0], uses[unresolved[0]], source, location)
                continue
            relations = layers.setdefault(layer, [])
            if statement.id:
                added[statement.id] = Ref(layer, len(relations))
            targets = tuple(lower[name] for name in statement.targets)
            relations.append(Relation(statement.label, targets))
        lower |= added
    return layers


def _note_unresolved(layer: str, name: str, uses: int, source: Source, location: str) -> None:
    reason = {0: "no line defines", 1: "is no scored annotation of a lower layer"}.get(
        uses, "several lines define"
    )
    message = (
        f"a dangling reference, so this is left out of `{layer}` "
        f"(here to {quoted(name)}, which {reason})"
    )
    source.warnings.warn(f"dangling-{layer}", location, message)


FORMAT = Format(
    read,
    {"spans", "align", "trust_offsets"},
    re.compile(r"\s*T\d+\s+\S+ \d+ \d+[;\t]").match,
    in_folders=[SUFFIX, _EVENTS],
    read_alone=lambda source, options: read(source, [], options),
)
