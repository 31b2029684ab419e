"""A shadow's value and its formula both follow Python's arithmetic."""

import operator
from copy import deepcopy
from fractions import Fraction

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from roughcut_proofs.checking.search.shadows import Shadow, Trace, plain

INTEGERS = st.integers(-9, 9) | st.integers(-(10**25), 10**25)
OPERATIONS = [
    *(operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod, min, max),
    *(operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne),
    lambda a, b: abs(a) - ~b + -a * +b,
    lambda a, b: divmod(a, b)[0] * 3 + divmod(a, b)[1],
    lambda a, b: (a >> 3) + (b << 70) + (a & 255) + (7 & b) + (a & 0),
    lambda a, b: a**3 + b**0 + a * True,
    lambda a, b: (a and b) or 5,
]


class Run:
    def __init__(self, *values):
        self.trace = Trace(100)
        self.shadows = [Shadow(value, f"x{n}", self.trace) for n, value in enumerate(values)]

    def takes_this_path(self, values):
        symbols = {f"x{n}": z3.Int(f"x{n}") for n in range(len(values))}
        pairs = list(zip(symbols.values(), map(z3.IntVal, values), strict=True))
        conditions = self.trace.conditions(symbols)
        return all(z3.is_true(z3.simplify(z3.substitute(each, *pairs))) for each in conditions)

    def foresees(self, result, expected, values):
        if type(result) is not Shadow:
            return result == expected
        trace, self.trace = self.trace, deepcopy(self.trace)
        self.trace.branch(f"(= {result.formula} {expected})", True)
        is_right, self.trace = self.takes_this_path(values), trace
        return is_right


def outcome(operation, *operands):
    try:
        return operation(*operands)
    except ZeroDivisionError:
        return "division by zero"


@pytest.mark.parametrize("operation", OPERATIONS)
@settings(max_examples=25)
@given(st.tuples(INTEGERS, INTEGERS), st.tuples(INTEGERS, INTEGERS), st.sampled_from([0, 1, None]))
def test_a_formula_holds_on_every_input_that_takes_its_path(operation, values, others, fixed):
    run, others = Run(*values), list(others)
    operands = list(run.shadows)
    if fixed is not None:
        operands[fixed] = others[fixed] = values[fixed]
    result = outcome(operation, *operands)
    assert plain(result) == outcome(operation, *values)
    assert run.takes_this_path(values)
    for inputs in filter(run.takes_this_path, [values, others]):
        assert run.foresees(result, outcome(operation, *inputs), inputs)


@pytest.mark.parametrize(
    "use",
    [
        *(hash, float, int, round, str, repr, format, range, lambda x: Fraction(x, 4)),
        *(lambda x: x / 2, lambda x: x * 0.5, lambda x: x < 2.5, lambda x: [0] * x),
        *(lambda x: x | 1, lambda x: x ^ 1, lambda x: x & 5, lambda x: x & -2),
        *(lambda x: 1 << x, lambda x: 2**x, lambda x: x**-1, lambda x: "abcdefgh"[x]),
    ],
)
def test_anything_else_gives_pythons_value(use):
    run = Run(6)
    assert use(run.shadows[0]) == use(6)


def test_a_shadow_from_an_earlier_run_is_a_plain_number():
    earlier, later = Run(5), Run(1, 2, 3)
    earlier.trace.is_over = True
    assert type(earlier.shadows[0] + 1) is int
    total = earlier.shadows[0] + later.shadows[2]
    assert [later.foresees(total, each, [0, 0, 10]) for each in (8, 15)] == [False, True]
