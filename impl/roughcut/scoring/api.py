"""`roughcut.score` and `roughcut.compare`."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import fields, replace
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from ..core.errors import InputError
from ..core.warnings import Warnings
from ..formats.catalogue import FORMATS
from .arguments import refusal
from .comparison import Comparison
from .inputs import in_step, tagged_sentences
from .options import File, Number, Options
from .progress import Progress
from .report import Report
from .runs import reports, require_fit, score_files
from .sources import score_rows

Tags: TypeAlias = Iterable[Iterable[str | Set[str] | Mapping[str, Number] | None]]
"""Sentences. A set holds alternatives, a dict weighs them, and None is an unanswered item."""

_OF_FILES = frozenset({"format", "encoding", "header", "columns", "align"})


def score(
    reference: Tags | File,
    prediction: Tags | File | Iterable[Tags | File] | None = None,
    **options: Any,
) -> Report:
    """Score sentences of tags, or files. With `combine=True`, the prediction is a list of systems.

    The options are the flags of `roughcut score`, such as `repair="discard"`.

    >>> report = score([["B-X", "I-X", "O"]], [["B-X", "I-X", "I-X"]])
    >>> report.layers["spans"].counts
    Counts(tp=0, fp=1, fn=1)
    >>> report.to_dict()["errors"]
    {'total': 1, 'segmentation': 1, 'labelling': 0}
    """
    chosen = _options(options)
    if chosen.combine:
        return _compared(reference, _by_name("prediction", prediction), chosen).systems[0]
    systems = {} if prediction is None else {"prediction": prediction}
    return _compared(reference, systems, chosen).systems[0]


def compare(
    reference: Tags | File,
    predictions: Mapping[str, Tags | File] | Iterable[Tags | File],
    **options: Any,
) -> Comparison:
    """Score several systems side by side. `bootstrap=1000` adds paired intervals.

    >>> both = compare([["B-X", "O"]], {"bold": [["B-X", "B-X"]], "shy": [["O", "O"]]})
    >>> [str(report.layers["spans"].counts.f1) for report in both.systems]
    ['2/3', '0']
    """
    return _compared(reference, _by_name("predictions", predictions), _options(options))


def _options(given: Mapping[str, Any]) -> Options:
    known = [option.name for option in fields(Options)]
    if unknown := sorted(given.keys() - known):
        near = [name for name in known if unknown[0] in name]
        near += get_close_matches(unknown[0], known)
        advice = f"; did you mean {near[0]}?" if near else ""
        raise InputError(f"there is no option {unknown[0]}{advice}")
    return Options(**given)


def _by_name(name: str, systems: Any) -> dict[str, Any]:
    if isinstance(systems, Mapping):
        named = {str(key): system for key, system in systems.items()}
    elif isinstance(systems, Iterable) and not isinstance(systems, str):
        named = {f"{name}[{index}]": system for index, system in enumerate(systems)}
    else:
        named = {}
    if not named:
        raise refusal(name, systems, "a list of systems, or a dict of them by name")
    return named


def _compared(reference: Any, systems: dict[str, Any], options: Options) -> Comparison:
    inputs = [("reference", reference), *systems.items()]
    if options.normalise_to is not None:
        inputs.append(("normalise_to", options.normalise_to))
    are_files = isinstance(reference, str | PathLike)
    for name, given in inputs:
        if isinstance(given, str | PathLike) != are_files:
            kind = "a path" if are_files else "a list of sentences"
            raise refusal(name, given, f"{kind}, as the reference is")
    if are_files:
        paths = [Path(each) for each in systems.values()]
        return score_files(Path(reference), paths, options, Progress())

    if not systems:
        raise InputError("prediction is missing")
    if idle := sorted(options.given & _OF_FILES):
        raise InputError(f"{idle[0]} applies only to files")
    require_fit(FORMATS["jsonl"], options, predictions=len(systems))
    sides = [tagged_sentences(name, given, options.alternatives) for name, given in inputs]
    rows = in_step([name for name, _ in inputs], sides)
    is_ambiguous = any(sentence.is_ambiguous for side in sides for sentence in side)
    if is_ambiguous:
        options = replace(options, potential=True)
    scored = score_rows(iter(rows), [Warnings(options.skip_damaged) for _ in inputs], options)
    return reports("tags", "reference", list(systems), scored, options, Progress())
