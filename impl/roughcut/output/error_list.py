"""The list of span errors as CSV, JSON Lines or a page.

`write_errors(report.to_dict(), path)` writes it, if the report was made with `errors=True`. The
page needs no network, and filters by kind, type, text and where systems differ. The columns are:

- `system`, `kind`, `passage`, `location`, `reference_location`: whose error it is, and where;
  passages count from 1
- `text`: the reference's span, or a spurious one; past 100 tokens or 600 characters, without its
  middle
- `reference_label`, `_text`, `_start`, `_end`, and the same for `prediction_`: each span, with
  offsets from 0 in its passage; under `--align`, without the spaces between tokens
- `context`: 10 tokens or 60 characters on each side; `…` marks a cut
"""

import json
import re
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.messages import location
from ..files.writing import OutputKind, require_writable, write_atomically
from .csv_text import csv_of
from .excerpts import cuts_of, pieces_of
from .systems import Report, names_of, systems_of

_OF_A_SPAN = ("label", "text", "start", "end")
COLUMNS = (
    *("system", "kind", "location", "text"),
    *(f"{side}_{key}" for side in ("reference", "prediction") for key in _OF_A_SPAN),
    *("context", "passage", "reference_location"),
)
# A list to which someone has added a column of notes is no longer ours.
_LIST = OutputKind(
    "a list of errors",
    ",".join(COLUMNS).encode() + rb'\n|\{"system": [^\n]*"reference_location": "[^"]*"\}\n'
    rb"|<!doctype html>.{,600}<title>Span errors: ",
)
# JSON allows these in a string, but many programs end a line at them.
_LINE_ENDS = re.compile("[\x85\u2028\u2029]")


def require_listing(path: Path, inputs: Sequence[Path], *, force: bool) -> None:
    """Refuse what `write_errors` would, so that a long run does not end in nothing."""
    if path.suffix.lower() not in _FORMS:
        raise InputError(f"{location(path)}: a list of errors must end in .csv, .jsonl or .html")
    require_writable(path, inputs, _LIST, force=force)


def write_errors(report: Report, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write the errors of a report that was scored with `errors=True`, in the suffix's form."""
    require_listing(path := Path(path), (), force=force)
    if not all("error_list" in system for system in systems_of(report)):
        raise InputError("this report lists no errors; score with errors=True")
    write_atomically(path, _FORMS[path.suffix.lower()](report))


def _as_csv(report: Report) -> str:
    return csv_of([COLUMNS, *(list(row.values()) for row in _rows(report))])


def _as_json_lines(report: Report) -> str:
    text = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in _rows(report))
    return _LINE_ENDS.sub(lambda found: json.dumps(found[0])[1:-1], text)


def _as_page(report: Report) -> str:
    from .error_page import as_page  # It loads Jinja.

    return as_page(report)


def _rows(report: Report) -> Iterator[dict[str, Any]]:
    for name, system in zip(names_of(report), systems_of(report), strict=True):
        for error in system["error_list"]["errors"]:
            context = error["context"] and "".join(pieces_of(error))
            row = {**error, "system": name, "context": context}
            for side in ("reference", "prediction"):
                row |= {f"{side}_{key}": value for key, value in _span(error, side).items()}
            row["text"] = row["reference_text" if error["reference"] else "prediction_text"]
            yield {key: row.get(key) for key in COLUMNS}


def _span(error: Report, side: str) -> dict[str, Any]:
    if not (span := error[side]):
        return {}
    pieces = span["pieces"]
    text = error["context"] and " ... ".join(pieces_of(error, cuts_of(span))[1::2])
    return {"label": span["label"], "text": text, "start": pieces[0][0], "end": pieces[-1][1]}


_FORMS = {".csv": _as_csv, ".jsonl": _as_json_lines, ".html": _as_page}
