"""What is printed with a verdict leaves out nothing that the verdict rests on."""

import runpy
from functools import wraps
from itertools import pairwise

import pytest

from roughcut_proofs.checking.functions.proofs import claimed
from roughcut_proofs.checking.options import VerifyOptions, Watcher
from roughcut_proofs.deciding import decide
from roughcut_proofs.publishing.citing.digests import digest
from roughcut_proofs.publishing.citing.formats import plain
from roughcut_proofs.publishing.citing.mathematics import sentences, statement_of
from roughcut_proofs.publishing.explanation import assumptions
from roughcut_proofs.testing import assume, defined, show, witness
from roughcut_spec import Answers, Segment, Segmentation, Subset, minerr, precision
from roughcut_spec.vocabulary import for_all, indices
from throwaway_claims import stated


def require_rising(cut):
    for one, other in pairwise(cut.segments):
        assume(one.length <= other.length)


def assumes_in_a_loop(cut: Segmentation):
    require_rising(cut)
    witness("there is a sentence", True)
    return cut.segments[0].length <= cut.segments[cut.size - 1].length


def assumes_under_a_test(cut: Segmentation):
    if cut.size > 1:
        assume(cut.length < cut.size)
    witness("there is a sentence", True)
    return cut.size == 1


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        (assumes_in_a_loop, "one.length <= other.length"),
        (assumes_under_a_test, "cut.length < cut.size"),
    ],
)
def test_an_assumption_that_no_witness_reaches_is_listed(text, condition):
    result = decide(stated(text))
    assert result.verdict == "bounded"
    assert assumptions(result) == [f"{condition}, wherever the text reaches it"]


def assumes_by_an_alias(cut: Segmentation):
    need = assume
    witness("there is a sentence", True)
    for one, other in pairwise(cut.segments):
        need(one.length <= other.length)
    return cut.segments[0].length <= cut.segments[cut.size - 1].length


def assumes_by_mapping(cut: Segmentation):
    list(map(assume, [one.length == 1 for one in list(cut.segments)[1:]]))
    witness("there is a sentence", True)
    return cut.length > 0


def require_all(conditions, need=assume):
    for condition in conditions:
        need(condition)


def assumes_by_a_default(cut: Segmentation):
    require_all([one.length == 1 for one in list(cut.segments)[1:]])
    witness("there is a sentence", True)
    return cut.length > 0


WORDS = (defined,)


def assumes_through_a_tuple(reference: Subset, prediction: Subset):
    witness("there are sets", True)
    return WORDS[0](precision(reference, prediction)) >= 0


@pytest.mark.parametrize(
    ("text", "function", "line"),
    [
        (assumes_by_an_alias, assumes_by_an_alias, 1),
        (assumes_by_a_default, require_all, 0),
        (assumes_through_a_tuple, assumes_through_a_tuple, 2),
    ],
)
def test_an_assumption_under_another_name_is_listed_by_its_line(text, function, line):
    result = decide(stated(text))
    assert result.verdict == "bounded"
    assert f"whatever `{function.__name__}` hands to " in assumptions(result)[-1]
    assert f"from line {function.__code__.co_firstlineno + line}," in assumptions(result)[-1]


def test_an_assumption_inside_a_map_is_refused():
    result = decide(stated(assumes_by_mapping))
    assert result.verdict == "unknown"
    assert "cannot stand in a quantifier" in result.problem


def is_few(cut, need=assume):
    need(cut.size < 3)


def few_by_a_default(cut: Segmentation):
    _ = is_few(cut)
    return cut.size < 3


def few_by_a_unit(cut: Segmentation):
    return show("segments", cut.size, assume(cut.size < 3)) < 3


def few_by_an_annotation(cut: Segmentation):
    def unused(_: assume(cut.size < 3)):
        return 0

    return cut.size < 3


def few_by_a_lambda(cut: Segmentation):
    return for_all(indices(1), lambda _=assume(cut.size < 3): cut.size < 3)  # noqa: B008


def negated(function):
    return lambda cut: -function(cut)


def few_by_a_decorator(cut: Segmentation):
    @negated
    def size(side):
        return side.size

    return size(cut) < 3


@pytest.mark.parametrize(
    "text",
    [few_by_a_default, few_by_a_unit, few_by_an_annotation, few_by_a_lambda, few_by_a_decorator],
)
def test_a_formula_is_not_cited_without_the_part_that_makes_it_true(text):
    statement = statement_of(stated(text))
    assert statement is None or [*map(plain, statement.assumptions)] == ["|S^A| < 3"]


@wraps(minerr)
def swapped(prediction, reference):
    return minerr(reference, prediction)


def test_a_wrapper_is_not_cited_as_the_definition_that_it_wraps():
    def text(reference: Segmentation, prediction: Segmentation):
        return swapped(reference, prediction) == minerr(prediction, reference)

    said = " ".join(map(plain, sentences(statement_of(stated(text)), "Then")))
    assert "swapped(B, A) = MINERR(A, B)" in said
    assert "Then swapped(A, B) = MINERR(B, A)" in said


def assumes_for_a_witness(reference: Subset, prediction: Subset):
    def score():
        return defined(precision(reference, prediction))

    witness("the prediction is imperfect", score() < 1)
    return prediction.size >= 1


def ends_in_time(reference: Segmentation, segment: Segment):
    return segment.end <= reference.length


def has_an_item(prediction: Answers):
    return prediction.size >= 1


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        (assumes_for_a_witness, "Assume that Prec(R, H) is defined"),
        (ends_in_time, "a segment within the N tokens"),
        (has_an_item, "a non-empty list"),
    ],
)
def test_a_citation_has_the_hypothesis_without_which_it_is_false(text, needed):
    assert needed in " ".join(map(plain, sentences(statement_of(stated(text)), "Then")))


def digest_against_minerr(function):
    return digest(claimed(function, "minerr", Watcher(), VerifyOptions(store=None))[0])


@pytest.mark.parametrize(
    ("module", "start", "step"),
    [("mine", "-float('inf')", "1"), ("statistics", "float('inf')", "2")],
)
def test_the_digest_of_a_function_changes_with_its_meaning(module, start, step, tmp_path):
    def digest_of(name, start, step):
        path = tmp_path / f"{name}.py"
        path.write_text(f"START = {start}\ndef cost(a, b):\n    return min(START, {step})\n")
        function = runpy.run_path(str(path))["cost"]
        function.__module__ = module
        return digest_against_minerr(function)

    original = digest_of("old", "float('inf')", "1")
    assert digest_of("copy", "float('inf')", "1") == original != digest_of("new", start, step)


def test_the_digest_follows_a_constant_that_is_defined_anew(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("START = 0\ndef cost(a, b):\n    return START\n")
    function, digests = runpy.run_path(str(path))["cost"], set()
    for start in range(2):
        function.__globals__["START"] = start
        digests.add(digest_against_minerr(function))
    assert len(digests) == 2
