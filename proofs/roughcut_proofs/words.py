"""A public path to the parts of formulas that proofs name."""

from .tactics.words import attaining, everywhere, example, examples, outermost, summands, up_to

__all__ = ["attaining", "everywhere", "example", "examples", "outermost", "summands", "up_to"]
