"""A tagger's probabilities as alternatives, at one setting or over a sweep."""

import json
import math
import random

import pytest

import roughcut
from roughcut.output.figure import draw
from score_runs import EXAMPLES, refusal, report, run

FILE = EXAMPLES / "probabilities.jsonl"
TAGS = ["O", "B-X", "I-X", "B-Y"]
TOKEN = {"O": 0.5, "B-X": 0.3, "I-X": 0.2, "B-Y": 0}


def ranges(prediction, reference=(["B-X"],), **options):
    return roughcut.score(reference, prediction, **options).to_dict()["potential"]


@pytest.mark.parametrize("token", [TOKEN, {tag: round(20 * each) for tag, each in TOKEN.items()}])
@pytest.mark.parametrize(
    ("options", "kept"),
    [
        *[({"threshold": 0}, 3), ({"threshold": 0.3}, 2), ({"threshold": 0.31}, 1)],
        *[({"threshold": 1}, 1), ({"top_k": 1}, 1), ({"top_k": 2}, 2), ({"top_k": 9}, 3)],
        *[({"mass": 0.5}, 1), ({"mass": 0.8}, 2), ({"mass": 0.81}, 3), ({"mass": 1}, 3)],
        *[({"mass": 1, "top_k": 2}, 2), ({"potential": True}, 3)],
    ],
)
def test_what_is_kept(token, options, kept):
    possible = [ranges([[token]], [[tag]], **options)["possible"] for tag in TAGS]
    assert possible == [1] * kept + [0] * (4 - kept)


def test_a_weight_of_zero_is_no_alternative():
    assert roughcut.score([["B-X"]], [[{"B-X": 1, "O": 0}]]).metrics()["f1"] == 1


@pytest.mark.parametrize("scores", [[0.5, 0.3, 0.15, 0.05], [math.log(x) for x in (10, 6, 3, 1)]])
def test_arrays_hold_probabilities_or_logits(scores):
    found = ranges([[[9, 9, 9, 9], scores]], [[-100, 1]], id2label=TAGS, threshold=0.2)
    assert found["expected_accuracy"] == pytest.approx(3 / 8)


@pytest.mark.parametrize("rule", ["threshold", "top-k", "mass"])
def test_each_step_of_a_sweep_is_the_report_at_that_setting(rule):
    chance = random.Random(0)
    reference = [[chance.randrange(4) for _ in range(5)] for _ in range(8)]
    logits = [[[chance.gauss(2 * (n == i), 2) for n in range(4)] for i in row] for row in reference]
    swept = roughcut.score(reference, logits, id2label=TAGS, sweep=rule)
    sweep = swept.to_dict()["sweep"]
    for step in sweep["steps"]:
        alone = ranges(logits, reference, id2label=TAGS, **{sweep["by"]: step["setting"]})
        assert step["decision"] == alone["decision"]
        assert [list(step[key]) for key in ("f1", "accuracy")] == [alone["f1"], alone["accuracy"]]
    f1 = roughcut.score(reference, logits, id2label=TAGS).metrics()["f1"]
    assert [*sweep["most_likely"]["f1"], swept.metrics()["f1"]] == [f1] * 3
    assert str(roughcut.Report.from_dict(json.loads(json.dumps(swept.to_dict())))) == str(swept)
    first, rest = (
        roughcut.score(reference[part], logits[part], id2label=TAGS, sweep=rule)
        for part in (slice(3), slice(3, None))
    )
    assert (first + roughcut.Report.from_dict(rest.to_dict())).to_dict()["sweep"] == sweep


def test_sweeps_of_different_settings_do_not_add_up():
    with pytest.raises(roughcut.InputError, match="'mass' where the other has 'threshold'"):
        roughcut.score(FILE, sweep="mass") + roughcut.score(FILE, sweep="threshold")


def test_a_sweep_of_two_systems_is_drawn(tmp_path):
    pytest.importorskip("matplotlib")
    both = report(run(FILE, FILE, FILE, "--sweep", "mass", "--threshold", "0.1"))
    draw(both, tmp_path / "a.svg")
    assert all(text in (tmp_path / "a.svg").read_text() for text in ("decision, %", "most likely"))


def test_a_setting_with_nothing_to_act_on_is_not_silent():
    with pytest.raises(roughcut.InputError, match=r"^prediction\[0\]\[0\]: .* no probabilities"):
        ranges([[{"O", "B-X"}]], top_k=1)
    assert roughcut.score([["O"]], [["O"]], mass=0.9).warnings[0].kind == "no-probabilities"
    assert "does not apply" in refusal(run(EXAMPLES / "arguments.conll", "--top-k", "2"))
    assert refusal(run(FILE, "--top-k", "0")).startswith("--top-k is 0")
    assert "cannot go with --sweep" in refusal(run(FILE, "--sweep", "mass", "--narrowing"))
