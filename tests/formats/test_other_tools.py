"""Files of shared tasks and annotation tools: read as their own tools read them, or named."""

import json
import re
from pathlib import Path

import pytest

from score_runs import EXAMPLES, counts, refusal, report, run, run_on, warning_kinds

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def save(**files):
    for name, text in files.items():
        path = Path(name.replace("__", "/").replace("_", "."))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())


def disrpt(marked, mark="BeginSeg=Yes", other="_", head="_"):
    rows = (
        f"{n}\tw{n}\t_\t_\t_\t_\t{head}\t_\t_\t{mark if n in marked else other}\n"
        for n in range(1, 8)
    )
    return "# newdoc id = d1\n" + "".join(rows)


@pytest.mark.parametrize(
    "marks", [("BeginSeg=Yes", "_"), ("Seg=B-seg", "Seg=O"), ("A=b|Seg=B-Seg|C=d", "SpaceAfter=No")]
)
def test_discourse_segments(marks):
    found = report(run_on(disrpt({1, 3, 6}, *marks), disrpt({1}, *marks)))
    assert (found["segmentation"]["minerr"], counts(found)) == (4, (0, 1, 3))
    assert counts(found, "boundaries") == (1, 0, 2)
    assert counts(report(run_on(disrpt({1, 3}, *marks), disrpt(()))), "boundaries") == (0, 0, 2)


def test_a_treebank_says_how_to_score_its_discourse_segments():
    # The parser's second sentence starts inside a segment, and has a multiword token.
    gold = disrpt({1, 3, 6}, head="0").replace("4\tw4", "\n1-2\tw4w5" + "\t_" * 8 + "\n1\tw4")
    gold = re.sub(r"(?m)^([567])\t", lambda row: f"{int(row[1]) - 3}\t", gold)
    save(a_conllu=gold, b_tok=disrpt({1}))
    assert "--format disrpt" in run("a.conllu", "a.conllu").stderr
    assert report(run("a.conllu", "b.tok", "--format", "disrpt"))["segmentation"]["minerr"] == 4


def test_discourse_connectives():
    gold = disrpt({2}, "Seg=B-Conn").replace("w3" + "\t_" * 8, "w3" + "\t_" * 7 + "\tSeg=I-Conn")
    assert counts(report(run_on(gold, gold))) == (1, 0, 0)
    assert counts(report(run_on(gold, disrpt({2}, "Conn=B-conn", "Conn=O")))) == (0, 1, 1)


def test_discourse_predictions_that_do_not_fit():
    gold = disrpt({1})
    assert "out of step" in refusal(run_on(gold, gold.partition("7\t")[0]))
    message = refusal(run_on(gold, gold.replace("\tw", "\tx")))
    assert "most words differ" in message
    assert "--align" not in message
    assert "b:2: 'B-EDU' is no mark" in refusal(run_on(gold, disrpt({1}, "B-EDU")))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("#FORMAT=WebAnno TSV 3.3\n#T_SP=x|value\n\n#Text=a\n1-1\t0-1\ta\t_\n", "WebAnno TSV"),
        ('<?xml version="1.0"?>\n<corpus/>\n', "XML other than TimeML"),
        ("<doc>\n<s>a</s>\n</doc>\n", "XML other than TimeML"),
        ('<doc id="1">a</doc>', "XML other than TimeML"),
        ("# global.columns = ID FORM PARSEME:MWE\n1\ta\t*\n", "PARSEME's .cupt"),
        ("12|t|A title\n12|a|Text\n", "PubTator"),
        ("S a b\nA 0 1|||R|||c|||REQUIRED|||-NONE-|||0\n", "M2, for grammatical errors"),
    ],
)
def test_what_is_known_and_not_read_is_named(text, name):
    assert refusal(run_on(text, text)).startswith(f"a:1: this is {name}, which is not read")
    assert refusal(run_on("a B-X", text)).startswith(f"b:1: this is {name}")


def test_tokens_that_look_like_xml_are_tokens():
    text = "<b> O\na B-X\n</b> O\n"
    assert counts(report(run_on(text, text))) == (1, 0, 0)


def test_a_wrong_guess_is_named():
    save(a_conllu="a B-X B-X\n")
    assert refusal(run("a.conllu", "a.conllu")).endswith("[guessed: conllu (--format)]")
    assert counts(report(run("a.conllu", "--format", "conll"))) == (1, 0, 0)
    titled = "My export\n" + (EXAMPLES / "stances.tsv").read_text()
    assert re.match(r"a:1: .*aurc \(--format\)", refusal(run_on(titled, flags="--annotator 1")))


@pytest.mark.parametrize("records", [1, 3])
@pytest.mark.parametrize("first", ["```json", "# exported", "// exported"])
def test_a_fence_or_comment_before_json(first, records):
    text = f"{first}\n" + '{"tags": ["B-X", "O"]}\n' * records
    refused = refusal(run_on(text, text))
    assert refused.startswith("a:1: not valid JSON: a Markdown fence or a comment")
    assert "--skip-damaged" not in refused


