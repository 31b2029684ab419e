import ast
import textwrap
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest
from reading_back import reads_back

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.deciding import without_proof
from roughcut_proofs.publishing.citing import (
    expressions,
    glossary,
    layout,
    mathematics,
    operators,
    primitives,
)
from roughcut_proofs.publishing.citing.agreement import nodes_under, require_agreement
from roughcut_proofs.publishing.citing.evaluating import MismatchError
from roughcut_proofs.publishing.citing.formats import citations
from roughcut_proofs.publishing.citing.mathematics import explained, sentences, statement_of
from roughcut_proofs.publishing.citing.phrases import latex, plain
from roughcut_proofs.publishing.citing.reading import UNREADABLE, Findings
from roughcut_proofs.publishing.citing.trees import (
    ONE,
    choice,
    constant,
    name,
    relation,
)
from roughcut_proofs.verifier.claim import Bounds
from roughcut_proofs.verifier.search import Findings as Found
from roughcut_spec import Segmentation, Subset, minerr, refines


def read(claim):
    return mathematics.read(claim, Findings())


def misread(formulas):
    bodies = [each.value.body for each in nodes_under(formulas.stated) if each.head == "call"]
    trees = [*formulas.stated, *filter(None, bodies)]
    return [layout.inline(each).text for each in trees if not reads_back(each)]


def lines(claim):
    formulas = mathematics.checked(claim)
    assert not misread(formulas)
    return [plain(each) for each in sentences(mathematics.worded(formulas), "Then")]


def test_no_formula_of_the_catalogue_could_be_read_in_another_way():
    formulas = []
    for claim in claims().values():
        with suppress(*UNREADABLE):
            formulas.append(read(claim))
    assert len(formulas) > 250
    assert [text for each in formulas for text in misread(each)] == []


@pytest.mark.parametrize(
    ("id", "conclusion"),
    [
        ("lemma-1", "100 MINERR(A, B) / N = MinLabErr(A, B, L^A)"),
        ("minerr-zero-iff-refinement", "MINERR(A, B) = 0 if and only if A ⊆ B"),
        ("approximation-sandwich", "lower(X) ⊆ X ⊆ upper(X)"),
        ("jaccard-from-f1", "J(R, H) = F_1(R, H) / (2 − F_1(R, H))"),
        ("segments-partition", "∀t ∈ {0, …, N − 1}: |{a ∈ S^A: t ∈ a}| = 1"),
        ("equation-8-with-roughness-upper-lower-half", "p · (1 − (1 − α(H))) ≤ p_≈"),
    ],
)
def test_conclusion(id, conclusion):
    assert lines(claims()[id])[-1] == f"Then {conclusion}."


def test_a_ratio_in_a_witness_is_assumed_too():
    assert "F_1(R, H)" in lines(claims()["f-alpha-is-f-beta"])[-2]


IMPORTS = """
from fractions import Fraction
from itertools import pairwise
from roughcut_proofs.inputs import AnyIntegers, CutsToLastIndex, LabelNumbers
"""


@pytest.fixture
def stating(own_claim, tmp_path):
    """The claim with these lines as its text."""

    def declare(text, helpers="", parameters="reference, n: int"):
        body = textwrap.indent(textwrap.dedent(text).strip(), "    ")
        head = f'{IMPORTS}{textwrap.dedent(helpers)}\n@claim("own")\ndef own({parameters}):'
        return own_claim(f"{head}\n{body}\n", tmp_path.name)  # Each is a module of its own.

    return declare


