"""An invariant written by hand, for a loop that inference does not reach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from roughcut_spec import Row

from ...kernel.formulas import Node, substitute
from ...kernel.terms import term
from ...kernel.theorems import NotProvedError
from ...translator.runs import Annotation, Head, Run
from ...verifier.goals import Setting
from .wording import names_at

State = SimpleNamespace


@dataclass(frozen=True)
class Written:
    """What stays true at the head of one loop, and a bound on the rounds that are left."""

    # The variables that it speaks of, in the order in which the function first assigns them.
    # One that the function lacks is taken for a variable that has been renamed.
    names: str
    invariant: Callable[[State], bool]
    rounds_left: Callable[[State], int]

    def states(self, head: Head) -> tuple[State, State, State]:
        """The variables on entry, at the head of any round, and after that round."""
        found = {name: parts for name, parts in names_at(head).items() if name.isidentifier()}
        wanted = self.names.split()
        spare = (name for name in found if name not in wanted)
        own = {name: name if name in found else next(spare, "") for name in wanted}
        if missing := [name for name in wanted if not own[name]]:
            raise NotProvedError(f"at {head.place}, where its invariant needs `{missing[0]}`")

        def state(values: dict[Node, Node]) -> State:
            def value(first: Node, *arrays: Node) -> Any:
                number = term(substitute(first, values))
                return Row(number, term(substitute(arrays[0], values))) if arrays else number

            return State(**{name: value(*found[own[name]]) for name in wanted})

        return state(head.entry.values), state({}), state(head.again.values)


def by_hand(*loops: Written) -> Callable[[Run, Setting], Sequence[Annotation]]:
    """A claim's annotator, from an invariant for each loop in the order of the source."""

    def annotations(run: Run, _: Setting) -> list[Annotation]:
        if len(loops) != len(run.heads):
            raise NotProvedError(
                f"since it has invariants for {len(loops)} of {len(run.heads)} loops"
            )
        states = (loop.states(head)[1] for loop, head in zip(loops, run.heads, strict=True))
        pairs = zip(loops, states, strict=True)
        return [Annotation(loop.invariant(state), loop.rounds_left(state)) for loop, state in pairs]

    return annotations
