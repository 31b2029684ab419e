"""A shadow's value and its formula both follow Python's arithmetic."""

import operator
from fractions import Fraction

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from roughcut_proofs.checking.search.shadows import Formulas, Shadow, Trace, plain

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
        self.formulas = Formulas()
        self.trace = Trace(self.formulas, 100)
        self.unknowns = [z3.Int(f"x{n}") for n in range(len(values))]
        self.shadows = [
            Shadow(value, self.formulas.add(unknown), self.trace)
            for value, unknown in zip(values, self.unknowns, strict=True)
        ]

    def evaluated(self, number, values):
        constants = [z3.IntVal(value) for value in values]
        pairs = zip(self.unknowns, constants, strict=True)
        return z3.simplify(z3.substitute(self.formulas.built[number], *pairs))

    def takes_this_path(self, values):
        return all(z3.is_true(self.evaluated(each, values)) for each in self.trace.conditions)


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
        is_shadow = type(result) is Shadow
        foreseen = run.evaluated(result.formula, inputs).as_long() if is_shadow else result
        assert foreseen == outcome(operation, *inputs)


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
    assert later.evaluated(total.formula, [0, 0, 10]).as_long() == 15