@pytest.mark.parametrize(
    ("expression", "conclusion"),
    [
        ("n - (n - 1) == -(n + 1) * n", "n − (n − 1) = (−(n + 1)) · n"),
        ("quotient(n, 2 * n) != Fraction(1, 2)", "n / (2 n) ≠ 1 / 2"),
        ("not (n < 0 or (n > 1 and n > 2))", "¬(n < 0 ∨ (n > 1 ∧ n > 2))"),
        ("implies(implies(n > 0, n > 1), n > 2)", "(n > 0 ⇒ n > 1) implies n > 2"),
        ("(n > 0) + (n > 1) <= 2", "1[n > 0] + 1[n > 1] ≤ 2"),
        ("sum(s.length for s in reference.segments) + 1 > n", "(Σ_{s ∈ S^A} |s|) + 1 > n"),
        ("for_all(reference.cuts, lambda n: n < limit)", "∀n′ ∈ A: n′ < n + 1"),
        ("implies(all(c < 3 for c in reference.cuts), n > 0)", "(∀c ∈ A: c < 3) implies n > 0"),
        ("(n if n else 2) > 1", "(n if n ≠ 0, otherwise 2) > 1"),
        ("sum(reference[n : n + 2]) >= 0", "Σ_{x ∈ A_{n:n + 2}} x ≥ 0"),
        ("n // 2 <= n % 3", "⌊n / 2⌋ ≤ n mod 3"),
        ("1 + n % 3 > 0", "1 + (n mod 3) > 0"),
        ("n not in list(reference.cuts)[1:-1]", "n ∉ Inner(A)"),
        ("list(reference.cuts)[-2] < n", "A_{|A| − 2} < n"),
        ("{0, n}.issubset(reference)", "{0, n} ⊆ A"),
        ("0.1 * n < 0.25", "0.1 · n < 0.25"),
        ("pk(reference, reference, k=2) is None", "¬Defined(P_2(A, A))"),
        ("has_cut(joined(reference, reference), n)", "n ∈ A ⊕ A"),
    ],
)
def test_a_formula_reads_only_one_way(stating, expression, conclusion):
    assert lines(stating(f"limit = n + 1\nreturn {expression}"))[-1] == f"Then {conclusion}."


MEASURES = {
    "return len(set(a) & set(b)) / len(set(a) | set(b))": "|a ∩ b| / |a ∪ b|",
    "return sum(c in b for c in a)": "|{c ∈ a: c ∈ b}|",
    "return max(e - s for s, e in zip(a, a[1:]))": "max_{⟨s, e⟩ ∈ Adj(a)} (e − s)",
    "return sum(i * c for i, c in enumerate(a))": "Σ_{0 ≤ i < |a|} i · a_i",
    "return len({e - s for s, e in pairwise(a)})": "|{e − s: ⟨s, e⟩ ∈ Adj(a)}|",
    "return sum(1 for x in [e - s for s, e in pairwise(a)] if x > 1)": (
        "|{⟨s, e⟩ ∈ Adj(a): e − s > 1}|"
    ),
    "return max((c for c in a if c not in b), default=-1)": (
        "max_{c ∈ a, c ∉ b} c if ∃c ∈ a: c ∉ b, otherwise −1"
    ),
    "if a == b:\n    return 1\nif len(a) > 2:\n    return 2\nreturn 0": (
        "1 if a = b, otherwise 2 if |a| > 2, otherwise 0"
    ),
    "t = 0\nfor c in a:\n    if c in b:\n        continue\n    t -= c\nreturn t": (
        "Σ_{c ∈ a, c ∉ b} (−c)"
    ),
    "t = 0\nfor c in a:\n    for d in b:\n        t += abs(c - d)\nreturn t": (
        "Σ_{c ∈ a} Σ_{d ∈ b} |c − d|"
    ),
    "t = 1\nfor s, e in pairwise(a):\n    if s in b:\n        t = max(t, e - s)\nreturn t": (
        "max(1, max_{⟨s, e⟩ ∈ Adj(a), s ∈ b} (e − s))"
    ),
    "return sum(a[i : i + 2] != b[i : i + 2] for i in range(len(a)))": (
        "|{i ∈ {0, …, |a| − 1}: a_{i:i + 2} ≠ b_{i:i + 2}}|"
    ),
    "return sum(abs(x - y) for x, y in zip(a, b))": "Σ_{0 ≤ i < min(|a|, |b|)} |a_i − b_i|",
}


