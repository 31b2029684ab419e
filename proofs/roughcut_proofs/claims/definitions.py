"""The definitions that a function can be compared with, by name."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from typing import Any

import roughcut
import roughcut_spec as spec
from roughcut import InputError, sweeps
from roughcut.measures.span_sweeps import decode_sweep
from roughcut_spec import Row, Segmentation, Subset
from roughcut_spec.tags import MARKS, SCHEMES, scheme_named

from ..verifier.inputs import Distances, Fractions, Kind, Tags, Universe, kind_of

Function = Callable[..., Any]
Cuts = Sequence[int]


@dataclass(frozen=True)
class Definition:
    """`text` and `applies` take the spec's values, and `fast` the lists and sets that users have.

    `applies` takes all the inputs. Searches call `fast` in place of a text that is slow on large
    inputs; it rests on the loops that the `impl-` claims prove equal to the spec.
    """

    name: str
    text: Function
    inputs: dict[str, Kind]
    fast: Function | None = None
    applies: Callable[..., bool] | None = None
    condition: str = field(default="", kw_only=True)  # `applies`, in the words of a scope.
    is_exponential: bool = field(default=False, kw_only=True)  # In the number of segments.

    @cached_property
    def keywords(self) -> list[str]:
        """The inputs that are passed by name."""
        parameters = inspect.signature(self.text).parameters.values()
        positional = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]
        return [name for name in self.inputs if name not in positional]


def best_labelling(reference: Segmentation, prediction: Segmentation, labels: Row[Any]) -> Row[Any]:
    """For each predicted segment, the label that most of its tokens have in the reference."""
    return spec.normalise_labels(spec.token_labels(reference, labels), prediction)


def basic_association(reference: Segmentation, prediction: Segmentation) -> int:
    """Algorithm 3, on two segmentations."""
    return spec.basic_association(reference.segments, prediction.segments)


def window_fits(reference: Segmentation, prediction: Segmentation, k: int) -> bool:
    return k < reference.length


def has_no_surplus(reference: Segmentation, prediction: Segmentation) -> bool:
    return prediction.size <= reference.size


def has_equal_sizes(reference: Segmentation, prediction: Segmentation) -> bool:
    return prediction.size == reference.size


def is_a_share(reference: Subset, prediction: Subset, weight: Fraction) -> bool:
    return 0 <= weight <= 1


def _heaviest_matching(reference: Cuts, prediction: Cuts) -> int:
    return reference[-1] - sweeps.minerrc_sweep(reference, prediction)


def _in_tokens(percent: Function) -> Function:
    return lambda reference, *others: int(percent(reference, *others) * reference[-1] / 100)


def _labelling_accuracy(*arguments: Any) -> Fraction:
    return 100 - roughcut.labelling_error(*arguments)


def _spans(tags: Sequence[str], *, strict: str | None = None) -> list[tuple[int, int, str]]:
    _, opening, closing = SCHEMES[scheme_named(strict or "IO")]
    types = {"": 0}
    numbers = [4 * types.setdefault(tag[2:], len(types)) + MARKS[tag[0]] for tag in tags]
    starts, ends, repairs = ([0] * len(tags) for _ in range(3))
    tagged = [at for at, number in enumerate(numbers) if number]
    kept, _ = decode_sweep(numbers, tagged, opening, closing, 1, starts, ends, repairs)
    return [(starts[n], ends[n], tags[starts[n]][2:]) for n in range(kept)]


def _span_counts(reference: Sequence[str], prediction: Sequence[str]) -> tuple[int, int, int]:
    golds, guesses = set(_spans(reference)), set(_spans(prediction))
    return len(golds & guesses), len(guesses - golds), len(golds - guesses)


def _of(
    text: Function,
    fast: Function | None = None,
    *,
    kinds: dict[str, Kind] | None = None,
    **rest: Any,
) -> Definition:
    """The text's positional parameters range as those of a claim would, unless `kinds` has them."""
    given, inputs = kinds or {}, {}
    for name, parameter in inspect.signature(text).parameters.items():
        if name not in given and parameter.kind is not parameter.KEYWORD_ONLY:
            is_labels = name.endswith("labels")
            inputs[name] = kind_of(name, parameter.empty if is_labels else parameter.annotation)
    return Definition(text.__name__, text, inputs | given, fast, **rest)


