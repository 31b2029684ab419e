"""The letter for each variable, what it ranges over, and how one of its values is written."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from ...tactics import random_inputs
from ...verifier import inputs
from ...verifier.claim import Claim, Origin
from ...verifier.sizes import OBJECTS, SECOND_TOKENS, TOKENS, Shape
from .binders import OMEGA
from .evaluating import ordered
from .layout import inline
from .letters import EQUIVALENCE, Letters
from .notation import Math, Phrase
from .phrases import phrase
from .sorts import sort_of
from .trees import Code, Tree, constant, name, node

Instance = tuple[Mapping[str, Any], Shape]


@dataclass(frozen=True)
class Given:
    """Variables, and what they are: `A and B`, `segmentations of N ≥ 1 tokens`."""

    letters: tuple[Math, ...]
    noun: Phrase


@dataclass(frozen=True)
class Parameters:
    letters: dict[str, Tree]
    given: list[Given]

    def values(self, instance: Instance) -> dict[str, Any]:
        """Of each letter, the sizes first."""
        values, shape = instance
        sizes: dict[str, Any] = (
            {"Ω": set(range(shape.sizes[OBJECTS]))} if OBJECTS in shape.sizes else {}
        )
        sizes |= {_LENGTHS[each.key]: n for each, n in shape.sizes.items() if each.key in _LENGTHS}
        return sizes | {tree.value: values[key] for key, tree in self.letters.items()}


_LENGTHS = {TOKENS.key: "N", SECOND_TOKENS.key: "N′"}
_SOME_LABELS = "with one or more labels in all"


def introduced(claim: Claim, names: Letters | None = None) -> Parameters:
    """With no `names` to choose from, the parameters keep those in the code."""
    sample = random_inputs.sample(claim.kinds, Random(0), Shape(dict.fromkeys(claim.dimensions, 3)))
    letters: dict[str, Tree] = {}
    alike: dict[tuple[Phrase, Phrase], list[Math]] = {}
    if OBJECTS in claim.dimensions:
        is_numbered = claim.origin is Origin.USER  # Its formula may compute with the numbers.
        alike[("a finite set" + " of objects numbered from 0" * is_numbered,), ()] = [inline(OMEGA)]
    for parameter, kind in claim.kinds.items():
        is_only = sum(type(each) is type(kind) for each in claim.kinds.values()) == 1
        length = "N′" if SECOND_TOKENS in kind.dimensions else "N"
        about = letters[kind.of] if isinstance(kind, inputs.Labels) else name(length)
        sort = sort_of(sample[parameter])
        if isinstance(kind, inputs.Tags | inputs.Segmentations) and not getattr(
            kind, "short_by", 0
        ):
            sort = replace(sort, extent=length)
        elif isinstance(kind, inputs.Subsets | inputs.Partitions) and kind.dimensions == (OBJECTS,):
            sort = replace(sort, extent="Ω")
        if names is None:
            letter = name(Code(parameter), sort)
        elif isinstance(kind, inputs.Labels) and not _repeats(kind, claim):
            letter = name(
                f"L^{about.value}" if len(about.value) == 1 else f"L^{{{about.value}}}", sort
            )
        elif isinstance(kind, inputs.Partitions) and is_only:
            letter = name(EQUIVALENCE, sort)
        else:
            letter = names.parameter(parameter + "_chosen" * isinstance(kind, inputs.Labels), sort)
        letters[parameter] = letter
        singular, plural = (phrase(each, [about]) for each in _described(kind, claim))
        if isinstance(kind, inputs.Tags):  # An author's types are never taken for markup.
            singular, plural = ((*each, kind.description) for each in (singular, plural))
        alike.setdefault((singular, plural), []).append(inline(letter))
    given = [Given(tuple(each), nouns[len(each) > 1]) for nouns, each in alike.items()]
    return Parameters(letters, given)


def _repeats(kind: inputs.Labels, claim: Claim) -> bool:
    """Whether the segmentation has several labellings, which cannot all be L."""
    return sum(getattr(each, "of", None) == kind.of for each in claim.kinds.values()) > 1


def _described(kind: inputs.Kind, claim: Claim) -> tuple[str, str]:
    """What one and several of the values are called."""
    dimension = (*kind.dimensions, TOKENS)[0]
    one, many = dimension.singular, dimension.plural
    match kind:
        case inputs.Segmentations(short_by=0):
            return _forms("segmentation", f"of $#1 ≥ {dimension.least}$ tokens")
        case inputs.Segmentations():
            short = kind.short_by
            noun = f"cut points that rise from 0 to $#1 − {short}$, in $#1 > {short}$ tokens"
            return noun, noun
        case inputs.Segments() if any(map(_spans_the_sentence, claim.kinds.values())):
            return _forms("segment", "within the $N$ tokens")
        case inputs.Segments():
            return "a segment of a sentence", "segments of one sentence"
        case inputs.NumberedLabels():
            return _forms("labelling", "of the segments of $#1$ by integers")
        case inputs.Labels():
            return _forms("labelling", "of the segments of $#1$")
        case inputs.Partitions():
            return "an equivalence relation on $Ω$", "equivalence relations on $Ω$"
        case inputs.Tags():
            return _forms("sequence", "of $N$ ")
        case inputs.Universe():
            return "all of $Ω$", "all of $Ω$"
        case inputs.Dependencies():
            return _forms("set", f"of ways to label each of one or more items, {_SOME_LABELS}")
        case inputs.Subsets():
            return _forms("subset", "of $Ω$" if one == "object" else f"of the {many}")
        case inputs.Integers() if one == "entry":
            several = "equally long, non-empty lists of integers"
            return "a non-empty list of integers", several
        case inputs.Integers():
            return _forms(
                "non-empty " * dimension.least + "list", f"of integers, one for each {one}"
            )
        case inputs.SegmentPairs():
            return _forms(
                "list", "with a set of indices of predicted segments for each reference segment"
            )
        case inputs.Tables(sort="Bool"):
            return _forms("non-empty list", f"of sets of labels, one for each item, {_SOME_LABELS}")
        case inputs.Tables():
            return _forms("table", "of each object's value for each attribute")
        case inputs.AtLeast():
            return f"{kind.description} (an integer)", f"each {kind.description} (an integer)"
        case inputs.Numbers() if kind.description in ("an integer", "a rational number"):
            return kind.description, kind.description.split(" ", 1)[1] + "s"
    return kind.description, f"each {kind.description}"


def _spans_the_sentence(kind: inputs.Kind) -> bool:
    return isinstance(kind, inputs.Segmentations | inputs.Tags) and kind.dimensions == (TOKENS,)


def _forms(noun: str, rest: str) -> tuple[str, str]:
    return f"a {noun} {rest}", f"{noun}s {rest}"


def literal(value: Any) -> Tree:
    """The meaning of a value, as it is written in a paper."""
    match value:
        case frozenset() | tuple():
            return node(
                "tuple" if isinstance(value, tuple) else "set", *map(literal, ordered(value))
            )
        case int() | float() | Fraction() | None:
            return constant(value)
    return (
        name(value)
        if value in [*"xyzuvw"]
        else constant(value)
        if type(value) is str
        else name(Code(repr(value)))
    )
