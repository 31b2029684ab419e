"""A bundle means the same in another process: in workers, and to the checker on its own."""

import ast
import subprocess
import sys

from forging import forge, manifest_of, roughcut

from roughcut_proofs.publishing.certificates.bundles import CHECKER


def run_alone(folder):
    # With -I, neither PYTHONPATH nor the current folder can supply a module.
    command = [sys.executable, "-I", folder / CHECKER]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_checker_imports_nothing_but_cvc5_and_the_standard_library(bundle):
    nodes = list(ast.walk(ast.parse((bundle / CHECKER).read_text())))
    names = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    names |= {"." * n.level + n.module for n in nodes if isinstance(n, ast.ImportFrom)}
    assert {name.partition(".")[0] for name in names} - sys.stdlib_module_names == {"cvc5"}


def test_the_bundles_own_checker_runs_alone(bundle):
    result = run_alone(bundle)
    assert result.returncode == 0
    assert "PASSED: 4 of 4 claims are confirmed" in result.stdout
    assert "compared with nothing" in result.stdout
    forge(bundle, lambda manifest: manifest["claims"][0]["obligations"].pop())
    result = run_alone(bundle)
    assert result.returncode == 1
    assert "FAILED: 3 of 4 claims are confirmed" in result.stdout
    (bundle / "manifest.json").write_text("[]")
    result = run_alone(bundle)
    assert (result.returncode, result.stderr[:23]) == (1, "FAILED: it is malformed")


def test_recheck_never_runs_the_bundles_checker(bundle, monkeypatch):
    for name in CHECKER, "checker.py":
        (bundle / name).write_text(f"open({str(bundle / 'ran')!r}, 'w')")
    monkeypatch.chdir(bundle)
    result = roughcut("recheck", ".", "--jobs", 1)
    assert result.stdout.startswith("PASSED: 4 of 4 claims are confirmed\n")
    assert f"{CHECKER} is missing or is not this roughcut's" in result.stdout
    assert not (bundle / "ran").exists()


def test_workers_write_the_same_bundle(bundle, tmp_path):
    ids = [claim["id"] for claim in manifest_of(bundle)["claims"]]
    assert roughcut("certify", tmp_path / "again", *ids, "--jobs", 2).exit_code == 0
    assert manifest_of(tmp_path / "again") == manifest_of(bundle)
