"""What generative models, pipelines and annotation tools write. The examples are model-labelled."""

import json
from pathlib import Path

import pytest

import roughcut
from score_runs import counts, refusal, report, run_on, warning_kinds

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

TEXT = "Mira Holt left Oslo, and Oslo wept."
WORDS = ["Mira", "Holt", "left", "Oslo", ",", "and", "Oslo", "wept", "."]
TAGS = ["B-PER", "I-PER", "O", "B-LOC", "O", "O", "B-LOC", "O", "O"]
SPANS = [[0, 9, "PER"], [15, 19, "LOC"], [25, 29, "LOC"]]


def lines(*values):
    return "".join(json.dumps(each) + "\n" for each in values)


REFERENCES = {
    "spans": lines(*[{"text": TEXT, "spans": SPANS}] * 2),
    "tags": lines(*[{"tokens": WORDS, "ner_tags": TAGS}] * 2),
    "columns": ("".join(map("{} {}\n".format, WORDS, TAGS)) + "\n") * 2,
}
each_reference = pytest.mark.parametrize("reference", REFERENCES.values(), ids=REFERENCES)
FOUND = [("Mira Holt", "PER"), ("Oslo", "LOC"), ("Bergen", "LOC"), ("Oslo", "LOC"), ("Oslo", "LOC")]
BY_TYPE = {"LOC": ["Oslo", "Oslo", "Oslo", "Bergen"], "PER": ["Mira Holt"], "ORG": []}


@each_reference
@pytest.mark.parametrize(
    "record",
    [
        [{"text": text, "label": label} for text, label in FOUND],
        {"entities": [{"entity": text, "type": label} for text, label in FOUND]},
        {"text": TEXT, "output": FOUND},
        BY_TYPE,
        {"response": "```json\n" + json.dumps(FOUND) + "\n```"},
        {"output": json.dumps(BY_TYPE)},
        {"text": TEXT, "entities": BY_TYPE | {"PER": "Mira Holt"}},
    ],
)
def test_entity_strings_are_located_and_those_not_there_are_false(reference, record):
    for nothing in [], {}:
        result = run_on(reference, lines(record, nothing), flags="--semeval")
        assert counts(report(result)) == (3, 2, 3)
        assert "absent-entities" in warning_kinds(result)


def test_a_string_is_sought_after_the_one_before_and_as_a_whole_word():
    gold = [{"text": "Osloite Oslo met Ada in Oslo", "spans": [[17, 20, "PER"], [24, 28, "LOC"]]}]
    found = [{"text": "Ada", "label": "PER"}, {"text": "Oslo", "label": "LOC"}]
    assert roughcut.score(gold, [found]).layers["spans"].counts == (2, 0, 0)
    gold = [{"text": "New York Times in York", "spans": [[0, 14, "ORG"], [18, 22, "LOC"]]}]
    found = {"LOC": ["York"], "ORG": ["New York Times"]}
    assert roughcut.score(gold, [found]).layers["spans"].counts == (2, 0, 0)


def test_a_repeated_entity_is_no_label_and_no_alternative():
    gold, guess = (
        lines({"text": TEXT, "entities": [["Oslo", label]] * 2}) for label in ("LOC", "ORG")
    )
    assert counts(report(run_on(gold, guess))) == (0, 2, 2)
    bare = lines(*[{"text": TEXT, "entities": ["Mira Holt", "Oslo", "Oslo"]}] * 9)
    assert "as entities with no label are" in refusal(run_on(bare, bare))
    with pytest.raises(roughcut.InputError, match="looks like an entity"):
        roughcut.score([["Ada King", "Lyon"], ["Lyon"]], [["Lyon", "Ada King"], ["Lyon"]])


def test_words_beside_plain_labels_are_no_alternatives():
    gold, guess = lines({"tags": ["DT", "DT"]}), lines({"tags": [["the", "DT"], ["the", "DT"]]})
    assert "or a word and its label" in refusal(run_on(gold, guess))
    assert report(run_on(gold, guess, flags="--scheme plain"))["potential"]["accuracy"] == [0, 1]


def piped(text, *spans):
    return [
        {
            "entity_group": label,
            "score": 0.9,
            "word": text[start:end].lower(),
            "start": start,
            "end": end,
        }
        for start, end, label in spans
    ]


@each_reference
def test_a_pipelines_offsets_against_any_reference(reference):
    record = {"text": TEXT, "entities": piped(TEXT, (0, 7, "PER"), (14, 19, "LOC"))}
    assert counts(report(run_on(reference, lines(record, record)))) == (2, 2, 4)


