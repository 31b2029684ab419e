"""The one table of options. It gives the flags, the keywords, the signature and the reference."""

# ruff: noqa: RUF009 - each row of the table is a call that makes a field.

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property, partial
from os import PathLike
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from . import option_values as values
from .constraints import Constraint
from .errors import InputError
from .protocol import Matching, MinOverlap
from .relabelling import Relabelling
from .reward import Reward

Number: TypeAlias = int | float | Fraction
File: TypeAlias = str | PathLike[str]
Id2Label: TypeAlias = Sequence[str] | Mapping[int, str] | Mapping[str, str]
Repair: TypeAlias = Literal["conlleval", "discard", "strict"]
"""What becomes of a span that its scheme does not allow: it is kept, dropped, or an error."""

COLLAPSED = "any"
"""The one label that `collapse` leaves."""

_IN_UNITS = ("errors", "minerr", "minerr_reversed", "minerrc")
DISTANCES = ("precision", "recall", "f1", "accuracy", *_IN_UNITS)


class Option(NamedTuple):
    heading: str
    default: Any
    help: str
    value: str | tuple[str, ...] = ""
    """The form of a value on the command line, or its choices. A switch has none."""

    check: Callable[[str, Any], object] | None = None
    """Given the keyword and a value, it raises if that will not do."""

    family: str | None = None
    """A format takes the option if it lists this or the option's name. With None, all take it."""

    signed: bool = False
    """Whether a report's signature names its value."""

    flag: str = ""
    """If it is not the keyword, with hyphens."""


def _row(*arguments: Any, **keywords: Any) -> Any:
    option = Option(*arguments, **keywords)
    return field(default_factory=partial(copy, option.default), metadata={"option": option})


_reading = partial(_row, "Reading")
_own = partial(_reading, family="its own")
_lists = partial(_row, "Lists in Python", family="lists")
_labels = partial(_row, "Tags and labels")
_matching = partial(_row, "Matching and reward")
_ambiguity = partial(_row, "Ambiguity", family="ambiguity")
_probabilities = partial(_row, "Probabilities", family="probabilities")
_report = partial(_row, "Report")


