"""A public path to verdicts."""

from .verifier.deciding import Result, Scope, decide

__all__ = ["Result", "Scope", "decide"]