def test_a_pipeline_that_read_the_words_joined_by_spaces():
    found = piped(" ".join(WORDS), (0, 9, "PER"), (26, 30, "LOC"))
    scored = roughcut.score([TAGS, TAGS], [found, []], tokens=[WORDS, WORDS])
    assert scored.layers["spans"].counts == (2, 0, 4)
    with pytest.raises(roughcut.InputError, match="give the text that the pipeline read"):
        roughcut.score([TAGS], [piped(TEXT, (25, 29, "LOC"))], tokens=[WORDS])
    with pytest.raises(roughcut.InputError, match="could count characters or tokens"):
        roughcut.score([TAGS], [[(0, 2, "PER")]], tokens=[WORDS])


@each_reference
def test_a_file_against_a_pipelines_output_in_memory(reference):
    Path("reference").write_text(reference)
    found = [piped(TEXT, (0, 9, "PER")), []]
    for tokens in None, [WORDS, WORDS]:
        assert roughcut.score("reference", found, tokens=tokens).layers["spans"].counts == (1, 0, 5)


def test_a_file_against_tags_in_memory():
    Path("a").write_text(REFERENCES["columns"])
    tags = [TAGS, ["O"] * len(TAGS)]
    assert roughcut.score("a", tags).layers["spans"].counts == (3, 0, 3)
    assert roughcut.score(tags, Path("a")).layers["spans"].counts == (3, 3, 0)
    with pytest.raises(roughcut.InputError, match=r"^a:1: the words are not tokens\[0]"):
        roughcut.score("a", tags, tokens=[WORDS[::-1]] * 2)
    with pytest.raises(roughcut.InputError, match="the records end here"):
        roughcut.score("a", tags[:1])
    with pytest.raises(roughcut.InputError, match="the format brat needs a path for each side"):
        roughcut.score("a.ann", tags)


def test_a_call_that_lacks_words_or_a_level_of_lists_says_so():
    found = piped(TEXT, (0, 9, "PER"))
    for tags, output, words, advice in [
        ([TAGS], [found], None, "pass `tokens=`"),
        (TAGS, found, WORDS, "wrap each argument in a list"),
        ([TAGS], found, [WORDS], "wrap the spans of each sentence in a list"),
        ([TAGS], [found], [TEXT], "must be a list of words"),
    ]:
        with pytest.raises(roughcut.InputError, match=advice):
            roughcut.score(tags, output, tokens=words)


def test_an_aggregated_piece_of_a_word_is_a_span():
    piece = {"entity_group": "LOC", "word": "##lo", "start": 17, "end": 19}
    assert roughcut.score([TAGS], [[piece]], tokens=[WORDS]).layers["spans"].counts == (0, 1, 3)


def test_aligned_words_are_drawn_with_their_spaces():
    scored = roughcut.score([TAGS], [piped(TEXT, (15, 19, "LOC"))], tokens=[WORDS])
    assert "Mira Holt   left   Oslo   , and" in str(roughcut.Report.from_dict(scored.to_dict()))


def test_tags_against_a_reference_in_offsets():
    assert counts(report(run_on(REFERENCES["spans"], REFERENCES["columns"]))) == (6, 0, 0)


@each_reference
def test_pieces_that_were_not_aggregated_are_named(reference):
    pieces = [{"entity": "B-PER", "index": 1, "word": "Mi", "start": 0, "end": 2}]
    assert "not aggregated" in refusal(run_on(reference, lines(pieces, pieces)))


def test_spacys_pairs():
    pair = [TEXT, {"entities": SPANS}]
    for text in lines(pair, pair), json.dumps([pair, pair], indent=1):
        assert counts(report(run_on(text, REFERENCES["spans"]))) == (6, 0, 0)
    assert roughcut.score([tuple(pair)], [[SPANS[0]]]).layers["spans"].counts == (1, 0, 2)


@pytest.mark.parametrize("label", ["PER", "ORG"])
def test_spacys_json_with_two_kinds_of_spans(label):
    ents = [{"start": start, "end": end, "label": label} for start, end, label in SPANS]
    doc = {"text": TEXT, "ents": ents, "sents": [{"start": 0, "end": 35}]}
    doc["tokens"] = [{"id": 0, "start": 0, "end": 4, "tag": "NNP"}]
    assert counts(report(run_on(lines(doc), lines(doc | {"spans": {}})))) == (3, 0, 0)
    both = lines(doc | {"spans": {"sc": [{"start": 0, "end": 4, "label": label}]}})
    assert "'spans.sc'; choose with --columns" in refusal(run_on(lines(doc), both))
    assert counts(report(run_on(lines(doc), both, flags="--columns ents,spans.sc"))) == (0, 1, 3)


