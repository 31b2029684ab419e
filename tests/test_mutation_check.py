"""The mutation check: which mutants it makes, and what it says of them in a small project."""

import ast
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from roughcut_proofs.verifier.cases import survey

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests" / "mutation"))

from comparing import Comparison, _agreement, _versions  # noqa: E402
from findings import Finding, exit_status, read_equivalents  # noqa: E402
from judging import Judgement, Outcome  # noqa: E402
from mutants import definitions, files, mutants  # noqa: E402
from workers import PACKAGES, Job, results  # noqa: E402

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the check forks")

EVERY = mutants(ROOT)
RESIDUAL = "spec/roughcut_spec/residual.py"


def id_of(definition, after):
    (id,) = (m.id for m in EVERY if m.definition == definition and after in m.after)
    return id


WRONG_SIGN = id_of("residual.residual_difference", "gold.start + guess.start")
ENDLESS = id_of("segmentation.Segmentation.segments", "self.segment_of")
SYMMETRIC = id_of("measures.jaccard", "true_positives(prediction, reference)")
LOOSE_TIE = id_of("sweeps.minerr_sweep", "gold_end <= guess_end")


@pytest.fixture
def project(tmp_path):
    """A copy of the project whose catalogue holds only the claims that a test names."""
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "tests/mutation").mkdir(parents=True)
    return tmp_path


def mutate(project, claims, *arguments, listed=()):
    with (project / "proofs/roughcut_proofs/claims/catalogue.py").open("a") as catalogue:
        catalogue.write(f"\n_all = claims\nclaims = lambda: {{c: _all()[c] for c in {claims}}}\n")
    entry = f'[[equivalent]]\nreason = "It is said so."\nmutants = {list(listed)}\n'
    (project / "tests/mutation/equivalents.toml").write_text(entry)
    command = [sys.executable, ROOT / "tests/mutation/run.py", "--root", project, "--jobs", "1"]
    done = subprocess.run(
        [*command, "--verbose", *arguments], capture_output=True, text=True, timeout=300
    )
    return done.returncode, done.stdout


def test_every_definition_has_a_mutant_but_those_that_only_store_or_hand_on():
    names = {n for f in files(ROOT) for n in definitions(f, ast.parse((ROOT / f).read_bytes()))}
    assert names - {mutant.definition for mutant in EVERY} == {
        "approximation.Partition.__init__",
        "segmentation.Segmentation.__init__",
        "spans.listed",
        "training.normalise_labels",
    }


def test_every_mutated_function_has_inputs_on_which_to_compare_it():
    for mutant in {mutant.definition: mutant for mutant in EVERY}.values():
        node = definitions(mutant.file, ast.parse((ROOT / mutant.file).read_bytes()))[
            mutant.definition
        ]
        if isinstance(node, ast.FunctionDef):
            unchanged = replace(mutant, changed_definition=ast.unparse(node))
            for versions in _versions(unchanged, ROOT):
                agreement = _agreement(*versions)
                found = survey(agreement, 1 if len(agreement.kinds) > 4 else 2)
                assert (found.cases > 0, found.counterexample) == (True, None), mutant.definition


def test_ids_are_distinct_and_the_listed_ones_exist():
    ids = {mutant.id for mutant in EVERY}
    assert len(ids) == len(EVERY)
    assert set(read_equivalents(ROOT / "tests/mutation/equivalents.toml")) <= ids


def test_ids_survive_reformatting_and_unrelated_edits(project):
    file = project / RESIDUAL
    reformatted = ast.unparse(ast.parse(file.read_bytes()))
    edited = reformatted.replace("    return max(", "    unused = 1 + 0\n    return max(")
    file.write_text(f"# A comment.\n\n{edited}\n", encoding="utf-8")
    assert {mutant.id for mutant in EVERY} < {mutant.id for mutant in mutants(project)}


def test_each_kind_of_result_is_told_apart(project):
    claims = ["resdiff-is-outside-plus-gap", "minerr-range", "jaccard-from-f1", "impl-minerr"]
    before = (project / RESIDUAL).read_bytes()
    equivalent = [SYMMETRIC, LOOSE_TIE]
    status, report = mutate(project, claims, WRONG_SIGN, ENDLESS, *equivalent, listed=equivalent)
    assert f"{WRONG_SIGN}  rejected by a counterexample" in report
    assert f"{ENDLESS}  rejected by a crash" in report
    assert f"{SYMMETRIC}  rejected by a proof only, though equivalent" in report
    assert f"{LOOSE_TIE}  survived, and is equivalent" in report
    assert "enumerated inputs of up to 5 tokens" in report
    assert status == 0
    assert (project / RESIDUAL).read_bytes() == before


def test_an_unexplained_survivor_fails(project):
    status, report = mutate(project, ["point-equality"], WRONG_SIGN)
    assert f"{WRONG_SIGN}  SURVIVED unexplained" in report
    assert status == 1


def test_a_false_explanation_fails(project):
    status, report = mutate(project, ["point-equality"], WRONG_SIGN, listed=[WRONG_SIGN])
    assert f"{WRONG_SIGN}  STALE" in report
    assert "Differs from the original on" in report
    assert status == 1


def test_an_explanation_without_a_mutant_fails(project):
    status, report = mutate(project, ["resdiff-is-outside-plus-gap"], WRONG_SIGN, listed=["gone"])
    assert "STALE  gone" in report
    assert status == 1


def test_the_unmutated_copy_must_pass(project):
    file = project / RESIDUAL
    file.write_bytes(file.read_bytes().replace(b"gold.start - guess", b"gold.start + guess"))
    status, report = mutate(project, ["resdiff-is-outside-plus-gap"], "--sample", "1")
    assert report.startswith("The unmutated copy fails resdiff-is-outside-plus-gap")
    assert status == 1


def test_samples_are_seeded_and_selections_checked(project):
    def listed(*arguments):
        return mutate(project, [], "--list", *arguments)

    status, sample = listed("residual.py", "--sample", "5")
    assert (status, sample.count("residual."), sample.count("\n")) == (0, 5, 15)
    assert listed("residual", "--sample", "5")[1] == sample
    assert listed("residual", "--sample", "5", "--seed", "1")[1] != sample
    assert listed("no-such-file.py")[0] == 2


def test_a_time_out_is_not_a_rejection(tmp_path):
    def spin():
        while True:
            pass

    assert list(results(tmp_path, [Job("spin", spin, 0.05)], 1)) == [("spin", None)]
    timed_out = Judgement(Outcome.TIMED_OUT)
    assert exit_status([Finding(EVERY[0], timed_out, "", None)]) == 3
    assert exit_status([Finding(EVERY[0], timed_out, "Listed.", Comparison(True, ""))]) == 3