@pytest.mark.parametrize(
    "judged", ["1 4.5 d2 1\n1 4.5 d3 1", "1 x d2 1\n\n1 7 doc 1", "1 0 d2 1\n1 0 7 1"]
)
def test_judgements_whatever_their_second_column(judged):
    found = report(run_on(judged, "1 Q0 d2 1 0.5 run\n1 Q0 d9 2 0.4 run"))
    assert counts(found, "documents") == (1, 1, 1)


NAACL = "0001 1 1 S\n0001 2 2 P\n0001 3 3\n0003 1 2 S 0.9\n"
LINES = "0-0 1p1 2-2\n\n0-1\n"
NUMBERED = "1\t0-0 1p1 2-2\n2\t\n3\t0-1\n"


@pytest.mark.parametrize("reference", [NAACL, LINES, NUMBERED])
@pytest.mark.parametrize(
    "prediction",
    ["3 1 2\n1 1 1 0.5\n1 2 2\n2 1 1\n", "0-0 1-1\n0-0\n0-1\n", "1\t0-0 1-1\n2\t0-0\n3\t0-1\n"],
)
def test_word_links_in_any_layout(reference, prediction):
    links = report(run_on(reference, prediction))["layers"]["links"]
    assert (links["precision"], links["recall"]) == (3 / 4, 2 / 3)


def test_naacl_links_that_stop_early_or_link_to_nothing():
    result = run_on(NAACL, "0001 1 1 S\n0001 0 2 S\n")
    assert counts(report(result), "links") == (1, 1, 2)
    assert warning_kinds(result) == ["missing-sentence", "null-links"]
    assert "b:2: the prediction goes on" in refusal(run_on(NAACL, "0001 1 1 S\n0004 1 1 S\n"))


@pytest.mark.parametrize("ids", [("a.n a.n.1", "a.n a.n.2"), ("d000.s000.t000", "d000.s000.t001")])
def test_an_instance_with_no_sense_is_unanswered(ids):
    result = run_on("{} x\n{} y\n".format(*ids), "{} x\n{}\n".format(*ids))
    assert (counts(report(result), "senses"), warning_kinds(result)[0]) == ((1, 0, 1), "no-sense")


SPANS = "T1\tX 0 3\tred\nT2\tY 4 8\tcars\n"


@pytest.mark.parametrize(
    ("layer", "one", "other"),
    [
        ("normalisations", "N1\tReference Annotation:T1 Referent:W:5", "N1\tReference T1 W:5\tred"),
        ("normalisations", "N1\tReference Referent:W:5 Annotation:T1", "N1\tReference T1 W:5"),
        ("attributes", "A1\tNeg T1\t0.93", "A1\tNeg T1"),
        ("attributes", "A1\tStance T1 For\tsure", "A1\tStance T1 For"),
        ("links", "R1\tOf Arg1:T1 Arg2:T2\t0.5", "R1\tOf\tArg1:T1\tArg2:T2"),
        ("roles", "E1\tX:T1 Theme:T2\tscore:0.5", "E1\tX:T1\tTheme:T2"),
        ("attributes", "T3\tZ 4 7\tcar\t0.9\nA1\tNeg T3", "T3\tZ 4 7\tcar\nA1\tNeg T3"),
        ("attributes", "T3\tZ 3 3\t\nA1\tNeg T3", "T9\tZ 3 3\nA1\tNeg T9"),
    ],
)
def test_brat_lines_that_mean_the_same(layer, one, other):
    save(a_txt="red cars", a_ann=SPANS + one, b_ann=SPANS + other)
    found = report(run("a.ann", "b.ann"))
    assert (counts(found, layer), counts(found)[1:]) == ((1, 0, 0), (0, 0))


@pytest.mark.parametrize("flags", [[], ["--match", "overlap"]])
def test_a_span_of_no_width_counts(flags):
    save(a_txt="red cars", a_ann=SPANS + "T3\tZ 3 3\t\nT4\tZ 8 8\t", b_ann=SPANS + "T3\tZ 8 8\t")
    assert counts(report(run("a.ann", "b.ann", *flags))) == (3, 0, 1)
    assert "cannot place a span of no width" in refusal(run("a.ann", "b.ann", "--align"))


@pytest.mark.parametrize("guess", ["T1\tX 1 4\tred", "T1\tX 0 3\tred", "T1\tX 1 4", "T1\tX 0 3"])
def test_brat_counts_a_byte_order_mark_and_other_tools_do_not(guess):
    save(a_txt="\ufeffred cars", a_ann="T1\tX 1 4\tred\nT2\tY 5 9\tcars", b_ann=guess)
    assert counts(report(run("a.ann", "b.ann"))) == (1, 0, 1)


@pytest.mark.parametrize("inputs", [("g", "p"), ("g/x.a2", "p/x.a2"), ("g/x.txt", "p/x.a2")])
def test_events_over_the_given_entities(inputs):
    event = "T3\tBinding 2 7\tbinds\nE1\tBinding:T3 Theme:T{}\n"
    save(g__x_txt="A binds B", g__x_a1="T1\tProtein 0 1\tA\nT2\tProtein 8 9\tB\n")
    save(g__x_a2=event.format(1), p__x_a2=event.format(2))
    assert counts(report(run(*inputs)), "roles") == (0, 1, 1)


