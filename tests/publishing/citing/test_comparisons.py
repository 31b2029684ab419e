"""A theorem about code names the function, its reference and its inputs."""

from functools import partial

import pytest
from click.testing import CliRunner

from roughcut_proofs.checking.functions.comparison import comparison_of
from roughcut_proofs.checking.functions.equivalence import claim_of
from roughcut_proofs.checking.functions.proofs import claimed
from roughcut_proofs.checking.options import CheckOptions, VerifyOptions, Watcher
from roughcut_proofs.cli import main
from roughcut_proofs.deciding import EXACT, Result, Scope, decide
from roughcut_proofs.publishing.citing import mathematics
from roughcut_proofs.publishing.citing.formats import citations
from roughcut_proofs.publishing.citing.phrases import plain
from roughcut_proofs.publishing.explanation import explanation
from roughcut_proofs.tactics.strategy import Strategy
from roughcut_proofs.verifier.claim import Verdict
from roughcut_spec import Segmentation, minerr, spans, window_diff


def from_lengths(gold, guess):
    cuts = ([sum(side[:n]) for n in range(len(side) + 1)] for side in (gold, guess))
    return minerr(*map(Segmentation, cuts))


def shared(a, b):
    return sum(1 for cut in a if cut in b)


def shared_by_sets(a, b):
    return len(set(a) & set(b))


def windows(a, b, k):
    return window_diff(Segmentation(a), Segmentation(b), k=k)


windows_of_two = partial(windows, k=2)


def decoded(tags):
    return spans(tags)


def said(function, against, **options):
    claim = claim_of(comparison_of(function, against, CheckOptions(**options)), Strategy())
    statement = mathematics.statement_of(claim) or mathematics.quoted(claim)
    lines = [*mathematics.sentences(statement, "Then"), mathematics.explained(statement)]
    return " ".join(map(plain, lines))


def test_a_function_is_named_with_its_form():
    words = said(from_lengths, "minerr", form="lengths")
    assert "from_lengths(lengths(A), lengths(B)) = MINERR(A, B)." in words
    assert "lengths({0, 2, 3}) is, for example, the Python value [2, 1]" in words
    assert "from_lengths is the Python function of that name in test_comparisons.py" in words


def test_a_partial_goes_by_the_name_that_its_file_gives_it():
    assert "windows_of_two is the Python function of that name in" in said(windows_of_two, shared)
    words = said(partial(windows, k=3), shared)
    assert "is the Python function that was checked, which no file names" in words


def test_a_reference_is_defined_and_the_function_is_not():
    words = said(shared_by_sets, shared)
    assert words.startswith("Define shared(a, b) = |{cut ∈ a: cut ∈ b}|. Let A and B be")
    assert "ends without an error and shared_by_sets(A, B) = shared(A, B)." in words


def test_a_fixed_parameter_and_a_condition_are_stated():
    words = said(windows, "window_diff", set={"k": 2})
    assert "Assume that 2 < N." in words
    assert "windows(A, B, k = 2) = WindowDiff_2(A, B)." in words


def test_a_float_may_stand_for_a_ratio():
    def share(reference, prediction):
        return len(reference & prediction) / len(prediction) if prediction else None

    words = said(share, "precision")
    assert "share(R, H) = Prec(R, H)." in words
    assert "where a ratio is undefined, the function that equals it returns None" in words


def test_the_tag_set_is_named():
    words = said(decoded, "spans", tags="IOBES", types="A,B")
    assert "IOBES tags over {A, B}, ill-formed sequences included." in words
    assert "decoded(tags) = Spans(tags)." in words


def test_a_comparison_that_fails_the_check_is_given_in_words(monkeypatch):
    monkeypatch.setattr(mathematics, "statement_of", lambda _: None)
    words = said(shared_by_sets, shared)
    assert "ends without an error and returns what the reference shared does." in words
    assert "returns what roughcut's definition window_diff does" in said(windows, "window_diff")


def test_a_theorem_leaves_out_the_empty_sequence_if_its_claim_does():
    def first(tags):
        return tags[0]

    assert "Assume that N ≥ 1." in said(lambda tags: tags[:1][0], first, tags="IOB2")


