"""A goal about sums over all the tags, shown of the sums over the first so many."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from operator import call
from typing import Any

from roughcut_spec.vocabulary import all_of, implies

from ...kernel import theorems
from ...kernel.formulas import BOOL, INT, Node, make, variable, variables
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...translator.runs import Edge, Head, Run
from ...verifier.goals import Setting
from ...verifier.inputs import Tags
from ..facts import Fact, StepError, step
from ..patterns import conjuncts, replaced
from ..reasoning import Proof
from ..words import outermost
from .folds import resized
from .lockstep import LockStep
from .stepwise import as_folds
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
    with suppress(StepError):  # Where helpers stand in for both sides, these are alike.
        return proof.show(WHY, goal)
    size = setting.unknowns[next(iter(tags))].size
    folded, alike = as_folds(lift(goal), lift(size))
    partial = term(resized(folded, lift(size), SO_FAR))
    sums = [each for each in outermost(partial, "fold") if SO_FAR in variables(each.arguments[0])]
    if not sums or outermost(partial, "first"):
        raise NotProvedError("since it is not made of sums over the tags")
    with suppress(StepError):  # Often the goal itself is the invariant.
        grown = (replaced(each, SO_FAR, lift(term(SO_FAR) + 1)) for each in sums)
        facts = [fact for each in grown for fact in sought_in_the_last_step(each)]
        shown = proof.induct(WHY, implies(term(SO_FAR) <= size, partial), facts, on=term(SO_FAR))
        return proof.show(WHY, goal, shown.instance({SO_FAR: lift(size)}), alike, at=[0])
    run = _counting(size, [array_of(setting.unknowns[name]) for name in tags])
    stated = replace(setting.stated, run=run, returned=partial)
    has_bounds = len(tags) < 2 or any(each.operator != "=" for each in conjuncts(lift(goal)))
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
    whole = step(proof.name, WHY, proof.statement(term(folded)), at_the_end)
    return proof.show(WHY, goal, whole, alike, at=[0]) if alike else whole


def _counting(size: Any, arrays: list[Node]) -> Run:
    """A loop that only passes over the tags. Its invariant says how the sums so far stand."""
    here, holds = term(SO_FAR), variable("#holds", BOOL)
    entry = Edge(lift(True), {SO_FAR: lift(0)})
    again = Edge(lift(all_of(term(holds), here < size)), {SO_FAR: lift(here + 1)})
    computed = [lift(here < size), *(make("apply", array, SO_FAR) for array in arrays)]
    steps, names = range(len(computed)), {"rounds": here}
    head = Head("the tags", holds, (SO_FAR,), entry, again, frozenset(), steps, names, call, {}, {})
    return Run([], all_of(term(holds), here == size), [head], [SO_FAR], computed=computed)
