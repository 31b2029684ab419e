"""The command `roughcut merge`."""

import warnings
from dataclasses import asdict, replace
from os.path import realpath
from pathlib import Path
from typing import Any

import click

from ..core.errors import InputError
from ..core.warnings import ScoringWarning
from .results import FILE, OUTPUT_FLAGS, Destination, merged_report, refusing_bad_input


@click.command(
    params=list(OUTPUT_FLAGS), short_help="Add up the saved reports of a corpus's parts."
)
@click.argument("shards", type=FILE, nargs=-1, required=True, metavar="REPORT.json...")
def merge(shards: tuple[Path, ...], **flags: Any) -> None:
    """\b
    Example: roughcut merge part1.json part2.json

    Add up the JSON reports of shards of a corpus, or show one saved report in another form.
    """
    from ..files.json_text import parse_json
    from ..files.source import Source
    from ..scoring.comparison import Comparison
    from ..scoring.report import Report

    destination = Destination(**flags)
    total: Any = None
    seen: set[str] = set()
    copies = []
    with refusing_bad_input():
        for index, source in enumerate(map(Source, shards)):
            if (path := realpath(source.path)) in seen:
                raise source.error(None, "this report is given twice")
            seen.add(path)
            saved: Any = parse_json(source.text(), source)
            kind = Comparison if isinstance(saved, dict) and "systems" in saved else Report
            try:
                if index and not isinstance(total, kind):
                    raise InputError("a report of one system and one of several do not add up")
                with warnings.catch_warnings(
                    record=True, action="always", category=ScoringWarning
                ) as said:
                    shard = kind.from_dict(saved)
                    total = total + shard if index else shard
            except InputError as error:
                raise source.error(None, str(error)) from None
            told = [
                each.message.args[0] for each in said if isinstance(each.message, ScoringWarning)
            ]
            copies += [asdict(replace(each, first=source.name)) for each in told[:1]]
        merged = total.to_dict()
        systems = merged.get("systems", [merged])
        for system in systems:
            system["warnings"] += copies
        destination.check(shards, kind=merged_report(systems[0]))
        destination.deliver(merged)
