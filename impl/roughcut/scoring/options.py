"""The options of `roughcut.score`. The command's flags have the same names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

from ..core.errors import InputError
from ..formats.reading import Reading
from . import arguments
from .distance import MEASURES
from .passages import TaggedSentence
from .relabelling import Relabelling
from .reward import Reward
from .tags import Repair, SchemeName

if TYPE_CHECKING:
    from ..potential.constraints import Constraint

Number: TypeAlias = int | float | Fraction
File: TypeAlias = str | PathLike[str]

COLLAPSED = "any"
"""The one label that `collapse` leaves."""


@dataclass(frozen=True, kw_only=True)
class Options:
    # Reading files.
    format: str | None = None
    encoding: str | None = None
    skip_damaged: bool = False
    header: bool = False
    columns: tuple[int, int] | None = None
    annotator: str | None = None
    reference_annotator: str | None = None
    min_relevance: int = 1
    evalb_params: File | None = None
    reference_base: int = 0
    prediction_base: int = 0
    trust_offsets: bool = False
    align: bool = False

    # Tags and labels.
    scheme: str | None = None
    """A scheme's name, or the reference's and the prediction's with a comma between."""

    repair: Repair = "conlleval"
    cut_at: str | None = None
    label_map: Mapping[str, str] = field(default_factory=dict)
    equivalent: Sequence[Iterable[str]] = ()
    collapse: bool = False
    normalise_to: Any = None
    """A third input, in the form of the other two, whose spans the predicted labels are fit to."""

    # Matching and reward.
    match: Literal["exact", "overlap"] = "exact"
    beta: Number = 1
    weights: Mapping[str, Number] = field(default_factory=dict)
    credit: Mapping[tuple[str, str], Number] = field(default_factory=dict)
    distance: Sequence[str] = ()

    # Ambiguity.
    alternatives: str | None = None
    combine: bool = False
    potential: bool = False
    constraints: "Sequence[Constraint] | File" = ()
    timeout: Number = 60
    resolutions: bool = False
    points: bool = False
    narrowing: bool = False
    order: Sequence[tuple[int, int]] | File | None = None
    choices: Sequence[Sequence[str | None] | TaggedSentence] | File | None = None

    # The report.
    worst: int = 3
    bootstrap: int = 0
    seed: int = 0

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if isinstance(option.default, bool) and not isinstance(value, bool):
                raise arguments.refusal(option.name, value, "True or False")
        for name in ("worst", "bootstrap", "seed", "reference_base", "prediction_base"):
            arguments.require_integer(name, getattr(self, name), least=0)
        arguments.require_integer("min_relevance", self.min_relevance)
        for name in ("format", "encoding", "scheme", "cut_at", "alternatives"):
            if getattr(self, name) is not None:
                arguments.text(name, getattr(self, name))
        arguments.require_encoding(self.encoding)
        arguments.require_columns(self.columns)
        arguments.require_choice("repair", self.repair, get_args(Repair))
        arguments.require_choice("match", self.match, ("exact", "overlap"))
        for measure in arguments.texts("distance", self.distance):
            arguments.require_choice("a measure of distance", measure, MEASURES)
        arguments.amount("timeout", self.timeout, most=10**6)
        _ = self.schemes, self.relabelling, self.reward  # They check as they convert.

    @cached_property
    def given(self) -> frozenset[str]:
        """The options that are not at their default."""
        default = Options()
        return frozenset(
            option.name
            for option in fields(self)
            if not arguments.is_default(getattr(self, option.name), getattr(default, option.name))
        )

    @cached_property
    def schemes(self) -> tuple[SchemeName | None, SchemeName | None]:
        if self.scheme is None:
            return None, None
        names: list[Any] = self.scheme.lower().split(",", 1)
        for name in names:
            arguments.require_choice("scheme", name, get_args(SchemeName))
        return names[0], names[-1]

    @cached_property
    def relabelling(self) -> Relabelling:
        label_map = {
            arguments.text("a key of label_map", old): arguments.text(f"label_map[{old!r}]", new)
            for old, new in arguments.entries("label_map", self.label_map)
        }
        classes = arguments.representatives("equivalent", self.equivalent)
        return Relabelling(self.cut_at, label_map, classes, COLLAPSED if self.collapse else None)

    @cached_property
    def reward(self) -> Reward:
        weights = {
            arguments.text("a key of weights", label): arguments.amount(
                f"weights[{label!r}]", worth
            )
            for label, worth in arguments.entries("weights", self.weights)
        }
        credit = {
            arguments.two_labels("a key of credit", labels): arguments.amount(
                f"credit[{labels!r}]", share, most=1
            )
            for labels, share in arguments.entries("credit", self.credit)
        }
        if not (beta := arguments.amount("beta", self.beta)):
            raise InputError("beta is 0, but must be greater")
        return Reward(beta, weights, credit)

    def reading(self, *, alone: bool) -> Reading:
        shared = {option.name for option in fields(Reading)} - {"alone", "evalb_params"}
        parameters = None if self.evalb_params is None else Path(self.evalb_params)
        values = {name: getattr(self, name) for name in shared}
        return Reading(alone=alone, evalb_params=parameters, **values)
