"""From a goal to its proof: simplify it, relate the sums that are left, and read the rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import all_of, implies

from ...kernel.formulas import BOOL, Node, make, postorder, substitute, variable
from ...kernel.smtlib import is_nonlinear
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...tactics.automatic.linear import coefficients
from ...tactics.evaluating import evaluator
from ...tactics.facts import Fact
from ...tactics.loops.conjectures import bounds_in, equations_in, fewest
from ...tactics.loops.subject import array_of
from ...tactics.patterns import conjuncts, is_operation, with_parts
from ...tactics.reasoning import Proof
from ...tactics.samples import bindings, random_inputs
from ...tactics.words import everywhere
from ...translator.logic import is_valid
from .forms import ZERO, built, numbers_in, put
from .refuting import Refuter
from .rows import Rising, Rows
from .scopes import Scope
from .simplifying import Simplifier
from .sweeps import is_a_sum, swept, swept_extremes

SAMPLES = 80


class ByPositions:
    """For the goals of one proof, whose unknowns hold a segmentation."""

    def __init__(self, proof: Proof) -> None:
        unknowns = {str(number): each for number, each in enumerate(proof.unknowns)}
        cuts = {name: each for name, each in unknowns.items() if isinstance(each, Segmentation)}
        assumed, random = [*map(lift, proof.assumptions)], Random(0)
        drawn = (random_inputs(random, unknowns, random.choice([2, 4, 6, 9])) for _ in range(800))
        bound = ((inputs, bindings(unknowns, inputs)) for inputs in drawn)
        fitting = [*islice((e for e in bound if all(evaluator(*assumed[1:])(e[1]))), SAMPLES)]
        if not (cuts and fitting):
            raise NotProvedError("since there are no cuts to go by")
        rows = Rows([given for _, given in fitting])
        sealed = {*everywhere([lift(each.is_valid) for each in cuts.values()], "first")}
        self.scope = Scope(
            Refuter(proof.name, rows, sealed, {*fitting[0][1]}), assumed, [e for _, e in fitting]
        )
        for name, cut in cuts.items():
            row = Rising(lift(cut.cuts.size), array_of(cut.cuts))
            rows.add(row, [[*inputs[name]] for inputs, _ in fitting]).learn(self.scope.show)
        self.simplifier = Simplifier(self.scope)
        self.tokens = self.simplifier.lists.tokens
        self.related: dict[Node, Fact | None] = {}

    def __call__(self, goal: bool) -> Fact:
        self.scope.sample(lift(goal), self.tokens)
        new, facts = self.simplifier.simplified(lift(goal))
        shown = [self._shown(each) for each in conjuncts(new)]
        return self.scope.show(
            "in terms of positions",
            lift(goal),
            self.simplifier.equal([lift(goal)], [new], facts),
            shown,
        )

    def _shown(self, goal: Node) -> Fact:
        scope, why = self.scope, "the two agree position by position"
        if not scope.seems(goal):
            raise NotProvedError("since the claim is false")
        extremes = [each for each in numbers_in(goal) if each.operator == "minimum"]
        if len(extremes) == 2 and scope.rows.known.keys() - {e.entries for e in scope.rows.inputs}:
            with suppress(NotProvedError):  # In a list that was built, witnesses are hard to match.
                same = swept_extremes(scope, self.tokens, (extremes[0], extremes[1]))
                return scope.prove(why, goal, same, reach=2)
        for one, other in self._twins(goal):
            with suppress(NotProvedError):
                same = self._shown(built("=", one, other))
                return scope.show(why, goal, same, self._shown(put(goal, {other: one})))
        sums = [each for each in numbers_in(goal) if is_a_sum(scope, each)]
        facts: list[Fact] = []
        for relations in (self._equations(sums), self._compared(goal, sums)) if sums else ():
            if more := [fact for each in relations if (fact := self._related(each))]:
                facts += more
                with suppress(NotProvedError):
                    return scope.show(why, goal, facts)
        if sums or any(map(is_nonlinear, scope.rows.inside(goal))):
            with suppress(NotProvedError):
                return self._by_algebra(goal, facts)
        is_swept_in_vain = bool(sums) and None in self.related.values()
        return scope.prove(why, goal, facts, reach=2 if is_swept_in_vain else 3)

    def _twins(self, goal: Node) -> Iterator[tuple[Node, Node]]:
        """Parts of a goal on several extremes or searches that seem equal, the smallest first."""
        rows, seen = self.scope.rows, defaultdict[object, list[Node]](list)

        def words(node: Node) -> set[Node]:
            return {e for e in numbers_in(node) if rows.is_word(e) and not is_a_sum(self.scope, e)}

        for node in postorder([goal], lambda each: each.arguments if is_operation(each) else ()):
            if node.sort != BOOL and words(node) and self._has_a_value(node):
                values = self.scope.values(node)
                for sign in 1, -1:
                    for twin in seen[tuple(sign * each for each in values)]:
                        if not words(node) & words(twin) and words(node) | words(twin) < words(
                            goal
                        ):
                            yield twin if sign > 0 else built("-", ZERO, twin), node
                seen[values].append(node)

    def _has_a_value(self, node: Node) -> bool:
        """A minimum of nothing has none, unless a choice guards it."""
        bare = postorder(
            [node], lambda e: e.arguments if is_operation(e) and not _guards(e) else ()
        )
        searches = (make("first", *e.arguments[:2]) for e in bare if e.operator == "minimum")
        return all(self.scope.seems(make("<", each, each.arguments[0])) for each in searches)

    def _by_algebra(self, goal: Node, known: list[Fact]) -> Fact:
        """From equations and bounds between its numbers, with a variable for each."""
        scope, numbers = self.scope, [e for e in numbers_in(goal) if e.sort != BOOL]
        numbers = [*dict.fromkeys([*self._sizes, *sorted(numbers, key=self.scope.rows.is_word)])]
        names = {each: variable(object(), each.sort) for each in numbers}
        table, values = (
            [*zip(*map(scope.values, numbers), strict=True)],
            {v: k for k, v in names.items()},
        )
        relations = [*bounds_in([*values], table)]
        relations += (make("=", each.node, ZERO) for each in equations_in([*values], table))
        wanted = term(with_parts(goal, names))

        def follows(given: Sequence[Node]) -> bool:
            with suppress(GaveUpError):
                return is_valid(implies(all_of(*map(term, given)), wanted), nonlinear=True)
            return False

        if not follows(relations):
            raise NotProvedError("since it does not follow by algebra")
        used = fewest(relations, follows)
        facts = [self._linear(substitute(each, values)) for each in used]
        algebra = Proof(scope.refuter.owner, [*map(term, used)]).calculate("by algebra", wanted)
        return scope.show("the counts are related", goal, algebra.instance(values), facts)

    def _linear(self, relation: Node) -> Fact:
        has_sums = any(is_a_sum(self.scope, each) for each in numbers_in(relation))
        if has_sums and (fact := self._related(relation)):
            return fact
        return self.scope.prove("it is bounded", relation, reach=2 - has_sums)

    @property
    def _sizes(self) -> list[Node]:
        return [self.tokens, *(row.size for row in self.scope.rows.inputs)]

    def _related(self, relation: Node) -> Fact | None:
        if relation not in self.related:
            self.related[relation] = None
            with suppress(NotProvedError):
                self.related[relation] = swept(self.simplifier, relation)
        return self.related[relation]

    def _equations(self, sums: list[Node]) -> Iterator[Node]:
        for equation in self.scope.equations([*self._sizes, *sums]):
            if equation.form[-1][0] in sums:
                yield make("=", equation.node, ZERO)

    def _compared(self, goal: Node, sums: list[Node]) -> Iterator[Node]:
        test = goal.arguments[0] if goal.operator == "not" else goal
        if test.operator in ("=", "<=") and test.arguments[0].sort != BOOL:
            added = coefficients(make("-", *test.arguments))
            if any(each not in sums and {*sums} & {*numbers_in(each)} for each in added):
                return
            left, right = test.arguments
            if test is goal:
                yield goal
            elif test.operator == "<=":
                yield make("<=", make("+", right, lift(1)), left)


def _guards(node: Node) -> bool:
    return node.operator == "ite" and all(
        e.operator != "minimum" for e in numbers_in(node.arguments[0])
    )
