"""A public path to the words that a claim's text records."""

from .verifier.statements import assume, defined, show, witness

__all__ = ["assume", "defined", "show", "witness"]
