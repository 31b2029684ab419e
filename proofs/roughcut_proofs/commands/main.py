"""The group that holds every subcommand."""

import io
import sys
from typing import Any

import click

from roughcut import InputError
from roughcut.commands.merge import merge
from roughcut.commands.results import reporting_system_errors
from roughcut.commands.score import score
from roughcut.commands.training import experiment, predict, train
from roughcut.core.interruption import TERMINATIONS, interruptible
from roughcut.core.spelling import on_the_command_line

from ..workers import LostWorkerError
from .certificates import certify, recheck
from .checking import audit, check
from .cite import cite
from .lookup import lookup
from .properties import properties
from .prove import explain, prove
from .report import report
from .results import BAD_INPUT, INCONCLUSIVE, INTERRUPTED
from .verify import verify


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        try:
            # Click prints its errors here.
            with interruptible(*TERMINATIONS), reporting_system_errors():
                return super().main(*arguments, **options)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reporting_system_errors():  # --help and --version print from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with reporting_system_errors(), on_the_command_line():
                return super().invoke(ctx)
        except KeyboardInterrupt:  # Click would make that status 1, which means a counterexample.
            click.echo("Interrupted.", err=True)
            sys.exit(INTERRUPTED)
        except InputError as error:
            click.echo(f"error: {error}", err=True)
            sys.exit(BAD_INPUT)
        except LostWorkerError as error:
            click.echo(f"error: {error}, so nothing was shown", err=True)
            sys.exit(INCONCLUSIVE)


@click.group(cls=_Commands)
@click.version_option(package_name="roughcut", prog_name="roughcut")
def main() -> None:
    """\b
    Example: roughcut verify mine.py:my_minerr --against minerr

    Prove that an evaluation measure has the properties claimed for it and that code computes it,
    cite the result, and score your files. Each command has a --help of its own.

    Exit status: 0 as expected, 1 a counterexample or an unexpected verdict, 2 bad usage or input,
    3 inconclusive, 130 interrupted.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Statements hold Greek letters, which some terminals cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")


for command in (
    score,
    merge,
    check,
    audit,
    prove,
    explain,
    properties,
    cite,
    lookup,
    certify,
    recheck,
    report,
):
    main.add_command(command)
for command in (verify, train, predict, experiment):
    main.add_command(command)
