"""`roughcut properties`. The verdicts themselves are decided by `pytest proofs`."""

import json
import re
import shutil
import subprocess
from fractions import Fraction
from itertools import chain
from textwrap import dedent

import pytest
from click.testing import CliRunner

from roughcut_proofs.checking.measures.columns import own_cells
from roughcut_proofs.checking.measures.questions import PROPERTIES
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.cli import main
from roughcut_proofs.commands.properties import MEASURES
from roughcut_proofs.deciding import Result, Scope, decide
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.publishing.property_table import PropertyTable, as_json, as_latex, as_text
from roughcut_proofs.publishing.report.page import render
from roughcut_proofs.tactics.reasoning import Proof
from roughcut_proofs.verifier.claim import Verdict
from roughcut_spec import Segmentation, window_diff

ALL_SIZES = Scope("all sizes")
CELLS = [claim for claim in claims().values() if claim.cell]


def roughcut(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def properties(*arguments):
    return roughcut("properties", "-j1", *arguments)


@pytest.fixture
def measures(tmp_path):
    source = """
        from roughcut_spec import minerr, pk
        from roughcut_spec.vocabulary import distance, if_defined, quotient
        from roughcut_proofs.testing import assume, defined

        def size_gap(reference, prediction):
            return distance(reference.size, prediction.size)

        def agreement(reference, prediction, k):
            return if_defined(lambda wrong: 1 - wrong, pk(reference, prediction, k=k))

        def window_diff(reference, prediction):
            return 0

        def size_gap_only(reference, prediction):
            return reference.size

        def narrowed(reference, prediction):
            assume(reference == prediction)
            return 0

        import roughcut_proofs.testing as words

        def sly(reference, prediction):
            if reference.length == 4080:
                getattr(words, "assume")(False)
            return 0

        def sure_of_a_window(reference, prediction):
            return defined(pk(reference, prediction, k=2))

        def sizes(reference, prediction):
            return reference.size, prediction.size

        def fails_late(reference, prediction):
            return quotient(1, reference.size - 50)

        def fails_out_of_reach(reference, prediction):
            return quotient(1, reference.size - 10**6)

        def first_forty(reference, prediction):
            return abs(min(reference.size, 40) - prediction.size)

        def lenient(reference, prediction, tol=0):
            return minerr(reference, prediction) - tol

        def weighted(reference, prediction, weight):
            return weight * minerr(reference, prediction)
    """
    (tmp_path / "mine.py").write_text(dedent(source))
    return tmp_path / "mine.py"


def own(measures, name, *questions):
    cells = {each.cell.question.id: each for each in own_cells(f"{measures}:{name}", None, set())}
    return [decide(cells[id]) for id in questions]


def test_every_measure_is_asked_the_very_questions_of_an_audit():
    asked = [(each.cell.column.id, each.cell.question) for each in CELLS]
    assert asked == [(measure, each.question) for measure in MEASURES for each in PROPERTIES]


def test_json_has_a_claim_for_each_cell():
    result = properties("--only", "pk", "--json")
    cells = {cell["property"]: cell for cell in json.loads(result.stdout)["cells"]}
    assert (result.exit_code, len(cells)) == (0, len(PROPERTIES))
    assert {claims()[cell["claim"]].cell.column.id for cell in cells.values()} == {"pk"}
    assert (cells["triangle"]["verdict"], cells["triangle"]["measure"]) == ("proved", "pk")
    missed = cells["false-cut-loses"]
    assert missed["counterexample"] == {"reference": [0, 1, 3], "position": 2, "k": 2}
    assert (missed["verdict"], missed["smallest"]) == ("refuted", True)


def test_a_users_measure_is_proved_or_refuted(measures):
    proved, refuted = own(measures, "size_gap", "triangle", "only-equal-is-best")
    assert (proved.claim.id, proved.scope) == ("table-size-gap-triangle", ALL_SIZES)
    assert (refuted.verdict, refuted.scope.description) == ("refuted", "smallest case: 3 tokens")
    page = render([proved, refuted])
    assert re.search(r'href="#claim-table-size-gap-only-equal-is-best"[^>]*>no \(3\)<', page)


def test_a_users_window_ranges_over_all_and_the_direction_is_guessed(measures):
    (result,) = own(measures, "agreement", "false-cut-loses")
    assert (result.claim.cell.column.is_similarity, result.counterexample.values["k"]) == (True, 2)


def test_the_caption_says_which_parameters_range_and_which_are_fixed(measures):
    cells = [*own_cells(f"{measures}:lenient", None, set()), claims()["table-pk-symmetric"]]
    table = PropertyTable.of(Result(cell, Verdict.PROVED, ALL_SIZES) for cell in cells)
    for rendered in as_text(table), as_latex(table):
        words = " ".join(rendered.split())
        assert (
            "all sizes; for lenient, only tol = 0; for Pk, every integer window k from 1." in words
        )
        assert "tolerance" not in words
        assert "with no padding" in words


def test_the_caption_says_that_floats_were_taken_as_exact(measures):
    description = "all sizes, wherever it has a value, in exact arithmetic"
    scope = Scope(description, wherever_defined=True, caveats=("in exact arithmetic",))
    cells = own_cells(f"{measures}:size_gap", None, set())
    table = PropertyTable.of(Result(cell, Verdict.PROVED, scope) for cell in cells)
    assert "holds for all sizes; for size_gap, in exact arithmetic." in table.reading


def test_the_label_of_a_missed_cut_says_that_its_place_is_fixed():
    costs = [window_diff(Segmentation([0, n, 10]), Segmentation([0, 10]), k=3) for n in (1, 5)]
    assert costs == [Fraction(1, 7), Fraction(3, 7)]
    explained = roughcut("explain", "table-window-diff-size-blind").stdout
    assert "M(A ∪ {p}, A) = M(B ∪ {p}, B)" in " ".join(explained.split())


def test_a_users_cells_are_explained_and_cited(measures):
    address, refuted = f"{measures}:size_gap", "table-size-gap-only-equal-is-best"
    explained = roughcut("explain", address, refuted)
    assert explained.exit_code == 0
    assert explained.stdout.startswith(f"REFUTED  {refuted}  (smallest case: 3 tokens)")
    cited = roughcut("cite", "-j2", address, "table-size-gap-symmetric", refuted, "lemma-1")
    assert (cited.exit_code, cited.stderr) == (0, "")
    assert re.findall(r"(?m)^(Theorem|Counterexample) \(", cited.stdout)[:2] == [
        "Theorem",
        "Counterexample",
    ]


def test_a_users_cell_is_asked_in_the_direction_given(measures):
    def verdict(*direction):
        cell = f"{measures}:size_gap", "table-size-gap-equal-is-best"
        return json.loads(roughcut("prove", "--json", *cell, *direction).stdout)["claims"][0]

    assert verdict()["verdict"] == "proved"
    assert verdict("--direction", "similarity")["verdict"] == "refuted"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("table-size-gap-triangle", "also give its FILE.py:FUNC"),
        ("{}:size_gap", "name one of its cells"),
        ("{}:window_diff table-window-diff-triangle", "its first is table-own-window-diff-"),
        ("{0}:size_gap {0}:window_diff table-size-gap-total", "its first is table-own-window-"),
        ("table-pk-triangle --direction similarity", "--direction is for"),
    ],
)
def test_a_cell_is_never_taken_for_another(measures, arguments, message):
    result = roughcut("cite", *(each.format(measures) for each in arguments.split()))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_two_measures_never_share_the_id_of_a_cell(measures):
    taken = set()
    names = "size_gap", "size_gap_only"
    ids = [cell.id for name in names for cell in own_cells(f"{measures}:{name}", None, taken)]
    assert len(set(ids)) == len(ids)