@pytest.mark.parametrize("ending", ["a2", "ann"])
@pytest.mark.parametrize("repeats", [False, True])
def test_the_given_entities_earn_nothing(ending, repeats):
    given, event = "T1\tProtein 0 1\tA\n", "T3\tBinding 2 7\tbinds\nE1\tBinding:T3 Theme:T1\n"
    save(g__x_txt="A binds B", g__x_a1=given, **{f"g__x_{ending}": given * repeats + event})
    for guess, found in ("", (0, 0, 1)), (event, (1, 0, 0)):
        save(**{f"p__x_{ending}": given * repeats + guess})
        assert counts(report(run("g", "p"))) == counts(report(run("g", "p")), "roles") == found
    save(p__x_a1="T1\tProtein 8 9\tB\n")
    assert "not the entities that are given" in refusal(run("g", "p"))


def result_of(*spans):
    values = ({"start": start, "end": end, "labels": [label]} for start, end, label in spans)
    return {"result": [{"type": "labels", "value": value} for value in values]}


def task(annotations, predictions=()):
    record = {"id": 1, "data": {"body": "Ada left Lyon"}, "annotations": annotations}
    return json.dumps([record | {"predictions": list(predictions)}], indent=1)


def test_label_studio():
    gold, guess = result_of((0, 3, "PER"), (9, 13, "LOC")), result_of((0, 3, "PER"))
    assert counts(report(run_on(task([gold]), task([guess])))) == (1, 0, 1)
    assert counts(report(run_on(task([gold], [guess])))) == (1, 0, 1)
    assert counts(report(run_on(task([gold]), '{"spans": [[9, 13, "LOC"]]}'))) == (1, 0, 1)
    assert "A file scored alone needs both" in refusal(run_on(task([gold])))
    shortest = json.dumps([{"text": "Ada left Lyon", "label": [gold["result"][0]["value"]]}])
    assert counts(report(run_on(task([gold]), shortest))) == (1, 0, 1)

    gold["result"].append({"type": "relation", "from_id": "a", "to_id": "b"})
    assert "annotators' spans differ" in refusal(run_on(task([gold, guess]), task([guess])))
    cancelled, truth = guess | {"was_cancelled": True}, gold | {"ground_truth": True}
    for annotations in [cancelled, gold, gold], [guess, truth]:
        result = run_on(task(annotations), task([guess]))
        assert (counts(report(result)), warning_kinds(result)) == ((1, 0, 1), ["unscored-results"])


def records(*extras):
    record = {"text": "Ada", "spans": [{"start": 0, "end": 3, "label": "PER"}]}
    return "".join(json.dumps(record | extra) + "\n" for extra in extras)


def test_what_prodigy_rejects_is_not_gold():
    judged = records({"answer": "accept"}, {"answer": "reject"}, {"answer": "ignore"})
    result = run_on(judged, records({}, {"spans": []}, {}))
    assert (counts(report(result)), warning_kinds(result)) == ((1, 0, 0), ["declined-records"])
    assert counts(report(run_on(records({}, {}, {}), judged))) == (1, 0, 2)
    assert "every record's answer" in refusal(run_on(records({"answer": "reject"}), records({})))


def test_empty_predictions_beside_spans():
    assert counts(report(run_on(records({}), records({"predictions": []})))) == (0, 0, 1)


def test_skipping_is_not_advised_before_any_record_has_been_read():
    unknown = '{"text": "Ada", "spans": [{"start": 0, "end": 3, "kind": "PER"}]}\n' * 2
    assert "--skip-damaged" not in refusal(run_on(unknown, unknown))


def test_doccano_relations_are_not_dropped_in_silence():
    text = records({"relations": [{"from_id": 1, "to_id": 1, "type": "self"}]})
    assert warning_kinds(run_on(text, records({"relations": []}))) == ["unscored-relations"]


@pytest.mark.parametrize(
    ("token", "words"), [("ins", "in das"), ("zum", "zu dem"), ("au", "à le"), ("del", "de el")]
)
def test_a_treebank_that_lacks_a_multiword_line(token, words):
    forms = enumerate(["Wir", "gehen", *words.split(), "Kino"], 1)
    rows = [f"{n}\t{form}\t_\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, form in forms]
    gold = [*rows[:2], f"3-4\t{token}" + "\t_" * 8 + "\n", *rows[2:]]
    for sides in (gold, rows), (rows, gold):
        found = report(run_on(*map("".join, sides), flags="--align"))
        assert counts(found, "words") == counts(found, "las") == (5, 0, 0)


def test_spmrl_features_and_a_comment_among_the_parameters():
    save(prm="LABELED 1 # comment\nDELETE_LABEL #\n")
    gold = "(S (NP##case=nom## (N##lem=a|n=s## a)) (V b) (# #))"
    result = run_on(gold, "(S (NP (N a)) (V b) (# #))", flags="--evalb-params prm")
    found = report(result)
    assert counts(found, "brackets") == counts(found, "tags") == (2, 0, 0)
    assert warning_kinds(result) == ["label-features"]
