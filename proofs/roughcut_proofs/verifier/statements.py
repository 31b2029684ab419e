"""What a claim's function says on plain values: its assumptions, witnesses and conclusion."""

import ast
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from types import CodeType
from typing import Any, TypeVar, cast

from roughcut_spec.definitions import is_plain
from roughcut_spec.vocabulary import all_of, implies
from roughcut_spec.vocabulary.values import truth

from ..translator.runs import Run
from ..translator.source import NoSourceError, file_behind

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Assumption:
    condition: bool
    wording: str
    call: Callable[[], ast.AST | None]
    route: tuple[Any, ...] = ()  # The calls that lead to that one. Only a translation knows them.

    def __str__(self) -> str:
        """Quote the source, so that what is printed cannot drift from what is assumed."""
        call = self.call()
        if not isinstance(call, ast.Call):
            return "a condition whose source is gone"
        return self.wording.format(ast.unparse(call.args[0] if call.args else call))


def _call_at(code: CodeType, instruction: int) -> ast.AST | None:
    span = next(islice(code.co_positions(), instruction // 2, None))
    with suppress(NoSourceError):
        calls = (node for node in ast.walk(file_behind(code).tree) if isinstance(node, ast.Call))
        return next((node for node in calls if _span(node) == span), None)
    return None


def _span(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


@dataclass(frozen=True, eq=False)
class Shown:
    name: str
    value: Any
    unit: str


@dataclass(frozen=True, eq=False)
class Need:
    """What must hold, at whatever positions it mentions, for the function to have its value."""

    condition: bool
    description: str
    is_error: bool  # Python raises one if it fails. Otherwise the formula would not be Python's.
    assumed: int  # How many assumptions came before it.


@dataclass(eq=False)
class Statement:
    assumptions: list[Assumption] = field(default_factory=list)
    witnesses: dict[str, bool] = field(default_factory=dict)
    shown: list[Shown] = field(default_factory=list)
    run: Run = field(default_factory=Run)
    returned: bool = False
    is_surveyed: bool = False  # It is one of many small cases, beside a proof or a search.
    # Only a translation knows the rest.
    requirements: list[Need] = field(default_factory=list)
    late: list[Assumption] = field(default_factory=list)  # Those after a loop, inside `returned`.
    premises: dict[str, bool] = field(default_factory=dict)  # The claim is empty without each.
    is_exact: bool = True  # No float was taken for a ratio.
    caveats: frozenset[str] = frozenset()  # What the scope must say of the inputs.
    is_costly: bool = False  # It tries all sequences or recurses, so large inputs are out of reach.

    @property
    def needs(self) -> list[bool]:
        return [each.condition for each in self.requirements]

    @property
    def conclusion(self) -> bool:
        """What the claim returned; where it has loops, also that they are safe and end."""
        run = self.run
        if not (run.heads or run.checks):
            return self.returned
        safe = (obligation.condition for obligation in run.obligations)
        return all_of(*safe, run.given_invariants(implies(run.finished, self.returned)))

    def witness(self, description: str, condition: bool) -> None:
        if description in self.witnesses:
            raise ValueError(f"two witnesses are called {description!r}")
        self.witnesses[description] = condition


class UnmetError(BaseException):
    """Stops a claim at a false assumption, before the lines that rely on it."""


class FailedError(BaseException):
    """Stops a claim whose code has broken an obligation, and so has no result."""


_recording: ContextVar[Statement] = ContextVar("statement")


def state(
    text: Callable[..., bool], values: Mapping[str, Any], *, is_surveyed: bool = False
) -> Statement | None:
    """Run a claim's function. None means that an assumption is false of these values."""
    statement = Statement(is_surveyed=is_surveyed)
    tokens = _recording.set(statement), is_plain.set(True)
    try:
        with suppress(FailedError):
            statement.returned = truth(text(**values))
    except UnmetError:
        return None
    finally:
        _recording.reset(tokens[0])
        is_plain.reset(tokens[1])
    return statement


def current_statement() -> Statement:
    if (statement := _recording.get(None)) is None:
        raise TypeError("assume, defined, witness and show can be used only inside a claim")
    return statement


def _assume(condition: bool, wording: str) -> None:
    statement, caller = current_statement(), sys._getframe(2)
    if not truth(condition):
        raise UnmetError
    place = caller.f_code, caller.f_lasti
    statement.assumptions.append(Assumption(True, wording, lambda: _call_at(*place)))


def assume(condition: bool) -> None:
    """Claim nothing about the instances that fail the condition."""
    _assume(condition, "{}")


def defined(ratio: Fraction | None) -> Fraction:
    """Assume that a ratio has something to divide by, and give its value."""
    _assume(ratio is not None, "{} is defined")
    return cast(Fraction, ratio)


def witness(description: str, condition: bool) -> None:
    """Require an instance that meets the assumptions and this condition too."""
    current_statement().witness(description, truth(condition))


def show(name: str, value: T, unit: str = "") -> T:
    """Print this value with a counterexample, and give it back."""
    current_statement().shown.append(Shown(name, value, unit))
    return value
