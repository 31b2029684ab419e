"""What is printed with a verdict leaves out nothing that the verdict rests on."""

import runpy
from itertools import pairwise

import pytest

from roughcut_proofs.claims.implementation.rewrites import Rewrite
from roughcut_proofs.publishing.citing.digests import digest
from roughcut_proofs.publishing.citing.formats import plain
from roughcut_proofs.publishing.citing.mathematics import sentences, statement_of
from roughcut_proofs.publishing.explanation import assumptions
from roughcut_proofs.statements import assume, defined, witness
from roughcut_proofs.tactics.loops.supplied import Supplied
from roughcut_proofs.verifier.deciding import decide
from roughcut_spec import Answers, Segment, Segmentation, Subset, precision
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
    for one, other in pairwise(cut.segments):
        need(one.length <= other.length)
    return cut.segments[0].length <= cut.segments[cut.size - 1].length


def assumes_by_mapping(cut: Segmentation):
    list(map(assume, [one.length == 1 for one in list(cut.segments)[1:]]))
    return cut.length > 0


def require_all(conditions, need=assume):
    for condition in conditions:
        need(condition)


def assumes_by_a_default(cut: Segmentation):
    require_all([one.length == 1 for one in list(cut.segments)[1:]])
    return cut.length > 0


WORDS = (defined,)


def assumes_through_a_tuple(reference: Subset, prediction: Subset):
    return WORDS[0](precision(reference, prediction)) >= 0


@pytest.mark.parametrize(
    ("text", "function", "line"),
    [
        (assumes_by_an_alias, assumes_by_an_alias, 1),
        (assumes_by_mapping, assumes_by_mapping, 1),
        (assumes_by_a_default, require_all, 0),
        (assumes_through_a_tuple, assumes_through_a_tuple, 1),
    ],
)
def test_an_assumption_that_could_not_be_listed_is_refused(text, function, line):
    result = decide(stated(text))
    assert result.verdict == "unknown"
    assert f":{function.__code__.co_firstlineno + line}: call `assume`" in result.problem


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
        return digest(Rewrite.of(function, "cost", "minerr", "cuts", Supplied((), ())))

    original = digest_of("old", "float('inf')", "1")
    assert digest_of("copy", "float('inf')", "1") == original != digest_of("new", start, step)


def test_the_digest_follows_a_constant_that_is_defined_anew(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("START = 0\ndef cost(a, b):\n    return START\n")
    function, digests = runpy.run_path(str(path))["cost"], set()
    for start in range(2):
        function.__globals__["START"] = start
        digests.add(digest(Rewrite.of(function, "cost", "minerr", "cuts", Supplied((), ()))))
    assert len(digests) == 2
