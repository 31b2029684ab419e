"""Users' own claims, in their own project."""

import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from roughcut_proofs.cli import main
from roughcut_proofs.deciding import decide
from roughcut_proofs.testing import claim

HEAD = """
import roughcut_spec
from roughcut_proofs.testing import assume, claim
from roughcut_spec import minerr, vocabulary
from roughcut_spec.vocabulary import is_symbolic, total
STATE = []
"""


def claiming(body, options="", id="mine"):
    name = id.replace("-", "_")
    return f'@claim("{id}", {options})\ndef {name}(reference, prediction):\n    {body}\n'


@pytest.fixture
def prove(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*claims):
        (tmp_path / "own.py").write_text(HEAD + "".join(claims))
        return CliRunner().invoke(main, ["prove", str(tmp_path / "own.py"), "--json"])

    return run


SMALL = "max_size=3, max_segments=2"


@pytest.mark.parametrize(
    ("body", "verdict", "status"),
    [
        ("return roughcut_spec.minerr(reference, prediction) >= 0", "bounded", 0),
        ("return minerr(reference, prediction) == 0", "refuted", 1),
        ("return reference.length != 7919", "refuted", 1),
        ("assume(reference.length < 0); return True", "vacuous", 1),
    ],
)
def test_verdicts(body, verdict, status, prove):
    result = prove(claiming(body, SMALL))
    assert (json.loads(result.stdout)["claims"][0]["verdict"], result.exit_code) == (
        verdict,
        status,
    )


FOUND, REFUSED = ("refuted", "one case: 7919 tokens"), ("unknown", "nothing was shown")


@pytest.mark.parametrize(
    ("condition", "answer"),
    [
        ("not isinstance(size, int) or size != 7919", FOUND),
        ("type(size) is not int or size != 7919", REFUSED),
        ("is_symbolic(size) or size != 7919", FOUND),
        ("vocabulary.is_symbolic(size) or size != 7919", FOUND),
        ("(size == 7919) is not True", FOUND),
        ("f'{size}' != '7919'", REFUSED),
        ("'%s' % size != '7919'", ("bounded", "up to 3 tokens")),
        ("size not in {7919}", FOUND),
        ("size not in [7919]", FOUND),
        ("[size] != [7919]", FOUND),
        ("not size == 7919", FOUND),
        ("size // 7919 == 0", FOUND),
        ("size + len(STATE) != 7919", FOUND),
    ],
)
def test_a_claim_that_fails_at_one_length_never_holds_at_any_length(condition, answer, prove):
    result = prove(claiming(f"size = reference.length; return {condition}", SMALL))
    [found] = json.loads(result.stdout)["claims"]
    assert (found["verdict"], found["scope"]["description"]) == answer
    assert ("line 9" in result.stderr) == (answer is REFUSED)


@pytest.mark.parametrize(
    ("claims", "words"),
    [
        ([], "declares no claim"),
        ([claiming("return True")] * 2, "two claims called mine"),
        ([claiming("return True", id="lemma-1")], "already taken"),
        ([claiming("return True", "expected='true'")], "must be proved, bounded or refuted"),
    ],
)
def test_bad_files(claims, words, prove):
    result = prove(*claims)
    assert result.exit_code == 2
    assert words in result.stderr


def test_pytest_finds_them_in_another_project(tmp_path):
    false = "return minerr(reference, prediction) == 0"
    claims = [
        claiming("return minerr(reference, prediction) >= 0", SMALL, "holds"),
        claiming(false, f"{SMALL}, expected='refuted'", "fails-as-expected"),
        claiming(false, SMALL, "fails"),
    ]
    (tmp_path / "test_theirs.py").write_text(HEAD + "".join(claims))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "1 failed, 2 passed" in done.stdout
    assert "REFUTED  fails" in done.stdout


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="only a signal stops a run")
@pytest.mark.parametrize("endless_at", [3, 98_765])
def test_a_claim_that_never_ends_on_one_input_is_stopped(monkeypatch, endless_at):
    monkeypatch.setattr("roughcut_proofs.checking.search.calls.SECONDS_TO_REPLAY", 0.2)

    @claim("ends", expected="proved")
    def ends(n: int):
        while 3 * n + 1 == 3 * endless_at + 1:
            pass
        return n == n + 0

    result = decide(ends)
    assert result.verdict == "unknown"
    assert f"on n = {endless_at}, where it may never end" in result.problem
