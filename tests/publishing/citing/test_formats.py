import pickle
import re
import shutil
import subprocess
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.checking.own_claims import claims_in
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.cli import main
from roughcut_proofs.commands import cite as command
from roughcut_proofs.deciding import Result, Scope, decide
from roughcut_proofs.publishing.citing import agreement
from roughcut_proofs.publishing.citing.citations import citation
from roughcut_proofs.publishing.citing.formats import FORMATS, citations
from roughcut_proofs.publishing.citing.mathematics import explained, sentences, statement_of
from roughcut_proofs.publishing.citing.phrases import plain
from roughcut_proofs.publishing.explanation import CAVEAT, explanation
from roughcut_proofs.verifier.claim import Origin, Verdict

ROOT = Path(__file__).parents[3]
WORDED = [name for name in FORMATS if name != "latex-table"]
HOSTILE = r"50% of \input{x} & $y_1^2$ ~ #3 }{ <b> | 'Méhats' 漢 " + "long" * 20
REFUTED = [
    *("lemma-1-as-printed", "resdiff-disjoint-is-length", "equation-8-upper"),
    *("fixed-score-means-decided", "reward-keeps-ranking", "footnote-3-as-printed"),
]


def cite(*arguments):
    return CliRunner().invoke(main, ["cite", *arguments])


def words(text):
    """Only the words, so that the same ones can be looked for in every format."""
    return " ".join(re.findall(r"[a-z]+", re.sub(r"\\[a-zA-Z]+", "", text).lower()))


@pytest.fixture(scope="module")
def catalogue():
    """Only the wording is under test, so most claims are not decided here."""
    longest = Scope("up to 5 tokens, or up to 4 segments each at any length")

    def result(claim):
        if claim.id in REFUTED:
            return decide(claim)
        if claim.expected is Verdict.PROVED:
            return Result(claim, Verdict.PROVED, Scope("all sizes"))
        return Result(claim, Verdict.BOUNDED, longest)

    return {id: citation(result(claim)) for id, claim in claims().items()}


def test_nearly_every_claim_of_the_catalogue_passes_the_check(catalogue):
    quoted = [id for id, cited in catalogue.items() if cited.statement.code]
    assert len(quoted) <= len(catalogue) // 20, quoted


def test_the_command_offers_every_format():
    assert [*FORMATS] == command.FORMATS


def test_a_citation_is_plain_data(catalogue):
    assert pickle.loads(pickle.dumps(catalogue)) == catalogue


@pytest.mark.parametrize("format", WORDED)
def test_the_voice_is_neutral_and_every_caveat_is_kept(catalogue, format):
    for id, cited in catalogue.items():
        printed = words(FORMATS[format]([cited]))
        assert not {"we", "our", "ours", "us"} & set(printed.split()), id
        remaining = iter(printed.split())
        assert all(word in remaining for word in words(claims()[id].remark).split() if word[2:]), id
        if claims()[id].origin in (Origin.PAPER, Origin.SLIP):
            assert words(CAVEAT) in printed, id


def test_a_statement_in_mathematics_has_no_code(catalogue):
    for id, cited in catalogue.items():
        has_code = re.search(r"`|==|<=|lambda|\.size", FORMATS["text"]([cited]))
        assert cited.statement.code or not has_code, id


@pytest.mark.parametrize("format", WORDED)
def test_a_repair_says_what_it_corrects_and_on_which_reading(catalogue, format):
    assert "corrects lemma of guilluy" in words(FORMATS[format]([catalogue["lemma-1"]]))
    assert "another may have been meant" in words(FORMATS[format]([catalogue["precision-bound"]]))


def test_equation_9_is_not_put_in_the_authors_mouths(catalogue):
    assert "not a claim of that paper" in words(FORMATS["text"]([catalogue["equation-9"]]))


def test_a_sentence_is_one_sentence(catalogue):
    for id, cited in catalogue.items():
        sentence = FORMATS["sentence"]([cited]).replace("et al.", "")
        assert re.findall(r"\.(?:\s|$)|\n", sentence) == ["."], id


@pytest.fixture(scope="module")
def one_of_each_verdict():
    ids = "alpha-range", "subset-lists-its-members", "minerr-symmetric"
    return [decide(claims()[id]) for id in ids]


@pytest.mark.parametrize("format", WORDED)
def test_only_a_proof_is_worded_as_one(one_of_each_verdict, format):
    proved, bounded, refuted = (words(citations([each], format)) for each in one_of_each_verdict)
    assert "machine checked for all sizes" in proved
    assert "is defined" in proved
    assert "checked up to" in bounded
    assert "not proved" in bounded
    assert "does not follow" in refuted
    for each in bounded, refuted:
        assert not re.search("(?<!new)theorem|machine checked", each)


@pytest.mark.parametrize("format", FORMATS)
def test_the_scope_is_the_results(format):
    result = Result(claims()["minerr-range"], Verdict.PROVED, Scope("all sizes, on Tuesdays"))
    assert "all sizes on tuesdays" in words(citations([result], format))


