"""With a real encoder, which these tests fetch from the Hugging Face hub."""

from pathlib import Path

import pytest
import transformers
from planted import conll, run, scored, sentences, tags

import roughcut

MINILM = "sentence-transformers/all-MiniLM-L6-v2"

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def test_minilm_learns_the_pattern():
    conll(Path("train"), sentences(0, 36))
    conll(Path("test"), sentences(1, 8))
    settings = ["--epochs", 2, "--learning-rate", 1e-3, "--batch-size", 4, "--crf"]
    run("train", "train", "--encoder", MINILM, *settings, "--expected-minerr", 0.1, "-o", "model")
    assert scored("model", "test", "predicted", "--collapse")["layers"]["spans"]["f1"] > 0.9


def test_compute_metrics_in_a_real_trainer():
    pytest.importorskip("accelerate")
    names = ["O", "B-claim", "I-claim", "B-premise", "I-premise"]
    tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM)

    def record(words, spans):
        """Only a word's first piece has a label, as in Hugging Face's own recipe."""
        encoded, own = tokenizer(words, is_split_into_words=True), tags(words, spans)
        labels = [-100] * len(encoded["input_ids"])
        for index, tag in enumerate(own):
            labels[encoded.word_to_tokens(index).start] = names.index(tag)
        return {**encoded, "labels": labels}

    transformers.set_seed(0)
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        MINILM, id2label=dict(enumerate(names))
    )
    test = sentences(1, 12)
    trainer = transformers.Trainer(
        model,
        transformers.TrainingArguments(
            "out", max_steps=3, learning_rate=5e-4, save_strategy="no", use_cpu=True
        ),
        data_collator=transformers.DataCollatorForTokenClassification(tokenizer),
        train_dataset=[record(*row) for row in sentences(0, 24)],
        compute_metrics=roughcut.compute_metrics(model.config.id2label),
    )
    trainer.train()
    logits, labels, metrics = trainer.predict([record(*row) for row in test])

    rows = zip(logits.argmax(-1), labels, strict=True)
    predicted = [[names[index] for index in row[own != -100]] for row, own in rows]
    expected = roughcut.score([tags(*row) for row in test], predicted).metrics()
    assert 0 < expected["f1"] < 1
    assert {name: metrics[f"test_{name}"] for name in expected} == expected
