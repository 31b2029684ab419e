"""`verify` on right and wrong rewrites, one of each kind. The benchmark tries them all."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from rewrite_cases import BY_NAME, SETS
from roughcut_proofs.claims.implementation.rewrites import Rewrite

import roughcut
from roughcut import InputError
from roughcut_proofs.checking.options import FORMS
from roughcut_proofs.cli import main
from roughcut_proofs.deciding import decide
from roughcut_proofs.publishing.citing.digests import digest
from roughcut_proofs.tactics.loops.supplied import Supplied
from roughcut_proofs.testing import assert_proved, check, verify

EXAMPLES = Path(__file__).parent.parent / "examples"
QUICK = {"store": None, "max_tokens": 3, "max_segments": 0, "budget": 0.5}
RIGHT = [
    *("merging_from_the_end", "one_expression", "pointer_behind", "every_cut_inside"),
    *("by_bisection", "leaving_early", "appended_overlaps", "best_by_key", "reference_outside"),
    *("lengths_to_cuts", "touching_spans", "matching_by_segment", "wrong_tokens", "best_label"),
]
OPEN = {
    "skips_one_segment": "the result is right",
    "has_its_own_max": "the result is right",
    "reads_past_the_end": "`a[6001]` is in range",
    "falls_off_the_end": "returns an integer",
    "hangs_on_one_size": "the loop ends",
    "forgets_a_weight": "the result is right",
    "wraps_a_label_index": "the result is right",
}


def rewrite(case, supplied=None):
    return Rewrite.of(case.function, "it", case.against, case.form, supplied or Supplied())


def right(name):
    return BY_NAME[f"right_rewrites.{name}"]


@pytest.mark.parametrize(
    "case", [*map(right, RIGHT), BY_NAME["blind_right.right_to_left"]], ids=lambda case: case.name
)
def test_a_right_rewrite_is_proved(case):
    result = decide(rewrite(case))
    assert (result.verdict, result.scope.description, result.problem) == ("proved", "all sizes", "")


@pytest.mark.parametrize(("name", "obligation"), OPEN.items())
def test_a_wrong_rewrite_leaves_its_obligation_open(name, obligation):
    claim = rewrite(BY_NAME[f"wrong_rewrites.{name}"])
    assert decide(claim).verdict == "unknown"
    assert any(obligation in each for each in claim.inference.findings.unproved)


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


def with_a_set(reference, prediction):
    return roughcut.minerr(sorted(set(reference)), prediction)


@pytest.mark.parametrize(
    ("function", "options", "reason"),
    [
        (with_a_set, {"against": "minerr"}, "outside the proved language"),
        (right("merging_pass").function, {"against": "algorithm_1"}, "only against minerr"),
        (
            right("merging_pass").function,
            {"against": "minerr", "precondition": lambda a, b: True},
            "no precondition",
        ),
    ],
)
def test_what_cannot_be_proved_is_searched_and_says_why(function, options, reason):
    with pytest.raises(AssertionError, match=r"^BOUNDED") as failure:
        assert_proved(function, **options, **QUICK)
    assert reason in " ".join(str(failure.value).split())


def test_a_supplied_invariant_is_proved_like_any_other():
    supplied = Supplied(["kept == b[j] - lost_before(j)", "kept < 0", "nothing == 0"])
    claim = rewrite(BY_NAME["wrong_rewrites.skips_one_segment"], supplied)
    assert decide(claim).verdict == "unknown"
    assert [reason.rpartition("` ")[2] for reason in claim.inference.findings.rejected] == [
        "could not be shown to stay true",
        "is false on a small input",
        "is no condition on the names that any loop has",
    ]
    with pytest.raises(InputError, match="no Python expression"):
        Supplied(["kept =="])


def test_the_digest_follows_the_source_and_the_form():
    cases = right("merging_pass"), right("every_pair"), replace(right("every_pair"), form=FORMS[1])
    assert len({digest(rewrite(case)) for case in cases}) == 3
    assert digest(rewrite(cases[0])) == digest(rewrite(cases[0]))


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
    other.write_text((EXAMPLES / "rewrite.py").read_text().replace("lost", "gone"))
    again = roughcut_command("recheck", tmp_path / "bundle", f"{other}:mended", "-j", "1", "--json")
    assert '"installed": "changed"' in again.stdout
