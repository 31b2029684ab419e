"""Reports of shards add up to the report of the whole, in Python and from their JSON."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import roughcut
from roughcut.commands.merge import merge
from score_runs import EXAMPLES, refusal, report, run

TAGS = st.sampled_from(["O", "B-x", "I-x", "B-y", "I-y"])
UNDECIDED = TAGS | st.none() | st.sets(TAGS, min_size=2, max_size=3)


def figures(report):
    """Everything but the places, which count from the start of a shard."""
    saved = json.loads(json.dumps(report.to_dict()))
    for passage in saved.get("worst", {}).get("passages", []):
        del passage["place"]
    return saved | {"warnings": None}


def reopened(report):
    return roughcut.Report.from_dict(json.loads(json.dumps(report.to_dict())))


@pytest.mark.parametrize(
    ("answers", "options"),
    [
        (TAGS, {}),
        (
            TAGS,
            {"repair": "discard", "beta": 0.1, "weights": {"x": 3}, "distance": ["f1", "minerr"]},
        ),
        (TAGS, {"scheme": "plain"}),
        (UNDECIDED, {"potential": True, "beta": 2}),
    ],
)
@settings(max_examples=40)
@given(st.data())
def test_shards_add_up_to_the_whole(answers, options, data):
    sentences = st.lists(st.lists(st.tuples(TAGS, answers), max_size=4), max_size=2)
    shards = data.draw(st.lists(sentences, min_size=1, max_size=3))

    def scored(pairs):
        sides = ([[pair[side] for pair in each] for each in pairs] for side in (0, 1))
        return roughcut.score(*sides, **options)

    whole = scored([sentence for shard in shards for sentence in shard])
    assert figures(sum(map(scored, shards))) == figures(whole)
    assert figures(sum(reopened(scored(shard)) for shard in shards)) == figures(whole)


def test_reports_under_different_options_do_not_add_up():
    tags = [["B-x"]]
    with pytest.raises(ValueError, match="differ in 'collapse:yes'"):
        roughcut.score(tags, tags) + roughcut.score(tags, tags, collapse=True)
    with pytest.raises(ValueError, match="--potential"):
        roughcut.score(tags, tags) + roughcut.score(tags, [[{"B-x", "O"}]])


@pytest.fixture
def shards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sentences = (EXAMPLES / "arguments.conll").read_text().split("\n\n")
    for name, part in [("one", sentences[:1]), ("two", sentences[1:])]:
        Path(name).write_text("\n\n".join(part))
        assert run(name, "-o", f"{name}.json").exit_code == 0
    return "one.json", "two.json"


def test_the_command_merges_saved_reports(shards):
    merged, whole = report(run(*shards, command=merge)), report(run(EXAMPLES / "arguments.conll"))
    for key in ("tokens", "passages", "segmentation", "errors", "layers", "tags", "signature"):
        assert merged[key] == whole[key]


@pytest.mark.usefixtures("shards")
def test_comparisons_merge_system_by_system():
    for name in ("one", "two"):
        run(name, name, name, "--columns", "2,3", "-o", f"{name}.both.json")
    merged = report(run("one.both.json", "two.both.json", command=merge))
    assert [each["tokens"] for each in merged["systems"]] == [28, 28]
    assert "do not add up" in refusal(run("one.json", "two.both.json", command=merge))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved | {"format_version": 2}, "format_version 2"),
        (lambda saved: [saved], "not a report"),
        (lambda saved: saved | {"errors": {"total": 1}}, "damaged"),
        (lambda saved: saved | {"tokens": "9"}, "damaged"),
        (lambda saved: saved | {"name": 9}, "damaged"),
        (
            lambda saved: saved | {"errors": saved["errors"] | {"total": 0}},
            "'errors' does not agree",
        ),
    ],
)
def test_a_changed_report_is_refused(shards, change, message):
    path = Path(shards[1])
    path.write_text(json.dumps(change(json.loads(path.read_text()))))
    found = refusal(run(*shards, command=merge))
    assert found.startswith("two.json: ")
    assert message in found


def test_a_shard_given_twice_is_refused(shards):
    assert "given twice" in refusal(run(*shards, f"./{shards[0]}", command=merge))


@pytest.mark.parametrize(
    "path", sorted((EXAMPLES / "reports-1").glob("*.json")), ids=lambda path: path.stem
)
def test_reports_of_format_1_open_whole(path):
    """These files stand for what users have saved. They are never written again."""

    def holds(later, saved):
        if isinstance(saved, dict):
            return all(holds(later[key], value) for key, value in saved.items())
        if isinstance(saved, list):
            return len(later) == len(saved) and all(map(holds, later, saved))
        return later == (pytest.approx(saved) if isinstance(saved, float) else saved)

    assert holds(report(run(path, command=merge)), json.loads(path.read_text()))
