"""What a report holds, and its JSON.

A section that does not apply is absent. Ratios run from 0 to 1, and are `null` when there is
nothing to divide by. New keys may appear without a new `format_version`.

- `format_version`: 1
- `name`: the prediction's file
- `tokens`, `unit`: how many units were scored, and what they are: `tokens`, `characters`...
- `passages`: how many sentences, documents, topics or items
- `segmentation`: `minerr`, `minerr_reversed`, `minerrc` and `minerrc_ordered`, in units; the last
  is `null` past its size limit
- `errors`: wrongly labelled units: `total` = `segmentation` + `labelling`
- `span_errors`: the counts `missed`, `spurious`, `wrong_boundary`, `wrong_type` and `wrong_both`
- `semeval`: for `strict`, `exact`, `type` and `partial`: the counts of their table, the spans
  `possible` and `actual`, and the ratios
  (`strict` needs the right ends and type, `exact` the ends, and `type` an overlap and the type;
  `partial` is `exact` with half a point for an overlap)
- `error_list`: in Python with `errors=True`, what `--errors` is written from
- `layers.NAME`: pooled `tp`, `fp`, `fn`, `precision`, `recall`, `f1`, `jaccard` and `support`;
  with a universe, `tn`, `accuracy` and `error`
- `layers.NAME.types.LABEL`: `tp`, `fp`, `fn`, `precision`, `recall`, `f1`, and the `support`,
  which is TP + FN
- `layers.NAME.macro`: the means of `precision`, `recall` and `f1` over types; `left_out` counts
  the undefined values of each
- `layers.NAME.weighted`: the same, with each type weighted by its support
- `layers.NAME.confusions`: wrong labels in the right place, by the reference's label and then the
  prediction's
- `tags`: `correct`, `total` and `accuracy` of whole tags
- `confusion`: units by the reference's label and then the prediction's, with `O` and without zeros
- `repairs`: the `policy`, and the ill-formed spans in the `reference` and the `prediction`
- `span_ends`: for each of the `sides` whose scheme was guessed, its spans by first and last mark,
  from which a sum of shards guesses again
- `reward`: its `layer`, `beta` and whole `function`; the worth `earned`, `predicted` and
  `expected`; `precision`, `recall` and `f`
- `distance`: the `measures` that span the space, and the Euclidean distance `to_perfect`. They may
  be `precision`, `recall`, `f1`, `accuracy`, and as shares `errors` and the three MINERR figures
  `minerr`, `minerr_reversed` and `minerrc`
- `worst`: the `limit`, and the `passages`
- `worst.passages[]`: `place`, `length`, `errors`, `minerr`, `minerr_reversed` and `minerrc`;
  `units` as tokens, text or `null`; `reference` and `prediction` as segments `[start, end,
  label]`, with `O`; `word_starts`, if the text is aligned words without their spaces
- `bootstrap`: confidence intervals
- `potential`: the ranges of ambiguous output
- `sweep`: the setting it is `by`, the `layer`, the `steps` and the `most_likely`: each with
  `setting`, `decision` and `[worst, best]` of four ratios. `potentials` has the whole `potential`
  of each, by which shards add up; CSV leaves it out
- `mean`: averages over topics or items
- `alignment`: what alignment found: its `method`, the matching `sentences`, those `joined`, the
  tokenisation's `minerr`, `minerr_reversed` and `minerrc`, and the size and first five places of
  the text that is `unaligned`, `altered` or `unsearched`
- `warnings[]`: `kind`, `message`, the `first` place, and `count`
- `skipped`: with `--skip-damaged`, the location and cause of each record left out
- `signature`: the version, and every option that affects a figure

Several predictions give these keys instead:

- `format_version`: 1
- `systems`: a report as above for each, in order
- `bootstrap`: intervals for each system and each pair
- `dominance`: whether one system wins however the ambiguity is resolved
- `distances[]`: two names as `systems`, and their `distance`
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self, TypeVar

from ..core.layers import Layer
from ..core.reward import Reward
from ..core.sections import Section
from ..core.warnings import InputWarning
from .distance import distance, point
from .signature import parts_of

FORMAT_VERSION = 1
"""Of the JSON. Adding a key leaves it unchanged."""


@dataclass
class Scores(Section):
    """Counts that add up exactly over shards of a corpus."""

    tokens: int
    """The units scored."""

    unit: str
    passages: int
    """The sentences, documents, topics or items."""

    layers: dict[str, Layer] = field(default_factory=dict)
    """The first is the main one, which a reward applies to."""

    sections: dict[str, Section] = field(default_factory=dict)


class Shown(ABC):
    """What is printed, and what a notebook shows, is made from the JSON."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    def __radd__(self, other: object) -> Self:
        """So that `sum` can start from 0."""
        return self if other == 0 else NotImplemented

    def __str__(self) -> str:
        from ..output.terminal import as_terminal

        return as_terminal(self.to_dict())

    def __repr__(self) -> str:
        from ..output.notebook import as_line

        return as_line(self.to_dict())

    def _repr_html_(self) -> str:
        from ..output.notebook import as_html

        return as_html(self.to_dict())


@dataclass(frozen=True, repr=False)
class Findings(Shown):
    name: str
    figures: Scores
    signature: str
    warnings: Sequence[InputWarning] = ()
    skipped: Sequence[str] | None = None
    """The error in each damaged record that was left out, or None if none could be."""

    reward: Reward | None = None
    measures: Sequence[str] = ()
    """The space in which distances are taken."""

    bootstrap: Mapping[str, Any] = field(default_factory=dict)
    _shards: Mapping[int, str] | None = field(default=None, compare=False)
    """In a sum, the name of each shard by its fingerprint, so that a copy is noticed."""

    @property
    def tokens(self) -> int:
        return self.figures.tokens

    @property
    def format(self) -> str:
        return parts_of(self.signature)["format"]

    @property
    def layers(self) -> Mapping[str, Layer]:
        return self.figures.layers

    @property
    def sections(self) -> Mapping[str, Any]:
        """The other parts of the JSON, such as `segmentation`, with exact values."""
        return self.figures.sections

    def to_dict(self) -> dict[str, Any]:
        report: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "name": self.name,
            "tokens": self.figures.tokens,
            "unit": self.figures.unit,
            "passages": self.figures.passages,
        }
        report |= {name: section.to_dict() for name, section in self.sections.items()}
        if self.layers:
            report["layers"] = {name: layer.to_dict() for name, layer in self.layers.items()}
            if self.reward is not None:
                name, layer = next(iter(self.layers.items()))
                report["reward"] = {"layer": name} | self.reward.to_dict(layer)
        if self.measures:
            report["distance"] = {
                "measures": list(self.measures),
                "to_perfect": distance(point(report, self.measures)),
            }
        if self.bootstrap:
            report["bootstrap"] = dict(self.bootstrap)
        report["warnings"] = [asdict(warning) for warning in self.warnings]
        if self.skipped is not None:
            report["skipped"] = list(self.skipped)
        return report | {"signature": self.signature}


AnyReport = TypeVar("AnyReport", bound=Findings)
