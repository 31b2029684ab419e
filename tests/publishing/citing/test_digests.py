import random
import re
import shutil
import subprocess
import sys
import tomllib
from hashlib import sha256
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.cli import main
from roughcut_proofs.commands.published import unlisted
from roughcut_proofs.publishing.citing.canonical import fingerprint
from roughcut_proofs.publishing.citing.digests import digest
from roughcut_proofs.publishing.citing.editions import LIST, code_fingerprint
from roughcut_proofs.publishing.mentions import definitions_under

ROOT = Path(__file__).parents[3]


def test_no_statement_has_changed_under_its_id():
    assert unlisted() == {}, "see docs/guides/developing.md"


def test_the_list_of_digests_only_grows():
    printed = "\n".join(LIST.read_text().splitlines()[:1469]) + "\n"
    assert sha256(printed.encode()).hexdigest().startswith("5ffd2bca4076291c")


def test_different_statements_have_different_digests():
    symmetries = [f"table-{each}-symmetric" for each in ("pk", "window-diff", "segment-f1")]
    assert len({digest(claims()[id]) for id in symmetries}) == 3
    assert digest(claims()["table-minerr-symmetric"]) == digest(claims()["minerr-symmetric"])


def digest_of(own_claim, name, parameters, conclusion, helper=""):
    source = f'{helper}\n@claim("own")\ndef own({parameters}):\n    return {conclusion}\n'
    return digest(own_claim(source, name))


PAIR = "a: Segmentation, b: Segmentation"
FIRST = "all_of(a.size + 2 * b.size > 0, minerr(a, b) <= larger(a.size, b.length))"


@pytest.mark.parametrize(
    ("parameters", "conclusion", "helper", "is_same"),
    [
        ("aa: Segmentation, bb: Segmentation", re.sub(r"\b([ab])\b", r"\1\1", FIRST), "", True),
        (PAIR, "all_of(larger(b.length, a.size) >= minerr(a, b), 0 < b.size * 2 + a.size)", "", 1),
        (PAIR, "holds(a, b)", f"def holds(a, b):\n    return {FIRST}", True),
        (PAIR, FIRST.replace("<=", "<"), "", False),
        (PAIR, FIRST.replace("minerr(a, b)", "minerr(b, a)"), "", False),
        (PAIR, FIRST.replace("larger", "smaller"), "", False),
        (PAIR, FIRST.replace("2 *", "TWO *"), "TWO = 2", True),
        (PAIR, FIRST.replace("2 *", "TWO *"), "TWO = 3", False),
        ("a: Segmentation, b: SecondSentence", FIRST, "from roughcut_proofs.inputs import *", 0),
    ],
)
def test_a_digest_is_of_the_meaning(own_claim, parameters, conclusion, helper, is_same):
    after = digest_of(own_claim, "after", parameters, conclusion, helper)
    assert (after == digest_of(own_claim, "before", PAIR, FIRST)) == is_same


def test_statements_that_are_worked_out_at_once_keep_apart(own_claim):
    texts = [f"minerr(Segmentation([0, {n}]), Segmentation([0, {n}])) == 0" for n in (1, 2)]
    assert len({digest_of(own_claim, f"v{n}", "", text) for n, text in enumerate(texts)}) == 2


LOOP = """
from roughcut_proofs.testing import claim
from roughcut_spec import minerr

def cost(a, b):
    {0} = 0
    for {1} in b:
        {0} = {2}
    return {0}

@claim("own")
def own(reference, prediction):
    return cost(reference, prediction) == minerr(reference, prediction)
"""


def test_a_loop_has_a_digest_without_an_invariant(own_claim):
    bodies = [("t", "c", "t + c"), ("z", "y", "y + z"), ("t", "c", "t - c"), ("t", "c", "c")]
    first, *others = (digest(own_claim(LOOP.format(*b), f"v{n}")) for n, b in enumerate(bodies))
    assert [each == first for each in others] == [True, False, False]


