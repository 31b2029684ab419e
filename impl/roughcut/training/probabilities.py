"""Each word's probability of each tag, as records for `roughcut score --threshold` and its kin."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from ..core.options import COLLAPSED, Options
from ..core.relabelling import OUTSIDE
from ..core.spans import Span
from .corpus import Corpus
from .predictions import with_units
from .running import Run
from .tagger import Tagger
from .tags import tags_of


@torch.no_grad()
def probability_records(
    model: Tagger, corpus: Corpus, options: Options, run: Run
) -> Iterator[dict[str, Any]]:
    """In words, and with the reference if there is one, so that they can be scored alone."""
    words, tags = [each.words for each in corpus.passages], model.description.tags
    fixed = model.span_model.predict(words, run) if model.span_model else None
    for at, emissions in enumerate(model.emissions(words, run)):
        passage, chances = corpus.passages[at], emissions.softmax(-1)
        if model.crf and len(emissions):
            chances = model.crf.chain(emissions[None], tags).marginals[0]
        record = with_units(passage, passage.words, options)
        if corpus.is_annotated:
            if not passage.item.is_scored:  # Its annotator declined it, so it has no reference.
                continue
            spans = passage.spans
            if not model.description.settings.labelled:
                spans = [span._replace(label=COLLAPSED) for span in spans]
            record["reference"] = tags_of(spans, len(passage.words), "iob2")
        if fixed is None:
            found = [dict(zip(tags, row, strict=True)) for row in chances.tolist()]
        else:
            found = _within(fixed[at], chances, tags)
        yield record | {"prediction": list(map(_rounded, found))}


def _within(spans: Sequence[Span], chances: Tensor, tags: Sequence[str]) -> list[dict[str, float]]:
    """Step 1's spans count as decided, and a span's words share their mean for each label."""
    found = [{OUTSIDE: 1.0}] * len(chances)
    for start, end, *_ in spans:
        labels = dict.fromkeys((tag[2:] for tag in tags), 0.0)
        for tag, chance in zip(tags, chances[start:end].mean(0).tolist(), strict=True):
            labels[tag[2:]] += chance
        first, inner = (
            {f"{mark}-{label}" if label else OUTSIDE: each for label, each in labels.items()}
            for mark in "BI"
        )
        found[start:end] = [first, *[inner] * (end - start - 1)]
    return found


def _rounded(chances: dict[str, float]) -> dict[str, float]:
    return {tag: kept for tag, each in chances.items() if (kept := round(each, 6))}