def test_a_theorem_about_floats_says_that_they_are_exact():
    claim = claim_of(comparison_of(shared_by_sets, shared, CheckOptions()), Strategy())
    result = Result(claim, Verdict.PROVED, Scope("all sizes, " + EXACT, caveats=(EXACT,)))
    assert ", in exact arithmetic.\n\\end{theorem}" in citations([result], "latex")


def test_a_condition_that_no_formula_states_stands_in_the_theorem():
    claim = claim_of(comparison_of(shared_by_sets, shared, CheckOptions()), Strategy())
    scope = Scope("all sizes; on Tuesdays", conditions=("on Tuesdays",))
    printed = citations([Result(claim, Verdict.PROVED, scope)], "latex")
    assert "(inputs: on Tuesdays).\n\\end{theorem}" in printed


def has_inside(tags):
    return any(tag[0] == "I" for tag in tags)


def has_entity(tags):
    return any(tag != "O" for tag in tags)


def has_no_begin(tags):
    return all(tag[0] != "B" for tag in tags)


@pytest.fixture
def cite():
    def run(*options):
        compared = f"{__file__}:has_inside", "--against", f"{__file__}:has_entity"
        result = CliRunner().invoke(main, ["cite", *compared, "--tags", "IOB2", *options])
        return result.exit_code, " ".join(result.stdout.split())

    return run


def test_two_functions_that_differ_are_cited_with_the_input(cite):
    status, words = cite()
    assert (status, words.split()[0]) == (1, "Counterexample")
    assert 'tags = ⟨"B-LOC"⟩, where has_inside(tags) is false and has_entity(tags) is true' in words


def test_every_command_refutes_two_functions_that_differ(tmp_path):
    compared = f"{__file__}:has_inside", "--against", f"{__file__}:has_entity", "--tags", "IOB2"
    for command in ["prove"], ["certify", str(tmp_path)]:
        result = CliRunner().invoke(main, [*command, *compared])
        assert result.exit_code == 1
        assert "refuted, expected proved. It is wrong on tags = ['B-LOC']" in result.stderr
    assert CliRunner().invoke(main, ["recheck", str(tmp_path), *compared, "-j1"]).exit_code == 0


def a_third(a, b):
    return len(a) / 3


def test_a_wrong_value_of_another_type_is_refuted_too():
    result = CliRunner().invoke(main, ["prove", f"{__file__}:a_third", "--against", "minerr"])
    assert "refuted, expected proved. It is wrong on reference = " in result.stderr


def test_a_precondition_is_an_assumption_of_the_theorem(cite):
    status, words = cite("--precondition", f"{__file__}:has_no_begin")
    assert (status, words.split()[0]) == (0, "Theorem")
    assert "Assume that has_no_begin(tags)." in words


def crashes(a, b):
    return a[2]


@pytest.mark.parametrize("command", ["cite", "prove", "certify bundle", "report -o page.html"])
def test_a_crash_is_refuted_as_by_verify_and_is_not_cited(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    compared = f"{__file__}:crashes", "--against", "minerr"
    result = CliRunner().invoke(main, [*command.split(), *compared])
    assert result.exit_code == 1
    assert "refuted, expected proved. Crash: crashes raised IndexError" in result.stderr
    assert "Counterexample" not in result.stdout


def test_a_wrong_function_is_called_on_its_counterexample_alone():
    """On another input it may never return."""
    lengths_seen = set()

    def seven(a, b):
        lengths_seen.add(a[-1])
        return 7

    result = decide(claimed(seven, shared, Watcher(), VerifyOptions(store=None))[0])
    lengths_seen.clear()
    assert "where seven(A, B) = 7 and shared(A, B) = 2" in citations([result], "sentence")
    assert lengths_seen == {1}
    assert "inputs" not in explanation(result)


def lengths(sizes):
    return sum(sizes)


def test_a_function_does_not_share_its_name_with_a_form():
    assert "= lengths′(lengths(A))" in said(lambda sizes: sum(sizes), lengths, form="lengths")
