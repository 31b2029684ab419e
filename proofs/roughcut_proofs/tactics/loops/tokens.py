"""A goal about sums over all the tags, shown of the sums over the first so many."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from operator import call
from typing import Any

from roughcut_spec.vocabulary import all_of, implies

from ...kernel import theorems
from ...kernel.formulas import BOOL, INT, Node, make, variable
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...translator.runs import Edge, Head, Run
from ...verifier.goals import Setting
from ...verifier.inputs import Tags
from ..facts import Fact, StepError, step
from ..patterns import conjuncts, with_parts
from ..reasoning import Proof
from ..words import outermost
from .lockstep import LockStep
from .meanings import up_to
from .subject import array_of
from .unfolding import sought_in_the_last_step

SO_FAR = variable("#so_far", INT)
WHY = "it holds token by token"


def by_tokens(
    proof: Proof,
    setting: Setting,
    tags: Mapping[str, Tags],
    progress: Callable[[str], None],
    goal: bool,
) -> Fact:
    size = setting.unknowns[next(iter(tags))].size
    sums = [each for each in outermost(goal, "fold") if each.arguments[0] is lift(size)]
    if not sums:
        raise NotProvedError("since it holds no sum over the tags")
    partial = term(with_parts(lift(goal), {each: up_to(each, SO_FAR) for each in sums}))
    with suppress(StepError):  # Often the goal itself is the invariant.
        grown = (up_to(each, lift(term(SO_FAR) + 1)) for each in sums)
        facts = [fact for each in grown for fact in sought_in_the_last_step(each)]
        shown = proof.induct(WHY, implies(term(SO_FAR) <= size, partial), facts, on=term(SO_FAR))
        return proof.show(WHY, goal, shown.instance({SO_FAR: lift(size)}))
    run = _counting(size, [array_of(setting.unknowns[name]) for name in tags])
    stated = replace(setting.stated, run=run, returned=partial)
    has_bounds = any(each.operator != "=" for each in conjuncts(lift(goal)))
    loops, (head,) = LockStep(tags, progress, tries_bounds=has_bounds), run.heads
    (annotation,) = loops.annotations(run, replace(setting, stated=stated))
    holds = proof.statement(implies(term(SO_FAR) <= size, annotation.invariant))
    goals = theorems.induction_goals(holds, SO_FAR, lift(0))
    base, kept = (
        step(proof.name, WHY, each, loops.kept[edge])
        for each, edge in zip(goals, (head.entry, head.again), strict=True)
    )
    always = Fact(theorems.by_induction(holds, SO_FAR, lift(0), base.theorem, kept.theorem))
    at_the_end = (each.instance({SO_FAR: lift(size)}) for each in (always, *(loops.last or ())))
    return step(proof.name, WHY, proof.statement(goal), at_the_end)


def _counting(size: Any, arrays: list[Node]) -> Run:
    """A loop that only passes over the tags. Its invariant says how the sums so far stand."""
    here, holds = term(SO_FAR), variable("#holds", BOOL)
    entry = Edge(lift(True), {SO_FAR: lift(0)})
    again = Edge(lift(all_of(term(holds), here < size)), {SO_FAR: lift(here + 1)})
    computed = [lift(here < size), *(make("apply", array, SO_FAR) for array in arrays)]
    steps, names = range(len(computed)), {"rounds": here}
    head = Head("the tags", holds, (SO_FAR,), entry, again, frozenset(), steps, names, call, {}, {})
    return Run([], all_of(term(holds), here == size), [head], [SO_FAR], computed=computed)
