"""Retrieval: TREC judgements against a run, scored as sets like trec_eval's `set_` measures.

The reference is `topic iteration document relevance`, and the run `topic Q0 document rank score
tag`. A run is a set: there are no ranked measures. `mean` has `set_P`, `set_recall` and `set_F` of
`trec_eval -c`, so an unanswered topic counts as 0, and an unjudged one is left out. Relevant is a
grade from `--min-relevance`, by default 1. An unjudged document is false, and a repeated one an
error. On trec_eval's test files both give 0.0873, 0.5997 and 0.1194.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.items import Dataset, Item
from ..core.messages import counted, quoted
from ..core.options import Options
from ..core.relations import Relation
from ..files.source import Source
from .format import Format

_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:\.0*)?")
_SCORE = re.compile(r"[-+]?(?:[0-9.,]+(?:e[-+]?[0-9]+)?|inf|infinity|nan)", re.IGNORECASE)
_RETRIEVAL = re.compile(rf"\S+\s+\S+\s+\S+\s+[0-9]+\s+(?:{_SCORE.pattern})\s+\S+", re.IGNORECASE)
_ANY_JUDGEMENT = re.compile(r"(?:\S+\s+){3}[-+]?[0-9]+(?:\.0*)?")
_JUDGEMENT = re.compile(r"\S+\s+(?:Q?0|[0-9]\.[0-9])\s+(?![BIESLU]-)(?=\S*[0-9])\S{2,}\s+-?[0-9]+")


class _Topic(NamedTuple):
    location: str
    grades: dict[str, int]
    lines: dict[str, int]
    """Both are by document, in the file's order."""


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    return Dataset(
        _items(reference, predictions, options.min_relevance),
        {"relations"},
        "documents",
        "topic",
        layers=["documents"],
        metrics={"mean"},
        choices={"min-relevance": str(options.min_relevance)},
    )


def recognises(opening: str) -> bool:
    """Whether these are judgements. Tag columns have sentence breaks, and no document numbers."""
    rows = _first_rows(opening)
    is_run = all(_RETRIEVAL.fullmatch(row) and row.split()[1] == "Q0" for row in rows)
    return bool(rows) and (is_run or all(map(_JUDGEMENT.fullmatch, rows)))


def recognises_pair(reference: str, prediction: str) -> bool:
    """trec_eval ignores the second column of both, and a document may have any name."""
    judged, run = (list(filter(None, _first_rows(each)))[:10] for each in (reference, prediction))
    is_judged = all(map(_ANY_JUDGEMENT.fullmatch, judged))
    return bool(judged and run) and is_judged and all(map(_RETRIEVAL.match, run))


def _first_rows(opening: str) -> list[str]:
    lines = [line.strip() for line in opening.strip().splitlines()]
    rows = [line for line in lines if not line.startswith("#")]
    # The opening of a long file ends in the middle of a row.
    return rows[:-1] if len(rows) > 10 else rows


def _items(reference: Source, predictions: Sequence[Source], min_relevance: int) -> Iterator[Item]:
    judged = _topics(reference, _relevance)
    runs = [_run(each, judged, reference) for each in predictions]
    # A negative grade marks a document that was pooled but never judged.
    least = max(min_relevance, 0)
    for name, (location, grades, _) in judged.items():
        expected = _annotation((each for each in grades if grades[each] >= least), location)
        found = [_annotation(run[name].grades if name in run else ()) for run in runs]
        yield Item(expected, found, name, len(grades))


def _run(source: Source, judged: dict[str, _Topic], reference: Source) -> dict[str, _Topic]:
    run = _topics(source, _retrieval)
    if run.keys().isdisjoint(judged):
        error = source.error(None, f"none of these topics is in {reference.name}")
        source.warnings.damaged(error, is_prediction=True)
    for name in filterfalse(judged.__contains__, run):
        message = f"the topic {quoted(name)} has no judgements; such topics are left out"
        source.warnings.warn("unjudged-topic", run[name].location, message)
    for name in filterfalse(run.__contains__, judged):
        message = (
            f"the topic {quoted(name)} has no answer in {source.name}; such topics count as zero"
        )
        source.warnings.warn("unanswered-topic", judged[name].location, message)
    return run


def _annotation(documents: Iterable[str], location: str = "") -> Annotation:
    relevant = [Relation("relevant", (each,)) for each in documents]
    return Annotation(None, {"documents": relevant}, source=location)


def _topics(source: Source, grade_of: Callable[[list[str], Source, int], int]) -> dict[str, _Topic]:
    topics: dict[str, _Topic] = {}
    for line, text in source.statements():
        try:
            grade = grade_of(columns := text.split(), source, line)
            name, _, document = columns[:3]
            topic = topics.get(name) or topics.setdefault(
                name, _Topic(source.location(line), {}, {})
            )
            if (first := topic.lines.setdefault(document, line)) != line:
                cause = f"the document {quoted(document)} is listed twice for the topic"
                raise source.error(line, f"{cause} {quoted(name)}, first on line {first}")
            topic.grades[document] = grade
        except InputError as error:
            damage = error if topics else NotUnderstoodError(error)
            source.warnings.damaged(damage, is_prediction=grade_of is _retrieval)
    if not topics:
        raise source.error(None, "the file lists no documents")
    return topics


def _relevance(columns: list[str], source: Source, line: int) -> int:
    if len(columns) != 4:
        hint = "; the judgements go first, and then the run" if len(columns) == 6 else ""
        raise source.error(line, _wrong_width(columns, "topic iteration document relevance") + hint)
    if not (grade := _WHOLE_NUMBER.fullmatch(columns[3])):
        raise source.error(line, _not_a_number("relevance", columns[3], "a whole number", line))
    return int(grade[1])


def _retrieval(columns: list[str], source: Source, line: int) -> int:
    """Rank and score play no part in a set, so every retrieved document has the grade 1."""
    if len(columns) < 6:
        raise source.error(line, _wrong_width(columns, "topic Q0 document rank score tag"))
    if not _SCORE.fullmatch(columns[4]):
        raise source.error(line, _not_a_number("score", columns[4], "a number", line))
    if len(columns) > 6:
        message = "what follows the sixth column is ignored"
        source.warn("extra-columns", line, message)
    return 1


def _wrong_width(columns: list[str], layout: str) -> str:
    found = counted(len(columns), "column")
    return f"expected `{layout}`, separated by spaces or tabs, but found {found}"


def _not_a_number(name: str, text: str, wanted: str, line: int) -> str:
    hint = "; if this line is a header, start it with #" if line == 1 else ""
    return f"the {name} {quoted(text)} is not {wanted}{hint}"


FORMAT = Format(read, {"min_relevance"}, recognises, recognises_pair=recognises_pair)
