"""The report's `potential`: the ranges, and all that adding up shards needs.

The report's `potential` has these keys:

- `answered`, `decided`, `decision`: tokens with at least one tag, with exactly one, and their
  ratio
- `possible`, `certain`, `alpha`: tokens with some acceptable alternative, with only such, and
  their ratio: equation 9
- `expected_accuracy`: the mean accuracy if each tag is drawn at random, by its weight
- `accuracy`, `precision`, `recall`, `f1`, `reward_f`: `[worst, best]`, of spans or tokens as
  `layer` says; exactly in `fractions`
- `outline`: the corners of the hull of the reachable `[true positives, predicted]`; a point inside
  may not be reachable
- `points`: with `--points`, every reachable TP, FP and FN, or `null` past 2,000
- `narrowing`: with `--narrowing`, the ranges as the tokens are decided one by one
- `chances`, `spaces`: what `roughcut merge` needs

The narrowing goes from left to right, and takes the heaviest alternative still allowed, on a tie
the first; a Python set is in alphabetical order. `--order FILE` lists the tokens to decide as
`SENTENCE:TOKEN`, and `--choices FILE` is a prediction with the tags to take. Past 2,000 decisions,
or in very long sentences, stages come at even steps.

With several predictions, `dominance` says for each pair and measure whether one `wins` however the
choices fall, or `never loses`, or they `tie`, or it `depends`. It is `unknown` after a time-out,
and `undefined` if one has no value; `where_defined` says that undefined resolutions were left out.
It is no test of significance.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, Self

from msgspec import Meta

from ..core.annotation import Annotation
from ..core.counts import Counts, number, ratio
from ..core.errors import InputError
from ..core.sections import Section
from ..core.shapes import Count, Exact, shaped
from .decisions import CHANCE_UNIT, Decisions
from .outcomes import MEASURES, Range, Resolution
from .space import Space

Extremes = tuple[Fraction, Fraction]


@dataclass
class _SavedStage:
    decisions: Count
    item: tuple[Count, Count] | None
    choice: str | None
    fractions: dict[str, tuple[Exact, Exact] | None]
    exact: bool

    def restored(self) -> "Stage":
        ranges = {
            name: ends and (Fraction(ends[0]), Fraction(ends[1]))
            for name, ends in self.fractions.items()
        }
        return Stage(self.decisions, self.item, self.choice, ranges, self.exact)


@dataclass
class _SavedPotential:
    chances: Annotated[str, Meta(pattern="^[0-9]{1,99}$")]
    spaces: Annotated[dict[Literal["tokens", "spans"], Any], Meta(min_length=1)]
    independent: bool
    exact: bool
    narrowing: list[_SavedStage] = field(default_factory=list)


class Stage(NamedTuple):
    """The ranges that are left after some decisions."""

    decisions: int
    item: tuple[int, int] | None
    """The sentence and position of the last of them, from 0."""

    choice: str | None
    ranges: Mapping[str, Extremes | None]
    is_exact: bool = True

    def to_dict(self) -> dict[str, Any]:
        return {
            "decisions": self.decisions,
            "item": self.item and list(self.item),
            "choice": self.choice,
            **_ranges_to_dict(self.ranges, self.is_exact),
        }


@dataclass
class Potential(Section):
    decisions: Decisions
    spaces: dict[str, Space]
    """By layer. Tokens are kept beside spans, as another shard's reference may not settle spans."""

    is_independent: bool = True
    """Whether any alternative of one item may go with any of another."""

    is_exact: bool = True
    """If not, the solver gave up on some constraints, and the hulls are only outer bounds."""

    resolutions: dict[str, tuple[Resolution, Resolution]] = field(default_factory=dict)
    """On request, the worst and the best by measure. They and `narrowing` do not add up."""

    narrowing: Sequence[Stage] = ()
    references: Sequence[Annotation] = field(default=(), repr=False)
    """With the resolutions, the sentences to write them out with."""

    @property
    def layer(self) -> str:
        """What precision, recall and F count."""
        return "spans" if "spans" in self.spaces else "tokens"

    @property
    def space(self) -> Space:
        return self.spaces[self.layer]

    @property
    def ranges(self) -> dict[str, Range | None]:
        """By measure. None where no resolution gives it a value."""
        ranges: dict[str, Range | None] = {}
        for name in filter(self.space.hulls.__contains__, MEASURES):
            slopes = self.space.hulls[name].slopes
            worst, best = self.resolutions.get(name, (None, None))
            ranges[name] = slopes and Range(*slopes, worst, best, self.is_exact)
        return ranges

    @property
    def expected_accuracy(self) -> float | None:
        """Under the given weights, or equal ones. None if the choices depend on each other."""
        if not self.is_independent:
            return None
        return number(ratio(self.decisions.chances, CHANCE_UNIT * self.decisions.tokens))

    @property
    def points(self) -> list[Counts] | None:
        """Every reachable point, if they were asked for and are within the limit."""
        if self.space.tallies is None:
            return None
        return [Counts(tp, found - tp, gold - tp) for tp, found, gold in sorted(self.space.tallies)]

    def __add__(self, other: "Potential") -> "Potential":
        layers = [layer for layer in self.spaces if layer in other.spaces]
        if not layers:
            raise InputError(
                "one report's ranges are of tokens, and the other's are of spans under constraints"
            )
        return Potential(
            self.decisions + other.decisions,
            {layer: self.spaces[layer] + other.spaces[layer] for layer in layers},
            self.is_independent and other.is_independent,
            self.is_exact and other.is_exact,
        )

    def to_dict(self) -> dict[str, Any]:
        ranges, points = self.ranges, self.points
        saved: dict[str, Any] = {
            "layer": self.layer,
            **self.decisions.to_dict(),
            "chances": str(self.decisions.chances),
            "independent": self.is_independent,
            "expected_accuracy": self.expected_accuracy,
            **_ranges_to_dict(
                {name: each and each[:2] for name, each in ranges.items()}, self.is_exact
            ),
            "sometimes_undefined": [
                name
                for name, each in ranges.items()
                if each and not self.space.hulls[name].least[0]
            ],
            "outline": [[tp, found] for found, tp in self.space.hulls["precision"].vertices],
        }
        if self.space.limit:
            saved["points"] = points and [each.to_dict() for each in points]
        if self.narrowing:
            saved["narrowing"] = [stage.to_dict() for stage in self.narrowing]
        return saved | {"spaces": {name: space.to_dict() for name, space in self.spaces.items()}}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        potential = shaped(saved, _SavedPotential)
        spaces: dict[str, Space] = {
            layer: Space.from_dict(space) for layer, space in potential.spaces.items()
        }
        restored = cls(
            Decisions.from_dict({**saved, "chances": int(potential.chances)}),
            spaces,
            potential.independent,
            potential.exact,
            narrowing=[stage.restored() for stage in potential.narrowing],
        )
        if any(stage.ranges.keys() != restored.ranges.keys() for stage in restored.narrowing):
            raise InputError("the narrowing is not of the measures that have ranges")
        return restored


def _ranges_to_dict(ranges: Mapping[str, Extremes | None], is_exact: bool) -> dict[str, Any]:
    return {
        **{name: ends and list(map(float, ends)) for name, ends in ranges.items()},
        "exact": is_exact,
        "fractions": {name: ends and list(map(str, ends)) for name, ends in ranges.items()},
    }
