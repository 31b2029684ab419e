"""What `predict` reads: a corpus with or without its annotations, or plain text."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import Item
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from ..files.in_memory import RecordsInMemory
from ..files.json_records import json_records
from ..files.source import Source
from ..formats import guess_format
from ..formats.columns import Rows, Table
from ..formats.fields import OF_TAGS, SPAN_TAG, meaning
from .corpus import WORD, Corpus, Passage, annotated, passage_of, source_of

_LAYOUT = {"header", "columns", "token_column", "sentence_column", "delimiter"}
_NOT_A_WORD = re.compile(r"\d+(?:[-.]\d+)?|_?")
_ID_KEY = re.compile(r"(?i).*(?:id|idx|index)")


def read_to_predict(
    given: Path | Sequence[Any],
    output: Path | None,
    labels: Set[str],
    options: Options,
    log: Callable[[str], None],
) -> Corpus:
    """`labels` are the model's. They tell a column of plain labels from one of other things."""
    source, answers = source_of(given, options), {OUTSIDE, *labels, *options.label_map}
    name = "jsonl"
    if isinstance(given, Path):
        source.afresh()  # A stream is then kept, to be read twice.
        name = options.format or _format(source, answers, options)
    if name == "text":
        return _plain_text(source, output)
    if name not in ("conll", "jsonl"):
        return annotated(source, name, options, log)
    if name == "conll":
        passages, has_answers = _columns(source, answers, options)
    else:
        passages, has_answers = _records(source, options)
    corpus = Corpus(source, name, "iob2" if name == "conll" else None, passages, False)
    if has_answers:
        corpus = _with_annotations(corpus, answers, options, log)
    for passage in corpus.passages:
        if (annotation := passage.item.reference).tokens is None:
            cause = "there are no words: a record needs 'text', or a list of strings in 'tokens'"
            raise InputError(f"{annotation.location()}: {cause}")
    if not corpus.passages:
        raise source.error(None, "there are no words: the corpus is empty")
    return corpus


def _with_annotations(
    corpus: Corpus, answers: Set[str], options: Options, log: Callable[[str], None]
) -> Corpus:
    """They say in which form to predict, but predicting can do without them."""
    try:
        read = annotated(_again(corpus.source), corpus.format, options, log)
    except InputError as error:
        log(f"Warning: the annotations are passed over, since they cannot be read: {error}")
        return corpus
    labels = (label for each in read.passages for label in each.item.reference.labels)
    if read.scheme == "plain" and answers.isdisjoint(labels):  # Such as parts of speech.
        return corpus
    by_place = {each.item.reference.location(): each for each in read.passages}
    passages = [
        replace(by_place.get(each.item.reference.location(), each), ids=each.ids)
        for each in corpus.passages
    ]
    return replace(read, passages=passages)


def _format(source: Source, answers: Set[str], options: Options) -> str:
    if source.path.is_dir():
        endings = {path.suffix.lower() for path in source.path.rglob("[!.]*")}
        is_text = ".txt" in endings and endings.isdisjoint([".ann", ".a2", ".json", ".gz"])
        return "text" if is_text else guess_format(source)
    if (name := guess_format(source)) not in ("conll", "links", "senses", "trec"):
        return name
    lines = [line.strip() for line in source.opening().splitlines()[:200]]
    lines = [line for line in lines if line and not line.startswith("# ")] or [""]
    rows = [line.split() for line in lines]

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(map(bool, map(test, lines))) > len(lines)

    if most(lambda line: re.search(r"\t[^\t]* [^\t]*$", line)) and not options.given & _LAYOUT:
        raise _not_one_token(source)
    if options.given & _LAYOUT or most(lambda line: "\t" in line):
        return "conll"
    if most(lambda line: _is_tag(re.split(r"[\s,;]", line)[-1])):
        return "conll"
    if len(rows) == 1 or 10 * sum(len(row) != len(rows[-1]) for row in rows) > len(rows):
        return "text"
    if len(rows[-1]) == 1:  # Chinese has no spaces either, but many words.
        return "text" if median(len(WORD.findall(line)) for line in lines) > 7 else "conll"
    if most(lambda line: line.split()[0].isdecimal() or line.split()[-1] in answers):
        return "conll"
    advice = f"give {spelt('format', 'text')} or {spelt('format', 'conll')}"
    raise source.error(None, f"the lines could be sentences or rows of columns; {advice}")


def _not_one_token(source: Source) -> InputError:
    advice = f"see {spelt('delimiter')}, or {spelt('format', 'text')}"
    return source.error(None, f"each line must hold one token; {advice}")


