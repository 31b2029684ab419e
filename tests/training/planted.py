"""A made-up corpus with a pattern to learn, in every format, and a tiny encoder to learn it.

A span opens with `should` or `because`, goes on with words of its own kind, and may touch the next.
"""

import json
import random
from functools import partial

import torch
import transformers
from click.testing import CliRunner

from roughcut_proofs.cli import main

WORDS = {
    "claim": ["should", "ban", "build", "tramways"],
    "premise": ["because", "late", "dear", "noisy"],
    "O": ["well", "hello", "so", "!"],
}
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "tram", "##ways"]
PIECES += [word for words in WORDS.values() for word in words if word != "tramways"]
QUICK = ["--epochs", 2, "--learning-rate", 0.02, "--batch-size", 4, "--device", "cpu"]


def build_encoder(folder, kind="bert", **sizes):
    """It takes 32 pieces at most."""
    vocabulary = {piece: index for index, piece in enumerate(PIECES)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    sizes = sizes or {"intermediate_size": 16, "max_position_embeddings": 34, "pad_token_id": 0}
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(PIECES),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        **sizes,
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


def sentences(seed, count, segments=4):
    """Each is its words, and its spans in words."""
    generator, found = random.Random(seed), []
    for _ in range(count):
        words, spans = [], []
        for label in generator.choices(list(WORDS), k=segments):
            opener, *others = WORDS[label]
            own = [opener, *generator.choices(others, k=generator.randint(1, 3))]
            spans += [(len(words), len(words) + len(own), label)] * (label != "O")
            words += own
        found.append((words, spans))
    return found


def tags(words, spans, marks="BIIB"):
    """The marks are those of a first, an inner, a last and a lone token."""
    found = ["O"] * len(words)
    for start, end, label in spans:
        own = marks[3] if end - start == 1 else marks[0] + marks[1] * (end - start - 2) + marks[2]
        found[start:end] = [f"{mark}-{label}" for mark in own]
    return found


def in_characters(words, spans, separator=" "):
    def end_of(count):
        return len(separator.join(words[:count]))

    offsets = [(end_of(a + 1) - len(words[a]), end_of(b), label) for a, b, label in spans]
    return separator.join(words), offsets


def conll(path, rows, marks="BIIB"):
    blocks = ("".join(map("{} {}\n".format, row[0], tags(*row, marks))) for row in rows)
    path.write_text("\n".join(blocks))


def jsonl(record, path, rows):
    path.write_text(
        "".join(json.dumps({"id": n, **record(*row)}) + "\n" for n, row in enumerate(rows))
    )


def brat(path, rows):
    (path / "inner").mkdir(parents=True)
    for number, row in enumerate(rows):
        text, spans = in_characters(*row, separator=" \r\n" if number % 2 else " ")
        name = path / ("inner" if number % 3 else "") / f"é {number}"
        name.with_suffix(".txt").write_bytes(text.encode())
        quoted = text.replace("\r\n", "  ")
        lines = (f"T{a}\t{label} {a} {b}\t{quoted[a:b]}\n" for a, b, label in spans)
        name.with_suffix(".ann").write_text("".join(lines))


def cdcp(path, rows):
    """As in the real one, a span begins with the space before it."""
    path.mkdir(parents=True)
    for number, row in enumerate(rows):
        text, spans = in_characters(*row)
        (path / f"{number}.txt").write_text(text)
        offsets, labels = [[max(0, a - 1), b] for a, b, _ in spans], [span[2] for span in spans]
        fields = {"prop_offsets": offsets, "prop_labels": labels}
        (path / f"{number}.ann.json").write_text(json.dumps(fields))


def aurc(path, rows):
    lines = ["sentence_hash\tsentence\tlength_in_text\tmerged_segments"]
    for number, row in enumerate(rows):
        text, spans = in_characters(*row)
        pairs = "".join(f"({a},{b - a});" for a, b, _ in spans)
        labels = "".join(f"{label};" for *_, label in spans)
        cell = ("false", pairs, labels) if spans else ("true", None, None)
        lines.append(f"h{number}\t{text}\t{len(text)}\t{cell}")
    path.write_text("\n".join(lines) + "\n")


def disrpt(path, rows):
    """The spans are its connectives, so they have no labels."""
    lines = []
    for row in rows:
        for number, (word, tag) in enumerate(zip(row[0], tags(*row), strict=True), 1):
            mark = "_" if tag == "O" else f"Conn={tag[0]}-conn"
            lines.append("\t".join([str(number), word, *"_" * 7, mark]))
        lines.append("")
    path.write_text("\n".join(lines))


WRITERS = {
    "disrpt": disrpt,
    "conll": conll,
    "bioes": partial(conll, marks="BIES"),
    "tags": partial(jsonl, lambda words, spans: {"tokens": words, "gold": tags(words, spans)}),
    "tokens": partial(jsonl, lambda words, spans: {"tokens": words, "spans": spans}),
    "text": partial(
        jsonl, lambda *row: dict(zip(["text", "spans"], in_characters(*row), strict=True))
    ),
    "brat": brat,
    "cdcp": cdcp,
    "aurc": aurc,
}


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def refusal(*arguments):
    """The one line with which a command stops."""
    lines = run(*arguments, status=2).output.splitlines()
    [line] = (each for each in lines if not each.startswith(("Training on", "Warning", "epoch")))
    return line


def scored(model, corpus, output, *flags):
    run("predict", model, corpus, "-o", output)
    return json.loads(run("score", corpus, output, "--json", *flags).stdout)
