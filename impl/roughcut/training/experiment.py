"""The experiments of Guilluy et al., sections 3 and 5, with our loss beside them."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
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
from .rows import Model, Row, slug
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


class Cell(NamedTuple):
    """One result that is asked for, with the trainings that it rests on."""

    row: Row
    corpus: str
    training: Training
    spans: Training | None

    @property
    def key(self) -> tuple[str, str, int, float | None]:
        return self.row.name, self.corpus, self.training.seed, (self.spans or self.training).weight


@dataclass
class Worker:
    """The work of an experiment, which other processes can share."""

    splits: Mapping[str, Split]
    settings: Settings
    folder: Path
    label_gaps: bool
    run: Run

    def train(self, training: Training, is_kept: bool) -> list[Result]:
        row, corpora, seed, weight = training
        settings = replace(self.settings, seed=seed, expected_minerr=weight or 0.0)
        settings = replace(settings, tags=row.tags, crf=row.crf, labelled=row.labelled)
        splits = [self.splits[corpus] for corpus in corpora]
        passages = [each for split in splits for each in split.train]
        development = [each for split in splits for each in split.dev]
        run = replace(self.run, log=lambda line: self.run.log(f"{training}: {line}"))
        model = fit(settings, passages, development, run)
        if is_kept:
            save(model, training.file_in(self.folder))
        results = []
        for corpus, (_, _, test) in zip(corpora, splits, strict=True):
            found = model.predict([each.words for each in test], run)
            scores = figures(test, found, labelled=row.labelled)
            about = model.description.epoch, model.description.development_score
            results.append(Result(row.name, corpus, seed, scores, *about, weight))
        return results

    def normalise(self, training: Training, rows: Mapping[Training, str]) -> list[Result]:
        """The labels of one model, on the spans of each row's own."""
        [corpus], model = training.corpora, self._loaded(training)
        test = self.splits[corpus].test
        words = [each.words for each in test]
        labelled, results = model.predict(words, self.run), []
        for spans, name in rows.items():
            found = self._loaded(spans).predict(words, self.run)
            rule = partial(normalised, label_gaps=self.label_gaps)
            scores = figures(test, list(map(rule, labelled, found, map(len, words))), labelled=True)
            about = model.description.epoch, model.description.development_score
            results.append(Result(name, corpus, training.seed, scores, *about, spans.weight))
        return results

    def _loaded(self, training: Training) -> Tagger:
        return load(training.file_in(self.folder)).on(self.run.device)


class Experiment:
    """Records each run as it ends, so that the same command goes on from where it was stopped."""

    def __init__(self, worker: Worker) -> None:
        data = {name: str(split) for name, split in worker.splits.items()}
        self.results = Results(VERSION, worker.settings, data, label_gaps=worker.label_gaps)
        if (file := worker.folder / FILE_NAME).exists():
            self.results = saved = read_results(worker.folder)
            is_same = (saved.settings, saved.data) == (worker.settings, data)
            if not is_same or worker.label_gaps > saved.label_gaps:
                cause = "it is from other settings or data; give another folder"
                raise InputError(f"{location(file)}: {cause}")
        self._worker = replace(worker, label_gaps=self.results.label_gaps)

    def run(self, rows: Sequence[Row], seeds: int, weights: Sequence[float], jobs: int) -> None:
        worker = self._worker
        asked = list(self._cells(rows, seeds, weights))
        self._copy(asked)
        recorded = self._recorded()
        missing = [cell for cell in asked if cell.key not in recorded]
        kept = {each for cell in missing if cell.spans for each in (cell.training, cell.spans)}
        wanted = [each for cell in missing for each in (cell.training, cell.spans) if each]
        trainings = [
            each
            for each in dict.fromkeys(wanted)
            if (each.model.name, each.corpora[0], each.seed, each.weight) not in recorded
            or (each in kept and not each.file_in(worker.folder).exists())
        ]
        if jobs > 1:  # The longest first, so that the processes end together.
            trainings.sort(
                key=lambda each: (each.model.our_loss, len(each.corpora), each.model.crf),
                reverse=True,
            )
        self._do("trainings", [partial(worker.train, t, t in kept) for t in trainings], jobs)

        by_labels: dict[Training, dict[Training, str]] = {}
        for row, _, training, spans in missing:
            if spans:
                by_labels.setdefault(training, {})[spans] = row.equal_to or row.name
        tasks = [partial(worker.normalise, *each) for each in by_labels.items()]
        self._do("label models normalised", tasks, jobs)
        self._copy(asked)
        for corpus, split in worker.splits.items():
            trivial = product(baselines(split), range(seeds))
            self._record(Result(name, corpus, seed, scores) for (name, scores), seed in trivial)

    def _cells(self, rows: Sequence[Row], seeds: int, weights: Sequence[float]) -> Iterator[Cell]:
        names = tuple(self._worker.splits)
        for seed, row, corpus in product(range(seeds), rows, names):
            for weight in weights if (row.spans or row.model).our_loss else [None]:
                own, *spans = (
                    Training(
                        model,
                        names if model.merged else (corpus,),
                        seed,
                        weight if model.our_loss else None,
                    )
                    for model in filter(None, (row.model, row.spans))
                )
                yield Cell(row, corpus, own, spans[0] if spans else None)

    def _copy(self, cells: Sequence[Cell]) -> None:
        """A row that is proved equal to another takes that one's results."""
        recorded = self._recorded()
        originals = ((cell, recorded.get((cell.row.equal_to, *cell.key[1:]))) for cell in cells)
        self._record(replace(each, model=cell.row.name) for cell, each in originals if each)

    def _do(self, noun: str, tasks: Sequence[Callable[[], list[Result]]], jobs: int) -> None:
        countdown, progress = Countdown(len(tasks)), self._worker.run.progress
        progress.start(noun := f"of {len(tasks)} {noun}")
        pool = Parallel(jobs, return_as="generator_unordered", batch_size=1)
        for done, (results, seconds) in enumerate(pool(map(delayed(_timed), tasks)), 1):
            self.results.cpu_seconds += seconds
            self._record(results)
            countdown.advance()
            progress.noun, progress.done = noun, done
            self._worker.run.log(f"{done} {noun}; {countdown}")

    def _recorded(self) -> dict[tuple[object, ...], Result]:
        return {(r.model, r.corpus, r.seed, r.weight): r for r in self.results.results}

    def _record(self, results: Iterable[Result]) -> None:
        recorded = self._recorded()
        new = [r for r in results if (r.model, r.corpus, r.seed, r.weight) not in recorded]
        if new:  # So a run that fails at once leaves no settings to clash with.
            self.results.results += new
            self.results.write(self._worker.folder)
            write_atomically(self._worker.folder / "tables.md", tables(self.results))


def _timed(task: Callable[[], list[Result]]) -> tuple[list[Result], float]:
    start = time.process_time()
    return task(), time.process_time() - start
