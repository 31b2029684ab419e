"""What the commands on claims share: their options, deciding, and the exit status."""

import ast
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import reduce, wraps
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..checking.options import FORMS
from . import INCONCLUSIVE, UNEXPECTED

if TYPE_CHECKING:
    from ..deciding import Result
    from ..verifier.claim import Claim

T = TypeVar("T")

Command = Callable[..., None]


class FunctionAddress(str):
    """`FILE.py:FUNC` among the claims of a command line, with what is to be proved of it.

    With nothing to be proved against, it is a measure, whose claims are its cells of the table.
    """

    against: str | None
    direction: str | None
    form: str
    tags: str | None
    types: str | None
    well_formed: bool
    set: dict[str, Any] | None
    like: str | None
    precondition: str | None
    invariants: tuple[str, ...]
    rounds_left: tuple[str, ...]


direction_option = click.option(
    "--direction",
    type=click.Choice(["error", "similarity"]),
    help="Say whether lower or higher is better for your measures.  [default: guessed]",
)


def invariant_options(command: Command) -> Command:
    advice = {
        ("--rounds-left", "rounds_left"): "Help the proof with a number that each round lowers.",
        ("--invariant", "invariants"): "Help the proof with a fact that each round keeps true.",
    }
    for names, help in advice.items():
        command = click.option(*names, multiple=True, metavar="EXPRESSION", help=help)(command)
    return command


