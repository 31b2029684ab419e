"""Labels that a model never named, and a pipeline's other slips. Examples are model-labelled."""

import json
from pathlib import Path

import pytest

import roughcut

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

WORDS, TEXT = ["Ada", "King", "left", "Lyon"], "Ada King left Lyon"
NAMES = ["O", "B-PER", "I-PER", "B-LOC"]
IDS, TAGS = [1, 2, 0, 3], ["B-PER", "I-PER", "O", "B-LOC"]
UNNAMED = [f"LABEL_{each}" for each in IDS]
NAMING = dict(zip(UNNAMED, TAGS, strict=True))
PLACES = [(0, 3), (4, 8), (9, 13), (14, 18)]
ROWS = [{"tokens": WORDS, "ner_tags": IDS}]


def piped(*spans, key="entity_group", **more):
    return [
        {key: label, "score": 0.9, "word": TEXT[start:end], "start": start, "end": end} | more
        for start, end, label in spans
    ]


def each_word(labels):
    return [(*place, label) for place, label in zip(PLACES, labels, strict=True)]


def counts(*sides, **options):
    return roughcut.score(*sides, **options).layers["spans"].counts


def refusal(*sides, **options):
    with pytest.raises(roughcut.InputError) as caught:
        roughcut.score(*sides, **options)
    return str(caught.value)


def saved(name, records):
    Path(name).write_text("".join(json.dumps(each) + "\n" for each in records))
    return name


NAMED_SIDES = {
    "ids": {"tokens": WORDS, "ner_tags": IDS},
    "tags": {"tokens": WORDS, "tags": TAGS},
    "spans": {"text": TEXT, "spans": [[0, 8, "PER"], [14, 18, "LOC"]]},
}
UNNAMED_SIDES = {
    "tags": {"tokens": WORDS, "tags": UNNAMED},
    "one tag": {"tokens": WORDS, "tags": [*TAGS[:3], "LABEL_3"]},
    "types": {"tokens": WORDS, "tags": ["B-LABEL_1", "I-LABEL_1", "O", "B-LOC"]},
    "spans": {"text": TEXT, "spans": each_word(UNNAMED)},
    "strings": {"text": TEXT, "entities": [{"text": "Lyon", "label": "LABEL_3"}]},
    "pipeline": {"text": TEXT, "entities": piped(*each_word(UNNAMED))},
    "no offsets": {"text": TEXT, "entities": piped(*each_word(UNNAMED), start=None, end=None)},
}


@pytest.mark.parametrize("named", NAMED_SIDES)
@pytest.mark.parametrize("unnamed", UNNAMED_SIDES)
def test_no_option_lets_an_unnamed_label_through(named, unnamed):
    records = [NAMED_SIDES[named]], [UNNAMED_SIDES[unnamed]]
    files = saved("a", records[0]), saved("b", records[1])
    for options in [
        {},
        {"id2label": NAMES},
        {"collapse": True},
        {"skip_damaged": True},
        {"credit": {("PER", "LOC"): 0.5}},
        {"label_map": {"LABEL_0": "O", "LABEL_2": "O"}},
    ]:
        options |= {"id2label": NAMES} if named == "ids" else {}
        for sides in records, records[::-1], files:
            message = refusal(*sides, **options)
            assert "LABEL_" in message
            assert " an id" in message or " are ids" in message


@pytest.mark.parametrize(
    "options", [{}, {"id2label": NAMES}, {"scheme": "iob2"}, {"scheme": "runs"}]
)
def test_unnamed_tags_in_lists(options):
    for reference in TAGS, UNNAMED, ["O"] * 4:
        assert "'LABEL_1'" in refusal([reference], [UNNAMED], **options)
    assert "'LABEL_" in refusal([TAGS], [[{each, "O"} for each in UNNAMED]], **options)
    if options != {"scheme": "runs"}:
        assert counts([TAGS], [UNNAMED], label_map=NAMING, **options) == (2, 0, 0)


def test_ids_in_strings_are_no_classes_of_the_model():
    assert "'1'" in refusal([IDS], [[*map(str, IDS)]], id2label=NAMES)


def test_ids_on_both_sides_may_be_plain_labels_or_types():
    assert roughcut.score([UNNAMED], [UNNAMED], scheme="plain").metrics()["accuracy"] == 1
    assert "are ids" in refusal([["DT", "NN"]], [UNNAMED[:2]], scheme="plain")
    assert counts([["B-LABEL_1", "O"]], [["B-LABEL_1", "B-LABEL_2"]]) == (1, 1, 0)


