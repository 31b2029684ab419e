"""A released import path."""

from .core.errors import InputError

__all__ = ["InputError"]
