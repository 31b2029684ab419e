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
from .protocol import Matching, MinOverlap
from .relabelling import Relabelling
from .reward import Reward
from .spelling import spelt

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
    """Given the option's name and a value, it raises if that will not do."""

    family: str | None = None
    """A format takes the option if it lists this or the option's name. With None, all take it."""

    signed: bool = False
    """Whether a report's signature names its value."""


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


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)  # Those two are slow to generate.
class Options:
    """What a run was asked to do."""

    format: str | None = _reading(
        None, "Read the files in this format, instead of guessing it.", "NAME", values.text
    )
    encoding: str | None = _reading(
        None,
        "Read files that are not UTF-8, such as latin-1. Two names give one for each side.",
        "NAME[,NAME]",
        values.encoding,
        signed=True,
    )
    header: bool = _own(False, "Take the first line for a header.", signed=True)
    columns: tuple[int | str, int | str] | None = _own(
        None,
        "Take the two sides from these columns or keys: by name, from 1, or back from -1.",
        "REF,PRED",
        values.columns,
        signed=True,
    )
    token_column: int | str | None = _own(
        None, "Take the words from this column or key.", "COLUMN", values.column, signed=True
    )
    sentence_column: int | str | None = _own(
        None, "End a sentence where this column changes.", "COLUMN", values.column, signed=True
    )
    delimiter: str | None = _own(
        None,
        "Split lines at this character, or at tab. Cells may then be quoted.",
        "TEXT",
        values.delimiter,
        signed=True,
    )
    offsets: str | None = _own(
        None,
        "Say that offsets count code-points, utf-8 or doccano's utf-16. Two names give one a side.",
        "NAME[,NAME]",
        values.offsets,
        signed=True,
    )
    skip_damaged: bool = _reading(
        False,
        "Go on past damaged records: leave out a reference's, and count a prediction's as empty.",
        signed=True,
    )
    annotator: str | None = _own(
        None, "Score this annotator's column.", "ID", values.text, signed=True
    )
    reference_annotator: str | None = _own(
        None, "Take this annotator's column as the reference.", "ID", values.text, signed=True
    )
    trust_offsets: bool = _own(
        False, "Score a span by its offsets, even if it misquotes the text.", signed=True
    )
    align: bool = _own(False, "Let the prediction have its own tokens and sentences.", signed=True)
    min_relevance: int = _own(
        1, "Count a document as relevant from this grade up.", "GRADE", values.integer
    )
    evalb_params: File | None = _own(
        None,
        "Count brackets as this parameter file of evalb says, such as COLLINS.prm.",
        "FILE",
        values.file,
    )
    reference_base: int | None = _own(
        None, "Say that the reference numbers its words from N, such as 1.", "N", values.count
    )
    prediction_base: int | None = _own(
        None, "Say that the prediction numbers its words from N.", "N", values.count
    )

    id2label: Id2Label | None = _lists(
        None, "Give the tag of each label id, to score ids or logits.", check=values.id2label
    )
    ignore_index: int | None = _lists(
        -100,
        "Leave out the positions where the reference has this id.",
        check=values.ignored_id,
        signed=True,
    )
    tokens: Iterable[Iterable[str]] | None = _lists(
        None, "Give the words, to be shown beside the tags."
    )

    scheme: str | None = _labels(
        None,
        "Read tags in this scheme, instead of guessing it: iob1, iob2, io, ioe1, ioe2, bioes, "
        "bilou, bmes, bmeow, brackets, plain or runs. Two names give one for each side.",
        "NAME[,NAME]",
        values.text,
        family="tags",
    )
    repair: Repair = _labels(
        "conlleval",
        "Keep an ill-formed span, such as I-X after O, as conlleval does; discard it; or stop.",
        ("conlleval", "discard", "strict"),
        family="tags",
    )
    cut_at: str | None = _labels(
        None,
        "Cut each label short at this text: with ':', Premise:3:Support becomes Premise.",
        "TEXT",
        values.text,
        signed=True,
    )
    label_map: Mapping[str, str] = _labels(
        {},
        "Rename a label or a whole tag, as in MajorClaim=Claim. Renaming it to O removes it.",
        "OLD=NEW",
        values.label_map,
    )
    equivalent: Sequence[Iterable[str]] = _labels(
        (), "Count these labels as one, under the first one's name.", "A,B"
    )
    collapse: bool = _labels(
        False, "Ignore the labels, and score only where the spans are.", signed=True
    )
    normalise_to: File | Iterable[Iterable[str]] | None = _labels(
        None,
        "Before scoring, give each span of this third input its commonest predicted label.",
        "FILE",
        family="spans",
    )

    match: Literal["exact", "overlap"] = _matching(
        "exact",
        "Match spans only if their ends are the same, or whenever they overlap.",
        ("exact", "overlap"),
        family="spans",
        signed=True,
    )
    min_overlap: Number | None = _matching(
        None,
        "Match spans that share more than this part of the longer one, such as 0.5.",
        "NUMBER",
        values.below_one,
        family="spans",
        signed=True,
    )
    semeval: bool = _matching(
        False, "Add strict, exact, type and partial F1, as in SemEval 2013.", family="spans"
    )
    beta: Number = _matching(
        1,
        "Report an F-score in which recall weighs this many times as much as precision.",
        "NUMBER",
        values.beta,
    )
    weights: Mapping[str, Number] = _matching(
        {},
        "Make a label count for more or less, as in Claim=3.",
        "LABEL=N",
        values.weights,
    )
    credit: Mapping[tuple[str, str], Number] = _matching(
        {},
        "Give partial credit for a wrong label in the right place, as in Premise,Claim=0.5.",
        "REF,PRED=N",
        values.credit,
    )

    alternatives: str | None = _ambiguity(
        None,
        "Split tags at this text into alternatives: with '|', NN|VB leaves the choice open.",
        "TEXT",
        values.text,
        family="tags",
        signed=True,
    )
    combine: bool = _ambiguity(
        False,
        "Report the best and worst scores of picking each tag from any of the predictions.",
        signed=True,
    )
    potential: bool = _ambiguity(
        False, "Report the best and worst scores even if nothing is ambiguous."
    )
    constraints: Sequence[Constraint] | File = _ambiguity(
        (), "Allow only the choices of alternatives that meet these constraints.", "FILE"
    )
    timeout: Number = _ambiguity(
        60,
        "Spend this long on the constraints, and then settle for bounds.",
        "SECONDS",
        values.seconds,
        signed=True,
    )
    resolutions: bool = _ambiguity(
        False, "Give the predictions that reach the best and the worst scores.", "FOLDER"
    )
    points: bool = _ambiguity(
        False, "List every TP, FP and FN that can be reached, if there are few enough."
    )
    narrowing: bool = _ambiguity(
        False, "Show how the best and worst scores close in as the tokens are decided."
    )
    order: Sequence[tuple[int, int]] | File | None = _ambiguity(
        None, "For that narrowing, decide the tokens in this order.", "FILE"
    )
    choices: Sequence[Sequence[str | None]] | File | None = _ambiguity(
        None, "For that narrowing, choose the tags that this prediction has.", "FILE"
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
        "Show how the decided share and the best and worst scores change with this setting.",
        ("threshold", "top-k", "mass"),
    )

    names: Sequence[str] = _report(
        (), "Call the systems by these names, and not by their files'.", "NAME,...", values.names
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
    window: int | None = _report(
        None,
        "Add Pk and WindowDiff over windows of N gaps, and F1 on boundaries and on segments.",
        "N",
        values.positive,
        family="spans",
        signed=True,
    )
    boundary_tolerance: int | None = _report(
        None,
        "Add F1 on segments, and on boundaries, which match when at most N units apart.",
        "N",
        values.count,
        family="spans",
        signed=True,
    )
    worst: int = _report(3, "Draw this many of the worst passages.", "N", values.count, "spans")
    bootstrap: int = _report(0, "Add 95% intervals from N paired resamples.", "N", values.resamples)
    seed: int = _report(
        0, "Draw other resamples for the intervals, with another seed.", "N", values.count
    )

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            if isinstance(option.default, bool):
                values.switch(spelt(name), value)
            elif value is None and option.default is None:
                continue
            elif isinstance(option.value, tuple):
                values.choice(spelt(name), value, option.value)
            elif option.check:
                option.check(spelt(name), value)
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
        classes = values.representatives(spelt("equivalent"), self.equivalent)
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
