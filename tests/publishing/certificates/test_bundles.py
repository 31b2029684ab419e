"""Writing bundles, and what `recheck` says of honest and of damaged ones."""

import shutil
import sys

import pytest
from forging import (
    EXAMPLES,
    MINE,
    derivation_in,
    forge,
    forge_derivation,
    manifest_of,
    rechecked,
    roughcut,
)

from roughcut_proofs.kernel.formulas import constant
from roughcut_proofs.publishing.certificates import bundles, checker, rechecking

pytestmark = pytest.mark.usefixtures("in_this_process")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_fresh_bundle_is_confirmed_in_full(bundle):
    status, report = rechecked(bundle)
    assert (status, report["passed"], report["unconfirmed"]) == (0, True, [])
    found = {(c["outcome"], c["installed"], c["formulas"]) for c in report["claims"]}
    assert found == {("confirmed", "same", "same")}
    assert [claim["replayed"] for claim in report["claims"]] == [False, True, True, True]
    assert all(claim["confirmed"] == claim["obligations"] > 0 for claim in report["claims"])


def test_manifest_has_version_statuses_and_lemmas(bundle):
    manifest = manifest_of(bundle)
    assert manifest["format_version"] == 2
    assert "token-has-segment" in manifest["lemmas"]["best-fit-is-largest-overlap"]["uses"]
    assert {path.name for path in bundle.glob("*.smt2")} == manifest["files"].keys()
    for name, entry in manifest["files"].items():
        assert f"(set-info :status {entry['status']})" in (bundle / name).read_text()


def test_the_keys_of_format_1_stay(bundle):
    old, new = manifest_of(EXAMPLES / "certificates-1"), manifest_of(bundle)
    assert old.keys() <= new.keys()
    assert old["claims"][0].keys() <= new["claims"][0].keys()
    for table in ("lemmas", "files"):
        assert next(iter(old[table].values())).keys() <= next(iter(new[table].values())).keys()


def swap(one, other):
    first, second = one.read_bytes(), other.read_bytes()
    one.write_bytes(second)
    other.write_bytes(first)


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize("pattern", ["*.smt2", "*.*.json"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda files: files[0].unlink(), "cannot be read"),
        (lambda files: edit(files[0], b"0", b"1"), "altered or swapped"),
        (lambda files: swap(files[0], files[1]), "altered or swapped"),
        (lambda files: edit(files[0], b"\n", b"\r\n"), "line ends"),
    ],
)
def test_a_damaged_file_fails(bundle, pattern, damage, message):
    damage(sorted(bundle.glob(pattern)))
    status, report = rechecked(bundle)
    assert (status, report["passed"], report["claims"][0]["id"]) == (1, False, "minerr-range")
    assert message in report["failures"][0]
    assert "failed" in {claim["outcome"] for claim in report["claims"]}


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda manifest: edit(manifest, b"all sizes", b"all things"), "checksum"),
        (lambda manifest: manifest.write_text("{"), "not JSON"),
        (lambda manifest: manifest.unlink(), "No such file"),
    ],
)
def test_a_damaged_manifest_fails(bundle, damage, message):
    damage(bundle / "manifest.json")
    status, report = rechecked(bundle)
    assert (status, report["passed"]) == (1, False)
    assert message in report["failures"][0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"(assert", b";(assert", "cvc5 answers sat"),
        (b"(check-sat)", b'(echo "unsat")', "echo"),
        (b"(check-sat)", b"", "asks nothing"),
        (b"(assert", b"(assert (", "cannot read"),
        (b"(check-sat)", b"(assert false)(check-sat)", "not the one that its derivation needs"),
    ],
)
def test_a_forged_file_fails(bundle, old, new, message):
    edit(min(bundle.glob("cuts-rise.*")), old, new)
    forge(bundle, lambda _: None)
    status, report = rechecked(bundle)
    assert status == 1
    assert message in report["failures"][0]


def test_a_claim_that_is_not_installed_is_said_to_be_compared_with_nothing(mine):
    status, report = rechecked(mine)
    assert status == 0
    found = {(c["installed"], c["formulas"], c["replayed"]) for c in report["claims"]}
    assert found == {("absent", None, False)}
    printed = roughcut("recheck", mine).stdout
    assert "2 of them compared with no installed text" in printed.splitlines()[0]
    assert "at-most-half: not installed, so its formulas were compared with nothing" in printed


def test_users_claims_are_compared_with_their_file(mine):
    status, report = rechecked(mine, MINE)
    assert status == 0
    assert report["by_verdict"]["bounded"] == {"obligations": 46, "confirmed": 46}
    assert [(c["formulas"], c["replayed"]) for c in report["claims"]] == [
        ("same", False),
        ("same", True),
    ]


