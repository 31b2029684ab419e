import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.citing.published import listing
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.cli import main
from roughcut_proofs.publishing.citing.digests import definitions_under, digest

ROOT = Path(__file__).parent.parent


def test_no_statement_has_changed_under_its_id():
    published = (ROOT / "tests" / "published_claims.txt").read_text()
    assert listing().splitlines() == published.splitlines(), "see docs/guides/developing.md"


def digest_after(tmp_path, id, file, old, new):
    for folder in "spec", "impl", "proofs":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    text = (tmp_path / file).read_text(encoding="utf-8")
    assert old in text
    (tmp_path / file).write_text(text.replace(old, new), encoding="utf-8")
    return digest_in(tmp_path, id)


def digest_in(tmp_path, id):
    program = (
        "import sys; sys.path[:0] = ['spec', 'impl', 'proofs']\n"
        "from roughcut_proofs.citing.published import claims, digest\n"
        f"print(digest(claims()[{id!r}]))"
    )
    return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).strip()


RESIDUAL = "spec/roughcut_spec/residual.py"
LEMMA_1 = "proofs/roughcut_proofs/claims/segmentation/minlaberr.py"


@pytest.mark.parametrize(
    ("id", "file", "old", "new", "changes"),
    [
        ("lemma-1", RESIDUAL, "guess.start, 0)", "guess.start,  # why\n 0,\n)", False),
        ("lemma-1", RESIDUAL, "Unit: tokens.", "Counted in tokens.", False),
        ("lemma-1", RESIDUAL, "guess.start, 0)", "guess.start, 1)", True),
        ("lemma-1", LEMMA_1, "    assume(all_distinct(labels))\n", "", True),
        ("lemma-1", "spec/roughcut_spec/segmentation.py", "cuts[0] == 0", "cuts[0] >= 0", True),
        (
            "lemma-1",
            "spec/roughcut_spec/vocabulary/ranges.py",
            "so_far + term",
            "so_far - term",
            True,
        ),
        (
            "lemma-1",
            "proofs/roughcut_proofs/verifier/inputs.py",
            "- 1] == self.end",
            "- 1] <= self.end",
            True,
        ),
        ("impl-minerr", "impl/roughcut/sweeps.py", "kept += longest", "kept -= longest", True),
    ],
)
def test_digest_follows_meaning_and_not_layout(tmp_path, id, file, old, new, changes):
    assert (digest_after(tmp_path, id, file, old, new) != digest(claims()[id])) == changes


def test_moving_a_file_changes_no_digest(tmp_path):
    for folder in "spec", "impl", "proofs":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    for file in "verifier/inputs", "verifier/statements", "kernel/terms":
        path = tmp_path / f"proofs/roughcut_proofs/{file}.py"
        path.rename(path.with_stem("moved_" + path.stem))
        path.write_text(f"from .moved_{path.stem} import *\n")
    residual = tmp_path / RESIDUAL
    residual.rename(residual.with_stem("moved"))
    residual.write_text("from .moved import *\n")
    assert digest_in(tmp_path, "lemma-1") == digest(claims()["lemma-1"])


def test_no_statement_uses_a_lemma_or_a_tactic():
    modules = {each.__module__ for c in claims().values() for each in definitions_under(c)}
    assert [name for name in modules if ".lemmas." in name or ".tactics." in name] == []


@pytest.mark.parametrize(
    ("signature", "status", "words"),
    [
        (
            "claim:lemma-1|roughcut:0.1.0|digest:b4922e4b19556e7d|z3:5",
            0,
            "lemma-1 in roughcut 0.1.0",
        ),
        ("b4922e4b", 0, "lemma-1 in roughcut 0.1.0"),
        ("claim:minerr-range|digest:b4922e4b19556e7d", 2, "not of minerr-range"),
        ("0123456789abcdef", 2, "no claim of any release"),
        ("b4", 2, "no signature"),
    ],
)
def test_a_signature_in_print_can_be_looked_up(signature, status, words):
    result = CliRunner().invoke(main, ["lookup", signature])
    assert (result.exit_code, words in result.output) == (status, True)


def test_digest_covers_a_users_helpers_and_constants(own_claim):
    text = """
        LIMIT = {}
        def small(reference):
            return reference.size {} LIMIT
        @claim("own")
        def own(reference):
            return small(reference)
    """
    variants = [(3, "<"), (4, "<"), (3, "<=")]
    digests = {digest(own_claim(text.format(*each), f"v{n}")) for n, each in enumerate(variants)}
    assert len(digests) == 3


def test_citation_file_names_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
