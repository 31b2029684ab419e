import json
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.cli import main
from roughcut_proofs.publishing.certificates import bundles, rechecking

EXAMPLES = Path(__file__).parent / "examples"
IDS = ["minerr-range", "lemma-1-as-printed", "equation-8-lower", "fixed-score-means-decided"]


def roughcut(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def rechecked(folder, *options):
    result = roughcut("recheck", folder, "--json", *options)
    return result.exit_code, json.loads(result.stdout)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates") / "bundle"
    assert roughcut("certify", folder, *IDS).exit_code == 0
    return folder


@pytest.fixture
def bundle(original, tmp_path):
    return shutil.copytree(original, tmp_path / "bundle")


def forge(folder, change):
    """Edit a bundle as someone would who also mends its checksums."""
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    for name, entry in manifest["files"].items():
        entry["sha256"] = bundles.sha256((folder / name).read_bytes())
    manifest["checksum"] = bundles.checksum(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_a_fresh_bundle_is_confirmed_in_full(bundle):
    status, report = rechecked(bundle)
    assert (status, report["passed"], report["unconfirmed"]) == (0, True, [])
    assert [claim["installed"] for claim in report["claims"]] == ["same"] * 4
    assert [claim["replayed"] for claim in report["claims"]] == [False, True, True, True]
    assert all(claim["confirmed"] == claim["obligations"] > 0 for claim in report["claims"])


def test_manifest_has_version_statuses_and_lemmas(bundle):
    manifest = json.loads((bundle / "manifest.json").read_text())
    assert manifest["format_version"] == 1
    assert "token-has-segment" in manifest["lemmas"]["best-fit-is-largest-overlap"]["uses"]
    assert {path.name for path in bundle.glob("*.smt2")} == manifest["files"].keys()
    for name, entry in manifest["files"].items():
        assert f"(set-info :status {entry['status']})" in (bundle / name).read_text()


def swap(one, other):
    first, second = one.read_bytes(), other.read_bytes()
    one.write_bytes(second)
    other.write_bytes(first)


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda files, _: files[0].unlink(), "cannot be read"),
        (lambda files, _: edit(files[0], b"(assert", b";(assert"), "altered or swapped"),
        (lambda files, _: swap(files[0], files[1]), "altered or swapped"),
        (lambda files, _: edit(files[0], b"\n", b"\r\n"), "line ends"),
        (lambda _, manifest: edit(manifest, b"all sizes", b"all things"), "checksum"),
        (lambda _, manifest: manifest.write_text("{"), "not JSON"),
        (lambda _, manifest: manifest.unlink(), "No such file"),
    ],
)
def test_damage_fails(bundle, damage, message):
    damage(sorted(bundle.glob("*.smt2")), bundle / "manifest.json")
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
    ],
)
def test_a_forged_file_fails(bundle, old, new, message):
    edit(min(bundle.glob("cuts-rise.*")), old, new)
    forge(bundle, lambda _: None)
    status, report = rechecked(bundle)
    assert status == 1
    assert message in report["failures"][0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda m: m["claims"][1]["counterexample"].update(reference=[0, 2], labels=["x"]),
            "replay",
        ),
        (lambda m: m["claims"][1].update(verdict="proved"), "inconsistent"),
        (lambda m: m["claims"][0].update(obligations=[]), "inconsistent"),
    ],
)
def test_a_forged_manifest_fails(bundle, change, message):
    forge(bundle, change)
    status, report = rechecked(bundle)
    assert status == 1
    assert message in report["failures"][0]


def test_other_definitions_are_reported_apart(bundle):
    def age(manifest):
        manifest["claims"][0]["id"] = "withdrawn"
        manifest["claims"][1]["digest"] = "0" * 16

    forge(bundle, age)
    status, report = rechecked(bundle)
    assert status == 0
    assert [claim["installed"] for claim in report["claims"][:2]] == ["absent", "changed"]
    assert not report["claims"][1]["replayed"]


def test_a_stored_bundle_of_version_1_still_rechecks():
    status, report = rechecked(EXAMPLES / "certificates-1")
    assert (status, report["unconfirmed"]) == (0, [])
    assert [claim["verdict"] for claim in report["claims"]] == ["proved", "refuted"]


def test_no_answer_is_listed_and_is_no_failure(bundle, monkeypatch):
    real = rechecking.answer
    monkeypatch.setattr(
        rechecking, "answer", lambda text, s: "unknown" if "cuts-rise" in text else real(text, s)
    )
    status, report = rechecked(bundle)
    assert (status, len(report["unconfirmed"])) == (0, 2)
    monkeypatch.setattr(rechecking, "answer", lambda *_: "unknown")
    assert rechecked(bundle)[0] == 3


def test_an_interrupted_run_leaves_the_earlier_bundle_whole(bundle, monkeypatch):
    before = (bundle / "manifest.json").read_bytes()
    real = bundles.write_atomically

    def interrupted(path, text, **_):
        if path.name == "manifest.json":
            raise KeyboardInterrupt
        real(path, text)

    monkeypatch.setattr(bundles, "write_atomically", interrupted)
    assert roughcut("certify", bundle, "alpha-range").exit_code != 0
    assert (bundle / "manifest.json").read_bytes() == before
    assert rechecked(bundle)[0] == 0


def test_a_new_bundle_replaces_the_old_and_nothing_else(bundle):
    (bundle / "notes.txt").write_text("mine")
    assert roughcut("certify", bundle, "minerr-symmetric").exit_code == 0
    assert (bundle / "notes.txt").read_text() == "mine"
    assert {path.name.split(".")[0] for path in bundle.glob("*.smt2")} == {"minerr-symmetric"}


@pytest.mark.parametrize(
    "text", ['{"name": "my app"}', '{"format": "roughcut certificates", "format_version": 2}']
)
def test_a_foreign_or_newer_manifest_is_left_alone(tmp_path, text):
    (tmp_path / "manifest.json").write_text(text)
    assert roughcut("certify", tmp_path, "minerr-symmetric").exit_code == 2
    assert (tmp_path / "manifest.json").read_text() == text


def test_users_bounded_claims_are_certified(tmp_path):
    assert roughcut("certify", tmp_path, EXAMPLES / "my_claims.py").exit_code == 0
    status, report = rechecked(tmp_path, EXAMPLES / "my_claims.py")
    assert status == 0
    assert report["by_verdict"]["bounded"] == {"obligations": 46, "confirmed": 46}
    assert report["claims"][1]["replayed"]


def test_a_missing_extra_says_how_to_install_it(bundle, monkeypatch):
    monkeypatch.setitem(sys.modules, "cvc5", None)
    result = roughcut("recheck", bundle)
    assert result.exit_code == 2
    assert result.stderr.count("\n") == 1
    assert 'pip install ".[recheck]"' in result.stderr
