"""`roughcut train`, `predict` and `score`, end to end."""

import json
import re
import shutil
from functools import partial
from pathlib import Path

import pytest
import safetensors.torch
import torch
from planted import PIECES, WRITERS, build_encoder, conll, refusal, run, scored, sentences

from roughcut.training import api, fitting
from roughcut.training.encoders import pretrained

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def f1(report, layer="spans"):
    return report["layers"][layer]["f1"]


def weights(path):
    return safetensors.torch.load_file(path)


@pytest.mark.parametrize("name", WRITERS)
def test_the_pattern_is_found_in_every_format_even_past_the_window(name, label_model):
    WRITERS[name](Path("test"), sentences(7, 6) + sentences(8, 1, segments=80))
    report = scored(label_model, "test", "predicted")
    assert (f1(report), report["passages"], report["warnings"]) == (1, 7, [])
    assert report.get("tags", {"accuracy": 1})["accuracy"] == 1


@pytest.mark.parametrize("name", ["tags", "text", "brat", "aurc"])
def test_the_pattern_is_learnt_from_every_format(name, train):
    WRITERS[name](Path("corpus"), sentences(0, 4, segments=70))
    WRITERS[name](Path("dev"), sentences(1, 5))
    run(*train, "corpus", "--dev", "dev", "--labels", "-o", "model")
    assert f1(scored("model", "dev", "predicted")) == 1


@pytest.mark.parametrize("crf", [[], ["--crf"]])
def test_only_bio_tags_tell_neighbours_apart(crf, train, folder):
    corpus = folder / "train.conll"
    run(*train, corpus, *crf, "--tags", "binary", "-o", "binary")
    run(*train, corpus, *crf, "--expected-minerr", 1, "-o", "bio")
    binary, bio = (scored(model, corpus, "predicted", "--collapse") for model in ("binary", "bio"))
    assert f1(binary, "tokens") == f1(bio, "tokens") == f1(bio) == 1
    assert f1(binary) < 0.6


def test_the_papers_term_moves_the_loss_and_no_gradient_but_ours_does(train, folder, monkeypatch):
    corpus, steps = folder / "train.conll", []
    run(*train, corpus, "--tags", "binary", "-o", "merging")

    def watched(model, *others, loss_of=fitting.loss_of):
        loss = loss_of(model, *others)
        steps.append((loss.item(), torch.autograd.grad(loss, model.head.weight, retain_graph=True)))
        return loss

    def trained(*flags):
        steps.clear()
        run(*train, corpus, "--epochs", 1, "--spans", "merging", *flags, "-o", "model")
        losses, gradients = zip(*steps, strict=True)
        return sum(losses), gradients, weights("model")

    monkeypatch.setattr(fitting, "loss_of", watched)
    plain, minerr, minerrc = trained(), trained("--term", "minerr"), trained("--term", "minerrc")
    assert plain[0] < minerr[0] <= minerrc[0]
    for other in (minerr, minerrc):
        torch.testing.assert_close(other[1:], plain[1:], atol=0, rtol=0)
    assert not torch.allclose(trained("--expected-minerr", 1)[1][0][0], plain[1][0][0])


def test_step_2_is_what_normalise_to_scores(train, folder):
    corpus = folder / "train.conll"
    run(*train, corpus, "--tags", "binary", "-o", "spans")
    run(*train, corpus, "--epochs", 1, "--labels", "-o", "alone")
    run(*train, corpus, "--epochs", 1, "--spans", "spans", "-o", "both")
    run("predict", "spans", corpus, "-o", "spans.conll")
    expected = scored("alone", corpus, "alone.conll", "--normalise-to", "spans.conll")
    run("predict", "both", corpus, "-o", "both.conll", "--label-gaps")
    found = json.loads(run("score", corpus, "both.conll", "--json").stdout)
    assert found["layers"] == expected["layers"]
    assert found["errors"]["segmentation"] > 0


def test_a_seed_fixes_the_model(train, folder):
    for name, seed in [("first", 1), ("again", 1), ("other", 2)]:
        run(*train, folder / "train.conll", "--epochs", 1, "--seed", seed, "-o", name)
    assert Path("first").read_bytes() == Path("again").read_bytes()
    assert not weights("first")["head.weight"].equal(weights("other")["head.weight"])


