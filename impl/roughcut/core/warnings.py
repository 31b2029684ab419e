"""Facts about an input that its figures do not show: counted, with the first place."""

import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from .errors import InputError, NotUnderstoodError
from .spelling import spelt

Warn: TypeAlias = Callable[[str, str], None]
"""Takes a warning's kind and its message."""


@dataclass
class InputWarning:
    kind: str
    """A short fixed name, such as `overlapping-spans`."""

    message: str
    """What was found and what was done about it, worded to suit any count."""

    first: str
    count: int

    def __str__(self) -> str:
        others = f" ({self.count:,} in all, the first here)" if self.count > 1 else ""
        return f"{self.first}: {self.message}{others}"


def joined(warnings: Sequence[InputWarning]) -> list[InputWarning]:
    """One warning for each thing that is said, with the first location and the whole count."""
    found: dict[tuple[str, str], InputWarning] = {}
    for each in warnings:
        found.setdefault((each.kind, each.message), replace(each, count=0)).count += each.count
    return list(found.values())


class ScoringWarning(UserWarning):
    """How a caller in Python is told of a report's warning, which is its one argument."""


def emit(warning: InputWarning) -> None:
    """Raise a `ScoringWarning` at the caller's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("roughcut."):
        frame, level = frame.f_back, level + 1
    warnings.warn(ScoringWarning(warning), stacklevel=level)


@dataclass
class Warnings:
    """The warnings about one input."""

    skip_damaged: bool = False
    found: dict[str, InputWarning] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    """The located error of each record that was left out."""

    guesses: dict[str, str] = field(default_factory=dict)
    """In the reference's: what was guessed for the run, by the flag that overrides it."""

    @property
    def guessed(self) -> str:
        """For the end of a message, since a wrong guess may be its real cause."""
        named = ", ".join(f"{guess} ({flag})" for flag, guess in self.guesses.items())
        return named and f" [guessed: {named}]"

    def warn(self, kind: str, location: str, message: str, *, count: int = 1) -> None:
        if kind in self.found:
            self.found[kind].count += count
        else:
            self.found[kind] = InputWarning(kind, message, location, count)

    def at(self, location: str) -> Warn:
        return lambda kind, message: self.warn(kind, location, message)

    def damaged(self, error: InputError, *, is_prediction: bool = False) -> None:
        """Stop at a record that cannot be read, unless the user asked to go on.

        The caller then leaves it out, or counts it as empty if it is a prediction: leaving that
        out would raise the system's score.
        """
        if not self.skip_damaged:
            if isinstance(error, NotUnderstoodError):
                raise error
            effect = (
                "counts such predictions as empty" if is_prediction else "leaves out such records"
            )
            raise InputError(f"{error}. {spelt('skip_damaged', True)} {effect}") from None
        if is_prediction:
            location, _, cause = str(error).partition(": ")
            self.warn(
                "damaged-predictions", location, f"a damaged prediction counts as empty: {cause}"
            )
        else:
            self.skipped.append(str(error))

    def start_with(self, earlier: "Warnings") -> None:
        """Take in the warnings about another input, ahead of these."""
        self.found = {f"earlier {kind}": each for kind, each in earlier.found.items()} | self.found
        self.skipped[:0] = earlier.skipped
