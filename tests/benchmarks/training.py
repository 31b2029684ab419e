"""Words trained and predicted in a CPU second with MiniLM, beside Hugging Face's own classes.

Run: python tests/benchmarks/training.py CORPUS [CUT_AT]
"""

import random
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers
from stopwatch import best_seconds

from roughcut.core.options import Options
from roughcut.training import fitting
from roughcut.training.corpus import read_corpus
from roughcut.training.encoders import pretrained
from roughcut.training.running import Run
from roughcut.training.settings import Settings
from roughcut.training.tagger import Description, Tagger

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TAGS = ["O", "B-any", "I-any"]
PASSAGES = 120


def ours(passages, precision, **changes):
    """The seconds of an epoch and of predicting, and the examples."""
    run = Run(torch.device("cpu"), precision, print)
    settings = replace(Settings(encoder=MINILM), **changes)
    model = Tagger(Description(settings, TAGS, []), *pretrained(MINILM, settings.dropout)[:2])
    examples = fitting.examples_of(model.train(), passages, run)
    optimiser, _ = fitting.optimiser_of(model, 0)
    batches = fitting.batches_of(examples, settings.batch_size, random.Random(0))
    times = best_seconds(
        lambda: [fitting.step(model, each, optimiser, run) for each in batches],
        lambda: model.predict([each.words for each in passages], run),
        rounds=1,
    )
    return *times, examples


def theirs(examples, precision):
    """`Trainer`, on the same windows, grouped by length too."""
    records = []
    for window, tags, *_ in examples:
        at_piece = dict(zip(window.firsts, tags, strict=True))
        labels = [at_piece.get(at, -100) for at in range(len(window.pieces))]
        records.append({"input_ids": window.pieces, "labels": labels})
    tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM)
    with TemporaryDirectory() as folder:
        trainer = transformers.Trainer(
            transformers.AutoModelForTokenClassification.from_pretrained(MINILM, num_labels=3),
            transformers.TrainingArguments(
                folder,
                num_train_epochs=1,
                train_sampling_strategy="group_by_length",
                bf16=precision == "bfloat16",
                save_strategy="no",
                use_cpu=True,
                disable_tqdm=True,
            ),
            data_collator=transformers.DataCollatorForTokenClassification(tokenizer),
            train_dataset=records,
        )
        return best_seconds(trainer.train, lambda: trainer.predict(records), rounds=1)


def main(path, cut_at=None):
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    passages = read_corpus(Path(path), Options(cut_at=cut_at), print).passages[:PASSAGES]
    words, rows = sum(len(each.words) for each in passages), {}
    for precision in ("float32", "bfloat16"):
        *rows[f"roughcut, {precision}"], examples = ours(passages, precision)
        rows[f"Trainer, {precision}"] = theirs(examples, precision)
    rows["roughcut, bfloat16, CRF"] = ours(passages, "bfloat16", crf=True)[:2]
    rows["the same, with our loss"] = ours(passages, "bfloat16", crf=True, expected_minerr=1)[:2]
    print(f"| {words:,} words | Trained | Predicted |\n|---|--:|--:|")
    for name, (training, predicting) in rows.items():
        print(f"| {name} | {words / training:,.0f} | {words / predicting:,.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