def test_counterexamples_of_every_kind_are_tied_to_their_text(tmp_path):
    assert roughcut("certify", tmp_path, EXAMPLES / "odd_claims.py", "--jobs", 1).exit_code == 0
    _, report = rechecked(tmp_path, EXAMPLES / "odd_claims.py")
    assert [(c["outcome"], c["formulas"]) for c in report["claims"]] == [("confirmed", "same")] * 5


def test_a_counterexample_of_tags_is_certified(own_claim, tmp_path):
    own_claim("""
        from typing import Annotated
        from roughcut_proofs.inputs import Tags

        @claim("own", expected="refuted")
        def own(tags: Annotated[list[str], Tags("IOB2", ["A"], well_formed=True)]):
            return len(spans(tags)) == sum(tag != "O" for tag in tags)
    """)
    file, folder = tmp_path / "own.py", tmp_path / "bundle"
    assert roughcut("certify", folder, file).exit_code == 0
    (claim,) = rechecked(folder, file)[1]["claims"]
    assert (claim["outcome"], claim["formulas"], claim["replayed"]) == ("confirmed", "same", True)


def test_a_text_that_has_changed_since_is_told_from_damage(mine, tmp_path):
    edited = tmp_path / "edited_claims.py"
    edited.write_text(MINE.read_text().replace("prediction) == 0", "prediction) == 1"))
    status, report = rechecked(mine, edited)
    assert (status, [c["outcome"] for c in report["claims"]]) == (3, ["changed", "confirmed"])
    assert (report["passed"], report["failures"]) == (False, [])
    assert roughcut("recheck", mine, edited).stdout.startswith("CHANGED: the bundle is undamaged")


CLAIM = """
from roughcut_proofs.testing import claim, witness
from roughcut_spec import Segmentation, minerr
from roughcut_spec.vocabulary import all_of

@claim("in-range", expected="proved")
def in_range({0}: Segmentation, {1}: Segmentation):
    witness("it errs", minerr({0}, {1}) > 0)
    return {2}
"""


@pytest.mark.parametrize(
    ("conclusion", "outcome"),
    [
        ("all_of(y.length >= y.size, minerr(x, y) >= 0)", "confirmed"),
        ("all_of(0 <= minerr(x, y), y.size < y.length)", "changed"),
    ],
)
def test_a_bundle_outlives_a_rewording(tmp_path, conclusion, outcome):
    old, new = tmp_path / "old.py", tmp_path / "new.py"
    old.write_text(CLAIM.format("a", "b", "all_of(0 <= minerr(a, b), b.size <= b.length)"))
    new.write_text(CLAIM.format("x", "y", conclusion))
    roughcut("certify", tmp_path / "bundle", old, "--jobs", 1)
    assert manifest_of(tmp_path / "bundle")["claims"][0]["verdict"] == "proved"
    assert rechecked(tmp_path / "bundle", new)[1]["claims"][0]["outcome"] == outcome


def test_other_conditions_for_raising_no_error_leave_the_statement_the_same(bundle, monkeypatch):
    forge(bundle, lambda manifest: manifest.update(code="0" * 8))
    monkeypatch.setattr(rechecking, "formulas_for", lambda *_: [constant(True)])
    status, report = rechecked(bundle)
    assert (status, report["claims"][0]["formulas"]) == (0, "reworded")
    assert "1 of them compared only wherever the text has" in roughcut("recheck", bundle).stdout


@pytest.mark.parametrize(("seconds", "outcome"), [(60, "confirmed"), (1e-6, "changed")])
def test_questions_of_another_form_are_asked_anew(bundle, seconds, outcome):
    derivation = derivation_in(bundle, "equation-8-lower")
    del derivation["questions"][0]
    forge_derivation(bundle, "equation-8-lower", derivation)
    forge(bundle, lambda manifest: manifest.update(code="0" * 8))
    assert rechecked(bundle, "--timeout", seconds)[1]["claims"][0]["outcome"] == outcome


def test_the_formulas_decide_and_not_the_digest(bundle):
    forge(bundle, lambda manifest: manifest["claims"][0].update(digest="0" * 16))
    status, report = rechecked(bundle)
    first = report["claims"][0]
    assert (status, first["installed"], first["formulas"]) == (0, "changed", "same")


def test_format_1_still_rechecks_and_is_told_what_that_does_not_show():
    status, report = rechecked(EXAMPLES / "certificates-1")
    assert (status, report["passed"], report["unconfirmed"]) == (0, True, [])
    assert [(c["verdict"], c["outcome"], c["formulas"]) for c in report["claims"]] == [
        ("proved", "unconfirmed", None),
        ("refuted", "unconfirmed", None),
    ]
    assert "It does not show" in report["shows"]


def test_a_bundle_passed_off_as_format_1_confirms_no_claim(bundle):
    forge(bundle, lambda manifest: manifest.update(format_version=1))
    assert "format 1 confirms no claim" in roughcut("recheck", bundle).stdout.splitlines()[0]


