import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from roughcut_proofs.citing.published import listing
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.publishing.citing.digests import digest

ROOT = Path(__file__).parent.parent


def test_no_statement_has_changed_under_its_id():
    published = (ROOT / "tests" / "published_claims.txt").read_text()
    assert listing().splitlines() == published.splitlines(), "see docs/citing.md#digests"


def digest_after(tmp_path, id, file, old, new):
    for folder in "spec", "impl", "proofs":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    text = (tmp_path / file).read_text(encoding="utf-8")
    assert old in text
    (tmp_path / file).write_text(text.replace(old, new), encoding="utf-8")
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
            "length == self",
            "length <= self",
            True,
        ),
        ("impl-minerr", "impl/roughcut/sweeps.py", "kept += longest", "kept -= longest", True),
    ],
)
def test_digest_follows_meaning_and_not_layout(tmp_path, id, file, old, new, changes):
    assert (digest_after(tmp_path, id, file, old, new) != digest(claims()[id])) == changes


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
