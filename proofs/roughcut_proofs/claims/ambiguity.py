"""A public path that printed counterexamples import."""

from .rough_sets.ambiguity import both_answer, is_one_point

__all__ = ["both_answer", "is_one_point"]
