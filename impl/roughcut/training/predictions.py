"""Predictions in their corpus's own format, which `roughcut score` reads with the same flags."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.spans import Span
from ..files.in_memory import RecordsInMemory
from ..files.writing import require_writable
from ..formats import format_named
from ..formats.aurc import HASH, MERGED
from ..formats.folders import annotation_files, file_beside
from .corpus import Corpus, Passage
from .tags import tags_of

Rows = Sequence[tuple[Passage, Sequence[Span]]]
"""Each passage with its predicted spans, in the units of its file."""


def files_for(corpus: Corpus, output: Path, *, is_one: bool) -> dict[Path, list[Passage]]:
    """For a folder, `output` is a folder with a file for each document, even a damaged one."""
    source, suffixes = corpus.source, format_named(corpus.format).in_folders
    if source.warnings.skipped and not suffixes:
        raise InputError(f"{source.warnings.skipped[0]}. Scoring needs every record's prediction")
    files = {output: corpus.passages}
    inputs = [] if isinstance(source, RecordsInMemory) else [source.path]
    documents = [source.beside(path) for path in corpus.texts]
    if suffixes and corpus.is_annotated:
        documents = [each for (each,) in annotation_files([source], suffixes[0])]
        texts = filter(None, (file_beside(each, suffixes[0]) for each in documents))
        inputs = [each.path for each in (*documents, *texts)]
    if source.path.is_dir() and documents and not is_one:
        by_name = {each.item.reference.source: [each] for each in corpus.passages}
        files, inputs = {}, [source.path]
        for document in documents:
            name = document.path.relative_to(source.path).as_posix().removesuffix(".gz")
            path = output / name if corpus.is_annotated else (output / name).with_suffix(".ann")
            files[path] = by_name.get(document.name, [])
            path.parent.mkdir(parents=True, exist_ok=True)
    for path in files:
        require_writable(path, inputs)
    return files


def content(rows: Rows, corpus: Corpus, options: Options) -> str:
    return "".join(f"{line}\n" for line in _WRITERS[corpus.format](rows, corpus, options))


def records(rows: Rows, corpus: Corpus, options: Options) -> Iterator[dict[str, Any]]:
    for passage, spans in rows:
        units = passage.item.reference.tokens
        key = options.columns[1] if options.columns else None
        # Words that came with no annotation get tags.
        scheme = corpus.scheme or (None if corpus.is_annotated else "iob2")
        if scheme and not isinstance(units, str):
            answer: dict[Any, Any] = {"tags": tags_of(spans, len(passage.words), scheme)}
        else:
            is_wide = isinstance(units, str) and (options.offsets or "").endswith("utf-16")
            at = partial(_in_utf_16, units) if is_wide else int
            listed = [{"start": at(s.start), "end": at(s.end), "label": s.label} for s in spans]
            answer = {"spans": listed}
        if isinstance(key, str):
            answer = dict.fromkeys([key], *answer.values())
        yield with_units(passage, units, options) | answer


def _in_utf_16(text: Any, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def with_units(passage: Passage, units: Sequence[str] | None, options: Options) -> dict[str, Any]:
    """The start of a record: its ids, and its text or words."""
    key = options.token_column if passage.format == "jsonl" else None
    key = key if isinstance(key, str) else "text" if isinstance(units, str) else "tokens"
    return passage.ids | ({} if units is None else {key: units})


def _jsonl(rows: Rows, corpus: Corpus, options: Options) -> Iterator[str]:
    return map(json.dumps, records(rows, corpus, options))


def _conll(rows: Rows, corpus: Corpus, options: Options) -> Iterator[str]:
    """A word and its tag, unless the flags say that they or a sentence's id are elsewhere."""
    wanted = {"token": options.token_column, "tag": options.columns and options.columns[1]}
    if options.sentence_column is not None:
        wanted = {"sentence": options.sentence_column} | wanted
    layout = _layout(wanted)
    if options.header or any(isinstance(each, str) for each in wanted.values()):
        names = {key: each if isinstance(each, str) else key for key, each in wanted.items()}
        yield _joined([names.get(key, "_") for key in layout], options.delimiter)
    for number, (passage, spans) in enumerate(rows, 1):
        checked = [span._replace(label=_checked(span.label, " ", "conll")) for span in spans]
        tags = tags_of(checked, len(passage.words), corpus.scheme or "iob2")
        for word, tag in zip(passage.words, tags, strict=True):
            cells = {"token": word, "tag": tag} | passage.ids
            yield _joined([cells.get(key, "_") for key in layout], options.delimiter)
        if not passage.ids or (number < len(rows) and rows[number][0].ids == passage.ids):
            yield ""


def _layout(wanted: dict[str, Any]) -> list[str]:
    """What each column holds, in the narrowest table that has every numbered one in its place."""
    numbered = {key: each for key, each in wanted.items() if isinstance(each, int)}
    if len(set(numbered.values())) < len(numbered):
        raise InputError("the flags put two of the words, the tags and the ids in one column")
    for width in count(max([len(wanted), *map(abs, numbered.values())])):
        places = {each - 1 if each > 0 else width + each: key for key, each in numbered.items()}
        last = 0 if -1 in numbered.values() else width - 1
        if len(places) == len(numbered) and ("tag" in numbered or last not in places or not last):
            break
    free = [at for at in range(width) if at not in places]
    places |= {} if "tag" in numbered else {free.pop(): "tag"}
    places |= zip(free, [key for key in wanted if key not in places.values()], strict=False)
    return [places.get(at, "") for at in range(width)]


def _joined(cells: Sequence[str], delimiter: str | None) -> str:
    if delimiter is None:
        return "\t".join(cells)
    line = io.StringIO()
    csv.writer(line, delimiter="\t" if delimiter == "tab" else delimiter).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def _brat(rows: Rows, *_: object) -> Iterator[str]:
    for passage, spans in rows:
        text = str(passage.item.reference.tokens)
        for number, (start, end, label, _pieces) in enumerate(spans, 1):
            quotation = text[start:end].translate(str.maketrans("\r\n\t", "   "))
            yield f"T{number}\t{_checked(label, ' ', 'brat')} {start} {end}\t{quotation}"


def _cdcp(rows: Rows, *_: object) -> Iterator[str]:
    spans = [span for _passage, own in rows for span in own]
    offsets, labels = [span[:2] for span in spans], [span.label for span in spans]
    yield json.dumps({"prop_offsets": offsets, "prop_labels": labels})


def _aurc(rows: Rows, *_: object) -> Iterator[str]:
    yield f"{HASH}\t{MERGED}"
    for passage, spans in rows:
        pairs = "".join(f"({span.start},{span.end - span.start});" for span in spans)
        labels = "".join(_checked(span.label, ";'\"", "aurc") + ";" for span in spans)
        cell = repr(("false", pairs, labels) if spans else ("true", None, None))
        yield f"{passage.item.name}\t{cell}"


def _disrpt(rows: Rows, *_: object) -> Iterator[str]:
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


_WRITERS: dict[str, Callable[[Rows, Corpus, Options], Iterator[str]]] = {
    "aurc": _aurc,
    "brat": _brat,
    "cdcp": _cdcp,
    "conll": _conll,
    "disrpt": _disrpt,
    "jsonl": _jsonl,
}