def test_no_answer_leaves_its_claim_unconfirmed(bundle, monkeypatch, capsys):
    real = checker.answer
    monkeypatch.setattr(
        checker, "answer", lambda text, s: "unknown" if "cuts-rise" in text else real(text, s)
    )
    status, report = rechecked(bundle)
    assert (status, len(report["unconfirmed"])) == (0, 2)
    assert [claim["outcome"] for claim in report["claims"]] == ["unconfirmed", *["confirmed"] * 3]
    assert roughcut("recheck", bundle).stdout.startswith("PASSED IN PART: 3 of 4 claims")
    assert checker.check(bundle, 5) == 3
    assert "INCONCLUSIVE: 3 of 4 claims" in capsys.readouterr().out
    forge(bundle, lambda manifest: manifest.update(claims=manifest["claims"][:1]))
    result = roughcut("recheck", bundle)
    assert (result.exit_code, result.stdout.split(":")[0]) == (3, "INCONCLUSIVE")


@pytest.mark.parametrize("at", [".smt2", "check_bundle.py", "manifest.json"])
def test_an_interruption_leaves_the_earlier_bundle_as_it_was(bundle, monkeypatch, at):
    before, real = contents(bundle), bundles.write_atomically

    def interrupted(path, text, **_):
        if path.name.endswith(at):
            raise KeyboardInterrupt
        real(path, text)

    monkeypatch.setattr(bundles, "write_atomically", interrupted)
    assert roughcut("certify", bundle, "minerr-symmetric", "--force").exit_code == 130
    assert contents(bundle) == before


def test_an_unexpected_verdict_replaces_a_bundle_only_by_force(tmp_path):
    surprising = tmp_path / "surprising_claims.py"
    surprising.write_text(MINE.read_text().replace(', expected="refuted"', ""))
    bundle = tmp_path / "own"
    assert roughcut("certify", bundle, MINE, "at-most-half").exit_code == 0
    before = contents(bundle)
    result = roughcut("certify", bundle, surprising, "at-most-half")
    assert (result.exit_code, contents(bundle)) == (1, before)
    assert "--force" in result.stderr
    for folder, flags in (bundle, ["--force"]), (tmp_path / "new", []):
        assert roughcut("certify", folder, surprising, "at-most-half", *flags).exit_code == 1
        assert [claim["verdict"] for claim in manifest_of(folder)["claims"]] == ["refuted"]


@pytest.mark.parametrize("is_format_1", [False, True])
def test_a_new_bundle_replaces_the_old_and_nothing_else(bundle, tmp_path, is_format_1):
    if is_format_1:
        bundle = shutil.copytree(EXAMPLES / "certificates-1", tmp_path / "old")
    (bundle / "notes.txt").write_text("mine")
    before, refused = contents(bundle), roughcut("certify", bundle, "equation-8-lower")
    assert (refused.exit_code, contents(bundle)) == (2, before)
    assert "which would be lost" in refused.stderr
    for flags in ["--force"], []:
        assert roughcut("certify", bundle, "equation-8-lower", *flags).exit_code == 0
    stems = {name.split(".")[0] for name in contents(bundle)}
    assert stems == {"equation-8-lower", "manifest", "check_bundle", "notes"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("manifest.json", '{"name": "my app"}'),
        ("manifest.json", '{"format": "roughcut certificates", "format_version": 3}'),
        ("check_bundle.py", "print('mine')"),
    ],
)
def test_a_foreign_or_newer_file_is_left_alone(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert roughcut("certify", tmp_path, "minerr-symmetric").exit_code == 2
    assert contents(tmp_path) == {name: text.encode()}


def test_a_missing_extra_says_how_to_install_it(bundle, monkeypatch):
    monkeypatch.setitem(sys.modules, "cvc5", None)
    result = roughcut("recheck", bundle)
    assert result.exit_code == 2
    assert result.stderr.count("\n") == 1
    assert 'pip install ".[recheck]"' in result.stderr


@pytest.mark.parametrize(("claimed", "outcome"), [("== 0", "confirmed"), ("== 1", "changed")])
def test_a_users_bundle_of_the_last_release_is_held_to_todays_questions(
    mine, tmp_path, claimed, outcome
):
    def as_released(manifest):
        del manifest["code"]
        for entry in manifest["claims"]:
            del entry["parameters"], entry["source_digest"]
            entry["digest"] = "0" * 16

    derivation = derivation_in(mine, "refinement-is-free")
    derivation["questions"].reverse()
    forge_derivation(mine, "refinement-is-free", derivation)
    forge(mine, as_released)
    (edited := tmp_path / "edited_claims.py").write_text(
        MINE.read_text().replace("prediction) == 0", f"prediction) {claimed}")
    )
    assert rechecked(mine, edited)[1]["claims"][0]["outcome"] == outcome
