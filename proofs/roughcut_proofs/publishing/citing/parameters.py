"""The letter for each variable, what it ranges over, and how one of its values is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import Any

from roughcut_spec import Answers, Partition, Point, Row, Segment, Segmentation, Subset

from ...verifier import inputs
from ...verifier.claim import Claim
from ...verifier.sizes import OBJECTS, TOKENS
from .glossary import Pairs
from .markup import EQUIVALENCE, formula, phrase
from .notation import Math, Phrase, bracketed, letter, scripted, separated, upright
from .terms import UNIVERSE, Term, constant

_POOLS = {Segmentation: "ABCEG", Segment: "abcd", Subset: "XYZWV", Answers: "RHG", Point: "zy"}
_ROLES = {
    Segmentation: {"reference": "A", "prediction": "B", "spans": "B", "middle": "M", "finer": "F"},
    Segment: {"gold": "a", "guess": "b"},
    Subset: {"reference": "R", "prediction": "H", "attributes": "B", "few": "B", "more": "C"},
    Answers: {"reference": "R", "prediction": "H", "decided": "H"},
}
_USUAL = {
    "beta": "β",
    "weight": "λ",
    "bonuses": "w",
    "system": "T",
    "shifted": "B",
    "chosen": "L",
    "links": "E",
}


@dataclass
class Letters:
    """No variable gets the letter of another that it could be taken for, so none is captured."""

    taken: set[str] = field(default_factory=lambda: {"N", "N′", "S", "D", "J"})
    bound: list[str] = field(default_factory=list)  # By the quantifiers that are open.
    ever_bound: set[str] = field(default_factory=set)

    def fresh(self, name: str, kind: Any = None) -> Math:
        chosen = self._unused(name, kind, self.taken | self.ever_bound)
        self.taken.add(chosen)
        return letter(chosen)

    @contextmanager
    def binding(self, name: str, kind: Any) -> Iterator[Term]:
        chosen = self._unused(name, kind, {*self.taken, *self.bound})
        self.ever_bound.add(chosen)
        with self.opened(chosen):
            yield Term(letter(chosen), kind)

    @contextmanager
    def opened(self, chosen: str) -> Iterator[None]:
        self.bound.append(chosen)
        try:
            yield
        finally:
            self.bound.pop()

    def _unused(self, name: str, kind: Any, used: set[str]) -> str:
        role = name.rpartition("_")[2]  # The letter of `other_reference` is A′.
        usual = _ROLES.get(kind, {}).get(role) or (kind is not Subset and _USUAL.get(role))
        initial = role[:1] if role[:1].isascii() and role[:1].isalpha() else ""
        pool = usual or _POOLS.get(kind) or initial + "xyuvij" * (role == name or not initial)
        primed = (each + "′" * primes for primes in count() for each in pool)
        return next(each for each in primed if each not in used)


@dataclass(frozen=True)
class Given:
    """Variables, and what they are: `A and B`, `segmentations of N tokens`."""

    letters: tuple[Math, ...]
    noun: Phrase


def introduced(claim: Claim, letters: Letters) -> tuple[dict[str, Term], list[Given]]:
    terms: dict[str, Term] = {}
    alike: dict[tuple[Phrase, Phrase], list[Math]] = {}
    if OBJECTS in claim.dimensions:
        alike[("a finite set",), ()] = [letter("Ω")]
    for name, kind in claim.kinds.items():
        sort, singular, plural = _described(kind, claim)
        known = {"universe": UNIVERSE} if kind.dimensions == (OBJECTS,) else {}
        arguments = []
        if isinstance(kind, inputs.Labels):
            arguments = [terms[kind.of].math]
            base = letters.fresh("chosen") if _repeats(kind, claim) else letter("L")
            symbol = scripted(base, "^", arguments[0])
        elif isinstance(kind, inputs.Partitions):
            is_only = sum(type(each) is type(kind) for each in claim.kinds.values()) == 1
            symbol = EQUIVALENCE if is_only else letters.fresh("P_P")
        else:
            symbol = letters.fresh(name, sort)
        if isinstance(kind, inputs.Segmentations):
            arguments = [letter("N" if kind.dimensions == (TOKENS,) else "N′")]
            known = {} if kind.short_by else {"length": Term(arguments[0])}
        terms[name] = Term(symbol, sort, known=known)
        nouns = phrase(singular, arguments), phrase(plural, arguments)
        alike.setdefault(nouns, []).append(symbol)
    return terms, [Given(tuple(each), nouns[len(each) > 1]) for nouns, each in alike.items()]


def _repeats(kind: inputs.Labels, claim: Claim) -> bool:
    """Whether the segmentation has several labellings, which cannot all be L."""
    return sum(getattr(each, "of", None) == kind.of for each in claim.kinds.values()) > 1


def _described(kind: inputs.Kind, claim: Claim) -> tuple[Any, str, str]:
    """The type of the values, and what one and several of them are called."""
    dimension = (*kind.dimensions, TOKENS)[0]
    one, many = dimension.singular, dimension.plural
    match kind:
        case inputs.Segmentations(short_by=0):
            return Segmentation, "a segmentation of $#1$ tokens", "segmentations of $#1$ tokens"
        case inputs.Segmentations():
            noun = f"cut points that rise from 0 to $#1 − {kind.short_by}$, in $#1$ tokens"
            return Segmentation, noun, noun
        case inputs.Segments() if any(map(_cuts_the_sentence, claim.kinds.values())):
            return Segment, *_forms("segment", "within the $N$ tokens")
        case inputs.Segments():
            return Segment, "a segment of a sentence", "segments of one sentence"
        case inputs.Labels():
            return Row[int], *_forms("labelling", "of the segments of $#1$")
        case inputs.Partitions():
            return Partition, "an equivalence relation on $Ω$", "equivalence relations on $Ω$"
        case inputs.Dependencies():
            return Subset, *_forms("set", "of ways to choose a label for every item")
        case inputs.Subsets():
            return Subset, *_forms("subset", "of $Ω$" if one == "object" else f"of the {many}")
        case inputs.Integers() if one == "entry":
            several = "equally long, non-empty lists of integers"
            return Row[int], "a non-empty list of integers", several
        case inputs.Integers():
            return Row[int], *_forms("list", f"of integers, one for each {one}")
        case inputs.SegmentPairs():
            return Pairs, *_forms("set", "of pairs of a reference and a predicted segment")
        case inputs.Tables(sort="Bool"):
            return Answers, *_forms("non-empty list", "of sets of labels, one for each item")
        case inputs.Tables():
            return Row[Row[int]], *_forms("table", "of each object's value for each attribute")
        case inputs.Numbers() if kind.description in ("an integer", "a rational number"):
            return None, kind.description, kind.description.split(" ", 1)[1] + "s"
    return None, kind.description, f"each {kind.description}"


def _cuts_the_sentence(kind: inputs.Kind) -> bool:
    return isinstance(kind, inputs.Segmentations) and kind.dimensions == (TOKENS,)


def _forms(noun: str, rest: str) -> tuple[str, str]:
    return f"a {noun} {rest}", f"{noun}s {rest}"


def written(value: Any) -> Math:
    """A plain value, as it is written in a paper."""
    match value:
        case Segmentation():
            return bracketed(separated(",", map(written, value.cuts)), "{}")
        case Segment():
            return (
                bracketed(separated(",", map(written, value.tokens)), "{}")
                if (value.length < 4)
                else formula(f"{{{value.start}, …, {value.end - 1}}}")
            )
        case Subset():
            members = separated(",", map(written, value))
            return bracketed(members, "{}") if value.is_inhabited else letter("∅")
        case Partition():
            classes = (written(value.class_of(first)) for first in value.representatives)
            return bracketed(separated(",", classes), "{}")
        case Row() | tuple() | list():
            return bracketed(separated(",", map(written, value)))
        case Point():
            return written((value.precision, value.recall))
        case int() | Fraction():
            return constant(value).math
    return upright("undefined" if value is None else str(value))
