"""What a user can see of whichever roughcut is imported, as JSON.

The recorder and the tests both look through these functions, from a folder that holds the inputs.
"""

import csv
import hashlib
import inspect
import io
import json
import re
import shlex
import shutil
import warnings
from collections.abc import Mapping, Set
from fractions import Fraction
from pathlib import Path

import click
from click.testing import CliRunner

import roughcut
from roughcut_proofs.cli import main

WORDING = ("message", "reason")
"""The keys of a report that hold a sentence, which may be reworded."""

LITERALS = (bool, int, float, str, type(None))


def lay_out(files, folder):
    """Write files, given as their bytes read as Latin-1."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode("latin-1"))


def gathered(folder):
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {path.as_posix(): path.read_bytes().decode("latin-1") for path in paths}


def invoke(line):
    """Run a command, which may end in `< FILE`."""
    line, _, piped = line.partition(" < ")
    stdin = Path(piped).read_bytes() if piped else None
    return CliRunner().invoke(main, shlex.split(line), input=stdin, catch_exceptions=False)


def outcome(line):
    """The status, and the JSON or else the location of the error."""
    name, _, arguments = line.partition(" ")
    result = invoke(f"{name} --json {arguments}")
    seen = {"status": result.exit_code}
    if result.stdout:
        seen["json"] = json.loads(result.stdout)
    elif located := location(result.stderr.splitlines()[-1].partition(": ")[2]):
        seen["error at"] = located
    if folder := re.search(r"--resolutions (\S+)", line):
        seen["files"] = gathered(folder[1])
        shutil.rmtree(folder[1], ignore_errors=True)
    return seen


def location(message):
    """The `file` or `file:line` with which a message starts, if it does."""
    found = re.match(r"([^\s:,]+)(:\d+)?[:,] ", message)
    is_file = found and (found[2] or Path(found[1]).suffix or Path(found[1]).exists())
    return found[1] + (found[2] or "") if is_file else None


def without_text(value, key=None):
    """A corpus's report, with nothing left that quotes the corpus."""
    if key in ("units", "text") and isinstance(value, list | str):
        return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
    if isinstance(value, dict):
        return {key: without_text(each, key) for key, each in value.items() if key not in WORDING}
    if isinstance(value, list):
        return [without_text(each, key) for each in value]
    if key in ("skipped", "first") and isinstance(value, str):
        return f"{location(f'{value}: ')}: "
    return value


def merged(reports):
    """What `merge` makes of saved reports."""
    names = [f"shard-{number}.json" for number in range(len(reports))]
    for name, report in zip(names, reports, strict=True):
        Path(name).write_text(json.dumps(report), encoding="utf-8")
    return outcome(f"merge {' '.join(names)}")


def csv_cells(report):
    """Each value of a saved report's CSV, by the cells before it."""
    from roughcut.output.csv_text import as_csv

    rows = csv.reader(io.StringIO(as_csv(report)))
    return {",".join(row[:-1]): row[-1] for row in rows}


def value_of(expression, prelude):
    names = {}
    exec(prelude, names)
    try:
        with warnings.catch_warnings(action="ignore"):
            return {"value": plain(eval(expression, names))}
    except roughcut.InputError:
        return {"raises": "InputError"}


def plain(value):
    """A Python value as JSON. An object is its public attributes."""
    if isinstance(value, LITERALS):
        return value
    if isinstance(value, Fraction | range):
        return repr(value)
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, Set):
        return {"set": sorted(map(plain, value), key=str)}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    attributes = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    return {name: plain(each) for name, each in attributes.items() if not callable(each)}


def shape(value):
    """The keys of some JSON, without its values. A list has the keys of all its items."""
    if isinstance(value, dict):
        return {key: shape(each) for key, each in value.items()}
    together = {}
    for each in value if isinstance(value, list) else []:
        together = _union(together, shape(each))
    return together


def _union(one, other):
    return {key: _union(one.get(key, {}), other.get(key, {})) for key in one | other}


def flags():
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    return {
        name: {
            flag: {
                "takes a value": not option.is_flag,
                "choices": dict.fromkeys(getattr(option.type, "choices", ()), True),
            }
            | ({"repeats": True} if option.multiple else {})
            for option in command.params
            if isinstance(option, click.Option)
            for flag in (*option.opts, *option.secondary_opts)
        }
        for name, command in (commands | {"": main}).items()
    }


def interface(value):
    """How a function or class is called, and a class's public members."""
    seen = {}
    if inspect.isclass(value):
        own = [base for base in value.__mro__ if base.__module__.startswith("roughcut")]
        names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
        seen["members"] = {
            name: _call(getattr(value, name, None))
            for name in sorted(names)
            if not name.startswith("_") or name in ("__add__", "__radd__", "__getitem__")
        }
    return seen | _call(value)


def _call(value):
    if not (callable(value) and hasattr(value, "__qualname__")):
        return {}
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # Built in, as an exception's constructor is.
        return {}
    return {
        "parameters": [
            {"name": each.name, "kind": each.kind.name, "required": each.default is each.empty}
            | ({"default": each.default} if type(each.default) in LITERALS else {})
            for each in parameters
        ]
    }
