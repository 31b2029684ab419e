"""The commands `roughcut train`, `predict` and `experiment`. They load torch only when run."""

import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from ..core.errors import InputError
from ..core.messages import printable
from ..core.options import Options
from ..core.spelling import flag_of
from ..scoring.progress import Progress
from ..training import require_extra
from ..training.settings import READING, Settings, checked
from .flags import FLAGS
from .results import FILE, FORCE, refusing_bad_input, showing

Command = TypeVar("Command", bound=Callable[..., None])

_POSITIVE = click.IntRange(min=1)
_READING_FLAGS = [flag for flag in FLAGS if flag.name in READING]
_DEVICE = click.Option(
    ["--device"], help="Run on this device, such as cpu or cuda:1.  [default: a GPU, if any]"
)
_LABEL_GAPS = click.Option(
    ["--label-gaps"],
    is_flag=True,
    help="In step 2, label the gaps between step 1's spans too: the paper's rule, read literally.",
)


def _setting(name: str, text: str) -> click.Option:
    default = getattr(Settings, name)
    metavar = {int: "N", float: "NUMBER"}.get(type(default))
    return click.Option(
        [flag_of(name)], default=default, metavar=metavar, help=text, show_default=True
    )


def _precision(default: str) -> click.Option:
    return click.Option(
        ["--precision"],
        type=click.Choice(["auto", "float32", "bfloat16"]),
        default=default,
        show_default=True,
        help="Run the encoder in this precision; auto is bfloat16 where the hardware has it.",
    )


def _output(metavar: str, text: str) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=FILE, required=True, metavar=metavar, help=text)


_FITTING_FLAGS = [
    _setting("encoder", "Start from this encoder: a Hugging Face name, or a folder."),
    _setting("epochs", "Train N times over; keep the best on development data."),
    _setting("learning_rate", "Let the learning rate peak at this."),
    _setting("dropout", "Drop this share, in the encoder and after it."),
    _setting("batch_size", "Take N windows of text in each step."),
    _setting("window", "Cut the text into windows of at most N word pieces."),
    _DEVICE,
    _precision("auto"),
]


@contextmanager
def _running() -> Iterator[Progress]:
    with refusing_bad_input(), showing(progress := Progress()):
        try:
            require_extra()
        except ModuleNotFoundError as error:
            raise InputError(str(error)) from None
        yield progress


def _log(line: str) -> None:
    erasure = "\r\x1b[K" if sys.stderr.isatty() else ""  # Of the line that shows progress.
    click.echo(erasure + printable(line), err=True)


def _reading(flags: dict[str, Any]) -> dict[str, Any]:
    """Takes the flags for reading out of `flags`, and returns those that were given."""
    return {name: value for name in READING if (value := flags.pop(name, None)) not in (None, {})}


@click.command(
    params=[
        *_FITTING_FLAGS,
        _setting("seed", "Seed the weights, the order and the choice of development data."),
        *_READING_FLAGS,
        FORCE,
    ],
    short_help="Train the MINERR paper's model.",
)
@click.argument("corpora", type=FILE, nargs=-1, required=True, metavar="CORPUS...")
@_output("MODEL", "Write the best model so far to this safetensors file, after each epoch.")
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
    default=0.0,
    metavar="WEIGHT",
    help="Add our loss: the expected MINERR, both ways round.",
)
@click.option("--labels", is_flag=True, help="Learn the labels, with no span model.")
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
def train(**flags: Any) -> None:
    """\b
    Example: roughcut train corpus.conll -o spans.safetensors

    Train the MINERR paper's model, on tags or spans.

    Step 1 finds spans whatever their labels, in one corpus or several merged. Step 2, with --spans,
    labels those spans as one corpus does. If it is stopped, the same command goes on from the last
    finished epoch. It needs the extra `train`.

    MODEL holds the weights, the tokenizer and any span model. Its metadata key `roughcut`
    describes it, with format_version 1. An unfinished run is kept in MODEL.checkpoint.
    """
    with _running() as progress:
        from ..training import api

        reading = _reading(flags)
        api.train(**flags, **reading, log=_log, progress=progress)


@click.command(
    params=[_LABEL_GAPS, _DEVICE, _precision("float32"), *_READING_FLAGS],
    short_help="Annotate a corpus with a trained model.",
)
@click.argument("model", type=FILE)
@click.argument("corpus", type=FILE)
@_output("PATH", "Write the predictions here: a file, or a folder if the corpus is one.")
@click.option(
    "--probabilities",
    is_flag=True,
    help="Write JSON Lines with each tag's probability, for `score --threshold` and the like.",
)
def predict(**flags: Any) -> None:
    """\b
    Example: roughcut predict spans.safetensors test.conll -o predicted.conll

    Annotate a corpus with a model from `roughcut train`, in the corpus's own format. It needs no
    labels, and may be plain text (--format text).

    Then run `roughcut score CORPUS PATH` with the same flags for reading, and with --collapse if
    the model finds only spans.

    Plain text gives JSON Lines with a record for each line, or columns or brat if the output ends
    in .conll or .ann. A folder of .txt files gives a brat file for each.

    With --probabilities, a CRF gives marginals. Step 2 takes step 1's spans as decided, and gives
    their words the span's mean, so the likeliest tags can differ from the prediction.
    """
    with _running() as progress:
        from ..training import api

        reading = _reading(flags)
        api.predict(**flags, **reading, log=_log, progress=progress)


