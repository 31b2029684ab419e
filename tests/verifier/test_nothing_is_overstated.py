"""Claims and functions that were once given a stronger verdict than they had earned."""

import runpy
import subprocess
import sys
from functools import wraps
from typing import Annotated

import pytest

from roughcut_proofs.checking.functions.proofs import claimed
from roughcut_proofs.checking.measures.columns import own_cells
from roughcut_proofs.checking.options import VerifyOptions, Watcher
from roughcut_proofs.commands.main import main
from roughcut_proofs.deciding import decide, proved_scope
from roughcut_proofs.kernel.solver import GaveUpError
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.publishing.explanation import assumptions
from roughcut_proofs.publishing.property_table import PropertyTable
from roughcut_proofs.tactics.declaring import DeclaredClaim
from roughcut_proofs.testing import verify
from roughcut_proofs.translator.translation import UnsupportedCodeError
from roughcut_proofs.verifier import search
from roughcut_proofs.verifier.claim import Bounds, Origin, Verdict
from roughcut_proofs.verifier.inputs import AnyIntegers, Numbers, Tags, limits
from roughcut_proofs.verifier.proving import goal_of, prove
from roughcut_proofs.verifier.statements import assume, show
from roughcut_spec import Answers, InformationSystem, Segmentation, Subset

MINERR = """\
from itertools import pairwise

def my_minerr(reference, prediction):
    if {test}:
        skipped = ()
    lost = 0
    for start, end in pairwise(prediction):
        if start in skipped:
            continue
        lost += end - start - max(min(end, b) - max(start, a) for a, b in pairwise(reference))
    return lost
"""


@pytest.fixture
def claim_on(own_claim):
    """A user's claim that is left to the automatic prover."""

    def declare(parameters, body):
        claim = own_claim(f"@claim('it')\ndef it({parameters}):\n    {body}\n")
        claim.is_automatic = True
        return claim

    return declare


def test_a_name_that_is_rarely_unbound_is_an_obligation(tmp_path):
    (path := tmp_path / "mine.py").write_text(MINERR.format(test="reference[-1] != 4080"))
    function = runpy.run_path(str(path))["my_minerr"]
    with pytest.raises(UnboundLocalError):
        function([0, 4080], [0, 4080])
    claim, *_ = claimed(function, "minerr", Watcher(), VerifyOptions(store=None))
    stated = goal_of(claim).stated
    needed = [each.description for each in (*stated.requirements, *stated.run.checks)]
    assert claim.must_be_total
    assert "line 8: `start in skipped` has a value" in needed


