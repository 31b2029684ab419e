"""Running one of our own loops inside a claim, as numba runs it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from math import inf
from typing import Any

from roughcut_spec import Row, row_of
from roughcut_spec.vocabulary import all_of, for_all, indices

from ..translator import containers, intrinsics
from ..translator.heap import contents, new
from ..translator.iteration import sequence
from ..translator.logic import Value, fresh, sort_of
from ..translator.machine import Reading, machine, refuse
from ..translator.numbers import integer, within_64_bits
from ..translator.runs import Obligation
from ..translator.sequences import length
from ..translator.translation import RAISES, evaluate
from ..translator.values import Listing, Record
from .statements import FailedError, current_statement


class DisagreementError(Exception):
    """The solver and plain evaluation contradict each other, so neither can be believed."""


@dataclass(frozen=True)
class Outcome:
    result: Any
    arrays: dict[str, Row[int]]  # As the function leaves them.

    @property
    def results(self) -> tuple[int, ...]:
        """The result of a function that returns a tuple."""
        return self.result  # type: ignore[no-any-return]


def run(function: Callable[..., Any], *arguments: Row[int] | int) -> Outcome:
    """Run a function on separate arrays that it may write to, in 64 bits.

    That it is safe and ends becomes a part of the claim. On plain values its translation is run,
    which says what goes wrong, and Python itself, which must agree. A survey asks only Python.
    """
    statement, ran = current_statement(), _by_python(function, arguments)
    if ran and statement.is_surveyed:
        return ran
    state, outcome = evaluate(run_model, function, *arguments)
    broken = (each for each in state.requirements if each.condition is not True)
    statement.run.checks += [Obligation(f"{e.site} {e.what}", False) for e in broken]
    if outcome is RAISES:
        raise FailedError
    if outcome != (ran or _by_python(function, arguments, most_lines=inf)):
        raise DisagreementError(f"{function.__name__} does not do what its source was read to")
    return outcome  # type: ignore[no-any-return]


def _by_python(function: Any, arguments: Any, most_lines: float = 5000) -> Outcome | None:
    """None if it raises an error, or does not soon end."""
    given = [each if isinstance(each, int) else list(each) for each in arguments]
    lines, tracer = count(), sys.gettrace()

    def counting(*_: Any) -> Any:
        if next(lines) > most_lines:
            raise TimeoutError
        return counting

    sys.settrace(counting)
    try:
        result = function(*given)
    except Exception:
        return None
    finally:
        sys.settrace(tracer)
    left = zip(function.__code__.co_varnames, given, strict=False)
    return Outcome(result, {name: row_of(each) for name, each in left if type(each) is list})


def run_model(function: Any, *arguments: Value) -> Record:
    state = machine()
    given = [integer(each) if sort_of(each) else _array(each) for each in arguments]
    fit = all_of(*map(_fits, given))
    held = [each if sort_of(each) else new(each) for each in given]
    reading = Reading(summarises=False, rounds=state.reading.rounds)
    with state.setting(inputs_fit=fit, is_strict=True, reading=reading):
        result = state.call(function, *held)
    pairs = zip(function.__code__.co_varnames, held, strict=False)
    arrays = {name: replace(contents(each), kind=Row) for name, each in pairs if not sort_of(each)}
    return Record(
        Outcome, {"result": result, "arrays": intrinsics.with_slots(containers.Dict, arrays)}
    )


def _array(value: Value) -> Listing:
    items = sequence(value)
    entries = [items.at(fresh())] if items.items is None else items.items
    if any(sort_of(each) != "Int" for each in entries):
        refuse("an array holds integers")
    return replace(items, kind=list, grown=None)


def _fits(argument: Any) -> Any:
    if sort_of(argument):
        return within_64_bits(argument)
    size = length(argument)
    return all_of(
        within_64_bits(size), for_all(indices(size), lambda at: within_64_bits(argument.at(at)))
    )
