"""The group that holds every subcommand."""

import io
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import click

from roughcut import InputError
from roughcut.commands.results import reporting_system_errors
from roughcut.core.interruption import TERMINATIONS, interruptible
from roughcut.core.spelling import on_the_command_line

from . import BAD_INPUT, INCONCLUSIVE, INTERRUPTED

_HOMES = {
    "merge": "roughcut.commands.merge",
    "score": "roughcut.commands.score",
    "experiment": "roughcut.commands.training",
    "predict": "roughcut.commands.training",
    "train": "roughcut.commands.training",
    "certify": ".certificates",
    "recheck": ".certificates",
    "audit": ".checking",
    "check": ".checking",
    "cite": ".cite",
    "lookup": ".lookup",
    "properties": ".properties",
    "explain": ".prove",
    "prove": ".prove",
    "report": ".report",
    "verify": ".checking",
}


class _LoadedOnUse(Mapping[str, click.Command]):
    def __getitem__(self, name: str) -> click.Command:
        command: click.Command = getattr(import_module(_HOMES[name], __package__), name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_HOMES)

    def __len__(self) -> int:
        return len(_HOMES)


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
        except Exception as error:
            from ..workers import LostWorkerError  # Slow to load, and scoring has no workers.

            if not isinstance(error, LostWorkerError):
                raise
            click.echo(f"error: {error}, so nothing was shown", err=True)
            sys.exit(INCONCLUSIVE)


@click.group(cls=_Commands, commands=_LoadedOnUse())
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