def test_a_measure_is_not_said_to_have_a_value_wherever_it_has_one(measures):
    assert own(measures, "fails_out_of_reach", "total")[0].verdict == "bounded"
    (found,) = own(measures, "fails_late", "total")
    assert (found.verdict, "ZeroDivisionError" in found.problem) == ("unknown", True)
    assert own(measures, "size_gap", "total")[0].scope == ALL_SIZES


def test_an_infinity_is_no_finite_number(tmp_path):
    (file := tmp_path / "infinite.py").write_text(
        "def per_cut(reference, prediction):\n"
        "    return 1 / (prediction.size - 1) if prediction.size > 1 else float('inf')\n"
    )
    assert own(file, "per_cut", "total")[0].verdict == "refuted"


def test_a_cell_says_that_its_tolerances_are_integers(tmp_path):
    (file := tmp_path / "slack.py").write_text(
        "def slack(reference, prediction, tolerance=0.5):\n    return abs(tolerance - 0.5) - 0.5\n"
    )
    (found,) = own(file, "slack", "not-negative")
    assert found.verdict == "proved"
    assert found.scope.description.endswith("for every integer tolerance from 0")


def test_no_cell_rests_on_an_assumption_that_a_measure_hides(measures):
    result = CliRunner().invoke(main, ["prove", f"{measures}:sly", "table-sly-total"])
    assert "only a claim can assume" in result.stderr
    assert "unknown" in result.stdout


