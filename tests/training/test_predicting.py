"""What `predict` reads and writes: its words are the input's, and `score` reads it back."""

import json
from pathlib import Path

import pytest
from planted import QUICK, WRITERS, conll, in_characters, refusal, run, sentences, tags

import roughcut
from roughcut.core.spans import Span
from roughcut.measures.labelling import normalised
from roughcut.training import load, predict, train

ROWS = sentences(7, 5)

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def table(line, header="", gap="\n", rows=ROWS):
    blocks = (
        "".join(
            line.format(word=word, tag=tag, n=n, id=f"s{number}") + "\n"
            for n, (word, tag) in enumerate(zip(row[0], tags(*row), strict=True), 1)
        )
        for number, row in enumerate(rows)
    )
    return header + "\n" * bool(header) + gap.join(blocks)


def lines_of(records):
    return "".join(json.dumps(each) + "\n" for each in records)


def read(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def f1(*arguments):
    return json.loads(run("score", *arguments, "--json").stdout)["layers"]["spans"]["f1"]


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (table("{word}"), []),
        (table("{n}\t{word}"), []),
        (table("{n} {word}"), []),
        (table("{n}\t{word}\t_\t_"), []),
        (table("{id}\t{n}\t{word}\tNN"), []),
        (table("{word} NN"), ["--format", "conll"]),
        (table("{n}\t{word}", "id\tword"), []),
        (table("{n}\t{word}\t{tag}"), []),
    ],
)
def test_columns_need_no_tags(content, flags, label_model):
    Path("words").write_text(content)
    run("predict", label_model, "words", "-o", "predicted", *flags)
    assert Path("predicted").read_text() == table("{word}\t{tag}") + "\n"


def test_past_the_sentences_that_are_surveyed(label_model):
    rows = sentences(3, 120)
    for line in ("{n}\t{word}", "{n}\t{word}\t{tag}"):
        Path("words").write_text(table(line, rows=rows))
        run("predict", label_model, "words", "-o", "predicted")
        assert Path("predicted").read_text() == table("{word}\t{tag}", rows=rows) + "\n"


@pytest.mark.parametrize("is_labelled", [True, False])
@pytest.mark.parametrize(
    ("line", "header", "gap", "flags"),
    [
        ("{word},{tag}", "", "\n", "--delimiter ,"),
        ("x{n} {word} {tag}", "", "\n", "--token-column 2"),
        ("x{n} {word} {tag}", "", "\n", "--token-column 2 --columns 3,3"),
        ("{id};{word};{tag}", "", "", "--delimiter ; --sentence-column 1 --token-column 2"),
        ("{id}\t{word}\t{tag}", "", "", "--delimiter tab --sentence-column 1"),
        ("{word},{id},{tag}", "w,s,t", "", "--delimiter , --sentence-column s --token-column w"),
        ("{word} {tag}", "w mine", "\n", "--columns mine,yours"),
        ("{word} {tag}", "w t", "\n", "--header"),
    ],
)
def test_score_reads_it_back_with_the_same_flags(
    line, header, gap, flags, is_labelled, label_model
):
    Path("gold").write_text(table(line, header, gap))
    bare = line[: -len(",{tag}")], header[: max(0, header.rfind(" "), header.rfind(","))]
    Path("words").write_text(table(*bare, gap))
    run("predict", label_model, "gold" if is_labelled else "words", "-o", "out", *flags.split())
    assert f1("gold", "out", *flags.split()) == 1


def test_words_that_hold_the_delimiter_are_quoted(label_model):
    Path("gold").write_text('should,B-claim\nban,I-claim\n",",O\n"""",O\n"so so",O\n')
    run("predict", label_model, "gold", "-o", "out", "--delimiter", ",")
    assert [line.rpartition(",")[0] for line in Path("out").read_text().splitlines()[2:5]] == [
        '","',
        '""""',
        "so so",
    ]


@pytest.mark.parametrize("name", ["tags", "text"])
def test_records_keep_their_ids(name, label_model):
    WRITERS[name](Path("gold"), ROWS)
    unit = "text" if name == "text" else "tokens"
    Path("words").write_text(lines_of({"id": r["id"], unit: r[unit]} for r in read("gold")[::-1]))
    for corpus, ids in [("gold", [0, 1, 2, 3, 4]), ("words", [4, 3, 2, 1, 0])]:
        run("predict", label_model, corpus, "-o", "out")
        assert [each["id"] for each in read("out")] == ids
        assert f1("gold", "out") == 1


@pytest.mark.parametrize("write", [lines_of, json.dumps])
def test_lists_of_words(write, label_model):
    Path("words").write_text(write([words for words, _ in ROWS]))
    run("predict", label_model, "words", "-o", "out")
    assert read("out") == [{"tokens": row[0], "tags": tags(*row)} for row in ROWS]