@pytest.mark.parametrize("body", MEASURES)
def test_a_measure_in_plain_python_is_defined(stating, body):
    helper = "def cost(a, b):\n" + textwrap.indent(body, "    ")
    text = "return cost(list(reference.cuts), list(prediction.cuts)) >= 0"
    first = lines(stating(text, helper, "reference, prediction"))[1]
    assert first[:-1] == f"cost(a, b) = {MEASURES[body]}"


def test_a_definition_keeps_its_authors_names(stating):
    helpers = """
        def hits(ref, hyp):
            return sum(1 for h in hyp.cuts if any(abs(h - r) <= 1 for r in ref.cuts))
        def window_f1(ref, hyp):
            p, r = hits(ref, hyp) / (hyp.size + 1), hits(hyp, ref) / (ref.size + 1)
            return 2 * p * r / (p + r)
    """
    text = "return window_f1(reference, prediction) == window_f1(prediction, reference)"
    assert lines(stating(text, helpers, "reference, prediction")) == [
        "Define",
        "hits(ref, hyp) = |{h ∈ hyp: ∃r ∈ ref: |h − r| ≤ 1}|;",
        "window_f1(ref, hyp) = 2 p · r / (p + r),",
        "where p = hits(ref, hyp) / (|S^{hyp}| + 1),",
        "and r = hits(hyp, ref) / (|S^{ref}| + 1).",
        "Let A and B be segmentations of N ≥ 1 tokens.",
        "Then window_f1(A, B) = window_f1(B, A).",
    ]


@pytest.mark.parametrize(
    ("loop", "call"), [("", "cost(A, B, 0, 1)"), ("while False: pass", "cost(A, B, splits = 1)")]
)
def test_a_keyword_keeps_its_place_among_the_defaults(stating, loop, call):
    helper = f"""
        def cost(a, b, merges=0, splits=0):
            {loop}
            return merges * minerr(a, b) + splits * minerr(b, a)
    """
    text = "return cost(reference, prediction, splits=1) == minerr(prediction, reference)"
    said = lines(stating(text, helper, "reference, prediction"))
    assert said[-1] == f"Then {call} = MINERR(B, A)."


@pytest.mark.parametrize(
    "body",
    [
        "for c in a:\n    if c > 3:\n        return 0\nreturn 1",
        "t = 0\nfor c in a:\n    t += c + (t > 4080)\nreturn t",
        "t = last = 0\nfor c in a:\n    t += c - last\n    last = c\nreturn t",
        "b = []\nc = b\nc.append(1)\nreturn len(b)",
        "b = list(a)\nc = b\nif len(a) > 800:\n    c.append(1)\nreturn len(b)",
        "b = list(a)\nc = b\nif len(a) > 800:\n    c += [1]\nreturn len(b)",
        "return 1 + cost(a[1:]) if a else 0",
        "t = 0\nfor c in a:\n    t = 2 * t + c\nreturn t",
        "t = 0\nfor c in a:\n    if c > 1:\n        break\n    t += 1\nreturn t",
    ],
)
def test_a_helper_that_a_formula_would_misstate_is_only_named(stating, body):
    helper = "def cost(a):\n" + textwrap.indent(body, "    ")
    claim = stating("return cost(list(reference.cuts)) >= 0", helper, "reference")
    assert lines(claim) == ["Let A be a segmentation of N ≥ 1 tokens.", "Then cost(A) ≥ 0."]
    assert "cost is the Python function of that name in test_" in plain(
        explained(statement_of(claim))
    )


def test_a_librarys_function_is_named_with_its_version_and_tags_with_their_types(stating):
    from importlib.metadata import version

    from click import __name__ as library

    helpers = """
        from typing import Annotated
        from click.termui import unstyle
        from roughcut_proofs.verifier.inputs import Tags
    """
    text = "return all(unstyle(tag) == tag for tag in tags)"
    claim = stating(text, helpers, "tags: Annotated[list, Tags('IOB2', ['P$R'])]")
    assert lines(claim) == [
        "Let tags be a sequence of N IOB2 tags over {P$R}, ill-formed sequences included.",
        "Then ∀tag ∈ tags: unstyle(tag) = tag.",
    ]
    assert f"of click {version(library)}" in plain(explained(statement_of(claim)))


