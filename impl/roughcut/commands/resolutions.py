"""Write the resolutions that attain the extremes, in a form that can be scored again."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..core.messages import location
from ..files.writing import write_atomically

if TYPE_CHECKING:
    from ..scoring.passages import TaggedSentence
    from ..scoring.report import Report

_SUFFIXES = {"conll": ".conll", "jsonl": ".jsonl", "senses": ".key"}


def write_resolutions(
    systems: Sequence["Report"], folder: Path, separator: str | None
) -> list[Path]:
    """`f1-best.conll` and so on; with several systems, `2-f1-best.conll` for the second."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"{location(folder)}: cannot be made: {error.strerror}") from None
    written = []
    for number, report in enumerate(systems, 1):
        prefix = f"{number}-" if len(systems) > 1 else ""
        for measure, resolutions in report.sections["potential"].resolutions.items():
            for extreme, resolution in zip(("worst", "best"), resolutions, strict=True):
                if resolution is None:
                    continue
                path = folder / f"{prefix}{measure}-{extreme}{_SUFFIXES[report.format]}"
                sentences = zip(report.figures.reference, resolution, strict=True)
                lines = (
                    line for each in sentences for line in _lines(report.format, *each, separator)
                )
                write_atomically(path, "".join(f"{line}\n" for line in lines))
                written.append(path)
    return written


def _lines(
    form: str, reference: "TaggedSentence", tags: Sequence[str | None], separator: str | None
) -> Iterator[str]:
    words = reference.tokens
    if form == "jsonl":
        yield json.dumps(({"tokens": words} if words else {}) | {"tags": list(tags)})
    elif form == "senses":
        yield from (f"{item} {tag}" for item, tag in zip(words or (), tags, strict=True) if tag)
    else:
        # With the reference, since an input that holds both sides cannot serve as one.
        answers = [
            each if isinstance(each, str) else (separator or "").join(each or ())
            for each in reference.tags
        ]
        columns = filter(None, [words, answers, list(map(str, tags))])
        yield from map("\t".join, zip(*columns, strict=True))
        yield ""