OPERATORS = {
    "+": ("nnn", lambda a, b: a + b),
    "-": ("nnn", lambda a, b: a - b),
    "*": ("nnn", lambda a, b: a * b),
    "<": ("nnc", lambda a, b: a < b),
    "<=": ("nnc", lambda a, b: a <= b),
    "=": ("nnc", lambda a, b: a == b),
    "not": ("cc", lambda a: not a),
    "and": ("ccc", lambda a, b: a and b),
    "ite": ("cnnn", lambda c, a, b: a if c else b),
    "ite ": ("cccc", lambda c, a, b: a if c else b),
}


def test_formulas_with_one_fingerprint_have_one_value():
    draw, points = random.Random(0), list(product((-2, 0, 1, 3), repeat=2))
    meanings, wordings = {}, set()
    for _ in range(4000):
        rows = [["variable", "Int", "x"], ["variable", "Int", "y"], ["constant", "Int", 0]]
        rows += [["constant", "Int", 1], ["constant", "Bool", True], ["constant", "Bool", False]]
        values = [*zip(*points, strict=True), *((v,) * len(points) for v in (0, 1, True, False))]
        sorts = [*"nnnncc"]
        for operator in draw.choices([*OPERATORS], k=6):
            (*taken, given), meaning = OPERATORS[operator]
            parts = [draw.choice([n for n, s in enumerate(sorts) if s == sort]) for sort in taken]
            rows.append([operator.strip(), *parts])
            values.append(tuple(map(meaning, *(values[part] for part in parts))))
            sorts.append(given)
            assert meanings.setdefault(fingerprint(rows, "xy"), values[-1]) == values[-1], rows
            wordings.add(str(rows))
    assert len(meanings) < len(wordings) / 2


def test_an_edit_of_roughcut_changes_the_code_in_a_signature_and_no_digest(tmp_path):
    for folder in "spec", "impl", "proofs":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    with (tmp_path / "spec/roughcut_spec/residual.py").open("a") as file:
        file.write("# An edit.\n")
    program = (
        "import sys; sys.path[:0] = ['spec', 'impl', 'proofs']\n"
        "from roughcut_proofs.commands.published import claims, digest\n"
        "from roughcut_proofs.publishing.citing.editions import code_fingerprint\n"
        "print(digest(claims()['lemma-1']), code_fingerprint())"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.split()[0] == digest(claims()["lemma-1"])
    assert printed.split()[1] != code_fingerprint()


def test_no_statement_uses_a_lemma_or_a_tactic():
    modules = {each.__module__ for c in claims().values() for each in definitions_under(c)}
    assert [name for name in modules if ".lemmas." in name or ".tactics." in name] == []


@pytest.mark.parametrize(
    ("signature", "status", "words"),
    [
        ("claim:lemma-1|roughcut:0.1.0|digest:b4922e4b19556e7d|z3:5", 0, "in roughcut 0.1.0"),
        ("b4922e4b", 0, "lemma-1 in roughcut 0.1.0"),
        ("19c202463a4a26fd", 0, "lemma-1 in roughcut 0.3.0"),
        ("ebb257a9f759ac63", 0, "minerr-range"),
        ("ccb17d6ea50be183", 0, "minerr-range"),
        ("e1d978bd478bfc52", 0, "minerr-range"),
        ("digest:b4922e4b|code:00000000", 0, "by other code"),
        (f"digest:b4922e4b|code:{code_fingerprint()}", 0, "by the very code"),
        ("claim:minerr-range|digest:b4922e4b19556e7d", 2, "not of minerr-range"),
        ("0123456789abcdef", 2, "no claim of any release"),
        ("b4", 2, "no signature"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_signature_in_print_can_be_looked_up(signature, status, words):
    result = CliRunner().invoke(main, ["lookup", signature])
    assert (result.exit_code, words in result.output) == (status, True)


def test_citation_file_names_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
