"""A released import path."""

from ..ambiguity.constrained import Component, Constrained, GaveUpError, Solution, Stretch

__all__ = ["Component", "Constrained", "GaveUpError", "Solution", "Stretch"]
