"""What a formula means, worked out without the solver, the schemas or the vocabulary."""

import operator
from fractions import Fraction
from functools import reduce

from hypothesis import strategies as st

from roughcut_proofs.kernel.formulas import ARROW, BOOL, INT, variable, variables
from roughcut_proofs.kernel.terms import lift, term
from roughcut_spec.vocabulary import (
    Row,
    all_of,
    by_cases,
    first,
    fold,
    if_else,
    indices,
    minimum,
    negate,
    recurse,
)


def least(size, keeps, entry, undefined):
    return min((entry(i) for i in range(size) if keeps(i)), default=undefined)


def folded(size, value, step):
    for position in range(size):
        value = step(value)(position)
    return value


def recursion(measure, step, given, undefined):
    def called(function, arguments):
        return reduce(lambda so_far, argument: so_far(argument), arguments, function)

    def again(*inner):
        if len(inner) < len(given):
            return lambda argument: again(*inner, argument)
        is_lower = 0 <= called(measure, inner) < called(measure, given)
        return recursion(measure, step, inner, undefined) if is_lower else undefined

    return called(step(again()), given)


def digit(number, base, place):
    for _ in range(place):
        number //= base
    return number % base


class Meaning:
    """Evaluates formulas. `undefined` is given to whatever is an error on plain values.

    What holds none of the `known` variables is left to `outer`, which may have worked it out.
    """

    def __init__(self, known, undefined=Fraction(977), outer=None):
        self.known, self.outer, self.remembered = known, outer, {}
        self.whole = whole = int(undefined)
        self.operators = {
            "+": operator.add,
            "-": operator.sub,
            "*": operator.mul,
            "<": operator.lt,
            "<=": operator.le,
            "=": operator.eq,
            "not": operator.not_,
            "/": lambda top, bottom: Fraction(top) / bottom if bottom else undefined,
            "div": lambda top, bottom: top // bottom if bottom > 0 else whole,
            "to_real": Fraction,
            "apply": lambda function, argument: function(argument),
            "fold": folded,
            "first": lambda size, meets: next(filter(meets, range(size)), max(size, 0)),
            "minimum": lambda *arguments: least(*arguments, whole),
            "recursion": lambda measure, step, *given: recursion(measure, step, given, whole),
            "power": lambda base, length: base**length if min(base, length) >= 0 else whole,
            "digit": lambda number, base, place: digit(number, base, place) if base > 0 else whole,
        }

    def __call__(self, node, binders=()):
        if self.outer and variables(node).isdisjoint(self.known):
            return self.outer(node, binders)
        key = node, binders[: node.loose]
        if key not in self.remembered:
            self.remembered[key] = self.compute(*key)
        return self.remembered[key]

    def of_variable(self, node):
        if node in self.known or isinstance(node.value, str):
            return self.known[node]
        return False if node.sort == BOOL else self.whole

    def compute(self, node, binders):
        match node.operator:
            case "constant":
                return node.value
            case "variable":
                return self.of_variable(node)
            case "bound":
                return binders[node.value]
            case "lambda":
                return lambda argument: self(node.arguments[0], (argument, *binders))
            case "and":
                return all(self(part, binders) for part in node.arguments)
            case "ite":  # Only the branch taken, or a recursion would make every call.
                condition, *branches = node.arguments
                return self(branches[not self(condition, binders)], binders)
        return self.operators[node.operator](*(self(part, binders) for part in node.arguments))


def meaning(formula, values, undefined=Fraction(977)):
    return Meaning({lift(name): value for name, value in values}, undefined)(lift(formula))


x, y = (term(variable(name, INT)) for name in "xy")
f = term(variable("f", ARROW + INT))

# An expression is a tree of tuples. `build` runs it with the vocabulary, on plain values or not.
expressions = st.recursive(
    st.tuples(st.just("number"), st.integers(-2, 3))
    | st.tuples(st.just("name"), st.integers(0, 5)),
    lambda inner: (
        st.tuples(st.just("f"), inner)
        | st.tuples(st.sampled_from(["+", "-", "first", "minimum"]), inner, inner)
        | st.tuples(st.sampled_from(["if", "fold", "recurse"]), inner, inner, inner)
    ),
    max_leaves=10,
)


def build(tree, names, function):
    """A name counts outwards from the innermost binder, so binders are often referred to."""

    def under(subtree, *bound):
        return build(subtree, (*bound, *names), function)

    def small(size):
        return indices(if_else(size < 4, size, 4))

    match tree:
        case "number", number:
            return number
        case "name", index:
            return names[index % len(names)]
        case "f", argument:
            return function(under(argument))
        case "+", left, right:
            return under(left) + under(right)
        case "-", left, right:
            return under(left) - under(right)
        case "if", test, then, otherwise:
            return if_else(all_of(under(test) > 0, True), under(then), under(otherwise))
        case "first", size, test:
            return first(small(under(size)), lambda i: negate(under(test, i) <= 0))
        case "minimum", size, entry:
            size = under(size)
            return minimum(small(if_else(size < 1, 1, size)), lambda i: under(entry, i))
        case "fold", size, start, step:
            return fold(small(under(size)), under(start), lambda value, i: under(step, i, value))
        case "recurse", depth, entry, result:

            def step(again, left, row):
                def deeper():
                    changed = Row(2, lambda i: under(entry, i, row[1 - i], left))
                    return under(result, again(left - 1, changed), left, row[0])

                return by_cases((left <= 0, lambda: row[1]), otherwise=deeper)

            rounds = small(under(depth)).size - 1
            rounds = if_else(rounds < 0, 0, rounds)
            return recurse(step, rounds, Row(2, function), measure=lambda left, row: left)