def test_a_theorem_holds_only_where_its_scope_says():
    scope = Scope("all sizes, wherever it has a value", wherever_defined=True)
    printed = citations([Result(claims()["minerr-range"], Verdict.PROVED, scope)], "latex")
    assert "wherever the source of the claim raises no error.\n\\end{theorem}" in printed


def test_the_command_takes_a_format():
    assert cite("alpha-range", "--format", "bibtex").stdout.startswith(
        "@misc{roughcut:alpha-range,"
    )


def test_signature_is_the_last_line():
    line = cite("lemma-1").stdout.splitlines()[-1]
    assert re.fullmatch(
        r"claim:lemma-1\|roughcut:[\d.]+\|digest:[0-9a-f]{16}\|z3:[\d.]+\|code:\w{8}", line
    )


def test_the_verdict_comes_from_the_run(monkeypatch):
    without_proof = replace(claims()["minerr-range"], is_automatic=False)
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


def test_a_users_claim_speaks_of_no_paper(own_claim):
    result = decide(
        own_claim("""
        @claim("own", expected="refuted")
        def own(reference):
            return reference.size == 1
    """)
    )
    for printed in explanation(result), *(citations([result], each) for each in WORDED):
        assert "paper" not in printed


def test_a_text_without_notation_is_quoted(own_claim):
    result = decide(
        own_claim('''
        @claim("own", max_size=2, max_segments=2)
        def own(reference):
            """No segment is empty."""
            assume(reference.size == 1)
            holds = [True]
            for segment in reference.segments:
                holds[0] = all_of(holds[0], segment.length > 0)
            return holds[0]
    ''')
    )
    printed = " ".join(citations([result], "text").split())
    assert "its assumptions hold. def own(reference): assume(reference.size == 1)" in printed


@pytest.mark.skipif(
    not all(map(shutil.which, ["pdflatex", "bibtex", "pdftotext"])), reason="TeX is not installed"
)
@pytest.mark.parametrize(
    ("options", "preamble", "style", "formats"),
    [
        ("", r"\usepackage{longtable}", "plain", ["latex", "latex-table"]),
        ("twocolumn,11pt", r"\setlength\textwidth{16cm}", "plain", ["latex"]),
        (
            "twocolumn,11pt",  # With the columns of ACL, 7.7 cm wide.
            r"\usepackage{amsthm,natbib}\newtheorem{theorem}{Theorem}"
            r"\setlength\textwidth{16cm}\setlength\columnsep{0.6cm}",
            "plainnat",
            ["latex", "latex-sentence"],
        ),
    ],
)
def test_latex_compiles_inside_the_margins(
    catalogue, paper, own_claim, tmp_path, options, preamble, style, formats
):
    hostile = own_claim(
        f"""
        @claim("hostile", source={HOSTILE!r})
        def hostile(reference, prediction):
            {HOSTILE!r}
            return show({HOSTILE!r}, minerr(reference, prediction)) == 0
    """,
        "hostile",
    )
    # The cells of one measure stand for those of the others, which differ only in a symbol.
    ours = (c for id, c in catalogue.items() if not id.startswith("table") or "window-diff" in id)
    cited = [*ours, citation(decide(hostile))]
    body = "\n\n".join([paper, *(FORMATS[each](cited) for each in formats)])
    (tmp_path / "claims.bib").write_text(FORMATS["bibtex"](cited), encoding="ascii")
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass[{options}]{{article}}\usepackage{{amsmath,amssymb}}{preamble}"
        f"\\pagestyle{{empty}}\\begin{{document}}\n{body}\n"
        rf"\nocite{{*}}\bibliographystyle{{{style}}}\bibliography{{claims}}\end{{document}}",
        encoding="ascii",
    )
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    for step in latex, ["bibtex", "paper"], latex, latex, ["pdftotext", "-raw", "paper.pdf"]:
        run = subprocess.run(step, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert run.returncode == 0, run.stdout[-2000:]
    log = (tmp_path / "paper.log").read_text(errors="replace")
    assert re.findall(r"Overfull \\hbox.*\n.*|Citation .* undefined", log) == []
    page = "".join((tmp_path / "paper.txt").read_text(encoding="utf-8").split())
    assert page.count(r"50%of\input{x}&$y") >= 2  # In the text, and in the list.
    assert (tmp_path / "paper.bbl").read_text().count(r"\bibitem") == len(cited) + 3


@pytest.mark.parametrize("format", ["text", "latex", "bibtex"])
@pytest.mark.parametrize(
    ("expected", "condition"), [("proved", ">= 0"), ("bounded", ">= 0"), ("refuted", "== 0")]
)
def test_a_users_docstring_is_not_given_as_the_result(own_claim, format, expected, condition):
    claim = own_claim(f'''
        @claim("own", expected="{expected}")
        def own(reference, prediction):
            """The moon is cheese."""
            return minerr(reference, prediction) {condition}
    ''')
    said = words(citations([decide(claim)], format))
    times = format != "bibtex"
    assert said.count("unchecked words the moon is cheese") == said.count("cheese") == times


def test_nor_are_the_catalogues_words_put_in_print(catalogue):
    cited = [catalogue["f-between-precision-and-recall"]]  # Its words leave out 0 < λ < 1.
    printed = re.sub("(?m)^%.*", "", FORMATS["latex"](cited) + FORMATS["bibtex"](cited))
    assert "lies between" not in printed
    assert "An unchecked remark: The bound" in FORMATS["latex"]([catalogue["precision-bound"]])
    assert "unchecked words: Equation 6's f lies" in " ".join(FORMATS["text"](cited).split())


def test_a_theorem_leaves_out_the_inputs_on_which_its_code_raises_an_error(own_claim):
    """No search reaches the read past the end, where the formula has a value all the same."""
    claim = own_claim("""
        @claim("own", expected="proved")
        def own(target):
            assume(target.universe > 0)
            return (target | ~target).has(if_else(target.universe > 10**6, target.universe, 0))
    """)
    said = citations([decide(claim)], "sentence")
    assert "∈ X ∪ X^c, wherever the source of the claim raises no error" in said


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("labels[0] is not None", ", for labels that are not None."),
        ("len(range(reference.length)) > 0", r", for inputs of fewer than 2\textasciicircum{}60"),
    ],
)
def test_what_limits_a_proof_stands_in_the_theorem_itself(own_claim, text, limit):
    claim = own_claim(
        f'@claim("own", expected="proved")\ndef own(reference, labels): return {text}'
    )
    assert limit in citations([decide(claim)], "latex").partition(r"\end{theorem}")[0]


