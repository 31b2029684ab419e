"""The definitions that a function can be checked against, by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import Enum
from fractions import Fraction
from typing import Any

import roughcut
import roughcut_spec as spec
from roughcut import InputError, sweeps

from .families import PAIR, Family, Instance
from .parameters import BETA, CLASSES, UNIVERSE, WEIGHT, K, answers, labels, segment, subset

Formula = Callable[[spec.Segmentation, spec.Segmentation], int]


class Returns(Enum):
    COUNT = "an integer"
    RATIO = "a number, or None"
    SET = "a set"
    LABELS = "a list of labels"
    ANYTHING = "anything"


@dataclass(frozen=True)
class Definition:
    family: Family
    returns: Returns
    value: Callable[[Instance], Any]
    # For the symbolic search: the spec's text on unknown cuts, or else `value` itself on shadows.
    formula: Formula | None = None
    runs_on_shadows: bool = False
    applies: Callable[[Instance], bool] = lambda _: True


def _pair(instance: Instance) -> tuple[list[int], list[int]]:
    return instance["reference"], instance["prediction"]


def _by_spec(measure: Formula, **limits: Any) -> Definition:
    def value(instance: Instance) -> int:
        return measure(*map(spec.Segmentation, _pair(instance)))

    return Definition(replace(PAIR, **limits), Returns.COUNT, value, measure)


# The spec's minimum over all labellings is out of reach past a few tokens. There the loops of
# `roughcut` stand in for it, which the `impl-` claims prove equal to it for all sizes.
def _minerr(instance: Instance) -> int:
    return roughcut.minerr(*_pair(instance))


def _minerrc(instance: Instance) -> int:
    return sweeps.minerrc_sweep(*_pair(instance))


def _least_error(instance: Instance) -> Fraction:
    return roughcut.min_labelling_error(*_pair(instance), instance["labels"])


def _error(instance: Instance) -> Fraction:
    given = instance["labels"], instance["predicted_labels"]
    return roughcut.labelling_error(*_pair(instance), *given)


def _surplus(instance: Instance) -> int:
    return len(instance["prediction"]) - len(instance["reference"])


def spec_value(name: str, instance: Instance) -> Any:
    value, size = instance[name], instance["size"]
    if name == "classes":
        numbers = {member: n for n, members in enumerate(value) for member in members}
        return spec.Partition(numbers[member] for member in range(size))
    return spec.Subset.of(value, universe=size)


def _on_sets(measure: Callable[..., Any], returns: Returns, *parameters: Any) -> Definition:
    def value(instance: Instance) -> Any:
        sets = [spec_value(p.name, instance) for p in parameters if not p.is_keyword]
        options = {
            name: Fraction(instance[name]) for name in ("weight", "beta") if name in instance
        }
        result = measure(*sets, **options)
        return set(result) if returns is Returns.SET else result

    has_samples = any(parameter.name in ("weight", "beta") for parameter in parameters)
    caveat = "numbered from 0" + ", with classes in order" * (CLASSES in parameters)
    caveat += ", at three values of the option" * has_samples
    enumerated = 4 if len(parameters) > 2 else 5
    return Definition(Family(parameters, "objects", enumerated, caveat=caveat), returns, value)


def _on_answers(measure: Callable[..., Any], *names: str) -> Definition:
    def value(instance: Instance) -> Any:
        rows = ([spec.Subset.of(each, universe=3) for each in instance[name]] for name in names)
        return measure(*map(spec.row_of, rows))

    family = Family(tuple(map(answers, names)), "items", 4 // len(names), caveat="with 3 labels")
    return Definition(family, Returns.RATIO, value)


_RENAMING = "with labels up to renaming"
_LABELLED = Family(
    (*PAIR.parameters, labels("labels", of="reference")), enumerated=5, caveat=_RENAMING
)
_BOTH_LABELLED = Family(
    (*_LABELLED.parameters, labels("predicted_labels", of="prediction")),
    enumerated=4,
    caveat=_RENAMING,
)
_SETS = subset("reference"), subset("prediction")
_RECURSIVE = {"enumerated": 6, "most_segments": 6}

DEFINITIONS: dict[str, Definition] = {
    "minerr": Definition(PAIR, Returns.COUNT, _minerr, spec.minerr),
    "minerrc": Definition(PAIR, Returns.COUNT, _minerrc, runs_on_shadows=True),
    "minerrc_closed": Definition(
        replace(PAIR, caveat="with no more predicted than reference segments"),
        Returns.COUNT,
        _minerrc,
        runs_on_shadows=True,
        applies=lambda instance: _surplus(instance) <= 0,
    ),
    "heaviest_matching": Definition(
        PAIR,
        Returns.COUNT,
        lambda instance: instance["size"] - _minerrc(instance),
        runs_on_shadows=True,
    ),
    "minerrc_ordered": _by_spec(spec.minerrc_ordered, **_RECURSIVE),
    "minerrc_k": Definition(
        Family((*PAIR.parameters, K), enumerated=5, most_segments=6, caveat="with k to 3"),
        Returns.COUNT,
        lambda case: spec.minerrc_k(*map(spec.Segmentation, _pair(case)), k=case["k"]),
    ),
    "algorithm_1": Definition(PAIR, Returns.COUNT, _minerr, spec.algorithm_1),
    "algorithm_2": _by_spec(spec.algorithm_2, **_RECURSIVE),
    "basic_association": replace(
        _by_spec(
            lambda gold, guess: spec.basic_association(gold.segments, guess.segments),
            caveat="with equally many segments",
        ),
        applies=lambda instance: _surplus(instance) == 0,
    ),
    "residual_difference": Definition(
        Family((segment("gold"), segment("guess"))),
        Returns.COUNT,
        lambda case: spec.residual_difference(
            spec.Segment(*case["gold"]), spec.Segment(*case["guess"])
        ),
    ),
    "min_labelling_error": Definition(_LABELLED, Returns.RATIO, _least_error),
    "fewest_mislabelled": Definition(
        _LABELLED, Returns.COUNT, lambda case: int(_least_error(case) * case["size"] / 100)
    ),
    "best_labelling": Definition(
        _LABELLED,
        Returns.LABELS,
        lambda case: roughcut.best_labelling(*_pair(case), case["labels"]),
    ),
    "labelling_error": Definition(_BOTH_LABELLED, Returns.RATIO, _error),
    "labelling_accuracy": Definition(
        _BOTH_LABELLED, Returns.RATIO, lambda case: 100 - _error(case)
    ),
    "mislabelled": Definition(
        _BOTH_LABELLED, Returns.COUNT, lambda case: int(_error(case) * case["size"] / 100)
    ),
    **{
        approximate.__name__: _on_sets(approximate, Returns.SET, CLASSES, subset("target"))
        for approximate in (spec.lower, spec.upper, spec.boundary)
    },
    "alpha": _on_sets(spec.alpha, Returns.RATIO, CLASSES, subset("target")),
    **{
        measure.__name__: _on_sets(measure, Returns.RATIO, *_SETS)
        for measure in (spec.precision, spec.recall, spec.jaccard, spec.f1)
    },
    "accuracy": _on_sets(spec.accuracy, Returns.RATIO, *_SETS, UNIVERSE),
    "error": _on_sets(spec.error, Returns.RATIO, *_SETS, UNIVERSE),
    "f_measure": _on_sets(spec.f_measure, Returns.RATIO, *_SETS, WEIGHT),
    "f_beta": _on_sets(spec.f_beta, Returns.RATIO, *_SETS, BETA),
    **{
        reading.__name__: _on_sets(reading, Returns.RATIO, CLASSES, *_SETS)
        for reading in spec.READINGS.values()
    },
    "decision": _on_answers(spec.decision, "prediction"),
    "alpha_of_true_positives": _on_answers(spec.alpha_of_true_positives, "reference", "prediction"),
}


def definition_named(name: str) -> Definition:
    key = name.lower().replace("-", "_")
    if key not in DEFINITIONS:
        nearest = ", ".join(get_close_matches(key, DEFINITIONS, n=3, cutoff=0))
        raise InputError(f"no definition is called {name!r}; the nearest are {nearest}")
    return DEFINITIONS[key]
