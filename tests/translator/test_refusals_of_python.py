"""What the translator refuses, in what words, and how it resolves names."""

from random import Random

import pytest
from differential import Translation, examine, program_of
from refused_cases import REFUSED

from roughcut_proofs.translator.machine import Reading
from roughcut_proofs.translator.translation import UnsupportedCodeError
from roughcut_proofs.verifier.compiled import run
from roughcut_proofs.verifier.statements import state
from roughcut_spec import row_of


def refusal_of(body, before=""):
    with pytest.raises(UnsupportedCodeError) as refusal:
        Translation(program_of(body, before), Reading())
    return [line.strip() for line in str(refusal.value).splitlines()[1:]]


@pytest.mark.parametrize(("body", "advice"), REFUSED.items())
def test_what_has_no_meaning_is_named_with_its_line_and_a_remedy(body, advice):
    reason = refusal_of(body)[0]
    assert reason.startswith(tuple(f"line {3 + n}: `" for n in range(body.count("\n") + 1)))
    assert advice in reason


DATA = "@dataclass\nclass C:\n    x: int"


@pytest.mark.parametrize(
    ("body", "before", "advice"),
    [
        ("Heavy()", "", "no base class and no subclass"),
        ("C() == C()", "class C(Box):\n    def __init__(self): pass", "no subclass"),
        ("C().weight", "class C(Weighted):\n    __slots__ = ('weight',)", "no subclass"),
        ("C()", f"{DATA} = field(init=False)", "a plain default"),
        ("C()", f"{DATA} = 1\nC.x = 2", "a plain default"),
        ("C()", f"{DATA} = Seven()", "a plain default"),
        ("C()", f"{DATA}\n    def __init__(self): pass", "leave `__init__`"),
        ("C(1, 2)", f"import dataclasses\n{DATA}\n    y: dataclasses.InitVar[int]", "plain fields"),
        ("C()", f"{DATA} = 1\nC.__init__.__defaults__ = (2,)", "plain fields"),
        ("C(1) == C(n)", f"{DATA} = field(compare=False)", "`__eq__` is not followed"),
        ("Borrower(1, n) == Borrower(1, 9)", "", "`__eq__` is not followed"),
        ("NOTED_POINTS[0].x", "", "the fields that its class declares"),
        ("ONE.x", f"{DATA}\nONE = C(1)\ndel ONE.x", "the fields that its class declares"),
        ("Noted(1)", "", "`NamedTuple` alone"),
        ("C()", "class C:\n    __slots__ = ()", "take `__slots__` out"),
        ("C()", "class C(Plain, Private): pass", "at most one base"),
        ("C()", "class C(Counter): pass", "use numbers, tuples"),
        ("C(n)", "class C(Odd): pass", "give `__ne__` a plain name"),
        ("C()", "class C:\n    __size = 1\n    __len__ = 2", "a plain name"),
        ("Undecided()", "", "make `size` a plain value"),
        ("Shade.DARK.value", "", "no special method"),
        ("C.A.value", "class C(enum.Enum):\n    A = 1\n    value = property(id)", "no special"),
        ("{C.A}", "class C(enum.IntEnum):\n    A = 1", "may hold integers"),
        ("'B-' in C.A", "class C(str, enum.Enum):\n    A = 'B-X'", "a string, a set or a dict"),
        ("C.A.count('a')", "class C(enum.StrEnum):\n    A = 'a'", "`.count` is not modelled"),
        ("None + ONE", "ONE = Odd(1)", "a plain name"),
        ("None < ONE", "ONE = Odd(1)", "a plain name"),
        ("f'{ONE}'", "ONE = Odd(1)", "a plain name"),
        ("f'{Money(n).plus}'", "", "print its name"),
        ("ONE.get(1)", "ONE = Counter()\nONE.get = abs", "no attributes"),
        ("ONE['O']", "ONE = Counter(O='a')", "counts are numbers"),
    ],
)
def test_a_class_or_an_instance_that_is_not_plain_is_refused(body, before, advice):
    (reason,) = refusal_of(body, f"__name__ = 'sample_module'\n{before}")
    assert reason.startswith("line ")
    assert advice in reason


def test_every_offending_line_is_named_once():
    lines = [
        "x = round(n)",
        "y = x + 1",
        "with open('file') as file:",
        "    z = a is b",
        "for entry in x:",
        "    total = n << 1",
        "if y:",
        "    import os",
        "return hash(n)",
    ]
    places = [reason.partition(":")[0] for reason in refusal_of("\n".join(lines))]
    assert places == [f"line {3 + n}" for n in (0, 2, 3, 5, 7, 8)]


def test_a_line_of_another_file_is_named_with_that_file():
    assert refusal_of("clipped(a)")[0].startswith("sample_module.py, line ")


@pytest.mark.parametrize(
    ("body", "before"),
    [
        ("max(n, 1)", "def max(x, y):\n    return x - y"),
        ("max(n, 1)", "max = min"),
        ("largest(n, 1)", "from builtins import max as largest"),
        ("def f(x: N):\n    return x\nf(n)", "from __future__ import annotations"),
        ("def f(x: list[int]) -> 'N':\n    return x[0]\nf([n])", ""),
        ("def f():\n    f = 3\n    return f\n[f() for x in a]", ""),
        (
            "x = 1\nf = hold(hold(lambda: x))\nm = [f()()() for _ in a]\nx = 7\nm",
            "def hold(value):\n    return lambda: value",
        ),
        ("os.path.stat.ST_INO", "import os"),
        ("(lambda m: m.floor(n))(MODULES[0])", "MODULES = (math,)"),
        (
            "less(n, 1)",
            "def swapped(f):\n    return functools.wraps(f)(lambda x, y: f(y, x))\n"
            "@swapped\ndef less(x, y):\n    return x - y",
        ),
    ],
)
def test_names_are_resolved_as_python_does(body, before):
    assert {outcome for _, outcome in examine(program_of(body, before), Random(0))} == {
        "same value"
    }


@pytest.mark.parametrize(
    "body",
    [
        "a[1:]",
        "len(a + b)",
        "len(a * 2)",
        "a += b\nn",
        "a == b",
        "not a",
        "[n]",
        "min(math.inf, a[0])",
        "min(float('inf'), a[0])",
    ],
)
def test_what_numba_reads_otherwise_is_refused_in_compiled_code(body):
    program = program_of(body)
    with pytest.raises(UnsupportedCodeError, match=r"line 3: .* numba gives this another meaning"):
        state(lambda: run(program, row_of([1]), row_of([2]), 0, 0) is None, {})