def test_the_best_epoch_on_development_data_is_kept(train, folder, monkeypatch):
    scores, heads = iter([0.2, 0.9, 0.5]), []

    def predict(model, *_):
        heads.append(model.head.weight.detach().clone())
        return []

    monkeypatch.setattr(fitting.Tagger, "predict", predict)
    monkeypatch.setattr(
        fitting, "figures", lambda *_, **__: dict.fromkeys(["token_f1", "span_f1"], next(scores))
    )
    result = run(*train, folder / "train.conll", "--epochs", 3, "-o", "model")
    assert [weights("model")["head.weight"].equal(head) for head in heads] == [False, True, False]
    assert result.stdout == ""
    assert "epoch 3 of 3: loss" in result.stderr
    assert "the model of epoch 2" in result.stderr


@pytest.mark.parametrize("stopped", ["roughcut.training.fitting.loss_of", "pathlib.Path.replace"])
def test_an_interruption_leaves_the_earlier_model_whole(
    stopped, train, folder, span_model, monkeypatch
):
    def interrupt(*_):
        raise KeyboardInterrupt

    shutil.copy(span_model, "model")
    monkeypatch.setattr(stopped, interrupt)
    run(*train, folder / "train.conll", "--epochs", 1, "-o", "model", status=130)
    assert list(Path().iterdir()) == [Path("model")]
    assert Path("model").read_bytes() == span_model.read_bytes()


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        ("roberta", {}),
        ("distilbert", {"hidden_dim": 16}),
        ("t5", {"d_ff": 16, "d_kv": 8}),
        ("longt5", {"d_ff": 16, "d_kv": 8, "local_radius": 4}),
        ("bart", {"encoder_ffn_dim": 16, "decoder_ffn_dim": 16, "decoder_layers": 1}),
        ("xlm", {"pad_index": 0}),
    ],
)
def test_other_encoders_train_and_are_not_needed_to_predict(kind, sizes, train, folder):
    build_encoder(Path("other"), kind, **sizes)
    conll(Path("test"), sentences(8, 1, segments=80))
    for dropout in (0, 0.5):
        encoder, pieces = pretrained("other", dropout)[0].train(), torch.tensor([[2, 7, 8, 3]])
        first, second = (encoder(input_ids=pieces)[0] for _ in range(2))
        assert first.equal(second) == (dropout == 0)
    run(*train, folder / "train.conll", "--encoder", "other", "--epochs", 4, "-o", "model")
    shutil.rmtree("other")
    assert not [name for name in weights("model") if "decoder" in name]
    assert f1(scored("model", "test", "predicted", "--collapse")) > 0.9


def test_links_in_labels_are_not_learnt_unasked(train):
    Path("corpus").write_text("should B-Claim:For\nlate B-Premise:-6:Support\n\n" * 4)
    command = [*train, "corpus", "--labels", "--epochs", 1, "-o", "model"]
    assert "--cut-at : keeps the class" in refusal(*command)
    run(*command, "--cut-at", ":")
    assert len(weights("model")["head.bias"]) == 5


def test_plain_labels_a_column_and_a_header(train):
    rows = "".join(f"{word} {word[0]}{word[0]} x\n" for word in PIECES[-6:])
    Path("corpus").write_text("word label other\n" + "\n".join([rows] * 60))
    reading = ["corpus", "--header", "--columns", "2,-1"]
    run(*train, *reading, "--labels", "--tags", "binary", "-o", "model")
    run("predict", "model", *reading, "-o", "predicted")
    report = run("score", *reading, "predicted", "--json")
    assert json.loads(report.stdout)["tags"]["accuracy"] == 1


def test_odd_and_unannotated_texts_are_predicted(label_model):
    texts = [
        "",
        " \n",
        "\u200b [SEP] 汉字 e\u0301 😀",
        "a" * 500 + " tram" + "ways" * 20,
        "should ban",
    ]
    Path("texts").write_text("".join(json.dumps({"text": t, "spans": []}) + "\n" for t in texts))
    assert scored(label_model, "texts", "predicted")["passages"] == 5
    last = json.loads(Path("predicted").read_text().splitlines()[-1])
    assert last == {"text": "should ban", "spans": [{"start": 0, "end": 10, "label": "claim"}]}


