import inspect
import re
import shutil
import subprocess
import sys
import textwrap
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.checking.own_claims import claims_in
from roughcut_proofs.citing.published import listing
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.cli import main
from roughcut_proofs.publishing.citing.citations import citations, stated
from roughcut_proofs.publishing.citing.digests import digest
from roughcut_proofs.publishing.citing.mathematics import formula_of
from roughcut_proofs.verifier.claim import Verdict
from roughcut_proofs.verifier.deciding import Result, Scope, decide

ROOT = Path(__file__).parent.parent
FORMATS = ["text", "latex", "bibtex"]
HOSTILE = r"50% of \input{x} & $y_1^2$ ~ #3 }{ <b> | 'Méhats' 漢"


def cite(*arguments):
    return CliRunner().invoke(main, ["cite", *arguments])


@pytest.fixture
def own_claim(tmp_path):
    def declare(body, name="own"):
        path = tmp_path / f"{name}.py"
        imports = "from roughcut_proofs.testing import *\nfrom roughcut_spec import *\n"
        vocabulary = "from roughcut_spec.vocabulary import *\n"
        path.write_text(imports + vocabulary + textwrap.dedent(body), encoding="utf-8")
        return claims_in(str(path))[0]

    return declare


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


@pytest.mark.parametrize(
    ("id", "conclusion"),
    [
        ("lemma-1", "100 · MINERR(A, B) / N = MinLabErr(A, B, labels)"),
        ("minerr-zero-iff-refinement", "MINERR(A, B) = 0 ⇔ refines(B, A)"),
        ("approximation-sandwich", "lower(classes, X) ⊆ X ∧ X ⊆ upper(classes, X)"),
        ("jaccard-from-f1", "jaccard(R, H) = f1(R, H) / (2 − f1(R, H))"),
        ("segments-partition", "∀token ∈ [0, N): #{s ∈ A.segments: s.contains(token)} = 1"),
        (
            "equation-8-with-roughness-upper-lower-half",
            "precision(R, H) · (1 − (1 − α(classes, H))) ≤ rough_p",
        ),
    ],
)
def test_conclusion_in_mathematics(id, conclusion):
    assert formula_of(claims()[id]).conclusion.text == conclusion


def test_every_assumption_in_the_source_is_stated():
    formulas = {claim: formula for claim in claims().values() if (formula := formula_of(claim))}
    assert len(formulas) > 100
    for claim, formula in formulas.items():
        source = inspect.getsource(claim.text)
        written = len(re.findall(r"\b(assume|defined)\(", source))
        # One that stands inside a witness is an assumption too.
        assert len(formula.assumptions) == written, claim.id


def test_an_assumption_made_by_a_helper_is_cited(own_claim):
    claim = own_claim("""
        def whole(reference):
            assume(reference.size == 1)
            return reference
        @claim("own", max_size=2, max_segments=2)
        def own(reference, prediction):
            return minerr(whole(reference), prediction) == 0
    """)
    result = decide(claim)
    for format in FORMATS:
        assert "Assuming reference.size == 1." in citations([result], format)


def test_a_name_is_not_captured_by_a_binder(own_claim):
    claim = own_claim("""
        @claim("own")
        def own(reference, n: int):
            limit = n + 1
            return for_all(reference.cuts, lambda n: n < limit)
    """)
    lines = stated(formula_of(claim), lambda piece: piece.text, str)
    assert lines[1:] == ["Let limit = n + 1.", "The claim is that ∀n ∈ A.cuts: n < limit."]


@pytest.mark.parametrize("format", FORMATS)
def test_only_a_proof_is_worded_as_a_theorem(format):
    def cited(id):
        result = cite(id, "--format", format)
        assert result.exit_code == 0
        # The LaTeX declares all three environments, whichever it uses.
        return " ".join(re.sub(r"\\ifcsname.*", "", result.stdout).lower().split())

    proved, refuted = cited("alpha-range"), cited("minerr-symmetric")
    bounded = cited("algorithm-2-is-algorithm-3-on-equal-sizes")
    assert ["theorem" in each for each in (proved, bounded, refuted)] == [True, False, False]
    assert "is defined" in proved
    assert "checked up to" in bounded
    assert "not proved" in bounded
    assert "counterexample" in refuted
    assert "this statement is false" in refuted


def test_signature_is_one_line():
    line = cite("lemma-1").stdout.splitlines()[-1]
    assert re.fullmatch(r"claim:lemma-1\|roughcut:[\d.]+\|digest:[0-9a-f]{16}\|z3:[\d.]+", line)


def test_the_verdict_comes_from_the_run(monkeypatch):
    without_proof = replace(claims()["minerr-range"])
    monkeypatch.setitem(claims(), "minerr-range", without_proof)
    result = cite("minerr-range")
    assert result.exit_code == 1
    assert result.stdout.startswith("Bounded check (minerr-range)")


def test_an_undecided_claim_is_not_cited(own_claim, tmp_path):
    own_claim("""
        @claim("empty")
        def empty(reference):
            assume(reference.size < 0)
            return True
    """)
    result = cite(str(tmp_path / "own.py"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "vacuous" in result.stderr


@pytest.mark.skipif(
    not all(map(shutil.which, ["pdflatex", "bibtex", "pdftotext"])), reason="TeX is not installed"
)
def test_latex_and_bibtex_compile(own_claim, tmp_path):
    hostile = own_claim(f"""
        @claim("hostile", source={HOSTILE!r})
        def hostile(reference, prediction):
            {HOSTILE!r}
            return show({HOSTILE!r}, minerr(reference, prediction)) == 0
    """)
    # Only the typesetting is under test, so most claims are not decided here.
    results = [Result(claim, Verdict.PROVED, Scope("all sizes")) for claim in claims().values()]
    results.append(decide(hostile))
    (tmp_path / "claims.tex").write_text(citations(results, "latex"), encoding="ascii")
    (tmp_path / "claims.bib").write_text(citations(results, "bibtex"), encoding="ascii")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath,amssymb,longtable}\begin{document}"
        r"\input{claims}\nocite{*}\bibliographystyle{plain}\bibliography{claims}\end{document}"
    )
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    for command in latex, ["bibtex", "paper"], latex, ["pdftotext", "paper.pdf"]:
        run = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, errors="replace"
        )
        assert run.returncode == 0, run.stdout[-2000:]
    page = " ".join((tmp_path / "paper.txt").read_text(encoding="utf-8").split())
    assert page.count(r"50% of \input{x} & $y") >= 5  # Three times in the text, and in the list.
    assert (tmp_path / "paper.bbl").read_text().count(r"\bibitem") == len(results)


def test_citation_file_names_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
