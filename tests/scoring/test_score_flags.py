"""The command's flags reach the scorer, and what it writes can be read again."""

import json
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut.commands.score import score
from roughcut.core.options import Options
from score_runs import EXAMPLES, counts, report, run, run_on

PAIR = "a B-A:1 B-B\nb I-A:1 I-B\nc B-C B-D\n"

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def test_every_option_for_files_has_a_flag():
    flagless = {option.name for option in fields(Options)} - {flag.name for flag in score.params}
    assert flagless == {"id2label", "ignore_index", "tokens"}


@pytest.mark.parametrize(
    ("flags", "expected", "signed"),
    [
        ("--cut-at : --map A=B", (1, 1, 1), 'cut-at::|label-map:{"A":"B"}'),
        ("--map A:1,C=X --map B,D=X", (2, 0, 0), "label-map:"),
        ("--label-map map.tsv", (1, 0, 0), "label-map:"),
        ("--equivalent C,D", (1, 1, 1), 'equivalent:{"C":"C","D":"C"}'),
        ("--collapse", (2, 0, 0), "collapse:yes"),
        ("--beta 1/2 --weight C=2 --credit C,D=0.5", (0, 2, 2), 'beta:1/2|weights:{"C":"2"}'),
    ],
)
def test_labels_and_rewards(flags, expected, signed):
    Path("map.tsv").write_text("A:1\tO\nB O\n\nC\tD\n")
    saved = report(run_on(PAIR, flags=flags))
    assert counts(saved) == expected
    assert signed in saved["signature"]


def test_token_labels_are_fitted_to_given_spans():
    Path("spans").write_text("a B\nb I\nc I\nd O\n")
    files = "a B-X\nb I-X\nc I-X\nd O", "a X\nb Y\nc X\nd O"
    assert counts(report(run_on(*files, flags="--normalise-to spans"))) == (1, 0, 0)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--map A", "OLD=NEW"),
        ("--map A=B --map A=C", "two values"),
        ("--weight A=-1", "--weight['A'] is -1,"),
        ("--beta 1/0", "NUMBER"),
        ("--credit A=1", "REF,PRED=N"),
        ("--min-relevance 2", "does not apply to the format conll"),
        ("--format xml", "format is 'xml'"),
        ("--format trec", "needs a reference and a prediction"),
        ("--combine", "two predictions or more"),
        ("--align", "a file of its own"),
        ("-o a", "would be overwritten"),
        ("-o nowhere/out.json", "folder does not exist"),
    ],
)
def test_bad_usage(flags, message):
    result = run_on(PAIR, flags=flags)
    assert (result.exit_code, result.stdout, Path("a").read_text()) == (2, "", PAIR)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("name", "start"), [("r.json", "{"), ("r.csv", "system,"), ("r.txt", "a: 3 tokens")]
)
def test_the_name_of_the_output_chooses_its_form(name, start):
    Path("a").write_text(PAIR)
    assert CliRunner().invoke(score, ["a", "-o", name]).stdout == ""
    assert Path(name).read_text(encoding="utf-8-sig").startswith(start)


def test_intervals_are_seeded_and_paired():
    example = EXAMPLES / "arguments.conll"

    def intervals(seed):
        flags = "--columns", "2,3", "--bootstrap", 50, "--seed", seed
        return report(run(example, example, example, *flags))["bootstrap"]

    assert intervals(1) == intervals(1)
    assert intervals(1)["systems"] != intervals(2)["systems"]
    differences = intervals(1)["differences"][0]["figures"].values()
    assert {(each["low"], each["high"]) for each in differences} == {(0, 0)}


@pytest.mark.parametrize(
    ("reference", "prediction", "flags"),
    [
        ("a B-X\nb I-X\n\nc O", "a B-X|O\nb I-X|B-Y\n\nc O|B-X", "--alternatives |"),
        ('{"id": 1, "tags": ["B-X", "O"]}', '{"id": 1, "tags": [["B-X", "O"], null]}', ""),
        ("a.n a.n.1 x\na.n a.n.2 y", "a.n a.n.1 x/1 y/3", ""),
    ],
    ids=["conll", "jsonl", "senses"],
)
def test_written_resolutions_score_their_extremes(reference, prediction, flags):
    ranges = report(run_on(reference, prediction, flags=f"{flags} --resolutions out"))["potential"]
    assert ranges["f1"][0] < ranges["f1"][1]
    for measure in ("accuracy", "precision", "recall", "f1"):
        for extreme, value in zip(("worst", "best"), ranges[measure], strict=True):
            (path,) = Path("out").glob(f"{measure}-{extreme}.*")
            assert report(run("a", path, "--potential"))["potential"][measure] == [value, value]


def test_an_order_of_decisions_and_their_choices():
    Path("order").write_text("1:2\n1:1\n")
    Path("choices").write_text("a VB\nb VB\n")
    flags = "--alternatives | --order order --choices choices"
    stages = report(run_on("a NN NN|VB\nb VB NN|VB", flags=flags))["potential"]["narrowing"]
    assert [stage["accuracy"] for stage in stages] == [[0, 1], [0.5, 1], [0.5, 0.5]]


def test_ambiguity_that_starts_late_is_not_missed(monkeypatch):
    monkeypatch.setattr("roughcut.scoring.stages.SAMPLE", 1)
    late = '["NN"]\n[["NN", "VB"]]\n'
    assert report(run_on('["NN"]\n["NN"]\n', late))["potential"]["accuracy"] == [0.5, 1]
    assert report(run("a", "-", stdin=late))["potential"]["accuracy"] == [0.5, 1]
    late_only, asked_for = (report(run("a", "b", *flags)) for flags in ([], ["--potential"]))
    assert late_only == asked_for
    assert "layers" not in late_only


def test_scoring_loads_no_solver_and_nothing_heavy():
    code = (
        "import sys; from roughcut_proofs.cli import main;"
        "main(['score', sys.argv[1], '--potential', '-o', 'out.json'], standalone_mode=False);"
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, EXAMPLES / "arguments.conll"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert json.loads(Path("out.json").read_text())["tokens"] == 28
    heavy = {"z3", "numpy", "networkx", "matplotlib", "hypothesis", "roughcut_spec"}
    assert not heavy & set(loaded)


def test_more_resamples_than_could_be_drawn_are_refused():
    result = run(EXAMPLES / "arguments.conll", "--bootstrap", 1_000_001)
    assert (result.exit_code, "from 0 to 1,000,000" in result.stderr) == (2, True)