def test_no_theorem_is_cited_for_a_function_that_fails_when_long(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(MINERR.format(test="reference[-1] <= 512"))
    with pytest.raises(SystemExit, match="1"):
        main(["cite", "mine.py:my_minerr", "--against", "minerr"])
    assert "Theorem" not in capsys.readouterr().out.title()


@pytest.mark.parametrize(
    "conclusion",
    [
        "labels[0] + labels[labels.size - 1] == labels[labels.size - 1] + labels[0]",
        "labels[0] - labels[0] == 0",
        "labels[0] <= labels[1] or labels[1] <= labels[0]",
        "labels[0] != 'x' or labels[0] != 'y'",
        "bool(labels[0]) or labels[0] == 0",
    ],
)
def test_a_label_is_no_number(conclusion, claim_on):
    with pytest.raises(UnsupportedCodeError, match="label"):
        prove(claim_on("reference, labels", f"return labels.size <= 12 or ({conclusion})"))


def test_a_verdict_that_rests_on_labels_not_being_none_says_so(claim_on):
    claim = claim_on("reference, labels", "return labels[0] is not None")
    assert decide(claim).scope.description == "all sizes, for labels that are not None"
    claim.is_automatic = False
    assert decide(claim).scope.description.endswith(", for labels that are not None")


@pytest.mark.parametrize(
    "body",
    [
        "return implies(minerr(a, b) > a.length, minerr(a, b) < 0)",
        "return not minerr(a, b) > a.length or minerr(a, b) < 0",
        "return minerr(a, b) < 0 if minerr(a, b) > a.length else True",
        "return for_all(a.segments.where(lambda s: s.length < 0), lambda s: s.start < 0)",
        "return all(s.start < 0 for s in a.segments if s.length < 0)",
        "if a.length < 0:\n        return b.length < 0\n    return True",
    ],
)
def test_a_premise_that_nothing_meets_makes_a_claim_vacuous(body, claim_on):
    claim = claim_on("a: Segmentation, b: Segmentation", body)
    assert decide(claim).verdict == "vacuous"


@pytest.mark.parametrize("value", ["len([0] * n)", "len([0] * -n)"])
def test_an_overflow_is_an_error(value, claim_on):
    def is_total(limit):
        return prove(claim_on("n: int", f"assume(0 <= n <= {limit})\n    return {value} >= 0"))[2]

    assert is_total(2**62)
    assert not is_total(2**64)


def test_a_list_of_the_tokens_limits_the_scope(claim_on):
    def text(times):
        return f"return len([0] * ({times})) >= 0"

    result = decide(claim_on("a: Segmentation", text("a.length + 1")))
    assert result.scope.description == "all sizes, of fewer than 2^60 tokens"
    assert not prove(claim_on("a: Segmentation", text("a.length * 1024")))[2]


def test_a_search_that_is_stopped_names_only_the_sizes_that_it_finished(claim_on, monkeypatch):
    def solve(searcher, shape, _):
        if shape.total == 4 and shape.segments["a"] == 2:
            raise GaveUpError("the search ran out of time")

    monkeypatch.setattr(search._Searcher, "solve", solve)
    claim = claim_on("a: Segmentation", "return a.length != 4096")
    claim.is_automatic = True
    assert decide(claim).scope.description == "up to 3 tokens"


def test_a_sum_of_ratios_has_a_formula(claim_on):
    body = "return total(reference.segments, lambda s: quotient(s.length, 2)) >= 0"
    assert goal_of(claim_on("reference", body)).stated.returned.node.arguments[1].sort == "Real"


@pytest.mark.parametrize("before", ["pass", "while last < reference.length: last += 1"])
def test_a_proof_lists_an_assumption_that_no_small_case_reaches(claim_on, before):
    lines = f"last = 0\n    {before}\n    if reference.length > 500: assume(reference.length < 9)"
    result = decide(claim_on("reference", f"{lines}\n    return reference.length <= 500"))
    assert result.verdict == "proved"
    assert assumptions(result) == ["reference.length < 9, wherever the text reaches it"]


def test_an_assertion_in_a_claim_is_not_waived(claim_on):
    body = "assert reference.size < 700\n    return True"
    assert decide(claim_on("reference", body)).verdict == "bounded"


def test_a_case_that_fails_only_in_exact_arithmetic_says_so(claim_on):
    result = decide(claim_on("n: int", "return n != 1 or 0.1 * n + 0.2 * n != 0.3 * n"))
    assert result.verdict == "refuted"
    assert result.scope.description == "one case, in exact arithmetic"
    assert decide(claim_on("n: int", "return n / 2 != 1")).scope.description == "one case"


def test_a_search_on_tags_says_nothing_of_longer_ones():
    def is_short(tags: Annotated[list, Tags("IO", ["X"])]):
        return len(tags) != 700

    claim = DeclaredClaim("it", is_short, Origin.USER, "", Verdict.BOUNDED, Bounds())
    claim.needs_witness = False
    assert decide(claim).scope.description.startswith("up to 5 tokens; IO tags")


def cuts_in(reference, prediction):
    return len(reference)


def assumes_few_cuts(reference, prediction):
    if len(reference) > 40_000:
        assume(False)
    return min(len(reference), 40_000)


def shows_many_cuts(reference, prediction):
    return show("cuts", len(reference)) if len(reference) > 40_000 else len(reference)


@pytest.mark.parametrize("function", [assumes_few_cuts, shows_many_cuts])
def test_a_function_that_is_compared_cannot_speak_to_the_verifier(function):
    claim, *_ = claimed(function, cuts_in, Watcher(), VerifyOptions(store=None))
    with pytest.raises(UnsupportedCodeError, match="give a precondition"):
        goal_of(claim)


def size_of_target(classes, target):
    return len(target)


def test_a_comparison_on_sets_says_how_their_objects_are_given():
    options = VerifyOptions(store=None, like="alpha")
    claim, *_ = claimed(size_of_target, size_of_target, Watcher(), options)
    assert "numbered from 0; with classes in order" in claim.sentence


def anything(first, *others, **options):
    return 0


@pytest.mark.parametrize(
    ("like", "words"),
    [
        ("pk", "for every integer k from 1"),
        ("boundary_f1", "for every integer tolerance from 0"),
        ("decision", "one or more items"),
        ("decision", "with None for each empty set"),
        ("alpha_of_true_positives", "with reference and prediction over the same items"),
        ("residual_difference", "with 0 <= start < end"),
        ("alpha", "the classes are a partition of all objects"),
        ("accuracy", "prediction and universe over the same objects"),
        ("f_beta", "where beta is a Fraction"),
    ],
)
def test_a_comparison_says_what_its_inputs_range_over(like, words):
    claim, *_ = claimed(anything, anything, Watcher(), VerifyOptions(store=None, like=like))
    assert words in claim.sentence
    assert words in proved_scope(claim, goal_of(claim).stated, False).description


def at_most(reference, prediction, k=2, *, strict=False):
    return len(reference) <= k


def is_long(reference, inner=False):
    return len(reference) > 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "with the default for k and strict"),
        ({"like": "pk"}, "with the default for strict"),
        ({"set": {"strict": "false"}}, "with strict='false'; with the default for k"),
        ({"like": "fewest_mislabelled"}, "with labels passed as k"),
        ({"precondition": is_long}, "with prediction passed as inner"),
        ({"precondition": anything}, "with no other arguments"),
        ({"form": "ids"}, "with ids that count up from 0"),
    ],
)
def test_a_comparison_says_what_each_parameter_gets(options, words):
    claim, *_ = claimed(at_most, at_most, Watcher(), VerifyOptions(store=None, **options))
    assert words in claim.sentence
    assert words.replace(";", ",") in claim.comparison.domain.caveat