def _plain_text(source: Source, output: Path | None) -> Corpus:
    """In brat a file is one passage, and in the other formats a line is."""
    ending = output.suffix.lower() if output else ""
    if source.path.is_dir() or ending == ".ann":
        paths = sorted(source.path.rglob("[!.]*.[tT][xX][tT]"))
        documents = [source.beside(path) for path in paths] if paths else [source]
        passages = [_passage(each.text(), "brat", each.name) for each in documents]
        return Corpus(source, "brat", None, passages, False, paths)
    lines = [(number, line) for number, line in source.lines(longest=10**7) if line.strip()]
    if not lines:
        raise source.error(None, "there are no words: the file is empty")
    if ending in (".conll", ".tsv"):
        passages = [_passage(WORD.findall(line), "conll", source.name, at) for at, line in lines]
        return Corpus(source, "conll", "iob2", passages, False)
    passages = [_passage(line, "jsonl", source.name, at) for at, line in lines]
    return Corpus(source, "jsonl", None, passages, False)


def _columns(source: Source, answers: Set[str], options: Options) -> tuple[list[Passage], bool]:
    """The passages, and whether some column holds tags."""
    table = Table(source.afresh(), options, is_alone=False)
    sentences = list(_sentences(table))
    if not sentences:
        raise source.error(None, "there are no words: no line holds a token")
    first = sentences[0].cells[: table.width]
    if (
        not table.names
        and first[1:]
        and "words" in map(meaning, first)
        and all(map(meaning, first))
    ):
        return _columns(source, answers, replace(options, header=True))
    columns = [[rows.column(at) for rows in sentences] for at in range(table.width)]
    if options.token_column is not None:
        words = table.index_of(options.token_column, table.width)
    else:
        named = [at for at, name in enumerate(table.names) if meaning(name) == "words"]
        wordy = [at for at, own in enumerate(columns) if at not in table.ids and _are_words(own)]
        if not named + wordy:
            raise source.error(
                None, f"there are no words in any column; see {spelt('token_column')}"
            )
        words = (named + wordy)[0]
    cells = [cell for own in columns[words] for cell in own]
    if 2 * sum(bool(re.search(r"\S[ ,;].", cell)) for cell in cells) > len(cells):
        raise _not_one_token(source)
    passages = []
    for rows in sentences:
        passages.append(_passage(rows.column(words), "conll", source.name, rows.line))
        if options.sentence_column is not None:
            passages[-1].ids = {"sentence": rows.column(table.ids[0])[0]}
    others = {
        cell for column in columns[:words] + columns[words + 1 :] for own in column for cell in own
    }
    return passages, bool(
        others & answers or any(map(SPAN_TAG.fullmatch, others)) or options.scheme
    )


def _sentences(table: Table) -> Iterator[Rows]:
    for rows in table.sentences():
        if isinstance(rows, InputError):
            raise rows
        if not rows.starts:
            yield rows
        for line, (start, end) in zip(rows.lines, pairwise(rows.starts), strict=False):
            yield Rows(line, rows.width, rows.cells[start * rows.width : (end - 1) * rows.width])


def _is_tag(cell: str) -> bool:
    return cell == OUTSIDE or bool(SPAN_TAG.fullmatch(cell))


def _are_words(column: Sequence[Sequence[str]]) -> bool:
    """Not numbers, nor tags, nor an id that is the same throughout each sentence."""
    cells = [cell for own in column for cell in own]
    others = sum(bool(_NOT_A_WORD.fullmatch(cell)) or _is_tag(cell) for cell in cells)
    is_id = all(len(set(own)) == 1 for own in column) and len(cells) > len(column)
    return 10 * others < 9 * len(cells) and not is_id


def _records(source: Source, options: Options) -> tuple[list[Passage], bool]:
    """The passages, and whether some key holds annotations."""
    passages, has_answers = [], False
    for location, _, value in json_records(
        _again(source), lambda own: set(map(type, own)) != {str}
    ):
        if isinstance(value, InputError):
            raise value
        fields = value if isinstance(value, dict) else {}
        keys = [str(options.token_column), "tokens", "words", "text", "data", "sentence"]
        units = next(filter(_are_units, [*map(fields.get, keys), value]), fields.get("text"))
        units = units if _are_units(units) else None
        passages.append(_passage(units, "jsonl", location))
        for key, each in fields.items():
            if isinstance(each, list | dict):
                has_answers |= meaning(key) in OF_TAGS or key in (options.columns or ())
            elif _ID_KEY.fullmatch(key):
                passages[-1].ids[key] = each
    return passages, has_answers


def _again(source: Source) -> Source:
    return source if isinstance(source, RecordsInMemory) else source.afresh()


def _are_units(value: object) -> bool:
    """A text, or a list of words."""
    return isinstance(value, str | list) and (value in ("", []) or set(map(type, value)) == {str})


def _passage(units: Any, format_name: str, source: str, line: int | None = None) -> Passage:
    item = Item(Annotation(units, source=source, line=line), [], is_scored=False)
    return passage_of(item, format_name)
