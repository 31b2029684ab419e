"""The commands `roughcut train`, `predict` and `experiment`. They load torch only when run."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..core.errors import InputError
from ..core.messages import counted, location, printable
from ..core.options import Options
from ..files.writing import require_writable, write_atomically
from .flags import FLAGS
from .results import FILE, FORCE, refusing_bad_input, showing

if TYPE_CHECKING:
    from ..training.fitting import Run

Command = TypeVar("Command", bound=Callable[..., None])

_READING = [
    *("format", "encoding", "skip_damaged", "trust_offsets"),
    *("header", "columns", "token_column", "sentence_column", "delimiter"),
    *("scheme", "repair", "cut_at", "label_map"),
]
_WEIGHT = click.FloatRange(0, 1000)
_POSITIVE = click.IntRange(min=1)
_DEVICE = click.Option(
    ["--device"], help="Run on this device, such as cpu or cuda:1.  [default: a GPU, if any]"
)
_READING_FLAGS = [flag for flag in FLAGS if flag.name in _READING]


def _setting(flag: str, default: Any, kind: Any, text: str) -> click.Option:
    metavar = {int: "N", float: "NUMBER"}.get(type(default))
    return click.Option(
        [flag], default=default, type=kind, metavar=metavar, help=text, show_default=True
    )


def _output(metavar: str, text: str) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=FILE, required=True, metavar=metavar, help=text)


_FITTING_FLAGS = [
    _setting(
        "--encoder",
        "google-bert/bert-base-uncased",
        str,
        "Start from this encoder: a Hugging Face name, or a folder.",
    ),
    _setting("--epochs", 5, _POSITIVE, "Train N times over; keep the best on development data."),
    _setting(
        "--learning-rate",
        3e-5,
        click.FloatRange(0, 1, min_open=True),
        "Let the learning rate peak at this.",
    ),
    _setting(
        "--dropout", 0.1, click.FloatRange(0, 0.9), "Drop this share, in the encoder and after it."
    ),
    _setting("--batch-size", 8, _POSITIVE, "Take N windows of text in each step."),
    _setting(
        "--window",
        256,
        click.IntRange(min=8),
        "Cut the text into windows of at most N word pieces.",
    ),
    _DEVICE,
]


@contextmanager
def _running(device: str | None) -> Iterator["Run"]:
    with refusing_bad_input():
        try:
            from ..training.fitting import Run
            from ..training.tagger import device_named
        except ModuleNotFoundError as error:
            raise InputError(str(error)) from None
        from transformers import logging

        # Its own report would list the pretraining heads, which we mean to drop.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        run = Run(device_named(device), _log)
        with showing(run.progress):
            yield run


def _log(line: str) -> None:
    erasure = "\r\x1b[K" if sys.stderr.isatty() else ""  # Of the line that shows progress.
    click.echo(erasure + printable(line), err=True)


def _options(flags: dict[str, Any]) -> Options:
    """Takes the flags for reading out of `flags`."""
    given = {name: value for name in _READING if (value := flags.pop(name)) is not None}
    return Options(**given)


@click.command(
    params=[*_FITTING_FLAGS, *_READING_FLAGS, FORCE], short_help="Train the MINERR paper's model."
)
@click.argument("corpora", type=FILE, nargs=-1, required=True, metavar="CORPUS...")
@_output("MODEL", "Write the model to this safetensors file.")
@click.option(
    "--dev",
    type=FILE,
    multiple=True,
    metavar="CORPUS",
    help="Choose the best epoch on this data; may be repeated.  [default: a tenth of each corpus]",
)
@click.option(
    "--tags",
    type=click.Choice(["bio", "binary"]),
    default="bio",
    show_default=True,
    help="Learn these tags. The paper's binary ones cannot tell neighbouring spans apart.",
)
@click.option("--crf", is_flag=True, help="Add a linear-chain CRF.")
@click.option(
    "--expected-minerr",
    type=_WEIGHT,
    default=0.0,
    metavar="WEIGHT",
    help="Add our loss: the expected MINERR, both ways round.",
)
@click.option("--labels", "labelled", is_flag=True, help="Learn the labels, with no span model.")
@click.option(
    "--spans",
    type=FILE,
    metavar="MODEL",
    help="Learn the labels, and normalise them to this model's spans.",
)
@click.option(
    "--term",
    type=click.Choice(["minerr", "minerrc"]),
    help="With --spans, add the paper's term. It changes no gradient.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32),
    default=0,
    metavar="N",
    show_default=True,
    help="Seed the weights, the order and the choice of development data.",
)
def train(
    corpora: tuple[Path, ...],
    output: Path,
    dev: tuple[Path, ...],
    spans: Path | None,
    device: str | None,
    force: bool,
    **flags: Any,
) -> None:
    """\b
    Example: roughcut train corpus.conll -o spans.safetensors

    Train the MINERR paper's model, on tags or spans.

    Step 1 finds spans whatever their labels, in one corpus or several merged. Step 2, with --spans,
    labels those spans as one corpus does. It needs the extra `train`.
    """
    if flags["term"] and not spans:
        raise click.UsageError("--term measures step 1's spans, so it needs --spans")
    flags["labelled"] |= spans is not None
    with _running(device) as run:
        from ..training.corpus import held_out, read_corpus
        from ..training.fitting import fit
        from ..training.saving import MODEL, load, save
        from ..training.settings import Settings

        options = _options(flags)
        settings = Settings(**flags)
        training = []
        development = [each for path in dev for each in read_corpus(path, options, _log).passages]
        for corpus in (read_corpus(path, options, _log) for path in corpora):
            own, held = (corpus.passages, []) if dev else held_out(corpus, [0.1], settings.seed)
            training += own
            development += held
        span_model = load(spans, run.device) if spans else None
        if spans and span_model and span_model.description.settings.labelled:
            raise InputError(f"{location(spans)}: --spans takes a span model, and this has labels")
        require_writable(output, [*corpora, *dev, *filter(None, [spans])], MODEL, force=force)
        sizes = f"{counted(len(training), 'passage')}, with {len(development):,} for development"
        _log(f"Training on {sizes}, on {run.device}")
        model = fit(settings, training, development, run, span_model)
        save(model, output)
        _log(f"Wrote the model of epoch {model.description.epoch} to {location(output)}")


@click.command(
    params=[_DEVICE, *_READING_FLAGS], short_help="Annotate a corpus with a trained model."
)
@click.argument("model", type=FILE)
@click.argument("corpus", type=FILE)
@_output("PATH", "Write the predictions here: a file, or a folder if the corpus is one.")
def predict(model: Path, corpus: Path, output: Path, device: str | None, **flags: Any) -> None:
    """\b
    Example: roughcut predict spans.safetensors test.conll -o predicted.conll

    Annotate a corpus with a model from `roughcut train`, in the corpus's own format.

    Then run `roughcut score CORPUS PATH`, with --collapse if the model finds only spans.
    """
    with _running(device) as run:
        from ..training.corpus import read_corpus
        from ..training.predictions import write_predictions
        from ..training.saving import load

        if output.is_file():
            require_writable(output, [model])
        options = _options(flags)
        tagger, read = load(model, run.device), read_corpus(corpus, options, _log)
        for warning in tagger.unseen_labels(read.passages):
            _log(f"Warning: {warning}")
        write_predictions(tagger, read, output, options, run.progress)
        _log(
            f"Wrote predictions for {counted(len(read.passages), 'passage')} to {location(output)}"
        )


@click.command(params=list(_FITTING_FLAGS), short_help="Run the MINERR paper's experiment.")
@click.option(
    "--aurc", type=FILE, metavar="PATH", help="Use AURC: its table, with the sentences filled in."
)
@click.option(
    "--cdcp", type=FILE, metavar="PATH", help="Use CDCP: a folder, perhaps of train, dev and test."
)
@click.option("--arg2020", type=FILE, metavar="PATH", help="Use ARG2020: the folder of its essays.")
@click.option("--ukp", type=FILE, metavar="PATH", help="Use UKP: the folder of its essays.")
@_output("FOLDER", "Write results.json, tables.md and the span models here.")
@click.option(
    "--seeds",
    type=_POSITIVE,
    default=3,
    metavar="N",
    show_default=True,
    help="Run it all N times, with different seeds.",
)
@click.option(
    "--expected-minerr",
    type=_WEIGHT,
    default=1.0,
    metavar="WEIGHT",
    show_default=True,
    help="Give our loss this weight, in the runs that use it.",
)
def experiment(output: Path, seeds: int, device: str | None, **flags: Any) -> None:
    """\b
    Example: roughcut experiment --cdcp cdcp/ -o results

    Run the MINERR paper's Tables 1 and 2, and our loss, on any of its four corpora.

    If it is stopped, the same command goes on from the last finished run.
    """
    given = {name.upper(): flags.pop(name) for name in ("aurc", "cdcp", "arg2020", "ukp")}
    if not any(given.values()):
        raise click.UsageError("give a corpus: --aurc, --cdcp, --arg2020 or --ukp")
    with _running(device) as run:
        from ..training.experiment import Experiment, split_of
        from ..training.settings import Settings
        from ..training.tables import tables

        settings = Settings(**flags, seed=0, labelled=False, tags="bio", crf=False, term=None)
        splits = {name: split_of(path, _log) for name, path in given.items() if path}
        output.mkdir(parents=True, exist_ok=True)
        runs = Experiment(splits, settings, output, run)
        for seed in range(seeds):
            runs.run(seed)
            write_atomically(output / "tables.md", tables(runs.results))
    click.echo(tables(runs.results), nl=False)
