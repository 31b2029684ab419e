"""Means over topics, and the counts by item that the bootstrap resamples."""

import json

import pytest

from roughcut.metrics.mean import Mean
from roughcut.output import score_tables
from roughcut.output.table import Share
from score_runs import Run

JUDGED = ["a 0 d1 1\n", "b 0 d2 1\n"]
FOUND = "a Q0 d1 1 1.0 run\n"


def test_a_topic_with_no_answer_counts_as_zero_and_is_pointed_out(tmp_path):
    run = Run.of_texts("trec", tmp_path, "".join(JUDGED), FOUND)
    mean = run.section("mean")
    assert (mean["precision"], mean["recall"]) == (0.5, 0.5)
    assert mean["undefined_as_zero"] == {"precision": 1, "recall": 0, "f1": 0, "jaccard": 0}
    assert [each["precision"] for each in mean["each"]] == [1, None]
    assert run.warnings.found["undefined-as-zero"].first.endswith("gold:2")
    (table,) = score_tables.tables_of_one({"mean": mean})
    assert [row[0] for row in table.rows] == ["a", "b", "mean of 2 topics"]
    assert "precision of 1 topic" in table.note
    assert score_tables.headlines({"mean": mean})["mean recall"] == Share(0.5)


@pytest.mark.parametrize(
    ("name", "lines", "prediction"),
    [("trec", JUDGED, FOUND), ("senses", ["w.n 1 a\n", "w.n 2 a b\n"], "w.n 2 a\n")],
)
def test_means_of_shards_add_up_from_their_json(tmp_path, name, lines, prediction):
    # One shard has no answer at all, which only the user can tell from ids that do not fit.
    runs = (
        Run.of_texts(name, tmp_path, text, prediction, skip_damaged=True)
        for text in (*lines, "".join(lines))
    )
    first, second, whole = (json.loads(json.dumps(each.section("mean"))) for each in runs)
    assert (Mean.from_dict(first) + Mean.from_dict(second)).to_dict() == whole


def test_samples_follow_a_layer_that_turns_rough(tmp_path):
    def line(**more):
        relation = {"label": "A", "over": [0], **more}
        return json.dumps({"layers_version": 1, "units": 1, "layers": {"x": [relation]}}) + "\n"

    gold, guess = line() + "{\n" + line(possible=True), line() * 3
    run = Run.of_texts("layers", tmp_path, gold, guess, skip_damaged=True, bootstrap=1)
    assert run.figures.passages == 2
    assert run.samples == {
        "tokens": [1, 1],
        **{"x/lower.tp": [1, 0], "x/lower.fp": [0, 1], "x/lower.fn": [0, 0]},
        **{"x/upper.tp": [1, 1], "x/upper.fp": [0, 0], "x/upper.fn": [0, 0]},
    }
