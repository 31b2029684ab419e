"""The generated reference of the commands, of the options of scoring, and of the Python API."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from textwrap import fill
from typing import Any

import click

from roughcut.commands.flags import reference_tables

COMMANDS = """\
# Commands

This is what `roughcut COMMAND --help` prints. Results go to standard output, and warnings and
progress to standard error.

| Exit status | Meaning |
|--:|---|
| 0 | all went as expected, which includes a false claim being refuted |
| 1 | a counterexample to your code, or a verdict that was not the expected one |
| 2 | bad usage or input, output that cannot be written, or lack of memory |
| 3 | inconclusive: for instance, the solver gave up or a worker process was lost |
| 130, 143 | Ctrl-C or SIGTERM, which is never a verdict and leaves earlier files whole |"""

OPTIONS = """\
# Options of scoring

Each flag of `roughcut score` is a keyword of `roughcut.score` and `roughcut.compare`, shown here
with its default. An option that the format does not take is refused. Lists of tags in Python take
those that `jsonl` does, except `format`, `encoding` and `align`. [Scoring](../guides/scoring.md)
explains the options, and [Output](output.md) has the flags that choose the form of the report.

In Python, `columns` is a pair, `equivalent` is a list of groups, `distance` is a list, and the
other repeated flags are dicts. `resolutions` is a switch, and leaves them in the report.
`--label-map FILE` is `--map` with its pairs in a file."""

API = """\
# Python API

Arguments go `reference, prediction`. Counts are `int` and ratios are `Fraction`. A ratio with
nothing to divide by is `None`. The [losses for training](../../guides/training.md) need torch,
and are described in their guide."""

MODULES = {
    "roughcut": "Measures, and the scoring of files and lists",
    "roughcut.model": "Layers of relations, for a task of your own",
    "roughcut_proofs.testing": "Verifying and checking your code, and stating claims",
    "roughcut_proofs.strategies": "Inputs for your own Hypothesis tests",
    "roughcut_proofs.proving": "Writing a proof step by step",
    "roughcut_spec": "The papers' definitions, which claims speak of",
    "roughcut_spec.vocabulary": "The words in which definitions and claims are written",
}


def commands_page(group: click.Group) -> str:
    top = click.Context(group, info_name="roughcut", terminal_width=96)
    commands = sorted(group.commands.items())
    rows = [f"| [`{name}`](#roughcut-{name}) | {each.short_help} |" for name, each in commands]
    parts = [COMMANDS, "\n".join(["| Command | Does |", "|---|---|", *rows])]
    for name, command in commands:
        text = command.get_help(click.Context(command, top, name))
        parts += [f"## `roughcut {name}`", f"```text\n{text}\n```"]
    return "\n\n".join(parts) + "\n"


def options_page() -> str:
    return f"{OPTIONS}\n\n{reference_tables()}"


def api_pages() -> dict[str, str]:
    """A page for each public module, and their index, by file name."""
    rows = [f"| [`{name}`]({name}.md) | {purpose} |" for name, purpose in MODULES.items()]
    pages = {"index.md": "\n".join([API, "", "| Module | For |", "|---|---|", *rows, ""])}
    for name, purpose in MODULES.items():
        module = import_module(name)
        parts = [f"# `{name}`", f"{purpose}."]
        for public in sorted(module.__all__, key=str.lower):
            parts += _entry(public, getattr(module, public))
        pages[f"{name}.md"] = "\n\n".join(filter(None, parts)) + "\n"
    return pages


def _entry(name: str, value: Any) -> Iterator[str]:
    if not _is_ours(value):
        return  # A constant or an alias has no text of its own.
    yield f"## `{name}`"
    is_error = inspect.isclass(value) and issubclass(value, BaseException)
    # A class with private parameters is a result, which users read and never make.
    if not is_error and not re.search(r"[( ]_", call := name + _parameters(value)):
        yield f"```text\n{fill(call, 100, subsequent_indent='    ')}\n```"
    yield _docstring(value)
    if inspect.isclass(value):
        yield "\n".join(_members(value))


def _is_ours(value: Any) -> bool:
    is_defined = inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))
    return is_defined and value.__module__.startswith("roughcut")


def _members(kind: type) -> Iterator[str]:
    for name, member in inspect.getmembers_static(kind):
        is_method = inspect.isfunction(function := getattr(member, "__func__", member))
        if not is_method:
            function = getattr(member, "fget", None) or getattr(member, "func", None)
        if not name.startswith("_") and _is_ours(function):
            call = name + (_parameters(function) if is_method else "")
            summary = _docstring(function).partition("\n\n")[0]
            line = f"- `{call}`: {summary}" if summary else f"- `{call}`"
            yield fill(line, 100, subsequent_indent="  ", break_on_hyphens=False)


def _parameters(function: Any) -> str:
    """Without annotations, which each version of Python prints in its own way."""
    shown = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    ]
    # A default such as a lambda prints its address, which differs in every run.
    return re.sub(r"<(?:[^<>]|<[^<>]*>)*>", "...", str(inspect.Signature(shown)))


def _docstring(value: Any) -> str:
    """As Markdown. The one that a dataclass or a named tuple makes up says nothing new."""
    text = inspect.cleandoc(value.__doc__ or "")
    if text.startswith(f"{value.__name__}("):
        return ""
    return "\n\n".join(map(_paragraph, text.split("\n\n")))


def _paragraph(text: str) -> str:
    if text.startswith(">>>"):
        return f"```pycon\n{text}\n```"
    if all(re.match(r"\w+: ", line) for line in text.splitlines()) and "\n" in text:
        return re.sub(r"^(\w+): ", r"- \1: ", text, flags=re.MULTILINE)
    return f"```text\n{text}\n```" if re.search(r"^\s\s", text, re.MULTILINE) else text