def _fractions(description: str, texts: Iterable[str]) -> Kind:
    return Fractions(description, *map(Fraction, texts))


WINDOWS = Distances("a window of 1 gap or more", 1)
TOLERANCES = Distances("a tolerance of 0 tokens or more", 0)
_WINDOWED: dict[str, Any] = {
    "kinds": {"k": WINDOWS},
    "applies": window_fits,
    "condition": "where k is less than the number of tokens",
}
_TAGS = Tags("IOB2")
_ON_SETS: list[Function] = [
    *(spec.lower, spec.upper, spec.boundary, spec.alpha),
    *(spec.precision, spec.recall, spec.jaccard, spec.f1),
]

DEFINITIONS = {
    each.name: each
    for each in [
        _of(spec.minerr, sweeps.minerr_sweep),
        _of(spec.minerrc, sweeps.minerrc_sweep),
        _of(
            spec.minerrc_closed,
            sweeps.minerrc_sweep,
            applies=has_no_surplus,
            condition="with no more predicted than reference segments",
        ),
        _of(spec.heaviest_matching, _heaviest_matching),
        _of(spec.minerrc_ordered, is_exponential=True),
        _of(spec.minerrc_k, kinds={"k": Distances("a number from 0", 0)}, is_exponential=True),
        _of(spec.algorithm_1, sweeps.minerr_sweep),
        _of(spec.algorithm_2, is_exponential=True),
        _of(basic_association, applies=has_equal_sizes, condition="with equally many segments"),
        _of(spec.residual_difference),
        _of(spec.pk, roughcut.pk, **_WINDOWED),
        _of(spec.window_diff, roughcut.window_diff, **_WINDOWED),
        _of(spec.boundary_f1, roughcut.boundary_f1, kinds={"tolerance": TOLERANCES}),
        _of(spec.segment_f1, roughcut.segment_f1),
        _of(spec.min_labelling_error, roughcut.min_labelling_error),
        _of(spec.fewest_mislabelled, _in_tokens(roughcut.min_labelling_error)),
        _of(best_labelling, roughcut.best_labelling),
        _of(spec.labelling_error, roughcut.labelling_error),
        _of(spec.labelling_accuracy, _labelling_accuracy),
        _of(spec.mislabelled, _in_tokens(roughcut.labelling_error)),
        _of(spec.spans, _spans, kinds={"tags": _TAGS}),
        _of(spec.span_counts, _span_counts, kinds={"reference": _TAGS, "prediction": _TAGS}),
        *map(_of, _ON_SETS),
        _of(spec.accuracy, kinds={"universe": Universe()}),
        _of(spec.error, kinds={"universe": Universe()}),
        _of(
            spec.f_measure,
            kinds={"weight": _fractions("a weight", ["1/2", "1/5", "3/4"])},
            applies=is_a_share,
            condition="with a weight from 0 to 1",
        ),
        _of(spec.f_beta, kinds={"beta": _fractions("a rational number", ["1", "2", "1/2"])}),
        *map(_of, spec.READINGS.values()),
        _of(spec.decision),
        _of(spec.alpha_of_true_positives),
    ]
}


def definition_named(name: str) -> Definition:
    key = name.lower().replace("-", "_")
    if key not in DEFINITIONS:
        nearest = get_close_matches(key, DEFINITIONS, n=3, cutoff=0.7)
        names = "the nearest are" if nearest else "give FILE.py:FUNC, or one of"
        raise InputError(
            f"no definition is called {name!r}; {names} {', '.join(nearest or DEFINITIONS)}"
        )
    return DEFINITIONS[key]
