"""`verify` on right and wrong rewrites, one of each kind. The benchmark tries them all."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy
import own_measures
import pytest
from click.testing import CliRunner
from rewrite_cases import BY_NAME, SETS

import roughcut
from roughcut import InputError
from roughcut_proofs.checking.forms import Form
from roughcut_proofs.checking.functions.equivalence import FORMS, bio_tags
from roughcut_proofs.checking.functions.proofs import claimed
from roughcut_proofs.checking.options import VerifyOptions, Watcher
from roughcut_proofs.cli import main
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.publishing.citing.digests import digest
from roughcut_proofs.tactics.loops.supplied import Supplied
from roughcut_proofs.testing import assert_proved, check, verify
from roughcut_proofs.translator.machine import Reading
from roughcut_proofs.verifier.inputs import Segmentations
from roughcut_proofs.verifier.proving import prove
from roughcut_proofs.verifier.sizes import TOKENS, Shape

EXAMPLES = Path(__file__).parent.parent / "examples"
QUICK = {"store": None, "max_tokens": 3, "max_segments": 0, "budget": 0.5}
RIGHT = [
    *("merging_from_the_end", "one_expression", "pointer_behind", "every_cut_inside"),
    *("by_bisection", "leaving_early", "appended_overlaps", "best_by_key", "reference_outside"),
    *("lengths_to_cuts", "touching_spans", "matching_by_segment", "wrong_tokens", "best_label"),
]
OWN = [
    *("sizes_swapped", "covering_fast", "hits_loop", "hits_fast", "hits_by_pointer"),
    *("hits_by_misses", "common_by_merging", "worst_by_bisection", "distances_by_pointer"),
    *("missed_by_pointer", "missed_as_a_set", "distance_of_each_cut", "pk_on_ids"),
    *("confusion_by_merging", "flips_by_marks"),
]
OPEN = {
    "skips_one_segment": "the result is right",
    "has_its_own_max": "the result is right",
    "reads_past_the_end": "the result is right",
    "falls_off_the_end": "the result is right",
    "hangs_on_one_size": "the loop ends",
    "forgets_a_weight": "the result is right",
    "wraps_a_label_index": "the result is right",
}


def attempt(function, against, **options):
    """The claim, with no search for a bug before it, and what tries to prove it."""
    claim, strategy, _ = claimed(function, against, Watcher(), VerifyOptions(**QUICK, **options))
    return claim, strategy


def rewrite(case, **options):
    return attempt(case.function, case.against, form=case.form, **options)


def right(name):
    return BY_NAME[f"right_rewrites.{name}"]


@pytest.mark.parametrize(
    "case",
    [
        *map(right, RIGHT),
        BY_NAME["blind_right.right_to_left"],
        BY_NAME["unseen_3_rewrites.purity_merge"],
        BY_NAME["unseen_4_rewrites.window_errors_prefix"],
        *(BY_NAME[f"own_measures.{name}"] for name in OWN),
        *SETS["measures-right"],
    ],
    ids=lambda case: case.name,
)
def test_a_right_rewrite_is_proved(case):
    claim, _ = rewrite(case)
    assert prove(claim)[2], "and it raises no error"


@pytest.mark.parametrize("name", ["drift", "overlapping_pairs", "boundary_f1"])
def test_lemmas_that_samples_suggest_prove_a_rewrite(name):
    claim, _ = rewrite(BY_NAME[f"unseen_2_rewrites.{name}"])
    claim.readings = lambda: [Reading()]
    assert prove(claim)[2]


def test_a_relation_that_holds_only_of_the_samples_proves_nothing():
    def share(reference, prediction):
        return sum(cut in prediction for cut in reference) / len(reference)

    def share_of_early_cuts(reference, prediction):
        return sum(cut in prediction and cut != 5000 for cut in reference) / len(reference)

    claim, _ = attempt(share_of_early_cuts, share)
    claim.readings = lambda: [Reading()]
    with pytest.raises(NotProvedError):
        prove(claim)


@pytest.mark.parametrize(("name", "obligation"), OPEN.items())
def test_a_wrong_rewrite_leaves_its_obligation_open(name, obligation):
    claim, strategy = rewrite(BY_NAME[f"wrong_rewrites.{name}"])
    claim.readings = lambda: [Reading(expands=frozenset(strategy.functions))]
    with pytest.raises(NotProvedError):
        prove(claim)
    assert any(obligation in each for each in strategy.findings.unproved)


@pytest.mark.parametrize("case", SETS["measures-wrong"], ids=lambda case: case.name)
def test_a_wrong_rewrite_of_a_new_measure_is_refuted(case):
    assert case.on(*case.failing) != case.against(*case.failing)
    assert verify(case.function, against=case.against, store=None).verdict == "refuted"


def test_a_bug_at_one_cut_is_refuted_there_and_is_called_saved_only_the_next_time(tmp_path):
    for stage in "random cases", "saved counterexamples":
        options = {"store": tmp_path, "max_tokens": 3}
        result = verify(own_measures.hits_buggy, against=own_measures.hits, **options)
        assert result.verdict == "refuted"
        assert "[0, 512]" in str(result)
        assert f"Found among the {stage}" in str(result)


@pytest.mark.parametrize(("name", "against"), [("pk", "pk"), ("windowdiff", "window_diff")])
def test_nltk_is_proved_for_every_window(name, against):
    address = f"nltk.metrics.segmentation:{name}"
    result = verify(address, against=against, form="boundary-string", **QUICK)
    assert result.verdict == "proved"
    assert "where k is less than the number of tokens" in result.to_dict()["scope"]["description"]


@pytest.mark.parametrize("form", [each for each in Form if each is not Form.SEGMENTATION])
def test_every_form_can_be_proved(form):
    claim, _ = attempt(own_measures.differences_by_index, own_measures.differences, form=form)
    assert prove(claim)[2]


@pytest.mark.parametrize("form", Form)
def test_a_proof_is_about_the_form_that_a_search_passes(form):
    for cut in Segmentations().examples(Shape({TOKENS: 4}), {}):
        types = ["Y", "O", "X", "X"][: cut.size]
        said = bio_tags(cut, types) if form is Form.BIO else FORMS[form](cut)
        assert said == form.of(list(cut), types)


def has_no_short_segment(ref, hyp):
    return all(end - start > 1 for start, end in pairwise(hyp))


def test_a_precondition_holds_in_the_proof_and_stands_in_the_scope():
    def long_segments(ref, hyp):
        return sum(end - start > 1 for start, end in pairwise(hyp))

    def segments(ref, hyp):
        return len(hyp) - 1

    assert verify(long_segments, against=segments, **QUICK).verdict == "refuted"
    result = verify(long_segments, against=segments, precondition=has_no_short_segment, **QUICK)
    assert result.verdict == "proved"
    assert "where has_no_short_segment holds" in result.to_dict()["scope"]["description"]


def expected(case):
    a, b, *labels = case.failing
    if not labels:
        return getattr(roughcut, case.against)(a, b)
    error = roughcut.labelling_error if labels[1:] else roughcut.min_labelling_error
    return error(a, b, *labels) * a[-1] / 100


ENDLESS = "wrong_rewrites.hangs_on_one_size", "blind_wrong.stuck_on_a_shared_cut"


@pytest.mark.parametrize(
    "case",
    [case for case in SETS["wrong"] + SETS["blind-wrong"] if case.name not in ENDLESS],
    ids=lambda case: case.name,
)
def test_each_wrong_rewrite_of_the_benchmark_is_wrong(case):
    try:
        returned = case.on(*case.failing)
    except IndexError:
        returned = None
    assert returned != expected(case)


def test_a_proof_has_the_keys_of_a_check_and_says_all_sizes():
    function = right("merging_pass").function
    data = verify(function, against="minerr", **QUICK).to_dict()
    checked = check(function, against="minerr", **QUICK)
    assert data.keys() >= checked.to_dict().keys()
    assert (data["verdict"], data["scope"]["description"]) == ("proved", "all sizes")
    assert "kept == guess[j] - lost_before(j)" in data["proofs"][0]["loops"][0]["invariants"]
    assert "roughcut verify" in str(checked)


@pytest.mark.parametrize(
    ("new", "old", "verdict"),
    [
        ("right_rewrites.merging_pass", "right_rewrites.every_pair", "proved"),
        ("right_rewrites.three_weights", "blind_right.chain_matching", "proved"),
        ("right_rewrites.merging_pass", "right_rewrites.three_weights", "refuted"),
        ("right_rewrites.every_pair", "wrong_rewrites.scans_a_window", "bounded"),
    ],
)
def test_old_and_new_are_equal_when_both_compute_one_definition(new, old, verdict):
    assert verify(BY_NAME[new].function, against=BY_NAME[old].function, **QUICK).verdict == verdict


def by_numpy(reference, prediction):
    return roughcut.minerr(numpy.array(reference).tolist(), prediction)


def test_what_cannot_be_proved_is_searched_and_says_why():
    with pytest.raises(AssertionError, match=r"^BOUNDED") as failure:
        assert_proved(by_numpy, against="minerr", **QUICK)
    assert "numpy.array" in str(failure.value)


def test_a_supplied_invariant_is_proved_like_any_other():
    invariants = ["kept == b[j] - lost_before(j)", "kept < 0", "nothing == 0"]
    claim, strategy = rewrite(BY_NAME["wrong_rewrites.skips_one_segment"], invariants=invariants)
    claim.readings = lambda: [Reading(expands=frozenset(strategy.functions))]
    with pytest.raises(NotProvedError):
        prove(claim)
    assert [reason.rpartition("` ")[2] for reason in strategy.findings.rejected] == [
        "could not be shown to stay true",
        "is false on a small input",
        "is no condition on the names that any loop has",
    ]
    with pytest.raises(InputError, match="no Python expression"):
        Supplied(["kept =="])


def test_the_digest_follows_the_source_and_the_form():
    cases = right("merging_pass"), right("every_pair"), replace(right("every_pair"), form="lengths")
    assert len({digest(rewrite(case)[0]) for case in cases}) == 3
    assert digest(rewrite(cases[0])[0]) == digest(rewrite(cases[0])[0])


def roughcut_command(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--against", "minerr"])


def test_neither_proved_nor_refuted_is_status_3_and_cannot_be_cited():
    address = f"{EXAMPLES / 'doubled.py'}:in_halves"
    result = roughcut_command("verify", address, "--json", "--no-store", "--budget", "1")
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (3, "bounded")
    cited = roughcut_command("cite", address)
    assert (cited.exit_code != 0, cited.stdout) == (True, "")


def test_a_certificate_is_tied_to_the_function(tmp_path):
    address = f"{EXAMPLES / 'rewrite.py'}:mended"
    assert roughcut_command("certify", tmp_path / "bundle", address).exit_code == 0
    assert roughcut_command("recheck", tmp_path / "bundle", address, "-j", "1").exit_code == 0
    other = tmp_path / "other.py"
    for old, new, state in [("lost", "gone", "same"), ("lost = 0", "lost = 1", "changed")]:
        other.write_text((EXAMPLES / "rewrite.py").read_text().replace(old, new))
        again = roughcut_command("recheck", tmp_path / "bundle", f"{other}:mended", "-j1", "--json")
        assert f'"installed": "{state}"' in again.stdout
