"""`train`, `predict` and `load`: what the commands do, for a caller in Python."""

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from ..core.errors import InputError
from ..core.messages import counted, location, quoted
from ..core.options import File, Options
from ..core.spelling import spelt
from ..files.writing import require_writable, write_atomically
from . import saving
from .corpus import read_corpus, require_classes
from .fitting import fit
from .predictions import content, files_for, records
from .probabilities import probability_records
from .running import Run, device_named
from .settings import READING, SHAPES, Settings, checked
from .splits import held_out
from .tagger import Tagger
from .unlabelled import read_to_predict

Corpora: TypeAlias = File | Iterable[Any]
"""A path; records like those of JSON Lines; or a list of corpora."""


def train(
    corpora: Corpora,
    output: File | None = None,
    *,
    dev: Corpora = (),
    spans: File | Tagger | None = None,
    labels: bool = False,
    device: str | None = None,
    precision: str = "auto",
    force: bool = False,
    **keywords: Any,
) -> Tagger:
    """As `roughcut train`, whose other flags are keywords. It logs to `roughcut.training`."""
    given = {name: keywords.pop(name) for name in SHAPES.keys() & keywords.keys()}
    if isinstance(given.get("encoder"), PathLike):
        given["encoder"] = str(given["encoder"])
    settings = checked(**given | {"labelled": labels or spans is not None})
    options, run = _reading(keywords), Run(device_named(device), precision, _log)
    inputs = _several(corpora), _several(dev), _path_or(spans)
    return trained(*inputs, _path_or(output), settings, options, run, force=force)


def predict(
    model: File | Tagger,
    corpus: File | Iterable[Any],
    output: File | None = None,
    *,
    probabilities: bool = False,
    label_gaps: bool = False,
    device: str | None = None,
    precision: str = "float32",
    **keywords: Any,
) -> list[dict[str, Any]]:
    """As `roughcut predict`. It returns a record for each passage, as `roughcut.score` takes them.

    `corpus` is a path, or else a list of texts, of lists of words, or of records.
    """
    given = Path(corpus) if isinstance(corpus, str | PathLike) else list(corpus)
    options, run = _reading(keywords), Run(device_named(device), precision, _log)
    paths = _path_or(model), given, _path_or(output)
    return predicted(*paths, options, run, probabilities=probabilities, label_gaps=label_gaps)


def load(path: File) -> Tagger:
    """A saved model, so that it is read once for many calls of `predict`."""
    return saving.load(Path(path))


def trained(
    corpora: Sequence[Path | Sequence[Any]],
    dev: Sequence[Path | Sequence[Any]],
    spans: Path | Tagger | None,
    output: Path | None,
    settings: Settings,
    options: Options,
    run: Run,
    *,
    force: bool,
) -> Tagger:
    if settings.term and not spans:
        raise InputError(f"{spelt('term')} measures step 1's spans, so it needs {spelt('spans')}")
    training = []
    development = [each for given in dev for each in read_corpus(given, options, run.log).passages]
    for corpus in (read_corpus(given, options, run.log) for given in corpora):
        own, held = (corpus.passages, []) if dev else held_out(corpus, [0.1], settings.seed)
        training += own
        development += held
    if settings.labelled:
        require_classes(training, options)
    span_model = saving.load(spans) if isinstance(spans, Path) else spans
    if span_model and span_model.description.settings.labelled:
        raise InputError(f"{spelt('spans')} takes a span model, and this has labels")
    if output:
        inputs = [each for each in (*corpora, *dev, spans) if isinstance(each, Path)]
        require_writable(output, inputs, saving.MODEL, force=force)
    sizes = f"{counted(len(training), 'passage')}, with {len(development):,} for development"
    run.log(f"Training on {sizes}, on {run.device} in {run.precision}")
    model = fit(
        settings, training, development, run, span_model and span_model.on(run.device), output
    )
    if output:
        run.log(f"Wrote the model of epoch {model.description.epoch} to {location(output)}")
    return model


def predicted(
    model: Path | Tagger,
    given: Path | Sequence[Any],
    output: Path | None,
    options: Options,
    run: Run,
    *,
    probabilities: bool,
    label_gaps: bool,
) -> list[dict[str, Any]]:
    if probabilities and label_gaps:
        raise InputError(f"{spelt('label_gaps')} does not apply to {spelt('probabilities')}")
    if output and output.is_file() and isinstance(model, Path):
        require_writable(output, [model])
    tagger = (saving.load(model) if isinstance(model, Path) else model).on(run.device)
    labels = {tag[2:] for tag in tagger.description.tags[1:]}
    corpus = read_to_predict(given, None if probabilities else output, labels, options, run.log)
    for warning in tagger.unseen_labels(corpus.passages):
        run.log(f"Warning: {warning}")
    files = files_for(corpus, output, is_one=probabilities) if output else {}
    if probabilities:
        found = list(probability_records(tagger, corpus, options, run))
        texts = dict.fromkeys(files, "".join(json.dumps(each) + "\n" for each in found))
    else:
        spans = tagger.predict([each.words for each in corpus.passages], run, label_gaps=label_gaps)
        spaced = corpus.format in tagger.description.spaced_formats
        rows = {
            id(each): (each, each.in_own_units(own, spaced=spaced))
            for each, own in zip(corpus.passages, spans, strict=True)
        }
        found = list(records(list(rows.values()), corpus, options))
        texts = {
            path: content([rows[id(each)] for each in own], corpus, options)
            for path, own in files.items()
        }
    for path, text in texts.items():
        write_atomically(path, text.encode(options.encodings[1] or "utf-8", "backslashreplace"))
    if output:
        run.log(f"Wrote predictions for {counted(len(found), 'passage')} to {location(output)}")
    return found


def _reading(keywords: dict[str, Any]) -> Options:
    if unknown := keywords.keys() - set(READING):
        raise TypeError(f"there is no keyword {quoted(min(unknown))}")
    return Options(**keywords)


def _several(corpora: Corpora) -> list[Path | Sequence[Any]]:
    given = [corpora] if isinstance(corpora, str | PathLike) else list(corpora)
    if given and isinstance(given[0], Mapping):
        return [given]
    return [Path(each) if isinstance(each, str | PathLike) else list(each) for each in given]


def _path_or(given: Any) -> Any:
    return Path(given) if isinstance(given, str | PathLike) else given


def _log(line: str) -> None:
    level = logging.WARNING if line.startswith("Warning") else logging.INFO
    logging.getLogger("roughcut.training").log(level, "%s", line)
