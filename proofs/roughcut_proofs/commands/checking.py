"""`roughcut check`, `roughcut verify` and `roughcut audit`."""

import json
import sys
from collections.abc import Callable
from functools import reduce
from typing import Any

import click

from ..checking.options import DIRECTIONS, FORMS, AuditOptions, CheckOptions, Options, VerifyOptions
from . import INCONCLUSIVE, UNEXPECTED
from .results import input_options, invariant_options, json_option

Command = Callable[..., None]


def _shared_options(defaults: Options) -> Callable[[Command], Command]:
    def option(
        name: str, kind: Any, metavar: str | None, help: str
    ) -> Callable[[Command], Command]:
        default = getattr(defaults, name.replace("-", "_"))
        return click.option(
            f"--{name}", type=kind, default=default, metavar=metavar, help=help, show_default=True
        )

    options = [
        option(
            "form",
            click.Choice(FORMS),
            None,
            "Pass each segmentation in the form that your function takes.",
        ),
        click.option("--arrays", is_flag=True, help="Pass each segmentation as a numpy array."),
        click.option(
            "--precondition",
            metavar="FILE.py:FUNC",
            help="Try only the inputs for which this function returns True.",
        ),
        option(
            "tolerance",
            float,
            "T",
            "Take numbers within T, absolute or relative, as equal, not just rounded floats.",
        ),
        option(
            "budget",
            float,
            "SECONDS",
            "Stop searching after this long; raise it to search further.",
        ),
        option("max-tokens", int, "N", "Try every input of up to N tokens or objects."),
        option("max-segments", int, "N", "Cover up to N segments a side, of any length."),
        option("call-timeout", float, "SECONDS", "Give up on one call after this long."),
        option("seed", int, "N", "Draw other random inputs, with another seed."),
        json_option,
    ]

    return _all_of(options)


def _all_of(options: list[Callable[[Command], Command]]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda inner, each: each(inner), reversed(options), command)


def _comparison_options(command: Command) -> Command:
    """The arguments that `check` and `verify` share."""
    options: list[Callable[[Command], Command]] = [
        click.argument("function", metavar="FILE.py:FUNC"),
        click.option(
            "--against",
            required=True,
            metavar="NAME_OR_ADDRESS",
            help="What it should compute: a definition, such as minerr, pk or spans, or another "
            "function. Either function is FILE.py:FUNC or package.module:FUNC.",
        ),
        input_options,
        click.option(
            "--store",
            default=CheckOptions.store,
            show_default=True,
            metavar="DIR",
            help="Keep counterexamples here, to try them first next time.",
        ),
        click.option("--no-store", is_flag=True, help="Neither try nor keep counterexamples."),
        _shared_options(CheckOptions()),
    ]
    return _all_of(options)(command)


@click.command(short_help="Search for an input that breaks your function.")
@_comparison_options
def check(function: str, **options: Any) -> None:
    """\b
    Example: roughcut check mine.py:my_minerr --against minerr

    Find a small input on which your function goes wrong, or say how far it was found right. It
    takes any Python, numpy included. For a proof, use `roughcut verify`.
    """
    verdict = _report(function, CheckOptions, **options)["verdict"]
    sys.exit({"bounded": 0, "refuted": UNEXPECTED}.get(verdict, INCONCLUSIVE))


@click.command(short_help="Prove that your function computes a definition.")
@_comparison_options
@invariant_options
def verify(function: str, **options: Any) -> None:
    """\b
    Example: roughcut verify mine.py:my_minerr --against minerr

    Prove that a function computes a definition, or the same as another function, for all sizes, or
    find where it goes wrong.

    Exit status: 0 proved, 1 refuted, 3 neither.
    """
    verdict = _report(function, VerifyOptions, **options)["verdict"]
    sys.exit({"proved": 0, "refuted": UNEXPECTED}.get(verdict, INCONCLUSIVE))


@click.command(short_help="Test your measure for the usual properties.")
@click.argument("function", metavar="FILE.py:FUNC")
@click.option(
    "--direction",
    type=click.Choice(DIRECTIONS),
    help="Say whether lower (error) or higher (similarity) is better. Guessed if not given.",
)
@click.option(
    "--property",
    "properties",
    multiple=True,
    metavar="FILE.py:FUNC",
    help="Also ask this property of your own. May be given several times.",
)
@_shared_options(AuditOptions())
def audit(function: str, **options: Any) -> None:
    """\b
    Example: roughcut audit mine.py:my_measure

    Test whether your segmentation measure is symmetric, obeys the triangle inequality, and so on.
    Each answer is a counterexample, or holds up to a printed size. Lacking a property is no
    failure.
    """
    rows = _report(function, AuditOptions, **options)["properties"]
    sys.exit(INCONCLUSIVE if any(row["verdict"] == "unknown" for row in rows) else 0)


def _report(
    function: str, kind: type[Options], *, wants_json: bool, no_store: bool = False, **given: Any
) -> dict[str, Any]:
    from rich.console import Console
    from rich.text import Text

    from ..checking.supervising import Job, answer

    against, precondition = given.pop("against", None), given.pop("precondition")
    properties = given.pop("properties", ())
    given |= {"store": None} if no_store else {}
    job = Job(function, against, kind(**given), precondition, properties)
    with Console(stderr=True).status("starting") as status:
        result = answer(job, lambda stage: status.update(Text(stage)))
    click.echo(json.dumps(result.data, indent=2) if wants_json else result.text)
    return result.data
