"""Reports as LaTeX, compiled where TeX is installed."""

import shutil
import subprocess

import pytest
from sample_reports import (
    AWKWARD_LABELS,
    labelled,
    layer,
    side_by_side,
    system,
    with_nothing_to_divide_by,
)

from roughcut.output.latex import as_latex


def test_a_table_and_the_signature():
    text = as_latex(system())
    assert "\n".join([r"\begin{tabular}{lrrrrrrr}", r"\toprule", "Spans & TP & FP & FN"]) in text
    assert r"LOC & 2 & 1 & 2 & 66.67\% & 50.00\% & 57.14\% & 4 \\" in text
    assert r"Signature: roughcut:0.1.0\textbar{}\allowbreak{}format:conll" in text


def test_no_row_starts_with_what_a_line_break_would_take():
    lines = as_latex(labelled(["[3cm]", "*a", " *b", "c"])).splitlines()
    assert not [line for line in lines if line.lstrip().startswith(("[", "*"))]


@pytest.mark.skipif(
    not all(map(shutil.which, ["pdflatex", "pdftotext"])), reason="TeX is not installed"
)
@pytest.mark.parametrize("preamble", ["", r"\usepackage{booktabs}"])
def test_it_compiles_and_prints_labels_as_text(preamble, tmp_path):
    def run(*command):
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, errors="replace"
        )

    if preamble and run("kpsewhich", "booktabs.sty").returncode:
        pytest.skip("booktabs is not installed")
    many = {f"type{n}": (n, 1, 1) for n in range(45)}
    reports = [
        labelled(AWKWARD_LABELS),
        side_by_side("[a]", "*b", "c_1", "d"),
        with_nothing_to_divide_by(),
        system(layers={"spans": layer(many)}, confusion={label: {"O": 1} for label in many}),
    ]
    text = "".join(as_latex(report, confusion=True) for report in reports)
    (tmp_path / "scores.tex").write_text(text, encoding="ascii")
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}{preamble}\begin{{document}}\input{{scores}}\end{{document}}"
    )
    compiled = run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper")
    assert compiled.returncode == 0, compiled.stdout[-2000:]
    assert r"Overfull \vbox" not in compiled.stdout
    pages = run("pdftotext", "-layout", "paper.pdf", "-").stdout
    first_cells = {line.split()[0] for line in pages.splitlines() if line.strip()}
    assert {"[3cm]", "*star", "a--b", "=SUM(A1:A9)", r"$\frac$", "[U+4EBA][U+540D]"} <= first_cells
    assert "roughcut:0.1.0|format:conll" in pages
