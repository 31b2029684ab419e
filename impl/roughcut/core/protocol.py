"""What counts as the same annotation, and what finding it is worth."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from numbers import Rational
from typing import Any, Literal, TypeAlias

from .arguments import described
from .errors import InputError
from .relabelling import OUTSIDE, Relabelling
from .relations import Extent
from .reward import Reward
from .shapes import shaped

Matching: TypeAlias = Literal["exact", "overlap"] | Callable[[Extent, Extent], bool]
"""When an extent of the reference and one of the prediction are in the same place."""


@dataclass(frozen=True)
class MinOverlap:
    """A matching: the units that two extents share are more than `share` of the longer one."""

    share: Fraction

    def __call__(self, one: Extent, other: Extent) -> bool:
        shared = sum(max(0, min(b, d) - max(a, c)) for a, b in one.pieces for c, d in other.pieces)
        longer = max(sum(end - start for start, end in each.pieces) for each in (one, other))
        return shared * self.share.denominator > longer * self.share.numerator


@dataclass(frozen=True)
class Protocol:
    """Two relations match if they have one label after μ, and their arguments match in order."""

    relabelling: Relabelling = field(default_factory=Relabelling)
    """μ, with any equivalence of labels. Removing a relation removes those over it too."""

    matching: Matching = "exact"
    reward: Reward = field(default_factory=Reward)
    inverses: Mapping[str, str] = field(default_factory=dict)
    """With `{"BEFORE": "AFTER"}`, B AFTER A is read as A BEFORE B. A label that is its own
    inverse is symmetric."""

    by_position: Collection[str] = ()
    """The layers whose `Ref` arguments match by place alone. Elsewhere labels must agree too."""

    verbatim: Collection[str] = ()
    """The layers that μ and `inverses` leave alone, such as identifiers in a knowledge base."""

    convention: Relabelling | None = None
    """A task's own μ, which `overridden` keeps. It applies before `relabelling` and after it."""

    def __post_init__(self) -> None:
        for name, kind in (("relabelling", Relabelling), ("reward", Reward)):
            if not isinstance(given := getattr(self, name), kind):
                raise InputError(f"{name} must be a {kind.__name__}, but is {described(given)}")
        if not callable(self.matching) and self.matching not in ("exact", "overlap"):
            raise InputError(
                "matching must be 'exact', 'overlap' or a function of two extents, "
                f"but is {described(self.matching)}"
            )
        for name in ("by_position", "verbatim"):
            if isinstance(given := getattr(self, name), str) or not isinstance(given, Collection):
                raise InputError(f"{name} must be a set of layer names, but is {described(given)}")
        shaped(vars(self.relabelling), Relabelling, "relabelling")
        pairs = shaped(self.inverses, dict[str, str], "inverses").items()
        for label, uses in Counter(each for pair in pairs for each in set(pair)).most_common(1):
            if uses > 1:
                advice = "give each pair once, under the label to report"
                raise InputError(f"inverses names {label!r} in two pairs; {advice}")
        _check_reward(self.reward)

    def overridden(
        self,
        *,
        relabelling: Relabelling | None = None,
        matching: Matching | None = None,
        reward: Reward | None = None,
    ) -> "Protocol":
        """A task's protocol with a user's choices. Their μ is added to the task's own."""
        chosen = replace(self, matching=matching or self.matching, reward=reward or self.reward)
        if relabelling is None:
            return chosen
        return replace(
            chosen, relabelling=relabelling, convention=self.convention or self.relabelling
        )

    def mapped(self, label: str) -> str | None:
        """The label after μ, or None if its relation is removed."""
        convention = self.convention or Relabelling()
        usual = _applied(convention, label)
        chosen = _applied(self.relabelling, usual)
        return chosen if chosen == usual else _applied(convention, chosen)


def _check_reward(reward: Reward) -> None:
    weights = shaped(reward.weights, dict[str, Any], "reward.weights")
    credit = shaped(reward.credit, dict[tuple[str, str], Any], "reward.credit")
    amounts = {"beta": reward.beta}
    amounts |= {f"weights[{key!r}]": weights[key] for key in weights}
    amounts |= {f"credit[{key!r}]": credit[key] for key in credit}
    for name, amount in amounts.items():
        is_share = name.startswith("credit")
        if not isinstance(amount, Rational) or amount < 0 or (is_share and amount > 1):
            raise InputError(
                f"reward.{name} must be an int or a Fraction, "
                f"{'from 0 to 1' if is_share else 'at least 0'}, but is {described(amount)}"
            )


def _applied(relabelling: Relabelling, label: str | None) -> str | None:
    if label is None:
        return None
    if (mapped := relabelling(label)) is not None:
        return mapped
    # Unlike a tag, a relation labelled `O` is there: it may be a Portuguese article. Only a map
    # to `O` removes one.
    cut = label.partition(relabelling.cut_at)[0] if relabelling.cut_at else label
    is_removed = relabelling.label_map.get(cut or label) == OUTSIDE
    return None if is_removed else relabelling.collapse_to or OUTSIDE