def _named(_: click.Context, flag: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for value in values:
        name, _equals, rest = value.partition("=")
        if not (rest and re.fullmatch(r"\w[\w.-]*", name)):
            raise click.BadParameter(f"write {flag.metavar}, with letters and digits for the name")
        if found.setdefault(name, rest) != rest:
            raise click.BadParameter(f"{name} is given twice")
    return found


def _own_reading(text: str) -> dict[str, Any]:
    """The flags in the value of --read."""
    parser = click.Command("--read", params=list(_READING_FLAGS), add_help_option=False)
    try:
        return _reading(parser.make_context("--read", shlex.split(text)).params)
    except (ValueError, click.UsageError) as error:
        raise click.BadParameter(str(error), param_hint="--read") from None


@click.command(
    params=[*_FITTING_FLAGS, _LABEL_GAPS, *_READING_FLAGS],
    short_help="Run the MINERR paper's experiment.",
)
@click.option(
    "--corpus",
    "corpora",
    multiple=True,
    metavar="NAME=PATH",
    callback=_named,
    help="Use this corpus; may be repeated. PATH is a folder that holds train, dev and test; "
    "or TRAIN,DEV,TEST; or documents to be split.",
)
@click.option(
    "--read",
    multiple=True,
    metavar="NAME=FLAGS",
    callback=_named,
    help="Give one corpus its own flags for reading, as in UKP='--cut-at :'.",
)
@click.option("--aurc", metavar="PATH", help="Short for --corpus AURC=PATH.")
@click.option("--cdcp", metavar="PATH", help="Short for --corpus CDCP=PATH.")
@click.option("--arg2020", metavar="PATH", help="Short for --corpus ARG2020=PATH.")
@click.option("--ukp", metavar="PATH", help="Short for --corpus UKP=PATH.")
@click.option(
    "--shuffle-passages",
    is_flag=True,
    help="Split a file that marks no documents, since each of its passages is one.",
)
@_output("FOLDER", "Write results.json, tables.md and the models of step 2's rows here.")
@click.option(
    "--rows",
    multiple=True,
    metavar="A,B",
    help="Run these rows, such as merged-bio-crf,baseline,on-merged-bio-crf; * stands for any "
    "text.  [default: the paper's, and BIO tags without and with our loss]",
)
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
    "weights",
    multiple=True,
    default=[1.0],
    metavar="WEIGHT",
    show_default=True,
    help="Give our loss this weight. If repeated, development data chooses one.",
)
@click.option("--jobs", type=_POSITIVE, default=1, metavar="N", help="Train N models at once.")
def experiment(
    corpora: dict[str, str],
    read: dict[str, str],
    output: Path,
    rows: tuple[str, ...],
    weights: tuple[float, ...],
    **flags: Any,
) -> None:
    """\b
    Example: roughcut experiment --corpus CDCP=cdcp/ -o results

    Run the MINERR paper's Tables 1 and 2, and our loss, on its corpora or on yours.

    If it is stopped, the same command goes on from the last finished run. With no corpus, it
    prints the tables of the results in FOLDER.

    A corpus that is not split is dealt by document, 70, 10 and 20%. AURC's table is split by its
    in-domain file, if that lies beside it. Damaged documents are left out. results.json has
    format_version 2.

    A row of step 1 is `separate` or `merged`, then `-binary` or `-bio`, and then perhaps `-crf`
    and `-our-loss`. Step 2 has `baseline`, `baseline-bio-crf`, and `on-` before any row of step 1,
    which normalises the baseline to its spans. `minerr-loss` and `minerrc-loss` are the same as
    `on-merged-binary-crf`, since their terms change no gradient.
    """
    papers = {name.upper(): flags.pop(name) for name in ("aurc", "cdcp", "arg2020", "ukp")}
    corpora = {name: path for name, path in papers.items() if path} | corpora
    if unknown := read.keys() - corpora.keys():
        raise click.UsageError(f"--read names {min(unknown)}, but no corpus has that name")
    if not corpora and not (output / "results.json").exists():
        raise click.UsageError("give a corpus, as in --corpus CDCP=cdcp/")
    seeds, jobs, label_gaps = flags.pop("seeds"), flags.pop("jobs"), flags.pop("label_gaps")
    shuffled, shared = flags.pop("shuffle_passages"), _reading(flags)
    shared["skip_damaged"] = True
    with _running() as progress:
        from ..training.corpus import require_classes
        from ..training.experiment import Experiment
        from ..training.results import read_results
        from ..training.rows import chosen
        from ..training.running import Run
        from ..training.splits import split_of
        from ..training.tables import tables

        run = Run(flags.pop("device"), flags.pop("precision"), _log, progress)
        settings = checked(**flags)
        tried = sorted({checked(expected_minerr=each).expected_minerr for each in weights})
        wanted = chosen([name for each in rows for name in each.split(",")], len(corpora))
        splits = {}
        for name, path in corpora.items():
            options = Options(**shared | _own_reading(read.get(name, "")))
            splits[name] = split_of(Path(path), options, _log, shuffled=shuffled)
            require_classes(splits[name].train, options)
        if splits:
            output.mkdir(parents=True, exist_ok=True)
            Experiment(splits, settings, output, run, label_gaps).complete(
                wanted, seeds, tried, jobs
            )
        text = tables(read_results(output))
    click.echo(text, nl=False)
