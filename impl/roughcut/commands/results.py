"""Where a command's result goes, and in what form."""

import errno
import io
import json
import os
import re
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click
import msgspec

from ..core.errors import InputError
from ..core.messages import location, printable
from ..core.spelling import on_the_command_line
from ..files.writing import OutputKind, require_writable, write_atomically

if TYPE_CHECKING:
    from ..scoring.progress import Progress

# A reader reports a file that it cannot open, in the same form as its other errors.
FILE = click.Path(path_type=Path, readable=False, allow_dash=True)

_FORMS = {".json": "json", ".csv": "csv", ".tex": "latex"}
_AS_JSON = rb'\{\s*"format_version": \d+,\s*"(?:name|systems)": .*"signature": "roughcut:'
_AS_TABLES = (
    rb"system,section,layer,label,against,figure,value\r?\n"
    rb"|(?:[^\n]*: [\d,]+ \w|\d+ systems).*\nSignature: roughcut:[^\n]*\n\Z"
    rb"|(?:% Signature: roughcut:|\\begingroup\\footnotesize\\raggedright.*Signature: roughcut:)"
    rb".*\n(?:\\end\{table\*?\}|\\endgroup)\r?\n\Z"
)
REPORT = OutputKind("a report", _AS_JSON + b"|" + _AS_TABLES)


def merged_report(system: Mapping[str, Any]) -> OutputKind:
    """Other JSON may be a shard, which a forgotten name after -o would put in the output's place.

    A sum is known by its name, or else by having the name and the size of the new one.
    """
    name = re.escape(json.dumps(system["name"]).encode())
    mark = rb'"name": (?:"merged"|%b,\s*"tokens": %d),' % (name, system["tokens"])
    return OutputKind("a sum of reports", b"(?=.*(?:%b))%b|%b" % (mark, _AS_JSON, _AS_TABLES))


class BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    try:
        with on_the_command_line():
            yield
    except InputError as error:
        raise BadInput(str(error)) from error


@contextmanager
def reporting_system_errors() -> Iterator[None]:
    """End with one line and status 2. A traceback's status, 1, would mean a counterexample."""
    if sys.stdout is None:  # It was closed. Writing must fail, which it would not on None.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stdin is None:  # Likewise for reading.
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY))
    if sys.stderr is None:  # Closing it is a way to silence warnings, and no error.
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="backslashreplace")
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        # Unbuffered, as under PYTHONUNBUFFERED, it would drop the rest of a short write unnoticed.
        encoding, errors = sys.stdout.encoding, sys.stdout.errors
        sys.stdout = os.fdopen(os.dup(sys.stdout.fileno()), "w", 1, encoding, errors)
    try:
        yield
        return
    except MemoryError:
        cause = "there is not enough memory"
    except OSError as error:
        is_output = error.errno in (errno.EPIPE, errno.ENOSPC, errno.EBADF, errno.EFBIG)
        subject = error.filename or ("the output cannot be written" if is_output else "stopped")
        cause = printable(f"{subject}: {error.strerror or error}")
    with suppress(OSError):
        click.echo(f"Error: {cause}", err=True)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and change the status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(BadInput.exit_code)


FORCE = click.Option(
    ["--force"], is_flag=True, help="Replace an existing file even if roughcut did not write it."
)
OUTPUT_FLAGS = [
    click.Option(["--json", "form"], flag_value="json", help="Print JSON instead of a table."),
    click.Option(["--csv", "form"], flag_value="csv", help="Print CSV, with one value a row."),
    click.Option(["--latex", "form"], flag_value="latex", help="Print LaTeX tables for a paper."),
    click.Option(
        ["--details"],
        is_flag=True,
        help="With --latex and several systems, add all the other tables.",
    ),
    click.Option(["-o", "--output"], type=FILE, metavar="FILE", help="Write the result here."),
    click.Option(
        ["--plot"], type=FILE, metavar="FILE", help="Plot the scores, as .png, .svg or .pdf."
    ),
    click.Option(["--confusion"], is_flag=True, help="Show the confusion matrix, however large."),
    FORCE,
]


class Destination(NamedTuple):
    """Its fields are the values of `OUTPUT_FLAGS`, and of `--errors`."""

    form: str | None
    output: Path | None
    plot: Path | None
    confusion: bool
    details: bool
    force: bool
    errors: Path | None = None

    def check(
        self, inputs: Sequence[Path], resolutions: Sequence[Path] = (), kind: OutputKind = REPORT
    ) -> None:
        """Before the work, so that a long run is not lost, and nor is any file."""
        if self._file:
            require_writable(self._file, inputs, kind, force=self.force)
        if self.plot:
            from ..output.figure import require_plotting

            require_plotting(self.plot, inputs, force=self.force)
        if self.errors:
            from ..output.error_list import require_listing

            require_listing(self.errors, inputs, force=self.force)
        taken = dict.fromkeys(map(os.path.realpath, resolutions), "a resolution")
        outputs = {"result": self._file, "figure": self.plot, "list of errors": self.errors}
        for name, output in outputs.items():
            if output is None:
                continue
            if (target := os.path.realpath(output)) in taken:
                raise InputError(f"{location(output)}: the {name} would replace {taken[target]}")
            taken[target] = f"the {name}"

    def deliver(self, report: Mapping[str, Any], guesses: str = "") -> None:
        from ..output.systems import warnings_of

        for warning in warnings_of(report):
            click.echo(f"Warning: {warning}{guesses}", err=True)
        if self.errors:
            from ..output.error_list import write_errors

            write_errors(report, self.errors, force=self.force)
            for system in report.get("systems", [report]):
                del system["error_list"]
        text = self._rendered(report)
        text += "" if text.endswith("\n") else "\n"
        if self._file:
            write_atomically(self._file, text)
        else:
            # A file of CSV is UTF-8, whatever the code page of the console that redirected it.
            is_saved_csv = self.form == "csv" and not sys.stdout.isatty()
            click.echo(text.encode() if is_saved_csv else text, nl=False)
        if self.plot:
            from ..output.figure import draw

            draw(report, self.plot, force=self.force)

    @property
    def _file(self) -> Path | None:
        return None if str(self.output) == "-" else self.output

    def _rendered(self, report: Mapping[str, Any]) -> str:
        form = self.form or _FORMS.get(self._file.suffix.lower() if self._file else "")
        if form == "json":
            # Python indents slowly, and in many times the memory that the text takes.
            return msgspec.json.format(json.dumps(report), indent=2)
        if form == "csv":
            from ..output.csv_text import as_csv

            return as_csv(report)
        if form == "latex":
            from ..output.latex import as_latex

            return as_latex(report, confusion=self.confusion, details=self.details)
        from ..output.terminal import as_terminal

        width = 100
        if sys.stdout.isatty() and not self._file:
            from shutil import get_terminal_size

            width = max(60, get_terminal_size().columns)
        return as_terminal(report, confusion=self.confusion, width=width)


@contextmanager
def showing(progress: "Progress") -> Iterator[None]:
    """Keep one line of a terminal up to date, once the run has lasted a second."""
    if not sys.stderr.isatty():
        yield
        return
    finished, start = threading.Event(), time.monotonic()

    def show() -> None:
        while not finished.wait(1):
            line = f"{progress.done:,} {progress.noun}, {time.monotonic() - start:.0f} s"
            click.echo(f"\r{line}\x1b[K", err=True, nl=False)
        click.echo("\r\x1b[K", err=True, nl=False)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