@pytest.mark.parametrize("names", [["LABEL_0", "LABEL_1"], ["0", "1"]])
def test_a_model_without_names_is_refused_before_it_is_trained(names):
    for scheme in None, "iob2":
        with pytest.raises(roughcut.InputError, match="id2label holds only ids"):
            roughcut.compute_metrics(names, scheme=scheme)
    assert roughcut.compute_metrics(names, scheme="plain")(([[0, 1]], [[0, 0]]))["accuracy"] == 0.5


@pytest.mark.parametrize("options", [{}, {"collapse": True}, {"label_map": {"LOC": "GPE"}}])
def test_a_models_own_classes_never_stop_its_training(options):
    compute = roughcut.compute_metrics([*NAMES, "B-per", "LABEL_5", "B"], **options)
    for wrong in range(3, 7):
        assert compute(([[0, wrong]] * 12, [[1, 0]] * 12))["f1"] == 0


@pytest.mark.parametrize("label", ["per", "PERSON"])
def test_another_spelling_is_refused_beside_id2label_or_credit(label):
    found, options = [piped((0, 8, label))], {"id2label": NAMES}
    for credit in {}, {("PER", "LOC"): 0.5}:
        assert f"{{'{label}': 'PER'}}" in refusal(ROWS, found, credit=credit, **options)
    assert counts(ROWS, found, label_map={label: "PER"}, **options) == (1, 0, 1)
    assert counts(ROWS, found, credit={("PER", label): 0.5}, **options) == (0, 1, 2)


def test_a_pipelines_ids_can_be_named_only_if_each_is_a_type():
    found = [piped(*each_word(UNNAMED))]
    for naming in NAMING, {key: tag.split("-")[-1] for key, tag in NAMING.items()}:
        assert "run the pipeline again" in refusal(ROWS, found, id2label=NAMES, label_map=naming)
    assert "run the pipeline again" in refusal(found, found)
    found = [piped((0, 8, "LABEL_1"), (9, 13, "LABEL_0"), (14, 18, "LABEL_2"))]
    naming = {"LABEL_0": "O", "LABEL_1": "PER", "LABEL_2": "LOC"}
    assert counts(ROWS, found, id2label=NAMES, label_map=naming) == (2, 0, 0)


def test_a_pipeline_that_found_nothing():
    Path("a").write_text(("".join(map("{} {}\n".format, WORDS, TAGS)) + "\n") * 2)
    nothing, words = [[], []], [WORDS] * 2
    listed = roughcut.score([TAGS] * 2, nothing, tokens=words)
    assert listed.layers["spans"].counts == (0, 0, 4)
    assert listed.metrics() == roughcut.score("a", nothing).metrics()
    assert counts([IDS] * 2, nothing, tokens=words, id2label=NAMES) == (0, 0, 4)
    assert "has 0 tags" in refusal([TAGS] * 2, nothing)
    assert "has 0 tags" in refusal([TAGS] * 2, [[], TAGS], tokens=words)
    for too_few in [], [[]]:
        assert refusal([TAGS] * 2, too_few, tokens=words).startswith("prediction")


@pytest.mark.parametrize("answer", [piped((0, 8, "PER")), TAGS, {"text": TEXT, "spans": []}])
def test_a_surplus_or_missing_record_is_named_before_what_it_shifts(answer):
    rows = "".join(map("{} {}\n".format, WORDS, TAGS))
    Path("a").write_text(f"-DOCSTART- O\n\n{rows}\nYes O\n")
    nothing = {"spans": []} if isinstance(answer, dict) else ["O"] * (answer is TAGS)
    message = refusal("a", [nothing, answer, nothing, nothing])
    assert "a has 2 records, and prediction has 4. A -DOCSTART- line is no sentence" in message
    reference = [{"tokens": ["Yes"], "tags": ["O"]}, NAMED_SIDES["tags"]]
    assert refusal(reference, [answer]).endswith("prediction has 1 record, and reference has 2")


@pytest.mark.parametrize("labels", [TAGS, UNNAMED, ["PER", "PER", "O", "LOC"]])
@pytest.mark.parametrize("offsets", [{}, {"start": None, "end": None}])
def test_pieces_are_refused_with_the_argument_that_joins_them(labels, offsets):
    pieces = piped(*each_word(labels), key="entity", index=1, **offsets)
    assert 'with aggregation_strategy="first"' in refusal([TAGS], [pieces], tokens=[WORDS])
