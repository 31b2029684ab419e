"""Ids, logits and records from memory, and what a training loop gets back."""

import json
import pickle
import random
from types import SimpleNamespace

import pytest

import roughcut
from score_runs import EXAMPLES

np = pytest.importorskip("numpy")

NAMES = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]
LABEL_IDS = [[-100, 1, -100, 2, 0, 3, -100], [-100, 3, 4, -100, -100, -100, -100]]
PREDICTED_IDS = [[4, 1, 0, 2, 0, 1, 99], [0, 3, 0, 1, -100, 1, 1]]
REFERENCE = [["B-PER", "I-PER", "O", "B-LOC"], ["B-LOC", "I-LOC"]]
PREDICTION = [["B-PER", "I-PER", "O", "B-PER"], ["B-LOC", "O"]]
LOGITS = 7 * np.eye(5, dtype=np.float32)[np.clip(PREDICTED_IDS, 0, 4)] - 9


@pytest.mark.parametrize(
    "id2label", [NAMES, dict(enumerate(NAMES)), {str(n): tag for n, tag in enumerate(NAMES)}]
)
@pytest.mark.parametrize(
    ("reference", "prediction"),
    [
        (LABEL_IDS, PREDICTED_IDS),
        (np.array(LABEL_IDS), np.array(PREDICTED_IDS)),
        (np.array(LABEL_IDS), LOGITS),
        (LABEL_IDS, LOGITS.tolist()),
        ([list(row) for row in np.array(LABEL_IDS)], [list(row) for row in LOGITS]),
        (REFERENCE, [[1, 2, 0, 1], [3, 0]]),
    ],
)
def test_ids_and_logits_give_the_report_of_their_tags(reference, prediction, id2label):
    expected = roughcut.score(REFERENCE, PREDICTION).to_dict()
    assert roughcut.score(reference, prediction, id2label=id2label).to_dict() == expected


def test_another_id_may_be_ignored_or_none():
    ids = [[1, 0, 2]], [[1, 3, 2]]
    assert roughcut.score(*ids, id2label=NAMES, ignore_index=0).metrics()["f1"] == 1
    with pytest.raises(roughcut.InputError, match=r"reference\[0\]\[0\] is -100"):
        roughcut.score(LABEL_IDS, PREDICTED_IDS, id2label=NAMES, ignore_index=None)


def test_a_location_counts_the_masked_positions():
    (warning,) = roughcut.score([[-100, -100, 1]], [[0, 0, 2]], id2label=NAMES).warnings
    assert warning.first == "prediction[0][2]"


@pytest.mark.parametrize("words", [["Ada", "King"], ["[CLS]", "Ada", "##a", "King"]])
def test_tokens_reach_the_drawing(words):
    report = roughcut.score([[-100, 1, -100, 2]], [[0, 1, 0, 0]], id2label=NAMES, tokens=[words])
    assert report.to_dict()["worst"]["passages"][0]["units"] == ["Ada", "King"]
    assert "King" in str(report)


@pytest.mark.parametrize(
    ("reference", "prediction", "options", "message"),
    [
        ([[-100, 0]], [[0, 7]], {}, "prediction[0][1] is 7, which id2label lacks"),
        ([[0]], [[-1]], {}, "prediction[0][0] is -1,"),
        ([[0]], [[-100]], {}, "prediction[0][0] is -100,"),
        ([[0], [5]], [[0], [0]], {}, "reference[1][0] is 5,"),
        ([[0]], [[1.0]], {}, "prediction[0][0] is 1.0, but must be an integer id"),
        ([[True]], [[0]], {}, "reference[0][0] is True,"),
        ([[0]], [[[0.1, 0.9]]], {}, "prediction[0][0] has 2 scores, but id2label has 5 labels"),
        ([[0]], [[[0, 1, float("nan"), 0, 0]]], {}, "none of them NaN"),
        ([[0]], np.zeros((1, 1, 5, 2)), {}, "prediction[0][0] is [[0.0"),
        (LOGITS, LABEL_IDS, {}, "reference[0][0] is [-9.0"),
        (np.array([0, 1]), np.array([0, 1]), {}, "reference[0] is 0, but must be a sentence"),
        (np.array(0), [[0]], {}, "reference is 0,"),
        ([[0, -100]], [[0]], {}, "prediction[0] has 1 tag, but reference[0] has 2"),
        ([[0]], [[0]], {"id2label": None}, "reference[0][0]: the tag is a number; id2label"),
        ([[0]], [[0]], {"id2label": {"O": 0}}, "a key of id2label is 'O'"),
        ([[0]], [[0]], {"id2label": ["O", 1]}, "id2label[1] is 1,"),
        ([[1]], [[[0, 1]]], {"id2label": {1: "O", 2: "B-X"}}, "needs the ids 0 to 1"),
        ([[0]], [[0]], {"ignore_index": "O"}, "ignore_index is 'O',"),
        ([[0]], [[0]], {"tokens": []}, "tokens has 0 sentences, but reference has 1"),
        ([[0]], [[0]], {"tokens": [["a", "b"]]}, "tokens[0] has 2 words, but reference[0] has 1"),
        ([[0]], [[0]], {"tokens": ["a"]}, "tokens[0] is 'a',"),
        ([[0]], [[0]], {"tokens": [[101]]}, "tokens[0][0] is 101,"),
    ],
)
def test_an_error_names_the_argument_and_the_position(reference, prediction, options, message):
    with pytest.raises(roughcut.InputError) as caught:
        roughcut.score(reference, prediction, **{"id2label": NAMES} | options)
    assert message in str(caught.value)


