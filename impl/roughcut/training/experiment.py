"""The experiments of Guilluy et al., sections 3 and 5, with our loss beside them."""

import csv
import hashlib
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ..core.errors import InputError
from ..core.messages import location
from ..core.options import Options
from ..core.spans import Span
from ..files.source import Source
from ..files.writing import write_atomically
from ..formats.aurc_table import HASH
from .corpus import Passage, held_out, read_corpus
from .figures import figures
from .fitting import Run, fit
from .saving import load, save
from .settings import Settings
from .tagger import Tagger

VERSION = 1
SPLIT_SEED = 0

EVERYTHING, COMMONEST = "Everything is an argument", "Everything has the commonest label"
PAPERS_SPANS = "Merged, binary, CRF"

_BINARY, _BIO = {"tags": "binary", "expected_minerr": 0.0}, {"expected_minerr": 0.0}
SPAN_MODELS: dict[str, Mapping[str, Any]] = {
    "Separate, binary": _BINARY,
    "Separate, binary, CRF": _BINARY | {"crf": True},
    "Merged, binary": _BINARY,
    "Merged, binary, CRF": _BINARY | {"crf": True},
    "Merged, BIO": _BIO,
    "Merged, BIO, CRF": _BIO | {"crf": True},
    "Merged, BIO, our loss": {},
    "Merged, BIO, CRF, our loss": {"crf": True},
}
"""Table 1's grid, then BIO tags without and with our loss, by how their settings differ."""

LABEL_MODELS = {"Baseline": None, "MINERR loss": "minerr", "MINERRC loss": "minerrc"}
"""Table 2's rows. All but the baseline are normalised to `PAPERS_SPANS`."""

NORMALISED = {
    f"Baseline, on the spans of: {name}": name
    for name in (PAPERS_SPANS, "Merged, BIO, CRF", "Merged, BIO, CRF, our loss")
}
"""These need no training, and tell the effect of normalising from that of the term."""


class Split(NamedTuple):
    train: list[Passage]
    dev: list[Passage]
    test: list[Passage]


@dataclass
class Result:
    model: str
    corpus: str
    seed: int
    test: dict[str, float]
    epoch: int = 0
    development_score: float = 0.0


@dataclass
class Results:
    """What results.json holds."""

    format_version: int
    settings: Settings
    data: dict[str, str]
    """For each corpus, the size of each part and a digest of them all."""

    results: list[Result] = field(default_factory=list)
    cpu_seconds: float = 0.0


def split_of(path: Path, log: Callable[[str], None]) -> Split:
    """The corpus's own parts if it has them, and else 70, 10 and 20% of its passages."""
    read = partial(read_corpus, options=Options(skip_damaged=True), log=log)
    if (path / "train").is_dir() and (path / "test").is_dir():
        training, test = read(path / "train"), read(path / "test").passages
        if (path / "dev").is_dir():
            return Split(training.passages, read(path / "dev").passages, test)
        rest, held = held_out(training, [0.1], SPLIT_SEED)
        return Split(rest, held, test)
    path = table if (table := path / "AURC_DATA.tsv").is_file() else path
    corpus = read(path)
    if corpus.format != "aurc" or not (parts := path.with_name("AURC_DOMAIN_SPLITS.tsv")).is_file():
        return Split(*held_out(corpus, [0.1, 0.2], SPLIT_SEED))
    rows = csv.DictReader(Source(parts).text().splitlines(), delimiter="\t", restval="")
    part_of = {row.get(HASH): row.get("In-Domain", "").lower() for row in rows}
    usable = [each for each in corpus.passages if each.words]
    split = Split(*([p for p in usable if part_of.get(p.item.name) == n] for n in Split._fields))
    if not all(split):
        raise InputError(f"{location(parts)}: In-Domain leaves Train, Dev or Test with no sentence")
    return split


