"""Running one of our own loops inside a claim, as numba runs it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from roughcut_spec import Row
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
    which can tell an endless loop, and then Python itself, which must agree.
    """
    state, outcome = evaluate(run_model, function, *arguments)
    broken = (each for each in state.requirements if each.condition is not True)
    current_statement().run.checks += [Obligation(f"{e.site} {e.what}", False) for e in broken]
    if outcome is RAISES:
        raise FailedError
    given = [each if isinstance(each, int) else list(each) for each in arguments]
    returned, left = function(*given), dict(zip(function.__code__.co_varnames, given, strict=False))
    if returned != outcome.result or any(left[n] != row for n, row in outcome.arrays.items()):
        raise DisagreementError(f"{function.__name__} does not do what its source was read to")
    return outcome  # type: ignore[no-any-return]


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