def test_a_skipped_document_still_gets_its_file(label_model):
    WRITERS["brat"](Path("test"), sentences(7, 3))
    Path("test/é 0.ann").write_text("T1\tclaim 0 2\twrong\n")
    assert "--skip-damaged" in refusal("predict", label_model, "test", "-o", "out")
    run("predict", label_model, "test", "-o", "out", "--skip-damaged")
    assert f1(json.loads(run("score", "test", "out", "--skip-damaged", "--json").stdout)) == 1


def test_a_label_unseen_in_training_gets_one_line(train, folder, label_model):
    conll(Path("new"), [(["so", "late", "ban"], [(0, 1, "rebuttal"), (2, 3, "rebuttal")])] * 2)
    line = "Warning: new:1: not seen in training, so never predicted: 'rebuttal'\n"
    training = [*train, folder / "train.conll", "--epochs", 1, "--labels", "--dev", "new"]
    assert run(*training, "-o", "model").stderr.count(line) == 1
    assert run("predict", label_model, "new", "-o", "predicted").stderr.count(line) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "corpus"),
        ("a O\n\nb O\n", "the training data has no spans"),
        ("a B-X\n", "too few passages"),
        ("B-X\n\nO\n", "corpus: there are no words"),
        ('{"tokens": ["a"], "tags": [["O", "B-X"]]}', "corpus:1: training needs exactly one tag"),
        ("1 0 doc-1 1\n1 0 doc-2 0\n", "has no tags or spans"),
    ],
)
def test_a_corpus_that_cannot_be_learnt_gets_one_line(content, message, train):
    Path("corpus").write_text(content)
    assert message in refusal(*train, "corpus", "-o", "model")
    assert not Path("model").exists()


def test_bad_arguments_get_one_line(train, folder, label_model):
    start = [*train, folder / "train.conll", "-o", "model"]
    Path("empty").mkdir()
    shutil.copytree(folder / "encoder", "mute", ignore=shutil.ignore_patterns("tok*", "vocab*"))
    assert "./none: no such folder or model" in refusal(*start, "--encoder", "./none")
    assert "empty: it holds no encoder" in refusal(*start, "--encoder", "empty")
    assert "mute: the encoder has no tokenizer" in refusal(*start, "--encoder", "mute")
    assert "--learning-rate: expected" in refusal(*start, "--learning-rate", "nan")
    assert "--device abacus" in refusal(*start, "--device", "abacus")
    assert "takes a span model" in refusal(*start, "--spans", label_model)
    assert "its folder does not exist" in refusal(*start, "-o", "none/model")


def test_no_input_is_overwritten(train, folder, span_model):
    corpus = folder / "train.cdcp"
    assert "is an input" in refusal(*train, corpus, "--spans", span_model, "-o", span_model)
    assert "is an input" in refusal("predict", span_model, corpus, "-o", corpus)
    assert "is an input" in refusal("predict", span_model, folder / "train.conll", "-o", span_model)


def test_a_file_that_is_no_model_of_ours_gets_one_line(folder, span_model):
    content = span_model.read_bytes()
    Path("cut").write_bytes(content[:-9])
    Path("later").write_bytes(content.replace(b'format_version\\":1', b'format_version\\":2'))
    for model, message in [
        ("none", "none: there is no such model"),
        ("cut", "cut: not a model that roughcut can read"),
        ("later", "its format is version 2, and this one reads 1"),
        (folder / "encoder/model.safetensors", "not a model that roughcut can read"),
    ]:
        assert message in refusal("predict", model, folder / "train.conll", "-o", "predicted")


def test_the_commands_in_the_docs_work(train, folder, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/guides/training.md").read_text(encoding="utf-8")
    for seed, part in enumerate(["essays/train", "essays/test", "comments/train"]):
        WRITERS["brat" if "essays" in part else "cdcp"](Path(part), sentences(seed, 20))
    commands = re.findall(r"^roughcut (train|predict|score) (.*)", page, re.MULTILINE)
    assert len(commands) == 8
    for name, rest in commands:
        run(*(train if name == "train" else [name]), *rest.split())

    [example] = re.findall(r"```python\n(from .*?)```", page, re.DOTALL)
    monkeypatch.setattr(api, "train", partial(api.train, encoder=folder / "encoder", epochs=1))
    exec(example)
    assert len(list(Path("tagged").rglob("*.ann"))) == 20