class Experiment:
    """Records each run as it ends, so that the same command goes on from where it was stopped."""

    def __init__(
        self, splits: Mapping[str, Split], settings: Settings, folder: Path, run: Run
    ) -> None:
        self._splits, self._settings, self._folder, self._run = splits, settings, folder, run
        self._file, self._clock = folder / "results.json", 0.0
        self.results = Results(VERSION, settings, {n: _described(s) for n, s in splits.items()})
        if self._file.exists():
            try:
                saved = msgspec.json.decode(self._file.read_bytes(), type=Results)
            except msgspec.DecodeError as error:
                raise InputError(f"{location(self._file)}: {error}") from None
            if replace(saved, results=[], cpu_seconds=0.0) != self.results:
                cause = "it is from other settings or data; give another folder"
                raise InputError(f"{location(self._file)}: {cause}")
            self.results = saved

    def run(self, seed: int) -> None:
        settings = replace(self._settings, seed=seed)
        self._clock = time.process_time()
        for name, changes in SPAN_MODELS.items():
            is_merged = name.startswith("Merged")
            for corpora in [list(self._splits)] if is_merged else [[c] for c in self._splits]:
                if not self._has(name, corpora[-1], seed):
                    model = self._fit(name, replace(settings, **changes), corpora)
                    if name in NORMALISED.values():
                        save(model, self._model_file(name, seed))
                    self._record(self._tested(name, corpus, model) for corpus in corpora)
        settings = replace(settings, labelled=True, tags="binary", expected_minerr=0.0)
        for corpus, (name, term) in product(self._splits, LABEL_MODELS.items()):
            if self._has(name, corpus, seed):
                continue
            spans = self._span_model(PAPERS_SPANS, seed) if term else None
            model = self._fit(name, replace(settings, term=term), [corpus], spans)  # type: ignore[arg-type]
            results = [self._tested(name, corpus, model)]
            if not term:
                results += _baselines(corpus, self._splits[corpus], seed)
                for other, span_model in NORMALISED.items():
                    model.span_model = self._span_model(span_model, seed)
                    results.append(self._tested(other, corpus, model))
            self._record(results)

    def _fit(
        self, name: str, settings: Settings, corpora: Sequence[str], spans: Tagger | None = None
    ) -> Tagger:
        self._run.log(f"{name}: {' + '.join(corpora)}, seed {settings.seed}")
        training = [each for corpus in corpora for each in self._splits[corpus].train]
        development = [each for corpus in corpora for each in self._splits[corpus].dev]
        return fit(settings, training, development, self._run, spans)

    def _tested(self, name: str, corpus: str, model: Tagger) -> Result:
        test, about = self._splits[corpus].test, model.description
        found = model.predict([each.words for each in test])
        scores = figures(test, found, labelled=about.settings.labelled)
        return Result(
            name, corpus, about.settings.seed, scores, about.epoch, about.development_score
        )

    def _has(self, *key: object) -> bool:
        return any((each.model, each.corpus, each.seed) == key for each in self.results.results)

    def _record(self, results: Iterable[Result]) -> None:
        self.results.results += results
        before, self._clock = self._clock, time.process_time()
        self.results.cpu_seconds += self._clock - before
        content = msgspec.json.format(msgspec.json.encode(self.results))
        write_atomically(self._file, content)

    def _model_file(self, name: str, seed: int) -> Path:
        return (
            self._folder / f"{'-'.join(name.lower().replace(',', '').split())}-{seed}.safetensors"
        )

    def _span_model(self, name: str, seed: int) -> Tagger:
        return load(self._model_file(name, seed), self._run.device)


def _baselines(corpus: str, split: Split, seed: int) -> list[Result]:
    """One span over each whole passage."""
    sizes: Counter[str] = Counter()
    for start, end, label, _ in (span for each in split.train for span in each.spans):
        sizes[label] += end - start
    [(commonest, _)] = sizes.most_common(1)
    whole = [[Span(0, len(each.words), commonest)] for each in split.test]
    return [
        Result(name, corpus, seed, figures(split.test, whole, labelled=name == COMMONEST))
        for name in (EVERYTHING, COMMONEST)
    ]


def _described(split: Split) -> str:
    content = msgspec.json.encode([[(each.words, each.spans) for each in part] for part in split])
    sizes = ", ".join(f"{len(part):,} {name}" for name, part in split._asdict().items())
    return f"{sizes}; digest {hashlib.sha256(content).hexdigest()[:8]}"