def _settings(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> Any:
    settings = {}
    for text in texts:
        name, _equals, value = text.partition("=")
        if not (name.isidentifier() and value) or name in settings:
            raise click.BadParameter(f"{text!r} must be NAME=VALUE, with each name given once")
        settings[name] = value
        with suppress(ValueError, SyntaxError, TypeError):  # Anything but a literal is a string.
            settings[name] = ast.literal_eval(value)
    return settings or None


def input_options(command: Command) -> Command:
    """What two functions that are compared take."""
    options = [
        click.option(
            "--tags",
            metavar="SCHEME",
            help="Pass lists of tags, in IO, IOB1, IOB2, IOE1, IOE2, IOBES or BILOU.",
        ),
        click.option("--types", metavar="A,B", help="The tags' types, if not LOC,ORG,ORG-LOC."),
        click.option("--well-formed", is_flag=True, help="Leave out ill-formed tag sequences."),
        click.option(
            "--set",
            multiple=True,
            callback=_settings,
            metavar="NAME=VALUE",
            help="Fix a parameter, as in k=2. May be given several times.",
        ),
        click.option(
            "--like",
            metavar="NAME",
            help="When comparing two functions, give them the inputs of this definition.",
        ),
    ]
    return reduce(lambda inner, each: each(inner), reversed(options), command)


def claims_argument(name: str, **settings: Any) -> Callable[[Command], Command]:
    """Claims by id or by file, as functions to be proved against a definition, or as cells."""

    def decorate(command: Command) -> Command:
        @click.argument(name, nargs=-1, **settings)
        @click.option(
            "--against",
            metavar="NAME_OR_ADDRESS",
            help="Make the claim that FILE.py:FUNC computes this definition, or this function.",
        )
        @click.option(
            "--form",
            type=click.Choice(FORMS),
            default="cuts",
            help="Say how FILE.py:FUNC takes a segmentation.  [default: cuts]",
        )
        @click.option(
            "--precondition",
            metavar="FILE.py:FUNC",
            help="Make that claim only of the inputs for which this function returns True.",
        )
        @input_options
        @invariant_options
        @direction_option
        @wraps(command)
        def with_functions(**given: Any) -> None:
            wishes = {key: given.pop(key) for key in FunctionAddress.__annotations__}
            is_function = {
                each: bool(re.search(r":[\w.]+$", each)) and not each.endswith(".py")
                for each in given[name]
            }
            has_functions = any(is_function.values())
            has_cells = any(each.startswith("table-") for each in given[name])
            has_measures = has_functions and has_cells and not wishes["against"]
            if has_functions != bool(wishes["against"]) and not has_measures:
                raise click.UsageError(
                    "FILE.py:FUNC and --against NAME go together, unless the function is a "
                    "measure and you name one of its cells, such as table-FUNC-symmetric"
                )
            if wishes["precondition"] and not wishes["against"]:
                raise click.UsageError("--precondition goes with --against; in a claim, use assume")
            if wishes["direction"] and not has_measures:
                raise click.UsageError("--direction is for the cells of a measure FILE.py:FUNC")
            given[name] = tuple(
                FunctionAddress(each) if is_function[each] else each for each in given[name]
            )
            for each in given[name]:
                if isinstance(each, FunctionAddress):
                    vars(each).update(wishes)
            command(**given)

        return with_functions

    return decorate


any_claims = claims_argument("ids", metavar="[FILE.py[:FUNC]] [ID]...")
some_claims = claims_argument("ids", required=True, metavar="[FILE.py[:FUNC]] ID...")
json_option = click.option("--json", "wants_json", is_flag=True, help="Print the result as JSON.")
depth_option = click.option(
    "--depth",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Search N sizes further for counterexamples. The time grows steeply.",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Work in N processes. The output is the same.  [default: one for each core]",
)


def selected(arguments: tuple[str, ...]) -> "list[Claim]":
    from .selection import chosen

    with redirect_stdout(sys.stderr):  # Importing a user's file may print.
        return chosen(arguments)


def decided(arguments: tuple[str, ...], depth: int, jobs: int | None = 1) -> "list[Result]":
    from ..publishing.dispatch import decide_all

    return answered(decide_all(_selection(arguments), depth=depth, jobs=jobs))


def summarised(
    arguments: tuple[str, ...], depth: int, jobs: int | None, summary: "Callable[[Result], T]"
) -> "tuple[list[Result], list[T]]":
    """The results, and what `summary` made of each in the process that holds its theorems."""
    from ..publishing.dispatch import summarise_all

    pairs = summarise_all(_selection(arguments), summary, depth=depth, jobs=jobs)
    return answered([result for result, _ in pairs]), [made for _, made in pairs]


def answered(results: "list[Result]") -> "list[Result]":
    """A cell of a user's measure is a question, so any answer to it is as expected."""
    from ..publishing.citing.citations import is_citable

    for result in results:
        if result.claim.cell and result.claim.origin == "user" and is_citable(result):
            result.claim.expected = result.verdict
    return results


def _selection(arguments: tuple[str, ...]) -> "Callable[[], list[Claim]]":
    from .selection import Chosen

    selection = Chosen.as_of_now(arguments)
    with redirect_stdout(sys.stderr):  # Importing a user's file may print, the first time.
        selection()
    return selection


def established(results: "list[Result]", purpose: str) -> "list[Result]":
    """Go on only if every claim has a verdict that shows something."""
    from ..publishing.citing.citations import is_citable

    if not all(map(is_citable, results)):
        why = "a claim has no proof, no bounded check and no counterexample to replay"
        click.echo(f"Nothing was {purpose}, since {why}.", err=True)
        finish(results)
    return results


def finish(results: "list[Result]") -> None:
    for result in results:
        if not result.is_expected:
            surprise = f"{result.verdict}, expected {result.claim.expected}"
            click.echo(f"{result.claim.id}: {surprise}. {result.problem}".strip(), err=True)
        if result.claim.comparison and result.verdict == "unknown":
            click.echo("`roughcut verify` searches further, and says what is missing.", err=True)
    sys.exit(status(results))


def status(results: "list[Result]") -> int:
    surprises = [result for result in results if not result.is_expected]
    if any(not result.is_inconclusive for result in surprises):
        return UNEXPECTED
    return INCONCLUSIVE if surprises else 0
