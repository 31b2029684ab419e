"""The flags of `roughcut score`, from the table of options."""

from typing import Any

import click

from ..core.options import OPTIONS, Option
from ..core.spelling import flag_of
from ..formats import FORMATS, format_named
from .results import FILE
from .values import PARSERS, parsed_by

_TYPES = {"FILE": FILE, "FOLDER": FILE, "N": click.IntRange(min=0), "GRADE": click.INT}


def _flag(name: str, option: Option) -> click.Option:
    """A flag that is not given has the value None, so that the defaults live in the table."""
    more: dict[str, Any] = {"is_flag": True}
    if isinstance(option.value, tuple):
        more = {"type": click.Choice(option.value)}
    elif option.value:
        more = {"metavar": option.value, "type": _TYPES.get(option.value)}
        more["multiple"] = repeats(option)
        if option.value in PARSERS:
            more["callback"] = parsed_by(PARSERS[option.value])
    return click.Option([flag_of(name), name], help=option.help, default=None, **more)


def repeats(option: Option) -> bool:
    return isinstance(option.default, dict) or option.value == "A,B"


FLAGS = [
    *(_flag(name, option) for name, option in OPTIONS.items() if option.family != "lists"),
    click.Option(
        ["--label-map", "label_file"],
        type=FILE,
        metavar="FILE",
        help="Rename labels as --map does, from a file with an old and a new name on each line.",
    ),
]


def _heading(flag: click.Parameter) -> str:
    """Flags that are not in the table concern the output."""
    name = "label_map" if flag.name == "label_file" else flag.name
    return OPTIONS[name].heading if name in OPTIONS else "Output"


def formats_taking(name: str) -> list[str]:
    return [each for each in FORMATS if format_named(each).takes(name)]


def _described(name: str, text: str) -> str:
    option = OPTIONS[name]
    if name == "format":
        return f"{text} One of {', '.join(FORMATS)}."
    scope = f"{', '.join(formats_taking(name))}: " if option.family == "its own" else ""
    return scope + text + (f"  [default: {option.default}]" if option.default else "")


class Grouped(click.Command):
    """Lists its flags under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"Output": []}
        for flag in self.get_params(ctx):
            if isinstance(flag, click.Option) and (row := flag.get_help_record(ctx)):
                text = _described(flag.name, row[1]) if flag.name in OPTIONS else row[1]
                groups.setdefault(_heading(flag), []).append((row[0], text))
        for heading, rows in groups.items():
            with formatter.section(heading):
                formatter.write_dl(rows)
