"""The language in which proofs are written, for claims in your own files."""

from collections.abc import Callable
from typing import Concatenate

from .claims.background import background
from .lemmas.variables import i, j, k, t, within, x, y
from .tactics import reasoning
from .tactics.declaring import OpenClaim
from .tactics.facts import Fact, definition, unfolded
from .tactics.reasoning import Arguments, Proof
from .tactics.words import attaining, example, examples, summands, up_to
from .translator.translation import apply
from .verifier.unknowns import integers

__all__ = [
    "Fact",
    "OpenClaim",
    "Proof",
    "apply",
    "attaining",
    "definition",
    "example",
    "examples",
    "i",
    "integers",
    "j",
    "k",
    "lemma",
    "summands",
    "t",
    "unfolded",
    "up_to",
    "within",
    "x",
    "y",
]


def lemma(argument: Callable[Concatenate[Proof, Arguments], Fact]) -> Callable[Arguments, Fact]:
    """Prove a lemma once, on unknowns, when it is first used. Calling it gives an instance."""
    return reasoning.lemma(argument, lambda: background(None).library())
