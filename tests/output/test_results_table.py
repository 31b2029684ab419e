"""The table that ranks systems, its test of significance, and its LaTeX."""

import json
import random
import re
import shutil
import subprocess
from itertools import product

import pytest
from sample_reports import AWKWARD_LABELS

import roughcut
from roughcut.output.latex import as_latex
from roughcut.output.results import results
from roughcut.scoring.significance import permutation_tests
from score_runs import EXAMPLES, report, run


def compared(names=("poor", "good", "twin", "none"), **options):
    """Of 60 spans they find 30, 54, 53 and 0."""
    found = dict(zip(names, (30, 54, 53, 0), strict=False))
    systems = {name: [["B-X"]] * n + [["O"]] * (60 - n) for name, n in found.items()}
    return roughcut.compare([["B-X"]] * 60, systems, **options).to_dict()


def test_rows_are_ranked_and_say_whom_they_beat():
    saved = compared(bootstrap=400)
    table = results(saved)
    assert [(row.name, row.beats) for row in table.rows] == [
        *[("good", "3, 4"), ("twin", "3, 4"), ("poor", "4"), ("none", "none")]
    ]
    best = [[figure.is_best for figure in row.figures[:3]] for row in table.rows]
    assert best == [[True] * 3, [True, False, False], [True, False, False], [False] * 3]
    assert all(words in table.note for words in ("permutation test", "Holm"))
    assert results(roughcut.Comparison.from_dict(json.loads(json.dumps(saved))).to_dict()) == table


def test_too_few_resamples_or_passages_show_no_difference():
    assert "under 120 resamples" in results(compared(bootstrap=100)).note
    sides = {"a": [["B-X"]] * 4, "b": [["O"]] * 4}
    table = results(roughcut.compare(sides["a"], sides, bootstrap=1000).to_dict())
    assert [row.beats for row in table.rows] == ["none", "none"]


def test_p_values_are_those_of_every_swap_and_are_adjusted_by_holms_rule():
    chance = random.Random(3)
    tps = [[chance.randint(low, 3) for _ in range(8)] for low in (0, 1, 3)]
    systems = [[(tp, chance.randint(0, 1), 3 - tp) for tp in each] for each in tps]
    names = "x.tp", "x.fp", "x.fn"
    samples = [dict(zip(names, zip(*each, strict=True), strict=True)) for each in systems]
    tests = [each["x.f1"] for each in permutation_tests(samples, rounds=4000, seed=0)]

    def gap(pairs):
        totals = ([*map(sum, zip(*side, strict=True))] for side in zip(*pairs, strict=True))
        one, other = (2 * tp / (2 * tp + fp + fn) for tp, fp, fn in totals)
        return round(abs(one - other), 12)

    for test, (one, other) in zip(tests, [(0, 1), (0, 2), (1, 2)], strict=True):
        pairs = list(zip(systems[one], systems[other], strict=True))
        gaps = list(map(gap, product(*([pair, pair[::-1]] for pair in pairs))))
        assert test["p"] == pytest.approx(sum(each >= gaps[0] for each in gaps) / 256, abs=0.025)
    a, b, c = sorted(test["p"] for test in tests)
    adjusted = [min(1, each) for each in (3 * a, max(3 * a, 2 * b), max(3 * a, 2 * b, c))]
    assert sorted(test["p_holm"] for test in tests) == pytest.approx(adjusted)


def test_ambiguous_systems_are_ranked_by_their_worst():
    systems = {"open": [[{"B-X", "O"}]], "sure": [["B-X"]]}
    table = results(roughcut.compare([["B-X"]], systems).to_dict())
    assert [[figure.value for figure in row.figures] for row in table.rows] == [
        [1, 1, 1],
        [0, 0, 1],
    ]


def test_parsers_are_ranked_by_las():
    treebanks = [EXAMPLES / "alignment" / f"{name}.conllu" for name in ("parsed", "reference")]
    assert "F1 are of las" in results(report(run(treebanks[1], *treebanks))).note


def test_latex_is_one_table_unless_details_are_asked_for():
    text = as_latex(compared())
    assert (text.count(r"\begin{tabular}"), text.count(r"\begin{table}")) == (1, 1)
    assert r"good & \textbf{100.00} & \textbf{90.00} & \textbf{94.74}" in text
    assert as_latex(compared(), details=True).count(r"\begin{tabular}") > 4


@pytest.mark.skipif(
    not all(map(shutil.which, ["pdflatex", "pdftotext"])), reason="TeX is not installed"
)
def test_it_fits_a_paper_of_two_columns(tmp_path):
    names = [
        ["spinningbytes.txt", "uh_ritual"],
        ["MMMMMMMMMMMM", "b"],
        ["runs/xlm-roberta-large-crf/seed-13/test_predictions.conll", "b"],
        *(AWKWARD_LABELS[start : start + 4] for start in range(0, 16, 4)),
    ]
    tables = [as_latex(compared(each, bootstrap=n)) for each in names for n in (0, 40)]
    assert r"\begin{table}" in tables[0]
    (tmp_path / "paper.tex").write_text(
        r"\documentclass[11pt,twocolumn]{article}\textwidth16cm\columnsep6mm\begin{document}"
        + "\nText\\clearpage\n".join(["", *tables, r"\end{document}"]),
        encoding="ascii",
    )
    command = (
        "pdflatex -interaction=nonstopmode -halt-on-error paper && pdftotext -layout paper.pdf -"
    )
    done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:]
    assert not re.findall(r"Overfull.*", done.stdout)
    assert all(name in done.stdout for name in ("[3cm]", "*star", "a--b", r"$\frac$"))
