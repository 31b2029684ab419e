"""CPU time of a training step of MiniLM with both expected losses, beside the step without them.

Run: python tests/benchmarks/expected_loss.py
"""

from dataclasses import replace
from functools import partial

import torch
from stopwatch import best_seconds

from roughcut.training.fitting import Example, loss_of
from roughcut.training.settings import Settings
from roughcut.training.tagger import Description, Tagger, pretrained

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SETTINGS = Settings(
    encoder=MINILM,
    window=512,
    epochs=1,
    batch_size=8,
    learning_rate=3e-5,
    dropout=0.1,
    seed=0,
    labelled=False,
    tags="bio",
    crf=False,
    term=None,
    expected_minerr=0.0,
)
# Passages, words in each, and words in each reference segment. One long segment is the worst case.
SHAPES = [(8, 32, 8), (8, 126, 21), (8, 254, 254), (1, 500, 500)]


def step(model, batch, optimiser, weight):
    model.description.settings = replace(model.description.settings, expected_minerr=weight)
    loss_of(model, batch).backward()
    optimiser.step()
    optimiser.zero_grad()


def main():
    torch.set_num_threads(1)
    encoder, tokenizer, _ = pretrained(MINILM)
    print("| Batch | Tags | Step | With both losses | Added |\n|---|---|--:|--:|--:|")
    for passages, words, size in SHAPES:
        for crf in (False, True):
            description = Description(replace(SETTINGS, crf=crf), ["O", "B-X", "I-X"], [])
            model = Tagger(description, encoder, tokenizer).train()
            [window] = model.splitter.windows(["word"] * words, overlapping=False)
            tags = [1 if word % size == 0 else 2 for word in range(words)]
            batch = [Example(window, tags, range(0, words + 1, size), 0)] * passages
            optimiser = torch.optim.AdamW(model.parameters(), SETTINGS.learning_rate, fused=True)
            steps = (partial(step, model, batch, optimiser, weight) for weight in (0.0, 1.0))
            plain, both = best_seconds(*steps, rounds=3)
            print(
                f"| {passages} × {words} words, segments of {size} | {'CRF' if crf else 'softmax'} "
                f"| {plain:.2f} s | {both:.2f} s | {both / plain - 1:.0%} |"
            )


if __name__ == "__main__":
    main()