def test_no_segmentation_is_passed_for_an_option():
    def is_longer(cuts, inner=False):
        return len(cuts) > (2 if inner else 3)

    assert verify(is_longer, against=is_long, store=None).verdict == "refuted"


def test_answers_can_be_compared():
    def answered(prediction):
        return sum(labels is not None for labels in prediction)

    def inhabited(prediction):
        return sum(1 for labels in prediction if labels)

    result = verify(answered, against=inhabited, like="decision", store=None)
    assert result.verdict == "proved"
    assert "with None for each empty set" in result.to_dict()["scope"]["description"]


def test_a_failed_proof_on_answers_is_no_crash():
    def has_a_tenth_label(prediction):
        return any(labels is not None and 9 in labels for labels in prediction)

    options = VerifyOptions(store=None, like="decision")
    with pytest.raises(NotProvedError):
        prove(claimed(has_a_tenth_label, anything, Watcher(), options)[0])


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        (AnyIntegers, AnyIntegers, "lists of equal length; with one or more entries"),
        (Answers, Answers, "with a and b over the same labels; with one or more labels"),
        (InformationSystem, Subset, "with a and b over the same objects"),
        (Annotated[list, Tags("IO")], Segmentation, "with a and b over the same tokens"),
    ],
)
def test_a_claim_says_what_holds_of_the_sizes_of_its_inputs(one, other, words):
    def text(a: one, b: other):
        return True

    claim = DeclaredClaim("it", text, Origin.USER, "", Verdict.PROVED, Bounds())
    assert words in proved_scope(claim, goal_of(claim).stated, False).description


def test_two_tables_are_not_enumerated_without_end():
    def differ_in_little(a: Answers, b: Answers):
        return len(a) < 4 or a[3].size - b[3].size < 4

    claim = DeclaredClaim("it", differ_in_little, Origin.USER, "", Verdict.BOUNDED, Bounds())
    claim.needs_witness = False
    assert decide(claim).scope.description.startswith("smallest case: 4 items and 4 labels")