def test_a_record_is_named_and_so_are_its_fields(stating):
    helpers = """
        from collections import namedtuple
        Span = namedtuple("Span", "lo hi")
        def spans_of(a):
            return [Span(s, e) for s, e in pairwise(a.cuts)]
    """
    said = lines(stating("return all(x.hi > x.lo for x in spans_of(reference))", helpers))
    assert said[1] == "spans_of(a) = (Span′(s, e): ⟨s, e⟩ ∈ Adj(a))."
    assert said[-1] == "Then ∀x ∈ spans_of(A): hi(x) > lo(x)."


def test_a_helpers_assumption_is_stated(stating):
    helper = """
        def whole(reference):
            assume(reference.size == 1)
            return reference
    """
    claim = stating("unused = whole(reference)\nreturn n > 0", helper)
    assert lines(claim)[1:] == ["Assume that |S^A| = 1.", "Then n > 0."]


def test_an_assumption_that_is_made_only_sometimes_says_when(stating):
    claim = stating("return n > 1 and defined(ratio(1, n - 2)) > 0")
    assert lines(claim)[1] == "Assume that n > 1 implies 1 / (n − 2) is defined."


@pytest.mark.parametrize(
    "text",
    [
        "return (n or 2) > 1",
        "return (n, 0) != [n, 0]",
        "return sum(x for x in 2 * [n]) == 2 * n",
        "witness('it is reset', (n := 0 if n == 4080 else n) == 0); return n != 4080",
        "ends = [n]; _ = ends.append(1); return len(ends) == 2",
    ],
)
def test_what_python_means_otherwise_has_no_notation(stating, text):
    assert statement_of(stating(text)) is None


def test_objects_and_labels_are_said_to_be_numbers_where_they_are(stating):
    claim = stating("return all(x < target.universe for x in target)", "", "target")
    assert "a finite set of objects numbered from 0" in lines(claim)[0]
    claim = stating("return numbers[0] is not None", "", "reference, numbers: LabelNumbers")
    assert "a labelling of the segments of A by integers" in lines(claim)[0]


def test_two_lists_are_said_to_be_equally_long(stating):
    claim = stating("return x.size == y.size", "", "x: AnyIntegers, y: AnyIntegers")
    assert lines(claim)[0] == "Let x and y be equally long, non-empty lists of integers."


@pytest.mark.parametrize(
    ("expression", "gloss", "is_needed"),
    [
        ("total(labels, lambda x: x == labels[0]) == n", "even if some are equal", True),
        ("count(labellings(reference, labels), all_distinct) > 0", "even if some", True),
        ("count(labellings(reference, labels), lambda _: True) > 0", "even if some", True),
        ("total(reference.segments, lambda s: s.length) > 0", "even if", False),
        ("precision(target, target) != 0", "an undefined value", True),
        ("ratio(1, n) == ratio(2, n)", "an undefined value", True),
        ("defined(precision(target, target)) == 1", "an undefined value", False),
    ],
)
def test_a_convention_is_explained_where_it_is_used(stating, expression, gloss, is_needed):
    claim = stating(f"return {expression}", "", "reference, labels, n: int, target")
    assert (gloss in plain(explained(statement_of(claim)))) == is_needed


def is_caught(id):
    return mathematics.formulas_of(claims()[id]) is None