def test_offsets_are_written_as_they_are_read(label_model):
    Path("gold").write_text(lines_of([{"text": "😀 so should ban", "spans": [[6, 16, "claim"]]}]))
    run("predict", label_model, "gold", "-o", "out", "--offsets", "utf-16")
    assert read("out")[0]["spans"][-1] == {"start": 6, "end": 16, "label": "claim"}


def test_plain_text(label_model):
    Path("a.txt").write_text("\n\n".join(in_characters(*row)[0] for row in ROWS))
    WRITERS["text"](Path("gold.jsonl"), ROWS)
    conll(Path("gold.conll"), ROWS)
    for ending in ("jsonl", "conll"):
        run("predict", label_model, "a.txt", "-o", f"out.{ending}")
        assert f1(f"gold.{ending}", f"out.{ending}") == 1
    Path("one.txt").write_text("so should ban\n")
    run("predict", label_model, "one.txt", "-o", "one.ann")
    assert Path("one.ann").read_text() == "T1\tclaim 3 13\tshould ban\n"
    assert "is an input" in refusal("predict", label_model, "one.txt", "-o", "one.ann")


def test_a_folder_of_texts_gets_brat_files(label_model):
    for name in ("gold", "texts"):
        WRITERS["brat"](Path(name), ROWS)
    for path in Path("texts").rglob("*.ann"):
        path.unlink()
    run("predict", label_model, "texts", "-o", "out")
    assert f1("gold", "out") == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "there are no words"),
        ("should ban\nbecause late\n", "give --format text or --format conll"),
        ("1\tshould ban\n2\tbecause late\n", "each line must hold one token"),
        ("1,should\n2,ban\n", "see --delimiter"),
        ("B-X\nO\n", "there are no words"),
        ("1\n2\n", "there are no words"),
        ('{"id": 1, "body": "so"}', "a record needs 'text'"),
    ],
)
def test_what_has_no_clear_words_is_refused(content, message, label_model):
    Path("corpus").write_text(content)
    assert message in refusal("predict", label_model, "corpus", "-o", "out")
    assert not Path("out").exists()


def test_a_gap_is_labelled_only_on_request():
    votes, spans = [Span(0, 5, "X")], [Span(0, 2, "any"), Span(3, 5, "any")]
    assert normalised(votes, spans, 5) == [Span(0, 2, "X"), Span(3, 5, "X")]
    assert normalised(votes, spans, 5, label_gaps=True)[1] == Span(2, 3, "X")


@pytest.mark.parametrize("name", ["conll", "brat"])
@pytest.mark.parametrize("model", ["span_model", "label_model"])
def test_probabilities_give_the_range_of_performance(name, model, request):
    WRITERS[name](Path("test"), ROWS)
    run("predict", request.getfixturevalue(model), "test", "--probabilities", "-o", "out.jsonl")
    chances = [each for record in read("out.jsonl") for each in record["prediction"]]
    assert len(chances) == sum(len(words) for words, _ in ROWS)
    assert [sum(each.values()) for each in chances] == pytest.approx([1] * len(chances), abs=1e-4)

    def extremes(*flags):
        return json.loads(run("score", "out.jsonl", *flags, "--json").stdout)["potential"]["f1"]

    assert extremes("--top-k", 1) == [1, 1]
    worst, best = extremes("--top-k", 2)
    assert worst < best == 1


def test_a_declined_record_is_predicted_but_has_no_reference(label_model):
    records = [
        {"text": "should ban", "spans": [[0, 10, "claim"]], "answer": "accept"},
        {"text": "because late", "spans": [], "answer": "ignore"},
    ]
    assert len(predict(label_model, records)) == 2
    [kept] = predict(label_model, records, probabilities=True)
    assert kept["reference"] == ["B-claim", "I-claim"]


def test_from_python(folder):
    records = [{"tokens": row[0], "tags": tags(*row)} for row in sentences(0, 60)]
    quick = {
        flag[2:].replace("-", "_"): each for flag, each in zip(QUICK[::2], QUICK[1::2], strict=True)
    }
    quick["encoder"] = folder / "encoder"
    spans = train(records, **quick)
    model = train([folder / "train.cdcp", records], "model", spans=spans, **quick)
    assert roughcut.score(records, predict(model, records)).metrics()["f1"] == 1
    assert predict(load("model"), ["so should ban", ["because", "late"]]) == [
        {"text": "so should ban", "spans": [{"start": 3, "end": 13, "label": "claim"}]},
        {"tokens": ["because", "late"], "tags": ["B-premise", "I-premise"]},
    ]
    with pytest.raises(roughcut.InputError, match="epochs: expected `int` >= 1"):
        train(records, epochs=0)
    with pytest.raises(TypeError, match="no keyword 'epoch'"):
        train(records, epoch=1)