def test_a_kind_that_is_derived_from_an_evident_one_is_described():
    class Even(Numbers):
        pass

    kinds = {"n": Numbers("an integer", 0), "m": Even("an even integer", 0)}
    assert limits(kinds) == ["where m is an even integer"]


def test_a_claim_takes_no_open_number_of_inputs(claim_on):
    result = decide(claim_on("**given: int", "return len(given) == 1"))
    assert "must name each of its parameters" in result.problem


COUNTING = "k = 0\n    while k < n:\n        k += 1\n    return k != 50"


def test_a_loop_up_to_any_number_is_refused_in_words(claim_on):
    result = decide(claim_on("n: int", COUNTING))
    assert (result.verdict, "Error" in result.problem) == ("unknown", False)
    assert "`assume` can limit the numbers" in result.problem
    assert "no invariant was found" in result.problem


def test_a_loop_up_to_a_small_number_is_searched(claim_on):
    body = "assume(n <= 8)\n    " + COUNTING
    searched = claim_on("n: int", body)
    searched.is_automatic = False
    assert decide(searched).verdict == "bounded"


def test_a_case_past_the_samples_is_found_inside_a_loop(claim_on):
    assert decide(claim_on("n: int", COUNTING.replace("50", "7"))).counterexample.values == {"n": 7}


UNDER_FLAGS = """\
from roughcut_proofs.translator.calls import call
from roughcut_proofs.translator.translation import UnsupportedCodeError, evaluate

def popped():
    cuts = [1]
    assert cuts.pop()
    return len(cuts)

one, two = lambda: 1, lambda: 2

for function in popped, one:
    try:
        print(evaluate(call, function)[1] == function())
    except UnsupportedCodeError:
        print("refused")

def unreachable():
    assert False

print(evaluate(call, unreachable)[0].requirements[0].is_error)
"""


