"""Guessing linear inequalities between sums and counts, and trying each on a single term.

An inequality that fails leaves an example: values that the terms can have together. The next guess
is the simplest that all examples meet and that the model's totals break.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations
from math import lcm
from typing import Any

import z3

from roughcut_spec.vocabulary import larger, smaller

from ...kernel.formulas import INT, Node, constant, make, variables
from ...kernel.smtlib import is_nonlinear
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ..patterns import quantities, replaced, subterms
from .induction import Family, Form, Inequality, Series, of_differences, of_multiples, of_sum
from .linear import ONE, as_integer, coefficients, differ_by_a_constant
from .models import Model
from .search import Attempt, Contradiction, Search, Suggestion
from .solving import is_satisfiable, new_solver

MOST_GUESSES = 24
"""For one family and one model."""
STALLING = 20_000  # The work that a question without an answer counts for.
SIMPLE, LARGE = (1, 2, 3, 4, 6), (12, 250)
"""Limits on the sum of the magnitudes of a guess's weights."""

Weights = tuple[int, ...]
Refuter = Callable[[Sequence[Node], Sequence[Node]], Contradiction | Model]
"""Takes hypotheses, and the terms whose values are wanted if they can all hold."""


@dataclass
class Sums:
    search: Search
    position: Node
    refute: Refuter
    examples: list[Model] = field(default_factory=list)
    _stalled: set[Family] = field(default_factory=set)
    _plain: dict[tuple[Family, tuple[Node, ...]], list[Weights]] = field(default_factory=dict)
    _proved: dict[tuple[Family, Weights], list[Inequality]] = field(default_factory=dict)

    def broken(
        self, model: Model, oldest: int, limits: Sequence[int] = SIMPLE
    ) -> Iterator[Suggestion]:
        """Inequalities that hold, and that the model's totals break."""
        context = self._context(model) if oldest >= 0 else []
        for family in self._families(model, context, oldest):
            totals = scaled(model.corrected(each.total) for each in family.members)
            asked = (each for each in self._compared(family, model) if _dot(each, totals) < 0)
            for _ in range(MOST_GUESSES):
                examples = self._examples(family, context)
                weights = next(asked, None) or _separating(
                    self.search.attempt, totals, examples, limits
                )
                if weights is None:
                    break
                if proved := self._tried(family, weights, context):
                    yield self._summed(proved, Form.NOT_NEGATIVE, model)
                    break

    def _compared(self, family: Family, model: Model) -> Iterator[Weights]:
        """What the goal itself says of the sums is the likeliest to hold term by term."""
        totals = [each.total for each in family.members]
        for comparison in model.comparisons:
            compared = coefficients(make("-", *comparison.arguments))
            if self.search.age(comparison) == 0 and len(compared) > 1 and {*compared} <= {*totals}:
                yield from (tuple(s * compared.get(each, 0) for each in totals) for s in (1, -1))

    def tight(self, model: Model, oldest: int) -> Iterator[Suggestion]:
        """Where a sum of terms that are not negative is 0, so is each; and none exceeds the sum."""
        context = self._context(model) if oldest >= 0 else []
        for family in self._families(model, context, oldest):
            totals = [model.value(each.total) for each in family.members]
            has_extreme = any(
                word.operator == "minimum" and word.arguments[0] is family.size
                for word in model.terms
                if self.search.age(word) == 0
            )
            for weights in _simple_weights(family, model):
                forms = [Form.POSITIVE_WITH_A_TERM] * (_dot(weights, totals) == 0)
                if sum(map(abs, weights)) == 1 and _dot(weights, totals) > 0:
                    forms = [Form.AT_LEAST_EACH_TERM] * (oldest > 2 or has_extreme)
                opposite = tuple(-weight for weight in weights)
                for form in forms:
                    proved = self._tried(family, weights, context)
                    if proved and not self._tried(family, opposite, context):
                        yield self._summed(proved, form, model)

    def _summed(self, proved: Inequality, form: Form, model: Model) -> Suggestion:
        used = zip(proved.family.members, proved.weights, strict=True)
        sums = [q for each, weight in used if weight for q in quantities(each.total)]
        about = tuple(each for each in sums if each.operator == "fold" and each in model.terms)
        return proved.summed(form, max(map(self.search.age, about), default=0) + 1, about)

    def _context(self, model: Model) -> list[Node]:
        """What holds in the model and may bear on single terms, the likeliest to matter last."""
        found = []
        for comparison in sorted(model.comparisons, key=self.search.age, reverse=True):
            left, right = comparison.arguments
            if left.operator == "first" and left.arguments[0] is right:
                is_wanted = comparison.operator == "<" and not model.value(comparison)
            else:
                is_wanted = self.search.age(comparison) == 0 and not any(
                    each.operator in ("fold", "first", "power") for each in subterms(comparison)
                )
            if is_wanted:
                found.append(model.as_it_holds(comparison))
        entries = (t for t in model.terms if t.sort == "Bool" and self.search.age(t) == 0)
        return [*map(model.as_it_holds, entries), *found]

    def _families(self, model: Model, context: list[Node], oldest: int) -> Iterator[Family]:
        """The sums that matter, grouped by sizes that differ by a known number at most."""
        groups: list[list[Series]] = []
        for node in model.terms:
            is_wanted = node.operator == "fold" and self.search.age(node) <= oldest
            if is_wanted and (series := of_sum(node, self.position)):
                near = (g for g in groups if self._is_near(g[0].size, series.size, model, context))
                if group := next(near, None):
                    group.append(series)
                else:
                    groups.append([series])
        for group in groups:
            size = max((each.size for each in group), key=model.value)
            members = [*group, *self._companions(group, model, context)]
            if oldest > 1:  # The first and the last term are often special, as the end cuts are.
                here, last = term(self.position), term(size) - 1
                steps = smaller(here, 1), larger(here - last, 0)
                members += [of_differences(lift(each), size, self.position) for each in steps]
            yield Family(size, self.position, tuple(dict.fromkeys(members)))

    def _is_near(self, one: Node, other: Node, model: Model, context: list[Node]) -> bool:
        gap = model.value(one) - model.value(other)
        if differ_by_a_constant(one, other):
            return True
        differs = make("not", make("=", make("-", one, other), constant(gap)))
        return abs(gap) <= 2 and not self.search.allows([*context, differs])

    def _companions(
        self, group: list[Series], model: Model, context: list[Node]
    ) -> Iterator[Series]:
        """What else is a sum over these positions: their number, the last cut, and multiples."""
        position, following = self.position, make("+", self.position, ONE)
        for size in {model.value(each.size): each.size for each in reversed(group)}.values():
            yield of_differences(position, size, position)
        for each in group:
            inside = subterms(each.term)
            for entry in inside:
                is_entry = entry.operator in ("apply", "first") and entry.sort == INT
                moves = is_entry and position in variables(entry)
                if moves and replaced(entry, position, following) in inside:
                    yield of_differences(entry, each.size, position)
        longest = max((each.size for each in group), key=model.value)
        for node in model.terms:
            for factor in range(2 * (is_nonlinear(node) and node.operator == "*")):
                size = as_integer(node.arguments[factor])
                fits = size.sort == INT and model.value(size) <= model.value(longest)
                if fits and self._is_near(size, longest, model, context):
                    yield of_multiples(node, factor, position, self.search.attempt.owner)

    def _examples(self, family: Family, context: list[Node]) -> list[Weights]:
        fitting = (
            example
            for example in self.examples
            if all(example.predict(condition) for condition in (*family.in_range, *context))
        )
        whole = (each for each in fitting if None not in map(each.predict, family.terms))
        found = (scaled(map(each.corrected, family.terms)) for each in whole)
        return list(dict.fromkeys([*self._plain_examples(family, tuple(context)), *found]))

    def _plain_examples(self, family: Family, context: tuple[Node, ...]) -> list[Weights]:
        if (family, context) not in self._plain:
            values = self.search.attempt.trials.values([*family.in_range, *context], family.terms)
            self._plain[family, context] = list(dict.fromkeys(map(scaled, values)))
        return self._plain[family, context]

    def _tried(self, family: Family, weights: Weights, context: list[Node]) -> Inequality | None:
        known = self._proved.setdefault((family, weights), [])
        for inequality in known:
            if set(inequality.conditions) <= set(context):
                return inequality
        is_false = any(_dot(weights, example) < 0 for example in self._examples(family, context))
        if is_false or family in self._stalled:
            return None
        failing = [*family.in_range, make("<", family.weighted_term(weights), constant(0))]
        try:
            outcome = self.refute([*context, *failing], family.terms)
        except GaveUpError:  # One guess on which the solver stalls need not end the search.
            self.search.attempt.spend(STALLING)
            self._stalled.add(family)
            return None
        if isinstance(outcome, Model):
            self.examples.append(outcome)
            return None
        conditions = [each for each in outcome.hypotheses if each not in failing]
        known.append(Inequality(self.search.attempt.owner, family, weights, conditions, outcome))
        return known[-1]


