"""The four tasks through `roughcut score`, with their formats guessed."""

import json

import pytest
from click.testing import CliRunner

from roughcut.commands.merge import merge
from roughcut.commands.score import score
from score_runs import EXAMPLES

RUNS = {
    "judgements.qrels search.run --min-relevance 2": ("documents", [2, 3, 0]),
    "treebank.mrg parsed.trees --evalb-params brackets.prm": ("brackets", [10, 1, 0]),
    "reference.links aligned.links --reference-base 1": ("links", [4, 1, 1]),
    "storm.tml storm.system.tml": ("links", [3, 1, 1]),
}


@pytest.fixture(autouse=True)
def among_the_examples(monkeypatch):
    monkeypatch.chdir(EXAMPLES / "tasks")


def report(command, arguments, **more):
    result = CliRunner().invoke(command, [*arguments, "--json"], **more)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def counts(report, layer):
    return [report["layers"][layer][part] for part in ("tp", "fp", "fn")]


@pytest.mark.parametrize("line", RUNS)
def test_reports_merge_and_a_reference_may_be_piped(line, tmp_path):
    layer, expected = RUNS[line]
    reference, *rest = line.split()
    whole = report(score, [reference, *rest])
    piped = report(score, ["-", *rest], input=(EXAMPLES / "tasks" / reference).read_bytes())
    assert counts(whole, layer) == counts(piped, layer) == expected

    shards = [tmp_path / "one.json", tmp_path / "other.json"]
    for shard, content in zip(shards, (whole, piped), strict=True):
        shard.write_text(json.dumps(content))
    assert counts(report(merge, map(str, shards)), layer) == [2 * each for each in expected]


def test_systems_that_fail_on_different_sentences_are_compared():
    files = ["treebank.mrg", "parsed.trees", "treebank.mrg"]
    systems = report(score, [*files, "--bootstrap", "20", "--evalb-params", "brackets.prm"])[
        "systems"
    ]
    omitted = [[each["place"] for each in system["left_out"]["sentences"]] for system in systems]
    assert omitted == [["parsed.trees:3"], []]


def test_collapsing_scores_events_by_extent_alone():
    collapsed = report(score, ["storm.tml", "storm.system.tml", "--collapse"])
    assert counts(collapsed, "events") == [3, 1, 0]
