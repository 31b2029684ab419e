"""The one driver: every format's items go through the same stages to the same metrics."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ..core.errors import InputError
from ..core.items import Dataset, Item
from ..core.messages import counted
from ..core.options import Options
from ..core.spelling import spelt
from ..core.warnings import Warnings, joined
from ..files.source import Source
from ..metrics import METRICS, metric_named
from ..metrics.metric import Metric, Setup
from ..tags.probabilities import RankedSentence
from .batching import unbatched
from .checks import checks, require_most_read, require_one_spelling, unused_labels
from .comparison import Comparison
from .findings import Scores
from .progress import Progress
from .report import Report
from .signature import signature
from .stages import prepared

_APPROXIMATION = re.compile(r"/(?:lower|upper)(?=\.\w+$)")


class _System:
    """One prediction's metrics."""

    def __init__(self, name: str, setup: Setup) -> None:
        self.name, self.setup = name, setup
        self.metrics = {
            key: metric_named(key)(setup)
            for key, applies in METRICS.items()
            if key in setup.dataset.metrics or applies(setup)
        }
        self.checks = [m.check for m in self.metrics.values() if type(m).check is not Metric.check]
        self._units = self._items = 0
        self._samples: dict[str, list[int]] = {"tokens": []}

    def add(self, item: Item) -> None:
        if item.is_ambiguous:
            self.metrics = {key: each for key, each in self.metrics.items() if each.takes_ambiguity}
        if not item.is_scored:
            for metric in self.metrics.values():
                metric.skip(item)
            if self.setup.options.bootstrap:
                names = (name for each in self.metrics.values() for name in each.samples(item))
                self._keep(dict.fromkeys(["tokens", *names], (0,)))
            return
        self._units += item.size
        self._items += item.passages
        whole, passages = [item], list[Item]()
        samples = defaultdict[str, list[int]](list)
        for metric in self.metrics.values():
            if not metric.takes_batches and not passages:
                passages = list(unbatched(whole))
            for each in whole if metric.takes_batches else passages:
                metric.add(each)
                if self.setup.options.bootstrap:
                    for name, counts in metric.samples(each).items():
                        samples[name] += counts
        if self.setup.options.bootstrap:
            sizes = [end - start - 1 for start, end in pairwise(item.starts)]
            self._keep({"tokens": sizes} | samples)

    def _keep(self, samples: Mapping[str, Sequence[int]]) -> None:
        """Until a layer turns rough, both its approximations are the layer."""
        earlier = self._samples
        for name in samples.keys() - earlier.keys():
            crisp = earlier.get(_APPROXIMATION.sub("", name))
            earlier[name] = crisp.copy() if crisp else [0] * len(earlier["tokens"])
        self._samples = {name: earlier[name] for name in samples}
        for name, counts in samples.items():
            self._samples[name] += counts

    def scores(self) -> Scores:
        scores = Scores(self._units, self.setup.dataset.unit, self._items)
        for key, metric in self.metrics.items():
            if (section := metric.result()) is not None:
                scores.sections[key] = section
            scores.layers |= metric.layers()
        return scores

    def samples(self) -> dict[str, list[int]]:
        """Each count by passage."""
        if len(self._samples) == 1:
            raise InputError(
                f"{spelt('bootstrap')} needs passages with one score each, not a range"
            )
        return self._samples


def run(
    format_name: str,
    dataset: Dataset,
    inputs: Sequence[Source],
    options: Options,
    progress: Progress,
) -> Comparison:
    """`inputs` is the reference, each prediction, and last any spans to normalise to."""
    options = options.with_contents(**dataset.implied)
    sides = [each.warnings for each in inputs]
    dataset = replace(dataset, items=progress.counting(dataset.items, lambda item: item.passages))
    dataset, decoders = prepared(dataset, sides, options)

    names = [each.name for each in inputs[1 : len(inputs) - (options.normalise_to is not None)]]
    if len(options.names) not in (0, len(names), options.combine):
        sizes = f"{counted(len(options.names), 'name')} for {counted(len(names), 'system')}"
        raise InputError(f"{spelt('names')} gives {sizes}")
    names = list(options.names or names)
    names = [" + ".join(names)] if options.combine else names
    systems = [
        _System(
            name, Setup(dataset, options, sides[side], decoders[:1] + decoders[side : side + 1])
        )
        for side, name in enumerate(names, 1)
    ]
    _count(dataset.items, systems, sides)

    reports = []
    for side, system in enumerate(systems, 1):
        scores = system.scores()
        shared = [sides[0], *sides[1 + len(systems) :]]
        own = sides if options.combine else [*shared, sides[side]]
        reports.append(_report(format_name, system, scores, own, sides))
    if reports[0].skipped and not any(report.figures.passages for report in reports):
        raise InputError(f"{reports[0].skipped[0]}. No record of {inputs[0].name} is left to score")
    intervals = _intervals(systems, options, progress) if options.bootstrap else {}
    if len(reports) == 1:
        return Comparison([replace(reports[0], bootstrap=intervals)])
    return Comparison(reports, intervals)


def _count(items: Iterable[Item], systems: Sequence[_System], sides: Sequence[Warnings]) -> None:
    has_checks = any(each.checks for each in systems)
    for item in items:
        own = item.by_system() if len(item.predictions) > 1 else (item,)
        if has_checks and item.is_scored:
            try:
                for each in own:
                    _check(each, systems[each.system], sides[1 + each.system])
            except InputError as error:
                sides[0].damaged(error)
                continue
        for each in own:
            systems[each.system].add(each)


def _check(item: Item, system: _System, warnings: Warnings) -> None:
    """If an empty prediction passes where this one fails, the damage is the prediction's."""
    try:
        for check in system.checks:
            check(item)
    except InputError as error:
        item.prediction = item.prediction.emptied()
        item.evidence = {item.system: RankedSentence(item.prediction)}
        for check in system.checks:
            check(item)
        warnings.damaged(error, is_prediction=True)


def _report(
    format_name: str,
    system: _System,
    scores: Scores,
    own: Sequence[Warnings],
    every: Sequence[Warnings],
) -> Report:
    dataset, options, _, decoders = system.setup
    if format_name in ("conll", "jsonl"):
        require_most_read(scores, system.name, own)
    require_one_spelling(scores, system.name, options)
    warnings = [warning for side in own for warning in side.found.values()]
    warnings += [*checks(scores, system.name), *unused_labels(scores, system.name, options)]
    skipped = list(dict.fromkeys(error for side in every for error in side.skipped))
    return Report(
        system.name,
        scores,
        signature(format_name, dataset.choices, [each.scheme for each in decoders], options),
        joined(warnings),
        skipped if options.skip_damaged else None,
        options.reward if options.given & {"beta", "weights", "credit"} else None,
        tuple(options.distance),
    )


def _intervals(systems: Sequence[_System], options: Options, progress: Progress) -> dict[str, Any]:
    from .bootstrap import bootstrap

    names, samples = [each.name for each in systems], [each.samples() for each in systems]
    progress.start(f"of {options.bootstrap:,} resamples")
    return bootstrap(
        names, samples, resamples=options.bootstrap, seed=options.seed, progress=progress.advance
    )