def _separating(
    attempt: Attempt, totals: Weights, examples: list[Weights], limits: Sequence[int]
) -> Weights | None:
    """The simplest weights under which the totals are negative and no example is."""
    names, context = range(len(totals)), attempt.translation.context

    def weighted(values: Sequence[int]) -> str:
        return f"(+ 0 {' '.join(f'(* {value} w{n})' for n, value in enumerate(values))})"

    def solver_for(sort: str) -> Any:
        lines = [f"(declare-const w{n} {sort})(declare-const m{n} {sort})" for n in names]
        lines += [f"(assert (and (<= w{n} m{n}) (<= (- w{n}) m{n})))" for n in names]
        lines += [f"(assert (>= {weighted(example)} 0))" for example in examples]
        lines += [f"(assert (< {weighted(totals)} 0))"]
        solver = new_solver(context, resources=400_000)
        solver.from_string("".join(lines))
        return solver

    attempt.spend(100)
    with suppress(GaveUpError):
        if is_satisfiable(solver_for("Real")):
            solver, magnitude = solver_for("Int"), z3.Sum([z3.Int(f"m{n}", context) for n in names])
            for limit in limits:
                if is_satisfiable(solver, [magnitude <= limit]):
                    found = solver.model()
                    return tuple(
                        found.eval(z3.Int(f"w{n}", context), True).as_long() for n in names
                    )
    return None


def scaled(values: Iterable[Fraction | int]) -> Weights:
    """Integers in the same proportions."""
    listed = list(values)
    scale = lcm(*(value.denominator for value in listed))
    return tuple(int(value * scale) for value in listed)


def _dot(weights: Sequence[int], values: Sequence[int]) -> int:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


def _simple_weights(family: Family, model: Model) -> list[Weights]:
    """Each sum alone, each difference of two, and each combination that is compared."""
    totals = [each.total for each in family.members]
    sums = [total for total in totals if total.operator == "fold"]
    chosen = [{total: 1} for total in sums]
    chosen += [{a: 1, b: -1} for a, b in permutations(totals, 2) if a in sums or b in sums]
    for comparison in model.comparisons:
        if comparison.operator == "=":
            compared = coefficients(make("-", *comparison.arguments))
            if len(compared) > 1 and set(compared) <= set(sums):
                chosen += [compared, {total: -weight for total, weight in compared.items()}]
    return list(dict.fromkeys(tuple(each.get(total, 0) for total in totals) for each in chosen))
