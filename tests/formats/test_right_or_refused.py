"""Inputs that have two readings: the right figure, or a refusal that names what decides."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import roughcut
from score_runs import counts, refusal, report, run, run_on

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

WORDS = [["Mira", "Holt", "left", "Oslo"], ["Rain", "hit", "Lyon", "and", "Bonn"]]
GOLD = [["B-PER", "I-PER", "O", "B-LOC"], ["O", "O", "B-LOC", "O", "B-LOC"]]
GUESS = [["B-PER", "O", "O", "B-LOC"], ["O", "O", "O", "O", "O"]]
OTHER = [["O", "O", "O", "O"], ["B-PER", "O", "B-LOC", "O", "B-LOC"]]
CLEAN = (1, 1, 3)


def table(columns, delimiter=","):
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=delimiter)
    writer.writerow(columns)
    for sentence in zip(*columns.values(), strict=True):
        writer.writerows([*zip(*sentence, strict=True), []])
    return saved.getvalue()


def records(columns):
    rows = zip(*columns.values(), strict=True)
    return lines(*(dict(zip(columns, row, strict=True)) for row in rows))


def lines(*values):
    return "".join(json.dumps(each) + "\n" for each in values)


def filled(*cells):
    return [[cells[at % len(cells)] for at in range(len(words))] for words in WORDS]


REFERENCE = table({"token": WORDS, "tag": GOLD})
NAMES = [
    *[("predictions", "labels"), ("preds", "labels"), ("output", "labels"), ("y_hat", "y")],
    *[("PredTag", "GoldTag"), ("predicted_tags", "ner_tags"), ("mine", "gold")],
]


@pytest.mark.parametrize("saved", [table, records])
@pytest.mark.parametrize(("guess", "gold"), NAMES)
def test_the_reference_beside_the_prediction_is_never_taken_for_it(guess, gold, saved):
    both = saved({"tokens": WORDS, guess: GUESS, gold: GOLD})
    assert counts(report(run_on(REFERENCE, both))) == counts(report(run_on(both))) == CLEAN


@pytest.mark.parametrize("saved", [table, records])
def test_an_unknown_name_is_settled_only_by_a_copy_of_the_reference(saved):
    both = saved({"tokens": WORDS, "bert": GUESS, "labels": GOLD})
    assert counts(report(run_on(REFERENCE, both))) == CLEAN
    assert "could be 'bert' or 'labels'; choose with --columns" in refusal(run_on(both))
    assert counts(report(run_on(both, flags="--columns labels,bert"))) == CLEAN
    ids = saved({"tokens": WORDS, "bert": filled("LABEL_1", "LABEL_0"), "labels": GOLD})
    assert "'labels' repeats the reference" in refusal(run_on(REFERENCE, ids))


def test_wnut_with_the_reference_in_the_last_column(corpora):
    gold = corpora / "wnut17/emerging.test.annotated"
    rows = (
        path.read_text("utf-8").splitlines()
        for path in (gold, gold.parent / "submissions/uh_ritual")
    )
    with Path("a").open("w", encoding="utf-8", newline="") as file:
        pairs = ((own.split(), other.split()) for own, other in zip(*rows, strict=False))
        cells = ([own[0], other[-1], own[-1]] if own else [] for own, other in pairs)
        csv.writer(file).writerows([["token", "predictions", "labels"], *cells])
    assert counts(report(run(gold, "a"))) == counts(report(run("a"))) == (355, 262, 724)


EXTRAS = [filled(""), filled("", "odd, this", ""), filled("0,91", "0,5"), filled("NN", "VB")]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize("flags", ["", "--columns gold,pred"])
def test_another_column_changes_nothing(extra, delimiter, flags):
    text = table({"token": WORDS, "gold": GOLD, "pred": GUESS, "notes": extra}, delimiter)
    for each in text, re.sub(f"{delimiter}\r", "\r", text), f"Results of run 3\n\n{text}":
        assert counts(report(run_on(each, flags=flags))) == CLEAN


UNKNOWN = ["a", "bert", "Spalte 3", "x1", "final", "tag", "labels", "ner", "result", "notes"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([table, records]), st.booleans())
def test_any_arrangement_gives_the_clean_figure_or_a_refusal(tmp_path_factory, data, saved, alone):
    """Names may say nothing, but none lies."""
    unknown = data.draw(st.permutations(UNKNOWN))
    columns = [
        (data.draw(st.sampled_from(["token", "Words", unknown[0]])), WORDS),
        (data.draw(st.sampled_from(["pred", "y_hat", "System", unknown[1]])), GUESS),
    ]
    if alone or data.draw(st.booleans()):
        columns += [(data.draw(st.sampled_from(["gold", "TrueLabel", unknown[2]])), GOLD)]
    extras = data.draw(st.lists(st.sampled_from([*EXTRAS, OTHER, filled("1", "7")]), max_size=3))
    columns += zip(["c", "d", "e"], extras, strict=False)
    folder = tmp_path_factory.getbasetemp()
    (folder / "gold").write_text(REFERENCE)
    (folder / "guess").write_text(saved(dict(data.draw(st.permutations(columns)))))
    result = run(*[folder / "gold"] * (not alone), folder / "guess")
    assert counts(report(result)) == CLEAN if result.exit_code == 0 else refusal(result)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (["a B-X\nb O", "a O B-X\nb O O"], "could be column 2 or column 3"),
        (["a B-X O B-X"], "column 2 holds tags"),
        (
            ["id,text,label,annotation_id,updated_at,lead_time\n1,a,[],2,x,3\n"] * 2,
            "Label Studio's CSV",
        ),
        (
            ["text,gold,pred\nthe cat,DT NN,DT VB\nit ran off,PRP VB RP,PRP VB IN"],
            "a sentence of tags",
        ),
        (["Ada B-Given name\nKing B-Last name\nleft O"] * 2, "a type may hold a space only if"),
        (["==========\nOne sentence .\n==========\n"] * 2, "Choi's format"),
        (['{"items": {"a": {"1": [2, 3]}}, "segmentation_type": "linear"}'] * 2, "segeval's"),
        (['{"infons": {}, "documents": [{"id": "1", "passages": []}]}'] * 2, "BioC's"),
        (['[{"id": 0, "paragraphs": [{"raw": "a", "sentences": []}]}]'] * 2, "spaCy 2's"),
        (["Gold tags\na B-X\nb O", "System output\na O\nb O"], "'tags' holds tags"),
        (["token,output,response\na,B-X,O"], "could be 'response' or 'output'"),
        (["a B-X", "token,output,response\na,B-X,O"], "'output' repeats the reference"),
        (["a B-X", lines({"ner_tags": ["B-X"], "reply": "[{"})], "'ner_tags' repeats"),
        (["a B-X", lines({"tags": ["B-X"], "result": {"tags": ["O"]}})], "could be 'tags' or"),
        ([lines({"references": GOLD, "predictions": GUESS}) * 2], "a record holds many sentences"),
        (
            [lines({"text": "Mira left", "gold": [], "pred": [[0, 3, "X"], [5, 8, "X"]]})],
            "ends are included",
        ),
        (["bank.n bank.n.1 a", "BANK.N BANK.N.1 a"], "none of these items"),
        (["q1 0 d1 1", "Q1 Q0 d1 1 0.5 run"], "none of these topics"),
        (["start,end,text,label\n0,9,Acme,ORG\n16,19,Bob,PER"] * 2, "each row looks like a span"),
        (["0\t9\tORG\n16\t19\tPER"] * 2, "each row looks like a span"),
        (["doc_id,entity,label\n1,Acme,ORG\n1,Bob,PER"] * 2, "each row looks like a span"),
        (["Bob\tPER\nAcme Corp\tORG\n", "Bob\tPER\nAcme\tORG\n"], "if the rows are spans"),
        ([lines({"token": "a", "gold": "B-X", "pred": "O"})], "a record for each token"),
        (
            [lines({"gold": ["O"], "pred": "failed"}, {"gold": ["O"], "pred": ["O"]})],
            "--skip-damaged",
        ),
        (["a B-PER\nb O", "a b-per\nb o"], "--map per=PER"),
        (["a B-PER\nb O", "a B-LABEL_1\nb O"], "labels are ids"),
        (["token,gold,pred,utt\na,B-X,O,u1\nb,O,O,u1\nc,I-X,O,u2"], "--sentence-column"),
        (
            [lines([["The", "DT"], ["cat", "NN"], ["dog", "NN"]], [["A", "DT"]])] * 2,
            "need the text",
        ),
        (
            [lines({"text": "ab cd", "tokens": ["ab", "cd"], "gold": [[0, 1, "X"]], "pred": []})],
            "'tokens'",
        ),
    ],
)
def test_a_refusal_names_the_true_cause(files, cause):
    assert cause in refusal(run_on(*files))


@pytest.mark.parametrize("header", ["", "token tag fix\n"])
def test_sentences_without_a_span_do_not_show_which_column_is_the_copy(header):
    gold, guess = "a O\n\n" * 60 + "b B-X", header + "a O O\n\n" * 60 + "b O B-X"
    assert "--columns" in refusal(run_on(gold, guess))


def test_a_failed_prediction_beside_its_reference_counts_as_empty():
    text = lines({"gold": ["B-X"], "pred": ["B-X"]}, {"gold": ["B-X"], "pred": "timeout"})
    assert counts(report(run_on(text, flags="--skip-damaged"))) == (1, 0, 1)


def test_an_empty_cell_is_o_if_no_cell_is():
    text = table({"token": WORDS, "gold": GOLD, "pred": GUESS}).replace("hit,O,O", "hit,,")
    assert "--map =O" in refusal(run_on(text))
    for result in run_on(text, flags="--map =O"), run_on(text.replace(",O", ",")):
        assert (counts(report(result)), result.stderr) == (CLEAN, "")


def test_tags_between_spaces_in_a_record():
    joined = {"target": map(" ".join, GOLD), "prediction": map(" ".join, GUESS)}
    assert counts(report(run_on(records(joined)))) == CLEAN


def test_labels_beside_o_make_spans():
    sides = [["per", "per", "O", "loc", "loc"]], [["per", "O", "O", "loc", "loc"]]
    assert roughcut.score(*sides).layers["spans"].counts == (1, 1, 1)
    assert counts(
        report(run_on(*("\n".join(f"w {tag}" for tag in each[0]) for each in sides)))
    ) == (1, 1, 1)
    assert "spans" not in roughcut.score(*sides, scheme="plain").layers


def test_entity_strings_are_no_plain_labels():
    with pytest.raises(roughcut.InputError, match="looks like an entity"):
        roughcut.score([["Ada King", "Lyon"]], [["Lyon", "Ada King"]])


@pytest.mark.parametrize(
    ("own", "other"), [("doc_id", "doc_id"), ("guid", "guid"), ("docId", "id")]
)
def test_records_are_paired_by_any_id(own, other):
    gold = lines({own: "a", "tags": ["B-X", "O"]}, {own: "b", "tags": ["O", "B-X"]})
    guess = lines({other: "b", "tags": ["O", "B-X"]}, {other: "a", "tags": ["B-X", "O"]})
    assert counts(report(run_on(gold, guess))) == (2, 0, 0)


def test_the_sentences_of_one_document_keep_their_order():
    rows = [{"doc_id": doc, "tags": [f"B-{label}"]} for doc, label in ("aX", "aY", "bZ")]
    assert counts(report(run_on(lines(*rows), lines(rows[2], *rows[:2])))) == (3, 0, 0)


def test_a_type_that_is_never_predicted_lowers_the_averages():
    metrics = roughcut.score([["B-PER", "B-LOC", "B-ORG"]], [["B-PER", "O", "O"]]).metrics()
    assert metrics["macro_precision"] == metrics["weighted_precision"] == pytest.approx(1 / 3)


def test_a_parser_that_fails_is_not_ranked_first():
    tree = "(S (NP (N a)) (VP (V b)))\n"
    texts = tree * 10, tree + "(())\n" * 9
    assert counts(report(run_on(*texts)), "brackets") == (3, 0, 27)
    Path("prm").write_text("LABELED 1\n")
    assert counts(report(run_on(*texts, flags="--evalb-params prm")), "brackets") == (3, 0, 0)


@pytest.mark.parametrize(
    "damaged", ['{"spans": [[0, 99, "X"]]}', '{"spans": [[0, 1', '{"spans": 3}']
)
def test_a_damaged_prediction_counts_as_empty(damaged):
    gold = lines({"text": "a", "spans": [[0, 1, "X"]]})
    result = run_on(gold * 3, f"{gold * 2}{damaged}\n", flags="--skip-damaged")
    assert counts(report(result)) == (2, 0, 1)


def numbered(name, numbers):
    rows = sorted(f"{each},w,B-X,O\n" for each in numbers)
    return f"{name},token,gold,pred\n" + "".join(rows)


SPAN_ROWS = "0,0,3,O,PER\n0,0,8,PER,O\n0,14,18,LOC,LOC\n0,23,27,LOC,LOC\n1,5,9,O,O\n"
BY_TOKENS = lines(*[{"ner": [[1, 3, "PER"], [4, 5, "LOC"]]}] * 5)
BY_CHARACTERS = lines(*[{"ner": [[4, 13, "PER"], [19, 23, "LOC"]]}] * 5)
MISREAD = [
    (["doc,start,end,gold,pred\n" + SPAN_ROWS], "looks like a span"),
    (["text,gold,pred\nAda King,PER,PER\nMira,PER,O\nrain,O,O\n"], "looks like a span"),
    (["word,gold,pred\n" + "Ada,PER,PER\nMira,PER,O\n" * 10], "no row is O on both"),
    ([numbered("uid", (f"19_{at}" for at in range(12)))], "out of order"),
    ([numbered("key", (f"s1.t{at}" for at in range(12)))], "order"),
    ([numbered("id", (f"2.{at}" for at in range(12)))], "out of order"),
    ([numbered("start", range(0, 24, 2))], "out of order"),
    (["token,pred,gold\na,B-X,\nb,O,B-X\nc,O,\n"], "is accepted"),
    (["token,pred,gold\na,B-X,\nb,,B-X\nc,,\n"], "is accepted"),
    (["token,tag\na,\nb,B-X\n", "token,tag\na,B-X\nb,O\n"], "is accepted"),
    ([BY_TOKENS, BY_CHARACTERS], "no text shows what they count"),
    (["[CLS] O B-X\na B-X B-X\n"], "padding"),
    (["a B-X B-X\n<pad> O B-X\n"], "padding"),
    (["B-X\nO\n", "a B-X\n</s> B-X\n"], "padding"),
    (["a B-X B-X\nb B-X B"], "cut to a bare B"),
    (["a B-X B-X\n" + "b O O\nc O O\n\n" * 2_100 + "b B-X B"], "cut to a bare B"),
    (["a B-X\nb O\n", "a B-X\nb O\n</s> O\n"], "goes on with '</s>'"),
    (["B-X O\nO\nO O O\nO\n", "B-X O </s>\nO </s>\nO O O </s>\nO </s>\n"], "with '</s>'"),
    ([lines({"tokens": ["a"], "gold": ["O"], "pred": ["O", "</s>"]})], "or </s>"),
    (["Ada/B-PER left/O\nHe/O came/O\n", "Ada/O left/O\nHe/O came/O\n"], "word/TAG"),
    (["The_DT dog_NN ran_VBD ._.\nHe_PRP came_VBD\n"] * 2, "word/TAG"),
    (['{"gold": {"0": "B-X", "1": "O"}, "pred": {"0": "O", "1": "O"}}'], "a record for each token"),
    (["text,gold,pred\na b,B-X O,B-X O\nc d,B-X O,\n"], "'pred' is empty"),
    (["token,label\na,X\nb,Y\n", "token,label\na,\nb,\n"], "the tag is empty"),
    (["a B-X\nb O", "a B\nb O"], "only one side's spans have types"),
    (["a X X\n\nb X O\n\n" * 5], "as many sentences as tokens"),
    (["a B-Disease B-ENT\nb O O\n" * 10], "no label in common"),
    (["a O\nb B-X\nc O\nd O\ne O", "a O\nc O\nb B-X\nd O\ne O"], "words have moved"),
    (["a O\nB B-X\nC O\nd O\ne O", "a O\nc O\nb B-X\nd O\ne O"], "words have moved"),
    (
        ["I O\nsee O\nA B-X\n\nI O\nsee O\nB O", "i O\nsee O\nb O\n\ni O\nsee O\na B-X"],
        "fits better",
    ),
    (["A B-X\nran O\n\nB O\nran O", "B O\nran O\n\nC B-X\nran O"], "fits better"),
    (["in O\nNew B-X\nYork-based I-X", "in O\nNewYork B-X\n-based O"], "divided in another way"),
    (["राम B-X\nगया O\nथा O", "सीता O\nआयी B-X\nहै O"], "most words differ"),
    ([lines({"text": "a", "gold": None, "pred": [[0, 1, "X"]]})], "may be unannotated"),
    (['sentence,gold,pred\na b c,"O,O,B-X","O,O,O"\n'], "a sentence of tags"),
    (
        ["text,gold,pred\nAda left Oslo,PER: Ada; LOC: Oslo,PER: Ada\n"],
        "looks like entities; list",
    ),
]


@pytest.mark.parametrize(("contents", "cause"), MISREAD, ids=[each[1] for each in MISREAD])
def test_what_would_give_a_wrong_figure_is_refused(contents, cause):
    assert cause in refusal(run_on(*contents))


@pytest.mark.parametrize(
    ("contents", "flags", "expected"),
    [
        (["start,end,gold,pred\n0,3,X,X\n4,8,X,X\n9,13,O,O\n14,18,Y,O\n"], "", (1, 0, 1)),
        ([numbered("uid", (f"19_{at:02}" for at in range(12)))], "", (0, 0, 12)),
        (["token,pred,gold\na,B-X,\nb,O,B-X\nc,O,\n"], "--map =O", (0, 1, 1)),
        (["token,tag\na,B-X\nb,O\n", "token,tag\na,\nb,B-X\n"], "", (0, 1, 1)),
        ([BY_TOKENS, BY_CHARACTERS], "--offsets code-points", (0, 10, 10)),
        (["a B-X B-X 0.89\nb O O 0.88\nc O O 0.87\n"], "", (1, 0, 0)),
        (["a B-X B-X\nb B-X B"], "--collapse", (2, 0, 0)),
        (["a B-Disease B-ENT\nb O O\n" * 10], "--map ENT=Disease", (10, 0, 0)),
        (["a B-Disease B-ENT\nb O O\n" * 10], "--map ENT=ENT", (0, 10, 10)),
        (["text,gpt,gold\nAda,{'PER': ['Ada']},{'PER': ['Ada']}\n"], "", (1, 0, 0)),
    ],
)
def test_the_sound_neighbours_of_those_are_scored(contents, flags, expected):
    assert counts(report(run_on(*contents, flags=flags))) == expected


def test_no_figure_rests_on_a_length_that_no_record_gives():
    record = {"gold": [[0, 2, "X"]], "pred": [[0, 2, "X"], [5, 9, "X"]]}
    bare, measured = (report(run_on(lines(record | each))) for each in ({}, {"length": 50}))
    assert counts(bare) == counts(measured) == (1, 1, 0)
    assert measured.keys() - bare.keys() >= {"errors", "segmentation"}
    assert "unlike the first record" in refusal(run_on(lines(record | {"length": 50}, record)))


@settings(max_examples=60, derandomize=True)
@given(
    st.permutations(range(4)),
    st.sampled_from(
        [str, str.upper, lambda word: word[:3], lambda word: word.replace("met", "<unk>")]
    ),
)
def test_rewritten_sentences_are_scored_only_in_their_order(order, rewrite):
    names = ["Mira", "Oslo", "Lyon", "Bonn"]

    def saved(order, rewrite):
        rows = (f"We O\n{rewrite('met')} O\n{rewrite(names[at])} B-T{at}\n" for at in order)
        return "\n".join(rows)

    result = run_on(saved(range(4), str), saved(order, rewrite))
    if order == sorted(order):
        assert counts(report(result)) == (4, 0, 0)
    else:
        assert "out of step" in refusal(result)


def test_a_model_s_start_and_end_tokens_are_no_part_of_its_answer():
    rows = {"target": "B-X O", "pred": "<pad> B-X O</s>"}, {"target": "O", "pred": "B-X</s>"}
    assert counts(report(run_on(lines(*rows)))) == (1, 1, 0)


def test_label_studio_leaves_the_cell_of_a_task_without_spans_empty():
    cell = '"[{""start"": 0, ""end"": 3, ""labels"": [""PER""]}]"'
    saved = "annotator,id,label,text\n1,1,{},Bob came\n1,2,{},Ada left\n1,3,{},Eve ran\n".format
    assert counts(report(run_on(saved("", cell, cell), saved(cell, "", cell)))) == (1, 1, 1)
