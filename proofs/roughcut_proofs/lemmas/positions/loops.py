"""Proving code whose loops keep a few numbers, with invariants on entries, ranks and shares."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import filterfalse
from random import Random

from ...kernel.formulas import BOOL, Node, make, substitute, variables
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...tactics.evaluating import evaluator
from ...tactics.facts import Fact
from ...tactics.loops.traces import MOST_ROUNDS, nested_in
from ...tactics.reasoning import Proof
from ...tactics.samples import Bindings
from ...translator.runs import Annotation, Edge, Head, Run
from .conjecturing import Code, Conjectures
from .forms import ZERO, built, every, implying, minus, numbers_in, put
from .proving import ByPositions
from .refuting import OpenError
from .scopes import POINTS
from .simplifying import Simplifier


class Loops:
    """Raises NotProvedError unless it finds the `annotations`, and `facts` that show the rest."""

    def __init__(self, proof: Proof, run: Run, returned: bool) -> None:
        if any(head.sizes for head in run.heads):
            raise NotProvedError("since a loop changes a list")
        self.run, self.prover = run, ByPositions(proof)
        self.scope, self.rows = self.prover.scope, self.prover.scope.rows
        self.states: dict[Head | Edge | None, list[Bindings]] = defaultdict(list)
        for point in self.scope.points:
            values = point | dict.fromkeys((head.holds for head in run.heads), True)
            self._walk(run.heads, values)
            self.states[None].append(values)
        self.facts: list[Fact] = []
        self._among = cache(self._states_at)
        self.edges = {e: self._edge(e) for head in run.heads for e in (head.entry, head.again)}
        finished, result = self._simplified(None, [lift(run.finished), lift(returned)])
        checks = [lift(each.condition) for each in run.checks]
        self._among(None).scope.sample(every(*checks), self.prover.tokens)
        checks = self._simplified(None, checks)
        code = Code(self.rows, [*self.edges.values()], result, [finished, *checks])
        guesses = {
            head: Conjectures(head, self._among(head).scope, self.prover.tokens, code)
            for head in run.heads
        }
        self.invariants = {head: [*each.equations()] for head, each in guesses.items()}
        self._require_enough(result, guesses)
        for head, each in guesses.items():
            self.invariants[head] += dict.fromkeys(each.bounds())
        while not (kept := self._kept()):
            continue
        shown = [*kept, *map(self._checked, checks), *self._result(finished, result)]
        self.annotations = []
        for head in run.heads:
            rounds_left, fact = self._ending(head, guesses[head])
            self.annotations.append(Annotation(term(self._holds[head.holds]), term(rounds_left)))
            shown.append(fact)
        self.facts = [*(each.instance(self._holds) for each in self.facts), *shown]

    def _walk(self, heads: Sequence[Head], values: Bindings) -> None:
        while heads:
            head, inner = heads[0], nested_in(heads[0], heads)
            for edge in [head.entry] + [head.again] * MOST_ROUNDS:
                is_reached, *new = evaluator(edge.reached, *edge.values.values())(values)
                if not is_reached:
                    break
                self.states[edge].append(dict(values))
                values.update(zip(edge.values, new, strict=True))
                self.states[head].append(dict(values))
                self._walk(inner, values)
            heads = heads[1 + len(inner) :]

    def _states_at(self, where: Head | Edge | None) -> Simplifier:
        states = self.states[where]
        if not states:
            raise NotProvedError("since no sample reaches a loop")
        points = Random(0).sample(states, min(len(states), 2 * POINTS))
        names = {*self.run.unknowns, *(head.holds for head in self.run.heads)}
        return self.prover.simplifier.within(self.scope.among(points, names))

    def _simplified(self, where: Edge | None, formulas: list[Node]) -> list[Node]:
        simplifier = self._among(where)
        simplifier.is_frugal = True
        news, facts = simplifier.all(formulas)
        self.facts.append(simplifier.equal(formulas, news, facts))
        return news

    def _edge(self, edge: Edge) -> Edge:
        reached, *values = self._simplified(edge, [edge.reached, *edge.values.values()])
        return Edge(reached, dict(zip(edge.values, values, strict=True)))

    def _require_enough(self, result: Node, guesses: dict[Head, Conjectures]) -> None:
        for head, each in guesses.items():
            explained = {*each.pointers}.union(*map(variables, self.invariants[head]))
            if not variables(result) & {*each.own} <= explained:
                raise NotProvedError("since nothing explains a number that a loop leaves")

    @property
    def _holds(self) -> dict[Node, Node]:
        return {head.holds: every(*found) for head, found in self.invariants.items()}

    def _is_plain(self, formula: Node) -> bool:
        return not any(map(self.rows.is_word, self.rows.inside(formula)))

    def _given(self, condition: Node, *, plainly: bool) -> Node:
        """With the invariants in their places: all, or only those without words."""
        kept = {
            head.holds: every(*(each for each in found if not plainly or self._is_plain(each)))
            for head, found in self.invariants.items()
        }
        return substitute(condition, kept)

    def _kept(self) -> list[Fact]:
        """That each edge keeps the invariants, or else nothing, with some of them dropped."""
        ways = [(h, self.edges[edge]) for h in self.run.heads for edge in (h.entry, h.again)]
        facts = [self._plainly_kept(*each) for each in ways]
        for head, edge in ways if all(facts) else ():
            for each in filterfalse(self._is_plain, self.invariants[head]):
                try:
                    facts.append(
                        self._follows("it is kept", edge.reached, substitute(each, edge.values))
                    )
                except OpenError:
                    if each.operator == "=":
                        raise
                    self.invariants[head].remove(each)
                    return []
        return [*filter(None, facts)] if all(facts) else []

    def _plainly_kept(self, head: Head, edge: Edge) -> Fact | None:
        after = {e: substitute(e, edge.values) for e in self.invariants[head] if self._is_plain(e)}
        reached = self._given(edge.reached, plainly=True)
        goal, watched = implying(reached, every(*after.values())), [reached, *after.values()]
        try:
            return self.scope.prove(
                "it is kept", goal, watched=[*self.scope.assumed, *watched], reach=2
            )
        except OpenError as gap:
            if not (broken := [each for each, then in after.items() if not gap.value(then)]):
                raise
            self.invariants[head] = [e for e in self.invariants[head] if e not in broken]
            return None

    def _follows(self, why: str, reached: Node, goal: Node) -> Fact:
        whole = implying(self._given(reached, plainly=False), goal)
        extremes = [each for each in numbers_in(goal) if each.operator == "minimum"]
        with suppress(NotProvedError):  # Most rounds take one more entry, which is quick to see.
            if extremes:
                return self.scope.prove(why, whole, reach=2, swept=extremes)
        return self.scope.prove(why, whole)

    def _checked(self, check: Node) -> Fact:
        with suppress(NotProvedError):
            return self.scope.prove("no error is raised", self._given(check, plainly=True), reach=2)
        return self.scope.prove("no error is raised", self._given(check, plainly=False))

    def _ending(self, head: Head, guesses: Conjectures) -> tuple[Node, Fact]:
        edge, scope = self.edges[head.again], self._among(head.again).scope
        for left in guesses.rounds_left():
            then = substitute(left, edge.values)
            falls = every(built("<=", ZERO, then), built("<", then, left))
            if scope.seems(falls):
                with suppress(NotProvedError):
                    goal = implying(self._given(edge.reached, plainly=True), falls)
                    return left, self.scope.prove("the loop ends", goal, reach=2)
        raise NotProvedError("since no end to a loop was found")

    def _result(self, finished: Node, result: Node) -> Iterator[Fact]:
        """What the loops leave is put in the reference's terms, as far as it can be."""
        scope, names = self._among(None).scope, {*self.run.unknowns}
        numbers = [each for each in numbers_in(result) if each.sort != BOOL]
        fixed = [each for each in numbers if not variables(each) & names]
        left = [each for each in self.run.unknowns if each in numbers]
        sizes = [self.prover.tokens, *(row.size for row in self.rows.inputs)]
        rest, facts = result, []
        for found in scope.equations([*dict.fromkeys([*sizes, *fixed]), *left]):
            name, times = found.form[-1]
            if name in left and times == 1:
                with suppress(NotProvedError):
                    facts.append(
                        self._follows("it is what is left", finished, make("=", found.node, ZERO))
                    )
                    rest = put(rest, {name: minus(name, found.node)})
        if variables(rest) & names:
            yield self._follows("the result is right", finished, result)
        else:
            yield from (*facts, self.prover(term(rest)))
