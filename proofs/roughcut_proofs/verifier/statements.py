"""What running a claim's text records: its assumptions, witnesses and conclusion."""

import ast
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from roughcut_spec.vocabulary import all_of, implies
from roughcut_spec.vocabulary.ratios import split, value_of
from roughcut_spec.vocabulary.requirements import Requirement, noting
from roughcut_spec.vocabulary.values import truth

from ..kernel.terms import lift, term
from .source import NoSourceError, file_behind

if TYPE_CHECKING:
    from .programs.runs import Run

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Assumption:
    condition: bool
    wording: str
    code: CodeType
    instruction: int

    def __str__(self) -> str:
        """Quote the source, so that what is printed cannot drift from what is assumed."""
        start, end, left, right = next(
            islice(self.code.co_positions(), self.instruction // 2, None)
        )
        with suppress(NoSourceError):
            for call in ast.walk(file_behind(self.code).tree):
                if isinstance(call, ast.Call) and _span(call) == (start, end, left, right):
                    return self.wording.format(ast.unparse(call.args[0] if call.args else call))
        return f"the condition at {self.code.co_filename}:{start}"


def _span(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


@dataclass(frozen=True, eq=False)
class Shown:
    name: str
    value: Any
    unit: str


@dataclass(eq=False)
class Statement:
    assumptions: list[Assumption] = field(default_factory=list)
    witnesses: dict[str, bool] = field(default_factory=dict)
    shown: list[Shown] = field(default_factory=list)
    runs: list["Run"] = field(default_factory=list)
    requirements: list[Requirement] = field(default_factory=list)
    returned: bool = False

    @property
    def needs(self) -> list[bool]:
        """If all of these hold, whatever positions they mention, the text raises no error."""
        needs = (implies(all_of(*each.guards), each.condition) for each in self.requirements)
        return [term(node) for node in dict.fromkeys(map(lift, needs))]

    @property
    def conclusion(self) -> bool:
        """What the claim returned; where it ran code, also that the code is safe and ends."""
        conclusion = self.returned
        for run in reversed(self.runs):
            safe = (obligation.condition for obligation in run.obligations)
            conclusion = all_of(*safe, implies(run.given_invariants(run.finished), conclusion))
        return conclusion


class _UnmetError(BaseException):
    """Stops a claim at a false assumption, before the lines that rely on it."""


_recording: ContextVar[Statement] = ContextVar("statement")

# These call functions back on made-up variables, about which nothing may be assumed.
_BINDERS = ("roughcut_spec.", "roughcut_proofs.kernel.")


def state(text: Callable[..., bool], values: Mapping[str, Any]) -> Statement | None:
    """Run a claim's text. None means that an assumption is plainly false of these values."""
    statement = Statement()
    token = _recording.set(statement)
    try:
        with noting(statement.requirements):
            statement.returned = _condition(text(**values))
    except _UnmetError:
        return None
    finally:
        _recording.reset(token)
    return statement


def _condition(value: bool) -> bool:
    """What `if_defined` gives may be None, which is an error here."""
    return value_of(truth(value))


def current_statement() -> Statement:
    """The statement being recorded, which can be added to only outside every quantifier."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code is not state.__code__:
        if frame.f_globals.get("__name__", "").startswith(_BINDERS):
            raise TypeError("assume, defined, witness and show cannot be used inside a quantifier")
        frame = frame.f_back
    if frame is None:
        raise TypeError("assume, defined, witness and show can be used only inside a claim")
    return _recording.get()


def _assume(condition: bool, wording: str) -> None:
    statement, caller = current_statement(), sys._getframe(2)
    if statement.runs:
        raise TypeError("state every assumption before running any code")
    if (condition := _condition(condition)) is False:
        raise _UnmetError
    statement.assumptions.append(Assumption(condition, wording, caller.f_code, caller.f_lasti))


def assume(condition: bool) -> None:
    """Claim nothing about the instances that fail the condition."""
    _assume(condition, "{}")


def defined(ratio: Fraction | None) -> Fraction:
    """Assume that a ratio has something to divide by, and give its value."""
    has_value, value = split(ratio)
    _assume(has_value, "{} is defined")
    return cast(Fraction, value)


def witness(description: str, condition: bool) -> None:
    """Require an instance that meets the assumptions and this condition too."""
    witnesses = current_statement().witnesses
    if description in witnesses:
        raise ValueError(f"two witnesses are called {description!r}")
    witnesses[description] = _condition(condition)


def show(name: str, value: T, unit: str = "") -> T:
    """Print this value with a counterexample, and give it back."""
    current_statement().shown.append(Shown(name, value, unit))
    return value
