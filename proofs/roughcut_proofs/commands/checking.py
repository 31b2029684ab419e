"""`roughcut check` and `roughcut audit`."""

import json
import sys
from collections.abc import Callable
from functools import reduce
from typing import Any

import click

from roughcut import InputError

from ..checking.options import DIRECTIONS, FORMS, AuditOptions, CheckOptions, Options

Command = Callable[..., None]
STATUS = {"bounded": 0, "refuted": 1, "unknown": 3}


def _shared_options(defaults: Options) -> Callable[[Command], Command]:
    def option(
        name: str, kind: Any, metavar: str | None, help: str
    ) -> Callable[[Command], Command]:
        default = getattr(defaults, name.replace("-", "_"))
        return click.option(
            f"--{name}", type=kind, default=default, metavar=metavar, help=help, show_default=True
        )

    options = [
        option("form", click.Choice(FORMS), None, "How the function takes a segmentation."),
        click.option("--arrays", is_flag=True, help="Pass each segmentation as a numpy array."),
        click.option(
            "--precondition",
            metavar="FILE.py:FUNC",
            help="Try only the inputs for which this function returns True.",
        ),
        option("tolerance", float, "T", "Take numbers within T, absolute or relative, as equal."),
        option("budget", float, "SECONDS", "Stop searching after this long."),
        option("max-tokens", int, "N", "Try all cases up to N tokens or objects."),
        option("max-segments", int, "N", "Explore every path up to N segments a side."),
        option("call-timeout", float, "SECONDS", "Give up on one call after this long."),
        option("seed", int, "N", "Seed the random cases."),
        click.option("--json", "wants_json", is_flag=True, help="Print the result as JSON."),
    ]

    def decorate(command: Command) -> Command:
        for each in reversed(options):
            command = each(command)
        return command

    return decorate


def comparison_options(definitions: str) -> Callable[[Command], Command]:
    """The arguments that `check` and `verify` share."""
    options = [
        click.argument("function", metavar="FILE.py:FUNC"),
        click.option(
            "--against",
            required=True,
            metavar="NAME",
            help=f"A definition ({definitions}), or another FILE.py:FUNC.",
        ),
        click.option(
            "--like", metavar="NAME", help="Give two functions the inputs of this definition."
        ),
        click.option(
            "--store",
            default=CheckOptions.store,
            show_default=True,
            metavar="DIR",
            help="Where counterexamples are kept.",
        ),
        click.option("--no-store", is_flag=True, help="Neither try nor keep counterexamples."),
        _shared_options(CheckOptions()),
    ]
    return lambda command: reduce(lambda inner, each: each(inner), reversed(options), command)


@click.command()
@comparison_options("such as minerr or lower")
def check(function: str, against: str, no_store: bool, wants_json: bool, **options: Any) -> None:
    """Find the smallest input on which a function goes wrong, or say how far it is right."""
    options |= {"store": None} if no_store else {}
    data = report_of(function, against, CheckOptions, options, wants_json)
    sys.exit(STATUS[data["verdict"]])


@click.command()
@click.argument("function", metavar="FILE.py:FUNC")
@click.option(
    "--direction",
    type=click.Choice(DIRECTIONS),
    help="Whether lower (error) or higher (similarity) is better. Guessed if not given.",
)
@click.option(
    "--property",
    "properties",
    multiple=True,
    metavar="FILE.py:FUNC",
    help="Also ask this property of your own. May be given several times.",
)
@_shared_options(AuditOptions())
def audit(function: str, wants_json: bool, **options: Any) -> None:
    """Say which properties a segmentation measure has. Lacking one is no failure."""
    data = report_of(function, None, AuditOptions, options, wants_json)
    is_open = any(each["verdict"] == "unknown" for each in data["properties"])
    sys.exit(STATUS["unknown"] if is_open else 0)


def report_of(
    function: str, against: str | None, kind: type[Options], given: dict[str, Any], wants_json: bool
) -> dict[str, Any]:
    from rich.console import Console
    from rich.text import Text

    from ..checking.supervising import Job, answer

    try:
        precondition, properties = given.pop("precondition"), given.pop("properties", ())
        job = Job(function, against, kind(**given), precondition, properties)
        with Console(stderr=True).status("starting") as status:
            result = answer(job, lambda stage: status.update(Text(stage)))
    except InputError as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)
    click.echo(json.dumps(result.data, indent=2) if wants_json else result.text)
    return result.data