@pytest.mark.parametrize(
    ("id", "table", "key", "fault"),
    [
        (
            "minerr-zero-iff-refinement",
            glossary.FORMULAS,
            refines,
            lambda a, b: relation(a, "⊆", b),
        ),
        # These stay true.
        ("minerr-range", glossary.MEMBERS, (Segmentation, "size"), lambda _: ONE),
        ("table-minerr-finer-prediction", glossary.FORMULAS, minerr, lambda *_: ONE),
        ("lemma-1", primitives.FUNCTIONS, Fraction, lambda top, bottom: top),
    ],
)
def test_a_wrong_wording_is_caught(monkeypatch, id, table, key, fault):
    assert not is_caught(id)
    monkeypatch.setitem(table, key, fault)
    assert is_caught(id)


def test_a_wrong_definition_is_caught(monkeypatch):
    monkeypatch.setitem(glossary.MEMBERS, (Subset, "size"), lambda _: ONE)
    assert is_caught("precision-bound")


def test_a_missing_bracket_is_noticed(monkeypatch):
    monkeypatch.setattr(layout, "holding", lambda piece, _: piece)
    assert misread(read(claims()["jaccard-from-f1"]))


@pytest.mark.parametrize(
    ("table", "key", "wrong", "id"),
    [
        (expressions._RELATIONS, ast.LtE, "<", "minerr-triangle"),
        (expressions._RELATIONS, ast.Eq, "≥", "minerr-zero-iff-refinement"),
        (expressions._OPERATIONS, ast.Sub, "+", "precision-of-upper"),  # It stays true.
        (operators._ON_SETS, "≤", "⊇", "approximation-sandwich"),
    ],
)
def test_a_wrong_sign_is_caught(monkeypatch, table, key, wrong, id):
    monkeypatch.setitem(table, key, wrong)
    assert is_caught(id)


@pytest.mark.parametrize("id", ["lemma-1", "minerr-boundary-shift", "table-pk-size-blind"])
def test_a_dropped_assumption_is_caught(id):
    formulas = read(claims()[id])
    with pytest.raises(MismatchError):
        require_agreement(claims()[id], replace(formulas, assumptions=formulas.assumptions[1:]))


def test_a_condition_under_a_quantifier_does_not_seem_to_bind_a_name(stating):
    claim = stating(
        "return all(c > 0 for c in reference.cuts if n in prediction.cuts)",
        parameters="reference, prediction, n: int",
    )
    assert lines(claim)[-1] == "Then ∀c ∈ A: n ∈ B ⇒ c > 0."


CAUGHT = "try:\n    x = {}\nexcept ZeroDivisionError:\n    x = 0\nreturn x >= 0"


def test_a_caught_error_is_a_case(stating):
    claim = stating(CAUGHT.format("share(n)"), "def share(n):\n    return 6 // n", "n: int")
    assert lines(claim)[-1] == "Then (share(n) if Ends(share(n)), otherwise 0) ≥ 0."


def test_a_formula_is_never_said_to_raise_an_error(stating):
    assert statement_of(stating(CAUGHT.format("6 // (n - 4080)"))) is None


RARE = """
    from functools import cache, partial
    from bisect import insort
    def same(x): return x
    def popping(a):
        if a[-1] == 4080: a.clear()
        return 0
    def through(a):
        while False: pass
        return popping(a)
    def boxed(a):
        box = [a]
        for each in box: each += [1] * (a[-1] == 4080)
        return 0
    def unpacking(pair):
        del pair[0][4080:]
        return 0
    def twice(xs): return sum(xs) - sum(xs)
    def kinds(xs): return len(set(xs))
    def maybe(n): return None if n == 4080 else 1
    def truthy(x): return 1 if x else 0
    def need(n): assume(n != 4080)
    class Needs:
        def of(self, n): assume(n != 4080)
    class Holder:
        def __init__(self, check): self.check = check
        def apply(self, n): return self.check(n)
    def apply(check, n): return check(n)
    HELD, NESTED, BOUND = Holder(need), {"all": [need]}, partial(apply, need)
    METHOD = Holder(need).apply
    def held(n): return n == 4080 and HELD.check(n)
    def nested(n): return n == 4080 and NESTED["all"][0](n)
    import roughcut_proofs.testing as words
    def looked_up(n):
        while False: pass
        return n == 4080 and getattr(words, "assume")(False)
    again, cached = partial(need), cache(need)
    def opaque(x):
        while False: pass
        return x
    def picky(n):
        while False: pass
        return n if n == 4080 else True
    def both(n): return n > 0 and picky(n)
    def adding(k):
        def same(n):
            while False: pass
            return n + k
        return same
    plus_one, size = adding(1), partial(max, 3)
    unnamed = {"f": adding(2)}
"""


