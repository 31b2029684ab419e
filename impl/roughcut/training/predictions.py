"""Predictions in their corpus's own format, so that `roughcut score` reads the two together."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.spans import Span
from ..files.writing import require_writable, write_atomically
from ..formats import format_named
from ..formats.aurc_table import HASH, MERGED
from ..formats.folders import annotation_files
from ..scoring.progress import Progress
from .corpus import Corpus, Passage
from .tagger import Tagger
from .tags import tags_of

Rows = Sequence[tuple[Passage, Sequence[Span]]]
"""Each passage with its predicted spans, in the units of its file."""


def write_predictions(
    model: Tagger, corpus: Corpus, output: Path, options: Options, progress: Progress
) -> None:
    """For a folder, `output` is a folder with a file for each document, even a damaged one."""
    source, suffixes = corpus.source, format_named(corpus.format).in_folders
    if source.warnings.skipped and not suffixes:
        raise InputError(f"{source.warnings.skipped[0]}. Scoring needs every record's prediction")
    files = {output: corpus.passages}
    if source.path.is_dir():
        by_name = {each.item.reference.source: [each] for each in corpus.passages}
        files = {}
        for (document,) in annotation_files([source], suffixes[0]):
            name = document.path.relative_to(source.path).as_posix().removesuffix(".gz")
            files[output / name] = by_name.get(document.name, [])
            (output / name).parent.mkdir(parents=True, exist_ok=True)
    for path in files:
        require_writable(path, [source.path])

    passages = [passage for own in files.values() for passage in own]
    found = iter(model.predict([each.words for each in passages], progress))
    spaced = corpus.format in model.description.spaced_formats
    contents = {}
    for path, own in files.items():
        rows = [(each, each.in_own_units(next(found), spaced=spaced)) for each in own]
        header = ["token\ttag"] if options.header and corpus.format == "conll" else []
        text = "".join(f"{line}\n" for line in [*header, *_WRITERS[corpus.format](rows, corpus)])
        contents[path] = text.encode(options.encodings[1] or "utf-8", "backslashreplace")
    for path, content in contents.items():
        write_atomically(path, content)


def _conll(rows: Rows, corpus: Corpus) -> Iterator[str]:
    for passage, spans in rows:
        checked = [span._replace(label=_checked(span.label, " ", "conll")) for span in spans]
        tags = tags_of(checked, len(passage.words), corpus.scheme or "iob2")
        yield from map("\t".join, zip(passage.words, tags, strict=True))
        yield ""


def _jsonl(rows: Rows, corpus: Corpus) -> Iterator[str]:
    for passage, spans in rows:
        units = passage.item.reference.tokens
        record: dict[str, object] = {"text" if isinstance(units, str) else "tokens": units}
        if corpus.scheme:
            record["tags"] = tags_of(spans, passage.item.size, corpus.scheme)
        else:
            record["spans"] = [{"start": s.start, "end": s.end, "label": s.label} for s in spans]
        yield json.dumps({key: value for key, value in record.items() if value is not None})


def _brat(rows: Rows, _: Corpus) -> Iterator[str]:
    for passage, spans in rows:
        text = str(passage.item.reference.tokens)
        for number, (start, end, label, _pieces) in enumerate(spans, 1):
            quotation = text[start:end].translate(str.maketrans("\r\n\t", "   "))
            yield f"T{number}\t{_checked(label, ' ', 'brat')} {start} {end}\t{quotation}"


def _cdcp(rows: Rows, _: Corpus) -> Iterator[str]:
    spans = [span for _passage, own in rows for span in own]
    offsets, labels = [span[:2] for span in spans], [span.label for span in spans]
    yield json.dumps({"prop_offsets": offsets, "prop_labels": labels})


def _aurc(rows: Rows, _: Corpus) -> Iterator[str]:
    yield f"{HASH}\t{MERGED}"
    for passage, spans in rows:
        pairs = "".join(f"({span.start},{span.end - span.start});" for span in spans)
        labels = "".join(_checked(span.label, ";'\"", "aurc") + ";" for span in spans)
        cell = repr(("false", pairs, labels) if spans else ("true", None, None))
        yield f"{passage.item.name}\t{cell}"


def _disrpt(rows: Rows, _: Corpus) -> Iterator[str]:
    """Its marks carry no label of a model's, only the corpus's own kind."""
    labels = {span.label for passage, _spans in rows for span in passage.spans}
    kind = "conn" if "connective" in labels else "seg"
    for passage, spans in rows:
        tags = tags_of([span._replace(label=kind) for span in spans], len(passage.words), "iob2")
        for number, (word, tag) in enumerate(zip(passage.words, tags, strict=True), 1):
            mark = "_" if tag == "I-seg" else f"{kind.title()}={tag}"
            yield "\t".join([str(number), word, *"_" * 7, mark])
        yield ""


def _checked(label: str, forbidden: str, format_name: str) -> str:
    if set(label) & set(forbidden):
        raise InputError(f"the model's label {quoted(label)} cannot be written in {format_name}")
    return label


_WRITERS: dict[str, Callable[[Rows, Corpus], Iterator[str]]] = {
    "aurc": _aurc,
    "brat": _brat,
    "cdcp": _cdcp,
    "conll": _conll,
    "disrpt": _disrpt,
    "jsonl": _jsonl,
}
