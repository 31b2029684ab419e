"""The letter for each variable, what it ranges over, and how one of its values is written."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...verifier import inputs
from ...verifier.claim import Claim
from ...verifier.sizes import OBJECTS, TOKENS
from .evaluating import mathematical, ordered
from .layout import inline
from .notation import Math, Phrase
from .parsing import EQUIVALENCE
from .phrases import phrase
from .scopes import OMEGA, Scope
from .trees import Code, Tree, constant, name, node


@dataclass(frozen=True)
class Given:
    """Variables, and what they are: `A and B`, `segmentations of N tokens`."""

    letters: tuple[Math, ...]
    noun: Phrase


@dataclass(frozen=True)
class Parameters:
    letters: dict[str, Tree]
    given: list[Given]
    known: dict[tuple[Tree, str], Tree]  # Each length that has a letter.


def introduced(claim: Claim, scope: Scope, sample: inputs.Values | None) -> Parameters:
    """Without a sample of their values, the parameters keep their names in the code."""
    letters: dict[str, Tree] = {}
    known, alike = {}, dict[tuple[Phrase, Phrase], list[Math]]()
    if OBJECTS in claim.dimensions:
        alike[("a finite set",), ()] = [inline(OMEGA)]
        scope.taken.add("Ω")
    for parameter, kind in claim.kinds.items():
        is_only = sum(type(each) is type(kind) for each in claim.kinds.values()) == 1
        about = name("N′" if "second_tokens" in [each.key for each in kind.dimensions] else "N")
        if sample is None:
            letter = name(Code(parameter))
            about = letters[kind.of] if isinstance(kind, inputs.Labels) else about
        elif isinstance(kind, inputs.Labels) and not _repeats(kind, claim):
            about = letters[kind.of]
            letter = name(f"L^{about.value}" if len(about.value) == 1 else f"L^{{{about.value}}}")
        elif isinstance(kind, inputs.Partitions) and is_only:
            letter = EQUIVALENCE
        elif isinstance(kind, inputs.Labels):
            letter, about = scope.letter(f"{parameter}_chosen", None), letters[kind.of]
        else:
            letter = scope.letter(parameter, mathematical(sample[parameter]))
        if isinstance(kind, inputs.Segmentations) and not kind.short_by:
            known[letter, "length"] = about
        if isinstance(kind, inputs.Tags):
            known[letter, "len"] = about
        letters[parameter] = letter
        scope.taken.add(letter.value)
        singular, plural = (phrase(each, [about]) for each in _described(kind, claim))
        if isinstance(kind, inputs.Tags):  # An author's types are never taken for markup.
            singular, plural = ((*each, kind.description) for each in (singular, plural))
        alike.setdefault((singular, plural), []).append(inline(letter))
    given = [Given(tuple(each), nouns[len(each) > 1]) for nouns, each in alike.items()]
    return Parameters(letters, given, known)


def _repeats(kind: inputs.Labels, claim: Claim) -> bool:
    """Whether the segmentation has several labellings, which cannot all be L."""
    return sum(getattr(each, "of", None) == kind.of for each in claim.kinds.values()) > 1


def _described(kind: inputs.Kind, claim: Claim) -> tuple[str, str]:
    """What one and several of the values are called."""
    dimension = (*kind.dimensions, TOKENS)[0]
    one, many = dimension.singular, dimension.plural
    match kind:
        case inputs.Segmentations(short_by=0):
            return "a segmentation of $#1$ tokens", "segmentations of $#1$ tokens"
        case inputs.Segmentations():
            noun = f"cut points that rise from 0 to $#1 − {kind.short_by}$, in $#1$ tokens"
            return noun, noun
        case inputs.Segments() if any(map(_cuts_the_sentence, claim.kinds.values())):
            return _forms("segment", "within the $N$ tokens")
        case inputs.Segments():
            return "a segment of a sentence", "segments of one sentence"
        case inputs.Labels():
            return _forms("labelling", "of the segments of $#1$")
        case inputs.Partitions():
            return "an equivalence relation on $Ω$", "equivalence relations on $Ω$"
        case inputs.Tags():
            return _forms("sequence", "of $N$ ")
        case inputs.Universe():
            return "all of $Ω$", "all of $Ω$"
        case inputs.Dependencies():
            return _forms("set", "of ways to choose a label for every item")
        case inputs.Subsets():
            return _forms("subset", "of $Ω$" if one == "object" else f"of the {many}")
        case inputs.Integers() if one == "entry":
            several = "equally long, non-empty lists of integers"
            return "a non-empty list of integers", several
        case inputs.Integers():
            return _forms("list", f"of integers, one for each {one}")
        case inputs.SegmentPairs():
            return _forms(
                "list", "with a set of indices of predicted segments for each reference segment"
            )
        case inputs.Tables(sort="Bool"):
            return _forms("non-empty list", "of sets of labels, one for each item")
        case inputs.Tables():
            return _forms("table", "of each object's value for each attribute")
        case inputs.Numbers() if kind.description in ("an integer", "a rational number"):
            return kind.description, kind.description.split(" ", 1)[1] + "s"
    return kind.description, f"each {kind.description}"


def _cuts_the_sentence(kind: inputs.Kind) -> bool:
    return isinstance(kind, inputs.Segmentations) and kind.dimensions == (TOKENS,)


def _forms(noun: str, rest: str) -> tuple[str, str]:
    return f"a {noun} {rest}", f"{noun}s {rest}"


def written(value: Any) -> Tree:
    """One of the evaluator's values, as it is written in a paper."""
    match value:
        case frozenset() | tuple():
            return node(
                "tuple" if isinstance(value, tuple) else "set", *map(written, ordered(value))
            )
        case int() | float() | Fraction() | None:
            return constant(value)
    return name(str(value)) if str(value) in "xyzuvw" else constant(str(value))