@pytest.fixture
def read_unchecked(stating):
    """No input of the check has 4,080 tokens, so the reader itself has to be right."""
    return lambda text: read(stating(f"n = reference[-1]\n{text}", RARE, "reference"))


@pytest.mark.parametrize(
    "text",
    [
        # A change that is not in plain sight.
        "b = []\nc = same(b)\nif n == 4080: b.append(1)\nreturn len(c) < 1",
        "b = [0]\ndef grow(): b.append(1)\nif n == 4080: grow()\nreturn len(b) < 2",
        "t = 0\ndef up():\n    nonlocal t\n    t = n\n    return 0\n_ = up()\nreturn t < 4080",
        "b = [[0]]\nif n == 4080: b[0].append(1)\nreturn len(b[0]) < 2",
        "d = {1: 1}\nif n == 4080: _ = d.setdefault(2, 1)\nreturn len(d) < 2",
        "b = list(reference)\nreturn popping(b) == 0 and len(b) > 1",
        "b = list(reference)\nreturn through(b) == 0 and len(b) > 1",
        "b = list(reference)\nreturn boxed(b) == 0 and len(b) > 1",
        "b = list(reference)\nreturn unpacking((b, 0)) == 0 and len(b) > 1",
        "b = sorted(reference)\nreturn popping(same(b)) == 0 and len(b) > 1",
        "b = list(reference)\ninsort(b, n)\nreturn len(b) > 1",
        "b = (list(reference), 0)\nreturn popping(b[0]) == 0 and len(b[0]) > 1",
        "t = 0\nfor x in (t * (n == 4080) + 1 for c in reference):\n    t += x\nreturn t > 0",
        "return twice(c for c in reference) == 0",
        # What is read later than it is written.
        "k = 0\nf = lambda: k\nif n == 4080:\n    k = 1\n    return f() < 1\nreturn True",
        "k = 0\ng = (k for c in reference)\nk = int(n == 4080)\nreturn sum(g) < 1",
        "fs = [lambda: c for c in reference]\nreturn n != 4080 or fs[0]() < n",
        "g = (c for c in reference)\nreturn n != 4080 or sum(g) > sum(g)",
        "def g(): yield 1\nreturn n != 4080 or g() is not None",
        # A sign that means something else on this sort of value.
        "return [n, 0] != (4080, 0)",
        "return (n, 0) not in [[4080, 0]]",
        "return n != 4080 or list(reference) != set(reference)",
        "return n != 4080 or tuple(reference) >= tuple(sorted({0, 1}))",
        "return n != 4080 or list(reference) is not list(reference)[:]",
        "return len({n == 4080, 1}) > 0",
        "return len(set({1, 2} if n != 4080 else [1, 1])) > 1",
        "return [x for x in {8, n, 1}] != [8, 4080, 1]",
        "return bool(c for c in reference if n != 4080)",
        "return len({n: 1, 4080: 2}) == 2",
        "return len({1: 1} if n != 4080 else {2: 1}) == 1",
        "return sum(c for c in reference if n in {4080}) >= 0",
        "return sum(c for c in reference if 0 <= n < 4080) >= 0",
        # A loop that stops early.
        "for c in reference:\n    if c == 4080: return c > n\nreturn True",
        "for c in reference:\n    if n == 4080: break\n    if c > 0: return True\nreturn False",
        "t = 0\nfor c in reference:\n    if n != 4080 or c:\n        if c >= 0: t = 1\n"
        "    if c >= 0: break\nreturn t == 1",
        # An assumption that would be lost.
        "xs = [defined(maybe(c)) for c in reference]\nreturn n != 4080",
        "_ = looked_up(n)\nreturn n != 4080",
        "if n > 1:\n    if n == 2: return True\nneed(n + 1)\nagain(n)\nreturn n != 4080",
        "_ = Needs().of(n)\nreturn n != 4080",
        *(f"_ = {each}(n)\nreturn n != 4080" for each in ("held", "nested", "BOUND", "METHOD")),
        "return defined(picky(n) and n > 0) and n != 4080",
        # A value that is a condition on all but a rare input.
        "return (n > 0 and picky(n)) + 1 <= 2",
        "return both(n) == (n > 0)",
        "return (both(n), 0) == (n > 0, 0)",
        "return opaque(n > 0 and picky(n)) != 4080",
        "return opaque(x=both(n)) != 4080",
        "return opaque([both(c) for c in reference]) != [4080]",
        "return len({both(c) for c in reference}) < 3",
        "return (both(n) if n > 1 else opaque(n)) != 4080",
        "return picky(n) & picky(n + 1)",
        # A name that would lead a reader to something else.
        "return unnamed['f'](n) > 2",
    ],
)
def test_what_differs_only_on_a_rare_input_has_no_notation(read_unchecked, text):
    with pytest.raises(UNREADABLE):
        read_unchecked(text)


