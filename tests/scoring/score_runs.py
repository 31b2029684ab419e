"""Run `roughcut score` as a user does, and take its answer apart."""

import json
from pathlib import Path

from click.testing import CliRunner

from roughcut.commands.score import score

EXAMPLES = Path(__file__).parents[1] / "examples"


def run(*arguments, stdin=None, command=score):
    arguments = [*map(str, arguments), "--json"]
    return CliRunner().invoke(command, arguments, input=stdin, catch_exceptions=False)


def run_on(*contents, flags=""):
    """Score the given contents, saved as the files `a`, `b`... of the working folder."""
    names = "abcd"[: len(contents)]
    for name, content in zip(names, contents, strict=True):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return run(*names, *flags.split())


def report(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def counts(saved, layer="spans"):
    return tuple(saved["layers"][layer][name] for name in ("tp", "fp", "fn"))


def refusal(result):
    assert (result.exit_code, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert message.isprintable()
    return message.removeprefix("Error: ")
