"""`roughcut.score` and `roughcut.compare`."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import fields, replace
from difflib import get_close_matches
from typing import Any, ParamSpec, Protocol, TypeAlias

from ..core.errors import InputError
from ..core.interruption import interruptible
from ..core.messages import counted
from ..core.option_values import refusal
from ..core.options import OPTIONS, File, Number, Options
from ..core.warnings import InputWarning, emit
from .comparison import Comparison
from .progress import Progress
from .report import Report
from .runs import scored

Tag: TypeAlias = str | Set[str] | Mapping[str, Number] | None
"""A set holds alternatives, a dict weighs them, and None is an unanswered item."""

Tags: TypeAlias = Iterable[Iterable[Tag | int | Iterable[Any]] | Mapping[str, Any]]
"""Sentences of tags, of label ids or of logits; or the records of the format `jsonl`."""

Systems: TypeAlias = Mapping[str, Tags | File] | Iterable[Tags | File]
Keywords = ParamSpec("Keywords")


class UnknownOptionError(InputError, TypeError):
    """A keyword that is no option."""


# These two give a type checker the keywords of `Options`, and `_documented` gives them to `help`.
class _Score(Protocol[Keywords]):
    def __call__(
        self,
        reference: Tags | File,
        prediction: Tags | File | Systems | None = None,
        *_: Keywords.args,
        **options: Keywords.kwargs,
    ) -> Report: ...


class _Compare(Protocol[Keywords]):
    def __call__(
        self,
        reference: Tags | File,
        predictions: Systems,
        *_: Keywords.args,
        **options: Keywords.kwargs,
    ) -> Comparison: ...


def _as_score(table: Callable[Keywords, Options]) -> Callable[[Any], _Score[Keywords]]:
    return _documented


def _as_compare(table: Callable[Keywords, Options]) -> Callable[[Any], _Compare[Keywords]]:
    return _documented


def _documented(function: Any) -> Any:
    signature = inspect.signature(function)
    *parameters, _ = signature.parameters.values()
    lines = []
    for each in fields(Options):
        option, kind = OPTIONS[each.name], inspect.Parameter.KEYWORD_ONLY
        parameters += [
            inspect.Parameter(each.name, kind, default=option.default, annotation=each.type)
        ]
        lines.append(f"{each.name}: {option.help}")
    function.__signature__ = signature.replace(parameters=parameters)
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", *lines])
    return function


@_as_score(Options)
def score(
    reference: Tags | File, prediction: Tags | File | Systems | None = None, **options: Any
) -> Report:
    """Score sentences of tags, ids or logits; records of spans; or files.

    With `combine=True`, the prediction is a list of systems.

    >>> report = score([["B-X", "I-X", "O"]], [["B-X", "I-X", "I-X"]])
    >>> report.layers["spans"].counts
    Counts(tp=0, fp=1, fn=1)
    >>> report.to_dict()["errors"]
    {'total': 1, 'segmentation': 1, 'labelling': 0}
    """
    systems: dict[str, Any] = {} if prediction is None else {"prediction": prediction}
    if options.get("combine") is True:
        systems = _by_name("prediction", prediction)
    return _compared(reference, systems, options).systems[0]


@_as_compare(Options)
def compare(reference: Tags | File, predictions: Systems, **options: Any) -> Comparison:
    """Score several systems side by side. `bootstrap=1000` adds paired intervals.

    >>> both = compare([["B-X", "O"]], {"bold": [["B-X", "B-X"]], "shy": [["O", "O"]]})
    >>> [str(report.layers["spans"].counts.f1) for report in both.systems]
    ['2/3', '0']
    """
    systems = _by_name("predictions", predictions)
    named = {"names": list(systems)} if isinstance(predictions, Mapping) else {}
    return _compared(reference, systems, named | options)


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


def _compared(reference: Any, systems: dict[str, Any], given: Mapping[str, Any]) -> Comparison:
    if unknown := sorted(given.keys() - OPTIONS):
        near = [name for name in OPTIONS if unknown[0] in name]
        near += get_close_matches(unknown[0], OPTIONS)
        advice = f"; did you mean {near[0]}?" if near else ""
        raise UnknownOptionError(f"there is no option {unknown[0]}{advice}")
    with interruptible():
        options = Options(**given)
        names = options.names if len(options.names) == len(systems) else systems
        predictions = list(zip(names, systems.values(), strict=True))
        result = scored(reference, predictions, options, Progress())
    _tell(result)
    return result


def _tell(result: Comparison) -> None:
    warnings = {str(each): each for report in result.systems for each in report.warnings}
    for warning in warnings.values():
        emit(replace(warning, message=warning.message + result.guesses))
    if skipped := result.systems[0].skipped:
        message = f"skipped {counted(len(skipped), 'damaged record')}, the first at {skipped[0]}"
        emit(InputWarning("skipped", message, result.systems[0].name, 1))
