"""What the translator refuses, and how it resolves names."""

from textwrap import indent

import pytest

from roughcut_proofs.claims.implementation.rewrites import language_obstacle
from roughcut_proofs.verifier.programs.running import call
from roughcut_proofs.verifier.statements import state
from roughcut_spec import row_of


def source_of(body, before=""):
    return f"{before}\ndef program(a, b):\n{indent(body, '    ')}\n    return 0\n"


def ran(program, *lists, labels=()):
    rows = [*map(row_of, lists)]
    return state(lambda: call(program, *rows, labels=labels) is not None, {}).runs[0]


REFUSED = {
    "x = a[0] / 2": "the operators are",
    "x = 0.5": "count in integers",
    "x = float('nan')": "the two infinities",
    "x = float('+-inf')": "the two infinities",
    "def f(x: Unimported[int]):\n    return x": "in quotes",
    "def f(*x) -> 'Span' | None:\n    return 0": "in quotes",
    "x = {}": "add up in a loop",
    "x = sorted(a)": "walk them by index",
    "x = (y := 1)": "a line of its own",
    "x = a is b": "only with None",
    "x = a.pop()": "only `append` and `extend`",
    "x = unheard_of": "not defined",
    "x = range(0, 9, a[0])": "a constant",
    "x = program(a, b)": "recursion",
    "x = len(a, b)": "too many",
    "a.append(0)": "a list that the function made",
    "a[0] = 0": "a list that the function made",
    "global g": "return the new value",
    "import os": "at the top of the file",
    "try:\n    x = 1\nfinally:\n    x = 2": "with `if`",
    "x = a if a[0] else b": "must not depend on a test",
    "if a[0]:\n    a = b\nx = a[0]": "depends on a test or a loop",
    "for x in b:\n    y = a[0]\n    a = a[1:]": "depends on a test or a loop",
    "p = zip(a, b)\nx = list(p)\ny = list(p)": "empty after one pass",
    "p = zip(a, b)\nfor x in a:\n    y = len(list(p))": "empty after one pass",
    "m = [1]\nfor x in m:\n    m.append(x)": "changes while a loop",
    "m = [1]\np = enumerate(m)\nm.append(2)\nx = list(p)": "changes while a loop",
    "m = [1]\nt = [m for x in a]": "numbers, tuples or new lists",
    "m = [1]\ndef f():\n    m.append(1)\nt = [f() for x in a]": "not from a comprehension",
    "m = a[:]\nn = m\nn.append(1)": "a list that the function made",
}


@pytest.mark.parametrize(("body", "advice"), REFUSED.items())
def test_what_has_no_meaning_is_named_with_its_line_and_a_remedy(body, advice, load):
    reason = language_obstacle(load(source_of(body)), "minerr", "cuts")
    assert reason.startswith(tuple(f"line {3 + n}: `" for n in range(body.count("\n") + 1)))
    assert advice in reason


@pytest.mark.parametrize(
    "before",
    [
        "import functools\n@functools.cache",
        "def wrapped(f):\n    return lambda *a, **k: f(*a, **k)\n@wrapped",
    ],
)
def test_a_wrapper_is_not_taken_for_what_it_wraps(before, load):
    assert "outside the proved language" in language_obstacle(
        load(source_of("pass", before)), "minerr", "cuts"
    )


def test_state_outside_the_function_is_refused(load):
    assert "`SEEN`" in language_obstacle(
        load(source_of("x = SEEN[0]", "SEEN = [0]")), "minerr", "cuts"
    )


@pytest.mark.parametrize(
    ("body", "before", "expected"),
    [
        ("return max(a[0], b[0])", "def max(x, y):\n    return x - y", -1),
        ("return max(a[0], b[0])", "max = min", 1),
        ("max = min\nreturn max(a[0], b[0])", "", 1),
        ("return largest(a[0], b[0])", "from builtins import max as largest", 2),
        ("x = 5\ny = [x for x in a]\nreturn x", "", 5),
        ("x = 1\nf = lambda: x\nx = 7\nreturn f()", "", 7),
        ("x = 1\nf = lambda x=x: x\nx = 7\nreturn f()", "", 1),
        ("x = 1\nf = lambda: x\nt = [f() for _ in a]\nx = 7\nreturn t[0]", "", 1),
        ("m = []\nn = m\nn.append(4)\nreturn m[0]", "", 4),
        ("def f(x: list[int]) -> 'N':\n    return x[0]\nreturn f(b)", "", 2),
        ("def f(x: N):\n    return x[0]\nreturn f(b)", "from __future__ import annotations", 2),
        ("from bisect import bisect\nreturn bisect(a, 1)", "", 1),
    ],
)
def test_names_are_resolved_as_python_does(body, before, expected, load):
    outcome = ran(load(source_of(body, before)), [1], [2])
    assert (outcome.result, outcome.obligations[1:]) == (expected, [])


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("y = x\nx = 1", "has a value"),
        ("x = a[a[0] - 2]", "is not negative"),
        ("x = max(a[1:])", "raises no error"),
        ("x = None\nx += 1", "works on integers"),
        ("return float('inf')", "returns an integer"),
        ("x = 1 // (a[0] - 1)", "above zero"),
        ("x = b[0] + 1", "works on integers"),
        ("x = b[0] < b[0]", "compares numbers"),
        ("x = b[0] == 0", "only with a label"),
        ("x = not b[0]", "not a label"),
    ],
)
def test_what_could_raise_or_depend_on_a_label_is_an_obligation(body, fault, load):
    outcome = ran(load(source_of(body)), [1], labels=[row_of(["x"])])
    (unmet,) = (each.description for each in outcome.obligations if not each.condition)
    assert fault in unmet