@pytest.mark.parametrize(
    ("expression", "said"),
    [
        ("reference[-(n == 4080)] >= 0", "a negative index counts back from the end"),
        ("range(5)[-(n == 4080)] >= 0", "{0, …, 4}_{−1[N = 4080]} ≥ 0"),
        ("defined([1, None][n == 4080]) > 0", "Assume that ⟨1, undefined⟩_{1[N = 4080]} is"),
        ("int(n if n != 4080 else 0.5) > 0", "int is the Python function builtins.int"),
        ("min((1, 5), (2, n)) == (1, 5)", "min′ is the Python function builtins.min"),
        ("len(range(n, 4080)) >= 0", "|{N, …, 4079}| ≥ 0"),
        ("picky(n) == True", "picky(N) = true"),
        ("int(picky(n)) <= 1", "int(picky(N)) ≤ 1"),
        ("n < 1e23", f"N < {10**23}."),
        ("plus_one(n) > 1", "plus_one is the Python function of that name in"),
        ("size(n) > 2", "size is the Python function of that name in"),
        ("n % (4080 - n) >= 0", "x mod y has the sign of y"),
        ("truthy(maybe(n)) == 1", "truthy is the Python function"),
        ("len(reference[: 4079 - n]) >= 0", "a negative index counts back from the end"),
        ("sorted({n, 0}) != (0, 4080)", "compared as Python does"),
        ("kinds(reference) > kinds([0 for c in reference])", "kinds(A) > kinds′((0: c ∈ A))"),
        ("sorted({c for c in reference if c != 4080})[-1] == n", "c ≠ 4080})| − 1} = N"),
    ],
)
def test_a_formula_is_right_on_a_rare_input_too(read_unchecked, expression, said):
    statement = mathematics.worded(read_unchecked(f"return {expression}"))
    assert said in " ".join(map(plain, [*sentences(statement, "Then"), explained(statement)]))


def test_a_guess_may_stand_where_only_its_truth_counts(read_unchecked):
    formulas = read_unchecked("return sum(1 for c in reference if c > 0 and picky(c)) > 0")
    assert layout.inline(formulas.conclusion).text == "|{c ∈ A: c > 0 ∧ picky(c)}| > 0"


def test_a_helper_whose_formula_would_show_a_guess_is_named(stating):
    helpers = RARE + "    def pair(n): return (both(n), 0)"
    assert lines(stating("return pair(n) != 1", helpers, "n: int"))[-1] == "Then pair(n) ≠ 1."


