"""The flags of `roughcut score`, in the groups that its help shows."""

from typing import Any

import click

from ..formats.catalogue import FORMATS
from . import values
from .results import FILE


def _flag(name: str, help: str, metavar: str | None = None, **more: Any) -> click.Option:
    """A flag that is not given has the value None, so that the defaults live in one place."""
    if parse := more.pop("parse", None):
        more["callback"] = values.parsed_by(parse)
    if metavar is None and "type" not in more:
        more["is_flag"] = True
    return click.Option(name.split(), help=help, metavar=metavar, default=None, **more)


_COUNT = click.IntRange(min=0)

GROUPS = {
    "Reading": [
        _flag("--format", f"{', '.join(FORMATS)}. Guessed where that is safe.", "NAME"),
        _flag("--encoding", "Of files with no byte-order mark.  [default: UTF-8]", "NAME"),
        _flag("--skip-damaged", "Leave out the records that cannot be read, and count them."),
        _flag("--align", "Let the prediction have its own tokens and sentences."),
        _flag("--header", "conll: the first line is a header."),
        _flag("--columns", "conll: where the tags are, from 1.", "REF,PRED", parse=values.columns),
        _flag("--trust-offsets", "brat: score a span that quotes another text than its own."),
        _flag("--annotator", "aurc: the annotator to score.", "N"),
        _flag("--reference-annotator", "aurc: the annotator to score against.", "N"),
        _flag("--min-relevance", "trec: the least grade that is relevant.", "N", type=int),
        _flag("--evalb-params", "penn: a parameter file of evalb.", "FILE", type=FILE),
        _flag("--reference-base", "links: the first word's number.", "N", type=_COUNT),
        _flag("--prediction-base", "links: the same for the prediction.", "N", type=_COUNT),
    ],
    "Tags and labels": [
        _flag("--scheme", "iob1, iob2, io, bioes, bilou, plain or runs.", "NAME[,NAME]"),
        _flag(
            "--repair",
            "For ill-formed spans: conlleval (keep; the default), discard or strict.",
            "POLICY",
            type=click.Choice(["conlleval", "discard", "strict"]),
        ),
        _flag("--cut-at", "Keep only what comes before this in each label.", "TEXT"),
        _flag("--map", "Rename; to O, remove.", "OLD=NEW", parse=values.label_map, multiple=True),
        _flag("--label-map", "The same, with two columns in a file.", "FILE", type=FILE),
        _flag("--equivalent", "Count as one label.", "A,B", parse=values.groups, multiple=True),
        _flag("--collapse", "Tell only what is annotated from what is not."),
        _flag("--normalise-to", "Fit the predicted labels to these spans.", "FILE", type=FILE),
    ],
    "Matching and reward": [
        _flag("--match", "When spans match.", type=click.Choice(["exact", "overlap"])),
        _flag("--beta", "Recall counts this many times precision.", "NUMBER", parse=values.number),
        _flag(
            "--weight weights", "A label's worth.", "LABEL=N", parse=values.weights, multiple=True
        ),
        _flag(
            "--credit",
            "What a wrong label earns.",
            "REF,PRED=N",
            parse=values.credit,
            multiple=True,
        ),
        _flag("--distance", "Take distances in this space.", "MEASURE,...", parse=values.names),
    ],
    "Ambiguity": [
        _flag("--alternatives", "What separates alternative tags, such as '|'.", "TEXT"),
        _flag("--combine", "Make the predictions' tags the alternatives of one system."),
        _flag("--potential", "Give the ranges even if nothing is ambiguous."),
        _flag("--constraints", "Constraints between decisions.", "FILE", type=FILE),
        _flag("--timeout", "For the solver.  [default: 60]", "SECONDS", parse=values.number),
        _flag("--resolutions", "Write a resolution for each extreme here.", "FOLDER", type=FILE),
        _flag("--points", "List every reachable point, if there are few enough."),
        _flag("--narrowing", "Follow the ranges as decisions are made."),
        _flag("--order", "The order of those decisions.", "FILE", type=FILE),
        _flag("--choices", "A prediction that says what they choose.", "FILE", type=FILE),
    ],
    "Report": [
        _flag("--worst", "How many of the worst passages to draw.  [default: 3]", "N", type=_COUNT),
        _flag("--bootstrap", "Add 95% intervals from N paired resamples.", "N", type=_COUNT),
        _flag("--seed", "Of the resamples.  [default: 0]", "N", type=_COUNT),
    ],
}


class Grouped(click.Command):
    """Lists its flags under headings. Those in no group concern the output."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        grouped = [flag for flags in GROUPS.values() for flag in flags]
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        others = [flag for flag in options if flag not in grouped]
        for heading, flags in ({"Output": others} | GROUPS).items():
            with formatter.section(heading):
                formatter.write_dl([row for flag in flags if (row := flag.get_help_record(ctx))])
