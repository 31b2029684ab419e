"""A report as CSV in long form: one figure to a row, at full precision.

`as_csv(report.to_dict())` gives it, with one value to a row. An undefined ratio is an empty cell.
Saved or redirected, it is UTF-8. The columns are:

- `system`: its name, or the first of a pair
- `section`: the JSON key; a layer's `types` and `confusions` are sections of their own
- `layer`, `label`: where they apply; in a confusion, `label` is the reference's
- `against`: the predicted label of a confusion, or the second system of a pair
- `figure`: the rest of the JSON path, such as `macro.f1`; lists count from 0, and a key that is
  not one word is quoted

Text that starts with `=`, `+`, `-`, `@`, a space or `'` gets a `'` in front, so that a spreadsheet
does not run it as a formula. Remove one leading `'` to get the label back. Control characters
other than tabs and line ends are spelt out.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..core.messages import printable
from .systems import Report, names_of, systems_of

_FORMULA = re.compile(r"[\s'=+\-@＝＋－＠]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_DRAWING = ("units", "reference", "prediction")


class _Row(NamedTuple):
    system: str = ""
    section: str = ""
    layer: str = ""
    label: str = ""
    against: str = ""
    """The predicted label of a confusion, or the second system of a pair."""

    figure: str = ""
    value: str | float | None = None


def as_csv(report: Report) -> str:
    rows = [
        row
        for name, system in zip(names_of(report), systems_of(report), strict=True)
        for row in _sections(system, name)
    ]
    if "systems" in report:
        rows += _sections({key: report[key] for key in report if key != "systems"}, "")
    return csv_of([_Row._fields, *rows])


def csv_of(rows: Iterable[Sequence[str | float | None]]) -> str:
    """No text in it is a formula to a spreadsheet."""
    text = io.StringIO()
    for row in rows:
        fields = [_field(value) for value in row]
        # Some spreadsheets split at these too, unless they are quoted.
        splits = re.search("[;\t\r]", "".join(fields))
        quoting: Any = csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL
        csv.writer(text, lineterminator="\n", quoting=quoting).writerow(fields)
    return text.getvalue()


def _sections(report: Report, system: str) -> Iterator[_Row]:
    for section, content in report.items():
        row = _Row(system, section)
        match section:
            case "name" | "error_list":
                pass
            case "layers":
                for name, layer in content.items():
                    yield from _layer(row._replace(layer=name), layer)
            case "confusion":
                yield from _matrix(row._replace(figure="count"), content)
            case "worst":
                passages = [_without(each, *_DRAWING) for each in content["passages"]]
                yield from _leaves(row, {**content, "passages": passages})
            case "sweep":
                yield from _leaves(row, _without(content, "potentials"))
            case "bootstrap":
                yield from _bootstrap(row, content)
            case "distances":
                for pair in content:
                    yield from _leaves(_between(row, pair), _without(pair, "systems"))
            case _:
                yield from _leaves(row, content)


def _layer(row: _Row, layer: Report) -> Iterator[_Row]:
    yield from _leaves(row, _without(layer, "types", "confusions"))
    for label, figures in layer.get("types", {}).items():
        yield from _leaves(row._replace(section="types", label=label), figures)
    confusions = row._replace(section="confusions", figure="count")
    yield from _matrix(confusions, layer.get("confusions", {}))


def _matrix(row: _Row, matrix: Mapping[str, Mapping[str, int]]) -> Iterator[_Row]:
    for reference, counts in matrix.items():
        for prediction, count in counts.items():
            yield row._replace(label=reference, against=prediction, value=count)


def _bootstrap(row: _Row, bootstrap: Report) -> Iterator[_Row]:
    yield from _leaves(row, _without(bootstrap, "systems", "differences"))
    subjects = [(row._replace(system=each["name"]), each) for each in bootstrap["systems"]]
    subjects += [(_between(row, pair), pair) for pair in bootstrap["differences"]]
    for subject, entry in subjects:
        for key, interval in [*entry["figures"].items(), *entry.get("tests", {}).items()]:
            layer, _, figure = key.rpartition(".")
            yield from _leaves(subject._replace(layer=layer, figure=figure), interval)


def _between(row: _Row, pair: Report) -> _Row:
    first, second = pair["systems"]
    return row._replace(system=first, against=second)


def _leaves(row: _Row, content: Any) -> Iterator[_Row]:
    """Every value below `content`, named by its path. A report is only a few levels deep."""
    if not isinstance(content, Mapping | list | tuple):
        yield row._replace(value=content)
        return
    for key, part in content.items() if isinstance(content, Mapping) else enumerate(content):
        step = str(key) if re.fullmatch(r"\w+", str(key)) else json.dumps(key, ensure_ascii=False)
        yield from _leaves(
            row._replace(figure=f"{row.figure}.{step}" if row.figure else step), part
        )


def _without(content: Report, *keys: str) -> Report:
    return {key: value for key, value in content.items() if key not in keys}


def _field(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value)
    text = _CONTROL.sub(lambda control: printable(control[0]), value)
    # Text that starts with an apostrophe gets one too, so that removing one always restores it.
    return f"'{text}" if _FORMULA.match(text) else text
