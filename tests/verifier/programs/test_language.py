"""What the translator refuses, and how it resolves names."""

from textwrap import indent

import pytest
from roughcut_proofs.claims.implementation.rewrites import language_obstacle
from roughcut_proofs.verifier.programs.running import NUMBERS, call, lowered
from roughcut_proofs.verifier.programs.writing import UnsupportedCodeError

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
    "m = [1]\ndef f():\n    m.append(2)\nm[-1] += f() or 1": "the right side changes the list",
    "x = [1 for _ in a for y in b if _ for _ in a]": "names of its own",
    "x = (y async for y in a)": "leave out `async`",
    "m = [1]\nt = [len(row) for row in reversed((m,))]": "by a constant index",
    "t = [f() for f in (lambda: 1,)[:]]": "by a constant index",
    "def f():\n    return f\nt = [f()() is None for x in a]": "recursion",
    "def f(x: (lambda q: q)(1 // 0)):\n    return x": "in quotes",
    "x = filter(abs, 5)": "a list is needed",
    "from itertools import accumulate\nx = accumulate(5)": "a list is needed",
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
    ("body", "before"),
    [
        ("m = math\nx = m.inf", "import math"),
        ("x = (lambda m: m.inf)(math)", "import math"),
        ("x = MODULES[0].inf", "import math\nMODULES = (math,)"),
        ("x = helper()", "import math\ndef helper(m=math):\n    return m.inf"),
    ],
)
def test_a_module_is_not_a_value_since_the_digest_could_not_follow_it(body, before, load):
    assert "only before a dot" in language_obstacle(load(source_of(body, before)), "minerr", "cuts")


@pytest.mark.parametrize(
    "body",
    [
        "x = a[1:]",
        "x = len(a + b)",
        "x = len(a * 2)",
        "a += b",
        "x = a == b",
        "x = not a",
        "x = min(math.inf, a[0])",
        "x = min(float('inf'), a[0])",
    ],
)
def test_what_numba_reads_otherwise_is_refused_in_compiled_code(body, load):
    with pytest.raises(UnsupportedCodeError, match=r"line 3: .* numba gives this another meaning"):
        lowered(load(source_of(body, "import math")), (NUMBERS, NUMBERS), is_compiled=True)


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
        ("return len([0 for _ in a for _ in b])", "", 1),
        ("def f():\n    f = 3\n    return f\nreturn [f() for x in a][0]", "", 3),
        (
            "x = 1\nf = hold(hold(lambda: x))\nt = [f()()() for _ in a]\nx = 7\nreturn t[0]",
            "def hold(value):\n    return lambda: value",
            1,
        ),
        ("return os.path.stat.ST_INO", "import os", 1),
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
        ("import bisect\nx = bisect.bisect(a, 0, float('inf'))", "works on integers"),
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