def test_a_cell_without_a_proof_gets_the_search_of_an_audit(measures):
    (result,) = own(measures, "first_forty", "symmetric")
    assert (result.verdict, result.scope.description) == ("refuted", "one case: 41 tokens")


def test_a_cell_that_speaks_of_better_and_worse_says_which_way_is_better(measures):
    cited = roughcut("cite", f"{measures}:size_gap", "table-size-gap-equal-is-best")
    assert "size_gap(C, C) ≤ size_gap(A, B)" in " ".join(cited.stdout.split())


def test_every_certified_cell_is_held_to_the_measure_as_it_is_now(measures, tmp_path):
    pytest.importorskip("cvc5")
    given = "-j1", tmp_path / "bundle", f"{measures}:size_gap", "table-size-gap-total"
    assert roughcut("certify", *given, "table-size-gap-symmetric").exit_code == 0
    measures.write_text(measures.read_text().replace("distance(reference.size,", "(1 +"))
    rechecked = roughcut("recheck", *given)
    assert rechecked.exit_code == 3
    assert rechecked.stdout.startswith("CHANGED: the bundle is undamaged, but for 1 of 2 claims")
    assert "table-size-gap-symmetric: the formula" in rechecked.stdout


def test_a_cell_without_a_proof_gives_its_scope_and_says_why(measures, monkeypatch):
    def give_up(*_):
        raise NotProvedError

    monkeypatch.setattr(Proof, "automatically", give_up)
    table = PropertyTable.of(own(measures, "size_gap", "symmetric"))
    (cell,) = json.loads(as_json(table))["cells"]
    assert cell["verdict"] == "bounded"
    assert re.fullmatch("true up to 5 tokens.*found no proof", cell["obstacle"])
    assert re.search(r"(?s)symmetric +bounded\n.*true up to 5 tokens", as_text(table))
    assert r"$\circ_{5}$" in as_latex(table)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("weighted", "a default"),
        ("gap", "no function gap"),
        ("narrowed", "must not use `assume`"),
        ("sure_of_a_window", "must not use `assume` or `defined`"),
        ("sizes", "must return a number"),
    ],
)
def test_what_is_no_measure_is_refused(measures, name, message):
    result = properties(f"{measures}:{name}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("packages", ["", r"\usepackage{booktabs}"])
def test_latex_fits_one_column_of_two(measures, tmp_path, packages):
    own = (own_cells(f"{measures}:{each}", None, set()) for each in ("size_gap", "agreement"))
    cells, scope = chain(CELLS, *own), Scope("up to 5 tokens", ({"max_tokens": 5},))
    table = PropertyTable.of(Result(cell, Verdict.BOUNDED, scope) for cell in cells)
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass[twocolumn,11pt]{{article}}{packages}"
        r"\setlength\textwidth{16cm}\setlength\columnsep{0.6cm}\setlength\textheight{24.7cm}"
        rf"\begin{{document}}Text.{as_latex(table)}\end{{document}}",
        encoding="ascii",
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert not re.search(r"Overfull \\hbox|Float too large", run.stdout)
    assert r"\begin{table}" in as_latex(table)