def test_other_keys():
    guess = lines({"words": ["a", "b"], "ner": ["B-X", "O"], "pos": ["N", "V"]})
    numbered = {"tokens": ["a", "b"], "pos_tags": [7, 9], "chunk_tags": [1, 1], "ner_tags": [1, 0]}
    assert "--map 0=O" in refusal(run_on(lines(numbered), guess))
    assert counts(report(run_on(lines(numbered), guess, flags="--map 0=O --map 1=B-X"))) == (
        1,
        0,
        0,
    )
    masked = [{"labels": [-100, 1, 0]}], [{"predictions": [1, 1, 1]}]
    for sides, expected in (([numbered], [["B-X", "O"]]), (1, 0, 0)), (masked, (1, 1, 0)):
        assert roughcut.score(*sides, id2label=["O", "B-X"]).layers["spans"].counts == expected


def test_doccanos_older_annotations_with_ids_for_labels():
    spans = [{"label": 7, "start_offset": 0, "end_offset": 9, "user": user} for user in (1, 2)]
    texts = lines({"id": 1, "text": TEXT, "annotations": spans}), lines({"id": 1, "label": SPANS})
    assert "labels are ids" in refusal(run_on(*texts))
    assert counts(report(run_on(*texts, flags="--map 7=PER"))) == (1, 2, 0)
    differing = texts[0].replace('9, "user": 2', '4, "user": 2')
    assert "spans differ" in refusal(run_on(differing, texts[1], flags="--map 7=PER"))


def test_doccano_counts_utf_16_units():
    gold, guess = (
        lines(
            {
                "text": "🎉 Mira left Oslo today",
                "label": [[at, at + 4, "PER"], [at + 10, at + 14, "LOC"]],
            }
        )
        for at in (3, 2)
    )
    assert "use --offsets utf-16" in refusal(run_on(gold, guess))
    assert counts(report(run_on(gold, guess, flags="--offsets utf-16,code-points"))) == (2, 0, 0)
    assert counts(report(run_on(guess, guess))) == (2, 0, 0)


def test_prodigys_binary_tasks():
    tasks = [{"text": TEXT, "spans": [span], "answer": "accept"} for span in SPANS[:2]]
    assert "binary tasks" in refusal(run_on(lines(*tasks), REFERENCES["spans"]))


def done(*spans, key="labels", **more):
    values = ({"start": start, "end": end, key: [label]} for start, end, label in spans)
    return [{"result": [{"value": value} for value in values]} | more]


def export(*tasks):
    return json.dumps([{"id": n, "data": {"text": TEXT}} | task for n, task in enumerate(tasks)])


def test_label_studios_tasks_without_a_prediction_or_an_annotation():
    tasks = export(
        {"annotations": done(*SPANS), "predictions": []},
        {"annotations": done(*SPANS), "predictions": done(SPANS[0])},
        {"annotations": done(was_cancelled=True), "predictions": done(*SPANS)},
        {"annotations": [], "predictions": done(*SPANS)},
    )
    assert counts(report(run_on(tasks))) == counts(report(run_on(tasks, tasks))) == (1, 0, 5)


def test_a_pipeline_counts_characters_though_its_record_has_tokens():
    record = {"tokens": WORDS, "entities": piped(" ".join(WORDS), (26, 30, "LOC"))}
    assert counts(report(run_on(REFERENCES["tags"], lines(record, record)))) == (2, 0, 4)


def test_what_label_studio_writes_and_is_not_read():
    versions = export({"annotations": done(*SPANS), "predictions": done() + done(*SPANS)})
    assert "keep one model version's" in refusal(run_on(versions))
    ids = export({"annotations": done(*SPANS), "predictions": [286]})
    assert "b:1: 'predictions' holds only ids" in refusal(run_on(ids, ids))
    assert counts(report(run_on(ids, lines({"id": 0, "spans": SPANS})))) == (3, 0, 0)
    html = export({"annotations": done(("/p[1]", "/p[1]", "PER"), key="hypertextlabels")})
    assert "'hypertextlabels' are not read" in refusal(run_on(html, html))


def test_label_studios_short_form_with_two_annotators_and_a_span_across_a_line():
    span = {"start": 0, "end": 8, "text": "Ada\\nKing", "labels": ["PER"]}
    row = {"id": 1, "text": "Ada\nKing", "ner": [span], "annotator": 1, "annotation_id": 1}
    second, guess = (
        row | {"annotator": 2, "annotation_id": 2},
        lines({"id": 1, "spans": [[0, 8, "PER"]]}),
    )
    assert "spans differ" in refusal(run_on(json.dumps([row, second | {"ner": []}]), guess))
    result = run_on(json.dumps([row, second]), guess)
    assert (counts(report(result)), warning_kinds(result)) == ((1, 0, 0), [])