def test_compute_metrics_takes_what_a_trainer_gives():
    expected = roughcut.score(REFERENCE, PREDICTION).metrics()
    compute = pickle.loads(pickle.dumps(roughcut.compute_metrics(NAMES)))
    with_states = SimpleNamespace(predictions=(LOGITS, LOGITS[:1]), label_ids=LABEL_IDS)
    for given in [(LOGITS, np.array(LABEL_IDS)), (PREDICTED_IDS, LABEL_IDS), with_states]:
        assert compute(given) == expected
    assert {type(value) for value in expected.values()} == {float}
    assert [expected[key] for key in ("f1", "accuracy", "minerr")] == [1 / 3, 4 / 6, 0]
    with pytest.raises(roughcut.InputError, match="repair is 'fix'"):
        roughcut.compute_metrics(NAMES, repair="fix")


def test_figures_on_request_are_logged_too():
    metrics = roughcut.compute_metrics(NAMES, window=1, semeval=True)((LOGITS, LABEL_IDS))
    assert (metrics["pk"], metrics["exact_f1"]) == (1 / 4, 2 / 3)


def test_a_model_that_predicts_nothing_has_every_ratio_that_a_trainer_may_look_up():
    metrics = roughcut.compute_metrics(NAMES, by_type=True)(([[0, 0]], [[1, 0]]))
    assert (metrics["f1"], metrics["recall/PER"], metrics["precision"]) == (0, 0, 0)
    json.dumps(metrics, allow_nan=False)


def test_records_score_as_their_files_do():
    paths = [EXAMPLES / f"spans-{side}.jsonl" for side in ("reference", "prediction")]
    records = [list(map(json.loads, path.read_text("utf-8").splitlines())) for path in paths]
    in_memory, in_files = roughcut.score(*records), roughcut.score(*paths)
    assert (in_memory.layers, in_memory.metrics()) == (in_files.layers, in_files.metrics())
    assert in_memory.signature == in_files.signature


def test_spans_may_be_tuples_or_a_pipelines_output():
    reference = [{"text": "Ada King", "spans": [(0, 3, "PER")], "seen": object()}]
    found = {"entity_group": "PER", "score": np.float32(1), "start": np.int64(0), "end": 3}
    assert roughcut.score(reference, [[found]]).metrics()["f1"] == 1
    with pytest.raises(roughcut.InputError, match=r"^prediction\[0\], span 1"):
        roughcut.score(reference, [[(0, 30, "PER")]])


def test_repr_and_a_notebook_show_the_headline_and_the_warnings():
    tags = [["B-<b>", "O", "B-Y"]], [["I-<b>", "O", "O"]]
    for shown in (roughcut.score(*tags), roughcut.compare(tags[0], {"<b>": tags[1], "b": tags[0]})):
        for text in (repr(shown), shown._repr_html_()):
            assert "66.67" in text
            assert "not well formed" in text
        assert "<b>" not in shown._repr_html_()
    assert "F1 from 0.00% to 100.00%" in repr(roughcut.score([["B-X"]], [[{"B-X", "O"}]]))


def test_marks_after_the_type_need_no_option():
    seqeval = pytest.importorskip("seqeval.metrics")
    tags = [
        [["-".join(tag.split("-")[::-1]) for tag in row] for row in side]
        for side in random_tags("BI", 1)
    ]
    assert roughcut.score(*tags).metrics()["f1"] == pytest.approx(
        seqeval.f1_score(*tags, suffix=True)
    )


