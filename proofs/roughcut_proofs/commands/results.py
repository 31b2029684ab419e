"""What the commands on claims share: their options, deciding, and the exit status."""

import io
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

import click

from roughcut import InputError

from ..workers import cores, in_parallel, tracked

if TYPE_CHECKING:
    from ..verifier.claim import Claim, Verdict
    from ..verifier.deciding import Result

T = TypeVar("T")
UNEXPECTED, BAD_INPUT, INCONCLUSIVE, INTERRUPTED = 1, 2, 3, 130

any_claims = click.argument("ids", nargs=-1, metavar="[FILE.py] [ID]...")
some_claims = click.argument("ids", nargs=-1, required=True, metavar="[FILE.py] ID...")
json_option = click.option("--json", "wants_json", is_flag=True, help="Print the result as JSON.")
depth_option = click.option(
    "--depth",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Raise every bound of enumeration and search by N. Time grows steeply.",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Work in N processes. The output is the same.  [default: one for each core]",
)


@dataclass(frozen=True)
class Outcome:
    """What the exit status needs of a result that was reached in another process."""

    claim: "Claim"
    verdict: "Verdict"
    problem: str
    is_inconclusive: bool

    @property
    def is_expected(self) -> bool:
        return self.verdict is self.claim.expected


Decided = TypeVar("Decided", bound="Result | Outcome")


def selected(arguments: tuple[str, ...]) -> "list[Claim]":
    from .selection import chosen

    with redirect_stdout(sys.stderr):  # Importing a user's file may print.
        return chosen(arguments)


def decided(arguments: tuple[str, ...], depth: int) -> "list[Result]":
    from ..verifier.deciding import decide

    return [decide(claim, depth=depth) for claim in tracked(selected(arguments), "Deciding")]


def summarised(
    arguments: tuple[str, ...], depth: int, jobs: int | None, summary: "Callable[[Result], T]"
) -> tuple[list[Outcome], list[T]]:
    """Decide claims on every core. A result cannot leave its process, so `summary` is made there.

    It must be a function of a module, and return plain data.
    """
    claims = selected(arguments)
    if len(claims) == 1 or (jobs or cores()) == 1:
        answers = [_answer(claim, depth, summary) for claim in tracked(claims, "Deciding")]
    else:
        task = partial(_answer_in_worker, arguments, depth, summary)
        ids = [claim.id for claim in claims]
        answers = in_parallel(task, ids, jobs=jobs, description="Deciding")
    outcomes = [Outcome(claim, *each) for claim, (each, _) in zip(claims, answers, strict=True)]
    return outcomes, [made for _, made in answers]


def _answer(claim: "Claim", depth: int, summary: "Callable[[Result], T]") -> tuple[Any, T]:
    from ..verifier.deciding import decide

    result = decide(claim, depth=depth)
    return (result.verdict, result.problem, result.is_inconclusive), summary(result)


def _answer_in_worker(
    arguments: tuple[str, ...], depth: int, summary: "Callable[[Result], T]", id: str
) -> tuple[Any, T]:
    if id not in _loaded_again(arguments):
        raise InputError(f"the claim {id} was gone when its file was loaded again")
    return _answer(_loaded_again(arguments)[id], depth, summary)


@cache
def _loaded_again(arguments: tuple[str, ...]) -> "dict[str, Claim]":
    from .selection import chosen

    shown_already = io.StringIO()  # Whatever the files print.
    with redirect_stdout(shown_already):
        return {claim.id: claim for claim in chosen(arguments)}


def established(results: list[Decided], purpose: str) -> list[Decided]:
    """Go on only if every claim has a verdict that shows something."""
    from ..publishing.citing.citations import CITABLE

    if any(result.verdict not in CITABLE for result in results):
        click.echo(f"Nothing was {purpose}, since not every claim was decided.", err=True)
        finish(results)
    return results


def finish(results: "Sequence[Result | Outcome]") -> None:
    for result in results:
        if not result.is_expected:
            surprise = f"{result.verdict}, expected {result.claim.expected}"
            click.echo(f"{result.claim.id}: {surprise}. {result.problem}".strip(), err=True)
    sys.exit(status(results))


def status(results: "Sequence[Result | Outcome]") -> int:
    surprises = [result for result in results if not result.is_expected]
    if any(not result.is_inconclusive for result in surprises):
        return UNEXPECTED
    return INCONCLUSIVE if surprises else 0