def test_a_counterexample_gives_its_units():
    lemma = citations([decide(claims()["lemma-1-as-printed"])], "sentence")
    assert "MINERR(A, B) = 1 token and MinLabErr(A, B, L^A) = 50 percent" in lemma
    assert "al.." not in lemma


@pytest.fixture(scope="module")
def paper():
    file = ROOT / "tests/examples/paper.py"
    ids = "mean-symmetric", "mean-range", "intact-range", "intact-symmetric"
    code = f"{file}:found_fast", "--against", f"{file}:found"
    result = cite(str(file), *ids, *code, "--format", "latex", "-j1")
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_a_papers_results_share_their_definitions_and_one_note(paper):
    assert paper.count(r"\begin{theorem}") == 4
    assert paper.count(r"\sum") == paper.count("not among roughcut") == 1
    assert r"\frac{\mathit{recall} + \mathit{precision}}{2}" in paper
    assert r"Counterexample~\ref{roughcut:intact-symmetric} (claim" in paper


def test_a_counterexample_gives_both_values(paper):
    assert r"(A, B) = 1 /\penalty700 2$ and $\mathrm{intact}(B, A) = 1$." in paper


def test_every_public_scorer_is_cited_with_its_library_and_its_tags(monkeypatch):
    for library in "conlleval", "iobes", "nervaluate", "nltk", "seqeval", "seqscore", "spacy":
        pytest.importorskip(library)
    monkeypatch.setitem(agreement.ROUNDS, True, 10)
    for claim in claims_in(str(ROOT / "examples/public_scorers.py")):
        statement, library = statement_of(claim), claim.id.partition("-")[0]
        assert statement, claim.id
        said = " ".join(map(plain, [*sentences(statement, "Then"), explained(statement)]))
        assert f"{library} {version(library)}" in said
        tags = claim.id.rpartition("-")[2].upper()
        assert library == "nltk" or f"{tags} tags over {{LOC" in said
        assert re.search(r"= (Spans|Strict|Counts|P_k|WindowDiff_k)\(", said), claim.id


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("x not in (0, 1) or x * x == x", "x ∉ {0, 1} ∨"),
        ("sum(each for each in (x, x)) == 2 * x", "Σ_{each ∈ ⟨x, x⟩} each"),
        ("len([x]) == 1", "|⟨x⟩| = 1"),
    ],
)
def test_no_list_looks_like_an_interval_or_a_number(own_claim, condition, said):
    claim = own_claim(f'@claim("own")\ndef own(x: int): return {condition}')
    assert said in plain(statement_of(claim).conclusion)


def test_quoted_code_keeps_its_meaning_and_says_what_its_names_are(own_claim):
    claim = own_claim("""
        from roughcut_spec import minerrc as renamed
        LIMIT = 7
        def pk(reference, size): return 0
        def family(size):
            @claim("own")
            def own(reference):
                assume(pk(reference, size=size) < reference.size < LIMIT)
                return (renamed(reference, reference) or 0) == 0
            return own
        own = family(3)
    """)
    result = Result(claim, Verdict.BOUNDED, Scope("up to 1 token"))
    printed = " ".join(citations([result], "text").split())
    assert "LIMIT = 7 renamed = minerrc size = 3 def own(reference):" in printed
    assert "pk is the Python function of that name in own.py" in printed
    assert "pk(reference, size=3) < reference.size < LIMIT" in explanation(result)