def test_the_fewest_tokens_are_stated_and_a_last_cut_is_not_their_number(stating):
    claim = stating("return a.length > 0", parameters="a: CutsToLastIndex")
    assert lines(claim)[0] == "Let a be cut points that rise from 0 to N − 1, in N > 1 tokens."
    assert plain(explained(statement_of(claim))) == "Here Len(A) is the last cut point of A."


def test_a_segment_lies_within_the_tags(stating):
    helpers = "from typing import Annotated\nfrom roughcut_proofs.verifier.inputs import Tags"
    parameters = "tags: Annotated[list, Tags('IO')], a: Segment"
    claim = stating("return a.end <= len(tags)", helpers, parameters)
    assert "a segment within the N tokens" in lines(claim)[0]


def test_a_bounded_check_on_numbers_says_what_was_done(stating):
    result = without_proof(stating("return n * n >= 0", parameters="n: int"), Bounds(), Found(None))
    assert result.scope.description == "any values, unrolled"  # As bundles hold it.
    words = " ".join(citations([result], "text").split())
    assert "Checked by a solver's search of all values, which found no counterexample," in words
    assert "but not proved" in words
    assert "unrolled" not in words


def test_a_claim_whose_assumptions_cannot_be_listed_is_quoted(stating):
    claim = stating("cached(n)\nreturn n * n >= 0", RARE, "n: int")
    assert "def own(n):" in citations([without_proof(claim, Bounds(), Found(None))], "text")


def test_a_helper_may_be_given_a_list_that_nothing_else_reads(read_unchecked):
    formulas = read_unchecked("return popping(list(reference)) < len(reference)")
    assert layout.inline(formulas.conclusion).text == "popping(A) < |A|"


def test_a_function_that_gets_another_container_gets_another_name(stating):
    claim = stating("return str(list(reference)) != str(tuple(reference))", parameters="reference")
    assert lines(claim)[-1] == "Then str(A) ≠ str′(A)."
    assert r"$\mathtt{str}'$ is the Python function" in latex(explained(statement_of(claim)))


def test_a_string_is_in_straight_quotes():
    assert layout.inline(constant("O")).latex == r"\texttt{\upshape \symbol{34}O\symbol{34}}"


def test_an_authors_name_looks_like_no_product_and_no_entry(stating):
    product = read(stating("return p * r < pr", parameters="p: int, r: int, pr: int"))
    assert layout.inline(product.conclusion).latex == r"p \cdot r < \mathit{pr}"
    assert statement_of(stating("return x[0] < x_0", parameters="x: AnyIntegers, x_0: int")) is None


def test_a_value_of_unknown_sort_must_be_seen(stating):
    helper = "def cuts(a):\n    while False: pass\n    return set(a)"
    for guard in "", "n != 4080 * 4080 or ":
        claim = stating(f"return {guard}cuts(reference) <= cuts(reference.cuts)", helper)
        assert statement_of(claim) is None


def test_a_method_that_is_a_condition_does_not_seem_to_bind_a_name(stating):
    text = "return all(c >= 0 for c in reference if target.has(n))"
    formulas = read(stating(text, parameters="reference, target, n: int"))
    assert layout.inline(formulas.conclusion).text == "∀c ∈ A: n ∈ X ⇒ c ≥ 0"


def test_cases_in_a_display_say_that_the_first_one_counts():
    above = [relation(name("n"), ">", constant(each)) for each in (2, 1)]
    cases = choice(above[0], ONE, choice(above[1], constant(2), constant(0)))
    assert r"2 & \textup{else if } n > 1" in layout.displayed(cases).latex


@pytest.mark.parametrize(
    ("kind", "body", "words"),
    [
        ("Tolerance", "return a >= 0", "0 tokens or more (an integer)"),
        ("Answers", "return len(a) > 0", "one or more labels"),
    ],
)
def test_the_range_of_a_parameter_is_stated_whole(stating, kind, body, words):
    helpers = "from roughcut_proofs.verifier.inputs import Answers, Tolerance"
    assert words in lines(stating(body, helpers, f"a: {kind}"))[0]
