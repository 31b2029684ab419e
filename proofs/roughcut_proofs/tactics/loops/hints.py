"""What a definition tells the search for invariants: its quantities, and lemmas about them.

Hints come from a function of a claim's parameters. It is called on unknowns for the formulas, and
on plain values for the traces.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from roughcut_spec import Row

from ..reasoning import Facts


@dataclass(frozen=True, eq=False)
class Axis:
    """Something that a loop walks along, such as the reference's segments."""

    letter: str  # Stands for an index into it, in messages.
    size: int
    rows: Sequence[Row[int]] = ()  # The inputs that have an entry for each step.
    cuts: Row[int] | None = None  # The token at which each step starts, and then the end.
    order: Callable[[int, int], Facts] = lambda *_: ()  # How an earlier cut and a later one lie.


class Role(Enum):
    AMOUNT = auto()  # A number for each step, such as what one segment keeps.
    SO_FAR = auto()  # A total over the steps before its last argument.
    INDEX = auto()  # A step of the axis that is its `target`.
    ANCHOR = auto()  # Likewise, but one at which a filtered list may start or end.


@dataclass(frozen=True, eq=False)
class Quantity:
    name: str
    role: Role
    axes: tuple[Axis, ...]  # One for each argument.
    value: Callable[..., int]
    target: Axis | None = None
    plainly: Callable[..., int] | None = (
        None  # The same, where `value` is too slow on plain values.
    )
    domain: Callable[..., list[bool]] | None = None  # Where it has a meaning, if not at each step.
    whole: "Quantity | None" = None  # Of an inner total so far: its value at the end.

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(axis.letter for axis in self.axes)})"


@dataclass(frozen=True, eq=False)
class Rule:
    """Lemmas, to be taken at every step of each axis that an obligation mentions."""

    axes: tuple[Axis, ...]
    facts: Callable[..., Facts]
    about: Quantity | None = None  # If given, the first step is only ever its first argument.
    is_rare: bool = False  # Few functions need it, so it waits for the second, wider search.


@dataclass(frozen=True, eq=False)
class Hints:
    axes: Sequence[Axis]
    quantities: Sequence[Quantity]
    rules: Sequence[Rule]
    tokens: Axis | None = None  # The axis on which the other axes' cuts lie.
    # If so, quantities are read by their definitions. Otherwise the rules say all that is needed.
    are_derived: bool = False
