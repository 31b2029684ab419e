"""`train`, `predict` and `load`, which the commands call too."""

import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from ..core.errors import InputError
from ..core.messages import counted, location, quoted
from ..core.options import File, Options
from ..core.spelling import spelt
from ..files.writing import require_writable, write_atomically
from ..scoring.progress import Progress
from . import saving
from .corpus import read_corpus, require_classes
from .fitting import fit
from .predictions import content, files_for, records
from .probabilities import probability_records
from .running import Run
from .settings import READING, SHAPES, checked
from .splits import held_out
from .tagger import Tagger
from .unlabelled import read_to_predict

Corpora: TypeAlias = File | Iterable[Any]
"""A path; records like those of JSON Lines; or a list of corpora."""


def _log(line: str) -> None:
    level = logging.WARNING if line.startswith("Warning") else logging.INFO
    logging.getLogger("roughcut.training").log(level, "%s", line)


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
    log: Callable[[str], None] = _log,
    progress: Progress | None = None,
    **keywords: Any,
) -> Tagger:
    """As `roughcut train`, whose other flags are keywords. It logs to `roughcut.training`."""
    given = {name: keywords.pop(name) for name in SHAPES.keys() & keywords.keys()}
    if isinstance(given.get("encoder"), PathLike):
        given["encoder"] = str(given["encoder"])
    settings = checked(**given | {"labelled": labels or spans is not None})
    options, run = _reading(keywords), Run(device, precision, log, progress or Progress())
    corpora, dev, path = _several(corpora), _several(dev), Path(output) if output else None
    if settings.term and not spans:
        raise InputError(f"{spelt('term')} measures step 1's spans, so it needs {spelt('spans')}")
    training = []
    development = [each for given in dev for each in read_corpus(given, options, log).passages]
    for corpus in (read_corpus(given, options, log) for given in corpora):
        own, held = (corpus.passages, []) if dev else held_out(corpus, [0.1], settings.seed)
        training += own
        development += held
    if settings.labelled:
        require_classes(training, options)
    span_model = _on(run, spans) if spans else None
    if span_model and span_model.description.settings.labelled:
        raise InputError(f"{spelt('spans')} takes a span model, and this has labels")
    if path:
        inputs = [
            Path(each) for each in (*corpora, *dev, spans) if isinstance(each, str | PathLike)
        ]
        require_writable(path, inputs, saving.MODEL, force=force)
    sizes = f"{counted(len(training), 'passage')}, with {len(development):,} for development"
    log(f"Training on {sizes}, on {run.device} in {run.precision}")
    model = fit(settings, training, development, run, span_model, path)
    if path:
        log(f"Wrote the model of epoch {model.description.epoch} to {location(path)}")
    return model


def predict(
    model: File | Tagger,
    corpus: File | Iterable[Any],
    output: File | None = None,
    *,
    probabilities: bool = False,
    label_gaps: bool = False,
    device: str | None = None,
    precision: str = "float32",
    log: Callable[[str], None] = _log,
    progress: Progress | None = None,
    **keywords: Any,
) -> list[dict[str, Any]]:
    """As `roughcut predict`. It returns a record for each passage, as `roughcut.score` takes them.

    `corpus` is a path, or else a list of texts, of lists of words, or of records.
    """
    given = Path(corpus) if isinstance(corpus, str | PathLike) else list(corpus)
    options, run = _reading(keywords), Run(device, precision, log, progress or Progress())
    output = Path(output) if output else None
    if probabilities and label_gaps:
        raise InputError(f"{spelt('label_gaps')} does not apply to {spelt('probabilities')}")
    if output and output.is_file() and not isinstance(model, Tagger):
        require_writable(output, [Path(model)])
    tagger = _on(run, model)
    labels = {tag[2:] for tag in tagger.description.tags[1:]}
    read = read_to_predict(given, None if probabilities else output, labels, options, log)
    for warning in tagger.unseen_labels(read.passages):
        log(f"Warning: {warning}")
    files = files_for(read, output, is_one=probabilities) if output else {}
    if probabilities:
        found = list(probability_records(tagger, read, options, run))
        texts = dict.fromkeys(files, "".join(json.dumps(each) + "\n" for each in found))
    else:
        spans = tagger.predict([each.words for each in read.passages], run, label_gaps=label_gaps)
        spaced = read.format in tagger.description.spaced_formats
        rows = {
            id(each): (each, each.in_own_units(own, spaced=spaced))
            for each, own in zip(read.passages, spans, strict=True)
        }
        found = list(records(list(rows.values()), read, options))
        texts = {
            path: content([rows[id(each)] for each in own], read, options)
            for path, own in files.items()
        }
    for path, text in texts.items():
        write_atomically(path, text.encode(options.encodings[1] or "utf-8", "backslashreplace"))
    if output:
        log(f"Wrote predictions for {counted(len(found), 'passage')} to {location(output)}")
    return found


def load(path: File) -> Tagger:
    """A saved model, so that it is read once for many calls of `predict`."""
    return saving.load(Path(path))


def _reading(keywords: dict[str, Any]) -> Options:
    if unknown := keywords.keys() - set(READING):
        raise TypeError(f"there is no keyword {quoted(min(unknown))}")
    return Options(**keywords)


def _several(corpora: Corpora) -> list[Path | Sequence[Any]]:
    given = [corpora] if isinstance(corpora, str | PathLike) else list(corpora)
    if given and isinstance(given[0], Mapping):
        return [given]
    return [Path(each) if isinstance(each, str | PathLike) else list(each) for each in given]


def _on(run: Run, model: File | Tagger) -> Tagger:
    return (model if isinstance(model, Tagger) else load(model)).on(run.device)