@dataclass(frozen=True, kw_only=True)
class Options:
    format: str | None = _reading(None, "Guessed where that is safe.", "NAME", values.text)
    encoding: str | None = _reading(
        None,
        "Of files with no byte-order mark, if not UTF-8; or the reference's and the prediction's.",
        "NAME[,NAME]",
        values.encoding,
        signed=True,
    )
    header: bool = _own(False, "The first line is a header.", signed=True)
    columns: tuple[int | str, int | str] | None = _own(
        None,
        "Where the tags are: from 1, back from -1, or by their names in a header.",
        "REF,PRED",
        values.columns,
        signed=True,
    )
    token_column: int | str | None = _own(
        None, "Where the words are.", "COLUMN", values.column, signed=True
    )
    sentence_column: int | str | None = _own(
        None, "A sentence ends where this column changes.", "COLUMN", values.column, signed=True
    )
    delimiter: str | None = _own(
        None,
        "Between cells, which may then be quoted: a character, or tab.",
        "TEXT",
        values.delimiter,
        signed=True,
    )
    skip_damaged: bool = _reading(
        False, "Leave out the records that cannot be read, and count them.", signed=True
    )
    annotator: str | None = _own(None, "The annotator to score.", "ID", values.text, signed=True)
    reference_annotator: str | None = _own(
        None, "The annotator to score against.", "ID", values.text, signed=True
    )
    trust_offsets: bool = _own(False, "Score a span that misquotes the text.", signed=True)
    align: bool = _own(False, "Let the prediction have its own tokens and sentences.", signed=True)
    min_relevance: int = _own(1, "The least grade that is relevant.", "GRADE", values.integer)
    evalb_params: File | None = _own(None, "A parameter file of evalb.", "FILE", values.file)
    reference_base: int = _own(0, "The number of the reference's first word.", "N", values.count)
    prediction_base: int = _own(0, "The same for the prediction.", "N", values.count)

    id2label: Id2Label | None = _lists(
        None, "The tag of each label id, to score ids or logits.", check=values.id2label
    )
    ignore_index: int | None = _lists(
        -100, "Leave out the positions where the reference has this id.", check=values.ignored_id
    )
    tokens: Iterable[Iterable[str]] | None = _lists(None, "The words, to show beside the tags.")

    scheme: str | None = _labels(
        None,
        "iob1, iob2, io, ioe1, ioe2, bioes, bilou, bmes, bmeow, brackets, plain or runs; "
        "or the reference's and the prediction's.",
        "NAME[,NAME]",
        values.text,
        family="tags",
    )
    repair: Repair = _labels(
        "conlleval",
        "Keep an ill-formed span as conlleval does, discard it, or stop.",
        ("conlleval", "discard", "strict"),
        family="tags",
    )
    cut_at: str | None = _labels(
        None, "Keep only what comes before this in each label.", "TEXT", values.text, signed=True
    )
    label_map: Mapping[str, str] = _labels(
        {},
        "Rename a label or a whole tag; to O, remove it.",
        "OLD=NEW",
        values.label_map,
        flag="--map",
    )
    equivalent: Sequence[Iterable[str]] = _labels((), "Count these as one label.", "A,B")
    collapse: bool = _labels(False, "Tell only what is annotated from what is not.", signed=True)
    normalise_to: File | Iterable[Iterable[str]] | None = _labels(
        None, "Fit the predicted labels to the spans of this third input.", "FILE", family="spans"
    )

    match: Literal["exact", "overlap"] = _matching(
        "exact", "When spans match.", ("exact", "overlap"), family="spans", signed=True
    )
    min_overlap: Number | None = _matching(
        None,
        "Spans match if they share more than this of the longer one, such as 0.5.",
        "NUMBER",
        values.below_one,
        family="spans",
        signed=True,
    )
    semeval: bool = _matching(
        False, "Add strict, exact, type and partial F1, as in SemEval 2013.", family="spans"
    )
    beta: Number = _matching(1, "Recall counts this many times precision.", "NUMBER", values.beta)
    weights: Mapping[str, Number] = _matching(
        {}, "What a label is worth.", "LABEL=N", values.weights, flag="--weight"
    )
    credit: Mapping[tuple[str, str], Number] = _matching(
        {}, "What a wrong label earns in the right place.", "REF,PRED=N", values.credit
    )

    alternatives: str | None = _ambiguity(
        None,
        "What separates alternative tags, such as '|'.",
        "TEXT",
        values.text,
        family="tags",
        signed=True,
    )
    combine: bool = _ambiguity(
        False, "Make the predictions' tags the alternatives of one system.", signed=True
    )
    potential: bool = _ambiguity(False, "Give the ranges even if nothing is ambiguous.")
    constraints: Sequence[Constraint] | File = _ambiguity((), "Between decisions.", "FILE")
    timeout: Number = _ambiguity(60, "For the solver of constraints.", "SECONDS", values.seconds)
    resolutions: bool = _ambiguity(False, "Give a resolution for each extreme.", "FOLDER")
    points: bool = _ambiguity(False, "List every reachable point, if there are few enough.")
    narrowing: bool = _ambiguity(False, "Follow the ranges as decisions are made.")
    order: Sequence[tuple[int, int]] | File | None = _ambiguity(
        None, "The order of those decisions.", "FILE"
    )
    choices: Sequence[Sequence[str | None]] | File | None = _ambiguity(
        None, "A prediction that says what they choose.", "FILE"
    )

    threshold: Number | None = _probabilities(
        None, "Keep the tags that are at least this likely.", "NUMBER", values.share, signed=True
    )
    top_k: int | None = _probabilities(
        None, "Keep this many of the most likely tags.", "N", values.positive, signed=True
    )
    mass: Number | None = _probabilities(
        None,
        "Keep the fewest tags that are this likely in all.",
        "NUMBER",
        values.share,
        signed=True,
    )
    sweep: Literal["threshold", "top-k", "mass"] | None = _probabilities(
        None,
        "Follow decision and the ranges as this setting moves.",
        ("threshold", "top-k", "mass"),
    )

    errors: bool = _report(
        False, "List every span error, as .csv, .jsonl or .html.", "FILE", family="spans"
    )
    distance: Sequence[str] = _report(
        (),
        "Report how far each system is from a perfect score, such as in precision,recall.",
        "MEASURE,...",
        partial(values.each_among, choices=DISTANCES),
        signed=True,
    )
    worst: int = _report(3, "How many of the worst passages to draw.", "N", values.count, "spans")
    bootstrap: int = _report(0, "Add 95% intervals from N paired resamples.", "N", values.count)
    seed: int = _report(0, "Of the resamples.", "N", values.count)

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            try:
                if isinstance(option.default, bool):
                    values.switch(name, value)
                elif value is None and option.default is None:
                    continue
                elif isinstance(option.value, tuple):
                    values.choice(name, value, option.value)
                elif option.check:
                    option.check(name, value)
            except InputError as error:
                # A message is written with flags, and respelt on its way to a Python caller.
                raise InputError(str(error).replace(name, flag_of(name), 1)) from None
        _ = self.relabelling  # It checks `equivalent`, whose groups may be read only once.

    @cached_property
    def given(self) -> frozenset[str]:
        """The options that are not at their default."""
        return frozenset(
            name
            for name, option in OPTIONS.items()
            if not values.is_default(getattr(self, name), option.default)
        )

    @property
    def encodings(self) -> tuple[str | None, str | None]:
        """The reference's, and that of every other file."""
        first, _, second = (self.encoding or "").partition(",")
        return first or None, second or first or None

    @property
    def asks_for_ranges(self) -> bool:
        family = {name for name in self.given if OPTIONS[name].family == "ambiguity"}
        is_asked = self.potential or self.alternatives or self.asks_for_probabilities
        return bool(is_asked or family - {"timeout"})

    @property
    def asks_for_probabilities(self) -> bool:
        return any(OPTIONS[name].family == "probabilities" for name in self.given)

    @property
    def matching(self) -> Matching:
        if self.min_overlap is None:
            return self.match
        share = values.below_one("min_overlap", self.min_overlap)
        return MinOverlap(share) if share else "overlap"

    @cached_property
    def relabelling(self) -> Relabelling:
        classes = values.representatives("--equivalent", self.equivalent)
        collapsed = COLLAPSED if self.collapse else None
        return Relabelling(self.cut_at, dict(self.label_map), classes, collapsed)

    @cached_property
    def reward(self) -> Reward:
        return Reward(
            values.beta("beta", self.beta),
            values.weights("weights", self.weights),
            values.credit("credit", self.credit),
        )

    def with_contents(self, **contents: Any) -> Self:
        """With what files hold in place of their paths. An option stays given if that is empty."""
        options = copy(self)
        vars(options).update(contents, given=self.given, relabelling=self.relabelling)
        return options


OPTIONS: Mapping[str, Option] = {each.name: each.metadata["option"] for each in fields(Options)}


def flag_of(name: str) -> str:
    return OPTIONS[name].flag or f"--{name.replace('_', '-')}"