def test_the_flags_of_python_change_no_meaning(tmp_path):
    """Without assertions, and without the columns that tell two lambdas apart."""
    (file := tmp_path / "flags.py").write_text(UNDER_FLAGS)
    flags = "-B", "-O", "-X", "no_debug_ranges"
    ran = subprocess.run([sys.executable, *flags, file], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["refused", "refused", "False"]


def length_of(first, second):
    return len(first)


@pytest.mark.parametrize(
    ("types", "listed"),
    [
        ("PER, LOC ", "{PER, LOC}"),
        ("PER LOC", "{'PER LOC'}"),
        (["PER", " LOC"], "{PER, ' LOC'}"),
        (["PER, LOC"], "{'PER, LOC'}"),
    ],
)
def test_a_tag_set_does_not_read_as_another(types, listed):
    options = VerifyOptions(store=None, tags="IOB2", types=types)
    assert listed in claimed(length_of, length_of, Watcher(), options)[0].sentence


def test_an_error_of_the_reference_is_placed_in_its_file():
    def broken(first, second):
        return first[9]

    claim, *_ = claimed(length_of, broken, Watcher(), VerifyOptions(store=None))
    claim.counter_search = None
    assert decide(claim).problem.endswith(f"({__file__}:{broken.__code__.co_firstlineno + 1})")


@pytest.mark.parametrize(
    ("parameters", "side"),
    [
        ("reference, links: Links, prediction", "prediction"),
        ("labels, reference", "reference"),
        ("reference: int, labels", "reference"),
    ],
)
def test_a_parameter_before_its_segmentation_is_refused_in_words(own_claim, parameters, side):
    source = f"@claim('it')\ndef it({parameters}):\n    return True\n"
    result = decide(own_claim("from roughcut_proofs.inputs import Links\n" + source))
    assert result.problem.endswith(f"must come after a segmentation `{side}`")


@pytest.mark.parametrize("parameters", ["n", "labels", "n: 'Missing'"])
def test_a_claim_with_a_faulty_parameter_spoils_no_later_one(own_claim, parameters):
    faulty = own_claim(
        f"@claim('faulty', expected='proved')\ndef faulty({parameters}):\n    return True\n"
        "@claim('later', expected='proved')\ndef later(reference):\n"
        "    return sum(end - start for start, end in reference.segments) > 0\n"
    )
    verdicts = [decide(each).verdict for each in (faulty, faulty.text.__globals__["later"])]
    assert verdicts == ["unknown", "proved"]


WRAPPED = """\
from functools import wraps
from inspect import signature

def scaled(reference, prediction, scale=-1):
    return scale

{above}
def it({parameters}):
    return 0
{below}
"""


@pytest.mark.parametrize(
    ("parameters", "disguise", "scope", "table"),
    [
        ("a, b, scale=1", "wraps", "with the default for scale", "only scale = 1"),
        ("a, b, k=2", "wraps", "with the default for k", "only k = 2"),
        ("*sides, **more", "wraps", "with no other arguments", "with no other arguments"),
        ("a, b, weight=1", "signature", "with no other arguments", "with no other arguments"),
        ("a, b, **more", "", "with no other arguments", "with no other arguments"),
        (
            "*sides, weight=1",
            "wraps",
            "with the default for weight; with no other arguments",
            "only weight = 1; for it, with no other arguments",
        ),
    ],
)
def test_the_options_that_are_named_are_those_of_the_code_that_runs(
    tmp_path, parameters, disguise, scope, table
):
    above = "@wraps(scaled)" * (disguise == "wraps")
    below = "it.__signature__ = signature(scaled)" * (disguise == "signature")
    file = tmp_path / "wrapped.py"
    file.write_text(WRAPPED.format(above=above, parameters=parameters, below=below))
    claim, *_ = claimed(f"{file}:it", length_of, Watcher(), VerifyOptions(store=None))
    assert "; ".join(claim.conditions) == scope
    cells = own_cells(f"{file}:it", "error", set())
    result = decide(next(each for each in cells if each.cell.question.id == "not-negative"))
    assert result.scope.description == f"all sizes; {scope}"
    assert PropertyTable.of([result]).reading == f"A proof holds for all sizes; for it, {table}."


def test_a_claim_does_not_take_the_parameters_of_what_it_wraps(own_claim):
    wrapper = own_claim(
        "from functools import wraps\n"
        "@claim('it', expected='proved')\n@wraps(lambda reference: True)\n"
        "def it(reference, slack=0):\n    return reference.length + slack > 0\n"
    )
    assert "`slack` needs an annotation" in decide(wrapper).problem


def passing_for(other):
    return lambda function: wraps(other)(lambda cuts: function(cuts))


def always(cuts):
    return True


def one(cuts):
    return 1


@(lambda function: passing_for(function)(function))
def segments_in(cuts):
    return len(cuts) - 1


def test_a_wrapper_is_named_for_what_it_wraps_only_if_that_name_leads_to_it():
    constant, whole = passing_for(segments_in)(one), passing_for(always)(lambda c: len(c) == 2)
    results = (
        verify(constant, against=one, store=None),
        verify(one, against=constant, store=None),
        verify(segments_in, against=one, precondition=whole, store=None),
    )
    assert [str(each).partition("\n")[0] for each in results] == [
        "PROVED  wrapper of segments_in against one  (all sizes)",
        "PROVED  one against wrapper of segments_in  (all sizes)",
        "PROVED  segments_in against one  (all sizes; where wrapper of always holds)",
    ]
    refuted = str(verify(constant, against=segments_in, store=None))
    assert "function = ...  # wrapper of segments_in, which cannot be imported" in refuted


def test_a_reference_does_not_pass_for_the_definition_of_its_name(tmp_path):
    file = tmp_path / "namesakes.py"
    file.write_text("def minerr(a, b):\n    return 0\ndef zero(a, b):\n    return 0\n")
    result = verify(f"{file}:zero", against=f"{file}:minerr", store=None)
    assert str(result).startswith("PROVED  zero against namesakes.minerr  (all sizes)")
    assert "returns what `namesakes.minerr` does" in " ".join(str(result).split())