def random_tags(marks, seed):
    tags = ["O", "O", *(f"{mark}-{label}" for mark in marks for label in "XYZ")]
    draw = random.Random(seed)
    reference = [draw.choices(tags, k=draw.randint(1, 9)) for _ in range(200)]
    noisy = [[draw.choice([tag, tag, draw.choice(tags)]) for tag in row] for row in reference]
    return reference, noisy


@pytest.mark.parametrize(
    ("marks", "scheme", "name"),
    [
        ("BI", None, None),
        ("BIES", None, None),
        ("BI", "IOB2", "iob2"),
        ("BIES", "IOBES", "iobes"),
        ("IE", "IOE2", "ioe2"),
        ("BILU", "BILOU", "bilou"),
    ],
)
def test_the_figures_are_seqevals(marks, scheme, name):
    seqeval = pytest.importorskip("seqeval.metrics")
    schemes = pytest.importorskip("seqeval.scheme")
    tags = random_tags(marks, seed=0)
    strict = {"mode": "strict", "scheme": getattr(schemes, scheme)} if scheme else {}
    options = {"scheme": name, "repair": "discard"} if scheme else {}
    ours = roughcut.score(*tags, **options).metrics(by_type=True)
    assert ours["accuracy"] == pytest.approx(seqeval.accuracy_score(*tags))
    keys = {"micro avg": "{}", "macro avg": "macro_{}", "weighted avg": "weighted_{}"}
    for row, theirs in seqeval.classification_report(*tags, output_dict=True, **strict).items():
        key = keys.get(row, "{}/" + row)
        for ratio in ("precision", "recall", "f1-score"):
            assert ours[key.format(ratio.removesuffix("-score"))] == pytest.approx(theirs[ratio])
        assert ours["support" if row in keys else f"support/{row}"] == theirs["support"]


@pytest.mark.parametrize(
    "predicted",
    ["[PAD] [PAD] [PAD] [PAD]", "X X X X", "B-PER I-PER [PAD] B-LOC", "B-PER X O B-LOC", "O O O O"],
)
def test_a_class_that_is_no_tag_gives_seqevals_figures(predicted):
    seqeval = pytest.importorskip("seqeval.metrics")
    names, sides = [*NAMES, "[PAD]", "X"], (REFERENCE[:1], [predicted.split()])
    labels, ids = ([list(map(names.index, side[0]))] for side in sides)
    metrics = roughcut.compute_metrics(names)((ids, labels))
    assert metrics["f1"] == pytest.approx(seqeval.f1_score(*sides, zero_division=0))
    assert metrics["accuracy"] == pytest.approx(seqeval.accuracy_score(*sides))


def test_batches_that_the_trainer_did_not_join():
    labels = [np.array(LABEL_IDS[:1]), np.array(LABEL_IDS[1:])[:, :3]]
    for logits in [LOGITS[:1], LOGITS[1:, :3]], [(LOGITS[:1], None), (LOGITS[1:, :3], None)]:
        assert roughcut.compute_metrics(NAMES)((logits, labels))["f1"] == 1 / 3


def test_logits_that_overflowed_count_as_no_prediction():
    logits = LOGITS.copy()
    logits[0, 1, 0] = np.nan
    metrics = roughcut.compute_metrics(NAMES)((logits, np.array(LABEL_IDS)))
    assert (metrics["support"], metrics["recall"]) == (3, 0)


@pytest.mark.parametrize(
    ("reference", "prediction", "scheme", "key", "figures"),
    [
        ("O I-PER", "B-PER I-PER", "IOB1", "f1", (0, 1)),
        ("I-PER O", "E-PER O", "IOE1", "f1", (1, 0)),
        ("B-O B-PER", "O B-PER", None, "f1", (1, 2 / 3)),
        ("B-PER O", "b-PER O", None, "accuracy", (1, 0.5)),
    ],
)
def test_where_the_figures_are_not_seqevals(reference, prediction, scheme, key, figures):
    seqeval, schemes = map(pytest.importorskip, ("seqeval.metrics", "seqeval.scheme"))
    tags = [reference.split()], [prediction.split()]
    strict = {"mode": "strict", "scheme": getattr(schemes, scheme)} if scheme else {}
    options = {"scheme": scheme, "repair": "discard"} if scheme else {}
    theirs = getattr(seqeval, f"{key}_score")(*tags, **strict)
    assert (roughcut.score(*tags, **options).metrics()[key], theirs) == pytest.approx(figures)
