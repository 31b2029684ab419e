"""The experiments of Guilluy et al., sections 3 and 5, with our loss beside them."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from joblib import Parallel, delayed

from ..core.errors import InputError
from ..core.messages import location
from ..files.writing import write_atomically
from ..measures.labelling import normalised
from .baselines import baselines
from .figures import figures
from .fitting import fit
from .results import FILE_NAME, VERSION, Result, Results, read_results
from .rows import ROWS, Model, Row, slug
from .running import Countdown, Run
from .saving import load, save
from .settings import Settings
from .splits import Split
from .tables import tables
from .tagger import Tagger


class Training(NamedTuple):
    model: Model
    corpora: tuple[str, ...]
    seed: int
    weight: float | None

    def __str__(self) -> str:
        weight = "" if self.weight is None else f", weight {self.weight:g}"
        return f"{self.model.name}: {' + '.join(self.corpora)}, seed {self.seed}{weight}"

    def file_in(self, folder: Path) -> Path:
        corpora = () if self.model.merged else self.corpora
        weight = () if self.weight is None else (f"weight-{self.weight:g}",)
        name = "-".join([slug(self.model.name), *corpora, *weight, str(self.seed)])
        return folder / f"{name}.safetensors"


class Experiment:
    """Records each run as it ends, so that the same command goes on from where it was stopped."""

    def __init__(
        self,
        splits: Mapping[str, Split],
        settings: Settings,
        folder: Path,
        run: Run,
        label_gaps: bool,
    ) -> None:
        self._splits, self._folder, self._run = splits, folder, run
        data = {name: str(split) for name, split in splits.items()}
        self._saved = Results(VERSION, settings, data, label_gaps=label_gaps)
        if (file := folder / FILE_NAME).exists():
            self._saved = saved = read_results(folder)
            if (saved.settings, saved.data) != (settings, data) or label_gaps > saved.label_gaps:
                cause = "it is from other settings or data; give another folder"
                raise InputError(f"{location(file)}: {cause}")

    def complete(
        self, rows: Sequence[Row], seeds: int, weights: Sequence[float], jobs: int
    ) -> None:
        self._rows = rows
        self._record(self._saved.results)
        recorded, names = {each.key for each in self._saved.results}, tuple(self._splits)
        wanted: list[Training] = []
        # For each label model, the row that puts it on the spans of each model of step 1.
        normalising = defaultdict[Training, dict[Training, str]](dict)
        for seed, row, corpus in product(range(seeds), rows, names):
            for weight in weights if (row.spans or row.model).our_loss else [None]:
                if (row.name, corpus, seed, weight) in recorded:
                    continue
                own, *spans = (
                    Training(
                        each,
                        names if each.merged else (corpus,),
                        seed,
                        weight if each.our_loss else None,
                    )
                    for each in filter(None, (row.model, row.spans))
                )
                wanted += [own, *spans]
                for each in spans:
                    normalising[own][each] = row.name
        kept = {each for own, spans in normalising.items() for each in (own, *spans)}
        trainings = [
            each
            for each in dict.fromkeys(wanted)
            if (each.model.name, each.corpora[0], each.seed, each.weight) not in recorded
            or (each in kept and not each.file_in(self._folder).exists())
        ]
        if jobs > 1:  # The longest first, so that the processes end together.
            trainings.sort(
                key=lambda t: (t.model.our_loss, len(t.corpora), t.model.crf), reverse=True
            )
        self._do("trainings", [partial(self._train, t, t in kept) for t in trainings], jobs)
        tasks = [partial(self._normalise, *each) for each in normalising.items()]
        self._do("label models normalised", tasks, jobs)
        for corpus, split in self._splits.items():
            trivial = product(baselines(split), range(seeds))
            self._record(Result(name, corpus, seed, scores) for (name, scores), seed in trivial)

    def _train(self, training: Training, is_kept: bool) -> Iterator[Result]:
        row, corpora, seed, weight = training
        settings = replace(self._saved.settings, seed=seed, expected_minerr=weight or 0.0)
        settings = replace(settings, tags=row.tags, crf=row.crf, labelled=row.labelled)
        splits = [self._splits[corpus] for corpus in corpora]
        passages = [each for split in splits for each in split.train]
        development = [each for split in splits for each in split.dev]
        run = replace(self._run, log=lambda line: self._run.log(f"{training}: {line}"))
        model = fit(settings, passages, development, run)
        if is_kept:
            save(model, training.file_in(self._folder))
        about = model.description.epoch, model.description.development_score
        for corpus, (_, _, test) in zip(corpora, splits, strict=True):
            found = model.predict([each.words for each in test], run)
            scores = figures(test, found, labelled=row.labelled)
            yield Result(row.name, corpus, seed, scores, *about, weight)

    def _normalise(self, training: Training, rows: Mapping[Training, str]) -> Iterator[Result]:
        [corpus], model = training.corpora, self._loaded(training)
        test = self._splits[corpus].test
        words = [each.words for each in test]
        labelled = model.predict(words, self._run)
        about = model.description.epoch, model.description.development_score
        rule = partial(normalised, label_gaps=self._saved.label_gaps)
        for spans, name in rows.items():
            found = self._loaded(spans).predict(words, self._run)
            scores = figures(test, list(map(rule, labelled, found, map(len, words))), labelled=True)
            yield Result(name, corpus, training.seed, scores, *about, spans.weight)

    def _loaded(self, training: Training) -> Tagger:
        return load(training.file_in(self._folder)).on(self._run.device)

    def _do(self, noun: str, tasks: Sequence[Callable[[], Iterable[Result]]], jobs: int) -> None:
        countdown, progress = Countdown(len(tasks)), self._run.progress
        progress.start(noun := f"of {len(tasks)} {noun}")
        pool = Parallel(jobs, return_as="generator_unordered", batch_size=1)
        for done, (results, seconds) in enumerate(pool(map(delayed(_timed), tasks)), 1):
            self._saved.cpu_seconds += seconds
            self._record(results)
            countdown.advance()
            progress.noun, progress.done = noun, done
            self._run.log(f"{done} {noun}; {countdown}")

    def _record(self, results: Iterable[Result]) -> None:
        """A row that is asked for takes the results of any other that has its models."""
        recorded = {each.key: each for each in self._saved.results}
        for result in results:
            own = ROWS.get(slug(result.model))
            twins = (row.name for row in self._rows if own and row[1:] == own[1:])
            for each in (replace(result, model=name) for name in (result.model, *twins)):
                recorded.setdefault(each.key, each)
        # So a run that fails at once leaves no settings to clash with.
        if len(recorded) > len(self._saved.results):
            self._saved.results = list(recorded.values())
            self._saved.write(self._folder)
            write_atomically(self._folder / "tables.md", tables(self._saved))


def _timed(task: Callable[[], Iterable[Result]]) -> tuple[list[Result], float]:
    start = time.process_time()
    return list(task()), time.process_time() - start
