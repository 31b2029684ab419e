"""What a claim's function says of symbolic values, read from its source."""

import ast
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

from roughcut_spec.vocabulary import implies

from ..kernel.formulas import Node, variables
from ..kernel.terms import lift
from ..translator.calls import call, closure_of
from ..translator.comparisons import is_identical
from ..translator.logic import Value, both, either, opposite
from ..translator.machine import Machine, Reading, Site, Step, machine, refuse
from ..translator.runs import Obligation
from ..translator.translation import RAISES, translate
from ..translator.values import EndOfPathError, one_of, options
from ..translator.words import condition
from .compiled import run, run_model
from .statements import Assumption, Need, Statement, UnmetError, assume, defined, show, witness

Inputs = Callable[[], Mapping[str, Value]]
"""Gives the arguments, once the translator is running."""


def translated(
    text: Callable[..., bool], inputs: Inputs, reading: Reading, **settings: Any
) -> Statement | None:
    """None means that an assumption is plainly false."""
    if type(text) is not FunctionType:
        raise TypeError("a claim must be a plain function, with no decorator under `claim`")
    words: list[_Words] = []
    extra, helpers_assume = settings.pop("models", {}), settings.pop("helpers_assume", True)

    def compute() -> Value:
        state, said = machine(), _Words()
        words.append(said)
        models: dict[Any, Any] = {assume: said.assume, defined: said.defined, witness: said.witness}
        models |= {show: lambda name, value, unit="": value, run: run_model}
        state.models = {w: m if helpers_assume else _only_in_claim(m) for w, m in models.items()}
        state.models |= extra
        returned = condition(call(closure_of(text, is_claim=True), **inputs()))
        state.run.finished = state.known
        late = [each.condition for each in said.statement.late]
        return implies(both(*late), returned) if late else returned

    site = Site("", ast.Name(text.__name__, lineno=text.__code__.co_firstlineno))
    try:
        state, returned = translate(compute, site, reading=reading, **settings)
    except UnmetError:
        return None
    return words[-1].completed(state, returned is not RAISES and returned)


def _only_in_claim(model: Callable[..., Value]) -> Callable[..., Value]:
    """A function that is compared or measured also runs outside a claim, where these raise."""

    def guarded(*given: Value, **named: Value) -> Value:
        if not machine().calls[-1].is_claim:
            refuse("only a claim can assume, witness or show; give a precondition")
        return model(*given, **named)

    return guarded


class _Words:
    """`assume`, `defined` and `witness`."""

    def __init__(self) -> None:
        self.statement = Statement()
        self.required_before: list[int] = []

    def _outside_loops(self) -> Machine:
        state = machine()
        if state.barrier or state.loop_depth or state.handlers or state.outer_path:
            refuse("assume, defined and witness cannot stand in a quantifier, a loop or a `try`")
        return state

    def assume(self, holds: Value, /) -> None:
        self._assume(holds, "{}")

    def _assume(self, holds: Value, wording: str) -> None:
        state = self._outside_loops()
        reached, node = state.decided, state.site.node
        holds = condition(holds) if reached is True else either(opposite(reached), condition(holds))
        # A search must still ask whether something went wrong on the way here.
        if holds is False and not (state.requirements and state.reading.rounds is not None):
            raise UnmetError
        route = tuple(scope.called_at for scope in state.calls[1:])
        assumption = Assumption(holds, wording, lambda: node, route)
        if state.run.heads:
            self.statement.late.append(assumption)
            state.path += (Step(True, holds),)
            return
        self.required_before.append(len(state.requirements))
        self.statement.assumptions.append(assumption)
        if holds is False:
            raise EndOfPathError

    def defined(self, ratio: Value) -> Value:
        self._assume(opposite(is_identical(ratio, None)), "{} is defined")
        return one_of(option for option in options(ratio) if option[1] is not None)

    def witness(self, description: Value, holds: Value, /) -> None:
        state = self._outside_loops()
        if type(description) is not str:
            refuse("describe a witness by a plain string")
        self.statement.witness(description, both(state.decided, condition(holds)))

    def completed(self, state: Machine, returned: Any) -> Statement:
        statement, unknowns = self.statement, frozenset(state.run.unknowns)
        statement.is_costly, statement.caveats = state.is_costly, frozenset(state.caveats)
        statement.run, statement.returned, statement.is_exact = state.run, returned, state.is_exact
        seen: set[tuple[Node, bool]] = set()
        for number, each in enumerate(state.requirements):
            holds = either(opposite(both(*(step.decided for step in each.path))), each.condition)
            about = holds if each.condition is False else each.condition
            is_check = each.is_strict or not variables(lift(about)).isdisjoint(unknowns)
            if is_check:
                holds = either(opposite(both(*(step.known for step in each.path))), each.condition)
            if holds is not True and (key := (lift(holds), each.is_error or is_check)) not in seen:
                seen.add(key)
                description = f"{each.site} {each.what}"
                assumed = sum(before <= number for before in self.required_before)
                if is_check and assumed == len(self.required_before):
                    state.run.checks.append(Obligation(description, holds))
                else:
                    statement.requirements.append(
                        Need(holds, description, each.is_error and not is_check, assumed)
                    )
        for site, reached in state.premises:
            name = "what it returns" if isinstance(site.node, ast.Return) else str(site)
            statement.premises[name] = either(statement.premises.get(name, False), reached)
        return statement
