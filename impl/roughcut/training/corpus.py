"""A corpus as words and flat spans over them, whichever reader gave it."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from ..core.errors import InputError
from ..core.items import Item
from ..core.messages import counted, quoted
from ..core.option_values import choice
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spans import Span
from ..core.spelling import spelt
from ..core.warnings import Warnings
from ..files.in_memory import RecordsInMemory
from ..files.source import Source
from ..formats import FORMATS, format_named, guess_format
from ..scoring.batching import unbatched
from ..scoring.stages import prepared
from ..tags.schemes import SchemeName

# Thai, Lao, kana and ideographs have no spaces between words, so each character is one.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
WORD = re.compile(rf"(?:(?![{_UNSPACED}])[\w{_MARKS}])+|\S")
_LINK = re.compile(r"([:|/#@;])-?[0-9]+(?:\1|$)")


@dataclass
class Passage:
    words: Sequence[str]
    spans: list[Span]
    """In words."""

    offsets: list[tuple[int, int]] | None
    """Each word's characters, if the file counts those."""

    format: str
    item: Item
    ids: dict[str, Any] = field(default_factory=dict)
    """What identifies it in its file, for a prediction to repeat."""

    def in_own_units(self, spans: Sequence[Span], *, spaced: bool) -> list[Span]:
        """If `spaced`, a span takes in the space before it."""
        if (offsets := self.offsets) is None:
            return list(spans)
        text, found = str(self.item.reference.tokens), []
        for first, last, label, _ in spans:
            start, end = offsets[first][0], offsets[last - 1][1]
            found.append(Span(start - (spaced and text[start - 1 : start] == " "), end, label))
        return found


@dataclass
class Corpus:
    source: Source
    format: str
    scheme: SchemeName | None
    """None if it lists spans."""

    passages: list[Passage]
    is_annotated: bool = True
    texts: Sequence[Path] = ()
    """Its files, if it is a folder of plain text."""


def read_corpus(
    given: Path | Sequence[Any], options: Options, log: Callable[[str], None]
) -> Corpus:
    """From a file, a folder, or records like those of JSON Lines."""
    source = source_of(given, options)
    name = (options.format or guess_format(source)) if isinstance(given, Path) else "jsonl"
    return annotated(source, name, options, log)


def source_of(given: Path | Sequence[Any], options: Options) -> Source:
    warnings = Warnings(options.skip_damaged)
    if isinstance(given, Path):
        return Source(given, encoding=options.encodings[0], warnings=warnings)
    return RecordsInMemory("corpus", given, warnings)


def annotated(source: Source, name: str, options: Options, log: Callable[[str], None]) -> Corpus:
    choice(spelt("format"), name, FORMATS)
    if (read_alone := format_named(name).read_alone) is None:
        raise source.error(None, f"the format {name} has no tags or spans to train on")
    dataset, decoders = prepared(read_alone(source, options), [source.warnings], options)
    passages = [passage_of(item, name, source.warnings) for item in unbatched(dataset.items)]
    if not any(each.words for each in passages):
        cause = "the annotations come without their text" if passages else "the corpus is empty"
        raise source.error(None, f"there are no words: {cause}")
    for warning in source.warnings.found.values():
        log(f"Warning: {warning}")
    if skipped := source.warnings.skipped:
        log(f"Warning: skipped {counted(len(skipped), 'damaged record')}, first {skipped[0]}")
    return Corpus(source, name, decoders[0].scheme.name if decoders else None, passages)


def passage_of(item: Item, format_name: str, warnings: Warnings | None = None) -> Passage:
    annotation, warnings = item.reference, warnings or Warnings()
    units, spans = annotation.tokens, list(annotation.flat)
    if item.is_ambiguous:
        raise InputError(f"{annotation.location()}: training needs exactly one tag for each token")
    if units is None:
        message = "the passage has no text, so nothing is learnt from it or predicted for it"
        warnings.warn("no-text", annotation.location(), message)
        return Passage([], [], None, format_name, item)
    if not isinstance(units, str):
        plain = enumerate(annotation.labels)
        spans += (Span(index, index + 1, label) for index, label in plain if label != OUTSIDE)
        return Passage(units, spans, None, format_name, item)

    # The words owe nothing to the spans, or they would give the boundaries away.
    offsets = [match.span() for match in WORD.finditer(units)]
    snapped: list[Span] = []
    for start, end, label, _ in spans:
        first = bisect_right(offsets, start, key=lambda word: word[1])
        last = bisect_left(offsets, end, key=lambda word: word[0])
        if first >= last or offsets[first][0] < start or offsets[last - 1][1] > end:
            message = "a span does not cover whole words; it gets each free word that it touches"
            warnings.warn("split-words", annotation.location(), message)
        first = max(first, snapped[-1].end if snapped else 0)
        if first < last:
            snapped.append(Span(first, last, label))
    return Passage(
        [units[start:end] for start, end in offsets], snapped, offsets, format_name, item
    )


def spaced_formats(passages: Sequence[Passage]) -> list[str]:
    """The formats in which most spans that follow a space begin with it."""
    votes = dict.fromkeys((each.format for each in passages), 0)
    for passage in passages:
        if isinstance(text := passage.item.reference.tokens, str):
            for start, *_ in passage.item.reference.flat:
                votes[passage.format] += text[start].isspace() - text[start - 1 : start].isspace()
    return [name for name, balance in votes.items() if balance > 0]


def require_classes(passages: Sequence[Passage], options: Options) -> None:
    """`Premise:-6:Support` is a class and a link, and each link would be learnt as a class."""
    for passage in passages if options.cut_at is None else ():
        for span in passage.spans:
            if link := _LINK.search(span.label):
                raise InputError(
                    f"{passage.item.reference.location()}: the label {quoted(span.label)} seems to "
                    f"hold a link; {spelt('cut_at', link[1])} keeps the class alone. To learn "
                    f"such labels whole, give {spelt('cut_at')} a text that they lack"
                )


def digest(parts: Sequence[Sequence[Passage]], *others: object) -> str:
    contents = [[(each.words, each.spans) for each in part] for part in parts]
    return hashlib.sha256(msgspec.json.encode([*contents, *others])).hexdigest()[:8]
