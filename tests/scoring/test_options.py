"""The table of options gives the keywords and the flags alike."""

import ast
import inspect
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import roughcut
from roughcut.commands.score import score
from roughcut.core.options import OPTIONS
from roughcut.core.spelling import flag_of

ROOT = Path(__file__).parents[2]
TAGS = [["B-X", "O"]]


@pytest.mark.parametrize("function", [roughcut.score, roughcut.compare])
def test_help_shows_every_keyword(function):
    parameters = inspect.signature(function).parameters
    assert list(parameters)[2:] == list(OPTIONS)
    assert parameters["repair"].default == "conlleval"
    assert "worst: int = 3" in pydoc.render_doc(function)


def test_a_type_checker_knows_the_keywords(tmp_path):
    calls = [
        "score([['O']], prediction=[['O']], repair='discard').tokens",
        "score('a.conll', repiar='discard')",
        "compare('a', ['b'], repair='drop')",
    ]
    (tmp_path / "use.py").write_text("\n".join(["from roughcut import compare, score", *calls]))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "use.py"]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    errors = [line.partition("use.py:")[2] for line in output.splitlines() if ": error:" in line]
    assert [each.partition(":")[0] for each in errors] == ["3", "4"], output
    assert 'Unexpected keyword argument "repiar"' in errors[0]


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="no option repiar; did you mean repair"):
        roughcut.score(TAGS, TAGS, repiar="discard")


@pytest.mark.parametrize(
    ("prediction", "options", "message"),
    [
        ([["NN", "O"]], {}, "scheme='iob2,runs' reads"),
        ([["I-X", "O"]], {"repair": "strict"}, "skip_damaged=True counts such"),
        (TAGS, {"weights": {"X": -1}}, "weights['X'] is -1,"),
        (TAGS, {"label_map": {"X": 1}}, "label_map['X'] is 1,"),
        (TAGS, {"collapse": 1}, "collapse is 1, but must be True or False"),
        (TAGS, {"min_relevance": 2}, "min_relevance does not apply"),
        ([[None, "O"]], {"match": "overlap"}, "match does not apply to ambiguous tags"),
    ],
)
def test_an_error_names_the_keyword_in_python(prediction, options, message):
    with pytest.raises(roughcut.InputError) as caught:
        roughcut.score(TAGS, prediction, **options)
    assert message in str(caught.value)
    assert "--" not in str(caught.value)


@pytest.mark.parametrize("flag", ["--beta", "--scheme", "--encoding", "--equivalent"])
def test_an_error_names_the_flag_on_the_command_line(flag):
    result = CliRunner().invoke(score, ["-", flag, "0"], input="a O O")
    assert result.stderr.startswith(f"Error: {flag}")


def test_warnings_reach_the_caller_in_python():
    with pytest.warns(roughcut.ScoringWarning, match="label_map") as caught:
        report = roughcut.score(TAGS, [["B-Y", "O"]])
    assert [str(each.message) for each in caught] == list(map(str, report.warnings))
    assert caught[0].filename == __file__
    with pytest.warns(roughcut.ScoringWarning, match=r"skipped 1 damaged record.*reference\[1\]"):
        roughcut.score([*TAGS, ["?", "O"]], TAGS * 2, skip_damaged=True)


def test_messages_name_only_real_options_and_never_as_a_literal_flag():
    flags = re.compile(rf"(?<![\w-])({'|'.join(map(flag_of, OPTIONS))})(?![\w-])")
    found = []
    for path in Path(roughcut.__file__).parent.rglob("*.py"):
        if path.parent.name in ("commands", "training") or path.stem in ("options", "spelling"):
            continue
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            match node:
                case ast.Call(func=ast.Name("spelt"), args=[ast.Constant(name), *_]):
                    found += {name} - {*OPTIONS, "force"}
                case ast.Constant(str(text)) if node not in docstrings and flags.search(text):
                    found.append(f"{path.name}: {text}")
    assert found == []


def test_a_label_that_looks_like_a_flag_is_quoted_as_it_is():
    with pytest.raises(roughcut.InputError, match=r"'use --scheme plain'.* label_map"):
        roughcut.score([["B-X", "use --scheme plain"]], [["O", "O"]], scheme="iob2")
