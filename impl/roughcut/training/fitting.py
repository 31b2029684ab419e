"""The training loop of both steps (Guilluy et al., section 5.1)."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import torch
import transformers
from torch import Tensor

from ..core.errors import InputError
from ..core.options import COLLAPSED
from ..core.relabelling import OUTSIDE
from ..core.spans import Span
from ..core.spelling import spelt
from ..measures.labelling import normalised
from ..measures.residual import minerr, minerrc
from .chains import softmax_chain
from .checkpoints import Checkpoints
from .corpus import Passage, digest, spaced_formats
from .encoders import pretrained
from .expected import expected_minerr, expected_minerr_reversed
from .figures import figures
from .running import Countdown, Run
from .saving import save
from .settings import Settings
from .tagger import Description, Tagger, padded
from .tags import tags_of
from .windows import Window

Element = TypeVar("Element")

CRF_LEARNING_RATE = 0.05
"""Its few weights start from 0, and would hardly move at the rate that suits an encoder."""

_TERMS = {"minerr": minerr, "minerrc": minerrc}


class Example(NamedTuple):
    window: Window
    tags: list[int]
    cuts: Sequence[int]
    term: int
    """MINERR or MINERRC of step 1's spans. No weight of this model can change it."""


def fit(
    settings: Settings,
    training: Sequence[Passage],
    development: Sequence[Passage],
    run: Run,
    span_model: Tagger | None = None,
    output: Path | None = None,
) -> Tagger:
    """The model at the epoch with the best mean of token F1 and span F1 on `development`.

    After each epoch `output` holds the best so far, and beside it is a checkpoint to go on from.
    """
    labels = sorted({span.label for passage in training for span in passage.spans})
    if not labels:
        raise InputError("the training data has no spans, so there is nothing to learn")
    marks = "BI" if settings.tags == "bio" else "I"
    labels = labels if settings.labelled else [COLLAPSED]
    tags = [OUTSIDE, *(f"{mark}-{label}" for label in labels for mark in marks)]

    torch.manual_seed(settings.seed)
    encoder, tokenizer, limit = pretrained(settings.encoder, settings.dropout)
    settings = replace(settings, window=min(settings.window, limit))
    description = Description(settings, tags, spaced_formats(training))
    model = Tagger(description, encoder, tokenizer).on(run.device)
    for warning in model.unseen_labels(development):
        run.log(f"Warning: {warning}")
    words = [each.words for each in development]
    fixed = span_model.predict(words, run) if span_model else None
    examples = examples_of(model, training, run, span_model)
    steps = -(-len(examples) // settings.batch_size)
    optimiser, schedule = optimiser_of(model, steps * settings.epochs)

    identity = digest([training, development], settings, span_model and span_model.description)
    checkpoints = Checkpoints(output, identity, model, optimiser, schedule)
    if done := checkpoints.restore():
        run.log(f"Going on after epoch {done}, from the checkpoint")
    countdown = Countdown(steps * (settings.epochs - done))
    for epoch in range(done + 1, settings.epochs + 1):
        # With a seed for each epoch, an interruption changes nothing.
        shuffler = random.Random(f"{settings.seed} {epoch}")
        torch.manual_seed(shuffler.getrandbits(63))
        model.train()
        run.progress.start(noun := f"of {steps:,} batches in epoch {epoch} of {settings.epochs}")
        total = 0.0
        for batch in run.progress.counting(batches_of(examples, settings.batch_size, shuffler)):
            total += step(model, batch, optimiser, run)
            schedule.step()
            countdown.advance()
            run.progress.noun = f"{noun} ({countdown})"
        found = model.predict(words, run)
        if fixed:
            found = list(map(normalised, found, fixed, map(len, words)))
        scores = figures(development, found, labelled=settings.labelled)
        mean = (scores["token_f1"] + scores["span_f1"]) / 2
        if mean >= description.development_score:
            description.epoch, description.development_score = epoch, mean
            checkpoints.keep_as_best()
            if output:
                save(model, output, span_model)
        checkpoints.write(epoch)
        run.log(
            f"epoch {epoch} of {settings.epochs}: loss {total / steps:.4f}; on development data, "
            f"token F1 {scores['token_f1']:.2%} and span F1 {scores['span_f1']:.2%}"
            + (f"; {countdown}" if epoch < settings.epochs else "")
        )
    model.load_state_dict(checkpoints.best)
    model.zero_grad()
    if output and 0 < description.epoch <= done:  # The file may have changed since that run.
        save(model, output, span_model)
    checkpoints.remove()
    model.span_model = span_model
    return model


def step(model: Tagger, batch: Sequence[Example], optimiser: torch.optim.AdamW, run: Run) -> float:
    """Learns from one batch, and returns its loss."""
    loss = loss_of(model, batch, run)
    if not loss.isfinite():
        raise InputError(f"training diverged; lower {spelt('learning_rate')}")
    loss.backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimiser.step()
    optimiser.zero_grad(set_to_none=False)
    return loss.item()


def examples_of(
    model: Tagger, passages: Sequence[Passage], run: Run, span_model: Tagger | None = None
) -> list[Example]:
    settings = model.description.settings
    index = {tag: position for position, tag in enumerate(model.description.tags)}
    fixed = None
    if span_model and settings.term:
        fixed = span_model.predict([each.words for each in passages], run)
    examples = []
    for number, passage in enumerate(passages):
        spans = passage.spans
        if not settings.labelled:
            spans = [span._replace(label=COLLAPSED) for span in spans]
        tags = tags_of(spans, len(passage.words), "iob2" if settings.tags == "bio" else "io")
        for window in model.splitter.windows(passage.words, overlapping=False):
            own, term = window.words, 0
            cuts = _cuts_within(spans, own)
            if fixed and settings.term:
                term = _TERMS[settings.term](cuts, _cuts_within(fixed[number], own))
            examples.append(Example(window, [index[tags[word]] for word in own], cuts, term))
    return examples


def loss_of(model: Tagger, batch: Sequence[Example], run: Run) -> Tensor:
    """By the word: the cross-entropy, the paper's term, and ours."""
    emissions, is_word = model([each.window for each in batch], run)
    tags, _ = padded([each.tags for each in batch])
    if model.crf:
        loss = -model.crf.log_likelihood(emissions, tags, mask=is_word).sum()
    else:
        loss = torch.nn.functional.cross_entropy(emissions[is_word], tags[is_word], reduction="sum")
    loss = loss + sum(each.term for each in batch)
    if weight := model.description.settings.expected_minerr:
        chain_of = model.crf.chain if model.crf else softmax_chain
        chain = chain_of(emissions, model.description.tags, mask=is_word)
        cuts = [each.cuts for each in batch]
        both = expected_minerr(cuts, chain) + expected_minerr_reversed(cuts, chain)
        loss = loss + weight * both.sum()
    return loss / is_word.sum()


def _cuts_within(spans: Sequence[Span], words: range) -> list[int]:
    inner = {cut - words.start for span in spans for cut in span[:2] if cut in words}
    return sorted({0, *inner, len(words)})


def batches_of(
    examples: list[Example], size: int, shuffler: random.Random
) -> list[Sequence[Example]]:
    """Windows of about one length go together, so that little time is spent on padding."""
    shuffled = shuffler.sample(examples, len(examples))
    batches = [
        batch
        for pool in _batched(shuffled, 16 * size)
        for batch in _batched(sorted(pool, key=lambda each: len(each.window.pieces)), size)
    ]
    return shuffler.sample(batches, len(batches))


def _batched(items: Sequence[Element], size: int) -> list[Sequence[Element]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def optimiser_of(
    model: Tagger, steps: int
) -> tuple[torch.optim.Optimizer, torch.optim.lr_scheduler.LRScheduler]:
    table = model.encoder.get_input_embeddings()
    if isinstance(table, torch.nn.Embedding) and table.weight.is_cpu:
        # A batch touches few rows. Adding them to one gradient saves making a table at each step.
        table.sparse, table.weight.grad = True, torch.zeros_like(table.weight)
    groups: list[dict[str, object]] = [
        {"params": [*model.encoder.parameters(), *model.head.parameters()]}
    ]
    if model.crf:
        groups.append({"params": list(model.crf.parameters()), "lr": CRF_LEARNING_RATE})
    optimiser = torch.optim.AdamW(groups, model.description.settings.learning_rate, fused=True)
    return optimiser, transformers.get_linear_schedule_with_warmup(optimiser, steps // 10, steps)
